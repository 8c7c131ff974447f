//! A report as one web page, which needs no other file and has no script.

mod chart;
mod thumbnail;

use std::iter::zip;

use chart::{Chart, MAX_LINES, Series};
use pentad_core::game::parse_moves;
use pentad_records::picture::escape;
use pentad_results::{
    RatingsAfter, Summary,
    table::{fraction, percent},
};
use thumbnail::thumbnail;

use super::{ListedGame, Report, openings::OpeningRow};

const STYLE: &str = include_str!("page.css");

impl Report {
    pub(super) fn page(&self) -> String {
        let sections = [
            ("standings", "Standings", self.standings()),
            ("crosstable", "Crosstable", self.crosstable()),
            ("elo", "Elo over time", self.elo_chart()),
            ("time", "Time use", self.time_chart()),
            ("openings", "Openings", self.opening_cards()),
            ("games", "Games", self.game_cards()),
        ];
        let (mut links, mut body) = (String::new(), String::new());
        for (id, title, content) in sections.iter().filter(|section| !section.2.is_empty()) {
            links += &format!(r##"<a href="#{id}">{title}</a>"##);
            body += &format!("<section id=\"{id}\">\n<h2>{title}</h2>\n{content}\n</section>\n");
        }
        let heading = self.summary.heading();
        let (title, terms) = (escape(&heading[0]), bullets("remarks", &heading[1..]));
        let warnings = bullets("warnings", &self.warnings);
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title} · Pentad report</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
<header><h1>{title}</h1>{terms}{warnings}<nav>{links}</nav></header>
{body}</main>
</body>
</html>
"#
        )
    }

    fn standings(&self) -> String {
        let cells = self.summary.ranking_cells();
        let row = |row: &Vec<String>| {
            let figures = each(&row[2..], |cell| format!("<td>{}</td>", escape(cell)));
            format!("{}{figures}", row_head(&row[0], &row[1]))
        };
        let remarks = self.summary.test_line().into_iter().chain(self.summary.remarks());
        table("Standings", &cells[0][2..], cells[1..].iter().map(row))
            + &caption("± is a 95% interval. A late move passed its limit, but not the tolerance.")
            + &bullets("remarks", &Vec::from_iter(remarks))
    }

    fn crosstable(&self) -> String {
        let Summary { brains, ranking, .. } = &self.summary;
        let row = |(rank, &brain): (usize, &usize)| {
            let cells = each(ranking, |&opponent| {
                let tally = brains[brain].against[opponent];
                let Some(score) = tally.score() else { return "<td></td>".into() };
                let tint = if score < 0.5 { "var(--loss)" } else { "var(--win)" };
                let depth = 80.0 * (score - 0.5).abs();
                let look = format!("background:color-mix(in srgb,{tint} {depth:.0}%,transparent)");
                format!(r#"<td style="{look}" title="{tally}">{}</td>"#, fraction(tally))
            });
            row_head(&rank.to_string(), &brains[brain].name) + &cells
        };
        let ranks = Vec::from_iter((1..=ranking.len()).map(|rank| rank.to_string()));
        table("Crosstable", &ranks, zip(1.., ranking).map(row))
            + &caption("The points and the games of each row's brain against each column's.")
    }

    fn elo_chart(&self) -> String {
        let ends = |brain: usize, moment: &RatingsAfter| {
            moment.ratings[brain].map(|it| (moment.games as f64, it))
        };
        let series = self.series(|brain| {
            let ratings = Vec::from_iter(self.history.iter().filter_map(|it| ends(brain, it)));
            let points = ratings.iter().map(|(games, it)| [*games, it.elo]).collect();
            let lows = ratings.iter().map(|(games, it)| [*games, it.low]);
            let highs = ratings.iter().rev().map(|(games, it)| [*games, it.high]);
            // More bands would hide each other.
            (points, lows.chain(highs).filter(|_| self.summary.brains.len() == 2).collect())
        });
        let band =
            if self.summary.brains.len() == 2 { " The band is its 95% interval." } else { "" };
        let about = format!("Each brain's rating after so many games.{band}");
        Chart { series, about: &self.on_lines(&about), across: "games" }.draw()
    }

    fn time_chart(&self) -> String {
        let series = self.series(|brain| {
            let times = zip(1_u16.., &self.time_use[brain]);
            (times.map(|(turn, &ms)| [turn.into(), ms]).collect(), Vec::new())
        });
        let about = "The mean milliseconds of each brain's first move after the opening, its \
                     second, and so on.";
        Chart { series, about: &self.on_lines(about), across: "own moves" }.draw()
    }

    fn on_lines(&self, about: &str) -> String {
        match self.summary.brains.len() {
            ..=MAX_LINES => about.into(),
            _ => format!("{about} Only the best {MAX_LINES} are drawn."),
        }
    }

    /// The line and the band of each of the best brains.
    fn series(&self, of: impl Fn(usize) -> (Vec<[f64; 2]>, Vec<[f64; 2]>)) -> Vec<Series> {
        let series = |&brain: &usize| {
            let (points, band) = of(brain);
            Series { name: self.summary.name(brain), points, band }
        };
        self.summary.ranking.iter().take(MAX_LINES).map(series).collect()
    }

    fn opening_cards(&self) -> String {
        let card = |OpeningRow { moves, round, black, lopsided }: &OpeningRow| {
            let mark = if *lopsided { r#" <mark>lopsided</mark>"# } else { "" };
            format!(
                "<li>{}<div><b>Round {round}</b>{mark}<p>Black {} <small>{black}</small></p>\
                 <code>{}</code></div></li>\n",
                self.picture(moves, None),
                percent(*black),
                if moves.is_empty() { "empty" } else { moves }
            )
        };
        let (rows, count) = (&self.openings.openings, self.openings.opening_count);
        if rows.is_empty() {
            return String::new();
        }
        let shown =
            if rows.len() < count { format!(" These are {}.", rows.len()) } else { "".into() };
        let about =
            format!("{}. Games that ended in a fault do not count.{shown}", self.on_openings());
        format!("{}<ul class=\"openings\">\n{}</ul>", caption(&about), each(rows, card))
    }

    fn game_cards(&self) -> String {
        if self.list.is_empty() {
            return String::new();
        }
        let unlisted = self.on_unlisted().map_or(String::new(), |it| format!(" {it}."));
        let about = format!("A board shows the turning move, in red, or else the end.{unlisted}");
        let cards = each(&self.list, |game| self.game_card(game));
        format!("{}<ul class=\"games\">\n{cards}</ul>", caption(&about))
    }

    fn game_card(&self, game: &ListedGame) -> String {
        let ListedGame { number, round, story, replay, loss, .. } = game;
        let turning = loss.as_ref().and_then(|loss| loss.point.and(loss.number));
        let picture = self.picture(&game.moves, turning);
        let replay = replay.replacen(&game.moves, &format!("<span>{}</span>", game.moves), 1);
        let loss = each(loss.iter().map(|loss| self.on_loss(loss)), |(story, views)| {
            let view = |(name, words): &(String, String)| {
                format!("<dt><bdi>{}</bdi></dt><dd>{}</dd>", escape(name), escape(words))
            };
            format!("<p><b>{story}</b></p><dl>{}</dl>", each(&views, view))
        });
        let mark = if game.ending.is_fault() { " <mark>fault</mark>" } else { "" };
        format!(
            "<li id=\"game-{number}\">{picture}<div><small>Game {number}, round {round}</small>{mark}\
             <p>{}</p>{loss}</div><code>{replay}</code></li>\n",
            escape(story)
        )
    }

    /// The board after these moves, or after so many of them with the last one marked.
    fn picture(&self, moves: &str, until: Option<usize>) -> String {
        let mut moves = parse_moves(moves).unwrap_or_default();
        moves.truncate(until.unwrap_or(usize::MAX));
        thumbnail(self.summary.conditions.size, &moves, until.is_some())
    }
}

fn each<T>(items: impl IntoIterator<Item = T>, markup: impl Fn(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}

fn caption(text: &str) -> String {
    format!("<p class=\"caption\">{}</p>\n", escape(text))
}

fn bullets(class: &str, lines: &[String]) -> String {
    let items = each(lines, |line| format!("<li>{}</li>", escape(line)));
    if lines.is_empty() { items } else { format!(r#"<ul class="{class}">{items}</ul>"#) }
}

fn row_head(rank: &str, name: &str) -> String {
    let name = escape(name);
    format!(r#"<th scope="row" title="{name}"><small>{rank}</small><bdi>{name}</bdi></th>"#)
}

/// A table that scrolls sideways under its first column, which holds the brains.
fn table(label: &str, heads: &[String], rows: impl Iterator<Item = String>) -> String {
    let heads = each(heads, |head| format!(r#"<th scope="col">{head}</th>"#));
    let rows = each(rows, |row| format!("<tr>{row}</tr>\n"));
    format!(
        "<div class=\"table\" role=\"group\" aria-label=\"{label}\" tabindex=\"0\"><table>\n\
         <tr><th scope=\"col\">Brain</th>{heads}</tr>\n{rows}</table></div>\n"
    )
}

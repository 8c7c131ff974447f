//! Standings as text for people.

use std::{fmt, iter::zip};

use pentad_records::printable;
use unicode_width::UnicodeWidthStr;

use super::{
    MatchConditions, OpeningSource,
    standings::{StandingsRow, Summary, Test, WinDrawLoss},
    stats::Hypothesis,
};

impl Summary<'_> {
    /// The ranking, and the state of the test: what is worth watching while games are played.
    pub fn leaderboard(&self) -> String {
        let head = ["", "Brain", "Elo", "Score", "Won", "Drawn", "Lost", "Faults", "ms/move"];
        let mut rows = vec![head.map(String::from).to_vec()];
        rows.extend(zip(1.., self.ranking()).map(|(rank, brain)| cells(rank, &self.brains[brain])));
        columns(&rows) + &self.sprt.map_or(String::new(), |test| format!("\n{test}\n"))
    }

    /// One line on the first brain, for a log.
    pub fn headline(&self) -> String {
        let StandingsRow { name, tally, elo, .. } = &self.brains[0];
        let elo = elo.map_or(String::new(), |elo| format!(", Elo {elo}"));
        let llr = self.sprt.map_or(String::new(), |test| format!(", LLR {:.2}", test.llr));
        format!("{} {tally}{elo}{llr}", printable(name))
    }

    fn ranking(&self) -> Vec<usize> {
        let score = |brain: usize| self.brains[brain].tally.score().unwrap_or(-1.0);
        let mut ranking: Vec<_> = (0..self.brains.len()).collect();
        ranking.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        ranking
    }

    fn crosstable(&self) -> String {
        let ranking = self.ranking();
        let ranks = (1..=ranking.len()).map(|rank| rank.to_string());
        let mut rows = vec![[String::new(), "Against".into()].into_iter().chain(ranks).collect()];
        for (rank, &brain) in zip(1.., &ranking) {
            let StandingsRow { name, against, .. } = &self.brains[brain];
            let scores = ranking.iter().map(|&opponent| match against[opponent] {
                tally if tally.games() == 0 => "-".into(),
                tally => format!("{}/{}", tally.points(), tally.games()),
            });
            rows.push([format!("{rank}"), printable(name)].into_iter().chain(scores).collect());
        }
        columns(&rows)
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MatchConditions { rule, size, openings, .. } = self.conditions;
        let swap2 = if *openings == OpeningSource::Swap2 { ", swap2" } else { "" };
        let (games, planned) = (self.games, self.planned_games.max(self.games));
        let terms: Vec<_> = self.brains.iter().map(terms).collect();
        if terms.iter().all(|other| *other == terms[0]) {
            writeln!(f, "{rule} {size}{swap2}, {}: {games} of {planned} games", terms[0])?;
        } else {
            writeln!(f, "{rule} {size}{swap2}: {games} of {planned} games")?;
            for (StandingsRow { name, .. }, terms) in zip(&self.brains, terms) {
                writeln!(f, "{}: {terms}", printable(name))?;
            }
        }
        writeln!(f, "\n{}", self.leaderboard())?;
        match &self.brains[..] {
            [first, _] => {
                let name = printable(first.name);
                writeln!(f, "Pairs in which {name} scored 0, ½, 1, 1½, 2: {}", first.pairs)?;
            }
            _ => writeln!(f, "{}", self.crosstable())?,
        }
        writeln!(f, "Black scored {} ({})", percent(self.black), self.black)?;
        if let Some(tally) = self.offerer {
            writeln!(f, "The side that offered the opening scored {} ({tally})", percent(tally))?;
        }
        for StandingsRow { name, faults, .. } in &self.brains {
            for (ending, count) in faults {
                writeln!(f, "{} lost {count} by {ending}", printable(name))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for WinDrawLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hypotheses: [elo0, elo1], llr, bounds: [lower, upper], verdict } = self;
        write!(f, "SPRT {elo0},{elo1}: LLR {llr:.2} ({lower:.2}, {upper:.2}), ")?;
        f.write_str(match verdict {
            Some(Hypothesis::H1) => "passed (H1 accepted)",
            Some(Hypothesis::H0) => "failed (H0 accepted)",
            None => "undecided",
        })
    }
}

/// A brain's limits of time, nodes and threads.
fn terms(row: &StandingsRow<'_>) -> String {
    match row.threads {
        Some(threads @ 2..) => format!("{}, {threads} threads", row.limits),
        _ => row.limits.to_string(),
    }
}

fn cells(rank: usize, row: &StandingsRow<'_>) -> Vec<String> {
    let WinDrawLoss { wins, draws, losses } = row.tally;
    let elo = row.elo.map_or("-".into(), |elo| elo.to_string());
    let mut cells = vec![rank.to_string(), printable(row.name), elo, percent(row.tally)];
    cells.extend([wins, draws, losses, row.faults.values().sum()].map(|count| count.to_string()));
    cells.push(row.ms_per_move.map_or("-".into(), |ms| format!("{ms:.1}")));
    cells
}

fn percent(tally: WinDrawLoss) -> String {
    tally.score().map_or("-".into(), |score| format!("{:.1}%", 100.0 * score))
}

/// Lines up cells: the second column, which holds names, to the left and the others to the right.
fn columns(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let pad = |(column, cell): (usize, &String)| {
        let gap = " ".repeat(widths[column] - cell.width());
        if column == 1 { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row) + "\n").collect()
}

//! The page that lists the reviews of many games, under the totals by player.

use std::io::{self, Read, Write};

use pentad_app::{
    analysis::{PlayerTotals, Review, Totals},
    counted, render,
};
use pentad_core::game::{Colour, Outcome};
use pentad_records::picture::escape;

use crate::review::href;

/// Writes the index around its `rows`, which may be more than memory holds.
pub fn review_index(totals: &Totals, rows: &mut dyn Read, page: &mut dyn Write) -> io::Result<()> {
    write!(
        page,
        include_str!("../review/index.html"),
        style = concat!(include_str!("../review/theme.css"), include_str!("../review/index.css")),
        count = counted(totals.games, "game"),
        players = totals.players().into_iter().map(player_row).collect::<String>(),
    )?;
    io::copy(rows, page)?;
    page.write_all(b"</tbody>\n</table>\n</main>\n</body>\n</html>\n")
}

/// A game's row, which links to the page at a relative `path`.
pub fn index_row(number: usize, review: &Review, path: &str) -> String {
    let [black, white] = Colour::BOTH.map(|side| {
        let won = if review.record.outcome == Some(Outcome::Win(side)) { " won" } else { "" };
        let (class, name) = (side.to_string().to_lowercase(), escape(&review.player(side)));
        let accuracy = render::accuracy(&review.tally(side));
        format!(r#"<td class="{class}{won}"><bdi>{name}</bdi> <small>{accuracy}</small>"#)
    });
    let (page, result) = (href(path), render::result(review));
    let opening = review.opening_name.map(|name| name.to_string()).unwrap_or_default();
    let cause = match render::decision(review).zip(review.deciding_move()) {
        Some((text, it)) => format!(r#"<a href="{page}#{}">{text}</a>"#, it.number),
        None => render::other_cause(review).as_deref().map(escape).unwrap_or_default(),
    };
    format!(
        "<tr><td><a href=\"{page}\">Game {number}</a>{black}{white}<td>{result}<td>{opening}<td>{cause}</tr>\n"
    )
}

fn player_row(player: &PlayerTotals) -> String {
    let tally = &player.tally;
    let (accuracy, margin) = render::accuracy_and_margin(player);
    let cells = [
        ("games", player.games.to_string()),
        ("won", player.wins.to_string()),
        ("drawn", player.draws.to_string()),
        ("lost", player.losses.to_string()),
        ("accuracy", format!("{accuracy} <small>{margin}</small>")),
        ("blunders", tally.blunders.to_string()),
        ("missed wins", tally.missed_wins.to_string()),
        ("mistakes", tally.mistakes.to_string()),
    ];
    let cells = cells.map(|(label, value)| format!(r#"<td data-label="{label}">{value}"#));
    format!("<tr><td><bdi>{}</bdi>{}</tr>\n", escape(&player.name), cells.concat())
}

//! Games and searches as text.

use pentad_core::game::{Outcome, Point};
use pentad_records::{Record, printable};

use crate::{
    analysis::{RankedLine, SearchResult, Variation},
    spaced,
};

/// The moves of a line that fit beside the other columns in a terminal of 80.
const MOVES_SHOWN: usize = 10;

/// Who played, under which rule, and how the game stands.
pub fn caption(record: &Record) -> String {
    let mut caption = String::new();
    for (side, name) in [("Black", &record.black), ("White", &record.white)] {
        caption.extend(name.as_ref().map(|name| format!("{side}: {}\n", printable(name))));
    }
    caption + &state(record) + "\n"
}

/// `renju, Black to move`.
pub fn state(record: &Record) -> String {
    let state = match record.outcome {
        Some(Outcome::Win(colour)) => format!("{colour} won"),
        Some(Outcome::Draw) => "drawn".to_owned(),
        None => format!("{} to move", record.to_move()),
    };
    let reason = record.reason.as_ref().map(|reason| format!(" ({})", printable(reason)));
    format!("{}, {state}{}", record.rule, reason.unwrap_or_default())
}

/// A search's best moves, a row each, under a line about the search.
pub fn search_table(result: &SearchResult) -> String {
    let SearchResult { to_move, depth, selective_depth, nodes, time_ms, .. } = result;
    let draw = result.draw_chance.map(|chance| format!("; draw {:.0}%", 100.0 * chance));
    let mut table = format!(
        "{to_move} to move; depth {depth}-{selective_depth}, {nodes} nodes, {:.1} s{}\n",
        *time_ms as f64 / 1e3,
        draw.unwrap_or_default()
    );
    table += "    move   score   win  line\n";
    for (rank, RankedLine { variation: line, mirrors }) in (1..).zip(&result.lines) {
        let claim = line.claim().map(|claim| format!("  ({claim})")).unwrap_or_default();
        let (point, chance, moves) = (line.point(), percent(line), shortened(&line.moves));
        let images = (!mirrors.is_empty()).then(|| format!("  (mirrors {})", spaced(mirrors)));
        let (score, images) = (line.score, images.unwrap_or_default());
        table += &format!("{rank:>2}  {point:<4} {score:>7} {chance:>5}  {moves}{claim}{images}\n");
    }
    table
}

/// Only a decided game shows as 0% or 100%.
pub(super) fn percent(line: &Variation) -> String {
    let percent = 100.0 * line.score.win_chance();
    format!("{:.0}%", if line.claim().is_some() { percent } else { percent.clamp(1.0, 99.0) })
}

fn shortened(moves: &[Point]) -> String {
    spaced(&moves[..moves.len().min(MOVES_SHOWN)])
        + if moves.len() > MOVES_SHOWN { " ..." } else { "" }
}

//! Searches and reviews as text.

use pentad_core::game::{Colour, Outcome, Point};
use pentad_records::{Record, picture::Diagram, printable};

use crate::{
    analysis::{RankedLine, Review, ReviewedMove, SearchResult, Variation, Verdict},
    counted, spaced,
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

/// The last position of a reviewed game, each move's score and verdict, and a tally.
pub fn review_table(review: &Review, colour: bool) -> String {
    let board = review.record.position();
    let board = board.map(|position| Diagram::new(&position).numbers(true).colour(colour).text());
    let rows: String = review.moves.iter().map(|reviewed| row(reviewed, colour)).collect();
    let tallies = Colour::BOTH.map(|side| format!("{side}: {}\n", tally(review, side))).concat();
    let heading =
        "Scores and win chances are for the player who moved.\n  # side  move   score   win";
    format!(
        "{}{}\n{heading}\n{rows}\n{tallies}",
        board.unwrap_or_default(),
        caption(&review.record)
    )
}

fn row(reviewed: &ReviewedMove, colour: bool) -> String {
    let ReviewedMove { number, colour: side, played, .. } = reviewed;
    let (point, score, chance) = (played.point(), played.score, percent(played));
    let row = format!("{number:>3} {side} {point:<4} {score:>7} {chance:>5}  {}", remark(reviewed));
    match reviewed.verdict.filter(|_| colour) {
        Some(Verdict::Mistake) => format!("\x1b[33m{row}\x1b[0m\n"),
        Some(_) => format!("\x1b[1;31m{row}\x1b[0m\n"),
        None => format!("{}\n", row.trim_end()),
    }
}

/// `blunder; better was h9 (54%)`, or what is known of a sound move's result.
pub fn remark(reviewed: &ReviewedMove) -> String {
    let mut remark = match (reviewed.verdict, reviewed.played.claim()) {
        (Some(verdict), Some(claim)) => format!("{verdict} ({claim})"),
        (Some(verdict), None) => verdict.to_string(),
        (None, claim) => claim.unwrap_or_default().to_owned(),
    };
    if let Some(best) = reviewed.better() {
        let worth = best.claim().map_or(percent(best), |claim| format!("{claim}, {}", best.score));
        let how = if reviewed.slow_win { "much faster" } else { "better" };
        remark += &format!("; {how} was {} ({worth})", best.point());
    }
    remark
}

/// `2 blunders, 0 missed wins, 1 mistake`.
pub fn tally(review: &Review, side: Colour) -> String {
    let counts = [Verdict::Blunder, Verdict::MissedWin, Verdict::Mistake, Verdict::Forbidden];
    let counts = counts.into_iter().filter_map(|verdict| {
        let is_such = |it: &&ReviewedMove| it.colour == side && it.verdict == Some(verdict);
        let count = review.moves.iter().filter(is_such).count() as u64;
        match verdict {
            Verdict::Forbidden => (count > 0).then(|| counted(count, "forbidden move")),
            _ => Some(counted(count, &verdict.to_string())),
        }
    });
    counts.collect::<Vec<_>>().join(", ")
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

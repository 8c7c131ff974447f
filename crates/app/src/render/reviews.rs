//! Reviews and their totals as text.

use pentad_core::game::{Colour, Outcome};
use pentad_records::{picture::Diagram, printable};
use unicode_width::UnicodeWidthStr;

use super::tables::{caption, percent};
use crate::{
    analysis::{
        BookExit, Phase, PlayerTotals, Review, ReviewedMove, Standing, Tally, Totals, Verdict,
    },
    counted, spaced,
};

/// Stands above the rows of [`game_row`].
pub const GAMES_HEADING: &str =
    " game  Black             accuracy  White             accuracy  result  decided by\n";
/// The book's moves that are named where a game left it.
const BOOK_MOVES: usize = 5;

/// The last position of a reviewed game, each move's score and verdict, and what it all comes to.
pub fn review_table(review: &Review, colour: bool) -> String {
    let board = review.record.position();
    let board = board.map(|position| Diagram::new(&position).numbers(true).colour(colour).text());
    let mut text = board.unwrap_or_default() + &caption(&review.record);
    text += "\nScores and win chances are for the player who moved.\n";
    text += "  # side  move   score   win  gave  rank\n";
    text.extend(review.moves.iter().map(|reviewed| row(reviewed, colour)));
    text += "\n";
    text.extend(findings(review).into_iter().map(|finding| finding + "\n"));
    text.extend(Colour::BOTH.map(|side| format!("{side}: {}\n", tally(&review.tally(side)))));
    text
}

fn row(reviewed: &ReviewedMove, colour: bool) -> String {
    let ReviewedMove { number, colour: side, played, given_away, rank, .. } = reviewed;
    let (point, score, chance) = (played.point(), played.score, percent(played));
    let gave =
        if *given_away < 0.005 { String::new() } else { format!("{:.0}", 100.0 * given_away) };
    let more = if *rank == ReviewedMove::LAST_RANK { "+" } else { " " };
    let (rank, remark) = (format!("{rank}{more}"), remark(reviewed));
    let row = format!(
        "{number:>3} {side} {point:<4} {score:>7} {chance:>5} {gave:>5} {rank:>6} {remark}"
    );
    match reviewed.verdict.filter(|_| colour) {
        Some(Verdict::Mistake) => format!("\x1b[33m{row}\x1b[0m\n"),
        Some(_) => format!("\x1b[1;31m{row}\x1b[0m\n"),
        None => format!("{}\n", row.trim_end()),
    }
}

/// `blunder: allows a win by fours from g5; better was h9 (54%)`, or what is known of another move.
pub fn remark(reviewed: &ReviewedMove) -> String {
    let is_lost = reviewed.standing == Standing::Lost;
    let state = match reviewed.played.claim() {
        _ if is_lost => Some("already lost"),
        claim => claim,
    };
    let mut remark = match (reviewed.verdict, &reviewed.reason) {
        (Some(verdict), reason) => {
            let state = state.map(|state| format!(" ({state})")).unwrap_or_default();
            let reason = reason.as_ref().map(|reason| format!(": {reason}"));
            let reason = reason.or(reviewed.fast_loss.then(|| ": loses much faster".into()));
            format!("{verdict}{state}{}", reason.unwrap_or_default())
        }
        (None, _) => {
            let kind = match reviewed.phase {
                Phase::Set => Some("set opening"),
                Phase::Opening => Some("opening"),
                Phase::Play => reviewed.forced.then_some("forced"),
            };
            Vec::from_iter(kind.into_iter().chain(state)).join(", ")
        }
    };
    if let Some(best) = reviewed.better() {
        let worth = best.claim().map_or(percent(best), |claim| format!("{claim}, {}", best.score));
        let how = match reviewed.played.score.win_in() {
            _ if is_lost => "more stubborn",
            Some(_) if reviewed.slow_win => "much faster",
            None if reviewed.slow_win => "surer",
            _ => "better",
        };
        let gap = if remark.is_empty() { "" } else { "; " };
        remark += &format!("{gap}{how} was {} ({worth})", best.point());
    }
    remark
}

/// Sentences on the whole game: how far the review got, the opening, the book and the decision.
pub fn findings(review: &Review) -> Vec<String> {
    let (done, all) = (review.moves.len(), review.moves.len() + review.unreviewed);
    let stop = format!("Unfinished: the review got through the last {done} of {all} moves.");
    let opening = match (review.opening_name, review.opening_rule) {
        (Some(name), Some(rule)) => Some(format!("Opening: {name}, judged by {rule}.")),
        (Some(name), None) => Some(format!("Opening: {name}.")),
        (None, rule) => rule.map(|rule| format!("The opening is judged by {rule}.")),
    };
    let book = review.book.as_ref().map(|BookExit { left_at, instead }| match left_at {
        Some(number) if instead.is_empty() => format!("Move {number} left the book."),
        Some(number) => {
            let moves = spaced(&instead[..instead.len().min(BOOK_MOVES)]);
            format!("Move {number} left the book, which has {moves}.")
        }
        None => "The game never left the book.".into(),
    });
    let decided =
        decision(review).or_else(|| other_cause(review)).map(|it| format!("Decided by {it}."));
    [(review.unreviewed > 0).then_some(stop), opening, book, decided]
        .into_iter()
        .flatten()
        .collect()
}

/// `14. White g7 (48% to 3%), which allows a win by fours from g5`.
pub fn decision(review: &Review) -> Option<String> {
    let ReviewedMove { number, colour, played, best, reason, .. } = review.deciding_move()?;
    let (point, before, after) = (played.point(), percent(best), percent(played));
    let reason = reason.as_ref().map(|reason| format!(", which {reason}")).unwrap_or_default();
    Some(format!("{number}. {colour} {point} ({before} to {after}){reason}"))
}

/// What decided a game that no move did, as far as is known.
pub fn other_cause(review: &Review) -> Option<String> {
    let reason = review.record.reason.as_deref().map(|it| format!(" ({})", printable(it)));
    if review.is_result_off_the_board() {
        return Some(format!("something off the board{}", reason.unwrap_or_default()));
    }
    review.is_lost_by_set_opening().then(|| "the set opening".into())
}

/// `accuracy 81% over 14 choices; 2 blunders, 0 missed wins, 1 mistake`.
pub fn tally(tally: &Tally) -> String {
    let counts = [
        (tally.blunders, "blunder"),
        (tally.missed_wins, "missed win"),
        (tally.mistakes, "mistake"),
    ];
    let forbidden = (tally.forbidden > 0).then_some((tally.forbidden, "forbidden move"));
    let counts = counts.into_iter().chain(forbidden).map(|(count, noun)| counted(count, noun));
    let accuracy = match tally.choices {
        0 => "no move was a choice".into(),
        choices => format!("accuracy {} over {}", accuracy(tally), counted(choices, "choice")),
    };
    format!("{accuracy}; {}", Vec::from_iter(counts).join(", "))
}

/// `81%`, or a dash for a player who had no choice.
pub fn accuracy(tally: &Tally) -> String {
    tally.accuracy.map_or("-".into(), |accuracy| format!("{:.0}%", 100.0 * accuracy))
}

/// `81.4%` and `± 2.1`.
pub fn accuracy_and_margin(player: &PlayerTotals) -> (String, String) {
    let accuracy = player.tally.accuracy.map_or("-".into(), |it| format!("{:.1}%", 100.0 * it));
    let margin = player.accuracy_margin.map(|it| format!("± {:.1}", 100.0 * it));
    (accuracy, margin.unwrap_or_default())
}

/// `1-0` if Black won.
pub fn result(review: &Review) -> &'static str {
    match review.record.outcome {
        Some(Outcome::Win(Colour::Black)) => "1-0",
        Some(Outcome::Win(Colour::White)) => "0-1",
        Some(Outcome::Draw) => "draw",
        None => "*",
    }
}

/// One game among many, in a line.
pub fn game_row(number: usize, review: &Review) -> String {
    let [black, white] = Colour::BOTH.map(|side| {
        let name = padded(&printable(&review.player(side)), 21);
        format!("{name} {:>4}", accuracy(&review.tally(side)))
    });
    let cause = decision(review).or_else(|| other_cause(review));
    let row = format!(
        "{number:>5}  {black}  {white}  {:<6}  {}",
        result(review),
        cause.unwrap_or_default()
    );
    format!("{}\n", row.trim_end())
}

/// A row for each player.
pub fn totals_table(totals: &Totals) -> String {
    let names: Vec<_> = totals.players().iter().map(|player| printable(&player.name)).collect();
    let width = names.iter().map(|name| name.width()).fold(6, usize::max).min(30);
    let mut text = format!(
        "{:<width$}  games   won drawn  lost      accuracy  blunders  missed wins  mistakes\n",
        "player"
    );
    for (name, player) in names.iter().zip(totals.players()) {
        let Tally { blunders, missed_wins, mistakes, .. } = player.tally;
        let (name, (accuracy, margin)) = (padded(name, width), accuracy_and_margin(player));
        text += &format!(
            "{name} {:>6} {:>5} {:>5} {:>5} {accuracy:>6} {margin:<7} {blunders:>8} {missed_wins:>12} {mistakes:>9}\n",
            player.games, player.wins, player.draws, player.losses,
        );
    }
    text
}

/// Fills up to so many columns of a terminal, in which a Chinese character takes two.
fn padded(name: &str, columns: usize) -> String {
    name.to_owned() + &" ".repeat(columns.saturating_sub(name.width()))
}

//! The words with which people close a list of moves.

use super::row::trim_end;
use pentad_game::{Colour, Outcome};

/// A score gives Black's points first.
const ENDINGS: [(&str, Option<Outcome>); 4] = [
    (
        "1-0|1:0|1 - 0|2-0|2:0|b+|b+r|b+t|b+f|b+resign|b+time|black wins|black won|black win|\
        white resigns|white resigned|黑胜|黑方胜|黑棋胜|黑勝|黒勝ち",
        Some(Outcome::Win(Colour::Black)),
    ),
    (
        "0-1|0:1|0 - 1|0-2|0:2|w+|w+r|w+t|w+f|w+resign|w+time|white wins|white won|white win|\
        black resigns|black resigned|白胜|白方胜|白棋胜|白勝|白勝ち",
        Some(Outcome::Win(Colour::White)),
    ),
    ("1-1|1/2-1/2|1/2|½-½|½|0.5-0.5|0.5:0.5|0,5-0,5|=|drawn|draw|和棋|平局", Some(Outcome::Draw)),
    ("*|resigns|resigned|resign|by resignation|resignation|on time|time|timeout|result", None),
];

/// A line without its closing result, such as `Result: 1-0 (Black won on time)`, and that result.
/// A side that is named outweighs a score, which may count the players in another order.
pub(crate) fn split_result(mut line: &str) -> (&str, Option<Outcome>) {
    const MOST_PARTS: usize = 4;
    let mut result = None;
    for _ in 0..MOST_PARTS {
        line = trim_end(line);
        let Some((before, outcome)) = split_last_part(line) else { break };
        let is_score = line[before.len()..].contains(|c: char| c.is_ascii_digit());
        result = if is_score { result.or(outcome) } else { outcome.or(result) };
        line = before;
    }
    (trim_end(line), result)
}

/// The result that a text is, such as `1-0` or `White wins`.
pub(crate) fn result(text: &str) -> Option<Outcome> {
    let (before, outcome) = split_result(text);
    outcome.filter(|_| before.is_empty())
}

/// The result of a game whose winner is given by name.
pub(crate) fn won_by(name: &str, [black, white]: [&Option<String>; 2]) -> Option<Outcome> {
    match [black, white].map(|player| player.as_deref() == Some(name)) {
        [true, false] => Some(Outcome::Win(Colour::Black)),
        [false, true] => Some(Outcome::Win(Colour::White)),
        _ => None,
    }
}

fn split_last_part(line: &str) -> Option<(&str, Option<Outcome>)> {
    let before = |result: &str| {
        let (before, end) = line.split_at_checked(line.len().checked_sub(result.len())?)?;
        let stands_alone = !result.is_ascii() || !before.ends_with(char::is_alphanumeric);
        (end.eq_ignore_ascii_case(result) && stands_alone).then_some(before)
    };
    // Nearly every line ends in a point, and is spared the search.
    let last_word = line.trim_end_matches(|c: char| c.is_ascii_digit());
    if last_word != line && last_word.ends_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    ENDINGS.iter().find_map(|&(all, outcome)| Some((all.split('|').find_map(before)?, outcome)))
}

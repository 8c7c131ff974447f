//! The words with which people close a list of moves.

use super::row::trim_end;

const SCORES: &str = "1-0|0-1|1:0|0:1|1 - 0|0 - 1|2-0|0-2|2:0|0:2|1-1|1/2-1/2|1/2|½-½|½|\
    0.5-0.5|0.5:0.5|0,5-0,5|*|=|b+|w+|b+r|w+r|b+t|w+t|b+f|w+f|b+resign|w+resign|b+time|w+time";
const WORDS: &str = "black wins|white wins|black won|white won|black win|white win|\
    black resigns|white resigns|black resigned|white resigned|resigns|resigned|resign|drawn|draw|\
    by resignation|resignation|on time|time|timeout|result|\
    黑胜|白胜|黑方胜|白方胜|黑棋胜|白棋胜|黑勝|白勝|黒勝ち|白勝ち|和棋|平局";

/// A line without its closing result, such as `Result: 1-0 (Black won on time)`.
pub(super) fn without_result(line: &str) -> &str {
    const MOST_PARTS: usize = 4;
    (0..MOST_PARTS).fold(line, |line, _| without_last_part(line))
}

fn without_last_part(line: &str) -> &str {
    let line = trim_end(line);
    let before = |result: &str| {
        let (before, end) = line.split_at_checked(line.len().checked_sub(result.len())?)?;
        let stands_alone = !result.is_ascii() || !before.ends_with(char::is_alphanumeric);
        (end.eq_ignore_ascii_case(result) && stands_alone).then_some(before)
    };
    // Nearly every line ends in a point, and is spared the search.
    let last_word = line.trim_end_matches(|c: char| c.is_ascii_digit());
    if last_word != line && last_word.ends_with(|c: char| c.is_ascii_alphabetic()) {
        return line;
    }
    trim_end(SCORES.split('|').chain(WORDS.split('|')).find_map(before).unwrap_or(line))
}

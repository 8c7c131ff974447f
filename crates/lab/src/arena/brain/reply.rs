//! Picks the replies out of all that a brain prints.

use std::mem;

use pentad_results::{SearchInfo, excerpt};

/// A line that means something to the referee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    /// The answer to `ABOUT`, and what is known of the brain that it names.
    About {
        /// It can learn into a book.
        learns: bool,
        /// Now and then it drops a command that comes right after its own move.
        goes_deaf: bool,
    },
    Swap,
    /// Columns and rows, not yet known to be on the board, and what was reported before them.
    Points(Vec<[i64; 2]>, SearchInfo),
    /// An `ERROR` or `UNKNOWN` line.
    Error(String),
}

impl Reply {
    /// `None` for messages and stray lines, which real managers skip too.
    ///
    /// `claim` gathers what the messages report, until a move takes it.
    pub fn parse(line: &str, claim: &mut SearchInfo) -> Option<Self> {
        let line = line.trim_start_matches('\u{feff}').trim();
        match first_word(line).as_str() {
            _ if is_remark(line) => {
                claim.hear(line);
                None
            }
            "OK" => Some(Self::Ok),
            "SWAP" => Some(Self::Swap),
            "ERROR" | "UNKNOWN" => Some(Self::Error(excerpt(line))),
            _ if line.contains("name=") => {
                let is = |names: [&str; 2]| names.iter().any(|it| line.to_lowercase().contains(it));
                let (learns, goes_deaf) = (is(["pentad", "rapfi"]), is(["rapfi", "embryo"]));
                Some(Self::About { learns, goes_deaf })
            }
            _ => parse_points(line).map(|points| Self::Points(points, mem::take(claim))),
        }
    }
}

/// Whether a line that is no reply is one that the protocol allows at any time.
pub fn is_remark(line: &str) -> bool {
    matches!(first_word(line).as_str(), "MESSAGE" | "DEBUG")
}

fn first_word(line: &str) -> String {
    line.trim().split([' ', '\t', ':']).next().unwrap_or_default().to_ascii_uppercase()
}

/// Reads `7,7` or `7,7 8,7 9,9`, with any spaces around the commas.
fn parse_points(line: &str) -> Option<Vec<[i64; 2]>> {
    let words = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let numbers: Vec<i64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (points, rest) = numbers.as_chunks();
    let is_whole = !points.is_empty() && rest.is_empty();
    (is_whole && line.matches(',').count() == points.len()).then(|| points.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Option<Reply> {
        Reply::parse(line, &mut SearchInfo::default())
    }

    fn points(points: Vec<[i64; 2]>) -> Reply {
        Reply::Points(points, SearchInfo::default())
    }

    #[test]
    fn replies_are_told_from_chatter() {
        assert_eq!(parse("\u{feff}ok\r\n"), Some(Reply::Ok));
        assert_eq!(parse("7, 8\r\n"), Some(points(vec![[7, 8]])));
        assert_eq!(parse("1,2 -1,4"), Some(points(vec![[1, 2], [-1, 4]])));
        assert_eq!(parse("ERROR \x1b[2J"), Some(Reply::Error("ERROR \u{fffd}[2J".into())));
        for line in ["", "MESSAGE 7,7", "DEBUG name=x", "12 34", "1,2,3", "7,7 is best", "okay"] {
            assert_eq!(parse(line), None, "{line}");
        }
    }
}

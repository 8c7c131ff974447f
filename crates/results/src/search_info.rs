//! The depth and the score that a brain reports while it thinks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a brain said of its search. Nobody checks it, and each brain has its own scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SearchInfo {
    /// The last iteration.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u16>,
    /// The score for the brain, unless that is a `mate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The distance of the brain's win; negative for its loss.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i16>,
}

impl SearchInfo {
    /// The score as `+35`, `+M5` or `-M4`, if there is one.
    pub fn score_text(&self) -> Option<String> {
        let sign = |plies: i16| if plies < 0 { '-' } else { '+' };
        let mate = self.mate.map(|plies| format!("{}M{}", sign(plies), plies.unsigned_abs()));
        mate.or_else(|| self.score.map(|score| format!("{score:+}")))
    }

    /// Takes in a line such as `MESSAGE depth 12-20 ev 35` or `DEBUG Depth: 9 | Eval: -M4`.
    pub fn hear(&mut self, line: &str) {
        let line = line.to_ascii_lowercase();
        let is_gap = |c: char| c.is_whitespace() || "|:=,;".contains(c);
        let words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
        let ["message" | "debug", words @ ..] = &words[..] else { return };
        let after = |keys: &[&str]| {
            words.windows(2).find(|pair| keys.contains(&pair[0])).map(|pair| pair[1])
        };
        if after(&["multipv"]).is_some_and(|rank| rank != "1") {
            return;
        }
        if let Some(depth) = after(&["depth"]) {
            self.depth = depth.split(['-', '/']).next().and_then(|depth| depth.parse().ok());
        }
        if let Some(score) = after(&["ev", "eval", "evaluation", "score", "val", "value"]) {
            self.score = score.parse().ok();
            let mate = score.split_once('m').filter(|(sign, _)| matches!(*sign, "" | "+" | "-"));
            self.mate = mate.and_then(|(sign, plies)| format!("{sign}{plies}").parse().ok());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_word_on_the_best_move_counts() {
        for (lines, depth, score, mate) in [
            ("MESSAGE depth 12-20 ev 35 n 150K pv H8\r", Some(12), Some(35), None),
            (
                "MESSAGE depth 3 ev -7\nMESSAGE Speed 9K | Depth 9-15 | Eval -M4",
                Some(9),
                None,
                Some(-4),
            ),
            ("DEBUG depth=4/9, score=+M5\nmessage value: +12", Some(4), Some(12), None),
            (
                "MESSAGE depth 5 multipv 1 ev M3\nMESSAGE depth 4 multipv 2 ev 0",
                Some(5),
                None,
                Some(3),
            ),
            ("MESSAGE depth 2 ev 8\nMESSAGE depth 3 ev +M*", Some(3), None, None),
            ("depth 7 ev 1\nMESSAGE depth", None, None, None),
        ] {
            let mut claim = SearchInfo::default();
            lines.split('\n').for_each(|line| claim.hear(line));
            assert_eq!(claim, SearchInfo { depth, score, mate }, "{lines}");
        }
    }
}

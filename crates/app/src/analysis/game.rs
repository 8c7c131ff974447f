//! A game from a file, and what the file says of its opening.

use pentad_core::opening::OpeningRule;
use pentad_records::{FileFormat, Record, Tree};

use super::ReviewOptions;

/// How Pentad's referee and c-gomoku-cli begin the comment on a set opening's last move.
const SET_OPENING: [&str; 2] = ["End of the opening", "opening move"];
/// Stems of the opening rules' names, which come in many spellings.
const RULES: [(OpeningRule, &[&str]); 5] = [
    (OpeningRule::Swap2, &["swap2"]),
    (OpeningRule::Taraguchi10, &["tarag", "塔拉"]),
    (OpeningRule::Soosorv8, &["soos", "sosy", "sõs", "索索夫"]),
    (OpeningRule::Yamaguchi, &["yamag", "jamag", "山口"]),
    (OpeningRule::Rif, &["rif"]),
];

/// One game of a file.
pub struct Game {
    /// Its number among the games that were read, from 1.
    pub number: usize,
    /// The line that is meant.
    pub record: Record,
    /// All that the file has of the game.
    pub tree: Tree,
}

/// Scripts count an SGF setup's stones as moves, wherever a game could have played them so.
pub(crate) fn as_moves(record: Record, format: Option<FileFormat>) -> Record {
    if format == Some(FileFormat::Sgf) && record.setup.is_some() && record.passes.is_empty() {
        return record.clone().in_turns().filter(Record::is_plain_game).unwrap_or(record);
    }
    record
}

impl Game {
    /// The options, with the file's opening rule and set opening wherever they give none.
    pub fn options(&self, options: &ReviewOptions) -> ReviewOptions {
        let opening = options.opening.or_else(|| self.opening_rule());
        let set_opening = options.set_opening.or_else(|| self.set_opening());
        ReviewOptions { opening, set_opening, ..options.clone() }
    }

    fn opening_rule(&self) -> Option<OpeningRule> {
        let properties = self.tree.properties(Tree::ROOT);
        properties.filter(|(name, _)| matches!(*name, "RU" | "RULE")).find_map(|(_, text)| {
            let name = text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            let rule = RULES.iter().find(|(_, stems)| stems.iter().any(|it| name.contains(it)));
            rule.map(|&(rule, _)| rule)
        })
    }

    fn set_opening(&self) -> Option<usize> {
        let ends_it = |text: &str| SET_OPENING.iter().any(|start| text.starts_with(start));
        let marked = self.record.comments.iter().rfind(|(_, text)| text.lines().any(ends_it));
        // A setup that a game could have played in turns has become the record's first moves.
        let is_moves = self.record.setup.is_none();
        let setup = self.tree.record().ok().and_then(|record| record.setup).filter(|_| is_moves);
        let setup = setup.map(|setup| setup.stones().count());
        marked.map(|(&number, _)| number).max(setup).or(self.tree.untimed_moves)
    }
}

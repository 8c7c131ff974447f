//! RenjuOffline's games, each of which holds all that is known of it.

use super::{moves, xml::Entry};
use crate::{Reader, RecordError, Tree, sgf, typed};
use pentad_game::{Rule, Size};

/// The element with the moves, by which such a game is told from RenjuNet's.
pub(super) const BOARD: &str = "board";

pub(super) fn game(entry: &Entry, reader: Reader) -> Result<Tree, RecordError> {
    // The site's numbers for rules are not the protocol's.
    let named = entry.get("rule").filter(|name| name.parse::<u64>().is_err());
    let rule = named.and_then(|name| sgf::rule(name).ok());
    let mut record = reader.blank(rule.unwrap_or(Rule::Renju), Size::default());
    moves(entry, &[BOARD])?.into_iter().for_each(|turn| record.push(turn));
    [record.black, record.white, record.event] =
        ["black", "white", "tournament"].map(|name| entry.get(name).map(String::from));
    let winner = entry.get("winner").filter(|&winner| winner != "0");
    let named = winner.and_then(|name| typed::won_by(name, [&record.black, &record.white]));
    let stated = winner.and_then(sgf::outcome).or(named);
    record.outcome = stated;
    let mut tree = record.checked(|_| entry.line)?;
    let mut tags = Vec::new();
    for (name, value) in entry.filled() {
        match name {
            BOARD | "black" | "white" | "tournament" => {}
            "winner" if stated.is_some() => {}
            "id" => tree.add_property(Tree::ROOT, "GN", value),
            "rule" if rule == Some(tree.rule()) => tree.add_property(Tree::ROOT, "RU", value),
            _ => tags.push(format!("{name}:{value}")),
        }
    }
    tree.add_tags(&tags);
    Ok(tree)
}

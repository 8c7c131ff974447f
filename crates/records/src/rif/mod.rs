//! RenjuNet's database: tables of rules, players, tournaments and openings, then the games that
//! refer to them. RenjuOffline's has only the games.

mod offline;
mod xml;

use std::collections::HashMap;

use xml::{Entries, Entry};

use super::{Mark, Reader, RecordError, Tree, error::quote, lines::plain, sgf, text::Text, typed};
use pentad_game::{Colour, Move, Outcome, Rule, Size};

const KINDS: [&str; 5] = ["game", "rule", "player", "tournament", "opening"];
/// The most entries in all the tables together.
const MAX_ENTRIES: usize = 1_000_000;

pub(super) struct Database<'a> {
    entries: Entries<'a>,
    /// By kind and id.
    tables: HashMap<(String, String), Known>,
    has_games: bool,
}

/// What a game needs of an entry that it refers to.
struct Known {
    name: String,
    /// A rule's category, or a tournament's date.
    detail: Option<String>,
    /// The id of a tournament's rule.
    rule: Option<String>,
}

impl<'a> Database<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { entries: Entries::new(text), tables: HashMap::new(), has_games: false }
    }

    pub fn next_game(&mut self, reader: Reader) -> Result<Option<Tree>, RecordError> {
        while let Some(entry) = self.entries.next_of(&KINDS)? {
            if entry.kind == "game" {
                self.has_games = true;
                let id = entry.get("id").map(|id| format!("id {}", quote(id)));
                let game = match entry.has(offline::BOARD) {
                    true => offline::game(&entry, reader),
                    false => self.game(&entry, reader),
                };
                return game
                    .map(Some)
                    .map_err(|error| id.into_iter().fold(error, RecordError::remark));
            }
            self.remember(&entry)?;
        }
        Ok(None)
    }

    fn remember(&mut self, entry: &Entry) -> Result<(), RecordError> {
        if self.tables.len() == MAX_ENTRIES {
            let cause = format!("over the limit of {MAX_ENTRIES} players and tournaments");
            return Err(RecordError::at(entry.line, cause).fatal());
        }
        if std::mem::take(&mut self.has_games) {
            let doubt = "this table comes too late for the games above it";
            self.entries.warnings().add(RecordError::at(entry.line, doubt));
        }
        let first =
            |names: &[&str]| names.iter().find_map(|name| entry.get(name)).map(String::from);
        let parts: Vec<_> = ["name", "surname"].iter().filter_map(|part| entry.get(part)).collect();
        let name = Some(parts.join(" ")).filter(|name| !name.is_empty());
        if let (Some(id), Some(name)) =
            (first(&["id"]), name.or_else(|| first(&["native_name", "abbr"])))
        {
            let known = Known {
                name,
                detail: first(&["category", "start", "year"]),
                rule: first(&["rule"]),
            };
            self.tables.insert((entry.kind.clone(), id), known);
        }
        Ok(())
    }

    fn find(&self, kind: &str, id: Option<&str>) -> Option<&Known> {
        self.tables.get(&(kind.to_owned(), id?.to_owned()))
    }

    fn game(&self, entry: &Entry, reader: Reader) -> Result<Tree, RecordError> {
        let tournament = self.find("tournament", entry.get("tournament"));
        let rule = self.find("rule", entry.get("rule").or_else(|| tournament?.rule.as_deref()));
        let is_gomoku = rule.is_some_and(|rule| rule.detail.as_deref() == Some("2"));
        let game_rule = if is_gomoku { Rule::Standard } else { Rule::Renju };
        let mut record = reader.blank(game_rule, Size::default());
        moves(entry, &["move", "moves"])?.into_iter().for_each(|turn| record.push(turn));
        let name = |known: &Known| known.name.clone();
        [record.black, record.white] =
            ["black", "white"].map(|side| self.find("player", entry.get(side)).map(name));
        record.event = tournament.map(name);
        record.outcome = match entry.get("bresult").map(|score| score.replace(',', ".").parse()) {
            Some(Ok(1.0_f32)) => Some(Outcome::Win(Colour::Black)),
            Some(Ok(0.5)) => Some(Outcome::Draw),
            Some(Ok(0.0)) => Some(Outcome::Win(Colour::White)),
            _ => None,
        };
        let mut tree = record.checked(|_| entry.line)?;
        let rule_name = rule.map(|rule| &*rule.name);
        // SGF's own property takes only a name that tells the rule.
        let tells_rule = rule_name.is_some_and(|name| sgf::rule(name) == Ok(tree.rule()));
        let properties = [
            ("GN", entry.get("id")),
            (if tells_rule { "RU" } else { "RULE" }, rule_name),
            ("DT", tournament.and_then(|tournament| tournament.detail.as_deref())),
            ("RO", entry.get("round")),
            ("ON", self.find("opening", entry.get("opening")).map(|opening| &*opening.name)),
            ("SWAP", entry.get("swap")),
        ];
        for (name, value) in properties {
            value.into_iter().for_each(|value| tree.add_property(Tree::ROOT, name, value));
        }
        tree.add_comment(Tree::ROOT, entry.get("info").unwrap_or_default());
        entry.get("alt").into_iter().for_each(|offers| add_offers(&mut tree, offers));
        Ok(tree)
    }
}

/// The moves in the fields of these names. A game has none only where it plainly says so.
fn moves(entry: &Entry, names: &[&str]) -> Result<Vec<Move>, RecordError> {
    let parts: Vec<_> = entry.filled().filter(|it| names.contains(&it.0)).map(|it| it.1).collect();
    let moves = parse(&parts.join(" ")).map_err(|cause| RecordError::at(entry.line, cause))?;
    let is_ours = names.iter().any(|name| entry.has(name))
        || entry.has("bresult")
            && entry.filled().all(|(name, text)| name == "info" || typed::mentions(text) < 2);
    if moves.is_empty() && !(is_ours && parts.is_empty() && !entry.has_more) {
        let cause = "this game has no moves such as h8 in <move>, as RenjuNet has them, or in \
            <board>, as RenjuOffline has";
        return Err(RecordError::at(entry.line, cause));
    }
    Ok(moves)
}

fn parse(text: &str) -> Result<Vec<Move>, String> {
    Ok(typed::parse(&plain(text))?.moves)
}

/// Marks the other fifth moves, or keeps their text where it does not fit the game.
fn add_offers(tree: &mut Tree, text: &str) {
    let on_board = |turn: Move| turn.point().filter(|&point| tree.size().contains(point));
    let points =
        parse(text).ok().and_then(|it| it.into_iter().map(on_board).collect::<Option<Vec<_>>>());
    let fifth = tree.main_line().nth(5);
    match fifth.zip(points) {
        Some((node, points)) => {
            points.into_iter().for_each(|at| tree.add_mark(node, at, Mark::Offered))
        }
        None => tree.add_property(Tree::ROOT, "ALT", text),
    }
}

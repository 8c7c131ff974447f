//! PlayOK's text: tags as in chess's PGN, then numbered moves and a result.
//!
//! The tags and the result name the seats. The first seat opens, and swap2 may then give it White.

use super::{
    Reader, Record, RecordError, Tree,
    error::quote,
    lines::{self, Line, Lines},
    sgf, typed,
};
use pentad_game::{Outcome, Point, Rule, Size};

/// What a player does in swap2 instead of moving.
const CHOICES: [&str; 3] = ["black", "white", "swap"];
/// The choices that give the second seat Black, each with the number of its turn.
const EXCHANGES: [(usize, &str); 4] = [(4, "black"), (4, "swap"), (7, "white"), (7, "swap")];
const GOMOKU: &str = "61";

/// Whether a line is a tag, or numbered moves with a choice among them.
pub(super) fn is_telltale(line: &str) -> bool {
    let words: Vec<_> = lines::fields(line).collect();
    let is_number = |word: &str| word.strip_suffix('.').is_some_and(|n| n.parse::<u16>().is_ok());
    let goes_on = |pair: &[&str]| {
        is_choice(pair[0]) && (is_number(pair[1]) || pair[1].parse::<Point>().is_ok())
    };
    // `1. black h8` names the mover, and no choice comes before the third stone.
    let has_choice = words.get(4..).is_some_and(|later| later.windows(2).any(goes_on));
    tag(line).is_some() || has_choice && words[0] == "1." && !is_choice(words[1])
}

/// Dashes stand for a turn in which the other seat moves again.
fn is_choice(word: &str) -> bool {
    CHOICES.iter().any(|choice| word.eq_ignore_ascii_case(choice))
        || word.bytes().all(|it| it == b'-')
}

/// The name, in lower case, and the value of `[Black "Ada"]`.
fn tag(line: &str) -> Option<(String, String)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (name, rest) = line.strip_prefix(['[', '［'])?.split_once(QUOTES)?;
    let (value, _) = rest.rsplit_once(QUOTES)?;
    let name = name.trim();
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_name.then(|| (name.to_ascii_lowercase(), value.replace("\\\"", "\"").replace("\\\\", "\\")))
}

pub(super) fn read(lines: &mut Lines, reader: Reader) -> Result<Option<Tree>, RecordError> {
    let starts_game = |line: &Line| {
        tag(&line.text).is_some() || typed::mentions(&line.content()) > 0 && starts_at_one(line)
    };
    let Some(first) = lines.find(starts_game)? else { return Ok(None) };
    let start = first.number;
    lines.put_back(first);
    let mut game = Game::new(reader);
    let mut fault = Ok(());
    // A second Event is the next game's, after one without moves.
    while let Some(line) = lines
        .take_if(|line| tag(&line.text).is_some_and(|(name, _)| !game.names.contains(&name)))?
    {
        fault =
            fault.and_then(|()| game.take_tag(&line, reader).map_err(|cause| line.error(cause)));
        game.names.extend(tag(&line.text).map(|(name, _)| name));
        if game.names.len() > 100 {
            return Err(line.error("over the limit of 100 tags for a game").fatal());
        }
    }
    let mut has_moves = false;
    while !game.is_closed
        && let Some(line) = lines
            .take_if(|line| tag(&line.text).is_none() && !(has_moves && starts_at_one(line)))?
    {
        has_moves = true;
        fault = fault.and_then(|()| match game.take_moves(&line) {
            Err(_)
                if typed::is_title(&line.content())
                    && !line.content().starts_with(char::is_numeric) =>
            {
                lines.pass_over(&line);
                Ok(())
            }
            taken => taken.map_err(|cause| line.error(cause)),
        });
    }
    fault?;
    game.finish(start).map(Some)
}

/// A game without tags or numbers, as a link has it.
pub(super) fn bare_game(moves: &str, reader: Reader) -> Result<Tree, RecordError> {
    let mut game = Game::new(reader);
    game.take_moves(&Line { number: 1, text: moves.to_owned() }).map_err(RecordError::new)?;
    game.finish(1)
}

fn starts_at_one(line: &Line) -> bool {
    line.content().starts_with("1.")
}

#[derive(Default)]
struct Game {
    record: Record,
    /// The names of the tags so far.
    names: Vec<String>,
    properties: Vec<(&'static str, String)>,
    /// The tags that SGF has no property for.
    tags: Vec<String>,
    /// The line of each move.
    lines: Vec<usize>,
    last_number: usize,
    /// Whether the result has followed the moves.
    is_closed: bool,
    /// The moves and choices so far.
    turns: usize,
    /// Whether the second seat has Black.
    is_exchanged: bool,
}

impl Game {
    fn new(reader: Reader) -> Self {
        Self { record: reader.blank(Rule::Standard, Size::default()), ..Self::default() }
    }

    fn finish(mut self, start: usize) -> Result<Tree, RecordError> {
        if self.is_exchanged {
            self.exchange_seats();
        }
        let stated = self.record.outcome.take();
        let mut tree =
            self.record.checked(|index| self.lines.get(index).copied().unwrap_or(start))?;
        tree.details.outcome = tree.details.outcome.or(stated);
        self.properties.iter().for_each(|(name, value)| tree.add_property(Tree::ROOT, name, value));
        tree.add_tags(&self.tags);
        Ok(tree)
    }

    fn exchange_seats(&mut self) {
        std::mem::swap(&mut self.record.black, &mut self.record.white);
        if let Some(Outcome::Win(winner)) = &mut self.record.outcome {
            *winner = !*winner;
        }
        for (name, _) in &mut self.properties {
            *name = match *name {
                "BR" => "WR",
                "WR" => "BR",
                other => other,
            };
        }
    }

    fn take_tag(&mut self, line: &Line, reader: Reader) -> Result<(), String> {
        let known = |(_, value): &(String, String)| !matches!(value.trim(), "" | "?" | "-");
        let Some((name, value)) = tag(&line.text).filter(known) else { return Ok(()) };
        if value.contains("\"]") && value.contains('[') {
            return Err("put each tag on a line of its own".into());
        }
        let (record, mut keep) =
            (&mut self.record, |name, value| self.properties.push((name, value)));
        match &*name {
            "black" => record.black = Some(value),
            "white" => record.white = Some(value),
            "event" => record.event = Some(value),
            "result" => record.outcome = sgf::outcome(&lines::plain(&value)),
            "date" => keep("DT", value.replace('.', "-")),
            "site" => keep("PC", value),
            "round" => keep("RO", value),
            "blackelo" => keep("BR", value),
            "whiteelo" => keep("WR", value),
            "fen" | "eco" => return Err("this is a record of chess or draughts".into()),
            "gametype" => {
                let value = lines::plain(&value);
                let mut fields = lines::fields(&value);
                if fields.next() != Some(GOMOKU) {
                    return Err(format!(
                        "game type {} is another game's: gomoku is 61",
                        quote(&value)
                    ));
                }
                let size = fields.next().map(str::parse).transpose().map_err(|e| format!("{e}"))?;
                record.size = reader.size.or(size).unwrap_or_default();
            }
            _ => self.tags.push(format!("{name}:{value}")),
        }
        Ok(())
    }

    fn take_moves(&mut self, line: &Line) -> Result<(), String> {
        let whole = line.content();
        let (content, result) = typed::split_result(&whole);
        // Dashes at a line's end are a turn, and no part of a result.
        let is_closed =
            whole[content.len()..].contains(|c: char| c.is_alphanumeric() || "*=".contains(c));
        let content = if is_closed { content } else { &whole };
        let (mut words, mut turns) = (Vec::new(), self.turns);
        for word in content.split_inclusive('.').flat_map(lines::fields) {
            turns += if is_choice(word) { 1 } else { typed::mentions(word) };
            self.is_exchanged |=
                EXCHANGES.iter().any(|it| it.0 == turns && it.1.eq_ignore_ascii_case(word));
            words.extend((!is_choice(word)).then_some(word));
        }
        let row = typed::parse(&words.join(" "))?;
        self.turns = turns;
        for (number, _) in row.numbers {
            self.last_number += 1;
            if number != self.last_number {
                return Err(format!(
                    "the number {number} stands where {} is due",
                    self.last_number
                ));
            }
        }
        for turn in row.moves.into_iter().take(Reader::MAX_DEPTH + 1 - self.lines.len()) {
            self.record.push(turn);
            self.lines.push(line.number);
        }
        self.is_closed = is_closed;
        self.record.outcome = self.record.outcome.or(result);
        Ok(())
    }
}

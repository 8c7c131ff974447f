//! PlayOK's text: tags as in chess's PGN, then numbered moves and a result.

use super::{
    Reader, Record, RecordError, Tree,
    error::quote,
    lines::{self, Line, Lines},
    sgf, typed,
};
use crate::game::{Point, Rule, Size};

/// What a player does in swap2 instead of moving.
const CHOICES: [&str; 4] = ["black", "white", "swap", "--"];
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

fn is_choice(word: &str) -> bool {
    CHOICES.iter().any(|choice| word.eq_ignore_ascii_case(choice))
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
    let mut game =
        Game { record: reader.blank(Rule::Standard, Size::default()), ..Game::default() };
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
        fault =
            fault.and_then(|()| game.take_moves(&line, lines).map_err(|cause| line.error(cause)));
    }
    fault?;
    let stated = game.record.outcome.take();
    let mut tree = game.record.checked(|index| game.lines.get(index).copied().unwrap_or(start))?;
    tree.details.outcome = tree.details.outcome.or(stated);
    game.properties.iter().for_each(|(name, value)| tree.add_property(Tree::ROOT, name, value));
    Ok(Some(tree))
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
    /// The line of each move.
    lines: Vec<usize>,
    last_number: usize,
    /// Whether the result has followed the moves.
    is_closed: bool,
}

impl Game {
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
            _ => keep("TAG", format!("{name}:{value}")),
        }
        Ok(())
    }

    fn take_moves(&mut self, line: &Line, lines: &Lines) -> Result<(), String> {
        let content = line.content();
        let words = content.split_inclusive('.').flat_map(str::split_whitespace);
        let words: Vec<_> = words.filter(|word| !is_choice(word)).collect();
        let row = match typed::parse(&words.join(" ").replace("0. 5", "0.5")) {
            Ok(row) => row,
            Err(_) if typed::is_title(&content) => {
                lines.pass_over(line);
                return Ok(());
            }
            Err(cause) => return Err(cause),
        };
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
        self.is_closed = row.is_closed;
        let result = content.split_whitespace().last().filter(|word| word.contains('-'));
        self.record.outcome = self.record.outcome.or_else(|| sgf::outcome(result?));
        Ok(())
    }
}

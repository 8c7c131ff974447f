//! Piskvork's format: a header, a move a line, and a trailer.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0   the size, the kinds of players 0 and 1, and which is Black
//! 8,8,120                     column and row from 1, and milliseconds
//! Ada                         the names of players 0 and 1, if known
//! Bob
//! -1                          a status, never a result
//! 1,Renju                     only from the Gomocup judge: a result and the league
//! ```

use super::{
    Reader, Record, RecordError, Tree,
    error::quote,
    lines::{self, Line, Lines, is_separator},
};
use crate::printable;
use pentad_game::{Colour, Outcome, Point, Position, Rule, Size};

const MAGIC: &str = "Piskvorky";
/// What we write in place of a league, before the rule's name.
const RULE_KEY: &str = "rule=";
/// What Piskvork calls players who are not brains.
const NAMELESS: [&str; 2] = ["homo-1", "homo-2"];

pub(super) fn is_header(line: &str) -> bool {
    let line = lines::plain(line);
    let start = line.trim_start_matches(is_separator).get(..MAGIC.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

/// `file_name` is in lower case.
pub(super) fn read(
    lines: &mut Lines,
    reader: Reader,
    file_name: &str,
) -> Result<Option<Tree>, RecordError> {
    let Some(header) = lines.find(|line| is_header(&line.text))? else { return Ok(None) };
    let mut body = Vec::new();
    while let Some(line) = lines.take_if(|line| !is_header(&line.text))? {
        // No board holds this many moves, so the lines kept are enough to find a fault.
        if body.len() < Point::COUNT {
            body.push(line);
        }
    }
    // A code fence or a rule under the game is no part of its trailer.
    let is_ornament =
        |line: &mut Line| line.text.len() > 2 && line.text.chars().all(|c| "`-=_".contains(c));
    while body.pop_if(is_ornament).is_some() {}
    game(&header, &body, reader, file_name).map(Some)
}

fn game(
    header: &Line,
    body: &[Line],
    reader: Reader,
    file_name: &str,
) -> Result<Tree, RecordError> {
    let (size, black_is_second) = parse_header(header)?;
    let (moves, trailer) = body.split_at(body.iter().take_while(|line| is_move(line)).count());
    let mut record = reader.blank(Rule::default(), size);
    record.moves = moves.iter().map(|line| parse_move(line, 1)).collect::<Result<_, _>>()?;
    // The judge keeps the move on a taken point that lost the game.
    if let Some((last, earlier)) = record.moves.split_last()
        && earlier.contains(last)
        && !trailer.is_empty()
    {
        let colour = Colour::after(earlier.len());
        record.reason = Some(format!("{colour} played on {last}, which was taken"));
        record.outcome = Some(Outcome::Win(!colour));
        record.moves.pop();
    }
    let verdict = read_trailer(trailer, &mut record)?.map(|line| Verdict::new(line, file_name));
    if black_is_second {
        std::mem::swap(&mut record.black, &mut record.white);
    }
    let stated_rule = reader.rule.or(verdict.as_ref().map(|verdict| verdict.rule));
    record.rule = stated_rule.unwrap_or_else(|| rule_shown(&record));
    let stated = verdict.as_ref().and_then(|verdict| verdict.outcome);
    let ours = stated.filter(|_| verdict.is_some_and(|verdict| verdict.is_ours));
    record.outcome = ours.or_else(|| last_move_wins(&record)).or(stated).or(record.outcome);
    let mut tree = record.checked(|index| moves.get(index).unwrap_or(header).number)?;
    let is_timed = |line: &Line| fields(line).get(2).is_some_and(|time| time.parse() != Ok(0));
    tree.untimed_moves = moves.iter().position(is_timed);
    Ok(tree)
}

/// Piskvork states no rule. Where play went on after an overline, it takes exactly five to win.
pub(super) fn rule_shown(record: &Record) -> Rule {
    let earlier = &record.moves[..record.moves.len().saturating_sub(1)];
    let was_over = |rule| {
        Position::from_moves(rule, record.size, earlier).is_ok_and(|it| it.outcome().is_some())
    };
    let has_overline = was_over(Rule::Freestyle) && !was_over(Rule::Standard);
    if has_overline { Rule::Standard } else { Rule::Freestyle }
}

fn last_move_wins(record: &Record) -> Option<Outcome> {
    let mover = !record.to_move();
    record.position().ok()?.wins(*record.moves.last()?, mover).then_some(Outcome::Win(mover))
}

fn fields(line: &Line) -> Vec<String> {
    lines::fields(&line.content()).map(str::to_owned).collect()
}

fn is_number(field: &str) -> bool {
    field.parse::<i64>().is_ok()
}

/// The size, and whether player 1 is Black.
fn parse_header(line: &Line) -> Result<(Size, bool), RecordError> {
    let fields = fields(line);
    let size = fields.get(1).map_or("", String::as_str).parse();
    Ok((size.map_err(|error| line.error(error))?, fields.get(3).is_some_and(|first| first == "1")))
}

/// Whether a line is meant as a move, even a damaged one, rather than as a name or a status.
pub(super) fn is_move(line: &Line) -> bool {
    let content = line.content();
    let mut fields = lines::fields(&content);
    let (starts_so, second) = (fields.next().is_some_and(is_number), fields.next());
    let has_comma = content.trim_matches(is_separator).contains(',');
    starts_so && second.is_some_and(|second| is_number(second) || has_comma)
}

/// `first` is the number of the first column and row.
pub(super) fn parse_move(line: &Line, first: u8) -> Result<Point, RecordError> {
    let content = line.content();
    let mut fields = lines::fields(&content);
    let mut coordinate = || fields.next()?.parse::<u8>().ok()?.checked_sub(first);
    let point = coordinate().zip(coordinate()).and_then(|(x, y)| Point::new(x, y));
    let at_most_a_time = fields.next().is_none_or(is_number) && fields.next().is_none();
    point.filter(|_| at_most_a_time).ok_or_else(|| {
        let advice = format!("write column, row (both from {first}) and time, such as 8,8,0");
        line.error(format!("{} is not a move: {advice}", quote(&line.text)))
    })
}

pub(super) fn is_status(line: &Line) -> bool {
    matches!(&fields(line)[..], [status] if is_number(status))
}

/// Reads the names, and returns the line with the verdict if there is one.
fn read_trailer<'a>(
    lines: &'a [Line],
    record: &mut Record,
) -> Result<Option<&'a Line>, RecordError> {
    let is_verdict =
        |line: &Line| matches!(&fields(line)[..], [a, b, ..] if is_number(a) && !is_number(b));
    let (names, verdict) = match lines {
        [names @ .., status, last] if is_status(status) && is_verdict(last) => (names, Some(last)),
        [names @ .., status] if is_status(status) => (names, None),
        names => (names, None),
    };
    match names {
        [] => {}
        [first, second] if !is_move(second) => {
            (record.black, record.white) = (read_name(&first.text), read_name(&second.text));
        }
        [line, ..] => {
            let cause = " is neither a move nor the start of a trailer (two names and a status)";
            return Err(line.error(quote(&line.text) + cause));
        }
    }
    Ok(verdict)
}

struct Verdict {
    rule: Rule,
    outcome: Option<Outcome>,
    /// Whether Pentad wrote it, and so names the winner by colour.
    is_ours: bool,
}

impl Verdict {
    fn new(line: &Line, file_name: &str) -> Self {
        let fields = fields(line);
        let (result, league) = (&*fields[0], fields[1].to_ascii_lowercase());
        let own_rule = league.strip_prefix(RULE_KEY).map(|rule| rule.parse().unwrap_or_default());
        let leagues =
            [("standard", Rule::Standard), ("renju", Rule::Renju), ("caro", Rule::CaroExact)];
        let named = leagues.into_iter().find(|(name, _)| league.starts_with(name));
        // The judge counts sides from the end of an unmarked opening, but names its files by colour.
        let stem = file_name.strip_suffix(".psq").and_then(|stem| stem.rsplit_once('_'));
        let digit = stem.map_or("", |(_, digit)| digit);
        let outcome = match if own_rule.is_some() || result == "0" { result } else { digit } {
            "0" => Some(Outcome::Draw),
            "1" => Some(Outcome::Win(Colour::Black)),
            "2" => Some(Outcome::Win(Colour::White)),
            _ => None,
        };
        let rule = own_rule.or(named.map(|(_, rule)| rule)).unwrap_or_default();
        Self { rule, outcome, is_ours: own_rule.is_some() }
    }
}

/// A spreadsheet pads a name with empty cells, and may quote it.
pub(super) fn read_name(line: &str) -> Option<String> {
    let cell = line.trim_matches(|c| c != '"' && is_separator(c));
    let inside = |open, close| cell.strip_prefix(open).and_then(|name| name.strip_suffix(close));
    let name = inside('<', '>').or(inside('"', '"')).unwrap_or(cell);
    let is_wrapped = cell.starts_with('<');
    (is_wrapped || !NAMELESS.iter().any(|it| it.eq_ignore_ascii_case(name)))
        .then(|| name.to_owned())
}

/// A name that could pass for another kind of line goes in angle brackets.
fn write_name(name: &str) -> String {
    let name = printable(name);
    let is_reserved = is_header(&name) || read_name(&name).as_ref() != Some(&name);
    let is_plain = name.starts_with(char::is_alphabetic) && !is_reserved;
    if is_plain { name } else { format!("<{name}>") }
}

/// `times` has the milliseconds of the first so many moves.
pub(super) fn write(record: &Record, times: &[u32]) -> String {
    let (width, height) = (record.size.width(), record.size.height());
    let mut lines = vec![format!("{MAGIC} {width}x{height}, 0:0, 0")];
    for (index, point) in record.moves.iter().enumerate() {
        let ms = times.get(index).unwrap_or(&0);
        lines.push(format!("{},{},{ms}", point.x() + 1, point.y() + 1));
    }
    // Piskvork takes the two lines after the moves for its players, whatever they hold.
    for (name, nameless) in [&record.black, &record.white].into_iter().zip(NAMELESS) {
        lines.push(name.as_deref().map_or(nameless.to_owned(), write_name));
    }
    let result = match record.outcome {
        None => -1,
        Some(Outcome::Draw) => 0,
        Some(Outcome::Win(Colour::Black)) => 1,
        Some(Outcome::Win(Colour::White)) => 2,
    };
    lines.extend(["-1".to_owned(), format!("{result},{RULE_KEY}{}", record.rule)]);
    lines.join("\r\n") + "\r\n"
}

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

use super::{Reader, Record, RecordError, error::quote, text};
use crate::game::{Colour, Outcome, Point, Rule, Size};
use crate::text::printable;

const MAGIC: &str = "Piskvorky";
/// What we write in place of a league, before the rule's name.
const RULE_KEY: &str = "rule=";
/// What Piskvork calls players who are not brains.
const NAMELESS: [&str; 2] = ["homo-1", "homo-2"];

/// A line and its number.
type Line<'a> = (usize, &'a str);

pub(super) fn is_header(line: &str) -> bool {
    let start = line.trim_start_matches('"').get(..MAGIC.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub(super) fn read(
    text: &str,
    reader: &Reader,
    file_name: &str,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut lines = text::filled_lines(text).peekable();
    std::iter::from_fn(move || {
        let header = lines.next()?;
        let body = std::iter::from_fn(|| lines.next_if(|(_, line)| !is_header(line)));
        // No board holds this many moves, so the lines taken are enough to find a fault.
        let body: Vec<_> = body.take(Point::COUNT).collect();
        Some(game(header, &body, reader, file_name))
    })
}

fn game(
    header: Line,
    body: &[Line],
    reader: &Reader,
    file_name: &str,
) -> Result<Record, RecordError> {
    let (size, black_is_second) = parse_header(header)?;
    let (moves, trailer) = body.split_at(body.iter().take_while(|line| is_move(line.1)).count());
    let mut points = moves.iter().map(parse_move).collect::<Result<Vec<_>, _>>()?;
    let mut record = Record { size: reader.size.unwrap_or(size), ..Record::default() };
    // The judge keeps the move on a taken point that lost the game.
    if let Some((last, earlier)) = points.split_last()
        && earlier.contains(last)
        && !trailer.is_empty()
    {
        let colour = Colour::after(earlier.len());
        record.reason = Some(format!("{colour} played on {last}, which was taken"));
        record.outcome = Some(Outcome::Win(!colour));
        points.pop();
    }
    read_trailer(trailer, file_name, &mut record)?;
    if black_is_second {
        std::mem::swap(&mut record.black, &mut record.white);
    }
    let rule = reader.rule.unwrap_or(record.rule);
    Record { rule, moves: points, ..record }.checked(|index| moves[index].0)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    text::without_comment(line).split(text::is_separator).filter(|field| !field.is_empty())
}

fn is_number(field: &str) -> bool {
    field.parse::<i64>().is_ok()
}

/// The size, and whether player 1 is Black.
fn parse_header((number, line): Line) -> Result<(Size, bool), RecordError> {
    let size = fields(line).nth(1).unwrap_or_default().parse();
    Ok((size.map_err(|error| RecordError::at(number, error))?, fields(line).nth(3) == Some("1")))
}

/// Whether a line is meant as a move, even a damaged one, rather than as a name or a status.
fn is_move(line: &str) -> bool {
    let mut fields = fields(line);
    let (starts_so, second) = (fields.next().is_some_and(is_number), fields.next());
    starts_so && second.is_some_and(|second| is_number(second) || line.contains(','))
}

fn parse_move(&(number, line): &Line) -> Result<Point, RecordError> {
    let mut fields = fields(line);
    let mut coordinate = || fields.next()?.parse::<u8>().ok()?.checked_sub(1);
    let point = coordinate().zip(coordinate()).and_then(|(x, y)| Point::new(x, y));
    let at_most_a_time = fields.next().is_none_or(is_number) && fields.next().is_none();
    point.filter(|_| at_most_a_time).ok_or_else(|| {
        let advice = " is not a move: write column, row (both from 1) and time, such as 8,8,0";
        RecordError::at(number, quote(line) + advice)
    })
}

fn read_trailer(lines: &[Line], file_name: &str, record: &mut Record) -> Result<(), RecordError> {
    let is_status = |line: &Line| fields(line.1).map(is_number).eq([true]);
    let is_verdict = |line: &Line| fields(line.1).map(is_number).take(2).eq([true, false]);
    let mut rest = lines;
    if let [earlier @ .., status, verdict] = rest
        && is_status(status)
        && is_verdict(verdict)
    {
        read_verdict(verdict.1, file_name, record);
        rest = earlier;
    } else if let [earlier @ .., status] = rest
        && is_status(status)
    {
        rest = earlier;
    }
    match rest {
        [] => {}
        [first, second] if !is_move(second.1) => {
            (record.black, record.white) = (read_name(first.1), read_name(second.1));
        }
        [(number, line), ..] => {
            let cause = " is neither a move nor the start of a trailer (two names and a status)";
            return Err(RecordError::at(*number, quote(line) + cause));
        }
    }
    Ok(())
}

fn read_verdict(line: &str, file_name: &str, record: &mut Record) {
    let mut fields = fields(line);
    let result = fields.next().unwrap_or_default();
    let league = fields.next().unwrap_or_default().to_ascii_lowercase();
    let result = if let Some(rule) = league.strip_prefix(RULE_KEY) {
        record.rule = rule.parse().unwrap_or_default();
        result
    } else {
        let leagues =
            [("standard", Rule::Standard), ("renju", Rule::Renju), ("caro", Rule::CaroExact)];
        let named = leagues.into_iter().find(|(name, _)| league.starts_with(name));
        record.rule = named.map_or(Rule::Freestyle, |(_, rule)| rule);
        // The judge counts sides from the end of an unmarked opening, but names its files by colour.
        let digit = file_name.strip_suffix(".psq").and_then(|stem| stem.rsplit_once('_'));
        if result == "0" { result } else { digit.map_or("", |(_, digit)| digit) }
    };
    record.outcome = match result {
        "0" => Some(Outcome::Draw),
        "1" => Some(Outcome::Win(Colour::Black)),
        "2" => Some(Outcome::Win(Colour::White)),
        _ => record.outcome,
    };
}

fn read_name(line: &str) -> Option<String> {
    let unwrapped = line.strip_prefix('<').and_then(|name| name.strip_suffix('>'));
    (!NAMELESS.contains(&line)).then(|| unwrapped.unwrap_or(line).to_owned())
}

/// A name that could pass for another kind of line goes in angle brackets.
fn write_name(name: &str) -> String {
    let name = printable(name);
    let is_reserved = is_header(&name) || NAMELESS.contains(&name.as_str());
    let is_plain = name.starts_with(char::is_alphabetic) && name == name.trim() && !is_reserved;
    if is_plain { name } else { format!("<{name}>") }
}

pub(super) fn write(record: &Record) -> String {
    let (width, height) = (record.size.width(), record.size.height());
    let mut lines = vec![format!("{MAGIC} {width}x{height}, 0:0, 0")];
    lines.extend(record.moves.iter().map(|point| format!("{},{},0", point.x() + 1, point.y() + 1)));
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

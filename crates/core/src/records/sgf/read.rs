//! What the properties of a main line say about a game.

use super::syntax::{Property, Scanner};
use crate::game::{Colour, Outcome, Point, Rule, Size};
use crate::records::{Reader, Record, RecordError, error::quote, text::line_at};

pub(in crate::records) fn read(
    text: &str,
    reader: &Reader,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut scanner = Scanner::new(text);
    scanner.skip_preamble();
    std::iter::from_fn(move || {
        (!scanner.is_done()).then(|| {
            let mut draft = Draft { given: *reader, ..Draft::default() };
            scanner.game(|property| draft.take(property))?;
            draft.finish(text)
        })
    })
}

/// A point, and where the file names it.
type Placed = (Point, usize);

#[derive(Default)]
struct Draft {
    given: Reader,
    record: Record,
    size: Option<Size>,
    /// Black's and White's stones that were set up rather than played, and have no order yet.
    setup: [Vec<Placed>; 2],
    moves: Vec<Placed>,
}

impl Draft {
    fn take(&mut self, property: &Property) -> Result<(), String> {
        let value = property.value.trim();
        match property.name {
            "B" => self.play(Colour::Black, property)?,
            "W" => self.play(Colour::White, property)?,
            "AB" => self.set_up(Colour::Black, property)?,
            "AW" => self.set_up(Colour::White, property)?,
            "AE" if !value.is_empty() => return Err("AE removes stones, as no game does".into()),
            "GM" if !matches!(value, "" | "1" | "4" | "5") => {
                return Err(format!("game type {} is not five-in-a-row, GM[4]", quote(value)));
            }
            "SZ" if !value.is_empty() => {
                self.size = Some(value.replace(':', "x").parse().map_err(|e| format!("{e}"))?);
            }
            "RU" if self.given.rule.is_none() => self.record.rule = rule(value)?,
            "RE" => self.record.outcome = outcome(value),
            "PB" => self.record.black = property.text(),
            "PW" => self.record.white = property.text(),
            "EV" => self.record.event = property.text(),
            // c-gomoku-cli gives the reason in TE, which elsewhere rates a move with a number.
            "TE" if value.parse::<u8>().is_err() => self.record.reason = property.text(),
            "GC" => self.record.reason = property.text(),
            "C" => self.comment(property),
            _ => {}
        }
        if self.moves.len() + self.setup[0].len() + self.setup[1].len() > Point::COUNT {
            return Err("more stones than any board holds".into());
        }
        Ok(())
    }

    fn play(&mut self, colour: Colour, property: &Property) -> Result<(), String> {
        let value = property.value.trim();
        let tt_is_a_point = self.size.or(self.given.size).is_some_and(|size| size.width() > 19);
        if value.is_empty() || (value == "tt" && !tt_is_a_point) {
            return Ok(()); // A pass.
        }
        self.order_setup()?;
        let point = point(value)?;
        if colour != Colour::after(self.moves.len()) {
            let number = self.moves.len() + 1;
            return Err(format!("move {number}: {colour} plays {point} out of turn"));
        }
        self.moves.push((point, property.offset));
        Ok(())
    }

    fn set_up(&mut self, colour: Colour, property: &Property) -> Result<(), String> {
        let value = property.value.trim();
        if !value.is_empty() {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (point(from)?, point(to)?);
            let span = |a: u8, b: u8| a.min(b)..=a.max(b);
            for y in span(from.y(), to.y()) {
                let row = span(from.x(), to.x()).filter_map(|x| Point::new(x, y));
                self.setup[colour as usize].extend(row.map(|point| (point, property.offset)));
            }
        }
        Ok(())
    }

    /// Turns the stones set up so far into moves, a colour at a time.
    fn order_setup(&mut self) -> Result<(), String> {
        let counts = self.setup.each_ref().map(Vec::len);
        let mut stones = std::mem::take(&mut self.setup).map(Vec::into_iter);
        for _ in 0..counts[0] + counts[1] {
            let next = stones[Colour::after(self.moves.len()) as usize].next();
            self.moves.push(next.ok_or_else(|| {
                let [black, white] = counts;
                format!("{black} black and {white} white stones cannot be placed in turns")
            })?);
        }
        Ok(())
    }

    fn comment(&mut self, property: &Property) {
        if let Some(text) = property.text() {
            let comment = self.record.comments.entry(self.moves.len()).or_default();
            if !comment.is_empty() {
                comment.push('\n');
            }
            comment.push_str(&text);
        }
    }

    fn finish(mut self, text: &str) -> Result<Record, RecordError> {
        let setup_offset = self.setup.iter().flatten().next().map_or(0, |placed| placed.1);
        self.order_setup().map_err(|cause| RecordError::at(line_at(text, setup_offset), cause))?;
        let moves: Vec<_> = self.moves.iter().map(|placed| placed.0).collect();
        let size = self.given.size.or(self.size).unwrap_or_else(|| unstated_size(&moves));
        let rule = self.given.rule.unwrap_or(self.record.rule);
        let record = Record { rule, size, moves, ..self.record };
        record.checked(|index| line_at(text, self.moves[index].1))
    }
}

/// The usual board if the moves fit it, or else the Go board that SGF editors assume.
fn unstated_size(moves: &[Point]) -> Size {
    let fits = moves.iter().all(|&point| Size::default().contains(point));
    Size::new(19, 19).ok().filter(|_| !fits).unwrap_or_default()
}

fn point(value: &str) -> Result<Point, String> {
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a');
    let point = match *value.as_bytes() {
        [x, y] => index(x).zip(index(y)).and_then(|(x, y)| Point::new(x, y)),
        _ => None,
    };
    point.ok_or_else(|| quote(value) + " is not a point: SGF writes two letters, such as hh")
}

fn rule(value: &str) -> Result<Rule, String> {
    const RENJU: [&str; 7] =
        ["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"];
    // Go editors fill in a Go rule, which says nothing about this game.
    const FREE: [&str; 8] = ["free", "gomoku", "japanese", "chinese", "korean", "aga", "nz", "goe"];
    let name = value.to_ascii_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
    match (name.parse(), name.parse()) {
        (Ok(bits), _) => Ok(Rule::from_number(bits)),
        (_, Ok(rule)) => Ok(rule),
        _ if mentions(&RENJU) => Ok(Rule::Renju),
        _ if mentions(&["standard"]) => Ok(Rule::Standard),
        _ if mentions(&FREE) || name.is_empty() => Ok(Rule::Freestyle),
        _ => Err(format!("the rule {} is unknown: say which rule applies", quote(value))),
    }
}

fn outcome(value: &str) -> Option<Outcome> {
    match value.to_ascii_lowercase().as_bytes() {
        [b'b'] | [b'b', b'+', ..] => Some(Outcome::Win(Colour::Black)),
        [b'w'] | [b'w', b'+', ..] => Some(Outcome::Win(Colour::White)),
        b"0" | b"draw" | b"jigo" => Some(Outcome::Draw),
        _ => None,
    }
}

//! GTP's lines and words.

use std::{str::FromStr, time::Duration};

use anyhow::{Context, Result};
use pentad_core::game::{Colour, Move, Point, Size};

pub const SYNTAX_ERROR: &str = "syntax error";

/// GTP has no column I, and so no board wider than this.
pub const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// A command: an optional number, a name, and its arguments.
pub struct Command {
    /// Empty if there is none.
    pub id: String,
    pub name: String,
    pub words: Words,
}

/// The arguments that are yet to be read.
pub struct Words(std::vec::IntoIter<String>);

impl Command {
    /// None for a line that is blank once its control characters and its comment are gone.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('\u{feff}').chars().take_while(|&sign| sign != '#');
        let line: String = line.filter(|&sign| sign == '\t' || !sign.is_ascii_control()).collect();
        let mut words = line.split_ascii_whitespace().map(str::to_owned).peekable();
        words.peek()?;
        let id = words.next_if(|word| is_digits(word)).unwrap_or_default();
        let name = words.next().unwrap_or_default();
        Some(Self { id, name, words: Words(Vec::from_iter(words).into_iter()) })
    }
}

impl Words {
    pub fn rest(&self) -> &[String] {
        self.0.as_slice()
    }

    /// The next word, if `read` understands it.
    pub fn optional<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.rest().first()?)?;
        self.0.next();
        Some(value)
    }

    /// The next word, which `read` must understand.
    pub fn take<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        self.optional(read).context(SYNTAX_ERROR)
    }
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn parsed<T: FromStr>(word: &str) -> Option<T> {
    word.parse().ok()
}

pub fn colour(word: &str) -> Option<Colour> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Some(Colour::Black),
        "w" | "white" => Some(Colour::White),
        _ => None,
    }
}

/// Some controllers send fractions, and a negative time once it has run out.
pub fn seconds(word: &str) -> Option<Duration> {
    let seconds = parsed::<f64>(word).filter(|seconds| seconds.is_finite())?;
    Some(Duration::from_secs_f64(seconds.clamp(0.0, i32::MAX.into())))
}

/// A point or a pass. Rows count from the bottom, as Pentad's do.
pub fn vertex(word: &str) -> Option<Move> {
    if word.eq_ignore_ascii_case("pass") {
        return Some(Move::Pass);
    }
    let (letter, row) = word.split_at_checked(1).filter(|(_, row)| is_digits(row))?;
    let x = COLUMNS.find(&letter.to_ascii_uppercase())?;
    Point::new(x as u8, parsed::<u8>(row)?.checked_sub(1)?).map(Move::Play)
}

/// The point must lie on a board that [`fits`].
pub fn vertex_name(point: Point) -> String {
    format!("{}{}", &COLUMNS[point.x().into()..][..1], point.y() + 1)
}

/// Whether GTP can name every point.
pub fn fits(size: Size) -> bool {
    usize::from(size.width().max(size.height())) <= COLUMNS.len()
}

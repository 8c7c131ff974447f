use std::{fmt, str::FromStr};

use super::{Direction, GameError, Size, error::excerpt};

/// A point, written `h8`: column letter, then row number. `a1` is the protocol's `0,0`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// The distance between the indices of two rows.
    #[doc(hidden)]
    pub const STRIDE: usize = 32;
    /// The length of an array that any point can index.
    #[doc(hidden)]
    pub const COUNT: usize = 1024;
    /// `a1`, which lies on every board.
    #[doc(hidden)]
    pub const ORIGIN: Self = Self(0);

    /// The point in column `x` and row `y`, from 0, if the largest board has it.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Option<Self> {
        if x < Size::MAX_SIDE && y < Size::MAX_SIDE {
            Some(Self(y as u16 * Self::STRIDE as u16 + x as u16))
        } else {
            None
        }
    }

    /// The column, from 0.
    #[inline]
    pub const fn x(self) -> u8 {
        (self.index() % Self::STRIDE) as u8
    }

    /// The row, from 0.
    #[inline]
    pub const fn y(self) -> u8 {
        (self.index() / Self::STRIDE) as u8
    }

    /// The remainder changes nothing, but lets the compiler drop bounds checks.
    #[doc(hidden)]
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The steps to another point, along rows, columns and diagonals.
    #[doc(hidden)]
    #[inline]
    pub fn steps_to(self, other: Self) -> u8 {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    #[doc(hidden)]
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// The point `steps` away along a line, if the largest board has it.
    #[doc(hidden)]
    #[inline]
    pub fn step(self, (dx, dy): Direction, steps: i8) -> Option<Self> {
        Self::new(
            self.x().checked_add_signed(dx * steps)?,
            self.y().checked_add_signed(dy * steps)?,
        )
    }
}

impl FromStr for Point {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let parse = || {
            let (letter, digits) = text.as_bytes().split_first()?;
            if !letter.is_ascii_alphabetic() || !digits.iter().all(u8::is_ascii_digit) {
                return None;
            }
            let row: u8 = text[1..].parse().ok()?;
            Self::new(letter.to_ascii_lowercase() - b'a', row.checked_sub(1)?)
        };
        parse().ok_or_else(|| GameError::BadPoint(excerpt(text)))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x()), self.y() + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads moves such as `h8i9`, in either letter case, with or without spaces or commas between.
pub fn parse_moves(text: &str) -> Result<Vec<Point>, GameError> {
    let mut moves = Vec::new();
    for mut word in text.split(|c: char| c.is_whitespace() || c == ',') {
        while !word.is_empty() {
            let next_letter = word.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit());
            let (point, rest) = word.split_at(next_letter.map_or(word.len(), |(at, _)| at));
            moves.push(point.parse().map_err(|_| GameError::BadPoint(excerpt(word)))?);
            word = rest;
        }
    }
    Ok(moves)
}

/// Writes moves as `h8i9`.
pub fn format_moves(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_read_as_people_type_them() {
        assert_eq!(format_moves(&parse_moves(" H8, i10\tz26a1 ").unwrap()), "h8i10z26a1");
    }

    #[test]
    fn what_is_no_point_is_refused() {
        for text in ["h", "8", "h0", "h27", "h+8", "é8", "h8é", "h99999999999"] {
            assert!(matches!(parse_moves(text), Err(GameError::BadPoint(_))), "{text}");
        }
    }
}

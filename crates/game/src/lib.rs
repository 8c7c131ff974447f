//! The game by its bare rules: points, stones, sizes, rules, setups and positions.
//!
//! Everything here is written for obviousness, and the fast board is tested against it. What the
//! documentation hides serves the fast board, and may change in any release.
//!
//! ```
//! # mod pentad { pub use pentad_game as game; }
//! use pentad::game::{Colour, Outcome, Position, Rule, Size, parse_moves};
//!
//! let moves = parse_moves("h8a1i8a2j8a3k8a4l8")?;
//! let position = Position::from_moves(Rule::Renju, Size::default(), &moves)?;
//! assert_eq!(position.outcome(), Some(Outcome::Win(Colour::Black)));
//! # Ok::<(), pentad::game::GameError>(())
//! ```

mod error;
mod history;
mod outcome;
mod point;
mod position;
mod renju;
mod rule;
#[cfg(feature = "schema")]
mod schema;
mod setup;
mod size;
mod stone;
mod symmetry;
#[cfg(test)]
mod tests;
mod turn;

pub use error::GameError;
pub use outcome::Outcome;
pub use point::{Point, format_moves, parse_moves};
pub use position::Position;
pub use renju::Foul;
pub use rule::Rule;
#[doc(hidden)]
pub use rule::Run;
pub use setup::Setup;
pub use size::Size;
pub use stone::{Colour, Stone};
pub use symmetry::Symmetry;
pub use turn::Move;

/// A step along a line, as column and row.
#[doc(hidden)]
pub type Direction = (i8, i8);

/// The four lines through a point.
#[doc(hidden)]
pub const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Serialises a type as the text that it prints and parses.
macro_rules! serde_as_text {
    ($($name:ty),*) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

serde_as_text!(Move, Outcome, Point, Rule);

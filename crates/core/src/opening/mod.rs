//! Opening rules, which take away the first player's advantage: swap2 and renju's four.
//!
//! An [`Opening`] says which [`Seat`] acts and what [`Choice`]s it has, checks each [`Action`],
//! and can ask an engine to [`decide`](Opening::decide).
//!
//! ```
//! # use pentad_core as pentad;
//! use pentad::engine::{Control, Engine, Query};
//! use pentad::game::{Colour, Rule, Size};
//! use pentad::opening::{Action, Opening, OpeningRule, Seat};
//!
//! let mut opening = Opening::new(OpeningRule::Swap2, Rule::Standard, Size::default())?;
//! let offer = opening.decide(&mut Engine::default(), &Query::nodes(5_000), &Control::new())?;
//! opening.apply(offer)?;
//! assert_eq!(opening.to_act(), Some(Seat::Second));
//!
//! opening.apply(Action::Swap)?;
//! assert_eq!(opening.to_act(), None);
//! assert_eq!(opening.colour(Seat::Second), Colour::Black);
//! assert_eq!(opening.position().moves().len(), 3);
//! # Ok::<(), pentad::opening::OpeningError>(())
//! ```

mod action;
mod error;
mod machine;
mod rule;
mod strategy;
mod thinker;

pub use action::{Action, Choice, Seat};
pub use error::OpeningError;
pub use machine::Opening;
pub use rule::OpeningRule;

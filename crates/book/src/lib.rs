//! Pentad's opening book: a graph of positions in one SQLite file.
//!
//! A position is stored once, however it is turned and in whatever order its stones came. It holds
//! *facts*: what searches found, what was proved, what people and other programs say. Its moves and
//! its [`Evaluation`] follow from the facts of the whole book, so two books merge fact by fact.
//!
//! ```
//! use pentad_book::Book;
//! use pentad_core::engine::{Control, Engine, Query};
//! use pentad_core::game::{Position, Rule, Size, parse_moves};
//!
//! let (book, mut engine) = (Book::in_memory()?, Engine::default());
//! let mut look_at = |moves| {
//!     let position = Position::from_moves(Rule::Renju, Size::default(), &parse_moves(moves)?)?;
//!     book.search(&mut engine, &position, &Query::nodes(5000), &Control::new(), |_| {})
//! };
//! assert!(!look_at("h8i9j8")?.is_from_book);
//! assert!(look_at("f8g7h8")?.is_from_book);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod board;
mod check;
mod claim;
mod consult;
mod doubt;
mod edit;
mod entry;
mod evaluation;
mod exchange;
mod file;
mod games;
mod grow;
mod guest;
mod intake;
mod key;
mod learn;
mod links;
mod merge;
mod minimax;
mod node;
mod opening;
mod origins;
mod page;
mod proofs;
mod shared;
mod store;
mod strategies;
mod table;
#[cfg(test)]
mod tests;
mod upgrade;

pub use check::{Checked, Ruling};
pub use claim::{Bound, Claim};
pub use consult::Consulted;
pub use entry::{Entry, KnownMove};
pub use evaluation::{Evaluation, SearchEffort, Standing};
pub use exchange::{Database, Export, Import, Imported, Labels, Transfer};
pub use games::Games;
pub use grow::{Goal, Growth, Progress, cost_of};
pub use opening::{Advice, Announced, Stage, Study, StudyResult};
pub use page::{Page, PageFacts, PageMove};
pub use shared::{BookRef, SharedBook};
pub use store::Book;

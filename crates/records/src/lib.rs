//! Game files: SGF, RenLib, RenjuNet, psq, typed moves, diagrams and more.
//!
//! A [`Reader`] tells the format from the content, and makes a [`Tree`] of each game. A [`Writer`]
//! takes trees, and says what its format could not keep. Neither needs a file system.
//!
//! ```
//! # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
//! use pentad::records::{FileFormat, Loss, Reader, Writer};
//!
//! let sgf = b"(;GM[4]SZ[15];B[hh](;W[ig])(;W[hg]))";
//! let mut pos = Vec::new();
//! let mut writer = Writer::new(FileFormat::Pos, &mut pos)?;
//! for tree in Reader::new().trees(&sgf[..], "study.sgf")? {
//!     writer.write(&tree?)?;
//! }
//! assert_eq!(writer.finish()?, [Loss::Variations]);
//! assert_eq!(pos, b"h8i9\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Record`] is one line of a tree, which is all that most games have.
//!
//! ```
//! # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
//! use pentad::records::{Format, Reader};
//!
//! let games = Reader::new().parse(b"(;GM[4]SZ[15]PB[Ada];B[hh];W[ig])")?;
//! assert_eq!(games[0].black.as_deref(), Some("Ada"));
//! assert_eq!(games[0].to_text(Format::Pos), "h8i9\n");
//! # Ok::<(), pentad::records::RecordError>(())
//! ```

mod code_page;
mod contest;
mod detect;
mod diagram;
mod encoding;
mod error;
mod filter;
mod format;
mod library;
mod lines;
mod links;
mod loss;
#[doc(hidden)]
pub mod nodes;
mod offset;
#[doc(hidden)]
pub mod picture;
mod playok;
mod printable;
mod psq;
mod puzzles;
mod reader;
mod rec;
mod record;
mod renlib;
mod rif;
mod sav;
mod sgf;
mod text;
mod tree;
mod trees;
mod typed;
mod writer;

pub use detect::original_name;
pub use encoding::{Decoding, Encoding};
pub use error::RecordError;
pub use filter::Filter;
pub use format::{FileFormat, Format};
pub use library::Library;
pub use loss::Loss;
#[doc(hidden)]
pub use printable::printable;
pub use reader::Reader;
pub use record::Record;
pub use tree::{Details, Mark, NodeId, Tree};
pub use trees::Trees;
pub use writer::Writer;

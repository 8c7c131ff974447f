//! Game files: pos, offset, psq and SGF.
//!
//! A reader tells the format and the text encoding from the content, and checks every move.
//!
//! ```
//! # use pentad_core as pentad;
//! use pentad::records::{Format, Reader};
//!
//! let games = Reader::new().parse(b"(;GM[4]SZ[15]PB[Ada];B[hh];W[ii])")?;
//! assert_eq!(games[0].black.as_deref(), Some("Ada"));
//! assert_eq!(games[0].to_text(Format::Pos), "h8i9\n");
//! # Ok::<(), pentad::records::RecordError>(())
//! ```

mod error;
mod format;
mod offset;
mod pos;
mod psq;
mod reader;
mod record;
pub(crate) mod sgf;
mod text;

pub use error::RecordError;
pub use format::Format;
pub use reader::Reader;
pub use record::Record;

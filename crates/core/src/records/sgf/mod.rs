//! Smart Game Format. Reading follows each game's main line and skips its variations.

mod read;
mod syntax;
mod write;

pub(super) use read::read;
pub(super) use write::write;
pub(crate) use write::{comment, move_node, root_node};

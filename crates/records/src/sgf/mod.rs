//! Smart Game Format, which holds all of a tree.

mod charset;
mod collection;
mod header;
mod read;
mod syntax;
mod values;
mod write;

pub(super) use charset::{LOOKAHEAD, declared, encode, ends_value};
pub(super) use collection::{Collection, game_start};
pub(super) use syntax::{escape, is_escaped, tame, unescape};
pub(super) use values::{is_plain_property, outcome, rule, turned_value};
pub(super) use write::write;

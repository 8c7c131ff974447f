//! Stands in for `book.rs` in WebAssembly, which has no SQLite.

use anyhow::Result;
use pentad_core::{
    engine::{Control, Query, Report, Settings},
    game::{Position, Rule, Size},
    solver::{Kind, Win},
};
use pentad_strategy::Archive;

use super::{Knowledge, Remark, Search};
use crate::{analysis::BookExit, solve::Solved};

impl Knowledge {
    pub(super) fn search_with_book(
        &self,
        _: &Settings,
        _: &Position,
        query: &Query,
        _: &Control,
        search: &mut Search,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<(Report, Option<Remark>)> {
        Ok((search(query, progress)?, None))
    }

    pub(crate) fn for_reading(&self) -> Self {
        self.clone()
    }

    pub(crate) fn exit(&self, _: &Position) -> Option<BookExit> {
        None
    }

    pub(crate) fn book_boards(&self) -> Vec<(Rule, Size)> {
        Vec::new()
    }

    pub(crate) fn has_book(&self) -> bool {
        false
    }

    pub(crate) fn win(&self, _: &Position, _: Kind) -> Option<Win> {
        None
    }

    pub(crate) fn keep_win(&self, _: &Solved) {}

    pub(crate) fn archive(&self) -> Option<&dyn Archive> {
        None
    }
}

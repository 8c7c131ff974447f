//! The panel of a library without the `programs` feature, which has no SQLite and so no book.

use std::io::Write;

use anyhow::Result;

use super::{attend::Searcher, database::Request, output::Output};
use crate::{
    engine::{Control, Query, Report, Settings},
    game::Position,
};

#[derive(Clone, Default)]
pub(super) struct Panel {}

impl Panel {
    pub fn answer(&mut self, request: &Request, _: &Position, output: &mut Output<impl Write>) {
        request.answer_without_database("this build has no database", output);
    }

    pub fn bytes(&self) -> usize {
        0
    }

    pub fn flush(&self) {}

    pub fn follow_board(&mut self) {}

    pub fn close(&mut self, _: &mut Output<impl Write>) {}

    pub fn search(
        &self,
        _: &Settings,
        _: &Position,
        query: &Query,
        _: &Control,
        search: &mut Searcher,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<(Report, Option<String>)> {
        Ok((search(query, progress)?, None))
    }
}

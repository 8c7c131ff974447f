//! A score for each action that an opening rule allows.

use std::num::NonZero;

use pentad_book::{Advice, Announced, Book, BookRef, Stage, Study};
use pentad_core::{engine::Control, game::Position, opening::OpeningRule};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Fault, Limits, Listener, Session, fault::Blame};

/// The rule to study a position under.
#[derive(Deserialize, JsonSchema)]
pub struct StudyOptions {
    /// The opening rule.
    pub opening: OpeningRule,
    /// How many of the stones that may be placed are listed: by default five.
    pub lines: Option<NonZero<u16>>,
}

impl Session {
    /// The advice, unless the opening is over. The limits hold for all its searches together.
    pub fn study(
        &mut self,
        position: &Position,
        announced: &Announced,
        limits: Limits,
        options: &StudyOptions,
        control: &Control,
        mut listener: Listener<Advice>,
    ) -> Result<Option<Advice>, Fault> {
        let stage = Stage::after(options.opening, position, announced).blame("position")?;
        let Some(stage) = stage else { return Ok(None) };
        // A study keeps its scores in a book, so it needs one that it may write.
        let (shared, own) =
            (self.knowledge.book_for(position).cloned(), Book::in_memory().map_err(Fault::failed)?);
        let book = match &shared {
            Some(book) if !book.lock().book().is_read_only() => BookRef::Shared(book),
            Some(book) => {
                own.merge(book.lock().book()).map(|_| BookRef::Own(&own)).map_err(Fault::failed)?
            }
            None => BookRef::Own(&own),
        };
        let (mut query, engine) = (limits.query(), self.analyst().engine);
        query.analysis = true;
        let placements = options.lines.map_or(5, |lines| lines.get().into());
        let study = Study { book, engine, limits: &query, control, placements };
        let advice = study.run(&stage, |advice| listener.iter_mut().for_each(|hear| hear(advice)));
        advice.map(Some).map_err(Fault::failed)
    }
}

//! What to do at a step of an opening rule.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::Result;
use pentad::{
    engine::{Control, Engine},
    game::Position,
};
use pentad_book::{Advice, Book, Stage, Study};
use pentad_records::picture::Diagram;

use super::Args;
use crate::terminal;

/// Up to ten fifth moves share it, and each needs seconds before its score settles.
const USUAL_TIME: Duration = Duration::from_secs(30);
const USUAL_STONES: usize = 5;

pub fn run(
    args: &Args,
    (stage, position): (&Stage, &Position),
    book: Option<&Book>,
    engine: &mut Engine,
    control: &Control,
) -> Result<()> {
    let own = Book::in_memory()?;
    let book = match book {
        Some(book) if !book.is_read_only() => book,
        Some(book) => own.merge(book).map(|_| &own)?,
        None => &own,
    };
    let show = |advice: &Advice| {
        let summary = advice.summary().unwrap_or_default();
        let _ = writeln!(io::stderr(), "so far: {summary}"); // The result matters more.
    };
    let (limits, placements) =
        (args.limits(USUAL_TIME), args.lines.map_or(USUAL_STONES, usize::from));
    let advice = Study { book, engine, limits: &limits, control, placements }.run(stage, show)?;
    let diagram = Diagram::new(position).colour(terminal::wants_colour());
    let board =
        advice.points().into_iter().fold(diagram, |board, point| board.mark(point, '+')).text();
    args.deliver(None, advice.json(), format!("{board}\n{advice}"))
}

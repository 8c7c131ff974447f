//! The review of a whole game.

use std::time::Duration;

use anyhow::{Result, ensure};
use pentad::{
    engine::{Control, Engine},
    records::{Record, Tree},
};
use pentad_book::Book;
use pentad_core::{
    analysis::Review,
    files::{FileKind, OutputFile},
    render,
};

use super::Args;
use crate::{book, terminal};

const USUAL_TIME: Duration = Duration::from_millis(500);

pub fn run(
    args: &Args,
    record: Record,
    mut tree: Option<Tree>,
    engine: &mut Engine,
    book: Option<&Book>,
) -> Result<()> {
    let (first, last) = (args.review.from.unwrap_or(1).max(1), record.moves.len());
    ensure!(first <= last, "nothing to review from move {first}: the game has {last} moves");
    let bar = terminal::progress_bar((last - first + 1) as u64, "moves");
    let mut failure = None;
    let search = &mut |position: &_, query: &_| {
        let report = book::search(book, engine, position, query, &Control::new(), |_| {});
        report.map_err(|error| failure = Some(error)).ok()
    };
    let review = Review::by(record, first, search, &args.limits(USUAL_TIME), |_| bar.inc(1))?;
    failure.map_or(Ok(()), Err)?;
    bar.finish_and_clear();

    let page = args.review.html.as_ref();
    let saved = page.map(|path| {
        OutputFile::new(path, FileKind::Page)?.write(render::review_page(&review).as_bytes())
    });
    tree.as_mut().map(|tree| render::add_review(tree, &review)).transpose()?;
    let table = render::review_table(&review, terminal::wants_colour());
    let delivered = args.deliver(tree.as_ref(), review.to_json(), table);
    saved.transpose().and(delivered)
}

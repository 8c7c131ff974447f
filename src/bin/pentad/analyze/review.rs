//! The review of a whole game.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::{Result, ensure};
use pentad::{engine::Engine, records::Record};
use pentad_core::{analysis::Review, files::write_atomically, render};

use super::Args;
use crate::terminal;

const USUAL_TIME: Duration = Duration::from_millis(500);

pub fn run(args: &Args, record: Record, engine: &mut Engine) -> Result<()> {
    let (first, last) = (args.review.from.unwrap_or(1).max(1), record.moves.len());
    ensure!(first <= last, "nothing to review from move {first}: the game has {last} moves");
    let bar = terminal::progress_bar((last - first + 1) as u64, "moves");
    let review = Review::new(record, first, engine, &args.limits(USUAL_TIME), || bar.inc(1))?;
    bar.finish_and_clear();

    // Neither a closed pipe nor a full disk may cost the other output.
    let page = args.review.html.as_ref();
    let saved = page.map(|path| write_atomically(path, render::review_page(&review).as_bytes()));
    let printed = match args.json {
        true => writeln!(io::stdout(), "{}", review.to_json()),
        false => {
            write!(io::stdout(), "{}", render::review_table(&review, terminal::wants_colour()))
        }
    };
    saved.transpose()?;
    Ok(printed?)
}

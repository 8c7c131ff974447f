//! `pentad book check`

use std::time::Duration;

use anyhow::{Result, ensure};
use pentad::solver::Kind;
use pentad_app::{book::BookFile, counted, parse_time};
use pentad_book::Ruling;

use crate::terminal::{Meter, interruptible, note, progress_bar, say};

/// Try to prove each believed result, and list those that are false
#[derive(clap::Args)]
pub struct Args {
    /// The time for each step: finding a win, finding a loss, and checking either
    #[arg(long, default_value = "1s", value_parser = parse_time)]
    time: Duration,
    /// Also look for wins that need quiet moves
    #[arg(long)]
    deep: bool,
}

pub fn run(args: Args, file: &BookFile) -> Result<()> {
    let (book, control) = (file.book, interruptible()?);
    book.check_file()?;
    let mended = book.relink()?;
    if mended > 0 {
        note(format_args!("mended the moves of {}", counted(mended, "position")));
    }
    let kind = if args.deep { Kind::Deep } else { Kind::Vct };
    let (meter, mut counts) = (Meter::new(progress_bar(0, "results")), [0; 3]);
    let left = book.check(kind, args.time, &control, |checked, total| {
        meter.bar.set_length(total as u64);
        meter.bar.inc(1);
        counts[checked.ruling() as usize] += 1;
        meter.show(|| summary(counts, total - counts.iter().sum::<usize>()));
        if checked.ruling() == Ruling::Refuted {
            let text = file.refutation(checked)?;
            meter.bar.suspend(|| say(text))?;
        }
        Ok(())
    });
    drop(meter);
    let left = left?;
    say(summary(counts, left))?;
    ensure!(left == 0, "the check was stopped; what it has proved is stored");
    Ok(())
}

fn summary([proved, refuted, open]: [usize; 3], left: usize) -> String {
    let left = if left > 0 { format!(", {left} not checked") } else { String::new() };
    format!("{proved} proved, {refuted} refuted, {open} still believed{left}")
}

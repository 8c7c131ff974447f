//! `pentad book check`

use std::{
    io::{self, Write},
    path::Path,
    time::Duration,
};

use anyhow::Result;
use pentad::{
    game::{Setup, format_moves},
    records::Record,
    solver::Kind,
};
use pentad_book::{Book, Checked, Ruling};

use super::{interruptible, open_to_change, positions};
use crate::{input::note, options::parse_time, terminal::progress_bar};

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

pub fn run(args: Args, path: &Path) -> Result<()> {
    let book = open_to_change(path)?;
    book.check_file()?;
    let mended = book.relink()?;
    if mended > 0 {
        note(format_args!("mended the moves of {}", positions(mended)));
    }
    let kind = if args.deep { Kind::Deep } else { Kind::Vct };
    let (bar, mut counts) = (progress_bar(0, "results"), [0; 3]);
    let checked = book.check(kind, args.time, &interruptible()?, |checked, total| {
        bar.set_length(total as u64);
        bar.inc(1);
        counts[checked.ruling() as usize] += 1;
        if checked.ruling() == Ruling::Refuted {
            let text = refutation(&book, checked)?;
            bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
        }
        Ok(())
    });
    bar.finish_and_clear();
    checked?;
    let [proved, refuted, open] = counts;
    Ok(writeln!(io::stdout(), "{proved} proved, {refuted} refuted, {open} still believed")?)
}

/// Names the position as the other commands take it.
fn refutation(book: &Book, Checked { position, believed, verdict }: &Checked) -> Result<String> {
    let Setup { rule, size, black, white, to_move, .. } = position.into();
    let stones = match Record::from(position).in_turns().filter(Record::is_plain_game) {
        Some(game) if !game.moves.is_empty() => format_moves(&game.moves),
        _ => {
            let [black, white] = [black, white].map(|points| format_moves(&points));
            format!("--black={black} --white={white} --to-move {to_move}")
        }
    };
    let line = format_moves(&book.best_line(position)?);
    let by = if line.is_empty() { line } else { format!(" by {line}") };
    let claim = format!("{to_move} was believed to score {believed}, and scores {verdict}{by}");
    Ok(format!("refuted: {stones} --rule {rule} --size {size}: {claim}"))
}

//! `pentad book check`

use std::{
    io::{self, Write},
    path::Path,
    time::Duration,
};

use anyhow::{Result, ensure};
use pentad::{
    game::{Setup, format_moves},
    solver::Kind,
};
use pentad_book::{Book, Checked, Ruling};

use super::{interruptible, meter::Meter, open_to_change, positions};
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
    let control = interruptible()?;
    book.check_file()?;
    let mended = book.relink()?;
    if mended > 0 {
        note(format_args!("mended the moves of {}", positions(mended)));
    }
    let kind = if args.deep { Kind::Deep } else { Kind::Vct };
    let (mut meter, mut counts) = (Meter::new(progress_bar(0, "results")), [0; 3]);
    let left = book.check(kind, args.time, &control, |checked, total| {
        meter.bar.set_length(total as u64);
        meter.bar.inc(1);
        counts[checked.ruling() as usize] += 1;
        meter.show(|| summary(counts, total - counts.iter().sum::<usize>()));
        if checked.ruling() == Ruling::Refuted {
            let text = refutation(&book, checked)?;
            meter.bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
        }
        Ok(())
    });
    meter.bar.finish_and_clear();
    let left = left?;
    writeln!(io::stdout(), "{}", summary(counts, left))?;
    ensure!(left == 0, "the check was stopped; what it has proved is stored");
    Ok(())
}

fn summary([proved, refuted, open]: [usize; 3], left: usize) -> String {
    let left = if left > 0 { format!(", {left} not checked") } else { String::new() };
    format!("{proved} proved, {refuted} refuted, {open} still believed{left}")
}

/// Names the position as the other commands take it.
fn refutation(book: &Book, Checked { position, believed, verdict }: &Checked) -> Result<String> {
    let Setup { rule, size, black, white, to_move, .. } = position.into();
    let stones = match position.moves() {
        moves @ [_, ..] if position.is_plain_game() => format_moves(moves),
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

//! The work on one game, and on many.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Error, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::engine::Control;
use pentad_app::{
    Session,
    analysis::{Batch, Game},
    counted,
};

use super::{Args, outputs::Outputs, positions::Analysis};
use crate::terminal::{Meter, explain, note, progress_bar, say};

const REVIEW_TIME: Duration = Duration::from_millis(500);

/// Tells whether the work is whole. A search that Ctrl-C has ended is.
pub fn one(
    args: &Args,
    game: Game,
    session: &mut Session,
    control: &Control,
    outputs: &mut Outputs,
) -> Result<bool> {
    if !args.wants_review(&game.record) {
        return Analysis { args, session, control, outputs }.run(game).map(|()| true);
    }
    let (options, limits) = (game.options(&args.review_options()), args.limits(REVIEW_TIME));
    let passed_over = options.from.unwrap_or(0).saturating_sub(1);
    let bar = progress_bar(game.record.moves.len().saturating_sub(passed_over) as u64, "moves");
    let count = &mut |_: &_| bar.inc(1);
    let review = session.review(game.record.clone(), limits, &options, control, Some(count));
    bar.finish_and_clear();
    let review = review?;
    if !review.moves.is_empty() {
        outputs.review(game, &review)?;
    }
    Ok(review.unreviewed == 0)
}

/// Names each game or file that is bad, goes on without it, and gives their number.
pub fn many(
    args: &Args,
    games: impl Iterator<Item = Result<Game>> + Send,
    [reviewer, session]: &mut [Session; 2],
    control: &Control,
    outputs: &mut Outputs,
) -> Result<u64> {
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let (meter, bad) = (Meter::new(bar), AtomicU64::new(0));
    let pass_over = |fault: Error| {
        bad.fetch_add(1, Relaxed);
        let cause = explain(&fault);
        // The advice to give --skip-bad is of no use here.
        let cause = cause.split("\nnote: --skip-bad").next().unwrap_or_default();
        meter.bar.suspend(|| note(format_args!("skipped {cause}")));
    };
    let threads = usize::from(args.engine.threads);
    let batch = Batch {
        limits: args.limits(REVIEW_TIME),
        options: &args.review_options(),
        jobs: (args.jobs.count() / threads).max(1),
        threads,
        wants: &|record| args.wants_review(record),
    };
    let games = games.filter_map(|game| game.map_err(pass_over).ok());
    let done = reviewer.review_each(games, &batch, control, |game, review| {
        let number = game.number;
        let done = match review {
            Some(review) => review
                .map_err(Error::from)
                .and_then(|it| meter.bar.suspend(|| outputs.review(game, &it))),
            None => {
                if !args.json && !args.sgf {
                    say(format_args!("{}Game {number}", if number > 1 { "\n" } else { "" }))?;
                }
                session.forget();
                Analysis { args, session, control, outputs }.run(game)
            }
        };
        done.unwrap_or_else(|fault| pass_over(fault.context(format!("game {number}"))));
        if let games @ 1.. = outputs.totals.games {
            let pace = meter.bar.elapsed().as_secs_f64() / games as f64;
            meter.show(|| format!("{} reviewed, {pace:.2} s each", counted(games, "game")));
        }
        ensure!(!outputs.is_broken(), "the output is broken");
        Ok(())
    });
    // The outputs know better what broke them.
    done.or_else(|fault| if outputs.is_broken() { Ok(()) } else { Err(fault) })?;
    Ok(bad.into_inner())
}

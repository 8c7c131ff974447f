//! `pentad verify` for a strategy.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use pentad::game::{Move, Position};
use pentad_strategy::{Checking, Strategy, Verification};
use serde_json::json;

use super::Args;
use crate::{book::interruptible, options::GameOptions, terminal};

pub fn run(strategy: Strategy, args: &Args) -> Result<()> {
    check_meant(&strategy, args.options)?;
    let checking = Checking {
        threads: args.jobs.count(),
        time: args.time,
        is_exhaustive: args.exhaustive,
        control: interruptible()?,
        ..Checking::default()
    };
    let verdict = judge(&strategy, &checking)?;
    let (result, line, message) = match &verdict {
        &Verification::Holds { plies } => {
            let summary = describe(&strategy.with_plies(plies));
            ("holds", &[][..], format!("the strategy holds: {summary}"))
        }
        Verification::Refuted(why) => {
            ("false", &why.line[..], format!("the strategy is false: {why}"))
        }
        Verification::Unknown if checking.control.is_stopped() => {
            ("unknown", &[][..], "the check was interrupted".to_owned())
        }
        Verification::Unknown => ("unknown", &[][..], "the time ran out; raise --time".to_owned()),
    };
    let object = json!({"version": 1, "result": result, "line": line, "message": message});
    writeln!(io::stdout(), "{}", if args.json { object.to_string() } else { message })?;
    ensure!(verdict != Verification::Unknown, "the strategy was not checked to the end");
    ensure!(matches!(verdict, Verification::Holds { .. }), "the strategy did not pass");
    Ok(())
}

/// Refuses a strategy for another rule or board than the options name.
pub fn check_meant(strategy: &Strategy, options: GameOptions) -> Result<()> {
    let root = strategy.root();
    ensure!(options.allow(root), "this strategy is for {}, size {}", root.rule(), root.size());
    Ok(())
}

fn judge(strategy: &Strategy, checking: &Checking) -> Result<Verification> {
    let bar = terminal::progress_bar(0, "lines");
    let verdict = strategy.verify(checking, |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    verdict
}

pub fn describe(strategy: &Strategy) -> String {
    let (root, plies, moves) = (strategy.root(), strategy.plies(), strategy.stored_moves());
    format!(
        "{} wins {} within {plies} {} ({}, size {}), by {moves} stored {} ({} quiet)",
        root.to_move(),
        name_of(root),
        if plies == 1 { "ply" } else { "plies" },
        root.rule(),
        root.size(),
        if moves == 1 { "move" } else { "moves" },
        strategy.quiet_moves(),
    )
}

/// Says what has been proved, so that nobody takes one position's strategy for another's.
fn name_of(root: &Position) -> String {
    let (start, moves) = (root.start(), root.history());
    let stones = [("black", &start.black), ("white", &start.white), ("dead", &start.dead)];
    let stones = stones.iter().filter(|(_, points)| !points.is_empty());
    let stones =
        stones.map(|(kind, points)| format!("{kind} {}", pentad::game::format_moves(points)));
    let moves = (!moves.is_empty()).then(|| moves.iter().map(Move::to_string).collect());
    match stones.chain(moves).collect::<Vec<String>>() {
        parts if parts.is_empty() => "from the empty board".to_owned(),
        parts => format!("after {}", parts.join(", ")),
    }
}

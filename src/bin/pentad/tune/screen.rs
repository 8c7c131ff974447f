//! `pentad tune --screen`

use std::{
    cell::LazyCell,
    io::{self, Write},
};

use anyhow::{Result, ensure};
use pentad_core::shard::Shard;
use pentad_lab::training::{
    Duel, Player,
    screen::{Effect, Factor, Log, Screen, distinct},
};

use super::{Args, Setting};
use crate::terminal;

/// Without a NAME=VALUE, a parameter's levels lie this many of its steps to either side.
const STEPS: i32 = 2;

pub fn run(args: &Args, duel: Duel, base: Player) -> Result<()> {
    let screen = Screen { factors: factors(args, &base)?, duel, base };
    let conditions = LazyCell::new(|| screen.conditions());
    let mut played = Vec::new();
    for path in &args.merge {
        played.extend(Log::read(path, &conditions)?);
    }
    let mut log = None;
    if let Some(path) = &args.out {
        let (opened, kept) = Log::open(path, &conditions)?;
        log = Some(opened);
        played.extend(kept);
    }
    let pairs = if args.report { 0 } else { args.pairs };
    let missing = Screen::missing(&played, pairs, args.shard.unwrap_or(Shard::WHOLE));
    let bar = terminal::progress_bar(missing.clone().count() as u64, "pairs");
    screen.run(missing, args.jobs.count(), |pair| {
        bar.inc(1);
        log.as_mut().map_or(Ok(()), |log| log.record(&pair))?;
        played.push(pair);
        Ok(())
    })?;
    bar.finish_and_clear();
    print(&screen.factors, screen.effects(&played), distinct(&played).len())
}

fn factors(args: &Args, base: &Player) -> Result<Vec<Factor>> {
    let mut tunables = base.tunables;
    let mut factors = Vec::<Factor>::new();
    for &Setting { tunable, value } in &args.settings {
        let (name, first) = (tunable.name, *(tunable.field)(&mut tunables));
        ensure!(value != first, "{name} is {value} already: give it another value");
        ensure!(factors.iter().all(|one| one.tunable.name != name), "{name} is given twice");
        args.ensure_some_effect(&[tunable])?;
        factors.push(Factor { tunable, levels: [first, value] });
    }
    if factors.is_empty() || !args.only.is_empty() {
        let mut chosen = args.chosen()?;
        chosen.retain(|tunable| factors.iter().all(|one| one.tunable.name != tunable.name));
        factors.extend(chosen.into_iter().map(|tunable| {
            let middle = *(tunable.field)(&mut tunables);
            let level = |steps: i32| tunable.clamp(middle + steps * tunable.step);
            Factor { tunable, levels: [level(-STEPS), level(STEPS)] }
        }));
    }
    Ok(factors)
}

fn print(factors: &[Factor], effects: Option<Vec<Effect>>, pairs: usize) -> Result<()> {
    let mut out = io::stdout().lock();
    let Some(effects) = effects else {
        let least = factors.len() + 2;
        return Ok(writeln!(out, "{pairs} pairs are too few: these factors need {least}")?);
    };
    let mut rows: Vec<_> = factors.iter().zip(effects).collect();
    rows.sort_by(|(_, one), (_, other)| other.elo.value.total_cmp(&one.elo.value));
    let width = factors.iter().map(|factor| factor.tunable.name.len()).max().unwrap_or(0).max(6);
    writeln!(
        out,
        "{:width$} {:>5} {:>5} {:>15} {:>15}",
        "factor", "from", "to", "Elo", "time a node"
    )?;
    for (Factor { tunable, levels: [from, to] }, Effect { elo, cost }) in rows {
        let elo = format!("{:+.1} ± {:.1}", elo.value, elo.margin);
        let cost = format!("{:+.1}% ± {:.1}", cost.value, cost.margin);
        writeln!(out, "{:width$} {from:5} {to:5} {elo:>15} {cost:>15}", tunable.name)?;
    }
    Ok(writeln!(out, "{} games, with 95% intervals", 2 * pairs)?)
}

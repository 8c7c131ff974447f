//! `pentad openings`

use std::{ops::RangeInclusive, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use pentad::records::{Format, Record};
use pentad_core::files::{FileKind, OutputFile};
use pentad_lab::balanced::OpeningRecipe;

use crate::{
    options::{self, GameOptions},
    output::{format_meant, format_parser, save},
    terminal,
};

/// Generate distinct, balanced openings from a seed
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pentad openings --count 200 --rule renju --seed 7 -o renju.txt"
)]
pub struct Args {
    /// How many openings
    #[arg(short = 'n', long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed and options give the same openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The stones in an opening, as 5 or 3-7
    #[arg(long, default_value = "3-7", value_parser = parse_stones)]
    stones: RangeInclusive<usize>,
    /// How far from 50% the win chance may lie, in percentage points
    #[arg(long, value_name = "POINTS", default_value_t = 8, value_parser = value_parser!(u8).range(1..=50))]
    tolerance: u8,
    /// The nodes of the search that confirms an opening's balance
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
    /// Openings to try at once, which does not change the result [default: one a core]
    #[arg(short, long, value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Evaluate with this network instead of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// The format to write [default: the one that --output ends in, or else pos]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    to: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
}

fn parse_stones(text: &str) -> Result<RangeInclusive<usize>> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let range = least.trim().parse().ok().zip(most.trim().parse().ok());
    let range = range.filter(|&(least, most)| 2 <= least && least <= most && most <= 16);
    range.map(|(least, most)| least..=most).context("write 5 or 3-7, with numbers from 2 to 16")
}

pub fn run(args: Args) -> Result<()> {
    let recipe = OpeningRecipe {
        rule: args.options.rule.unwrap_or_default(),
        size: args.options.size.unwrap_or_default(),
        stones: args.stones,
        tolerance: f64::from(args.tolerance) / 100.0,
        nodes: args.nodes,
        seed: args.seed,
    };
    let settings = options::settings(1, args.network.as_deref())?;
    let output = |path| OutputFile::apart_from(path, FileKind::Games, &args.network);
    let output = args.output.as_deref().map(output).transpose()?;

    let format = format_meant(args.to, args.output.as_deref()).unwrap_or(Format::Pos);
    let jobs = args.jobs.map_or_else(options::cores, usize::from);
    let bar = terminal::progress_bar(args.count.into(), "openings");
    let mut text = String::new();
    let found = recipe.generate(args.count as usize, jobs, &settings, |opening| {
        let opening = Record::from(opening).to_text(format);
        match args.output {
            Some(_) => text += &opening,
            None => bar.suspend(|| terminal::print(opening))?,
        }
        bar.inc(1);
        Ok(())
    });
    bar.finish_and_clear();
    if let Some(output) = output.filter(|_| !text.is_empty()) {
        save(&output, text.as_bytes())?;
    }
    let found = found?;
    ensure!(
        found == args.count as usize,
        "found only {found} openings: allow more --stones or a wider --tolerance"
    );
    Ok(())
}

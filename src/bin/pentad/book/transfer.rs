//! `pentad book import`, `export` and `merge`

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pentad_app::{book::BookFile, counted, name};
use pentad_book::{Book, Export, Import, Labels};
use pentad_core::files::{OutputFile, check_not_read};

use crate::{
    input::{self, PositionArgs},
    options::GameOptions,
    terminal::interruptible,
};

/// Add Rapfi's or Yixin's .db or CSV, a RenLib library, SGF, or a collection of games
#[derive(clap::Args)]
#[command(
    after_help = "Each file is added whole or not at all. Its wins are believed until `book check` proves them."
)]
pub struct ImportArgs {
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
    /// Take this many moves of each game that has no notes or variations
    #[arg(long, value_name = "N", default_value_t = Import::DEFAULT_DEPTH)]
    depth: usize,
    /// Keep labels such as W9 and v35 as mere texts, not as results
    #[arg(long)]
    plain_labels: bool,
    /// Also read labels that may be mere names as results: a and W win, c and L lose, D draws
    #[arg(long, conflicts_with = "plain_labels")]
    all_labels: bool,
    /// The files' text encoding, such as gbk or windows-1251 [default: their own]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Name each bad game or entry, and go on without it
    #[arg(long)]
    skip_bad: bool,
}

/// Write the book, or a position and all that follows it, as .db, .csv, .lib or .sgf
#[derive(clap::Args)]
#[command(mut_arg("source", input::optional))]
pub struct ExportArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format [default: the one that the file ends in]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = ["db", "csv", "lib", "sgf"])]
    to: Option<String>,
    /// Replace the file if it exists; one that differs is kept as FILE.1.bak
    #[arg(long)]
    overwrite: bool,
}

/// Add all that other books know, such as the shards of one growth
#[derive(clap::Args)]
pub struct MergeArgs {
    /// The other books, which stay as they are
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl ImportArgs {
    /// Refuses what it can before the book is opened.
    pub fn check(&self, book: &Path) -> Result<()> {
        for file in &self.files {
            fs::metadata(file).with_context(|| format!("cannot import {}", name(file)))?;
        }
        check_not_read(book, &self.files)
    }
}

impl ExportArgs {
    fn format(&self) -> Result<Export> {
        let format = self.to.as_deref().or(self.output.extension().and_then(|end| end.to_str()));
        format
            .and_then(Export::named)
            .context("end the file in .db, .csv, .lib or .sgf, or give --to")
    }

    /// Refuses what it can before the book is opened.
    pub fn check(&self, book: &Path) -> Result<()> {
        let inputs = self.position.source.iter().map(PathBuf::as_path).chain([book]);
        OutputFile::apart_from(&self.output, self.format()?.kind(), inputs)?;
        let is_free = self.overwrite || !fs::metadata(&self.output).is_ok_and(|it| it.len() > 0);
        ensure!(is_free, "{} exists: choose another file, or add --overwrite", name(&self.output));
        Ok(())
    }
}

pub fn import(args: ImportArgs, file: &BookFile) -> Result<()> {
    let ImportArgs { options: GameOptions { rule, size }, depth, encoding, .. } = args;
    let labels = match (args.plain_labels, args.all_labels) {
        (true, _) => Labels::Plain,
        (_, true) => Labels::All,
        _ => Labels::Certain,
    };
    let (skips_bad, control) = (args.skip_bad, interruptible()?);
    let options =
        Import { rule, size, encoding, depth, labels, skips_bad, control, ..Import::default() };
    file.add(&args.files, &options, io::stdout())
}

pub fn merge(args: MergeArgs, file: &BookFile) -> Result<()> {
    args.files.iter().try_for_each(|other| Book::open(other).map(drop))?;
    file.add(&args.files, &Import { control: interruptible()?, ..Import::default() }, io::stdout())
}

pub fn export(args: ExportArgs, file: &BookFile) -> Result<()> {
    let count = file.export(args.position.input(), &args.output, args.format()?)?;
    Ok(writeln!(io::stderr(), "{}: wrote {}", name(&args.output), counted(count, "position"))?)
}

//! `pentad book import`, `export` and `merge`

use std::{
    collections::HashMap,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pentad::game::Position;
use pentad_book::{Book, Export, Import, Imported, Labels, Transfer};
use pentad_core::files::{OutputFile, check_not_read};

use super::{default_to_book, interruptible, list, positions};
use crate::{
    input::{self, PositionArgs, name, note},
    options::GameOptions,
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

pub fn import(args: ImportArgs, path: &Path) -> Result<()> {
    let ImportArgs { files, options, depth, plain_labels, all_labels, encoding, skip_bad } = args;
    for file in &files {
        fs::metadata(file).with_context(|| format!("cannot import {}", name(file)))?;
    }
    check_not_read(path, &files)?;
    let labels = match (plain_labels, all_labels) {
        (true, _) => Labels::Plain,
        (_, true) => Labels::All,
        _ => Labels::Certain,
    };
    let (GameOptions { rule, size }, skips_bad) = (options, skip_bad);
    add(
        path,
        &files,
        &Import { rule, size, encoding, depth, labels, skips_bad, ..Import::default() },
    )
}

pub fn merge(args: MergeArgs, path: &Path) -> Result<()> {
    args.files.iter().try_for_each(|file| Book::open(file).map(drop))?;
    add(path, &args.files, &Import::default())
}

pub fn export(mut args: ExportArgs, path: &Path) -> Result<()> {
    let output = &args.output;
    let format = args.to.as_deref().or(output.extension().and_then(|extension| extension.to_str()));
    let format = format.and_then(Export::named);
    let format = format.context("end the file in .db, .csv, .lib or .sgf, or give --to")?;
    let inputs = args.position.source.iter().map(PathBuf::as_path).chain([path]);
    OutputFile::apart_from(output, format.kind(), inputs)?;
    let is_free = args.overwrite || !fs::metadata(output).is_ok_and(|file| file.len() > 0);
    ensure!(is_free, "{} exists: choose another file, or add --overwrite", name(output));

    let GameOptions { rule, size } = args.position.options;
    let book = Book::open(path)?;
    if args.position.is_given() || rule.is_some() || size.is_some() {
        default_to_book(&mut args.position, path)?;
    }
    let board = args.position.options;
    let top = match args.position.record_if_given()? {
        Some(record) => Some(record.position()?),
        None => (rule.is_some() || size.is_some())
            .then(|| Position::new(board.rule.unwrap_or_default(), board.size.unwrap_or_default())),
    };
    if let Some(top) = &top {
        let is_known = book.entry(top)?.is_some() || !book.moves(top)?.is_empty();
        ensure!(is_known, "the book has nothing from there on, in {} {}", top.rule(), top.size());
    }
    let mut transfer = book.export(output, format, top.as_ref())?;
    if top.is_some() && !args.position.is_given() {
        let others = book.count()?.saturating_sub(transfer.positions);
        transfer.left_out(others, "positions that no line from this empty board reaches");
    }
    print_notes([(output, &transfer)]);
    Ok(writeln!(io::stderr(), "{}: wrote {}", name(output), positions(transfer.positions))?)
}

/// Runs an import or a merge, and says what it added.
fn add(path: &Path, files: &[PathBuf], options: &Import) -> Result<()> {
    let options = &Import { control: interruptible()?, ..options.clone() };
    Book::add_to(path, |book| {
        let known = book.boards()?;
        let Imported { files: added, notes, failure } = book.import_all(files, options)?;
        print_notes(files.iter().zip(&added));
        notes.iter().for_each(note);
        let mut new = book.boards()?;
        new.retain(|board| !known.contains(board));
        if !known.is_empty() && !new.is_empty() {
            note(format_args!("added {}, where the book had {}", list(&new), list(&known)));
        }
        for (file, Transfer { positions: count, games, .. }) in files.iter().zip(added) {
            let games = match games {
                0 => String::new(),
                1 => " from 1 game".into(),
                games => format!(" from {games} games"),
            };
            let told = writeln!(io::stdout(), "{}: added {}{games}", name(file), positions(count));
            if failure.is_none() {
                told?;
            }
        }
        failure.map_or(Ok(()), Err)
    })
}

/// Prints each note once, however many files have it.
fn print_notes<'a>(files: impl IntoIterator<Item = (&'a PathBuf, &'a Transfer)>) {
    let (mut firsts, mut counts) = (Vec::new(), HashMap::<_, usize>::new());
    for (file, transfer) in files {
        for text in &transfer.notes {
            let count = counts.entry(text).or_default();
            firsts.extend((*count == 0).then_some((file, text)));
            *count += 1;
        }
    }
    for (file, text) in firsts {
        let more = match counts[text] - 1 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        note(format_args!("{}{more}: {}", name(file), pentad_records::printable(text)));
    }
}

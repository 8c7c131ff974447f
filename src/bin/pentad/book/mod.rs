//! `pentad book`

mod check;
mod edit;
mod grow;
mod meter;
mod option;
mod show;
mod transfer;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
pub use option::{BookOption, search};
use pentad::{
    engine::Control,
    game::{Rule, Size},
};
use pentad_book::Book;
use pentad_strategy::Strategy;

use crate::{input::PositionArgs, options::GameOptions};

/// Grow, read, edit, import and export an opening book
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad book import old.db --book my.book
  pentad book grow h8i9j10 --time 10m --book my.book
  pentad book show h8i9j10 --book my.book")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// The book; a command that adds to it creates it
    #[arg(long, global = true, value_name = "FILE")]
    book: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::Args),
    Grow(grow::Args),
    Edit(edit::Args),
    Delete(edit::DeleteArgs),
    Import(transfer::ImportArgs),
    Export(transfer::ExportArgs),
    Merge(transfer::MergeArgs),
    Check(check::Args),
}

pub fn run(args: Args) -> Result<()> {
    let path = &args.book.context("name the book with --book FILE")?;
    match args.command {
        Command::Show(args) => show::run(args, path),
        Command::Grow(args) => grow::run(args, path),
        Command::Edit(args) => edit::run(args, path),
        Command::Delete(args) => edit::delete(args, path),
        Command::Import(args) => transfer::import(args, path),
        Command::Export(args) => transfer::export(args, path),
        Command::Merge(args) => transfer::merge(args, path),
        Command::Check(args) => check::run(args, path),
    }
}

/// Opens a book that must exist, to change it.
fn open_to_change(path: &Path) -> Result<Book> {
    let book = Book::open(path)?;
    book.set_read_only(false);
    book.check_writable().map(|()| book)
}

/// Takes the rule and the board of typed moves from the book, and fails if several of its own fit.
fn default_to_book(position: &mut PositionArgs, path: &Path) -> Result<()> {
    let is_file = position.is_stdin() || position.source.as_deref().is_some_and(Path::is_file);
    if is_file || !path.exists() {
        return Ok(());
    }
    let GameOptions { rule, size } = position.options;
    // To open a book as any other file, and close it, would drop this process's locks on it.
    let strategy = if Book::is_book(path) { None } else { Strategy::in_file(path)? };
    let mut boards = match strategy {
        Some(strategy) => vec![(strategy.root().rule(), strategy.root().size())],
        None => Book::open(path)?.boards()?,
    };
    boards.retain(|board| (rule.unwrap_or(board.0), size.unwrap_or(board.1)) == *board);
    match boards[..] {
        [] => {}
        [(rule, size)] => position.options = GameOptions { rule: Some(rule), size: Some(size) },
        _ => bail!("the book has {}: choose with --rule and --size", list(&boards)),
    }
    Ok(())
}

/// `renju 15 and freestyle 20`.
fn list(boards: &[(Rule, Size)]) -> String {
    Vec::from_iter(boards.iter().map(|(rule, size)| format!("{rule} {size}"))).join(" and ")
}

/// A control that Ctrl-C stops.
pub fn interruptible() -> Result<Control> {
    let control = Control::new();
    let handle = control.clone();
    ctrlc::set_handler(move || handle.stop())?;
    Ok(control)
}

/// `1 position` or `2 positions`.
fn positions(count: u64) -> String {
    format!("{count} position{}", if count == 1 { "" } else { "s" })
}

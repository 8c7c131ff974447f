//! `pentad book`

mod check;
mod edit;
mod grow;
mod show;
mod transfer;

use std::path::PathBuf;

use anyhow::{Context, Result};
use pentad_app::book::{Access, BookFile};

use crate::terminal::NOTES;

/// Grow, read, edit, import and export an opening book
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad book import old.db --book my.book
  pentad book grow h8i9j10 --time 10m --book my.book
  pentad book show h8i9j10 --book my.book")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// The book or .db; a command that adds to it creates it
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
    let access = match &args.command {
        Command::Show(_) => Access::Read,
        Command::Export(args) => args.check(path).map(|()| Access::Read)?,
        Command::Delete(_) | Command::Check(_) => Access::Change,
        Command::Import(args) => args.check(path).map(|()| Access::Create)?,
        Command::Grow(_) | Command::Edit(_) | Command::Merge(_) => Access::Create,
    };
    BookFile::with(path, access, NOTES, |file| match args.command {
        Command::Show(args) => show::run(args, file),
        Command::Grow(args) => grow::run(args, file),
        Command::Edit(args) => edit::run(args, file),
        Command::Delete(args) => edit::delete(args, file),
        Command::Import(args) => transfer::import(args, file),
        Command::Export(args) => transfer::export(args, file),
        Command::Merge(args) => transfer::merge(args, file),
        Command::Check(args) => check::run(args, file),
    })
}

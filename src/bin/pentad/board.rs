//! `pentad board`: the study board in a browser, with this engine behind it.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pentad::{
    engine::Settings,
    records::{Reader, Trees},
};
use pentad_app::name;
use pentad_web::{GivenFile, Server};

use crate::{
    options::{BookOption, cores, settings},
    terminal::{exit_in_order, note, say},
};

/// Play, analyse and study on a board in your browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pentad board openings.lib --book renju.book")]
pub struct Args {
    /// A game file to open, in any format that `convert` reads, or a match's results; it is never written
    file: Option<PathBuf>,
    /// Only print the board's address
    #[arg(long)]
    no_open: bool,
    /// The port on 127.0.0.1, or 0 for any [default: 7155 if it is free]
    #[arg(long)]
    port: Option<u16>,
    /// The folder in which the board keeps your work [default: pentad/board in your data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Threads that search together [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Evaluate with this network instead of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    book: BookOption,
}

pub fn run(args: Args) -> Result<()> {
    let file = args.file.as_deref().map(read).transpose()?;
    let threads = args.threads.map_or(cores().min(Settings::MAX_THREADS), usize::from);
    let settings = settings(threads, args.network.as_deref())?;
    let folder = args.data.or_else(|| Some(dirs::data_dir()?.join("pentad").join("board")));
    let folder = folder.context("you have no data folder: name one with --data")?;
    let place = format!("your work is kept in {}", folder.display());
    args.book.open()?.work(|knowledge| {
        exit_in_order(knowledge, || {})?;
        let server = Server::new(args.port, file, folder, settings, knowledge.clone())?;
        let address = server.address();
        say(&address)?;
        note("the board is at that address until you press Ctrl-C");
        note(place);
        if !args.no_open
            && let Err(error) = open::that_detached(&address)
        {
            note(format_args!("no browser could be started ({error}), so open it yourself"));
        }
        server.run()
    })
}

/// A file without any game is refused here, where the person who named it is looking. A match's
/// results and the board's own documents are left to the page.
fn read(path: &Path) -> Result<GivenFile> {
    let (mut bytes, limit) = (Vec::new(), GivenFile::MAX_BYTES);
    let read =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| name(path))?;
    ensure!(length <= limit, "{}: over the board's limit of {} MiB", name(path), limit >> 20);
    if !pentad_results::is_results(&bytes) && !bytes.starts_with(br#"{"pentad":"#) {
        check_for_a_game(Reader::new().trees(&bytes[..], &path.to_string_lossy())?)?;
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(GivenFile { name, bytes })
}

fn check_for_a_game(mut trees: Trees) -> Result<()> {
    match trees.next() {
        Some(Err(error)) if !trees.any(|tree| tree.is_ok()) => Err(error.into()),
        _ => Ok(()),
    }
}

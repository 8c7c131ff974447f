//! The brain that managers and GUIs start.

#[path = "pentad/signals.rs"]
mod signals;

use std::{
    env,
    ffi::OsString,
    fs::File,
    io::{self, Write},
    process::ExitCode,
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use anyhow::{Context, Result, anyhow, bail};
use pentad::{
    engine::{Network, Settings},
    game::Rule,
    protocol::Brain,
};
use pentad_core::files::{FileKind, OutputFile};

const HELP: &str = "\
A five-in-a-row brain for Piskvork, Gomocup managers and Yixin-Board.
It reads commands on standard input; the command HELP lists them.

Usage: pbrain-pentad [OPTIONS]

Options:
      --rule <RULE>     freestyle, standard, renju, caro or caro-exact [default: freestyle]
      --threads <N>     Threads that search together [default: 1]
      --network <FILE>  Evaluate with this network instead of the built-in one
      --book <FILE>     Take known results from this book or .db and add new ones, or follow
                        this strategy; give it again for more strategies
      --book-read-only  Leave the book as it is
      --seed <N>        Make the same choices in every run
  -h, --help            Print help
  -V, --version         Print version

INFO commands override these. Other arguments are ignored, since some GUIs pass their own.

Environment:
  PENTAD_LOG=<FILE>     Append the dialogue to this file, with times
  RUST_LOG=debug        Log to standard error

Example:
  printf 'START 15\\nINFO timeout_turn 1000\\nTURN h8\\nSHOW\\n' | pbrain-pentad --rule renju";

/// Windows gives the main thread as little as 1 MB, and a search recurses deeply.
const STACK_BYTES: usize = 32 << 20;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Reads the options by hand: clap cannot skip the unknown and still refuse the malformed.
fn configure(mut arguments: impl Iterator<Item = OsString>) -> Result<Brain> {
    let (mut settings, mut rule) = (Settings::default(), Rule::default());
    let (mut books, mut is_read_only) = (Vec::new(), false);
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let (flag, attached) = text.split_once('=').map_or((&*text, None), |(f, v)| (f, Some(v)));
        let mut value = || {
            let value = attached.map(OsString::from).or_else(|| arguments.next());
            value.with_context(|| format!("{flag} needs a value"))
        };
        match flag {
            "--rule" => rule = value()?.to_string_lossy().parse()?,
            "--threads" => {
                settings.threads =
                    number(flag, &value()?, 1, Settings::MAX_THREADS as u64)? as usize;
            }
            "--seed" => settings.seed = Some(number(flag, &value()?, 0, u64::MAX)?),
            "--network" => settings.network = Network::load(value()?)?,
            "--book" => books.push(value()?.into()),
            "--book-read-only" => is_read_only = true,
            _ => log::info!("ignored the argument {text}"),
        }
    }
    if is_read_only && books.is_empty() {
        bail!("--book-read-only needs --book FILE");
    }
    Brain::new(settings).rule(rule).books(&books, is_read_only)
}

fn number(flag: &str, value: &OsString, least: u64, most: u64) -> Result<u64> {
    let number = value.to_string_lossy().parse().ok().filter(|n| (least..=most).contains(n));
    number.with_context(|| format!("{flag} takes a number from {least} to {most}, not {value:?}"))
}

fn with_transcript(brain: Brain) -> Result<Brain> {
    let Some(path) = env::var_os("PENTAD_LOG").filter(|path| !path.is_empty()) else {
        return Ok(brain);
    };
    OutputFile::new(path.as_ref(), FileKind::Log).context("PENTAD_LOG")?;
    let file = File::options().append(true).create(true).open(&path);
    Ok(brain.transcript(file.with_context(|| format!("PENTAD_LOG: cannot open {path:?}"))?))
}

/// Has a freed table go back to the system. By default glibc keeps blocks of up to 32 MB, and they
/// count against `max_memory`.
fn return_freed_tables() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only sets a parameter of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}

fn talk() -> Result<io::Result<()>> {
    return_freed_tables();
    let brain = with_transcript(configure(env::args_os().skip(1))?)?;
    let end = brain.ender(); // Ending in order saves the edits.
    signals::on_signal(move || {
        IS_INTERRUPTED.store(true, Ordering::Relaxed);
        end();
    })?;
    Ok(brain.run(io::stdin(), io::stdout().lock()))
}

fn run() -> Result<()> {
    let has = |flags: [&str; 2]| env::args_os().skip(1).any(|arg| flags.iter().any(|&f| arg == f));
    let result = if has(["--help", "-h"]) {
        writeln!(io::stdout(), "{HELP}")
    } else if has(["--version", "-V"]) {
        writeln!(io::stdout(), "pbrain-pentad {}", env!("CARGO_PKG_VERSION"))
    } else {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(talk)?;
        thread.join().map_err(|_| anyhow!("the brain panicked"))??
    };
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()), // The manager left.
        result => result.context("cannot write to standard output"),
    }
}

fn main() -> ExitCode {
    // Piskvork takes anything on stderr for a reply, so even errors are logged only on request.
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("off"));
    match run() {
        Ok(()) if IS_INTERRUPTED.load(Ordering::Relaxed) => ExitCode::from(130),
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}"); // Nowhere is left to report to.
            ExitCode::FAILURE
        }
    }
}

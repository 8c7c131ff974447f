//! The toolbox: play, analyse, solve, run tournaments and train.

mod analyze;
mod bench;
mod board;
mod book;
mod check;
mod convert;
mod gtp;
mod input;
mod openings;
mod options;
mod output;
mod play;
mod prove;
mod report;
mod selfplay;
mod serve;
mod show;
mod signals;
mod solve;
mod terminal;
mod tournament;
mod train;
mod tune;
mod verify;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser};

/// Play, analyse and solve five-in-a-row, and run engine tournaments.
#[derive(Parser)]
#[command(name = "pentad", version, max_term_width = 100)]
enum Command {
    Board(board::Args),
    Play(play::Args),
    Analyze(analyze::Args),
    Solve(solve::Args),
    Prove(prove::Args),
    Verify(verify::Args),
    Show(show::Args),
    Convert(convert::Args),
    Book(book::Args),
    Serve(serve::Args),
    Gtp(gtp::Args),
    Match(tournament::Args),
    Report(report::Args),
    Check(check::Args),
    Openings(openings::Args),
    Bench(bench::Args),
    Selfplay(selfplay::Args),
    Train(train::Args),
    Tune(tune::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(pentad completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Board(args) => board::run(args),
        Command::Play(args) => play::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Show(args) => show::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Book(args) => book::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Gtp(args) => gtp::run(args),
        Command::Match(args) => tournament::run(args),
        Command::Report(args) => report::run(args),
        Command::Check(args) => check::run(args),
        Command::Openings(args) => openings::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Selfplay(args) => selfplay::run(args),
        Command::Train(args) => train::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "pentad", &mut script);
            terminal::print(script)
        }
    }
}

/// A reader such as `head` may close the pipe early, which is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    env_logger::init();
    // Windows shells leave patterns such as `*.psq` to the program.
    match run(Command::parse_from(wild::args_os())) {
        Err(error) if !is_closed_pipe(&error) => {
            terminal::log(format_args!("error: {}", terminal::explain(&error)));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

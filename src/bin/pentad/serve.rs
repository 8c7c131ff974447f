//! `pentad serve`: requests on standard input, answers on standard output.

use std::io;

use anyhow::Result;
use pentad_app::{
    Session,
    service::{SCHEMA, serve},
};

use crate::{
    options::{BookOption, EngineOptions},
    terminal::{exit_in_order, print},
};

/// Answer other programs' requests: one JSON object a line, on standard input
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"id":1,"task":"search","position":"h8i9","nodes":1000}' | pentad serve"#)]
pub struct Args {
    /// Print the JSON Schema of all requests and answers, and exit
    #[arg(long, exclusive = true)]
    schema: bool,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    book: BookOption,
}

pub fn run(args: Args) -> Result<()> {
    if args.schema {
        return print(SCHEMA);
    }
    let settings = args.engine.settings()?;
    args.book.open()?.work(|knowledge| {
        exit_in_order(knowledge, || {})?;
        let sessions = [(); 2].map(|()| Session::new(settings.clone(), knowledge.clone()));
        Ok(serve(sessions, io::stdin().lock(), io::stdout())?)
    })
}

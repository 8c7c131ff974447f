//! `pentad serve`: requests on standard input, answers on standard output.

use std::io::{self, Write};

use anyhow::Result;
use pentad::{
    engine::{Control, Engine, Query, Report, Settings},
    game::Position,
};
use pentad_app::{Handler, SCHEMA, StrategyFile, serve};
use pentad_book::{Book, Page};

use crate::{
    book::{self, BookOption},
    options::EngineOptions,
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
        return Ok(io::stdout().write_all(SCHEMA.as_bytes())?);
    }
    let settings = args.engine.settings()?;
    let handlers = [handler(&settings, &args.book)?, handler(&settings, &args.book)?];
    Ok(serve(handlers, io::stdin().lock(), io::stdout())?)
}

/// Each handler has its own connection to the book, so that a look-up never waits for a search.
pub fn handler(settings: &Settings, book: &BookOption) -> Result<Handler> {
    let book = book.open()?.map(|book| Box::new(Stored(book)) as _);
    Ok(Handler::new(settings.clone(), book).with_strategies(StrategyFile::shipped()))
}

struct Stored(Book);

impl pentad_app::Book for Stored {
    fn page(&self, position: &Position) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(Page::of(&self.0, position)?)?)
    }

    fn search(
        &self,
        engine: &mut Engine,
        position: &Position,
        query: &Query,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report> {
        book::search(Some(&self.0), engine, position, query, control, progress)
    }
}

//! `pentad play`

mod command;
mod console;
mod dialogue;
mod lines;
mod save;
mod screen;
mod view;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Result, ensure};
use console::Console;
use dialogue::Dialogue;
use pentad::{
    engine::Settings,
    game::{Colour, Position, Rule, Size},
    opening::{OpeningRule, Seat},
};
use pentad_core::play::{Conditions, Game, Level, Session, Terms};
use pentad_strategy::Strategy;

use crate::book::{self, BookOption};
use crate::input::{self, PositionArgs};
use crate::options::{EngineOptions, GameOptions, parse_time};

/// Play a game against the engine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad play --level easy --save game.json
  pentad play --resume game.json
  pentad play --black h8,i9 --white h9 --to-move white
  pentad play --preset 5row
  pentad play --opening taraguchi-10 --seat second

Type a point such as h8, click it, or pick it with the arrow keys. Type help for the commands.")]
#[command(mut_arg("source", input::optional))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Take the rule, board and countdown from a preset
    #[arg(long)]
    preset: Option<Preset>,
    /// swap2, rif, yamaguchi, soosorv-8 or taraguchi-10; the last four make renju the default rule
    #[arg(long, value_name = "RULE", conflicts_with_all = ["source", "black", "white"])]
    opening: Option<OpeningRule>,
    /// Your colour, or your seat under an opening rule [default: the one to move, or the one that a strategy beats]
    #[arg(long, visible_aliases = ["color", "seat"], ignore_case = true)]
    colour: Option<Side>,
    /// beginner, easy, medium, hard, full, or 0 to 100 [default: medium]
    #[arg(long)]
    level: Option<Level>,
    /// The most that the engine thinks about a move [default: 2s]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Limit the engine by nodes instead of time, so that a game with --seed repeats
    #[arg(long, value_name = "N", conflicts_with = "time")]
    nodes: Option<u64>,
    /// You lose if a move takes longer than this; 0 for no limit [default: 0]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    countdown: Option<Duration>,
    /// Fix the engine's random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the game in this new file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep its file up to date
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["source", "black", "white", "to_move", "path", "game", "after"])]
    #[arg(conflicts_with_all = ["rule", "size", "preset", "opening", "colour"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    book: BookOption,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Preset {
    /// Caro on 19x15, with 45 s for each of your moves
    #[value(name = "5row")]
    FiveRow,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Side {
    Black,
    White,
    First,
    Second,
}

pub fn run(mut args: Args) -> Result<()> {
    args.fill_in_defaults()?;
    let strategy = args.book.book.as_deref().map(Strategy::in_file).transpose()?.flatten();
    let root = strategy.as_ref().map(Strategy::root);
    if let Some(root) = root {
        let is_blacks = root.to_move() == Colour::Black;
        args.colour.get_or_insert(if is_blacks { Side::White } else { Side::Black });
    }
    let mut game = match &args.resume {
        Some(path) => save::read(path)?,
        None => Game::new(args.conditions(root)?, Terms::default())?,
    };
    args.adjust(&mut game.terms);
    let book = if strategy.is_some() { None } else { args.book.open()? };
    let settings = args.engine.settings()?;
    if let Some(root) = root {
        let (rule, size, board) = (root.rule(), root.size(), game.position());
        let advice = format!("play with --rule {rule} --size {size}");
        ensure!(
            (rule, size) == (board.rule(), board.size()),
            "the strategy is for another game: {advice}"
        );
    }
    if book.is_some() && game.terms.level.strength() < Settings::FULL_STRENGTH {
        input::note("only hints use the book, unless the level is full");
    }
    if let Some(path) = args.save.as_ref().filter(|&path| Some(path) != args.resume.as_ref()) {
        let name = save::name(path);
        ensure!(!path.is_file(), "{name} exists: go on with --resume, or choose another name");
        ensure!(!save::is_record(path), "{name} could not be resumed: end the name in .json");
        save::write(path, &game)?;
    }
    let mut session = Session::new(game, settings);
    session.search_by(Box::new(move |engine, position, query, control| {
        match strategy.as_ref().and_then(|it| it.report(position, query, control)) {
            Some(report) => Ok(report),
            None => book::search(book.as_ref(), engine, position, query, control, |_| {}),
        }
    }));
    let console = args.console()?;
    Dialogue::new(session, args.save.or(args.resume), console).run()
}

impl Args {
    /// What a preset or an opening rule implies, unless the user said otherwise.
    fn fill_in_defaults(&mut self) -> Result<()> {
        if let Some(Preset::FiveRow) = self.preset {
            self.position.options.rule.get_or_insert(Rule::Caro);
            self.position.options.size.get_or_insert(Size::new(19, 15)?);
            self.countdown.get_or_insert(Duration::from_secs(45));
        }
        if self.opening.is_some_and(|opening| opening != OpeningRule::Swap2) {
            self.position.options.rule.get_or_insert(Rule::Renju);
        }
        match self.resume {
            Some(_) => Ok(()),
            None => self.book.lend_board(&mut self.position),
        }
    }

    /// Without a position, the game starts from the `root` of a strategy, if there is one.
    fn conditions(&self, root: Option<&Position>) -> Result<Conditions> {
        let GameOptions { rule, size } = self.position.options;
        let root = root.filter(|root| self.position.options.allow(root));
        let start = match (self.position.record_if_given()?, root) {
            (Some(record), _) => record.position()?,
            (None, Some(root)) => root.clone(),
            (None, None) => Position::new(rule.unwrap_or_default(), size.unwrap_or_default()),
        };
        let human = match (self.colour, start.to_move()) {
            (Some(Side::Black | Side::First), _) | (None, Colour::Black) => Seat::First,
            (Some(Side::White | Side::Second), _) | (None, Colour::White) => Seat::Second,
        };
        Ok(Conditions { start, opening: self.opening, human })
    }

    fn adjust(&self, terms: &mut Terms) {
        let millis = |time: Duration| time.as_millis() as u64;
        terms.level = self.level.unwrap_or(terms.level);
        terms.engine_ms = self.time.map_or(terms.engine_ms, millis);
        terms.engine_nodes = self.nodes.or(terms.engine_nodes.filter(|_| self.time.is_none()));
        terms.countdown_ms = self.countdown.map_or(terms.countdown_ms, millis);
        terms.seed = self.seed.or(terms.seed);
    }

    fn console(&self) -> Result<Box<dyn Console>> {
        // When the position came through a pipe, keys are still read from the terminal.
        let has_keys = io::stdin().is_terminal() || self.position.is_stdin();
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if has_keys && io::stdout().is_terminal() && !is_dumb {
            Ok(Box::new(screen::Screen::open()?))
        } else {
            Ok(Box::new(lines::Lines::open()))
        }
    }
}

//! `pentad play`

mod lines;
mod screen;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use pentad::{
    game::{Colour, Position, Rule, Size},
    opening::{OpeningRule, Seat},
};
use pentad_app::{
    Knowledge, Session,
    input::Input,
    name, parse_time,
    play::{
        Conditions, Game, GameClock, Level, Rung, Terms,
        dialogue::{Console, Dialogue, save},
    },
};

use crate::{
    input::{self, PositionArgs},
    options::{BookOption, EngineOptions},
    terminal::{exit_in_order, note},
};

/// Play a game against the engine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad play --rung 3 --save game.json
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
    /// An opponent of fixed strength, from 1 to 12
    #[arg(long, value_name = "N", conflicts_with = "level")]
    rung: Option<Rung>,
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
    /// Your time for the whole game, or for the rest of a resumed one; 0 for no limit [default: 0]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    clock: Option<Duration>,
    /// What each of your moves adds to the clock
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    increment: Option<Duration>,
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
    let mut input = args.position.input();
    if let Some(Preset::FiveRow) = args.preset {
        input.rule.get_or_insert(Rule::Caro);
        input.size.get_or_insert(Size::new(19, 15)?);
        args.countdown.get_or_insert(Duration::from_secs(45));
    }
    input.default_to_opening(args.opening);
    let knowledge = args.book.open()?;
    let roots = knowledge.roots();
    let mut game = match &args.resume {
        Some(path) => save::read(path)?,
        None => {
            input.default_to_book(knowledge.boards()?)?;
            Game::new(args.conditions(&input, &roots)?, Terms::default())?
        }
    };
    args.adjust(&mut game.terms)?;
    let board = |it: &Position| format!("--rule {} --size {}", it.rule(), it.size());
    let fits = roots.is_empty() || roots.iter().any(|root| board(root) == board(game.position()));
    ensure!(fits, "the strategy is for another game: play with {}", board(&roots[0]));
    let settings = args.engine.settings()?;
    knowledge.work(|knowledge| {
        if knowledge.book.is_some() && game.terms.level != Level::FULL {
            note("only hints use the book, unless the level is full");
        }
        if let Some(path) = args.save.as_ref().filter(|&path| Some(path) != args.resume.as_ref()) {
            let name = name(path);
            ensure!(!path.is_file(), "{name} exists: go on with --resume, or choose another name");
            ensure!(!save::is_record(path), "{name} could not be resumed: end the name in .json");
            save::write(path, &game)?;
        }
        let session = Session::new(settings, knowledge.clone());
        Dialogue::new(game, session, args.save.or(args.resume), console(&input, knowledge)?).run()
    })
}

impl Args {
    /// Without a position, the game starts from the root of a strategy, if there is one.
    fn conditions(&self, input: &Input, roots: &[Position]) -> Result<Conditions> {
        let root = roots.iter().find(|root| input.allows(root.rule(), root.size()));
        let start = input.position_if_given()?.or(root.cloned()).unwrap_or(input.empty_board());
        let colour = root.map_or(start.to_move(), |root| !root.to_move());
        let human = match (self.colour, colour) {
            (Some(Side::Black | Side::First), _) | (None, Colour::Black) => Seat::First,
            (Some(Side::White | Side::Second), _) | (None, Colour::White) => Seat::Second,
        };
        Ok(Conditions { start, opening: self.opening, human })
    }

    fn adjust(&self, terms: &mut Terms) -> Result<()> {
        let millis = |time: Duration| time.as_millis() as u64;
        terms.level = self.rung.map(Level::Rung).or(self.level).unwrap_or(terms.level);
        terms.engine_ms = self.time.map_or(terms.engine_ms, millis);
        terms.engine_nodes = self.nodes.or(terms.engine_nodes.filter(|_| self.time.is_none()));
        terms.countdown_ms = self.countdown.map_or(terms.countdown_ms, millis);
        if let Some(start_ms) = self.clock.map(millis) {
            let increment_ms = terms.clock.map_or(0, |clock| clock.increment_ms);
            let clock = GameClock { start_ms, increment_ms, left_ms: start_ms };
            terms.clock = (start_ms > 0).then_some(clock);
        }
        if let Some(increment) = self.increment {
            let clock = terms.clock.as_mut().context("--increment needs a --clock")?;
            clock.increment_ms = millis(increment);
        }
        terms.seed = self.seed.or(terms.seed);
        Ok(())
    }
}

/// At a signal, the game's file, if it has one, is already up to date.
fn console(input: &Input, knowledge: &Knowledge) -> Result<Box<dyn Console>> {
    // When the position came through a pipe, keys are still read from the terminal.
    let has_keys = io::stdin().is_terminal() || input.is_stdin();
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if has_keys && io::stdout().is_terminal() && !is_dumb {
        exit_in_order(knowledge, screen::restore_terminal)?;
        Ok(Box::new(screen::Screen::open()?))
    } else {
        exit_in_order(knowledge, || {})?;
        Ok(Box::new(lines::LineConsole::open()))
    }
}

//! Every command, and those that need no search. The errors' words are the specification's.

use std::{io::Write, path::Path};

use anyhow::{Context, Error, Result, anyhow, ensure};
use pentad_core::game::{Colour, Move, Outcome, Setup, Size};

use super::{
    Gtp,
    analysis::Dialect::{KataGo, LeelaZero},
    clock::{Period, PlayerClock},
    game::Game,
    syntax::{Command, SYNTAX_ERROR, Words, colour, parsed, seconds, vertex},
    think,
};

/// Lizzie reads the first word as Leela Zero's version, and complains of any before 0.15.
const VERSION: &str = concat!("lz-0.17 pentad-", env!("CARGO_PKG_VERSION"));

type Handler<W> = fn(&mut Gtp<W>, &mut Command) -> Result<String>;

impl<W: Write> Gtp<W> {
    const COMMANDS: [(&str, Handler<W>); 29] = [
        ("protocol_version", |_, _| Ok("2".into())),
        ("name", |_, _| Ok("Pentad".into())),
        ("version", |_, _| Ok(VERSION.into())),
        ("known_command", |_, it| {
            Ok(Self::handler(&it.words.take(parsed::<String>)?).is_some().to_string())
        }),
        ("list_commands", |_, _| Ok(Self::COMMANDS.map(|(name, _)| name).join("\n"))),
        ("quit", |_, _| Ok(String::new())),
        ("boardsize", |gtp, it| gtp.resize(&mut it.words).map(empty)),
        ("rectangular_boardsize", |gtp, it| gtp.resize(&mut it.words).map(empty)),
        ("clear_board", |gtp, _| gtp.clear(gtp.game.position().size()).map(empty)),
        ("komi", |_, it| it.words.take(parsed::<f32>).map(empty)),
        ("set_free_handicap", |gtp, it| gtp.set_up(&mut it.words).map(empty)),
        ("play", |gtp, it| gtp.play(&mut it.words).map(empty)),
        ("genmove", |gtp, it| gtp.genmove(it.words.take(colour)?, None)),
        ("reg_genmove", |gtp, it| gtp.choose(it.words.take(colour)?, None).map(think::name)),
        ("undo", |gtp, _| gtp.undo().map(empty)),
        ("time_settings", |gtp, it| gtp.set_clocks(&mut it.words).map(empty)),
        ("time_left", |gtp, it| gtp.correct_clock(&mut it.words).map(empty)),
        ("final_score", |gtp, _| gtp.final_score()),
        ("showboard", |gtp, _| Ok(gtp.game.diagram())),
        ("loadsgf", |gtp, it| gtp.load(&it.words).map(empty)),
        ("analyze", |gtp, it| gtp.analyze(it, LeelaZero)),
        ("lz-analyze", |gtp, it| gtp.analyze(it, LeelaZero)),
        ("kata-analyze", |gtp, it| gtp.analyze(it, KataGo)),
        ("genmove_analyze", |gtp, it| gtp.genmove_analyze(it, LeelaZero)),
        ("lz-genmove_analyze", |gtp, it| gtp.genmove_analyze(it, LeelaZero)),
        ("kata-genmove_analyze", |gtp, it| gtp.genmove_analyze(it, KataGo)),
        ("stop", |_, _| Ok(String::new())),
        ("pentad-rule", |gtp, it| gtp.rule(&it.words)),
        ("pentad-level", |gtp, it| gtp.level(&it.words)),
    ];

    fn handler(name: &str) -> Option<Handler<W>> {
        Self::COMMANDS.into_iter().find(|command| command.0 == name).map(|command| command.1)
    }

    pub(super) fn obey(&mut self, command: &mut Command) -> Result<String> {
        Self::handler(&command.name).context("unknown command")?(self, command)
    }

    /// Controllers compare an error with the standard words, so its cause goes into a note.
    fn refusal(&self, words: &'static str, cause: &Error) -> Error {
        self.session.knowledge.notes.say(format_args!("{words}: {cause:#}"));
        anyhow!(words)
    }

    /// Takes a side, or a width and a height.
    fn resize(&mut self, words: &mut Words) -> Result<()> {
        let side = |word: &str| parsed::<u32>(word).map(|side| side.try_into().unwrap_or(u8::MAX));
        let width = words.take(side)?;
        let height = if words.rest().is_empty() { width } else { words.take(side)? };
        let size = Size::new(width, height).ok();
        size.and_then(|size| self.clear(size).ok()).context("unacceptable size")
    }

    fn clear(&mut self, size: Size) -> Result<()> {
        self.game = Game::new(Setup::new(self.game.position().rule(), size))?;
        self.clocks = [self.full_clock; 2];
        Ok(())
    }

    fn set_up(&mut self, words: &mut Words) -> Result<()> {
        let stones: Option<Vec<_>> = words.rest().iter().map(|word| vertex(word)).collect();
        let (stones, position) = (stones.context(SYNTAX_ERROR)?, self.game.position());
        ensure!(position.moves().is_empty(), "board not empty");
        let mut start = Setup::new(position.rule(), position.size());
        start.black = stones.iter().copied().filter_map(Move::point).collect();
        start.to_move = Colour::White;
        let is_list = stones.len() >= 2 && !stones.contains(&Move::Pass);
        self.game = Game::new(start).ok().filter(|_| is_list).context("bad vertex list")?;
        Ok(())
    }

    fn play(&mut self, words: &mut Words) -> Result<()> {
        let (colour, turn) = (words.take(colour)?, words.take(vertex)?);
        let played = match self.game.is_foul(colour, turn) && !self.options.fouls_lose {
            true => Err(anyhow!("that point is forbidden to Black")),
            false => self.game.play(colour, turn),
        };
        played.map_err(|cause| self.refusal("illegal move", &cause))
    }

    fn undo(&mut self) -> Result<()> {
        self.game = self.game.without_last_move()?;
        Ok(())
    }

    fn set_clocks(&mut self, words: &mut Words) -> Result<()> {
        self.full_clock = PlayerClock::new(words.take(seconds)?, period(words)?);
        self.clocks = [self.full_clock; 2];
        Ok(())
    }

    fn correct_clock(&mut self, words: &mut Words) -> Result<()> {
        let clock = &mut self.clocks[words.take(colour)? as usize];
        *clock = Some(PlayerClock::showing(*clock, period(words)?));
        Ok(())
    }

    fn final_score(&self) -> Result<String> {
        Ok(match self.game.result().context("cannot score")? {
            Outcome::Win(Colour::Black) => "B+1".into(),
            Outcome::Win(Colour::White) => "W+1".into(),
            Outcome::Draw => "0".into(),
        })
    }

    /// Takes a file's name, which may hold spaces, and the number of the move to stop before.
    fn load(&mut self, words: &Words) -> Result<()> {
        let (file, moves) = match words.rest() {
            [] => return Err(anyhow!(SYNTAX_ERROR)),
            [file @ .., last] if !file.is_empty() && parsed::<usize>(last).is_some() => {
                (file.join(" "), last.parse::<usize>()?.saturating_sub(1))
            }
            file => (file.join(" "), usize::MAX),
        };
        let game = Game::load(Path::new(&file), self.options.rule, moves);
        self.game = game.map_err(|cause| self.refusal("cannot load file", &cause))?;
        Ok(())
    }

    /// Gives the rule, after changing it if one is named. The stones stay.
    fn rule(&mut self, words: &Words) -> Result<String> {
        if let Some(word) = words.rest().first() {
            let rule = word.parse()?;
            (self.game, self.options.rule) = (self.game.under(rule)?, Some(rule));
        }
        Ok(self.game.position().rule().to_string())
    }

    fn level(&mut self, words: &Words) -> Result<String> {
        if !words.rest().is_empty() {
            self.options.level = words.rest().join(" ").parse()?;
        }
        Ok(self.options.level.to_string())
    }
}

fn period(words: &mut Words) -> Result<Period> {
    Ok(Period { time: words.take(seconds)?, stones: words.take(parsed)? })
}

/// The response of a command that has nothing to tell.
fn empty<T>(_: T) -> String {
    String::new()
}

//! The dialogue: whose turn it is, what each command does, and the wait for the engine.

mod command;
mod console;
pub mod save;
mod view;

use std::{
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use command::{Command, HELP};
pub use console::{Console, MAX_LINE, Typed, time_left};
use pentad_core::{engine::Control, game::Point, opening::Action};
use pentad_records::FileFormat;
pub use view::GameView;

use super::{Ending, Game, GameClock};
use crate::{Session, name};

const DEFAULT_FILE: &str = "pentad-game.json";

pub struct Dialogue {
    game: Game,
    session: Session,
    /// Where the game is saved after every change.
    file: Option<PathBuf>,
    console: Box<dyn Console>,
    notes: Vec<String>,
    hint: Vec<Point>,
    /// When the human's turn began. Hints and mistakes do not restart it.
    turn_began: Option<Instant>,
    /// The clock before each action that the human has made since this dialogue began.
    earlier_clocks: Vec<GameClock>,
    has_left: bool,
}

impl Dialogue {
    pub fn new(
        game: Game,
        session: Session,
        file: Option<PathBuf>,
        console: Box<dyn Console>,
    ) -> Self {
        Self {
            game,
            session,
            file,
            console,
            notes: vec!["Points are written like h8. Type help for the commands.".into()],
            hint: Vec::new(),
            turn_began: None,
            earlier_clocks: Vec::new(),
            has_left: false,
        }
    }

    pub fn run(mut self) -> Result<()> {
        while !self.has_left {
            if self.game.is_humans_turn() || self.game.result().is_some() {
                self.humans_turn()?;
            } else {
                self.engines_turn()?;
            }
        }
        let farewell = self.view(&self.farewell(), &[]);
        self.console.close(&farewell)
    }

    fn view(&self, notes: &[String], hint: &[Point]) -> GameView {
        GameView::new(&self.game, notes, hint, self.console.has_colour())
    }

    fn engines_turn(&mut self) -> Result<()> {
        let view = self.view(&self.notes, &[]);
        let Some(action) = self.think(&view, Session::reply)? else { return Ok(()) };
        self.notes.push(view::announcement(&action));
        self.act(action)?;
        self.changed();
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        self.game.apply(action)?;
        self.notes.extend(view::rows_that_do_not_win(self.game.position()));
        Ok(())
    }

    fn humans_turn(&mut self) -> Result<()> {
        self.turn_began.get_or_insert_with(Instant::now);
        let view = self.view(&self.notes, &self.hint);
        self.notes.clear();
        match self.console.ask(&view.with_note(view::question(&self.game)), self.deadline())? {
            Typed::Line(line) => {
                if let Err(error) = line.parse().and_then(|command| self.obey(command)) {
                    self.notes.push(format!("Sorry: {error:#}."));
                }
            }
            Typed::Timeout => self.end(Ending::OutOfTime)?,
            Typed::Closed => self.has_left = true,
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Instant> {
        let limit = self.game.terms.turn_limit().filter(|_| self.game.result().is_none())?;
        self.turn_began?.checked_add(limit)
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Act(action) => {
                self.act(action)?;
                if let (Some(clock), Some(began)) = (&mut self.game.terms.clock, self.turn_began) {
                    self.earlier_clocks.push(*clock);
                    clock.press(began.elapsed());
                }
                self.changed();
            }
            Command::Undo => self.undo()?,
            Command::Level(level) => {
                self.game.terms.level = level;
                self.autosave();
            }
            Command::Hint => self.give_hint()?,
            Command::Draw => self.weigh_draw()?,
            Command::Resign => self.end(Ending::Resigned)?,
            Command::Rematch => self.rematch()?,
            Command::Save { path, replace } => self.save(path, replace)?,
            Command::Help => self.notes.push(HELP.into()),
            Command::Quit => self.has_left = true,
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let takes_action_back = self.game.ending.is_none();
        self.game.undo()?;
        if takes_action_back && let Some(clock) = self.earlier_clocks.pop() {
            self.game.terms.clock = Some(clock);
        }
        self.notes.push("Taken back.".into());
        self.changed();
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Result<()> {
        self.game.ensure_not_over()?;
        self.game.ending = Some(ending);
        self.changed();
        Ok(())
    }

    fn rematch(&mut self) -> Result<()> {
        self.game = self.game.rematch()?;
        self.earlier_clocks.clear();
        self.notes.push(format!("A new game: you start as {}.", self.game.human_colour()));
        // The finished game keeps its file.
        self.file = self.file.as_deref().and_then(save::next_name);
        self.notes.extend(self.file.iter().map(|file| format!("It is saved in {}.", name(file))));
        self.changed();
        Ok(())
    }

    fn changed(&mut self) {
        self.hint.clear();
        self.turn_began = None;
        self.autosave();
    }

    /// A failure must not end the game: the human can still save elsewhere.
    fn autosave(&mut self) {
        if let Some(Err(error)) = self.file.as_ref().map(|file| save::write(file, &self.game)) {
            self.notes.push(format!("The game is no longer being saved: {error:#}."));
            self.file = None;
        }
    }

    fn save(&mut self, path: Option<PathBuf>, replace: bool) -> Result<()> {
        let path = path.or(self.file.clone()).unwrap_or(DEFAULT_FILE.into());
        let (file, is_ours) = (name(&path), self.file.as_ref() == Some(&path));
        ensure!(replace || is_ours || !path.is_file(), "{file} exists; save! {file} replaces it");
        if let Some(format) = FileFormat::named_by(&path) {
            let (losses, backup) = save::export(&path, &self.game, format)?;
            self.notes.push(format!("Exported to {file}."));
            self.notes.extend(losses.iter().map(|loss| format!("That format drops {loss}.")));
            self.notes.extend(backup.map(|it| format!("The old file is now {}.", name(&it.path))));
        } else {
            save::write(&path, &self.game)?;
            self.notes.push(format!("Saved to {file}, which will follow every move."));
            self.file = Some(path);
        }
        Ok(())
    }

    fn give_hint(&mut self) -> Result<()> {
        let Some((action, score)) = self.consult(Session::hint)? else { return Ok(()) };
        let outlook = score.map(view::outlook).unwrap_or_default();
        self.notes.push(format!("Hint: {action}{outlook}."));
        self.hint = match action {
            Action::Place(points) | Action::Offer(points) => points,
            Action::Choose(point) => vec![point],
            _ => Vec::new(),
        };
        Ok(())
    }

    fn weigh_draw(&mut self) -> Result<()> {
        match self.consult(Session::takes_draw)? {
            Some(true) => self.end(Ending::DrawAgreed)?,
            Some(false) => self.notes.push("Pentad declines the draw.".into()),
            None => {}
        }
        Ok(())
    }

    /// Puts a question to the adviser, on the human's time.
    fn consult<T: Send>(
        &mut self,
        ask: fn(&mut Session, &Game, Option<Duration>, &Control) -> Result<T>,
    ) -> Result<Option<T>> {
        let left = self.deadline().map(|time| time.saturating_duration_since(Instant::now()));
        let view = self.view(&[], &self.hint);
        self.think(&view, |session, game, control| ask(session, game, left, control))
    }

    /// Runs `work` while the console stays alive. Gives nothing if the human leaves first.
    fn think<T: Send>(
        &mut self,
        view: &GameView,
        work: impl FnOnce(&mut Session, &Game, &Control) -> Result<T> + Send,
    ) -> Result<Option<T>> {
        let control = Control::new();
        thread::scope(|scope| {
            let worker = scope.spawn(|| work(&mut self.session, &self.game, &control));
            let stayed = self.console.wait(view, &|| worker.is_finished());
            self.has_left = !matches!(stayed, Ok(true));
            if self.has_left {
                control.stop();
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            Ok(stayed?.then_some(result))
        })
    }

    /// The result and the moves, and how to go on with them.
    fn farewell(&self) -> Vec<String> {
        let (position, verdict) = (self.game.position(), view::verdict(&self.game));
        let game = view::arguments(position);
        let next = match (&verdict, &self.file) {
            (None, Some(file)) => {
                Some(format!("Resume: pentad play --resume {}", shell_words::quote(&name(file))))
            }
            _ if position.moves().is_empty() || self.game.opening().is_some() => None,
            (None, None) => {
                let colour = self.game.human_colour().to_string().to_lowercase();
                Some(format!("Play on: pentad play --colour {colour} {game}"))
            }
            // Bare stones have no moves to review.
            (Some(_), _) => {
                position.is_plain_game().then(|| format!("Review: pentad analyze --review {game}"))
            }
        };
        verdict.into_iter().chain(next).collect()
    }
}

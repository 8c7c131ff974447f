//! A game between the human and the engine: the opening, the moves and the end. No I/O.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Level;
use crate::Limits;
use pentad_core::{
    game::{Colour, Outcome, Point, Position},
    opening::{Action, Choice, Opening, OpeningRule, Seat},
};
use pentad_records::Record;

/// What is fixed before the first move.
#[derive(Clone)]
pub struct Conditions {
    /// The rule, the board, and whatever was set up or played before the game.
    pub start: Position,
    pub opening: Option<OpeningRule>,
    /// With no opening rule, the first seat is Black.
    pub human: Seat,
}

/// The level and the limits, which may change during the game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub level: Level,
    pub engine_ms: u64,
    /// Replaces `engine_ms`.
    pub engine_nodes: Option<u64>,
    /// Zero for none.
    pub countdown_ms: u64,
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<GameClock>,
}

/// The human's time for the whole game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct GameClock {
    pub start_ms: u64,
    /// What each of their actions adds.
    pub increment_ms: u64,
    /// When their turn began.
    pub left_ms: u64,
}

impl GameClock {
    /// Ends a turn that took this long.
    pub fn press(&mut self, spent: Duration) {
        let left = self.left_ms.saturating_sub(spent.as_millis() as u64);
        self.left_ms = left.saturating_add(self.increment_ms);
    }
}

impl Default for Terms {
    fn default() -> Self {
        let level = Level::MEDIUM;
        Self {
            level,
            engine_ms: 2_000,
            engine_nodes: None,
            countdown_ms: 0,
            seed: None,
            clock: None,
        }
    }
}

impl Terms {
    pub fn limits(&self) -> Limits {
        self.engine_nodes
            .map(Limits::nodes)
            .unwrap_or_default()
            .or_time(Duration::from_millis(self.engine_ms))
    }

    /// The most that the human's turn may take.
    pub fn turn_limit(&self) -> Option<Duration> {
        let countdown = Some(self.countdown_ms).filter(|&time| time > 0);
        let left = self.clock.map(|clock| clock.left_ms);
        countdown.into_iter().chain(left).min().map(Duration::from_millis)
    }
}

/// An end that the stones do not show. The engine neither resigns nor runs out of time.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Resigned,
    OutOfTime,
    DrawAgreed,
}

pub struct Game {
    pub terms: Terms,
    pub ending: Option<Ending>,
    conditions: Conditions,
    opening: Option<Opening>,
    position: Position,
    history: Vec<(Seat, Action)>,
}

impl Game {
    pub fn new(conditions: Conditions, terms: Terms) -> Result<Self> {
        let (position, opening) = (conditions.start.clone(), conditions.opening);
        let (rule, size) = (position.rule(), position.size());
        let is_empty = position == Position::new(rule, size);
        ensure!(opening.is_none() || is_empty, "an opening rule needs an empty board");
        let opening = opening.map(|opening| Opening::new(opening, rule, size)).transpose()?;
        Ok(Self { terms, ending: None, conditions, opening, position, history: Vec::new() })
    }

    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.history.iter().map(|(_, action)| action)
    }

    /// The opening, until it is over.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.to_act().is_some())
    }

    pub fn human_colour(&self) -> Colour {
        if self.seat(Colour::Black) == self.conditions.human {
            Colour::Black
        } else {
            Colour::White
        }
    }

    pub fn is_humans_turn(&self) -> bool {
        self.to_act() == self.conditions.human
    }

    fn to_act(&self) -> Seat {
        self.opening().and_then(Opening::to_act).unwrap_or(self.seat(self.position.to_move()))
    }

    fn seat(&self, colour: Colour) -> Seat {
        match (&self.opening, colour) {
            (Some(opening), _) => opening.seat(colour),
            (None, Colour::Black) => Seat::First,
            (None, Colour::White) => Seat::Second,
        }
    }

    /// The outcome and its reason, once the game is over.
    pub fn result(&self) -> Option<(Outcome, String)> {
        let (human, position) = (self.human_colour(), &self.position);
        Some(match (position.outcome(), self.ending) {
            (Some(Outcome::Win(colour)), _) => {
                (Outcome::Win(colour), format!("{colour} made five"))
            }
            (Some(Outcome::Draw), _) => (Outcome::Draw, "The board is full".into()),
            (_, Some(Ending::Resigned)) => (Outcome::Win(!human), format!("{human} resigned")),
            (_, Some(Ending::OutOfTime)) => {
                (Outcome::Win(!human), format!("{human} ran out of time"))
            }
            (_, Some(Ending::DrawAgreed)) => (Outcome::Draw, "A draw was agreed".into()),
            _ => (position.game_result()?, "Black has only forbidden points left".into()),
        })
    }

    pub fn ensure_not_over(&self) -> Result<()> {
        ensure!(self.result().is_none(), "the game is over");
        Ok(())
    }

    /// Acts for whoever's turn it is. An error changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<()> {
        self.ensure_not_over()?;
        let (seat, action) = (self.to_act(), self.as_meant(action));
        match (self.opening.as_mut().filter(|opening| opening.to_act().is_some()), &action) {
            (Some(opening), _) => {
                opening.apply(action.clone())?;
                self.position = opening.position().clone();
            }
            (None, Action::Place(points)) if points.len() == 1 => self.play(points[0])?,
            (None, Action::Pass) => self.position.pass(),
            (None, _) => bail!("now you must place one stone, such as h8"),
        }
        self.history.push((seat, action));
        Ok(())
    }

    /// Bare points are an offer or a choice where they can be nothing else.
    fn as_meant(&self, action: Action) -> Action {
        let choices = self.opening().map(Opening::choices).unwrap_or_default();
        match action {
            Action::Place(points) if choices.contains(&Choice::Offer(points.len())) => {
                Action::Offer(points)
            }
            Action::Place(points) if choices == [Choice::Choose] && points.len() == 1 => {
                Action::Choose(points[0])
            }
            action => action,
        }
    }

    fn play(&mut self, point: Point) -> Result<()> {
        let is_forbidden = self.position.is_free(point) && !self.position.is_legal(point);
        ensure!(
            !is_forbidden,
            "{point} is forbidden to Black: it makes a double three, a double four or an overline"
        );
        Ok(self.position.play(point)?)
    }

    /// Goes back to before the human's last action, or before a resignation, timeout or draw.
    pub fn undo(&mut self) -> Result<()> {
        if self.ending.take().is_some() {
            return Ok(());
        }
        let Some(last) = self.history.iter().rposition(|&(seat, _)| seat == self.conditions.human)
        else {
            bail!("you have no move to take back");
        };
        let mut earlier = Self::new(self.conditions.clone(), self.terms)?;
        self.actions().take(last).try_for_each(|action| earlier.apply(action.clone()))?;
        *self = earlier;
        Ok(())
    }

    /// The next game, from the same start with the seats exchanged.
    pub fn rematch(&self) -> Result<Self> {
        ensure!(self.result().is_some(), "finish this game first, or resign");
        let is_playable = self.conditions.start.game_result().is_none();
        ensure!(is_playable, "this game was over at its start, so a rematch would be too");
        let conditions = Conditions { human: !self.conditions.human, ..self.conditions.clone() };
        let clock = self.terms.clock.map(|clock| GameClock { left_ms: clock.start_ms, ..clock });
        let seed = self.terms.seed.map(|seed| seed.wrapping_add(1));
        Self::new(conditions, Terms { clock, seed, ..self.terms })
    }

    pub fn record(&self) -> Record {
        let mut record = Record::from(&self.position);
        let name = |colour| match colour == self.human_colour() {
            true => Some("Human".to_owned()),
            false => Some(format!("Pentad, {}", self.terms.level.title())),
        };
        (record.black, record.white) = (name(Colour::Black), name(Colour::White));
        (record.outcome, record.reason) = self.result().unzip();
        record
    }
}

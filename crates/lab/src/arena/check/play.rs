//! Trials at the board: the rule, the clock, the memory and a short game.

use std::time::{Duration, Instant};

use anyhow::Result;
use pentad_core::game::{Colour, Point, Position, format_moves};
use pentad_results::{Fixture, GameClock, MatchConditions};

use super::{
    Examiner, Grade, Setback, Trial,
    positions::{Puzzle, quiet, right_answers},
    require, within,
};
use crate::arena::{
    League,
    brain::{ChildBrain, Halt},
    referee::{Referee, ask_point},
};

/// Less than any league gives, and more than a brain needs to be there at all.
const LITTLE_MEMORY: u64 = 100 << 20;
/// The moves of a game, if there is time for them.
const GAME_MOVES: u64 = 24;

/// What a new process did with one position.
struct Answer {
    point: Point,
    ms: u64,
    peak_memory: Option<u64>,
}

impl Examiner<'_> {
    /// Returns whether a move came for each position.
    pub(super) fn try_positions(&mut self, league: League) -> Result<bool> {
        let conditions = self.conditions(league)?;
        for puzzle in Puzzle::all(league.rule) {
            let position = puzzle.position(league.rule, league.size());
            let answer = match self.ask(&conditions, &position, Duration::ZERO)? {
                Ok(answer) => answer,
                Err(setback) => {
                    self.note::<()>(Some(league), puzzle.trial, Grade::Failure, Err(setback));
                    return Ok(false);
                }
            };
            self.slowest_ms = self.slowest_ms.max(answer.ms);
            self.peak_memory = self.peak_memory.max(answer.peak_memory);
            let grade = if position.is_legal(answer.point) { puzzle.grade } else { Grade::Failure };
            self.note(Some(league), puzzle.trial, grade, judge(&position, answer.point));
        }
        Ok(true)
    }

    /// The league's own time for a move, but little left of the game's.
    pub(super) fn try_low_clock(&mut self, league: League) -> Result<()> {
        let limits = league.limits(self.check.tolerance_ms);
        let conditions = MatchConditions { limits, ..self.conditions(league)? };
        let spent = limits.game_ms.unwrap_or(0).saturating_sub(self.check.turn_ms);
        let position = quiet(league.rule, league.size());
        let answer = self.ask(&conditions, &position, Duration::from_millis(spent))?;
        self.note(None, "hurries when time_left is low", Grade::Failure, answer);
        Ok(())
    }

    /// Short searches fill no large table, so a smaller limit shows whether the brain heeds one.
    pub(super) fn try_little_memory(&mut self, league: League) -> Result<()> {
        let mut conditions = self.conditions(league)?;
        conditions.brains[0].info.push(format!("max_memory {LITTLE_MEMORY}"));
        conditions.limits.turn_ms = Some(5 * self.check.turn_ms);
        let answer = self.ask(&conditions, &quiet(league.rule, league.size()), Duration::ZERO)?;
        let peak = answer.map(|answer| answer.peak_memory).transpose();
        if let Some(kept) = peak.map(|peak| within(peak?, LITTLE_MEMORY)) {
            self.note(None, "keeps to a smaller max_memory", Grade::Warning, kept);
        }
        Ok(())
    }

    /// The game is cut to its share of the time, with this many still to play.
    pub(super) fn try_game(&mut self, league: League, games_left: usize) -> Result<()> {
        let conditions = self.conditions(league)?;
        let launch = |number| ChildBrain::launch(&conditions, number, &self.stop);
        let mut brains = [launch(0)?, launch(1)?];
        let share = self.deadline.saturating_duration_since(Instant::now()) / games_left as u32;
        let for_moves = share.saturating_sub(3 * self.start_up).as_millis() as u64;
        let pace = 3 * self.slowest_ms.max(self.check.turn_ms) / 2;
        let position = quiet(league.rule, league.size());
        let stones = position.moves().len() + (for_moves / pace).clamp(4, GAME_MOVES) as usize;
        // The brains are not told of this end, so that they play as they would in a league.
        let cut = MatchConditions { draw_after: Some(stones), ..conditions };
        let fixture = Fixture { round: 0, seats: [0, 1] };
        let game = Referee::new(&cut, fixture, brains.each_mut(), position).play();
        let played = game.ok_or(Halt::Stopped.into()).and_then(|game| {
            for colour in Colour::BOTH {
                let times = game.thoughts_of(colour).map(|thought| thought.ms.into());
                self.slowest_ms = times.fold(self.slowest_ms, u64::max);
                self.peak_memory = self.peak_memory.max(game.peak_memory[colour as usize]);
            }
            require(!game.ending.is_fault(), || {
                format!("{} after {}: {}", game.ending, format_moves(&game.moves), game.detail)
            })
        });
        self.note(Some(league), "plays a game against itself", Grade::Failure, played);
        Ok(())
    }

    fn ask(
        &mut self,
        conditions: &MatchConditions,
        position: &Position,
        spent: Duration,
    ) -> Result<Trial<Answer>> {
        let mut brain = ChildBrain::launch(conditions, 0, &self.stop)?;
        let mut clock = GameClock::new(conditions.limits);
        clock.charge(spent);
        let began = Instant::now();
        let ready = brain.new_game(conditions);
        self.start_up = self.start_up.max(began.elapsed());
        let asked = ready.and_then(|()| ask_point(&mut brain, position, &mut clock));
        Ok(asked.map_err(Setback::from).map(|(point, thought)| Answer {
            point,
            ms: thought.ms.into(),
            peak_memory: brain.take_peak_memory(),
        }))
    }
}

fn judge(position: &Position, point: Point) -> Trial {
    let right = right_answers(position);
    require(right.contains(&point), || {
        let why = match point {
            _ if !position.is_free(point) => "which is taken".into(),
            _ if !position.is_legal(point) => "which is forbidden".into(),
            _ => format!("not {}", Vec::from_iter(right.iter().map(Point::to_string)).join(" or ")),
        };
        format!("after {} it played {point}, {why}", format_moves(position.moves()))
    })
}

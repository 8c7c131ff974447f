//! One endless series of the teacher's games against itself, and of short forks from them.

use std::mem::take;

use pentad_core::{
    board::Board,
    game::{Point, Position},
    score::{self, DECISIVE},
    search::appraise::Notes,
};
use pentad_lab::training::{League, Walk, choices, samples::SampleMove};
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    lines::Line,
    record::{Record, Value},
    situation::Situation,
    tree::{Answer, Node},
};

/// λ: how much of a position's target comes from the next position's.
const HINDSIGHT: f32 = 0.75;
/// A position's target is final once so many plies have followed it.
const HORIZON: usize = 20;
/// The descents between two batches.
const DESCENTS: u32 = 4;
/// Positions up to this logit are open, and forks leave from them.
pub const OPEN: f32 = 2.5;
/// A start past this logit is given up after one move.
const LOPSIDED_START: f32 = 1.3;
const OPEN_POSITIONS_A_FORK: usize = 7;
const MOVES_OF_A_FORK: usize = 4;

/// How hard the games are played. It changes as the teacher learns.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Effort {
    /// The teacher's descents for a move. With none, the engine alone plays.
    pub descents: u32,
    /// The engine's nodes for a move.
    pub nodes: u32,
    /// The share of the engine's score in a position's value.
    pub trust: f32,
}

/// A searched position whose target still waits for later ones.
struct Step {
    record: Record,
    value: Value,
    knows_draws: bool,
    is_proven: bool,
}

pub struct Game {
    league: League,
    rng: Xoshiro256PlusPlus,
    position: Position,
    board: Board,
    tree: Node,
    /// The engine's move for the position, once it has been asked.
    hint: Option<SampleMove>,
    descents: u32,
    /// One for each ply.
    steps: Vec<Option<Step>>,
    /// The last game that was played to its end, or this one.
    trunk: Line,
    forks_left: usize,
    /// In a short fork, the moves that it has yet to search.
    moves_left: Option<usize>,
    pub questions: Vec<Record>,
    pub samples: Vec<Record>,
    pub lines: Vec<Line>,
}

impl Game {
    pub fn new(league: League, mut rng: Xoshiro256PlusPlus) -> Self {
        let position = league.any_opening(&mut rng);
        let (tree, hint, descents, steps, forks_left, moves_left) = Default::default();
        let (questions, samples, lines) = Default::default();
        let (board, trunk) = (Board::from(&position), Line::from(&position));
        Self {
            league,
            rng,
            position,
            board,
            tree,
            hint,
            descents,
            steps,
            trunk,
            forks_left,
            moves_left,
            questions,
            samples,
            lines,
        }
    }

    /// Takes the answers to its last questions, and plays on until it has new ones or has made a move.
    pub fn advance(&mut self, answers: &[Answer], effort: Effort, notes: &mut Notes) {
        self.questions.clear();
        let was_evaluated = self.tree.is_evaluated();
        self.tree.receive(answers, self.board.size().width());
        if let Some(hint) = &self.hint {
            if !was_evaluated {
                self.tree.become_root(&hint.choices, &mut self.rng);
            }
            if self.descents >= effort.descents || self.tree.is_proven {
                self.play_teachers_move(effort, notes);
            }
        }
        if self.hint.is_some() || self.consult_engine(effort, notes) {
            let descents = if self.tree.is_evaluated() { DESCENTS } else { 1 };
            // Descents that end in a known result, or meet each other, cost the GPU nothing.
            for _ in 0..2 * descents {
                if self.questions.len() < descents as usize {
                    self.tree.descend(&mut self.board, &mut self.questions);
                }
            }
            self.descents += self.questions.len().max(1) as u32;
        }
    }

    /// Plays on to an open position and searches it. Returns whether that is left to the teacher.
    fn consult_engine(&mut self, effort: Effort, notes: &mut Notes) -> bool {
        loop {
            match Situation::of(&mut self.board) {
                Situation::Settled(value) => self.end_line(Some(value), notes),
                Situation::WinByFours(_) => self.end_line(Some(Value::WON), notes),
                Situation::Forced(blocks) if blocks.len() == 1 => self.play(blocks[0], None),
                Situation::Forced(_) | Situation::Open(_) => break,
            }
        }
        let Some(hint) = Walk(notes.appraiser(&self.position)).search() else {
            self.end_line(None, notes);
            return false;
        };
        let Some(score) = hint.score else {
            self.play(hint.point, None);
            return false;
        };
        let is_proven = i32::from(score).abs() >= DECISIVE;
        if is_proven || effort.descents == 0 {
            let mut record = Record::of(&self.board, &choices(&self.board));
            record.set_chance(hint.point, 1.0);
            hint.choices.iter().for_each(|one| record.set_chance(one.point, one.chance()));
            let value = Value { win: win_chance(score), draw: 0.0 };
            let step = Step { record, value, knows_draws: is_proven, is_proven };
            self.play_searched(hint.point, step, notes);
            return false;
        }
        if self.tree.is_evaluated() {
            self.tree.become_root(&hint.choices, &mut self.rng);
        }
        self.hint = Some(hint);
        true
    }

    fn play_teachers_move(&mut self, effort: Effort, notes: &mut Notes) {
        let Some(SampleMove { point, score: Some(score), .. }) = self.hint else { return };
        let mut record = Record::of(&self.board, &choices(&self.board));
        self.tree.improved_policy().for_each(|(point, chance)| record.set_chance(point, chance));
        let (value, is_proven) = (self.tree.value, self.tree.is_proven);
        let trust = if is_proven { 0.0 } else { effort.trust };
        let value = value.towards(Value { win: win_chance(score), ..value }, trust);
        let step = Step { record, value, knows_draws: true, is_proven };
        self.play_searched(self.tree.best().unwrap_or(point), step, notes);
    }

    fn play_searched(&mut self, point: Point, step: Step, notes: &mut Notes) {
        let (value, knows_draws) = (step.value, step.knows_draws);
        let is_first = self.moves_left.is_none() && self.trunk.is_unsearched();
        match &mut self.moves_left {
            Some(left) => *left -= 1,
            None => self.trunk.mark(self.position.moves().len(), value.logit().abs() < OPEN),
        }
        self.play(point, Some(step));
        let is_dead = value.draw > 0.95 && self.rng.random_ratio(1, 8);
        let is_lopsided = is_first && value.logit().abs() > LOPSIDED_START;
        if self.moves_left == Some(0) || is_dead || is_lopsided {
            self.end_line(None, notes);
        } else if knows_draws && self.steps.len() >= HORIZON + 8 {
            self.label(None, 8);
        }
    }

    fn play(&mut self, point: Point, step: Option<Step>) {
        self.position.play(point).expect("only free points are picked");
        self.board.play(point);
        self.tree = take(&mut self.tree).after(point);
        self.steps.push(step);
        (self.hint, self.descents) = (None, 0);
    }

    /// Turns the oldest `plies` into samples by TD(λ), given what the position now is worth.
    fn label(&mut self, mut later: Option<Value>, plies: usize) {
        for step in self.steps.iter_mut().rev() {
            later = later.map(Value::flipped);
            let Some(step) = step else { continue };
            let target = later.filter(|_| !step.is_proven).map_or(step.value, |later| {
                let draw = if step.knows_draws { step.value.draw } else { later.draw };
                Value { draw, ..step.value }.towards(later, HINDSIGHT)
            });
            step.record.set_value(Some(target));
            later = Some(target);
        }
        for step in self.steps.drain(..plies).flatten() {
            if !step.is_proven || self.rng.random() {
                self.samples.push(step.record);
            }
        }
    }

    fn end_line(&mut self, result: Option<Value>, notes: &mut Notes) {
        self.label(result, self.steps.len());
        if self.moves_left.is_none() {
            self.trunk.position = self.position.clone();
            self.forks_left = self.trunk.open().count().min(60) / OPEN_POSITIONS_A_FORK;
            self.lines.extend(Some(self.trunk.clone()).filter(|_| self.forks_left > 0));
        }
        let open: Vec<_> = self.trunk.open().collect();
        match open.choose(&mut self.rng).filter(|_| self.forks_left > 0) {
            Some(&stones) => self.fork(stones, notes),
            None => (self.position, self.moves_left) = (self.league.any_opening(&mut self.rng), None),
        }
        if self.moves_left.is_none() {
            self.trunk = Line::from(&self.position);
        }
        self.board = Board::from(&self.position);
        (self.tree, self.hint, self.descents) = Default::default();
    }

    /// Leaves the trunk by a few moves from the engine's policy. The last fork may go to the end.
    fn fork(&mut self, stones: usize, notes: &mut Notes) {
        self.position = self.trunk.at(stones);
        let mut walk = Walk(notes.appraiser(&self.position));
        for _ in 0..self.rng.random_range(1..=6) {
            let Some(step) = walk.draw(None, 1.3, &mut self.rng) else { break };
            walk.play(step.point);
            self.position.play(step.point).expect("only free points are picked");
            if crate::walks::is_lopsided(&mut walk, 400) {
                break;
            }
        }
        self.forks_left -= 1;
        let is_whole = self.forks_left == 0 && self.rng.random_ratio(1, 3);
        self.moves_left = (!is_whole).then_some(MOVES_OF_A_FORK);
    }
}

pub fn win_chance(score: i16) -> f32 {
    score::of_value(score.into()).win_chance() as f32
}

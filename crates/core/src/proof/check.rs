//! Plays a proof out against every reply, with no notion of a three.

use std::{collections::HashSet, time::Duration};

use crate::time::Instant;
use smallvec::SmallVec;

use super::Kind;
use super::{Proof, ProofNode};
use crate::game::{Colour, DIRECTIONS, Point, Position};

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The proof is false.
    #[error("the proof is false: {}, {flaw}", describe(line))]
    #[non_exhaustive]
    Refuted {
        /// The moves that refute it, from the position that it is about.
        line: Vec<Point>,
        /// What goes wrong at their end.
        flaw: Flaw,
    },
    /// The position has a winning row already, or is full.
    #[error("the game is already over")]
    GameOver,
    /// The check did not finish, so the proof may be true or false.
    #[error("the time ran out before the proof was checked")]
    OutOfTime,
}

/// How a proof fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The proof refers to a node that it does not hold.
    #[error("it refers to node {0}, which does not exist")]
    NoSuchNode(usize),
    /// The next attack is off the board, on a stone or forbidden.
    #[error("its next move, {0}, is illegal")]
    IllegalAttack(Point),
    /// The last reply has no node, and the attacker cannot win at once.
    #[error("it has no answer")]
    NoAnswer,
    /// The last reply wins.
    #[error("the defender has won")]
    DefenderWins,
    /// No room is left for a reply and a win.
    #[error("the board fills up")]
    BoardFills,
    /// A win by fours has another kind of attack.
    #[error("its move {0} is no four, though it claims a win by fours")]
    NoFour(Point),
    /// A win by fours and threats has a quiet attack.
    #[error("its move {0} threatens no win by fours, though it claims a win by threats")]
    NoThreat(Point),
}

fn describe(line: &[Point]) -> String {
    let moves: Vec<_> = line.iter().map(Point::to_string).collect();
    if line.is_empty() { "at the start".into() } else { format!("after {}", moves.join(" ")) }
}

impl Proof {
    /// Checks, within `time` if given, that this wins for the side to move against every defence.
    pub fn check(&self, position: &Position, time: Option<Duration>) -> Result<(), CheckError> {
        self.check_as(Kind::Deep, position, time)
    }

    /// Like [`check`](Self::check), but every attack must also be one that `kind` allows.
    ///
    /// [`Kind::Deep`] allows any. Whether a shorter win exists is not looked into.
    pub fn check_as(
        &self,
        kind: Kind,
        position: &Position,
        time: Option<Duration>,
    ) -> Result<(), CheckError> {
        if position.outcome().is_some() {
            return Err(CheckError::GameOver);
        }
        let fives = |colour| position.free_points().filter(|&p| position.wins(p, colour)).collect();
        let attacker = position.to_move();
        let mut checker = Checker {
            nodes: &self.nodes,
            kind,
            position: position.clone(),
            start: position.moves().len(),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            steps: 0,
            checked: HashSet::new(),
        };
        checker.attack(0, &fives(attacker), &fives(!attacker))
    }
}

/// Points where a side could win with one move when they were last looked at.
pub(super) type Fives = SmallVec<[Point; 4]>;
/// The stones played since the start, sorted, and whether each is the attacker's.
pub(super) type Stones = Vec<(bool, Point)>;

pub(super) struct Checker<'a> {
    pub nodes: &'a [ProofNode],
    pub kind: Kind,
    pub position: Position,
    /// The number of stones that the proof starts from.
    start: usize,
    deadline: Option<Instant>,
    steps: u64,
    /// Nodes that hold, each with the stones played since the start.
    checked: HashSet<(usize, Stones)>,
}

impl Checker<'_> {
    /// Bounds the memory to a few hundred megabytes. Forgetting costs only time.
    pub const MAX_CHECKED: usize = 1 << 20;

    pub fn watch_clock(&mut self) -> Result<(), CheckError> {
        self.steps += 1;
        if self.steps % 1024 == 1 && self.deadline.is_some_and(|time| Instant::now() >= time) {
            return Err(CheckError::OutOfTime);
        }
        Ok(())
    }

    pub fn attack(&mut self, index: usize, ours: &Fives, theirs: &Fives) -> Result<(), CheckError> {
        self.watch_clock()?;
        let node = self.nodes.get(index).ok_or_else(|| self.refute(Flaw::NoSuchNode(index)))?;
        if !self.position.is_legal(node.attack) {
            return Err(self.refute(Flaw::IllegalAttack(node.attack)));
        }
        if self.position.wins(node.attack, self.position.to_move()) {
            return Ok(());
        }
        self.after(node.attack, |checker| {
            let ours = checker.fives_after(node.attack, ours);
            checker.defend(index, &ours, theirs)
        })
    }

    fn defend(&mut self, index: usize, ours: &Fives, theirs: &Fives) -> Result<(), CheckError> {
        let defender = self.position.to_move();
        if let Some(&five) = theirs.iter().find(|&&point| self.is_five(point, defender)) {
            return self.after(five, |checker| Err(checker.refute(Flaw::DefenderWins)));
        }
        if !self.has_room() {
            return Err(self.refute(Flaw::BoardFills));
        }
        if let Some(&five) = ours.first() {
            return self.stoppers(five).into_iter().try_for_each(|to| self.reply(index, to, ours));
        }
        let key = (index, self.new_stones());
        let attack = self.nodes[index].attack;
        if matches!(self.kind, Kind::Vcf | Kind::ShortestVcf) {
            return Err(self.refute(Flaw::NoFour(attack)));
        }
        if !self.checked.contains(&key) {
            if self.kind == Kind::Vct && !self.is_threat(index)? {
                return Err(self.refute(Flaw::NoThreat(attack)));
            }
            let replies: Vec<_> = self.position.free_points().collect();
            replies.into_iter().try_for_each(|reply| self.reply(index, reply, ours))?;
            if self.checked.len() >= Self::MAX_CHECKED {
                self.checked.clear();
            }
            self.checked.insert(key);
        }
        Ok(())
    }

    fn reply(&mut self, index: usize, reply: Point, ours: &Fives) -> Result<(), CheckError> {
        if !self.position.is_legal(reply) {
            return Ok(());
        }
        self.after(reply, |checker| {
            if ours.iter().any(|&point| checker.is_five(point, checker.position.to_move())) {
                return Ok(());
            }
            let answer = checker.nodes[index].answer(reply);
            let answer = answer.ok_or_else(|| checker.refute(Flaw::NoAnswer))?;
            checker.attack(answer, &Fives::new(), &checker.fives_after(reply, &Fives::new()))
        })
    }

    /// Only a stone on a five's point or at an end of its row can change whether it wins.
    pub fn stoppers(&self, five: Point) -> Fives {
        let attacker = !self.position.to_move();
        let runs = DIRECTIONS.iter().map(|&line| self.position.run(five, attacker, line));
        let winning = runs.filter(|&(run, _)| self.position.rule().wins(run));
        [five].into_iter().chain(winning.take(1).flat_map(|(_, ends)| ends).flatten()).collect()
    }

    /// The fives of the side that has just played `stone`. New ones end one of its rows.
    pub fn fives_after(&self, stone: Point, before: &Fives) -> Fives {
        let colour = !self.position.to_move();
        let ends = DIRECTIONS.iter().flat_map(|&line| self.position.run(stone, colour, line).1);
        let suspects = before.iter().copied().chain(ends.flatten());
        suspects.filter(|&point| self.is_five(point, colour)).collect()
    }

    /// Whether the board has room for a reply and a five.
    pub fn has_room(&self) -> bool {
        self.position.size().area() - self.position.moves().len() >= 2
    }

    pub fn is_five(&self, point: Point, colour: Colour) -> bool {
        self.position.is_free(point) && self.position.wins(point, colour)
    }

    pub fn new_stones(&self) -> Stones {
        let line = self.position.moves()[self.start..].iter().enumerate();
        let mut stones: Vec<_> = line.map(|(ply, &point)| (ply % 2 == 0, point)).collect();
        stones.sort_unstable();
        stones
    }

    pub fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(point).expect("only free points are played");
        let seen = look(self);
        self.position.undo();
        seen
    }

    fn refute(&self, flaw: Flaw) -> CheckError {
        CheckError::Refuted { line: self.position.moves()[self.start..].to_vec(), flaw }
    }
}

//! The checker. It knows the bare rules, from `game`, and takes nothing on trust: the moves that a
//! [`Finder`] suggests for a leaf are checked like stored ones.
//!
//! Its one short cut is the relevance [`Zone`]. The defender passes first, and the zone of the win that
//! follows says which replies need a look of their own.

mod grid;
mod memo;
mod refutation;
mod scribe;
mod zone;

use std::sync::Arc;

pub use grid::Grid;
pub use memo::Memo;
use memo::StoneSets;
use pentad_core::game::{Colour, Move, Point, Position, Rule, Symmetry};
pub use refutation::{Counterexample, StrategyFlaw};
pub use scribe::Scribe;
pub use zone::{Places, Zone};

use crate::plan::{Plan, PlanStep};

/// Suggests the moves that a plan leaves to the solver.
pub trait Finder {
    /// The first step of a win by fours, in the position after these moves from the root.
    fn find(&mut self, line: &[Move]) -> Option<Arc<PlanStep>>;
}

/// That a plan wins in a position.
#[derive(Clone, Debug)]
pub struct Lemma {
    pub zone: Zone,
    /// No defence lasts longer, the five included.
    pub plies: u16,
    /// What a [`Scribe`] has written down.
    pub script: Option<Arc<PlanStep>>,
}

impl Lemma {
    fn of_one_move(zone: Zone) -> Self {
        Self { zone, plies: 1, script: None }
    }

    fn include(&mut self, other: &Self) {
        self.zone.include(&other.zone);
        self.plies = self.plies.max(other.plies);
    }
}

pub type CheckResult = Result<Lemma, Counterexample>;

/// The latest replies that are being answered like a pass. The position without some of them has
/// probably been checked already.
type Strays = [Option<Point>; 3];

#[derive(Clone, Copy, Default)]
struct Frame {
    strays: Strays,
    /// With the defender to move, the attack that follows a pass.
    idle_attack: Option<Point>,
}

pub struct Checker<F> {
    pub finder: F,
    /// Takes no short cut: plays out every legal reply, at every turn.
    pub is_exhaustive: bool,
    /// Where a pass refutes a plan, looks for a real move that does.
    pub avoids_passes: bool,
    /// Only watches.
    pub scribe: Option<Scribe>,
    grid: Grid,
    attacker: Colour,
    line: Vec<Move>,
    stones: StoneSets,
    /// One more than `line` has moves.
    frames: Vec<Frame>,
    memo: Arc<Memo>,
}

impl<F: Finder> Checker<F> {
    /// A checker of wins for the side to move in `root`, which no other root's `memo` may serve.
    pub fn new(root: &Position, finder: F, memo: Arc<Memo>) -> Self {
        Self {
            finder,
            is_exhaustive: false,
            avoids_passes: false,
            scribe: None,
            grid: Grid::new(root),
            attacker: root.to_move(),
            line: Vec::new(),
            stones: StoneSets::default(),
            frames: vec![Frame::default()],
            memo,
        }
    }

    /// Checks a plan, with the attacker to move.
    pub fn attack(&mut self, plan: &Plan) -> CheckResult {
        if let Some(five) = self.grid.five(self.attacker) {
            return Ok(self.lemma_of_five(five));
        }
        match plan {
            Plan::Step(step) => self.strike(step.attack, step),
            Plan::Fours => self.remembering(plan, |checker| {
                let step = checker.finder.find(&checker.line);
                let step = step.ok_or_else(|| checker.refute(StrategyFlaw::NoAnswer))?;
                checker.strike(step.attack, &step)
            }),
        }
    }

    fn lemma_of_five(&self, five: Point) -> Lemma {
        let mut zone = Zone::new();
        match self.position().rule() {
            Rule::Freestyle | Rule::Standard | Rule::Renju => zone.need(five),
            // A stone at an end of the row may seal it.
            _ => Grid::star(five).for_each(|point| zone.need(point)),
        }
        Lemma::of_one_move(zone)
    }

    /// Plays `attack`, and meets the replies as `step` says.
    fn strike(&mut self, attack: Point, step: &Arc<PlanStep>) -> CheckResult {
        if !self.position().is_legal(attack) {
            return Err(self.refute(StrategyFlaw::IllegalAttack(attack)));
        }
        let mut lemma = self.after(attack.into(), |checker| checker.defend(step))?;
        lemma.plies += 2;
        lemma.zone.need(attack);
        lemma.script = lemma.script.and_then(|rest| self.scribe.as_mut()?.open(attack, rest));
        // Whether such threes count can depend on a stone anywhere.
        if self.position().rule().restricts(self.attacker)
            && self.grid.looks_like_a_double_three(attack)
        {
            lemma.zone.need_everything();
        }
        Ok(lemma)
    }

    /// Checks a step whose attack has been played. The plies count from the next attack.
    pub fn defend(&mut self, step: &Arc<PlanStep>) -> CheckResult {
        if let Some(five) = self.grid.five(!self.attacker) {
            return self
                .after(five.into(), |checker| Err(checker.refute(StrategyFlaw::DefenderWins)));
        }
        if let Some(five) = self.grid.five(self.attacker) {
            let lemma = self.lemma_of_five(five);
            return self.meet(lemma.zone.points(&self.grid), step, lemma);
        }
        self.remembering(&Plan::Step(step.clone()), |checker| {
            let mut lemma = checker.answer_pass(step)?;
            let mut replies = lemma.zone.points(&checker.grid);
            step.replies.iter().for_each(|&(reply, _)| replies.insert(reply));
            lemma.zone.admit_any_stone();
            checker.meet(replies, step, lemma)
        })
    }

    /// Checks a step's answer to a pass.
    pub fn answer_pass(&mut self, step: &Arc<PlanStep>) -> CheckResult {
        self.expect(&step.otherwise);
        self.after(Move::Pass, |checker| checker.attack(&step.otherwise)).map_err(|by_pass| {
            let is_unlisted = |&reply: &Point| step.listed(reply).is_none();
            let far = self.position().free_points().find(is_unlisted);
            let far = far.filter(|_| self.avoids_passes);
            far.and_then(|reply| self.reply(reply, step).err()).unwrap_or(by_pass)
        })
    }

    /// Checks `replies`. What `lemma` says holds for all others.
    fn meet(&mut self, replies: Places, step: &Arc<PlanStep>, mut lemma: Lemma) -> CheckResult {
        lemma.zone.include_turn(&self.grid, !self.attacker);
        let mut replies = replies.free_on(&self.grid);
        if self.is_exhaustive {
            replies = self.position().free_points().collect();
        }
        if step.is_mirrored {
            replies.retain(|&mut reply| mirror(self.position(), step, reply).is_none());
            lemma.zone.need_everything(); // An extra stone would break the symmetry.
        }
        let mut scripts = Vec::new();
        for reply in replies {
            let answer = self.reply(reply, step)?;
            lemma.include(&answer);
            scripts.extend(answer.script.map(|script| (reply, script)));
        }
        if let Some(scribe) = &mut self.scribe {
            lemma.script = scribe.join(self.grid.position(), step, &scripts, lemma.script);
        }
        Ok(lemma)
    }

    /// Checks a step's answer to a reply on a free point.
    pub fn reply(&mut self, reply: Point, step: &Arc<PlanStep>) -> CheckResult {
        if !self.position().is_legal(reply) {
            let mut zone = Zone::new();
            zone.need_everything(); // A stone anywhere might make it legal.
            return Ok(Lemma::of_one_move(zone));
        }
        self.after(reply.into(), |checker| match step.listed(reply) {
            Some(plan) => checker.attack(plan),
            None => match checker.grid.gap_left_by(reply) {
                Some(gap) if step.otherwise.attack() != Some(gap) => checker.meet_four(gap, step),
                _ => checker.attack(&step.otherwise),
            },
        })
    }

    fn meet_four(&mut self, gap: Point, step: &Arc<PlanStep>) -> CheckResult {
        // A five or a win by fours comes before the block.
        if (step.otherwise == Plan::Fours || self.grid.five(self.attacker).is_some())
            && let Ok(lemma) = self.attack(&Plan::Fours)
        {
            return Ok(lemma);
        }
        self.strike(gap, step)
    }

    /// Does a `check` unless it has been done here, or without some strays that change nothing.
    fn remembering(
        &mut self,
        plan: &Plan,
        check: impl FnOnce(&mut Self) -> CheckResult,
    ) -> CheckResult {
        let strays = self.frames[self.line.len()].strays;
        let count = if self.is_exhaustive { 0 } else { strays.iter().flatten().count() };
        let known = (0..1 << count).rev().find_map(|subset| {
            let extras = || (0..count).filter(|n| subset >> n & 1 != 0).filter_map(|n| strays[n]);
            let less = |hash, stone| hash ^ StoneSets::hash_of(stone, !self.attacker);
            let Lemma { zone, plies, script } =
                self.memo.get(plan, extras().fold(self.stones.hash, less), || {
                    let mut stones = self.stones;
                    extras().for_each(|stone| stones.toggle(stone, !self.attacker));
                    stones
                })?;
            let zone = extras().try_fold(zone, |zone, stone| zone.admit(stone, &self.grid))?;
            Some(Lemma { zone, plies, script })
        });
        match known {
            Some(lemma) => Ok(lemma),
            None => check(self).inspect(|lemma| self.memo.put(plan, self.stones, lemma)),
        }
    }

    /// Looks at the position after a move.
    pub fn after<T>(&mut self, turn: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.make(turn);
        let seen = look(self);
        self.take_back();
        seen
    }

    /// Makes a move on a free point, or a pass.
    pub fn make(&mut self, turn: Move) {
        let mut strays = self.frames[self.line.len()].strays;
        if let Move::Play(point) = turn {
            self.stones.toggle(point, self.position().to_move());
            if let Some(&Move::Play(reply)) = self.line.last()
                && self.frames[self.line.len() - 1].idle_attack == Some(point)
            {
                strays = [Some(reply), strays[0], strays[1]];
            }
        }
        self.grid.make(turn);
        self.line.push(turn);
        self.frames.push(Frame { strays, idle_attack: None });
    }

    pub fn take_back(&mut self) {
        self.grid.take_back();
        self.frames.pop();
        if let Some(Move::Play(point)) = self.line.pop() {
            self.stones.toggle(point, self.position().to_move());
        }
    }

    /// Says, with the defender to move, what follows a pass. This changes only the speed.
    pub fn expect(&mut self, otherwise: &Plan) {
        self.frames[self.line.len()].idle_attack = otherwise.attack();
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn position(&self) -> &Position {
        self.grid.position()
    }

    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The finder, and the moves from the root.
    pub fn finder_and_line(&mut self) -> (&mut F, &[Move]) {
        (&mut self.finder, &self.line)
    }

    /// Tells the stones of most positions apart.
    pub fn hash(&self) -> u64 {
        self.stones.hash
    }

    pub fn refute(&self, flaw: StrategyFlaw) -> Counterexample {
        Counterexample { line: self.line.clone(), flaw }
    }
}

/// The map that takes an unlisted reply to a listed one, and leaves the position as it is.
pub fn mirror(position: &Position, step: &PlanStep, reply: Point) -> Option<Symmetry> {
    if !step.is_mirrored || step.listed(reply).is_some() {
        return None;
    }
    Symmetry::keeping(position).find(|map| step.listed(map.apply(reply)).is_some())
}

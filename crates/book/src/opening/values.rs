//! Minimax over an opening rule's choices, on top of a book's scores.

use std::{cmp::Reverse, collections::HashMap, rc::Rc};

use anyhow::Result;
use pentad_core::{
    game::{Point, Position, Symmetry},
    opening::{Action, Choice, OpeningRule},
};

use super::stage::{Situation, Stage};
use crate::{
    Book, Evaluation, KnownMove,
    evaluation::{after_move, before_move},
};

/// An action, and its value to the one who takes it.
#[derive(Clone, Debug)]
pub(super) struct Pick {
    pub action: Action,
    pub value: i16,
}

/// What a book says of one position, for the side to move.
pub(super) struct Scores {
    value: i16,
    /// The moves that have a score, best first, each with its mirror images.
    moves: Vec<(Vec<Point>, i16)>,
}

/// Reads a book at one moment, and works nothing out twice.
pub(super) struct Valuer<'a> {
    book: &'a Book,
    scores: HashMap<Vec<Point>, Rc<Scores>>,
    values: HashMap<Situation, i16>,
}

impl<'a> Valuer<'a> {
    pub fn new(book: &'a Book) -> Self {
        Self { book, scores: HashMap::new(), values: HashMap::new() }
    }

    /// The actions whose value is known, best first. Swap2's two further stones are never among
    /// them, since they hand the opponent the choice that one has oneself.
    pub fn picks(&mut self, stage: &Stage) -> Result<Vec<Pick>> {
        let mut picks = Vec::new();
        for choice in stage.choices() {
            picks.extend(self.picks_of(stage, choice)?);
        }
        picks.sort_by_key(|pick| Reverse(pick.value));
        Ok(picks)
    }

    /// Black's fifth moves, best first and no two symmetric, and the number of twins passed over.
    pub fn fifths(
        &mut self,
        position: &Position,
        most: usize,
    ) -> Result<(Vec<(Point, i16)>, usize)> {
        let (mut fifths, mut twins) = (Vec::<(Point, i16)>::new(), 0);
        for (points, value) in &self.scores(position)?.moves {
            if fifths.len() == most {
                break;
            } else if fifths
                .iter()
                .any(|&(kept, _)| Symmetry::are_symmetric(position, kept, points[0]))
            {
                twins += 1;
            } else {
                fifths.push((points[0], *value));
            }
        }
        Ok((fifths, twins))
    }

    /// A stage's value to the one who acts.
    fn value(&mut self, stage: &Stage) -> Result<i16> {
        if stage.is_over() {
            return Ok(self.scores(&stage.position)?.value);
        }
        let situation = stage.situation();
        if let Some(&value) = self.values.get(&situation) {
            return Ok(value);
        }
        let mut best = i16::MIN;
        for choice in stage.choices().into_iter().filter(|&choice| choice != Choice::Place(2)) {
            let known = self.picks_of(stage, choice)?.iter().map(|pick| pick.value).max();
            best = best.max(known.map_or_else(|| self.guess(stage, choice), Ok)?);
        }
        self.values.insert(situation, best);
        Ok(best)
    }

    fn picks_of(&mut self, stage: &Stage, choice: Choice) -> Result<Vec<Pick>> {
        let position = &stage.position;
        match choice {
            Choice::Swap => Ok(vec![self.follow(stage, Action::Swap, None)?]),
            Choice::Declare(most) => {
                (1..=most).map(|count| self.follow(stage, Action::Declare(count), None)).collect()
            }
            Choice::Place(1) => (self.placements(stage)?.into_iter())
                .map(|(point, value)| self.follow(stage, Action::Place(vec![point]), value))
                .collect(),
            // White keeps the worst of the offers.
            Choice::Offer(count) => {
                let (fifths, _) = self.fifths(position, count)?;
                let action = Action::Offer(fifths.iter().map(|&(point, _)| point).collect());
                let pick = fifths.get(count - 1).map(|&(_, value)| Pick { action, value });
                Ok(Vec::from_iter(pick))
            }
            Choice::Choose => {
                let scores = self.scores(position)?;
                let pick = |&offer: &Point| {
                    let (_, value) = scores.moves.iter().find(|(at, _)| at.contains(&offer))?;
                    Some(Pick { action: Action::Choose(offer), value: -value })
                };
                Ok(stage.opening.offers().iter().filter_map(pick).collect())
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Values an action by the stage after it. A move that ends the opening has its `plain` value.
    fn follow(&mut self, stage: &Stage, action: Action, plain: Option<i16>) -> Result<Pick> {
        let next = stage.then(action.clone())?;
        if let Some(value) = plain.filter(|_| next.is_over()) {
            return Ok(Pick { action, value });
        }
        let theirs = self.value(&next)?;
        let opposite = if next.stones() > stage.stones() { before_move(theirs) } else { -theirs };
        Ok(Pick { action, value: if next.seat() == stage.seat() { -opposite } else { opposite } })
    }

    /// The stones to consider, with their plain values. The first two need none.
    fn placements(&mut self, stage: &Stage) -> Result<Vec<(Point, Option<i16>)>> {
        let (position, number) = (&stage.position, stage.stones() + 1);
        let scores = self.scores(position)?;
        let allowed =
            |points: &[Point]| points.iter().copied().find(|&at| stage.allows(number, at));
        let known =
            scores.moves.iter().filter_map(|(at, value)| Some((allowed(at)?, Some(*value))));
        let mut placements: Vec<_> = known.collect();
        let hub = position.moves().first().copied().unwrap_or(position.size().centre());
        let steps = |point: &Point| point.x().abs_diff(hub.x()).max(point.y().abs_diff(hub.y()));
        let is_near = |point: &Point| number <= 2 && usize::from(steps(point)) < number;
        for point in position.free_points().filter(is_near) {
            let twins = Symmetry::mirror_images(position, point);
            if !placements.iter().any(|(kept, _)| *kept == point || twins.contains(kept)) {
                placements.push((point, None));
            }
        }
        Ok(placements)
    }

    /// The value of a choice for which the book has too few moves.
    fn guess(&mut self, stage: &Stage, choice: Choice) -> Result<i16> {
        let scores = self.scores(&stage.position)?;
        let comes_before_swap = matches!(
            (stage.opening.rule(), stage.stones()),
            (OpeningRule::Taraguchi10, ..5) | (OpeningRule::Soosorv8, 3)
        );
        Ok(match choice {
            Choice::Choose => -scores.value,
            Choice::Offer(_) => scores.moves.last().map_or(scores.value, |&(_, value)| value),
            _ if stage.is_placing_three() => -scores.value.abs(),
            _ if comes_before_swap => scores.value.min(0),
            _ => scores.value,
        })
    }

    /// A fifth move is placed, offered and chosen, and has one score for all three: that of its own
    /// search, or else the one that it was `seen` to have from the position before it.
    fn fifth_move(&mut self, position: &Position, known: &KnownMove, seen: i16) -> Result<i16> {
        for &point in &known.twins {
            let mut after = position.clone();
            after.play(point)?;
            if known.entry.rest.is_some() {
                return Ok(before_move(self.scores(&after)?.value));
            }
            let scores = Scores { value: after_move(seen), moves: Vec::new() };
            self.scores.insert(after.moves().into(), Rc::new(scores));
        }
        Ok(seen)
    }

    fn scores(&mut self, position: &Position) -> Result<Rc<Scores>> {
        if let Some(scores) = self.scores.get(position.moves()) {
            return Ok(scores.clone());
        }
        let mut moves = Vec::new();
        for known in self.book.moves(position)? {
            let is_open = !known.twins.is_empty() && !known.entry.claim.is(crate::Claim::BARRED);
            let Some(Evaluation { mut value, .. }) = known.verdict.filter(|_| is_open) else {
                continue;
            };
            if position.moves().len() == 4 {
                value = self.fifth_move(position, &known, value)?;
            }
            moves.push((known.twins, value));
        }
        if position.moves().len() == 4 {
            moves.sort_by_key(|&(_, value)| Reverse(value));
        }
        let entry = self.book.entry(position)?;
        let (best, own) =
            (moves.first().map(|&(_, value)| value), entry.as_ref().and_then(|it| it.verdict));
        // Once a position is searched, taking a side must be worth just what its best move is.
        let is_searched = entry.is_some_and(|entry| entry.rest.is_some());
        let result = own.filter(|own| own.is_decided()).map(|own| own.value);
        let value = result
            .or(best.filter(|_| is_searched))
            .or(own.map(|own| own.value))
            .or(best)
            .unwrap_or(0);
        let scores = Rc::new(Scores { value, moves });
        self.scores.insert(position.moves().into(), scores.clone());
        Ok(scores)
    }
}

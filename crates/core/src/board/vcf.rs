//! A quick search for a victory by continuous fours (VCF). It misses some, but what it finds is true.
//!
//! Its moves change only the board's lines and leave the cells as they are, so a point is looked up
//! when it is wanted. That is several times cheaper than a full move.

use smallvec::SmallVec;

use super::{Board, PointList, Shape, Threat, along, bearing, shape::Shapes};
use crate::game::{Colour, Point};

/// How far the search may go.
#[derive(Clone, Copy, Debug)]
pub struct VcfLimits {
    /// The most moves to make.
    pub nodes: u64,
    /// The longest win, up to and including the five.
    pub plies: i32,
}

/// A win by fours. It may end with a double three that the defender has no four to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vcf {
    pub first: Point,
    /// Up to and including the five.
    pub plies: i32,
}

impl Board {
    /// A win for the side to move, and the moves made in looking for one. The opponent must have no
    /// five to make.
    #[inline]
    pub fn vcf(&mut self, limits: VcfLimits) -> (Option<Vcf>, u64) {
        if self.has(self.to_move, Threat::Four) { self.find_vcf(limits) } else { (None, 0) }
    }

    fn find_vcf(&mut self, limits: VcfLimits) -> (Option<Vcf>, u64) {
        let attacker = self.to_move;
        // A four that builds nothing can only win by being impossible to block.
        let least = if self.restricts(!attacker) { Threat::Four } else { Threat::FourPlus };
        let fours = self.points_with(attacker, Threat::Four);
        let is_calm = !self.has(!attacker, Threat::Foul);
        let mut chain = Chain { board: self, attacker, least, fours, limits, nodes: 0 };
        let vcf = (0..chain.fours.len()).find_map(|index| {
            let first = chain.fours[index];
            let threat = chain.board.threat(first, attacker);
            let four = Attempt { point: first, shapes: chain.board.cell(first).shapes, threat };
            let line = Progress { plies: 0, is_calm, has_open_three: false };
            let plies = if threat >= least { chain.try_four(four, line) } else { None }?;
            Some(Vcf { first, plies })
        });
        (vcf, chain.nodes)
    }
}

/// A free point, with what a stone of one colour makes there.
#[derive(Clone, Copy)]
struct Attempt {
    point: Point,
    shapes: Shapes,
    threat: Threat,
}

/// What the moves so far have come to.
#[derive(Clone, Copy)]
struct Progress {
    plies: i32,
    /// The defender surely has no four to make.
    is_calm: bool,
    /// An earlier four has left an open three, which a counter-four kept the attacker from using.
    has_open_three: bool,
}

struct Chain<'a> {
    board: &'a mut Board,
    attacker: Colour,
    /// The least threat that is worth a try.
    least: Threat,
    /// Where the attacker has been able to make a four in this line. Some are gone by now.
    fours: PointList,
    limits: VcfLimits,
    nodes: u64,
}

impl Chain<'_> {
    /// The length of a win that goes on with this four.
    fn try_four(&mut self, four: Attempt, line: Progress) -> Option<i32> {
        let Attempt { point, shapes, threat } = four;
        if line.plies + 3 > self.limits.plies || self.is_forbidden(four, self.attacker) {
            return None;
        }
        if threat >= Threat::OpenFour {
            return Some(line.plies + if threat == Threat::Five { 1 } else { 3 });
        }
        let blocks = self.blocks(point, shapes, self.attacker);
        self.after(point, self.attacker, |chain| {
            let longest = |plies: i32, &block| Some(plies.max(chain.try_block(four, block, line)?));
            blocks.iter().try_fold(line.plies + 3, longest)
        })
    }

    fn try_block(&mut self, four: Attempt, block: Point, line: Progress) -> Option<i32> {
        let defender = !self.attacker;
        let reply = self.look_at(block, defender);
        if self.is_forbidden(reply, defender) {
            return Some(line.plies + 3);
        }
        if reply.threat >= Threat::OpenFour {
            return None;
        }
        let makes_a_three = reply.shapes.of(defender).iter().any(|&shape| shape >= Shape::Three);
        let line =
            Progress { plies: line.plies + 2, is_calm: line.is_calm && !makes_a_three, ..line };
        self.after(block, defender, |chain| {
            let known = chain.fours.len();
            chain.add_fours_beside(four);
            let plies = if reply.threat >= Threat::Four {
                let has_open_three = line.has_open_three || four.threat == Threat::FourThree;
                chain.answer_counter_four(reply, Progress { has_open_three, ..line })
            } else {
                chain.go_on_from(four, line)
            };
            chain.fours.truncate(known);
            plies
        })
    }

    /// The attacker goes on only with a block that is a four too.
    fn answer_counter_four(&mut self, counter: Attempt, line: Progress) -> Option<i32> {
        let blocks = self.blocks(counter.point, counter.shapes, !self.attacker);
        blocks.into_iter().find_map(|block| {
            let four = self.look_at(block, self.attacker);
            if four.threat >= Threat::Four { self.try_four(four, line) } else { None }
        })
    }

    /// Tries the fours that build on the `last`, so that unrelated ones do not multiply.
    fn go_on_from(&mut self, last: Attempt, line: Progress) -> Option<i32> {
        let mut sequels = SmallVec::<[Attempt; 16]>::new();
        for &point in &self.fours {
            let follows = bearing(last.point, point).is_some_and(|(_, steps)| steps.abs() <= 4);
            if (follows || line.has_open_three) && self.board.lines.stretch(point, 0).is_free(0) {
                let four = self.look_at(point, self.attacker);
                if four.threat >= if follows { self.least } else { Threat::OpenFour } {
                    sequels.push(four);
                }
            }
        }
        sequels.sort_by_key(|four| std::cmp::Reverse(four.threat));
        let strong = sequels.partition_point(|four| four.threat >= Threat::FourThree);
        let line = Progress { has_open_three: false, ..line };
        (sequels[..strong].iter().find_map(|&four| self.try_four(four, line)))
            .or_else(|| self.double_three_beside(last, line))
            .or_else(|| sequels[strong..].iter().find_map(|&four| self.try_four(four, line)))
    }

    fn add_fours_beside(&mut self, four: Attempt) {
        let (board, attacker) = (&*self.board, self.attacker);
        let shape = |stretch| Shape::of_pair(board.tables.look_up(stretch).0, attacker);
        for direction in 0..4 {
            let stretch = board.lines.stretch(four.point, direction);
            if shape(stretch) >= Shape::Three {
                let makes_four = |steps| shape(stretch.shifted(steps)) >= Shape::Four;
                for steps in stretch.free_steps_where(board.tables.reach, makes_four) {
                    let point = along(four.point, direction, steps);
                    if !self.fours.contains(&point) {
                        self.fours.push(point);
                    }
                }
            }
        }
    }

    fn double_three_beside(&self, four: Attempt, line: Progress) -> Option<i32> {
        let (board, attacker) = (&*self.board, self.attacker);
        if !line.is_calm || board.restricts(attacker) || line.plies + 5 > self.limits.plies {
            return None;
        }
        let shapes = four.shapes.of(attacker);
        let mut twos = (0..4).filter(|&direction| shapes[direction].is_open_two());
        let is_found = twos.any(|direction| {
            let stretch = board.lines.stretch(four.point, direction);
            stretch.free_steps(board.tables.reach).any(|steps| {
                let point = along(four.point, direction, steps);
                // After a single four, the other three must have been there all along.
                (line.plies > 2 || board.threat(point, attacker) >= Threat::OpenThree)
                    && self.look_at(point, attacker).threat == Threat::DoubleThree
            })
        });
        is_found.then_some(line.plies + 5)
    }

    #[inline]
    fn blocks(&self, point: Point, shapes: Shapes, colour: Colour) -> SmallVec<[Point; 4]> {
        self.board.tables.blocks_of_four(&self.board.lines, point, shapes, colour).collect()
    }

    #[inline]
    fn look_at(&self, point: Point, colour: Colour) -> Attempt {
        let shapes = self.board.tables.shapes_at(&self.board.lines, point);
        Attempt { point, shapes, threat: self.board.tables.threat(shapes, colour) }
    }

    #[inline]
    fn is_forbidden(&self, Attempt { point, shapes, threat }: Attempt, colour: Colour) -> bool {
        let Board { tables, lines, .. } = &*self.board;
        self.board.restricts(colour)
            && threat >= Threat::DoubleThree
            && tables.is_foul(lines, point, shapes.of(colour), &mut PointList::new())
    }

    /// What `look` finds with a stone on a point, if the nodes allow the move.
    #[inline]
    fn after(
        &mut self,
        point: Point,
        colour: Colour,
        look: impl FnOnce(&mut Self) -> Option<i32>,
    ) -> Option<i32> {
        if self.nodes >= self.limits.nodes {
            return None;
        }
        self.nodes += 1;
        self.board.lines.toggle(point, colour);
        let plies = look(self);
        self.board.lines.toggle(point, colour);
        plies
    }
}

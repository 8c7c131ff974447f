//! One node of the search, as a list of steps that may each settle it before any move is tried.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{
    INFINITY, MAX_PLY, PLY, Worker, loss_in,
    table::{Bound, Entry},
    win_in,
};
use crate::{
    board::{Defences, Threat},
    eval::Outlook,
    game::Point,
    score::{DECISIVE, MAX_ESTIMATE},
};

/// What a node is expected to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Get an exact score.
    Principal,
    /// Find a move that reaches beta.
    Cut,
    /// Find none that beats alpha.
    All,
}

impl Kind {
    /// The kind of the node that the first move leads to.
    pub fn first_child(self) -> Self {
        match self {
            Self::Principal => Self::Principal,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: Kind,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub entry: Option<Entry>,
    /// The network's value is corrected here, but not in the table.
    pub outlook: Outlook,
    pub correction: i32,
    pub defences: Option<Defences>,
}

impl Node {
    /// Whether all that counts is if one side has a forced win.
    #[inline]
    pub fn is_hunting(&self) -> bool {
        self.alpha >= DECISIVE || self.beta <= -DECISIVE
    }
}

pub(super) type Step = ControlFlow<i32>;

impl Worker<'_> {
    /// The score of the board's position, or a bound on it outside `alpha..beta`.
    /// It means nothing once the budget is exhausted.
    pub(super) fn search(&mut self, kind: Kind, alpha: i32, beta: i32, depth: i32) -> i32 {
        let (entry, outlook, correction, defences) = Default::default();
        let mut node = Node { kind, alpha, beta, depth, entry, outlook, correction, defences };
        self.frames[self.board.ply()].best = None;
        let (Break(score) | Continue(score)) = self.visit(&mut node);
        score
    }

    #[inline]
    fn visit(&mut self, node: &mut Node) -> ControlFlow<i32, i32> {
        self.check_limits(node)?; // One iteration can outlast the clock.
        self.take_quick_win(node)?; // Some wins are plain from the patterns.
        self.bound_by_distance(node)?; // Nothing here can beat a shorter win found elsewhere.
        self.block_four(node)?; // A forced reply needs no judgement.
        self.probe_table(node)?; // Many move orders reach the same stones.
        self.evaluate(node);
        self.stop_at_horizon(node)?; // The network can miss a win by a chain of fours.
        self.reverse_futility(node)?; // Far above beta, a score seldom falls back.
        self.take_win_by_fours(node)?; // Fours alone find such a win far sooner than all moves do.
        node.defences = self.finish.defences(&self.board);
        self.internal_iterative_reduction(node); // A node that is new to the table is rarely important.
        Continue(self.search_and_store(node))
    }

    #[inline]
    fn check_limits(&mut self, node: &Node) -> Step {
        let ply = self.board.ply();
        if node.kind == Kind::Principal {
            self.frames[ply].line.clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if self.budget.is_exhausted() || self.finish.plies_left(&self.board) == 0 {
            return Break(0);
        }
        if ply >= MAX_PLY { Break(self.evaluator.value(&self.board)) } else { Continue(()) }
    }

    #[inline]
    fn take_quick_win(&mut self, node: &Node) -> Step {
        let Some(win) = self.finish.quick_win(&self.board) else { return Continue(()) };
        self.end_line_with(node, win.point);
        Break(win_in(self.board.ply() + win.plies as usize))
    }

    #[inline]
    fn bound_by_distance(&self, node: &mut Node) -> Step {
        node.alpha = node.alpha.max(loss_in(self.board.ply() + 2));
        node.beta = node.beta.min(win_in(self.board.ply() + 3));
        if node.alpha >= node.beta { Break(node.alpha) } else { Continue(()) }
    }

    #[inline]
    fn block_four(&mut self, node: &Node) -> Step {
        if !self.board.has(!self.board.to_move(), Threat::Five) {
            return Continue(());
        }
        if !self.finish.allows(&self.board, 2) {
            return Break(0);
        }
        let ply = self.board.ply();
        self.frames[ply].value = -self.frames[ply - 1].value;
        Break(self.search_blocks(node))
    }

    #[inline]
    fn probe_table(&mut self, node: &mut Node) -> Step {
        let Some(mut entry) = self.table.get(self.board.hash()) else { return Continue(()) };
        entry.score = lengthened(entry.score, self.board.ply() as i32);
        node.entry = Some(entry);
        self.frames[self.board.ply()].best = entry.best;
        // Paths and threads reach one position at depths that differ by mere fractions.
        let is_deep = entry.depth + self.tunables.table_slack >= node.depth;
        let is_trusted = entry.is_decided() || (node.kind != Kind::Principal && is_deep);
        let settles = entry.is_at_least(node.beta) || entry.is_at_most(node.alpha);
        if is_trusted && settles { Break(entry.score) } else { Continue(()) }
    }

    #[inline]
    fn evaluate(&mut self, node: &mut Node) {
        node.outlook = match node.entry {
            Some(entry) => entry.outlook,
            None => {
                let outlook = self.evaluator.outlook(&self.board);
                Outlook { value: self.finish.faded(&self.board, outlook.value), ..outlook }
            }
        };
        let correction = self.finish.faded(&self.board, self.history.corrections.of(&self.board));
        let value = (node.outlook.value + correction).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        (node.correction, node.outlook.value) = (value - node.outlook.value, value);
        self.frames[self.board.ply()].value = value;
    }

    fn search_and_store(&mut self, node: &Node) -> i32 {
        let ply = self.board.ply();
        let (score, best) = self.search_moves(node);
        self.frames[ply].best = best;
        let score = self.soften_fail_high(node, score);
        // A shallow search must not talk the node out of what a deeper one has shown.
        if let Some(known) = node.entry.filter(Entry::is_decided) {
            let is_better =
                if known.score > 0 { score >= known.score } else { score <= known.score };
            if !is_better {
                self.frames[ply].line.clear();
                return known.score;
            }
        }
        let bound = match best {
            _ if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        self.learn_correction(node, score, bound);
        self.store(node, score, bound, best);
        score
    }

    /// A shallow search's lead over beta is partly luck, so less of it is passed on.
    #[inline]
    fn soften_fail_high(&self, node: &Node, score: i32) -> i32 {
        if score <= node.beta || score >= DECISIVE || node.beta <= -DECISIVE {
            return score;
        }
        let trust = node.depth.max(0) + PLY / 4;
        node.beta + (score - node.beta) * trust / (trust + self.tunables.fail_high_doubt)
    }

    /// A bound teaches something only if the value lies on its wrong side.
    #[inline]
    fn learn_correction(&mut self, node: &Node, score: i32, bound: Bound) {
        let error = score - node.outlook.value;
        let is_known = bound != if error > 0 { Bound::Upper } else { Bound::Lower };
        if is_known && !self.budget.is_exhausted() {
            let rate = self.tunables.correction_rate;
            self.history.corrections.learn(&self.board, error, node.depth, rate);
        }
    }

    #[inline]
    pub(super) fn store(&self, node: &Node, score: i32, bound: Bound, best: Option<Point>) {
        if !self.budget.is_exhausted() {
            let score = lengthened(score, -(self.board.ply() as i32));
            let outlook = Outlook { value: node.outlook.value - node.correction, ..node.outlook };
            let entry = Entry { score, bound, depth: node.depth, outlook, best };
            self.table.put(self.board.hash(), entry);
        }
    }

    /// Whether the side to move stands better than on its last turn.
    #[inline]
    pub(super) fn is_improving(&self) -> bool {
        let ply = self.board.ply();
        let before = ply.checked_sub(2).map_or(-INFINITY, |before| self.frames[before].value);
        self.frames[ply].value > before
    }

    #[inline]
    pub(super) fn end_line_with(&mut self, node: &Node, point: Point) {
        let frame = &mut self.frames[self.board.ply()];
        frame.best = Some(point);
        if node.kind == Kind::Principal {
            frame.line.push(point);
        }
    }

    /// Makes the node's line `point`, followed by the line of the node that it leads to.
    #[inline]
    pub(super) fn extend_line(&mut self, node: &Node, point: Point) {
        if node.kind == Kind::Principal
            && let [frame, child, ..] = &mut self.frames[self.board.ply()..]
        {
            frame.line.clear();
            frame.line.push(point);
            frame.line.extend_from_slice(&child.line);
        }
    }
}

/// A score as seen from `plies` earlier, when a win or loss is that much further away.
#[inline]
pub(super) fn lengthened(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECISIVE { score - score.signum() * plies } else { score }
}

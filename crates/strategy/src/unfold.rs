//! A strategy as plain lines of moves, for programs that know nothing of plans.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use pentad_core::game::{Point, Position, Setup, Symmetry};
use pentad_records::Tree;

use crate::{Strategy, cursor::Cursor, follow::Trail, plan::Plan};

impl Strategy {
    /// The most lines that a strategy may unfold to.
    pub const MAX_LINES: usize = 10_000_000;

    /// Visits the game after the winner's move in `start`, and in each position below it that needs
    /// more than fours and threats. Of mirror images and transpositions it visits the first.
    pub fn each_line(
        &self,
        start: &Position,
        mut visit: impl FnMut(&Position) -> Result<()>,
    ) -> Result<()> {
        let mut unfolding =
            Unfolding { game: start.clone(), seen: HashSet::new(), visit: &mut visit };
        let unfold = &mut |cursor: &mut Cursor, plan: &Plan| {
            plan.step().is_some().then(|| unfolding.unfold(cursor, plan))
        };
        let unfolded = Trail::new(self, start).and_then(|mut trail| trail.retrace(unfold));
        unfolded.context("the strategy stores no move in that position")?
    }

    /// The [lines](Self::each_line) as one tree.
    pub fn to_tree(&self, start: &Position) -> Result<Tree> {
        let mut tree = Tree::new(&start.start())?;
        self.each_line(start, |game| {
            game.history().into_iter().try_fold(Tree::ROOT, |node, turn| tree.play(node, turn))?;
            Ok(())
        })?;
        Ok(tree)
    }
}

struct Unfolding<'a> {
    game: Position,
    seen: HashSet<Box<[Point]>>,
    visit: &'a mut dyn FnMut(&Position) -> Result<()>,
}

impl Unfolding<'_> {
    fn unfold(&mut self, cursor: &mut Cursor, plan: &Plan) -> Result<()> {
        let Setup { black, white, .. } = Symmetry::canonical(&self.game).0;
        let is_new = self.seen.insert([black, white].concat().into());
        let Some(step) = plan.step().filter(|_| is_new) else { return Ok(()) };
        ensure!(
            self.seen.len() <= Strategy::MAX_LINES,
            "the strategy has over {} lines: take those below a position",
            Strategy::MAX_LINES
        );
        self.game.play(cursor.in_game(step.attack)).context("the strategy is false")?;
        (self.visit)(&self.game)?;
        cursor.checker.make(step.attack.into());
        let is_over = plan.is_forcing() || self.game.outcome().is_some();
        let legal = self.game.free_points().filter(|&at| !is_over && self.game.is_legal(at));
        for reply in legal.collect::<Vec<_>>() {
            let (view, sequel) = cursor.reply(step, reply.into());
            if !sequel.is_forcing() {
                self.game.play(reply)?;
                self.unfold(cursor, &sequel)?;
                self.game.undo();
            }
            cursor.take_back(view);
        }
        cursor.checker.take_back();
        self.game.undo();
        Ok(())
    }
}

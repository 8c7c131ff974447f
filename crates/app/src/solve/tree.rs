//! An answer as variations, for a player's own tools.

use std::cmp::Reverse;

use super::{Finding, Solved};
use pentad_core::{
    game::{GameError, Point},
    solver::{Defence, Refutation, Solution, Win},
};
use pentad_records::{NodeId, Tree};

impl Solved {
    /// The position, with a variation for each win or for each answer to the threat. `None` if
    /// there is neither.
    pub fn to_tree(&self) -> Result<Option<Tree>, GameError> {
        let mut tree = Tree::from(&self.position);
        let start = tree.end();
        if let Some(win) = &self.wins_first {
            self.add_wins(&mut tree, start, std::slice::from_ref(win));
            return Ok(Some(tree));
        }
        match &self.finding {
            Finding::Attack(Solution::Win(win)) => {
                return Ok(Some(win.proof.to_tree(&self.position)));
            }
            Finding::AllAttacks(all) if !all.wins.is_empty() => {
                self.add_wins(&mut tree, start, &all.wins);
            }
            Finding::Defence(Defence::Needed { threat, stops, delays, refutations, .. }) => {
                let opponent = !self.position.to_move();
                tree.add_comment(
                    start,
                    &format!("{opponent} threatens {}.", crate::spaced(threat)),
                );
                let lasting: Vec<_> =
                    stops.iter().copied().filter(|at| !delays.contains(at)).collect();
                add_moves(&mut tree, start, &lasting, "!", "Stops the threat.")?;
                add_moves(&mut tree, start, delays, "4", "Only puts the threat off.")?;
                self.add_refutations(&mut tree, start, refutations)?;
            }
            _ => return Ok(None),
        }
        add_moves(&mut tree, start, self.finding.unknown(), "?", "Not settled.")?;
        Ok(Some(tree))
    }

    fn add_wins(&self, tree: &mut Tree, start: NodeId, wins: &[Win]) {
        let firsts: Vec<_> = wins.iter().map(|win| win.line[0].to_string()).collect();
        let us = self.position.to_move();
        tree.add_comment(start, &format!("{us} to move and win, with {}.", firsts.join(" or ")));
        for win in wins {
            win.proof.add_to_tree(tree, start, &self.position, wins.len());
        }
    }

    /// The longest come first. Moves that lose alike get their main line, and one gets the proof.
    fn add_refutations(
        &self,
        tree: &mut Tree,
        start: NodeId,
        refutations: &[Refutation],
    ) -> Result<(), GameError> {
        let mut refutations: Vec<_> = refutations.iter().collect();
        refutations.sort_by_key(|refutation| Reverse(refutation.line.len()));
        let first_alike = |it: &Refutation| {
            refutations
                .iter()
                .find(|other| other.proof == it.proof)
                .map_or(it.mistake, |other| other.mistake)
        };
        let proofs = refutations.iter().filter(|it| first_alike(it) == it.mistake).count();
        for refutation @ Refutation { mistake, line, proof, .. } in refutations.iter().copied() {
            let (node, model) = (tree.play(start, *mistake)?, first_alike(refutation));
            if model == *mistake {
                let mut after = self.position.clone();
                after.play(*mistake)?;
                tree.add_comment(node, "Loses.");
                proof.add_to_tree(tree, node, &after, proofs);
            } else {
                tree.add_comment(node, &format!("Loses as {model} does."));
                line.iter().try_fold(node, |node, &point| tree.play(node, point))?;
            }
        }
        Ok(())
    }
}

fn add_moves(
    tree: &mut Tree,
    start: NodeId,
    points: &[Point],
    label: &str,
    comment: &str,
) -> Result<(), GameError> {
    for &point in points {
        tree.add_label(start, point, label);
        let node = tree.play(start, point)?;
        tree.add_comment(node, comment);
    }
    Ok(())
}

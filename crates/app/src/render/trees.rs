//! Searches and reviews as comments and variations, for a player's own tools.

use super::{findings, remark, tables::percent, tally};
use crate::analysis::{Puzzle, Review, SearchResult, Variation};
use pentad_core::game::{Colour, GameError, Move, Position, Setup};
use pentad_records::{NodeId, Record, Tree};

/// Whether the tree's moves lead to the position, so that results about it can be added.
pub fn leads_to(tree: &Tree, position: &Position) -> Result<bool, GameError> {
    let (history, given) = (position.history(), moves_in_setup(tree, &position.start())?);
    let Some(node) = history.get(given..).and_then(|moves| tree.find(moves)) else {
        return Ok(false);
    };
    Ok(Setup::from(&tree.position(node)?) == Setup::from(position))
}

/// How many of the moves since `start` are stones of the tree's setup, taken as played in turns.
fn moves_in_setup(tree: &Tree, start: &Setup) -> Result<usize, GameError> {
    Ok(tree.position(Tree::ROOT)?.moves().len().saturating_sub(start.stones().count()))
}

/// Adds a search's lines after the moves of its position, which `tree` [leads to](leads_to).
pub fn add_search(
    tree: &mut Tree,
    position: &Position,
    result: &SearchResult,
) -> Result<(), GameError> {
    let given = moves_in_setup(tree, &position.start())?;
    let here = reach(tree, position.history().get(given..).unwrap_or_default())?;
    for (rank, line) in (1..).zip(result.lines.iter().map(|line| &line.variation)) {
        tree.add_label(here, line.point(), &rank.to_string());
        add_variation(tree, here, line)?;
    }
    Ok(())
}

/// Adds a score to each reviewed move, and the better line beside it. `tree` holds the game.
pub fn add_review(tree: &mut Tree, review: &Review) -> Result<(), GameError> {
    let history = review.record.history();
    let given = moves_in_setup(tree, &review.record.start())?;
    let tallies = Colour::BOTH.map(|side| format!("{side}: {}", tally(&review.tally(side))));
    tree.add_comment(Tree::ROOT, &[findings(review), tallies.into()].concat().join("\n"));
    let stones = (0..history.len()).filter(|&ply| history[ply] != Move::Pass);
    for (number, ply) in (1..).zip(stones) {
        let Some(reviewed) = review.numbered(number).filter(|_| ply >= given) else { continue };
        let parent = reach(tree, &history[given..ply])?;
        let node = reach(tree, &history[given..=ply])?;
        let remark = Some(remark(reviewed)).filter(|remark| !remark.is_empty());
        let remark = remark.map(|remark| format!(": {remark}")).unwrap_or_default();
        tree.add_comment(node, &(worth(&reviewed.played) + &remark));
        if let Some(better) = reviewed.better() {
            add_variation(tree, parent, better)?;
        }
    }
    Ok(())
}

/// A puzzle as a setup, with its solution as the main line.
pub fn puzzle_tree(review: &Review, puzzle: &Puzzle) -> Result<Tree, GameError> {
    let mut tree = Tree::new(&Setup::from(&puzzle.position))?;
    let Record { black, white, event, .. } = review.record.clone();
    (tree.details.black, tree.details.white, tree.details.event) = (black, white, event);
    let source = format!("It was missed at move {}.", puzzle.number);
    tree.add_comment(Tree::ROOT, &format!("{}. {source}", puzzle.task()));
    puzzle.line.iter().try_fold(Tree::ROOT, |node, &point| tree.play(node, point))?;
    Ok(tree)
}

/// The node after these moves, which are added if the tree lacks them.
fn reach(tree: &mut Tree, moves: &[Move]) -> Result<NodeId, GameError> {
    match tree.find(moves) {
        Some(node) => Ok(node),
        None => moves.iter().try_fold(Tree::ROOT, |node, &turn| tree.play(node, turn)),
    }
}

fn add_variation(tree: &mut Tree, parent: NodeId, line: &Variation) -> Result<(), GameError> {
    let first = tree.play(parent, line.point())?;
    let claim = line.claim().map(|claim| format!(": {claim}")).unwrap_or_default();
    tree.add_comment(first, &(worth(line) + &claim));
    line.moves[1..].iter().try_fold(first, |node, &point| tree.play(node, point)).map(drop)
}

/// `Score 35 (54%)`, for the player who moves.
fn worth(line: &Variation) -> String {
    format!("Score {} ({})", line.score, percent(line))
}

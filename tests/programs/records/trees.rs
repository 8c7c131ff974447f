//! Random trees through each format that can hold them, and through merging.

use std::collections::BTreeSet;

use pentad::game::{Colour, Move, Point, Rule, Setup, Size, Stone, Symmetry};
use pentad::records::{FileFormat, Library, Loss, Mark, NodeId, Reader, Tree};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{node, tree, written};

/// Where a node goes, its point unless it is a pass, and its comment, label and mark.
type Sprout = (Index, Option<Index>, Option<String>, Option<(Index, String)>, bool);

fn sprouts() -> impl Strategy<Value = Vec<Sprout>> {
    let comment = prop::option::weighted(0.3, "[a-zé黑][]\\[\\\\:;() \n\tя]{0,6}");
    let label = prop::option::weighted(0.3, (any::<Index>(), "[]\\\\:a-c胜]{1,3}"));
    let point = prop::option::weighted(0.95, any::<Index>());
    prop::collection::vec((any::<Index>(), point, comment, label, any::<bool>()), 0..40)
}

fn grow(setup: &Setup, sprouts: &[Sprout], points: &[Point]) -> Tree {
    let mut tree = Tree::new(setup).unwrap();
    for (parent, point, comment, label, is_marked) in sprouts {
        // Mostly one of the latest nodes, so that lines get long.
        let nodes: Vec<_> = tree.nodes().collect();
        let parent = *parent.get(&nodes[nodes.len().saturating_sub(4)..]);
        let turn = point.map_or(Move::Pass, |index| Move::Play(*index.get(points)));
        let Ok(node) = tree.play(parent, turn) else { continue };
        if node.index() < nodes.len() {
            continue;
        }
        comment.iter().for_each(|text| tree.add_comment(node, text));
        label.iter().for_each(|(at, text)| tree.add_label(node, *at.get(points), text));
        if let Some(point) = turn.point().filter(|_| *is_marked) {
            tree.add_mark(node, point, Mark::Cross);
        }
    }
    tree
}

prop_compose! {
    fn any_tree()(
        size in (5..=26u8, 5..=26u8).prop_map(|(w, h)| Size::new(w, h).unwrap()),
        rule in select(Rule::ALL),
        stones in prop::collection::vec((any::<Index>(), select(&Colour::BOTH[..])), 0..6),
        to_move in select(&Colour::BOTH[..]),
        sprouts in sprouts(),
    ) -> Tree {
        let (mut setup, points) = (Setup::new(rule, size), Vec::from_iter(size.points()));
        let mut free = points.clone();
        for (index, colour) in stones {
            setup.add(free.swap_remove(index.index(free.len())), Stone::Live(colour));
        }
        setup.to_move = to_move;
        grow(&setup, &sprouts, &points)
    }
}

/// A tree from the empty board of 15, on the points within `reach` of its centre.
fn any_library(reach: u8) -> impl Strategy<Value = Tree> {
    let is_near = move |at: &Point| at.x().abs_diff(7).max(at.y().abs_diff(7)) <= reach;
    let points: Vec<_> = Size::default().points().filter(is_near).collect();
    let setup = Setup::new(Rule::Renju, Size::default());
    sprouts().prop_map(move |sprouts| grow(&setup, &sprouts, &points))
}

/// All that can be asked of each node, a line at a time.
fn contents(tree: &Tree) -> Vec<String> {
    let describe = |node| {
        let (labels, marks) = (Vec::from_iter(tree.labels(node)), Vec::from_iter(tree.marks(node)));
        format!("{:?}", (line(tree, node), stones(tree, node), tree.comment(node), labels, marks))
    };
    tree.descendants(Tree::ROOT).map(describe).collect()
}

fn line(tree: &Tree, node: NodeId) -> Vec<Move> {
    tree.record_at(node).unwrap().history()
}

fn stones(tree: &Tree, node: NodeId) -> Setup {
    Setup::from(&tree.position(node).unwrap())
}

fn merged(mut library: Library, trees: &[&Tree]) -> Tree {
    trees.iter().for_each(|tree| library.add(tree).unwrap());
    library.into_tree().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        cases: 128,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sgf_keeps_any_tree(original in any_tree()) {
        prop_assert_eq!(contents(&tree(original.to_sgf())), contents(&original));
    }

    #[test]
    fn renlib_keeps_any_library(original in any_library(7)) {
        let (bytes, losses) = written(std::slice::from_ref(&original), FileFormat::Lib);
        prop_assert_eq!((contents(&tree(bytes)), losses), (contents(&original), vec![]));
    }

    #[test]
    fn a_format_of_one_line_keeps_the_position_or_says_that_it_does_not(original in any_tree()) {
        for format in [FileFormat::Pos, FileFormat::Offset, FileFormat::Psq, FileFormat::Sav] {
            let (bytes, losses) = written(std::slice::from_ref(&original), format);
            let reader = Reader::new().rule(original.rule()).size(original.size());
            let copy = reader.trees(&bytes[..], "").unwrap().next().unwrap().unwrap();
            let is_kept = stones(&copy, copy.end()) == stones(&original, original.end());
            let is_said = losses.contains(&Loss::Stones) || losses.contains(&Loss::Passes);
            prop_assert!(is_kept || is_said && format != FileFormat::Pos, "{format}");
            prop_assert_eq!(losses.contains(&Loss::Variations), original.leaves().count() > 1);
        }
    }

    #[test]
    fn merging_gives_the_lines_of_both_once(one in any_library(1), other in any_library(1)) {
        let lines = |tree: &Tree| tree.nodes().map(|node| line(tree, node)).collect::<BTreeSet<_>>();
        let both = merged(Library::new(), &[&one, &other]);
        prop_assert_eq!(lines(&both), &lines(&one) | &lines(&other));
        prop_assert_eq!(lines(&both).len(), both.nodes().len());
        prop_assert_eq!(contents(&merged(Library::new(), &[&one, &one])), contents(&one));
    }

    #[test]
    fn joining_keeps_every_position_and_no_twins(one in any_library(1), other in any_library(1)) {
        let form = |tree: &Tree, node| format!("{:?}", Symmetry::canonical(&tree.position(node).unwrap()).0);
        let forms = |tree: &Tree| tree.nodes().map(|node| form(tree, node)).collect::<BTreeSet<_>>();
        let both = merged(Library::new().joining_mirror_images(), &[&one, &other]);
        prop_assert_eq!(forms(&both), &forms(&one) | &forms(&other));
        for node in both.nodes() {
            let moves: Vec<_> = both.children(node).filter_map(|it| both.move_at(it)).collect();
            for map in Symmetry::keeping(&both.position(node).unwrap()) {
                let has_twin = |&turn: &Move| map.apply_to_move(turn) != turn && moves.contains(&map.apply_to_move(turn));
                prop_assert!(!moves.iter().any(has_twin));
            }
        }
    }
}

#[test]
fn joining_turns_labels_and_marks_with_their_line() {
    let one = tree("(;PB[Ada];B[hh];W[hg]C[first];B[ig])");
    let other = tree("(;B[hh];W[hi]C[second];B[ii]LB[ji:A]AR[hi:ji];W[ji])");
    let mut library = Library::new().joining_mirror_images();
    [one, other].iter().for_each(|tree| library.add(tree).unwrap());
    assert_eq!(library.losses(), [Loss::Players]);
    let sgf = library.into_tree().unwrap().to_sgf();
    assert!(sgf.ends_with(";B[hh];W[hg]C[first\nsecond];B[ig]AR[hg:jg]LB[jg:A];W[jg])\n"), "{sgf}");
}

#[test]
fn a_branch_keeps_its_way_its_notes_and_only_its_own_result() {
    let study = tree("(;RE[B+R];B[hh]C[a](;W[hg])(;W[ig]C[b](;B[gg])(;B[ii])))");
    let branch = |path| study.branch(node(&study, path)).to_sgf().replace('\n', "");
    assert!(branch("h8i9").ends_with("RU[0];B[hh]C[a];W[ig]C[b](;B[gg])(;B[ii]))"));
    assert!(branch("h8h9").ends_with("RE[B+R];B[hh]C[a];W[hg])"));
}

#[test]
fn no_depth_of_tree_overflows_the_stack() {
    let mut deep = Tree::new(&Setup::default()).unwrap();
    let end = (0..200_000).fold(Tree::ROOT, |node, _| deep.play(node, Move::Pass).unwrap());
    assert_eq!(deep.branch(end).to_sgf().matches("[]").count(), 200_000);
}

//! The board against naive oracles, which count stones and try every move.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::*;
use crate::game::{Setup, Stone};

/// Seeded unfinished positions under every rule: crowded patches on boards of these sizes, some
/// with dead stones.
pub fn positions(sizes: &[&str], count: usize) -> impl Iterator<Item = Position> {
    (0..count).map(|seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
        let rule = Rule::ALL[seed % Rule::ALL.len()];
        let size: Size = sizes[rng.random_range(0..sizes.len())].parse().unwrap();
        let [columns, rows] = [size.width(), size.height()].map(|side| {
            let start = rng.random_range(0..=side - side.min(8));
            start..start + 8
        });
        let mut patch: Vec<_> =
            size.points().filter(|p| columns.contains(&p.x()) && rows.contains(&p.y())).collect();
        patch.shuffle(&mut rng);
        let (black_share, has_dead) = (rng.random_range(0.3..0.8), rng.random_bool(0.15));
        let mut position = Position::new(rule, size);
        for &point in &patch[..rng.random_range(patch.len() / 6..patch.len() * 2 / 3)] {
            let colour = if rng.random_bool(black_share) { Colour::Black } else { Colour::White };
            let dead = has_dead && rng.random_bool(0.1);
            position.place(point, if dead { Stone::Dead } else { Stone::Live(colour) }).unwrap();
            // Fours hide the subtler threats, so most positions go without.
            if position.wins(point, colour)
                || (seed % 3 != 0 && !fives(&position, colour).is_empty())
            {
                position.undo();
            }
        }
        position
    })
}

const SIZES: &[&str] = &["5", "7", "15", "19x15", "5x26", "26"];

fn fives(position: &Position, colour: Colour) -> Vec<Point> {
    position.free_points().filter(|&point| position.wins(point, colour)).collect()
}

fn legal_moves(position: &Position) -> Vec<Point> {
    position.free_points().filter(|&point| position.is_legal(point)).collect()
}

fn after<T>(position: &mut Position, point: Point, look: impl FnOnce(&mut Position) -> T) -> T {
    position.play(point).unwrap();
    let seen = look(position);
    position.undo();
    seen
}

/// Whether the side to move has a five within `plies`, whatever the opponent does.
pub fn wins_within(position: &mut Position, plies: i32) -> bool {
    !fives(position, position.to_move()).is_empty()
        || (plies >= 3 && legal_moves(position).into_iter().any(|p| wins_by(position, p, plies)))
}

/// Whether the legal move on `point` leads to a five within `plies`, whatever the opponent does.
pub fn wins_by(position: &mut Position, point: Point, plies: i32) -> bool {
    let us = position.to_move();
    position.wins(point, us)
        || (plies >= 3
            && after(position, point, |position| {
                let threats = fives(position, us);
                let still_wins = |position: &mut Position| {
                    threats.iter().any(|&p| position.is_free(p) && position.wins(p, us))
                        || (plies >= 5 && wins_within(position, plies - 2))
                };
                (plies >= 5 || !threats.is_empty())
                    && position.outcome().is_none()
                    && fives(position, !us).is_empty()
                    && legal_moves(position).into_iter().all(|p| after(position, p, still_wins))
            }))
}

fn assert_same(board: &Board, expected: &Board) {
    assert_eq!(board.cells, expected.cells);
    assert_eq!(board.threats, expected.threats);
    assert_eq!((board.hash, board.census), (expected.hash, expected.census));
    assert_eq!((&board.lines, &board.history), (&expected.lines, &expected.history));
    assert_eq!((board.free, board.taken), (expected.free, expected.taken));
    assert_eq!((board.free_count, board.to_move), (expected.free_count, expected.to_move));
}

#[test]
fn playing_and_undoing_match_a_fresh_board() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for mut position in positions(SIZES, 100) {
        let mut board = Board::from(&position);
        let mut moves: Vec<_> = position.free_points().collect();
        moves.shuffle(&mut rng);
        moves.truncate(12);
        for &point in &moves {
            let (before, expected) = (board.hash(), board.hash_after(point));
            board.play(point);
            position.play(point).unwrap();
            assert!(board.hash() == expected && expected != before);
            assert_same(&board, &Board::from(&position));
        }
        for _ in &moves {
            board.pass();
            assert_ne!(board.hash(), Board::from(&position).hash());
            position.pass();
            assert_same(&board, &Board::from(&position));
            let stones = Setup::from(&position).position().unwrap();
            assert_eq!(board.hash(), Board::from(&stones).hash());
            board.undo();
            board.undo();
            position.undo();
            assert_same(&board, &Board::from(&position));
        }
    }
}

#[test]
fn the_hash_ignores_move_order_but_not_rule_size_or_colour() {
    let hash = |rule, size: &str, moves| {
        let moves = crate::game::parse_moves(moves).unwrap();
        Board::from(&Position::from_moves(rule, size.parse().unwrap(), &moves).unwrap()).hash()
    };
    let base = hash(Rule::Renju, "15", "a1b2c3");
    assert_eq!(base, hash(Rule::Renju, "15", "c3b2a1"));
    assert_ne!(base, hash(Rule::Renju, "15", "b2a1c3"));
    assert_ne!(base, hash(Rule::Caro, "15", "a1b2c3"));
    assert_ne!(base, hash(Rule::Renju, "15x16", "a1b2c3"));
}

#[test]
fn the_hash_of_threats_tells_their_points_apart_and_nothing_else() {
    let (mut by_points, mut by_hash) = (HashMap::new(), HashMap::new());
    for position in positions(SIZES, 1000) {
        let (board, height) = (Board::from(&position), position.size().height());
        for (colour, least) in Colour::BOTH.into_iter().zip([Threat::Four, Threat::FourThree]) {
            let points = board.points_with(colour, least);
            let hash = board.hash_of_points_with(colour, least);
            assert_eq!(*by_points.entry((points.clone(), height)).or_insert(hash), hash);
            assert_eq!(*by_hash.entry((hash, height)).or_insert(points.clone()), points);
        }
    }
    assert!(by_points.len() > 500, "only {} sets of points were tried", by_points.len());
}

#[test]
fn fives_and_forbidden_points_agree_with_counting_stones() {
    let mut forbidden = 0;
    for position in positions(SIZES, 3000) {
        let board = Board::from(&position);
        for colour in Colour::BOTH {
            let expected = fives(&position, colour);
            assert_eq!(board.points_with(colour, Threat::Five)[..], expected);
            assert_eq!(board.five_point(colour), expected.first().copied());
        }
        for point in position.free_points() {
            let expected = position.is_forbidden(point);
            assert_eq!(board.is_forbidden(point, Colour::Black), expected, "{point} {position:?}");
            forbidden += usize::from(expected);
        }
    }
    assert!(forbidden > 300, "only {forbidden} forbidden points were tried");
}

#[test]
fn fours_blocks_and_open_fours_agree_with_trying_every_move() {
    for mut position in positions(&["5", "7", "9x8"], 1000) {
        let (board, us) = (Board::from(&position), position.to_move());
        let (ours, theirs) = (fives(&position, us), fives(&position, !us));
        let mut moves = legal_moves(&position);
        if !theirs.is_empty() {
            moves.retain(|&point| after(&mut position, point, |p| fives(p, !us).is_empty()));
            assert_eq!(board.blocks()[..], moves, "{position:?}");
        } else if ours.is_empty() {
            for point in moves {
                let threat = board.threat(point, us);
                let is_four = after(&mut position, point, |p| !fives(p, us).is_empty());
                assert_eq!(threat >= Threat::Four, is_four, "{point} {position:?}");
                // White also wins at once by a four whose only block is forbidden.
                let wins = wins_by(&mut position, point, 3);
                assert!(wins == (threat == Threat::OpenFour) || (wins && board.restricts(!us)));
            }
        }
    }
}

#[test]
fn quick_wins_hold_against_every_reply() {
    let mut long_wins = 0;
    for mut position in positions(&["6", "7", "8x7"], 1500) {
        if let Some(QuickWin { point, plies }) = Board::from(&position).quick_win() {
            assert!(position.is_legal(point));
            assert!(wins_by(&mut position, point, plies), "{point} {position:?}");
            long_wins += usize::from(plies == 5);
        }
    }
    assert!(long_wins > 30, "only {long_wins} four-threes and double threes were tried");
}

/// Whether the side to move wins within `plies` by fours, and perhaps a last double three.
fn wins_by_fours(position: &mut Position, first: Option<Point>, plies: i32) -> bool {
    let us = position.to_move();
    if plies < 1 || !fives(position, us).is_empty() {
        return plies >= 1;
    }
    let board = Board::from(&*position);
    let moves = first.map_or_else(|| legal_moves(position), |first| vec![first]);
    moves.into_iter().any(|point| {
        if plies >= 5 && board.threat(point, us) == Threat::DoubleThree {
            return wins_by(position, point, 5);
        }
        after(position, point, |position| {
            let threats = fives(position, us);
            let still_wins = |position: &mut Position| {
                threats.iter().any(|&five| position.is_free(five) && position.wins(five, us))
                    || wins_by_fours(position, None, plies - 2)
            };
            plies >= 3
                && !threats.is_empty()
                && position.outcome().is_none()
                && fives(position, !us).is_empty()
                && legal_moves(position).into_iter().all(|reply| after(position, reply, still_wins))
        })
    })
}

#[test]
fn wins_by_fours_hold_against_every_reply_and_short_ones_are_found() {
    let (mut long_wins, mut short_wins) = (0, 0);
    for mut position in positions(&["7", "8x7", "8"], 2500) {
        let (mut board, fresh) = (Board::from(&position), Board::from(&position));
        if Colour::BOTH.iter().any(|&colour| board.has(colour, Threat::Five)) {
            continue;
        }
        let mut look = |nodes, plies| board.vcf(VcfLimits { nodes, plies });
        assert!(look(3, 99).1 <= 3);
        // A four-three needs no double three to end it.
        let is_by_four = |win: &QuickWin| fresh.threat(win.point, fresh.to_move) >= Threat::Four;
        if let Some(quick) = fresh.quick_win().filter(is_by_four) {
            assert!(look(9999, quick.plies).0.is_some(), "{position:?}");
            short_wins += 1;
        } else if let (Some(Vcf { first, plies }), _) = look(9999, 11) {
            assert!(position.is_legal(first) && plies <= 11);
            assert!(wins_by_fours(&mut position, Some(first), plies), "{first} {position:?}");
            long_wins += 1;
        }
        assert_same(&board, &fresh);
    }
    assert!(long_wins > 30 && short_wins > 100, "only {long_wins} and {short_wins} were tried");
}

#[test]
fn every_move_but_the_defences_loses() {
    let mut four_threes = 0;
    for mut position in positions(&["6", "7", "8x7"], 1500) {
        let board = Board::from(&position);
        let is_calm = Colour::BOTH.iter().all(|&colour| !board.has(colour, Threat::Five));
        let Some(defences) = is_calm.then(|| board.defences()).flatten() else { continue };
        four_threes += usize::from(defences.otherwise_lost_in == 6);
        let attacks = board.points_with(!board.to_move(), Threat::FourThree);
        for point in legal_moves(&position).into_iter().filter(|&p| !defences.points.contains(p)) {
            let loses = after(&mut position, point, |position| {
                let plies = defences.otherwise_lost_in - 1;
                attacks.iter().any(|&p| position.is_legal(p) && wins_by(position, p, plies))
            });
            assert!(loses, "{point} {position:?}");
        }
    }
    assert!(four_threes > 20, "only {four_threes} four-threes were tried");
}

#[test]
fn candidates_reach_three_points_around_and_four_along_lines() {
    for position in positions(SIZES, 60).filter(|position| !position.moves().is_empty()) {
        let is_near = |point: &Point| {
            position.moves().iter().any(|stone| {
                let offset = (stone.x().abs_diff(point.x()), stone.y().abs_diff(point.y()));
                matches!(offset, (0..=3, 0..=3) | (0 | 4, 0 | 4))
            })
        };
        let expected: Vec<_> = position.free_points().filter(is_near).collect();
        assert_eq!(Board::from(&position).candidates().iter().collect::<Vec<_>>(), expected);
    }
}

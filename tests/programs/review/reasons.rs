//! Every reason and puzzle in random positions, against brute force on the bare rules.

use std::collections::HashSet;

use pentad::engine::{Control, Settings};
use pentad::game::{Colour, Foul, Point, Position, Rule, Stone, parse_moves};
use pentad::solver::{Defence, Kind, Solution, Solver, Task};
use pentad_app::analysis::{Reason, ReasonKind, ReviewOptions};
use pentad_app::{Knowledge, Limits, Session};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use crate::launch::{Folder, Launch};

const POSITIONS_A_RULE: usize = 100;

fn after(position: &Position, point: Point) -> Position {
    let mut after = position.clone();
    after.play(point).unwrap();
    after
}

fn passed(position: &Position) -> Position {
    let mut passed = position.clone();
    passed.pass();
    passed
}

fn legal(position: &Position) -> impl Iterator<Item = Point> {
    position.free_points().filter(|&point| position.is_legal(point))
}

fn fives(position: &Position, colour: Colour) -> Vec<Point> {
    position.free_points().filter(|&point| position.wins(point, colour)).collect()
}

/// Whether a point lies on the line of a row's stones, and near them.
fn is_in_line(row: &[Point], point: Point) -> bool {
    let step = |to: Point| {
        [i32::from(to.x()) - i32::from(row[0].x()), i32::from(to.y()) - i32::from(row[0].y())]
    };
    let ([x, y], [dx, dy]) = (step(point), step(row[1]));
    x * dy == y * dx && (dx * dy == 0 || dx.abs() == dy.abs()) && x.abs().max(y.abs()) < 9
}

/// Whether the side to move can add a stone to the row, after which no reply stops a five there.
fn is_open_three(position: &Position, row: &[Point]) -> bool {
    let us = position.to_move();
    legal(position).filter(|&point| is_in_line(row, point)).any(|point| {
        let four = after(position, point);
        let wins_in_line = |it: &Position| fives(it, us).iter().any(|&five| is_in_line(row, five));
        wins_in_line(&four) && four.free_points().all(|reply| wins_in_line(&after(&four, reply)))
    })
}

fn wins_by_fours(position: &Position, first: Point, plies: usize) -> bool {
    let us = position.to_move();
    if !position.is_legal(first) || position.wins(first, us) {
        return position.is_legal(first);
    }
    let four = after(position, first);
    let threats = fives(&four, us);
    if plies < 3 || threats.is_empty() || !fives(&four, !us).is_empty() {
        return false;
    }
    legal(&four).all(|reply| {
        let next = after(&four, reply);
        threats.iter().any(|&five| next.is_free(five) && next.wins(five, us))
            || next.free_points().any(|point| wins_by_fours(&next, point, plies - 2))
    })
}

/// Whether the move starts a win by up to so many open threes or fours, and then by fours.
fn wins_by_threats(position: &Position, first: Point, threats: usize) -> bool {
    if wins_by_fours(position, first, 7) {
        return true;
    }
    let next = after(position, first);
    let (them, unanswered) = (next.to_move(), passed(&next));
    let is_threat = |&point: &Point| {
        threats > 0
            && first.steps_to(point) <= 4
            && is_in_line(&[first, point], point)
            && wins_by_fours(&unanswered, point, 3)
    };
    let Some(threat) = legal(&unanswered).find(is_threat) else { return false };
    legal(&next).all(|reply| {
        let answered = after(&next, reply);
        !next.wins(reply, them)
            && (reply != threat && wins_by_fours(&answered, threat, 3)
                || legal(&answered).any(|point| wins_by_threats(&answered, point, threats - 1)))
    })
}

fn is_true(position: &Position, played: Point, reason: &Reason) -> bool {
    use ReasonKind::*;
    let (us, next, points) = (position.to_move(), after(position, played), &reason.points);
    let is_their_row = || {
        points
            .iter()
            .all(|&it| is_in_line(points, it) && position.stone(it) == Some(Stone::Live(!us)))
    };
    let task = Task::new(Kind::Vct).nodes(1_000_000);
    match reason.kind {
        UnblockedFour => {
            is_their_row()
                && fives(&next, !us).iter().any(|&five| is_in_line(points, five))
                && legal(position).any(|block| fives(&after(position, block), !us).is_empty())
        }
        UnblockedThree => {
            let closes = |block| !is_open_three(&after(position, block), points);
            (points.len() == 3 && is_their_row() && fives(&next, us).is_empty())
                && (is_open_three(&passed(position), points) && is_open_three(&next, points))
                && legal(position).any(closes)
        }
        AllowsFours => wins_by_fours(&next, points[0], points.len()),
        MissedFours => points[0] != played && wins_by_fours(position, points[0], points.len()),
        MissedFive => position.wins(points[0], us) && !position.wins(played, us),
        AllowsThreats => matches!(
            Solver::new(4 << 20).solve(&next, &task),
            Ok(Solution::Win(win)) if win.line[0] == points[0] && win.proof.check(&next, None).is_ok()
        ),
        MissedWin => matches!(
            Solver::new(4 << 20).defend(&after(position, points[0]), &task),
            Ok(Defence::Needed { stops, unknown, .. }) if stops.is_empty() && unknown.is_empty()
        ),
        Overline => position.foul(played) == Some(Foul::Overline),
        DoubleFour => position.foul(played) == Some(Foul::DoubleFour),
        DoubleThree => position.foul(played) == Some(Foul::DoubleThree),
        FarAway => position
            .moves()
            .iter()
            .all(|stone| stone.x().abs_diff(played.x()).max(stone.y().abs_diff(played.y())) > 4),
        Unbalanced | WrongFifth => false,
    }
}

/// Stones in a narrow band, so that rows abound, and meet edges and opposing stones.
fn random_position(rule: Rule, random: &mut StdRng) -> Position {
    let mut position = Position::new(rule, "9x8".parse().unwrap());
    let rows = random.random_range(3..=6);
    for _ in 0..random.random_range(8..=20) {
        let is_fit =
            |it: &Point| (1..=rows).contains(&it.y()) && !position.wins(*it, position.to_move());
        let points = Vec::from_iter(legal(&position).filter(is_fit));
        position.play(*points.choose(random).unwrap()).unwrap();
    }
    position
}

#[test]
fn reasons_are_true_and_puzzles_have_one_solution() {
    let (random, mut seen, mut puzzles) = (&mut StdRng::seed_from_u64(1), HashSet::new(), 0);
    let mut session = Session::new(Settings::default(), Knowledge::default());
    for &rule in Rule::ALL.iter().cycle().take(POSITIONS_A_RULE * Rule::ALL.len()) {
        let position = random_position(rule, random);
        let (us, free) = (position.to_move(), Vec::from_iter(position.free_points()));
        let foul = free.iter().find(|&&point| !position.is_legal(point));
        let played = *foul.filter(|_| random.random()).or(free.choose(random)).unwrap();
        let (game, about) =
            (after(&position, played), format!("{rule} {:?} {played}", position.moves()));
        let has_fours = matches!(
            Solver::new(1 << 20).solve(&position, &Task::new(Kind::Vcf)),
            Ok(Solution::Win(_))
        );
        let options = ReviewOptions {
            from: Some(game.moves().len()),
            puzzles: has_fours,
            ..ReviewOptions::default()
        };
        let review = session
            .review((&game).into(), Limits::nodes(300), &options, &Control::new(), None)
            .unwrap();

        let reviewed = &review.moves[0];
        if let Some(reason) = &reviewed.reason {
            assert!(is_true(&position, played, reason), "{about}: {reason}");
            seen.insert((rule, reason.kind));
        }
        let must_block = fives(&position, us).is_empty() && !fives(&position, !us).is_empty();
        let is_block =
            |&point: &Point| must_block && fives(&after(&position, point), !us).is_empty();
        let blocks = Vec::from_iter(legal(&position).filter(is_block));
        assert_eq!(reviewed.forced, blocks == [played], "{about}");
        if position.is_legal(played) && !blocks.is_empty() && !blocks.contains(&played) {
            assert_eq!(
                reviewed.reason.as_ref().map(|it| it.kind),
                Some(ReasonKind::UnblockedFour),
                "{about}"
            );
        }
        for puzzle in &review.puzzles {
            let plies = puzzle.line.len() + 6;
            let firsts =
                Vec::from_iter(legal(&position).filter(|&it| wins_by_fours(&position, it, plies)));
            assert_eq!(firsts, [puzzle.line[0]], "{about}");
            puzzles += 1;
        }
    }
    for &rule in Rule::ALL {
        use ReasonKind::*;
        for kind in [UnblockedFour, UnblockedThree, MissedFours] {
            assert!(seen.contains(&(rule, kind)), "no {kind:?} in {rule}: {seen:?}");
        }
    }
    assert!(puzzles >= 3 && seen.iter().any(|&(_, kind)| kind == ReasonKind::AllowsFours));
}

#[test]
fn a_puzzle_by_threats_has_the_one_solution_that_brute_force_finds() {
    let moves = "a5d2f5d6a2f1i4a7g6f4d4a6g7c7";
    let command = format!("analyze {moves}a1 --size 9x8 --from 15 --nodes 2000 --json");
    let game = Folder::new().pentad(&format!("{command} --puzzles p.sgf")).run().json();
    let (size, points) = ("9x8".parse().unwrap(), parse_moves(moves).unwrap());
    let position = Position::from_moves(Rule::Freestyle, size, &points).unwrap();
    let firsts = legal(&position).filter(|&point| wins_by_threats(&position, point, 2));
    let puzzle = &game["puzzles"][0];
    assert_eq!(puzzle["kind"], "vct");
    assert_eq!(json!(Vec::from_iter(firsts)), json!([puzzle["line"][0]]));
}

#[test]
fn a_row_that_the_rule_makes_harmless_is_no_open_three() {
    for (rule, moves, is_open) in [
        (Rule::Freestyle, "h8f8i8l8j8a1o15a15", false), // No room for a straight four.
        (Rule::Freestyle, "h8e8i8m8j8a15", true),
        (Rule::Caro, "h8e8i8m8j8a15", false), // One stone would seal both fives.
        (Rule::Freestyle, "e8a1m8o1h8o15i8a3j8a15", true),
        (Rule::Standard, "e8a1m8o1h8o15i8a3j8a15", false), // Each four has one end that makes six.
        (Rule::Renju, "h8f8i8a3j8a15", true),
        (Rule::Renju, "k9k12k10o1k11o15h8f8i8a3j8a15", false), // k8 would be a double four.
    ] {
        let arguments =
            format!("{moves} --rule {rule} --from {}", moves.matches(char::is_alphabetic).count());
        let kind = &super::review(&arguments)["review"][0]["reason"]["kind"];
        assert_eq!(kind == "unblocked_three", is_open, "{arguments}");
    }
}

//! The solver against naive oracles, on seeded positions under every rule.

mod answers;
mod setups;
mod shortest;

use std::collections::HashSet;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::*;
use crate::{
    board::{PointSet, Threat, tests::positions},
    game::{Colour, Outcome, Point, Rule, Size, Stone, parse_moves},
    limits::Control,
};

const MEMORY: usize = 1 << 22;

fn solve(position: &Position, kind: Kind, nodes: u64) -> Solution {
    Solver::new(MEMORY).solve(position, &Task::new(kind).nodes(nodes)).unwrap()
}

fn wins(position: &Position, kind: Kind, nodes: u64) -> Option<Win> {
    if let Solution::Win(win) = solve(position, kind, nodes) { Some(win) } else { None }
}

/// Positions in which the side to move is a stone short of a VCF, so that many hold a VCT.
fn attacks(sizes: &[&str], count: usize) -> impl Iterator<Item = Position> {
    positions(sizes, count).filter_map(|mut position| {
        wins(&position, Kind::Vcf, 1000)?;
        while wins(&position, Kind::Vcf, 1000).is_some() {
            position.undo();
            position.undo();
        }
        Some(position)
    })
}

fn after<T>(position: &mut Position, point: Point, look: impl FnOnce(&mut Position) -> T) -> T {
    position.play(point).unwrap();
    let seen = look(position);
    position.undo();
    seen
}

fn legal_moves(position: &Position) -> Vec<Point> {
    position.free_points().filter(|&point| position.is_legal(point)).collect()
}

fn has_five(position: &Position, colour: Colour) -> bool {
    position.free_points().any(|point| position.wins(point, colour))
}

/// Whether the side to move wins by at most `fours` fours, trying every move of both sides.
fn has_vcf(position: &mut Position, fours: u32) -> bool {
    wins_by_fours(position, fours, &mut HashSet::new())
}

type Stones = Vec<Option<Stone>>;

fn wins_by_fours(position: &mut Position, fours: u32, failed: &mut HashSet<Stones>) -> bool {
    let us = position.to_move();
    let stones: Stones = position.size().points().map(|point| position.stone(point)).collect();
    if failed.contains(&stones) || fours == 0 || has_five(position, us) {
        return has_five(position, us);
    }
    let mut is_won = |position: &mut Position| {
        let Some(five) = position.free_points().find(|&point| position.wins(point, us)) else {
            return false;
        };
        let mut loses = |next: &mut Position| {
            (next.is_free(five) && next.wins(five, us)) || wins_by_fours(next, fours - 1, failed)
        };
        !has_five(position, !us)
            && position.free_points().count() >= 2
            && legal_moves(position).into_iter().all(|reply| after(position, reply, &mut loses))
    };
    let wins = legal_moves(position).into_iter().any(|four| after(position, four, &mut is_won));
    failed.extend((!wins).then_some(stones));
    wins
}

/// Whether the side to move has a VCT, trying every move of both sides. Only VCF is left to the
/// solver, as another test vouches for it.
fn has_vct(hunt: &mut hunt::Hunt, failed: &mut HashSet<u64>) -> bool {
    let has_vcf = |hunt: &mut hunt::Hunt| hunt.find_fours(fours::CountedFours::Aimless).is_ok();
    let legal = |board: &Board| -> Vec<_> {
        board.free_points().iter().filter(|&point| board.is_legal(point)).collect()
    };
    if failed.contains(&hunt.board.hash()) || hunt.must_stop() {
        return false;
    }
    let mut is_won = |hunt: &mut hunt::Hunt| {
        hunt.has_room()
            && !hunt.board.has(hunt.board.to_move(), Threat::Five)
            && hunt.after_pass(has_vcf)
            && legal(hunt.board).into_iter().all(|p| hunt.after(p, |hunt| has_vct(hunt, failed)))
    };
    let wins = has_vcf(hunt) || legal(hunt.board).into_iter().any(|p| hunt.after(p, &mut is_won));
    failed.extend((!wins).then(|| hunt.board.hash()));
    wins
}

fn with_hunt<T>(position: &Position, nodes: u64, job: impl FnOnce(&mut hunt::Hunt) -> T) -> T {
    let task = Task::default().nodes(nodes);
    Solver::new(MEMORY).work_on(position, &task, |work| job(&mut work.hunt(Kind::Vct))).unwrap()
}

#[test]
fn every_proof_passes_the_checker_and_its_line_ends_in_a_five() {
    let mut branching = 0;
    for (index, position) in
        positions(&["6", "12"], 100).chain(attacks(&["7", "9x8"], 300)).enumerate()
    {
        let kind = [Kind::Vcf, Kind::Vct, Kind::Deep][index % 4 % 3];
        let Some(win) = wins(&position, kind, 20_000) else { continue };
        assert_eq!(win.proof.check(&position, None), Ok(()), "{position:?}");
        branching += usize::from(win.proof.nodes[0].otherwise.is_some());
        assert!(win.line.len() <= win.plies as usize);
        assert!(win.plies as usize <= position.free_points().count());
        let mut end = position.clone();
        for point in win.line {
            assert!(end.outcome().is_none() && end.is_legal(point), "{position:?}");
            end.play(point).unwrap();
        }
        assert_eq!(end.outcome(), Some(Outcome::Win(position.to_move())));
    }
    assert!(branching > 20, "only {branching} wins by threats were tried");
}

#[test]
fn vcf_and_shortest_vcf_agree_with_brute_force() {
    let (mut long_wins, mut failures) = (0, 0);
    for mut position in positions(&["5", "6", "7x6"], 600) {
        let [any, shortest] =
            [Kind::Vcf, Kind::ShortestVcf].map(|kind| solve(&position, kind, u64::MAX));
        if let Solution::Win(win) = shortest {
            let fours = win.plies / 2;
            assert!(matches!(any, Solution::Win(_)) && has_vcf(&mut position, fours));
            assert!(fours == 0 || !has_vcf(&mut position, fours - 1), "{position:?}");
            long_wins += usize::from(fours > 1);
        } else {
            assert_eq!([any, shortest], [Solution::NoWin, Solution::NoWin]);
            assert!(!has_vcf(&mut position, 99), "{position:?}");
            failures += 1;
        }
    }
    assert!(long_wins > 10 && failures > 100, "only {long_wins} wins and {failures} failures");
}

#[test]
fn brute_force_finds_no_vct_where_the_solver_says_there_is_none() {
    let mut tried = 0;
    for position in attacks(&["6", "7", "8x7"], 700) {
        if solve(&position, Kind::Vct, 5000) == Solution::NoWin {
            with_hunt(&position, 50_000, |hunt| {
                assert!(!has_vct(hunt, &mut HashSet::new()), "{position:?}");
                tried += usize::from(!hunt.must_stop());
            });
        }
    }
    assert!(tried > 25, "only {tried} positions were searched to the end");
}

#[test]
fn a_deep_search_ends_on_a_crowded_board_and_misses_no_short_win() {
    let mut tried = [0, 0];
    for mut position in positions(&["5"], 800) {
        let free = position.free_points().count();
        // Only where stones never hurt their owner is every winning move also a threat.
        if position.rule() == Rule::Freestyle && free <= 12 {
            let expected = crate::board::tests::wins_within(&mut position, 5);
            match solve(&position, Kind::Deep, u64::MAX) {
                Solution::Win(win) => assert_eq!(win.proof.check(&position, None), Ok(())),
                other => assert!(other == Solution::NoWin && !expected, "{position:?}"),
            }
            tried[usize::from(expected)] += 1;
        }
    }
    assert!(tried.iter().all(|&count| count > 3), "only {tried:?} were tried");
}

#[test]
fn no_stone_outside_its_zone_spoils_a_vcf() {
    let mut tried = 0;
    for position in positions(&["7", "9x8", "11"], 4000) {
        with_hunt(&position, u64::MAX, |hunt| {
            let Ok(vcf) = hunt.try_fours(2) else { return };
            if hunt.memory.plans.plies(vcf) == 1 {
                return;
            }
            let mut zone = PointSet::default();
            hunt.add_zone(vcf, &mut zone);
            hunt.board.pass();
            for stone in hunt.board.free_points().iter().filter(|&stone| !zone.contains(stone)) {
                assert!(hunt.after(stone, |hunt| hunt.holds(vcf)), "{stone} {position:?}");
            }
            tried += 1;
        });
    }
    assert!(tried > 600, "only {tried} zones were tried");
}

#[test]
fn a_proof_without_a_needed_reply_is_refuted_by_it() {
    let mut tried = 0;
    for position in attacks(&["7", "8x7"], 300) {
        let Some(Win { proof, .. }) = wins(&position, Kind::Vct, 20_000) else { continue };
        let root = &proof.nodes[0];
        for &reply in root.replies.keys() {
            // A reply is surely needed if nothing else meets it, or it takes the next attack's point.
            if root.otherwise.is_some_and(|other| proof.nodes[other].attack != reply) {
                continue;
            }
            let mut broken = proof.clone();
            broken.nodes[0].replies.remove(&reply);
            let Err(CheckError::Refuted { line, .. }) = broken.check(&position, None) else {
                panic!("{reply} was not missed in {position:?}");
            };
            assert_eq!(line, [root.attack, reply]);
            tried += 1;
        }
    }
    assert!(tried > 30, "only {tried} replies were removed");
}

#[test]
fn the_checker_and_the_replay_agree_on_plans_in_the_wrong_position() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut verdicts = [0, 0];
    for position in positions(&["7", "9x8"], 500) {
        with_hunt(&position, 20_000, |hunt| {
            let Ok(plan) = hunt.solve(Kind::Vct) else { return };
            *hunt.budget = Budget::new(None, None, &Control::new());
            let (us, proof) = (position.to_move(), hunt.memory.plans.to_proof(plan));
            let [first, second] = position.free_points().sample(&mut rng, 2)[..] else { return };
            let mut other = position.clone();
            other.place(first, Stone::Live(!us)).unwrap();
            other.place(second, Stone::Live(!us)).unwrap();
            if other.outcome().is_none() && !has_five(&other, us) {
                *hunt.board = Board::from(&other);
                let holds = hunt.holds(plan);
                assert_eq!(proof.check(&other, None).is_ok(), holds, "{other:?}");
                verdicts[usize::from(holds)] += 1;
            }
        });
    }
    assert!(verdicts.iter().all(|&count| count > 30), "only {verdicts:?} were tried");
}

#[test]
fn the_defences_are_the_moves_that_leave_no_vcf() {
    let mut tried = 0;
    for mut position in positions(&["5", "6"], 200) {
        let defence = Solver::new(MEMORY).defend(&position, &Task::new(Kind::Vcf)).unwrap();
        let Defence::Needed { stops, unknown, .. } = defence else { continue };
        let mut expected = legal_moves(&position);
        expected.retain(|&point| {
            after(&mut position, point, |next| next.outcome().is_some() || !has_vcf(next, 99))
        });
        assert_eq!((stops, unknown), (expected, Vec::new()), "{position:?}");
        tried += 1;
    }
    assert!(tried > 30, "only {tried} threats were tried");
}

#[test]
fn white_wins_by_forcing_black_onto_a_forbidden_point() {
    // White's d4 makes a four whose block, h8, would be Black's double three.
    let moves = parse_moves("f8e5g8f6h9g7h10a15i9o1c3").unwrap();
    let win =
        |rule| wins(&Position::from_moves(rule, Size::default(), &moves).unwrap(), Kind::Vcf, 999);
    assert_eq!(win(Rule::Renju).unwrap().line[0].to_string(), "d4");
    assert_eq!(win(Rule::Standard), None);
}

#[test]
fn the_least_memory_changes_no_verdict() {
    let mut tried = 0;
    for position in attacks(&["8", "9"], 200) {
        let roomy = solve(&position, Kind::Vct, 30_000);
        let cramped = Solver::new(0).solve(&position, &Task::default().nodes(60_000)).unwrap();
        if roomy != Solution::Unknown && cramped != Solution::Unknown {
            assert_eq!(roomy == Solution::NoWin, cramped == Solution::NoWin, "{position:?}");
            tried += 1;
        }
    }
    assert!(tried > 30, "only {tried} positions were settled");
}

fn prove(prover: &mut Prover, position: &Position, nodes: u64) -> (Option<ProvedWin>, u64) {
    let mut board = Board::from(position);
    let mut evaluator = Evaluator::new(&Network::default(), &board);
    let mut budget = Budget::new(None, Some(nodes), &Control::new());
    let win = prover.prove(Kind::Vct, &mut board, &mut evaluator, &mut budget);
    assert_eq!((board.ply(), board.hash()), (0, Board::from(position).hash()));
    (win, budget.nodes())
}

#[test]
fn a_proved_win_is_converted_in_time_against_any_defence() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut prover, mut long_wins) = (Prover::new(MEMORY), 0);
    for mut position in attacks(&["7", "9x8", "15"], 150) {
        let attacker = position.to_move();
        let Some(mut win) = prove(&mut prover, &position, 30_000).0 else { continue };
        long_wins += usize::from(win.plies > 7);
        loop {
            assert!(win.line.len() <= win.plies as usize && position.is_legal(win.line[0]));
            position.play(win.line[0]).unwrap();
            let legal = position.free_points().filter(|&point| position.is_legal(point));
            let replies = legal.choose(&mut rng).into_iter().chain(win.line.get(1).copied());
            let Some(reply) = replies.choose(&mut rng).filter(|_| win.plies > 1) else { break };
            position.play(reply).unwrap();
            let next = prove(&mut prover, &position, 30_000).0.expect("the win goes on");
            assert!(next.plies < win.plies, "{position:?}");
            win = next;
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(attacker)));
    }
    assert!(long_wins > 8, "only {long_wins} long wins were tried");
}

#[test]
fn slices_add_up_to_a_proof_and_keep_to_their_budget() {
    let mut resumed = 0;
    for position in attacks(&["9x8", "11"], 200) {
        let (Some(_), nodes) = prove(&mut Prover::new(MEMORY), &position, 30_000) else { continue };
        let (mut prover, mut total) = (Prover::new(MEMORY), 0);
        for slice in (100..).step_by(50) {
            let (win, spent) = prove(&mut prover, &position, slice);
            total += spent;
            assert!(spent < slice + 200 && total < 10 * nodes + 20_000, "{position:?}");
            if win.is_some() {
                break;
            }
            resumed += 1;
        }
    }
    assert!(resumed > 30, "only {resumed} slices were resumed");
}

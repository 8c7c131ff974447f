//! Refutations, all first moves, the kinds of proofs, and limits.

use std::time::Duration;

use super::*;

fn game(moves: &str) -> Position {
    Position::from_moves(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn flaw(proof: &Proof, kind: Kind, position: &Position) -> Option<Flaw> {
    match proof.check_as(kind, position, None) {
        Ok(()) => None,
        Err(CheckError::Refuted { flaw, .. }) => Some(flaw),
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn every_losing_move_has_a_refutation_that_holds() {
    let mut refuted = 0;
    for (index, mut position) in positions(&["6", "7"], 120).enumerate() {
        let kind = [Kind::Vcf, Kind::Vct][index % 2];
        let task = Task::new(kind).nodes(50_000).refutations(true);
        let Ok(Defence::Needed { stops, unknown, refutations, .. }) =
            Solver::new(MEMORY).defend(&position, &task)
        else {
            continue;
        };
        let mut losing = legal_moves(&position);
        losing.retain(|point| !stops.contains(point) && !unknown.contains(point));
        assert!(refutations.iter().map(|refutation| &refutation.mistake).eq(&losing));
        for Refutation { mistake, line, proof } in refutations {
            assert_eq!(line[0], proof.nodes[0].attack);
            assert_eq!(after(&mut position, mistake, |next| flaw(&proof, kind, next)), None);
            refuted += 1;
        }
    }
    assert!(refuted > 300, "only {refuted} refutations");
}

#[test]
fn the_first_moves_of_a_vcf_are_those_that_brute_force_finds() {
    let mut several = 0;
    for mut position in positions(&["5", "6"], 300) {
        let us = position.to_move();
        let mut expected = legal_moves(&position);
        expected.retain(|&first| {
            let is_won = |next: &mut Position| {
                let is_four = has_five(next, us) && !has_five(next, !us);
                let mut replies = legal_moves(next).into_iter();
                is_four
                    && next.free_points().count() >= 2
                    && replies.all(|reply| after(next, reply, |next| has_vcf(next, 20)))
            };
            position.wins(first, us) || after(&mut position, first, is_won)
        });
        let all = Solver::new(MEMORY).solve_all(&position, &Task::new(Kind::ShortestVcf)).unwrap();
        let shortest = wins(&position, Kind::ShortestVcf, u64::MAX);
        assert_eq!(all.wins.first().map(|win| win.plies), shortest.map(|win| win.plies));
        let mut found: Vec<_> = all.wins.iter().map(|win| win.line[0]).collect();
        found.sort_unstable();
        assert_eq!((&found, all.unknown), (&expected, Vec::new()), "{position:?}");
        assert!(all.wins.iter().all(|win| flaw(&win.proof, Kind::Vcf, &position).is_none()));
        several += usize::from(found.len() > 1);
    }
    assert!(several > 10, "only {several} positions had several solutions");
}

#[test]
fn some_first_move_wins_by_threats_exactly_when_the_position_is_won() {
    let mut won = 0;
    for position in attacks(&["7"], 150) {
        let task = Task::new(Kind::Vct).nodes(50_000);
        let all = Solver::new(MEMORY).solve_all(&position, &task).unwrap();
        assert!(all.wins.iter().all(|win| flaw(&win.proof, Kind::Vct, &position).is_none()));
        match solve(&position, Kind::Vct, 50_000) {
            Solution::Win(Win { line, .. }) => {
                let is_listed = all.wins.iter().any(|win| win.line[0] == line[0]);
                assert!(is_listed || all.unknown.contains(&line[0]), "{position:?}");
                won += usize::from(is_listed);
            }
            Solution::NoWin => assert_eq!(all.wins, []),
            Solution::Unknown => {}
        }
    }
    assert!(won > 10, "only {won} wins");
}

#[test]
fn a_proof_passes_as_the_kind_that_it_is_and_no_plainer_one() {
    let mut by_threats = 0;
    for position in attacks(&["7", "9x8"], 200) {
        let Some(Win { mut proof, .. }) = wins(&position, Kind::Vct, 20_000) else { continue };
        assert_eq!(flaw(&proof, Kind::Vct, &position), None, "{position:?}");
        assert!(matches!(flaw(&proof, Kind::Vcf, &position), Some(Flaw::NoFour(_))));
        // A proof that lists every reply shows no threat, and the checker must find it.
        for node in &mut proof.nodes {
            let Some(answer) = node.otherwise.take() else { continue };
            position.free_points().for_each(|at| _ = node.replies.entry(at).or_insert(answer));
        }
        assert_eq!(flaw(&proof, Kind::Vct, &position), None, "{position:?}");
        by_threats += 1;
    }
    assert!(by_threats > 10, "only {by_threats} wins by threats");

    let (position, idle) = (game("h8a1i8a15j9o1j10o15"), "c3".parse().unwrap());
    let proof = Proof { nodes: vec![ProofNode::new(idle)] };
    assert_eq!(flaw(&proof, Kind::Vct, &position), Some(Flaw::NoThreat(idle)));
    assert_eq!(flaw(&proof, Kind::Deep, &position), Some(Flaw::NoAnswer));
}

#[test]
fn the_solver_names_the_limit_that_it_reached() {
    let stopped = Control::new();
    stopped.stop();
    let deep = || Task::new(Kind::Deep).nodes(2_000_000);
    for (task, memory, limit) in [
        (deep().nodes(50), MEMORY, Limit::Nodes),
        (deep().time(Duration::ZERO), MEMORY, Limit::Time),
        (deep().control(&stopped), MEMORY, Limit::Stop),
        (deep(), 0, Limit::Memory),
    ] {
        let mut solver = Solver::new(memory);
        assert_eq!(solver.solve(&game("h8h9i9g7"), &task), Ok(Solution::Unknown));
        assert_eq!(solver.limit(), Some(limit));
    }
}

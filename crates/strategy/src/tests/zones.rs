use pentad_core::{
    game::Symmetry,
    solver::{Kind, Solution, Solver, Task},
};

use super::*;
use crate::{
    check::Finder,
    plan::{Plan, PlanStep},
};

/// Wins by fours or threats on crowded boards, each with every move spelt out.
fn wins(rule: Rule, count: usize) -> impl Iterator<Item = (Position, Plan)> {
    let mut rng = rng(rule.number().into());
    let found = std::iter::repeat_with(move || {
        let stones = [rng.random_range(10..22), rng.random_range(10..22)];
        let position = scattered(&mut rng, rule, "9x8", stones);
        let task = Task::new(Kind::Vct).nodes(3_000);
        let Ok(Solution::Win(win)) = Solver::new(1 << 18).solve(&position, &task) else {
            return None;
        };
        (win.proof.nodes.len() < 30).then(|| (position, spelt_out(&win.proof, 0)))
    });
    found.flatten().take(count)
}

fn spelt_out(proof: &pentad_core::solver::Proof, index: usize) -> Plan {
    let node = &proof.nodes[index];
    let replies = node.replies.iter().map(|(&reply, &next)| (reply, spelt_out(proof, next)));
    let otherwise = node.otherwise.map_or(Plan::Fours, |next| spelt_out(proof, next));
    Plan::Step(PlanStep::new(node.attack, replies.collect(), otherwise, false))
}

#[test]
fn stones_that_a_zone_admits_never_spoil_its_win() {
    for &rule in Rule::ALL {
        let (rng, mut admitted) = (&mut rng(1), [0; 3]);
        for (position, plan) in wins(rule, 40) {
            let checker = &mut checker(&position, false);
            let lemma = checker.attack(&plan).unwrap();
            for _ in 0..6 {
                let (mut zone, mut crowded) = (lemma.zone.clone(), position.clone());
                for count in &mut admitted {
                    let admit = |at| Some((at, zone.clone().admit(at, checker.grid())?));
                    let Some((stone, rest)) = crowded.free_points().filter_map(admit).choose(rng)
                    else {
                        break;
                    };
                    (zone, crowded) = (rest, with_stone(&crowded, stone, !position.to_move()));
                    *count += 1;
                }
                let result = super::checker(&crowded, true).attack(&plan);
                assert!(result.is_ok(), "{:?} {result:?}", Setup::from(&crowded));
            }
        }
        assert!(admitted[2] > 20, "{rule}: {admitted:?}");
    }
}

#[test]
fn with_any_extra_stones_zones_and_the_exhaustive_check_agree() {
    for &rule in Rule::ALL {
        let (rng, mut verdicts) = (&mut rng(2), [0; 2]);
        for (position, plan) in wins(rule, 60) {
            for extras in [1, 1, 2, 2, 3, 4] {
                let crowded = (0..extras).fold(position.clone(), |it, _| {
                    with_stone(&it, it.free_points().choose(rng).unwrap(), !it.to_move())
                });
                if crowded.outcome().is_none() {
                    let [quick, slow] =
                        [false, true].map(|all| checker(&crowded, all).attack(&plan));
                    assert_eq!(quick.is_ok(), slow.is_ok(), "{:?}", Setup::from(&crowded));
                    verdicts[usize::from(quick.is_ok())] += 1;
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count > 30), "{rule}: {verdicts:?}");
    }
}

#[test]
fn a_strategy_with_a_quiet_move_holds_without_zones() {
    assert!(QUIET.quiet_moves() > 0);
    assert_holds_without_zones(&QUIET);
}

/// A solver that has another order of moves, since it sees the board turned, and wants other wins.
struct Contrary(Leaves, Symmetry);

impl Finder for Contrary {
    fn find(&mut self, line: &[Move]) -> Option<Arc<PlanStep>> {
        let Self(leaves, map) = self;
        let line: Vec<_> = line.iter().map(|&turn| map.apply_to_move(turn)).collect();
        let found = leaves.solver_at(&line).fewest_fours(u64::MAX)?;
        Plan::Step(leaves.step_of(found)).turned(map.inverse()).step().cloned()
    }
}

#[test]
fn a_strategy_holds_whichever_wins_by_fours_the_solver_finds() {
    for map in Symmetry::all(QUIET.root.size()) {
        let image = map.apply_to_setup(&Setup::from(&QUIET.root)).position().unwrap();
        let finder = Contrary(Leaves::new(&image, None, 1 << 18), map);
        Checker::new(&QUIET.root, finder, Arc::new(Memo::new(1 << 21)))
            .attack(&QUIET.plan)
            .unwrap();
    }
}

fn setup(rule: Rule, black: &str, white: &str, to_move: Colour) -> Position {
    let mut setup = Setup::new(rule, Default::default());
    (setup.black, setup.white) = (parse_moves(black).unwrap(), parse_moves(white).unwrap());
    setup.to_move = to_move;
    setup.position().unwrap()
}

fn is_in_the_zone(position: &Position, plan: &Plan, point: &str) -> bool {
    let checker = &mut checker(position, false);
    checker.attack(plan).unwrap().zone.points(checker.grid()).contains(point.parse().unwrap())
}

#[test]
fn a_far_stone_counts_where_it_makes_a_four_with_a_forced_block() {
    // The four on k8 forces l8, and then l11 would give White l8 l9 l10 l11.
    let position = setup(Rule::Freestyle, "h8i8j8k7k6", "g8l9l10", Colour::Black);
    let four = Plan::Step(PlanStep::new("k8".parse().unwrap(), vec![], Plan::Fours, false));
    assert!(is_in_the_zone(&position, &four, "l11") && is_in_the_zone(&position, &four, "l12"));
    assert!(!is_in_the_zone(&position, &four, "l13"));
    let spoilt = with_stone(&position, "l12".parse().unwrap(), Colour::White);
    assert!(checker(&spoilt, false).attack(&four).is_err());
}

#[test]
fn a_win_that_rests_on_a_forbidden_point_admits_no_stone() {
    // White's four on e5 can be blocked only on h8, a double three.
    let position = setup(Rule::Renju, "g8i8h7h9c3", "d4f6g7", Colour::White);
    let four = Plan::Step(PlanStep::new("e5".parse().unwrap(), vec![], Plan::Fours, false));
    assert!(is_in_the_zone(&position, &four, "o1"));
}

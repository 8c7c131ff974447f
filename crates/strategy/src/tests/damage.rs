use std::io::{Read, Write};

use super::*;
use crate::{
    StrategyFlaw,
    plan::{Plan, PlanStep},
};

/// Damages the plan at the end of a random line of listed replies, unless nothing is at stake there.
fn damaged(plan: &Plan, position: &Position, drops: bool, rng: &mut Rng) -> Option<Plan> {
    let step = plan.step()?;
    let attacked = after(position, &[step.attack.into()]);
    let is_open =
        |(reply, plan): &&(Point, Plan)| attacked.is_free(*reply) && plan.step().is_some();
    if let Some((reply, sequel)) = step.replies.iter().filter(is_open).choose(rng)
        && rng.random_bool(0.8)
    {
        let sequel = damaged(sequel, &after(&attacked, &[(*reply).into()]), drops, rng)?;
        return Some(Plan::Step(step.with(*reply, sequel)));
    }
    use pentad_core::solver::{Kind, Solution, Solver, Task};
    let solve = |position: &Position| Solver::new(1 << 18).solve(position, &Task::new(Kind::Vcf));
    if drops {
        return (solve(position) == Ok(Solution::NoWin)).then_some(Plan::Fours);
    }
    // A move that threatens nothing throws away a win by threats.
    let attack = legal_moves(position).into_iter().choose(rng)?;
    let is_idle = solve(&after(position, &[attack.into(), Move::Pass])) == Ok(Solution::NoWin);
    (is_idle && !step.is_quiet()).then(|| Plan::Step(step.opened_by(attack)))
}

#[test]
fn a_damaged_strategy_is_refuted_by_a_line_in_which_it_has_no_move() {
    let rng = &mut rng(3);
    let plans = (0..).filter_map(|n| damaged(&QUIET.plan, &QUIET.root, n % 2 == 0, rng));
    for plan in plans.take(200) {
        let strategy =
            Strategy::from_bytes(&Strategy { plan, ..QUIET.clone() }.to_bytes()).unwrap();
        let Verification::Refuted(refutation) = verdict(&strategy) else { panic!("it has passed") };
        let end = after(&QUIET.root, &refutation.line);
        match refutation.flaw {
            StrategyFlaw::NoAnswer => assert!(checker(&end, true).attack(&Plan::Fours).is_err()),
            StrategyFlaw::IllegalAttack(attack) => assert!(!end.is_legal(attack)),
            StrategyFlaw::DefenderWins => assert!(end.outcome().is_some()),
        }
    }
}

#[test]
fn a_reply_stands_for_its_images_only_where_the_position_has_them() {
    let step = QUIET.plan.step().unwrap();
    let lopsided = with_stone(&QUIET.root, "g5".parse().unwrap(), Colour::White);
    let mirrored = PlanStep::new(step.attack, step.replies.to_vec(), step.otherwise.clone(), true);
    let [plain, flagged] = [QUIET.plan.clone(), Plan::Step(mirrored)];
    assert_eq!(
        checker(&lopsided, false).attack(&plain).err(),
        checker(&lopsided, false).attack(&flagged).err()
    );
    assert!(checker(&lopsided, false).attack(&flagged).is_err());
}

#[test]
fn a_file_gives_back_the_strategy_and_a_shrunk_one_still_holds() {
    let small = QUIET.shrunk(&Checking { memory: MEMORY, ..Checking::default() });
    assert!(small.stored_moves() < QUIET.stored_moves() && small.plies <= QUIET.plies);
    for strategy in [&*QUIET, &small] {
        let read = Strategy::from_bytes(&strategy.to_bytes()).unwrap();
        assert_eq!(
            (&read.root, &read.plan, read.plies),
            (&strategy.root, &strategy.plan, strategy.plies)
        );
        assert!(matches!(verdict(&read), Verification::Holds { .. }));
    }
}

#[test]
fn a_damaged_file_is_refused_or_judged_without_a_panic() {
    let (file, rng) = (QUIET.to_bytes(), &mut rng(4));
    let message = |bytes: &[u8]| Strategy::from_bytes(bytes).unwrap_err().to_string();
    assert!(message(&file[..file.len() - 1]).contains("cut short"));
    assert!(message(&[&file[..8], &[2], &file[9..]].concat()).contains("format version 2"));
    assert!(message(&file.repeat(2)).contains("follows its end"));

    let mut body = Vec::new();
    flate2::read::GzDecoder::new(&file[9..]).read_to_end(&mut body).unwrap();
    let packed = |body: &[u8]| {
        let mut stream = flate2::write::GzEncoder::new(file[..9].to_vec(), Default::default());
        stream.write_all(body).unwrap();
        stream.finish().unwrap()
    };
    assert!(message(&packed(&[&body[..], &[0]].concat())).contains("damaged"));
    for _ in 0..150 {
        let mut body = body.clone();
        *body.iter_mut().choose(rng).unwrap() = rng.random_range(0..130);
        if let Ok(strategy) = Strategy::from_bytes(&packed(&body)) {
            let time = Some(std::time::Duration::from_millis(20));
            strategy
                .verify(&Checking { time, memory: 1 << 20, ..Checking::default() }, |_, _| {})
                .unwrap();
            strategy.next_move(&QUIET.root, &Control::new());
        }
    }
}

use std::{collections::HashMap, sync::Mutex, time::Duration};

use pentad_core::game::Symmetry;

use super::*;
use crate::Archive;

/// Whether the side to move wins, though the other may pass. Tries every move of both.
fn wins(position: &mut Position, known: &mut HashMap<Setup, bool>) -> bool {
    let (attacker, key) = (position.to_move(), Setup::from(&*position));
    if let Some(&result) = known.get(&key) {
        return result;
    }
    let result = has_five(position, attacker)
        || legal_moves(position).into_iter().any(|attack| {
            position.play(attack).unwrap();
            let replies = legal_moves(position).into_iter().map(Move::Play);
            let holds = !has_five(position, !attacker)
                && [Move::Pass].into_iter().chain(replies).all(|reply| {
                    position.make(reply).unwrap();
                    let is_beaten = wins(position, known);
                    position.take_back();
                    is_beaten
                });
            position.take_back();
            holds
        });
    known.insert(key, result);
    result
}

/// A 6×6 board with ten free points, and no five to make.
fn crowded(rng: &mut Rng, rule: Rule) -> Option<Position> {
    let mut position = scattered(rng, rule, "6", [13, 8]);
    for _ in 0..20 {
        if position.free_points().count() == 10 {
            return Some(position);
        }
        let colour = if rng.random() { Colour::Black } else { Colour::White };
        let larger = with_stone(&position, position.free_points().choose(rng)?, colour);
        if !has_five(&larger, colour) {
            position = larger;
        }
    }
    None
}

#[test]
fn on_small_boards_proofs_agree_with_brute_force() {
    let count = std::env::var("PENTAD_CASES").map_or(6, |count| count.parse().unwrap());
    for &rule in Rule::ALL {
        let (rng, mut results) = (&mut rng(rule.number().into()), [0; 2]);
        for mut position in std::iter::repeat_with(|| crowded(rng, rule)).flatten().take(count) {
            let strategy = proved(&position, &Proving { memory: 1 << 20, rounds: 2, ..proving() });
            let truth = wins(&mut position, &mut HashMap::new());
            assert_eq!(strategy.is_some(), truth, "{:?}", Setup::from(&position));
            strategy.iter().for_each(assert_holds_without_zones);
            results[usize::from(truth)] += 1;
        }
        assert!(results.iter().all(|&count| count > 0), "{rule}: {results:?}");
    }
}

#[derive(Default)]
struct Shelf(Mutex<HashMap<Setup, Vec<u8>>>);

impl Archive for Shelf {
    fn load(&self, position: &Position) -> anyhow::Result<Option<Strategy>> {
        let files = self.0.lock().unwrap();
        files.get(&Symmetry::canonical(position).0).map(|it| Strategy::from_bytes(it)).transpose()
    }

    fn save(&self, strategy: &Strategy) -> anyhow::Result<()> {
        self.0.lock().unwrap().insert(Symmetry::canonical(&strategy.root).0, strategy.to_bytes());
        Ok(())
    }
}

#[test]
fn a_mirror_image_is_taken_from_the_archive_and_a_false_entry_is_not() {
    let shelf = Shelf::default();
    let proving = Proving { archive: Some(&shelf), ..proving() };
    let image = position(Rule::Freestyle, "11", "f6a6e6k6");
    shelf.save(&QUIET).unwrap();
    let turned = proved(&image, &proving).unwrap();
    assert_eq!(Some(turned.plan), QUIET.plan_for(&image));

    let lie = crate::plan::PlanStep::new("a1".parse().unwrap(), vec![], crate::Plan::Fours, false);
    shelf.save(&Strategy { plan: crate::Plan::Step(lie), ..QUIET.clone() }).unwrap();
    assert!(matches!(verdict(&proved(&image, &proving).unwrap()), Verification::Holds { .. }));
}

#[test]
fn threads_prove_and_verify_together() {
    let strategy = proved(&QUIET.root, &Proving { threads: 3, ..proving() }).unwrap();
    let checking = Checking { threads: 3, memory: MEMORY, ..Checking::default() };
    assert!(matches!(strategy.verify(&checking, |_, _| {}).unwrap(), Verification::Holds { .. }));
}

#[test]
fn a_limit_is_neither_a_proof_nor_a_refutation() {
    let time = Some(Duration::ZERO);
    let (ending, _) =
        Proving { time, ..proving() }.run(&QUIET.root, &Control::new(), |_| {}).unwrap();
    assert!(matches!(ending, ProvingOutcome::Stopped));
    let checking = Checking { time, memory: MEMORY, ..Checking::default() };
    assert_eq!(QUIET.verify(&checking, |_, _| {}).unwrap(), Verification::Unknown);
}

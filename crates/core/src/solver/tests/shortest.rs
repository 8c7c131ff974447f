//! The engine's wins are as short as the solver can make them.

use super::*;
use crate::engine::{Engine, Query};

fn analysis(nodes: u64) -> Query {
    Query { analysis: true, shortest: true, ..Query::nodes(nodes) }
}

#[test]
fn a_search_reports_no_longer_win_than_the_shortest_vcf() {
    let mut shortened = 0;
    for position in positions(&["8", "12"], 2000) {
        let Some(shortest) = wins(&position, Kind::ShortestVcf, 5_000) else { continue };
        if wins(&position, Kind::Vcf, 5_000).is_none_or(|first| first.plies == shortest.plies) {
            continue;
        }
        let line = Engine::default().search(&position, &analysis(30_000)).unwrap().lines.remove(0);
        assert!(line.proved && line.score.win_in() <= Some(shortest.plies), "{position:?}");
        shortened += 1;
    }
    assert!(shortened > 5, "only {shortened} wins were too long at first");
}

#[test]
fn every_shortened_win_passes_the_checker() {
    let mut shortened = 0;
    for position in positions(&["8"], 150).chain(attacks(&["8", "9"], 300)) {
        let plans = with_hunt(&position, 40_000, |hunt| {
            let first =
                hunt.solve(Kind::Vct).ok().filter(|&plan| hunt.memory.plans.plies(plan) > 3)?;
            let mut state = Shortening::new(hunt.board.free_points());
            state.adopt(first, hunt.memory.plans.plies(first));
            // A guide may be wrong, and may suggest a quiet move.
            let points: Vec<_> = position.free_points().collect();
            let guide = |hash: u64| {
                hash.is_multiple_of(4).then(|| points[hash as usize / 4 % points.len()])
            };
            hunt.shorten(&mut state, None, &guide, 2_000);
            let (plans, best) = (&hunt.memory.plans, state.best.filter(|&best| best != first)?);
            assert!(plans.plies(best) < plans.plies(first));
            Some(plans.to_proof(best))
        });
        if let Some(proof) = plans {
            assert_eq!(proof.check(&position, None), Ok(()), "{position:?}");
            shortened += 1;
        }
    }
    assert!(shortened > 10, "only {shortened} wins were shortened");
}

#[test]
fn a_short_win_by_threats_replaces_a_long_one_by_fours() {
    let moves = parse_moves("h8i9i7g9j7k7j8i8h6g5j9j6j10j11l10k9i10k10k8l7").unwrap();
    let position = Position::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap();
    let line = Engine::default().search(&position, &analysis(100_000)).unwrap().lines.remove(0);
    assert_eq!((line.proved, line.score.win_in()), (true, Some(5)));
}

#[test]
fn a_proved_win_only_gets_shorter_even_with_no_time() {
    let (mut rng, mut followed) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for mut position in attacks(&["8", "9"], 200) {
        let mut engine = Engine::default();
        let mut line = engine.search(&position, &Query::nodes(3_000)).unwrap().lines.remove(0);
        while line.proved && line.moves.len() > 3 {
            position.play(line.moves[0]).unwrap();
            let has_four = has_five(&position, !position.to_move());
            let any = legal_moves(&position).into_iter().choose(&mut rng).unwrap();
            position.play(if has_four { line.moves[1] } else { any }).unwrap();
            let next = engine.search(&position, &Query::nodes(1)).unwrap().lines.remove(0);
            assert!(
                next.score > line.score && (next.proved || next.moves.len() == 1),
                "{position:?}"
            );
            (line, followed) = (next, followed + 1);
        }
    }
    assert!(followed > 10, "only {followed} moves");
}

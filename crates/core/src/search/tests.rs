//! The search against brute force, and against its own promises.

use std::collections::{HashMap, HashSet};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::Tunables;
use crate::{
    board::{Board, Threat, tests::positions},
    engine::{Engine, Query, Settings},
    game::{Outcome, Point, Position, Rule, Stone, Symmetry, parse_moves},
};

fn position(rule: Rule, moves: &str) -> Position {
    Position::from_moves(rule, Default::default(), &parse_moves(moves).unwrap()).unwrap()
}

/// An engine that hunts for a forced win at any score.
fn eager_hunter(settings: Settings) -> Engine {
    Tunables { hunt_from: 0, ..Tunables::default() }.engine(settings)
}

/// Tries every legal move, by the bare rules, until the game ends or is drawn at so many stones.
struct BruteForce(HashMap<Vec<Option<Stone>>, i32>, Option<usize>);

impl BruteForce {
    /// 1 if the side to move wins, -1 if it loses, else 0.
    fn result(&mut self, position: &mut Position) -> i32 {
        let key: Vec<_> = position.size().points().map(|point| position.stone(point)).collect();
        if self.1 == Some(position.moves().len()) {
            return 0;
        }
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let moves: Vec<_> =
            position.free_points().filter(|&point| position.is_legal(point)).collect();
        let has_five = |colour| position.free_points().any(|point| position.wins(point, colour));
        let mut best = match (has_five(position.to_move()), moves.is_empty()) {
            (true, _) => 1,
            (_, true) if !has_five(!position.to_move()) => 0,
            _ => -1,
        };
        for point in moves {
            if best < 1 {
                best = best.max(self.result_of(position, point));
            }
        }
        self.0.insert(key, best);
        best
    }

    fn result_of(&mut self, position: &mut Position, point: Point) -> i32 {
        if position.wins(point, position.to_move()) {
            return 1;
        }
        position.play(point).unwrap();
        let result = -self.result(position);
        position.undo();
        result
    }
}

/// Fills a position with dead stones until few points are free, sparing those that make threats.
fn endgame(mut position: Position, rng: &mut Xoshiro256PlusPlus) -> Position {
    while position.free_points().count() > 10 {
        let board = Board::from(&position);
        let worth = |&point: &Point| {
            crate::game::Colour::BOTH.map(|c| board.threat(point, c)).into_iter().max()
        };
        let filler = position.free_points().sample(rng, 6).into_iter().min_by_key(worth);
        position.place(filler.unwrap(), Stone::Dead).unwrap();
    }
    position
}

#[test]
fn every_claimed_win_and_loss_agrees_with_brute_force() {
    let (mut rng, mut long_claims) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    let mut engines = [Engine::default(), eager_hunter(Settings::default())];
    for (index, position) in positions(&["6", "7", "7x6"], 1400).enumerate() {
        let mut position = endgame(position, &mut rng);
        let draw_at = (index >= 900).then_some(position.moves().len() + 1 + index % 7);
        let mut oracle = BruteForce(HashMap::new(), draw_at);
        // The short searches end at any step, such as just after the best move is refuted.
        let limits = (0..40).step_by(3).chain([3000]);
        for (nodes, engine) in limits.flat_map(|nodes| [(nodes, 0), (nodes, 1)]) {
            let query = Query { analysis: true, draw_at, ..Query::nodes(nodes) };
            let report = engines[engine].search(&position, &query).unwrap();
            let score = report.score();
            let Some(plies) = score.win_in().or(score.loss_in()) else { continue };
            assert!(plies as usize <= position.free_points().count());
            if score.win_in().is_some() {
                assert!(position.is_legal(report.best_move()));
                assert_eq!(oracle.result_of(&mut position, report.best_move()), 1, "{position:?}");
            } else {
                assert_eq!(oracle.result(&mut position), -1, "{position:?}");
            }
            long_claims += usize::from(plies >= 5 && nodes == 3000);
        }
    }
    assert!(long_claims > 40, "only {long_claims} claims of five plies or more");
}

#[test]
fn the_hunt_finds_wins_that_the_iterations_only_estimate() {
    let query = Query { analysis: true, ..Query::nodes(50_000) };
    for moves in ["h8k11i7l4", "h8h11i9e5"] {
        let position = position(Rule::Freestyle, moves);
        let finds = |tunables: Tunables| {
            let report = tunables.engine(Settings::default()).search(&position, &query).unwrap();
            report.score().win_in().is_some()
        };
        assert!(finds(Tunables::default()), "{moves}");
        assert!(!finds(Tunables { hunt_percent: 0, ..Tunables::default() }), "{moves}");
    }
}

#[test]
fn a_win_or_loss_counts_only_if_it_comes_before_the_draw() {
    let mut engine = Engine::default();
    let mut score = |moves, draw_at| {
        let query = Query { analysis: true, draw_at: Some(draw_at), ..Query::nodes(5000) };
        engine.search(&position(Rule::Freestyle, moves), &query).unwrap().score()
    };
    // An open three to move wins with the ninth stone, and so does the open four that follows.
    let (three, four) = ("h8a1i8a15j8o1", "h8a1i8a15j8o1k8");
    assert_eq!([9, 8, 7].map(|at| score(three, at).value()), [crate::score::WIN - 3, 0, 0]);
    assert_eq!([9, 8].map(|at| score(four, at).loss_in()), [Some(2), None]);
    assert_eq!(score(three, 6).win_in(), Some(3), "the game has evidently gone on");
}

#[test]
fn the_chance_of_a_draw_follows_the_rule_the_score_and_the_limit() {
    let chance = |rule, moves, draw_at| {
        let query = Query { analysis: true, draw_at, ..Query::nodes(2000) };
        let report = Engine::default().search(&position(rule, moves), &query).unwrap();
        report.draw_chance().unwrap()
    };
    let level = "b2c3d2c5";
    assert!(chance(Rule::CaroExact, level, None) > chance(Rule::Freestyle, level, None) + 0.05);
    assert!(chance(Rule::Freestyle, level, Some(6)) > 0.95);
    assert!(chance(Rule::Freestyle, "h8a1i8a15j8o1", None) < 1e-9);
}

#[test]
fn an_announced_win_is_converted_against_a_deeper_search() {
    let mut wins = 0;
    for mut position in positions(&["9", "15"], 600) {
        let board = Board::from(&position);
        if board.quick_win().is_some() || board.has(!board.to_move(), Threat::Five) {
            continue;
        }
        let (mut engines, winner) = ([Engine::default(), Engine::default()], position.to_move());
        if engines[0].search(&position, &Query::nodes(3000)).unwrap().score().win_in().is_none() {
            continue;
        }
        while position.outcome().is_none() {
            let side = usize::from(position.to_move() != winner);
            let report =
                engines[side].search(&position, &Query::nodes([3000, 10_000][side])).unwrap();
            position.play(report.best_move()).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(winner)), "{position:?}");
        wins += 1;
    }
    assert!(wins > 20, "only {wins} wins were played out");
}

#[test]
fn either_block_of_a_caro_four_can_delay_the_win() {
    // Black's g8 makes a four and an open three. White blocks at h8, or seals at i8.
    let wins_in_five = |rule, column: char| {
        let moves = format!("d8c8e8{column}5f8{column}6g9{column}7g10a15{column}4o15");
        let report = Engine::default().search(&position(rule, &moves), &Query::depth(4)).unwrap();
        report.score().win_in() == Some(5)
    };
    for rule in [Rule::Caro, Rule::CaroExact] {
        // White's three in that column turns one of the blocks into a four.
        assert_eq!(['h', 'i', 'n'].map(|column| wins_in_five(rule, column)), [false, false, true]);
    }
}

#[test]
fn any_limit_gives_distinct_legal_lines_in_order() {
    for (index, position) in positions(&["5", "15", "26x5"], 150).enumerate() {
        let settings = Settings { threads: 1 + index % 7 / 5, ..Settings::default() };
        let excluded: Vec<_> = position.free_points().step_by(3).collect();
        let query =
            Query { lines: index % 4, excluded, ..Query::nodes([0, 1, 40, 900][index / 4 % 4]) };
        let engine = if index % 5 < 2 { eager_hunter } else { Engine::new };
        let report = engine(settings).search(&position, &query).unwrap();
        assert!(report.lines.len() <= query.lines.max(1));
        assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score && a.moves[0] != b.moves[0]));
        for line in &report.lines {
            assert!(!query.excluded.contains(&line.moves[0]));
            let mut position = position.clone();
            for &point in &line.moves {
                assert!(position.is_legal(point), "{line:?} in {position:?}");
                position.play(point).unwrap();
            }
        }
    }
}

#[test]
fn one_thread_with_a_node_limit_repeats_itself() {
    let (position, mut engine) = (position(Rule::Renju, "h8i9j6g9"), Engine::default());
    let mut search = || {
        engine.clear();
        let report = engine.search(&position, &Query::nodes(20_000)).unwrap();
        (report.lines, report.nodes)
    };
    assert_eq!(search(), search());
}

#[test]
fn an_aim_finds_a_move_that_gives_up_the_lead() {
    let position = position(Rule::Freestyle, "h8a1h9o1");
    let score = |aim| {
        Engine::default()
            .search(&position, &Query { aim, ..Query::depth(3) })
            .unwrap()
            .score()
            .value()
    };
    assert!(score(Some(0)).abs() < score(None));
}

#[test]
fn first_moves_vary_unless_a_seed_is_given() {
    let opening = |seed| {
        let (mut engine, mut position) =
            (Engine::new(Settings { seed, ..Settings::default() }), position(Rule::Freestyle, ""));
        for _ in 0..3 {
            position
                .play(engine.search(&position, &Query::nodes(300)).unwrap().best_move())
                .unwrap();
        }
        position.moves().to_vec()
    };
    assert_eq!(opening(Some(5)), opening(Some(5)));
    assert!((0..20).any(|_| opening(None) != opening(None)));
}

#[test]
fn the_first_move_is_central_at_any_limit_and_strength() {
    let empty = position(Rule::Freestyle, "");
    for (nodes, strength) in [(0, 100), (2000, 100), (2000, 0)] {
        let first_move = |seed| {
            let mut engine =
                Engine::new(Settings { seed: Some(seed), strength, ..Settings::default() });
            engine.search(&empty, &Query::nodes(nodes)).unwrap().best_move()
        };
        let moves: Vec<_> = (0..8).map(first_move).collect();
        assert!(moves.iter().all(|point| point.x().abs_diff(7).max(point.y().abs_diff(7)) <= 3));
        assert!(moves.iter().any(|&point| point != moves[0]));
    }
}

#[test]
fn with_no_live_stone_and_no_time_any_search_picks_the_centre() {
    let (empty, mut dead) = (position(Rule::Freestyle, ""), position(Rule::Freestyle, ""));
    parse_moves("a1b1").unwrap().into_iter().for_each(|p| dead.place(p, Stone::Dead).unwrap());
    for (position, lines, aim) in [(&empty, 225, None), (&empty, 1, Some(0)), (&dead, 1, None)] {
        let query = Query { lines, aim, ..Query::nodes(0) };
        let point = Engine::default().search(position, &query).unwrap().best_move();
        assert!(point.x().abs_diff(7).max(point.y().abs_diff(7)) <= 3, "{point}");
    }
}

#[test]
fn several_lines_without_time_still_answer_a_threat() {
    for (moves, answers) in [("h8g8i8a1j8a3k8", "l8"), ("h8a1i8a15j8", "g8k8")] {
        let query = Query { lines: 3, ..Query::nodes(0) };
        let report = Engine::default().search(&position(Rule::Freestyle, moves), &query).unwrap();
        assert!(parse_moves(answers).unwrap().contains(&report.best_move()));
        assert!(report.lines[2].score.loss_in().is_some());
    }
}

#[test]
#[should_panic = "the caller's own fault"]
fn a_panic_in_the_callback_does_not_leave_threads_searching() {
    let mut engine = Engine::new(Settings { threads: 2, ..Settings::default() });
    let (position, control) = (position(Rule::Freestyle, "b2c3d2c5"), Default::default());
    _ = engine
        .search_with(&position, &Query::default(), &control, |_| panic!("the caller's own fault"));
}

#[test]
fn only_the_moves_asked_for_are_scored_wherever_they_lie() {
    for moves in ["", "h8", "h8a1i8a15j8"] {
        let only = parse_moves("b2 h7 h9").unwrap();
        let query = Query { only: only.clone(), lines: 3, ..Query::nodes(500) };
        let report = Engine::default().search(&position(Rule::Renju, moves), &query).unwrap();
        let mut scored: Vec<_> = report.lines.iter().map(|line| line.moves[0]).collect();
        scored.sort_unstable();
        assert_eq!(scored, only, "{moves}");
    }
}

#[test]
fn distinct_lines_are_no_mirror_images_and_keep_their_proof() {
    for (moves, is_won) in [("", false), ("h8", false), ("h8h9", false), ("g8a1i8o1h8h15", true)] {
        let position = position(Rule::Freestyle, moves);
        let query = Query { distinct: true, lines: 7, ..Query::nodes(2_000) };
        let report = Engine::default().search(&position, &query).unwrap();
        let form = |line: &super::Line| {
            let mut after = position.clone();
            after.play(line.moves[0]).unwrap();
            Symmetry::canonical(&after).0
        };
        let forms: HashSet<_> = report.lines.iter().map(form).collect();
        assert_eq!((forms.len(), report.lines[0].proved), (7, is_won), "{moves}");
    }
}

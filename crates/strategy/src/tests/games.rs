use std::collections::HashSet;

use pentad_core::{
    game::Symmetry,
    solver::{Kind, Solution, Solver, Task},
};

use super::*;

/// Plays against the network's likeliest replies, with a random one now and then.
fn play_out(strategy: &Strategy, start: &Position, rng: &mut Rng) -> Position {
    let (mut game, network) = (start.clone(), Default::default());
    loop {
        let advice = strategy.next_move(&game, &Control::new());
        let attack = advice.unwrap_or_else(|| panic!("no move after {:?}", game.moves())).point;
        assert!(game.is_legal(attack));
        game.play(attack).unwrap();
        if game.outcome().is_some() {
            assert_eq!(game.outcome(), Some(Outcome::Win(start.to_move())));
            return game;
        }
        let replies = pentad_core::finder::WinFinder::new(&game, Some(&network), 0).likeliest();
        let among = [1, 1, 2, 4, 8, replies.len()].into_iter().choose(rng).unwrap();
        game.play(replies.iter().take(among).choose(rng).unwrap().1).unwrap();
    }
}

#[test]
fn following_wins_from_any_image_of_the_root() {
    let rng = &mut rng(5);
    for map in Symmetry::all(QUIET.root.size()).cycle().take(48) {
        play_out(&QUIET, &map.apply_to_setup(&Setup::from(&QUIET.root)).position().unwrap(), rng);
    }
}

#[test]
fn the_order_of_the_stones_does_not_matter_but_the_game_does() {
    let (rng, control) = (&mut rng(6), &Control::new());
    for _ in 0..10 {
        let mut game = play_out(&QUIET, &QUIET.root, rng);
        game.undo();
        while game.moves().len() > QUIET.root.moves().len() {
            assert!(QUIET.next_move(&Setup::from(&game).position().unwrap(), control).is_some());
            game.undo();
            assert_eq!(QUIET.next_move(&game, control), None);
            game.undo();
        }
    }
    assert_eq!(QUIET.next_move(&position(Rule::Standard, "11", "f6f1f5f11"), control), None);
    assert_eq!(QUIET.next_move(&position(Rule::Freestyle, "11", "f6f1f5f11a1k1"), control), None);
}

#[test]
fn a_win_that_may_come_after_the_draw_is_not_advised() {
    let (root, control) = (&QUIET.root, &Control::new());
    let stones = root.moves().len();
    let five = stones + QUIET.next_move(root, control).unwrap().plies as usize;
    for (draw_at, is_advised) in [(stones, true), (five - 1, false), (five, true)] {
        let mut query = pentad_core::engine::Query::default();
        query.draw_at = Some(draw_at);
        assert_eq!(QUIET.report(root, &query, control).is_some(), is_advised, "{draw_at}");
    }
}

#[test]
fn every_reply_to_an_unfolded_line_is_another_or_loses_to_threats() {
    let mut games = Vec::new();
    let keep = |game: &Position| {
        games.push(game.clone());
        Ok(())
    };
    QUIET.each_line(&QUIET.root, keep).unwrap();
    let before = |game: &Position| {
        let mut game = game.clone();
        game.undo();
        Symmetry::canonical(&game).0
    };
    let (stored, mut solver) =
        (games.iter().map(before).collect::<HashSet<_>>(), Solver::new(MEMORY));
    assert_eq!(stored.len(), games.len());
    for (game, reply) in games.iter().flat_map(|game| game.free_points().map(move |at| (game, at)))
    {
        let position = after(game, &[reply.into()]);
        if !stored.contains(&Symmetry::canonical(&position).0) {
            assert!(matches!(solver.solve(&position, &Task::new(Kind::Vct)), Ok(Solution::Win(_))));
        }
    }
}

#[test]
fn the_shipped_strategies_win_games_and_hold_along_them() {
    for (rule, file) in pentad_shipped_strategies::ALL {
        let (strategy, rng) = (Strategy::from_bytes(file).unwrap(), &mut rng(7));
        assert!(file.len() <= 2_000_000 && strategy.root == position(rule, "15", ""));
        for _ in 0..20 {
            let game = play_out(&strategy, &strategy.root, rng);
            let midway = Position::from_moves(rule, game.size(), &game.moves()[..8]).unwrap();
            let mut trail = crate::follow::Trail::new(&strategy, &midway).unwrap();
            trail.retrace(&mut |cursor, plan| Some(cursor.checker.attack(plan))).unwrap().unwrap();
        }
    }
}

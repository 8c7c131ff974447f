//! Many fast games in one process, with changing rules, sizes, threads, stops and takebacks.

use std::{thread, time::Duration};

use pentad::game::{Point, Position, Rule, Size};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::client::{Client, pair, point, stones};

/// Games that are still open after this many turns are abandoned, as a user might.
const MAX_TURNS: usize = 30;

/// Plays the brain's opponent, and checks each answer against the bare rules.
struct Manager {
    brain: Client,
    random: StdRng,
    game: Position,
    moves: usize,
}

impl Manager {
    fn new() -> Self {
        let game = Position::new(Rule::default(), Size::default());
        Self { brain: Client::launch(), random: StdRng::seed_from_u64(6), game, moves: 0 }
    }

    fn play_games(&mut self, count: usize) {
        for _ in 0..count {
            self.start();
            for _ in 0..MAX_TURNS {
                if self.game.outcome().is_some() {
                    break;
                }
                self.turn();
            }
            self.brain.assert_in_step();
        }
    }

    fn start(&mut self) {
        let random = &mut self.random;
        let (width, height) = (random.random_range(5..=26), random.random_range(5..=26));
        let sides = [(15, 15), (20, 20), (19, 15), (5, 5), (width, height), (height, width)];
        let &(width, height) = sides.choose(random).unwrap();
        let rule = *Rule::ALL.choose(random).unwrap();
        self.game = Position::new(rule, Size::new(width, height).unwrap());
        assert_eq!(self.brain.ask(&format!("RECTSTART {width},{height}")), "OK");
        for (key, values) in [
            ("rule", &[rule.number().into()][..]),
            ("thread_num", &[1, 1, 2, 3]),
            ("hash_size", &[1, 512, 4096]),
            ("max_node", &[1, 100, 1000]),
            ("timeout_turn", &[0, 5, 1000]),
            ("strength", &[0, 50, 100, 100, 100]),
            ("pondering", &[0, 0, 0, 1]),
            ("show_detail", &[0, 3]),
            ("seed", &[random.random_range(0..1000)]),
        ] {
            self.brain.send(&format!("INFO {key} {}", values.choose(random).unwrap()));
        }
    }

    fn turn(&mut self) {
        let last_point = self.game.free_points().count() == 1;
        let command = match self.random.random_range(0..12) {
            0 => return self.take_back(),
            1 => format!("BOARD\n{}", stones(&self.game)),
            2 => format!("YXNBEST {}", self.random.random_range(1..5)),
            3..7 if !last_point => {
                let point = self.nearby_point();
                self.game.play(point).unwrap();
                format!("TURN {}", pair(point))
            }
            _ => "BEGIN".into(),
        };
        self.brain.send(&command);
        if self.random.random_ratio(1, 5) {
            thread::sleep(Duration::from_micros(self.random.random_range(0..500)));
            self.brain.send("STOP");
        }
        let answer = point(&self.brain.reply().expect("the brain is alive"));
        let has_choice = self.game.free_points().any(|point| self.game.is_legal(point));
        assert!(self.game.is_legal(answer) || !has_choice, "{answer} in {}", self.describe());
        self.game.play(answer).unwrap();
        self.moves += 1;
    }

    fn take_back(&mut self) {
        for _ in 0..self.random.random_range(1..4) {
            let Some(point) = self.game.undo() else { return };
            assert_eq!(self.brain.ask(&format!("TAKEBACK {}", pair(point))), "OK");
        }
    }

    fn nearby_point(&mut self) -> Point {
        let last = self.game.moves().last().copied().unwrap_or(self.game.size().centre());
        let is_near = |p: &Point| p.x().abs_diff(last.x()) <= 2 && p.y().abs_diff(last.y()) <= 2;
        let near = self.game.free_points().filter(is_near).choose(&mut self.random);
        near.or_else(|| self.game.free_points().next()).unwrap()
    }

    fn describe(&self) -> String {
        format!("{} on {} after {:?}", self.game.rule(), self.game.size(), self.game.moves())
    }
}

#[test]
fn a_few_games_have_no_fault() {
    let mut manager = Manager::new();
    manager.play_games(30);
    assert!(manager.moves > 300);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes a minute or two; docs/releasing.md says how to run it"]
fn two_thousand_games_have_no_fault_and_no_growth_in_memory() {
    let mut manager = Manager::new();
    let peaks = [1, 2, 3, 4].map(|quarter| {
        manager.play_games(500);
        let peak = manager.brain.status("VmHWM").unwrap();
        println!("{} games, {} moves: peak {peak} KB", quarter * 500, manager.moves);
        peak
    });
    assert!(peaks[3] <= peaks[0] + 2048, "the peak grew: {peaks:?} KB");
}

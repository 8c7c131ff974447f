//! Matches between neighbouring rungs, which play each opening with both colours.
//!
//! `cargo bench --package pentad-ladder -- [GAMES [TOP_RUNG]]`
//!
//! From the empty board, Black's advantage would hide the steps. The openings come from
//! `pentad openings -n 100 --seed 2 --stones 3-5 --nodes 10000`. The rungs were tuned on other seeds.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use pentad_core::game::{Colour, Outcome, Position, Rule, parse_moves};
use pentad_ladder::Rung;
use pentad_results::stats::elo_of;

const LEAGUES: [(Rule, &str, &str); 2] = [
    (Rule::Freestyle, "15", include_str!("openings/freestyle-15.pos")),
    (Rule::Caro, "19x15", include_str!("openings/caro-19x15.pos")),
];

/// The higher rung's results.
#[derive(Default)]
struct Match {
    wins: u32,
    losses: u32,
    draws: u32,
    time: Duration,
    slowest_move: Duration,
}

impl Match {
    fn play_game(&mut self, mut position: Position, [lower, higher]: [Rung; 2], seed: u64) {
        let higher_colour = Colour::BOTH[seed as usize % 2];
        let outcome = loop {
            if let Some(outcome) = position.game_result() {
                break outcome;
            }
            let rung = if position.to_move() == higher_colour { higher } else { lower };
            let began = Instant::now();
            let point = rung.play(&position, seed).expect("the game is not over");
            self.time += began.elapsed();
            self.slowest_move = self.slowest_move.max(began.elapsed());
            position.play(point).expect("the point is free");
        };
        match outcome {
            Outcome::Win(colour) if colour == higher_colour => self.wins += 1,
            Outcome::Win(_) => self.losses += 1,
            Outcome::Draw => self.draws += 1,
        }
    }

    fn elo(&self) -> f64 {
        let Self { wins, draws, losses, .. } = *self;
        elo_of((f64::from(wins) + f64::from(draws) / 2.0) / f64::from(wins + draws + losses))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut numbers = std::env::args().skip(1).filter(|word| word != "--bench");
    let games: u32 = numbers.next().map_or(Ok(200), |word| word.parse())?;
    let top: u8 = numbers.next().map_or(Ok(Rung::COUNT), |word| word.parse())?;
    for (rule, size, openings) in LEAGUES {
        for (lower, higher) in Rung::all().zip(Rung::all().take(top.into()).skip(1)) {
            let mut results = Match::default();
            let twice = openings.lines().flat_map(|opening| [opening; 2]).cycle();
            for (seed, opening) in (0..games.into()).zip(twice) {
                let start = Position::from_moves(rule, size.parse()?, &parse_moves(opening)?)?;
                results.play_game(start, [lower, higher], seed);
            }
            let Match { wins, losses, draws, time, slowest_move } = results;
            println!(
                "{rule} {size}, {higher} against {lower}: +{wins} -{losses} ={draws}, {:.0} Elo, \
                 {:.1?} a game, slowest move {slowest_move:.1?}",
                results.elo(),
                time / games.max(1),
            );
        }
    }
    Ok(())
}

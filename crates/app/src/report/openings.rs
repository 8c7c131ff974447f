//! Results by opening.

use std::collections::BTreeMap;

use pentad_core::game::{Point, format_moves};
use pentad_results::{PlayedGame, WinDrawLoss};
use schemars::JsonSchema;
use serde::Serialize;

const MAX_LISTED: usize = 100;

#[derive(Serialize, JsonSchema)]
pub struct OpeningsReport {
    /// Up to 100 openings: the lopsided ones first, and those by how far one colour leads.
    pub openings: Vec<OpeningRow>,
    /// How many there are in all.
    pub opening_count: usize,
    /// How many of them are lopsided.
    pub lopsided_openings: usize,
}

/// The games from one opening.
#[derive(Serialize, JsonSchema)]
pub struct OpeningRow {
    pub moves: String,
    /// The first round that had it, from 1.
    pub round: u64,
    pub black: WinDrawLoss,
    /// One colour took four fifths of the points or more, and more than one brain won with it.
    pub lopsided: bool,
}

#[derive(Default)]
pub struct OpeningTallies(BTreeMap<Box<[Point]>, OpeningTally>);

#[derive(Default)]
struct OpeningTally {
    round: u32,
    black: WinDrawLoss,
    /// By colour: the first brain to win with it, and whether another has.
    winners: [Option<(u8, bool)>; 2],
}

impl OpeningTally {
    fn is_lopsided(&self) -> bool {
        let WinDrawLoss { wins, draws, losses } = self.black;
        let favours = |wins: u64, winners: Option<(u8, bool)>| {
            5 * (2 * wins + draws) >= 8 * self.black.games() && matches!(winners, Some((_, true)))
        };
        favours(wins, self.winners[0]) || favours(losses, self.winners[1])
    }
}

impl OpeningTallies {
    /// A game that ended in a fault says nothing about its opening.
    pub fn add(&mut self, game: &PlayedGame) {
        if game.ending.is_fault() {
            return;
        }
        let tally = self.0.entry(game.moves[..game.opening].into());
        let tally = tally.or_insert(OpeningTally { round: game.round, ..OpeningTally::default() });
        tally.round = tally.round.min(game.round);
        tally.black.add(game.points_of(game.black));
        if let Some(colour) = game.winner {
            let brain = game.brain(colour) as u8;
            let (first, has_other) = tally.winners[colour as usize].get_or_insert((brain, false));
            *has_other |= *first != brain;
        }
    }

    pub fn finish(self) -> OpeningsReport {
        let mut all = Vec::from_iter(&self.0);
        all.sort_by_cached_key(|(_, tally)| {
            let lead = tally.black.wins.abs_diff(tally.black.losses);
            (u64::MAX - if tally.is_lopsided() { lead } else { 0 }, tally.round)
        });
        let rows = all.iter().take(MAX_LISTED).map(|(moves, tally)| OpeningRow {
            moves: format_moves(moves),
            round: u64::from(tally.round) + 1,
            black: tally.black,
            lopsided: tally.is_lopsided(),
        });
        OpeningsReport {
            openings: rows.collect(),
            opening_count: all.len(),
            lopsided_openings: all.iter().filter(|(_, tally)| tally.is_lopsided()).count(),
        }
    }
}

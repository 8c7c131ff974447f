//! As much of a game as the standings need, so that a million of them fit in memory.

use pentad_core::game::{Colour, format_moves};

use super::{PlayedGame, Termination, stats::Points};

/// A game without its moves.
#[derive(Clone, Copy, Debug)]
pub struct Scoreline {
    /// Black, then White.
    pub sides: [SideStats; 2],
    pub offered_by: Option<Colour>,
    pub has_thoughts: bool,
    /// Tells two games of one fixture apart.
    pub checksum: u32,
}

/// How one brain did in a game.
#[derive(Clone, Copy, Debug)]
pub struct SideStats {
    pub brain: usize,
    pub points: Points,
    pub fault: Option<Termination>,
    pub turns: u32,
    pub spent_ms: u32,
    /// The moves for which a depth was reported, and the sum of those depths.
    pub searches: u32,
    pub depths: u32,
}

impl From<&PlayedGame> for Scoreline {
    fn from(game: &PlayedGame) -> Self {
        let side = |colour: Colour| {
            let depths = || game.thoughts_of(colour).filter_map(|thought| thought.claim.depth);
            let brain = game.brain(colour);
            SideStats {
                brain,
                points: Points::of(game.outcome(), colour),
                fault: (game.culprit() == Some(brain)).then_some(game.ending),
                turns: game.turns[colour as usize],
                spent_ms: game.spent_ms[colour as usize],
                searches: depths().count() as u32,
                depths: depths().map(u32::from).sum(),
            }
        };
        let course = format!("{} {:?}", format_moves(&game.moves), game.winner);
        Self {
            sides: Colour::BOTH.map(side),
            offered_by: game.offered_by,
            has_thoughts: game.thoughts.is_some(),
            checksum: crc32fast::hash(course.as_bytes()),
        }
    }
}

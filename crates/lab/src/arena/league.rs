//! Gomocup's leagues, as announced for 2024.

use std::str::FromStr;

use anyhow::{Context, Error, Result};
use pentad_core::game::{Rule, Size};
use pentad_results::{BrainLimit, InfoOption, TimeControl};

/// A league's rule, board and clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct League {
    pub name: &'static str,
    pub rule: Rule,
    side: u8,
    /// For a move, and for a game.
    seconds: [u64; 2],
}

const FAST: [u64; 2] = [5, 120];
const USUAL: [u64; 2] = [30, 180];
const FINAL: [u64; 2] = [300, 1000];

impl League {
    pub const ALL: [Self; 11] = [
        Self::new("fastgame", Rule::Freestyle, 20, FAST),
        Self::new("freestyle20", Rule::Freestyle, 20, USUAL),
        Self::new("freestyle15", Rule::Freestyle, 15, USUAL),
        Self::new("standard", Rule::Standard, 15, USUAL),
        Self::new("renju", Rule::Renju, 15, USUAL),
        Self::new("caro", Rule::CaroExact, 15, USUAL),
        Self::new("freestyle20-final", Rule::Freestyle, 20, FINAL),
        Self::new("freestyle15-final", Rule::Freestyle, 15, FINAL),
        Self::new("standard-final", Rule::Standard, 15, FINAL),
        Self::new("renju-final", Rule::Renju, 15, FINAL),
        Self::new("caro-final", Rule::CaroExact, 15, FINAL),
    ];

    /// The bytes that a brain may hold, in every league.
    pub const MEMORY: u64 = 350 << 20;

    const fn new(name: &'static str, rule: Rule, side: u8, seconds: [u64; 2]) -> Self {
        Self { name, rule, side, seconds }
    }

    /// The leagues that a brain can enter. It has to qualify for the others.
    pub fn open_to_all() -> Vec<Self> {
        Self::ALL.into_iter().filter(|league| league.seconds != FINAL).collect()
    }

    pub fn size(self) -> Size {
        Size::new(self.side, self.side).expect("a league's board is a usual one")
    }

    pub fn limits(self, tolerance_ms: u64) -> TimeControl {
        let [turn_ms, game_ms] = self.seconds.map(|seconds| Some(seconds * 1000));
        TimeControl { turn_ms, game_ms, tolerance_ms, ..TimeControl::default() }
    }

    /// The stones at which the judge calls a game drawn.
    pub fn draw_after(self) -> Option<usize> {
        (self.rule == Rule::Renju).then_some(200)
    }

    /// What every brain is told beside the rule and the clock.
    pub fn options() -> Vec<InfoOption> {
        let against_a_brain = "game_type=1".parse().expect("this is an option");
        let one_core = BrainLimit::Threads.option(None, 1);
        vec![BrainLimit::Memory.option(None, Self::MEMORY), one_core, against_a_brain]
    }
}

impl FromStr for League {
    type Err = Error;

    /// Letter case, spaces and dashes do not matter.
    fn from_str(text: &str) -> Result<Self> {
        let bare = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        Self::ALL.into_iter().find(|league| bare(league.name) == bare(text)).with_context(|| {
            format!("the leagues are {}", Self::ALL.map(|league| league.name).join(", "))
        })
    }
}

//! What a tournament is: who plays whom, how often, and under what conditions.

use anyhow::{Result, ensure};
use pentad_game::{Point, Rule, Size, format_moves};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{BrainLimit, Entrant, TimeControl, stats::Sprt};

/// Who plays, and what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MatchConditions {
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The players.
    pub brains: Vec<Entrant>,
    /// Whether only the first brain meets the others.
    pub gauntlet: bool,
    /// The limits on each player, but for those that its options replace.
    pub limits: TimeControl,
    /// Where games start.
    pub openings: OpeningSource,
    /// The number of stones at which a game is drawn.
    pub draw_after: Option<usize>,
}

/// Where a tournament's openings come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OpeningSource {
    /// The generator of balanced openings, with this seed.
    Seed(u64),
    /// A list with this checksum.
    List(u32),
    /// The brains, by the swap2 rule.
    Swap2,
}

impl OpeningSource {
    /// Stands for these openings in this order.
    pub fn list(openings: &[Vec<Point>]) -> Self {
        let lines: String = openings.iter().map(|moves| format_moves(moves) + "\n").collect();
        Self::List(crc32fast::hash(lines.as_bytes()))
    }
}

impl MatchConditions {
    /// The limits on the brain with this number.
    pub fn limits_of(&self, brain: usize) -> TimeControl {
        self.limits.for_entrant(&self.brains[brain])
    }

    /// The limits on each brain.
    pub fn all_limits(&self) -> impl Iterator<Item = TimeControl> {
        (0..self.brains.len()).map(|brain| self.limits_of(brain))
    }

    /// The threads that the brain with this number is told to use, if it is told.
    pub fn threads_of(&self, brain: usize) -> Option<u64> {
        BrainLimit::Threads.among(&self.brains[brain])
    }

    /// The bytes that the brain with this number is told to keep to, if it is told.
    pub fn memory_of(&self, brain: usize) -> Option<u64> {
        BrainLimit::Memory.among(&self.brains[brain]).filter(|&bytes| bytes > 0)
    }

    /// How many games leave every thread one of these cores. The sides of a game think in turn.
    pub fn games_at_once(&self, cores: usize) -> usize {
        let threads = (0..self.brains.len()).filter_map(|brain| self.threads_of(brain));
        (cores as u64 / threads.fold(1, u64::max)).max(1) as usize
    }

    /// The `INFO` lines that the brain with this number gets before a game.
    pub fn info_for(&self, brain: usize) -> Vec<String> {
        let mut info = vec![format!("rule {}", self.rule.number())];
        info.extend(self.limits_of(brain).info());
        info.extend(self.draw_after.map(|stones| format!("max_moves {stones}")));
        // A brain may fill its memory at once, so it hears only the limit that counts.
        let own = &self.brains[brain].info;
        let last = own.iter().rposition(|line| BrainLimit::Memory.is_set_by(line));
        let counts = |at: usize| Some(at) == last || !BrainLimit::Memory.is_set_by(&own[at]);
        info.extend((0..own.len()).filter(|&at| counts(at)).map(|at| own[at].clone()));
        info
    }

    /// The name of a condition that keeps the games of the two from being counted together.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let is_swap2 = |it: &Self| it.openings == OpeningSource::Swap2;
        let checks = [
            (self.rule == other.rule, "rule"),
            (self.size == other.size, "board size"),
            (self.limits == other.limits, "limits"),
            (is_swap2(self) == is_swap2(other), "opening rule"),
            (self.draw_after == other.draw_after, "longest game"),
        ];
        checks.into_iter().find(|(same, _)| !same).map(|(_, name)| name)
    }

    pub(crate) fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.brains.len();
        let hosts = 0..if self.gauntlet { 1 } else { count };
        hosts.flat_map(|host| (host + 1..count).map(move |guest| [host, guest])).collect()
    }
}

/// The games that one run of a tournament is to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// Who plays, and what.
    pub conditions: MatchConditions,
    /// The pairs of games that each pairing plays.
    pub pairs: u32,
    /// The test that may end a match early.
    pub sprt: Option<Sprt>,
    /// A checksum of each brain's program, to notice when one is rebuilt.
    pub builds: Vec<u32>,
    /// A checksum of the other files that each brain is given. Older result files have none.
    #[serde(default)]
    pub files: Option<Vec<u32>>,
}

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixture {
    /// The number of the opening, from 0.
    pub round: u32,
    /// The brain that has Black or offers the opening, then the other.
    pub seats: [usize; 2],
}

impl Fixture {
    /// The other game of the pair.
    pub fn rematch(self) -> Self {
        Self { seats: [self.seats[1], self.seats[0]], ..self }
    }
}

impl Schedule {
    /// The most games in one tournament.
    pub const MAX_GAMES: u64 = 1_000_000;

    /// Refuses what cannot be played or counted.
    pub fn check(&self) -> Result<()> {
        let brains = self.conditions.brains.len();
        ensure!(
            (2..=Entrant::MAX).contains(&brains),
            "a tournament has 2 to {} brains",
            Entrant::MAX
        );
        ensure!(self.sprt.is_none() || brains == 2, "an SPRT compares exactly two brains");
        ensure!(
            self.games() <= Self::MAX_GAMES,
            "a tournament has at most {} games",
            Self::MAX_GAMES
        );
        Ok(())
    }

    /// The number of games in all shards.
    pub fn games(&self) -> u64 {
        2 * u64::from(self.pairs) * self.conditions.pairings().len() as u64
    }

    /// The first game of each pair, round by round.
    pub fn first_games(&self) -> impl Iterator<Item = Fixture> {
        let pairings = self.conditions.pairings();
        let round =
            move |round| pairings.clone().into_iter().map(move |seats| Fixture { round, seats });
        (0..self.pairs).flat_map(round)
    }

    /// A checksum that the same brains under the same conditions get again.
    pub fn checksum(&self) -> Result<u32> {
        let files = self.files.iter().flatten().zip(0..).filter(|&(&sum, _)| sum != 0);
        let files = files.flat_map(|(&sum, brain)| [brain, sum]);
        let builds: Vec<_> = self.builds.iter().copied().chain(files).collect();
        Ok(crc32fast::hash(&serde_json::to_vec(&(&self.conditions, builds))?))
    }
}

//! Adds games up.

use std::{collections::BTreeMap, ops::AddAssign};

use serde::Serialize;

use super::{
    MatchConditions, OpeningSource, Results, Scoreline, Termination, TimeControl,
    stats::{Elo, Hypothesis, Pairs, Points, Sprt},
};

/// Games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct WinDrawLoss {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl WinDrawLoss {
    fn add(&mut self, points: Points) {
        match points {
            Points::Win => self.wins += 1,
            Points::Draw => self.draws += 1,
            Points::Loss => self.losses += 1,
        }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }
}

impl AddAssign for WinDrawLoss {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

/// How one brain did against another.
#[derive(Clone, Debug, Default)]
struct Encounter {
    tally: WinDrawLoss,
    pairs: Pairs,
    faults: BTreeMap<Termination, u64>,
    turns: u64,
    spent_ms: u64,
    /// The moves for which a depth was reported, and the sum of those depths.
    searches: u64,
    depths: u64,
}

/// The running totals of a tournament. Adding a game takes the same time however many came before.
#[derive(Clone, Debug)]
pub struct Standings {
    conditions: MatchConditions,
    planned_games: u64,
    sprt: Option<Sprt>,
    /// By brain, then by opponent.
    encounters: Vec<Vec<Encounter>>,
    black: WinDrawLoss,
    offerer: WinDrawLoss,
}

/// The state of a tournament, as tables and JSON show it.
#[derive(Clone, Debug, Serialize)]
pub struct Summary<'a> {
    pub version: u32,
    pub conditions: &'a MatchConditions,
    pub games: u64,
    pub planned_games: u64,
    /// In the order of the command line.
    pub brains: Vec<StandingsRow<'a>>,
    pub black: WinDrawLoss,
    /// Under swap2, the side that offered the opening.
    pub offerer: Option<WinDrawLoss>,
    pub sprt: Option<Test>,
}

/// One brain against all of its opponents.
#[derive(Clone, Debug, Serialize)]
pub struct StandingsRow<'a> {
    pub name: &'a str,
    pub limits: TimeControl,
    pub threads: Option<u64>,
    #[serde(flatten)]
    pub tally: WinDrawLoss,
    pub pairs: Pairs,
    pub elo: Option<Elo>,
    pub faults: BTreeMap<Termination, u64>,
    pub ms_per_move: Option<f64>,
    pub mean_depth: Option<f64>,
    /// Its row of the crosstable.
    pub against: Vec<WinDrawLoss>,
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Test {
    pub hypotheses: [f64; 2],
    pub llr: f64,
    pub bounds: [f64; 2],
    pub verdict: Option<Hypothesis>,
}

impl Standings {
    /// The totals of all these games.
    pub fn new(results: &Results) -> Self {
        let plan = &results.plan;
        let brains = plan.conditions.brains.len();
        let mut standings = Self {
            conditions: plan.conditions.clone(),
            planned_games: plan.games(),
            sprt: plan.sprt,
            encounters: vec![vec![Encounter::default(); brains]; brains],
            black: WinDrawLoss::default(),
            offerer: WinDrawLoss::default(),
        };
        for (fixture, game) in results.games() {
            let other = Some(fixture.rematch()).filter(|other| other < fixture);
            standings.add(game, other.and_then(|other| results.games().get(&other)));
        }
        standings
    }

    /// Counts a game, and also its pair if the `earlier` game of that has been counted.
    pub(super) fn add(&mut self, game: &Scoreline, earlier: Option<&Scoreline>) {
        let [black, white] = game.sides;
        self.black.add(black.points);
        if let Some(colour) = game.offered_by {
            self.offerer.add(game.sides[colour as usize].points);
        }
        for (side, opponent) in [(black, white), (white, black)] {
            let encounter = &mut self.encounters[side.brain][opponent.brain];
            encounter.tally.add(side.points);
            encounter.turns += u64::from(side.turns);
            encounter.spent_ms += u64::from(side.spent_ms);
            encounter.searches += u64::from(side.searches);
            encounter.depths += u64::from(side.depths);
            if let Some(fault) = side.fault {
                *encounter.faults.entry(fault).or_default() += 1;
            }
            let mut sides_then = earlier.iter().flat_map(|earlier| earlier.sides);
            if let Some(then) = sides_then.find(|then| then.brain == side.brain) {
                encounter.pairs.add(then.points, side.points);
            }
        }
    }

    /// What the sequential test has accepted about the first brain.
    pub fn verdict(&self) -> Option<Hypothesis> {
        self.sprt?.verdict(&self.encounters[0][1].pairs)
    }

    /// The totals, with the Elo and the test worked out.
    pub fn summary(&self) -> Summary<'_> {
        Summary {
            version: 1,
            conditions: &self.conditions,
            games: self.black.games(),
            planned_games: self.planned_games,
            brains: (0..self.encounters.len()).map(|brain| self.row(brain)).collect(),
            black: self.black,
            offerer: (self.conditions.openings == OpeningSource::Swap2).then_some(self.offerer),
            sprt: self.sprt.map(|test| Test {
                hypotheses: test.hypotheses(),
                llr: test.llr(&self.encounters[0][1].pairs),
                bounds: test.bounds(),
                verdict: self.verdict(),
            }),
        }
    }

    fn row(&self, brain: usize) -> StandingsRow<'_> {
        let mut total = Encounter::default();
        for encounter in &self.encounters[brain] {
            total.tally += encounter.tally;
            total.pairs += encounter.pairs;
            total.turns += encounter.turns;
            total.spent_ms += encounter.spent_ms;
            total.searches += encounter.searches;
            total.depths += encounter.depths;
            for (&ending, count) in &encounter.faults {
                *total.faults.entry(ending).or_default() += count;
            }
        }
        let mean = |sum: u64, count: u64| (count > 0).then(|| sum as f64 / count as f64);
        StandingsRow {
            name: &self.conditions.brains[brain].name,
            limits: self.conditions.limits_of(brain),
            threads: self.conditions.threads_of(brain),
            tally: total.tally,
            pairs: total.pairs,
            elo: total.pairs.elo(),
            faults: total.faults,
            ms_per_move: mean(total.spent_ms, total.turns),
            mean_depth: mean(total.depths, total.searches),
            against: self.encounters[brain].iter().map(|encounter| encounter.tally).collect(),
        }
    }
}

//! Adds games up.

use std::{collections::BTreeMap, iter::Sum};

use pentad_game::Colour;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    MatchConditions, OpeningSource, PlayedGame, Termination, TimeControl,
    stats::{Anchor, Elo, Hypothesis, Pairs, Points, Rating, Sprt, rate},
};

/// Games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct WinDrawLoss {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl WinDrawLoss {
    pub fn add(&mut self, points: Points) {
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

impl Sum for WinDrawLoss {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| Self {
            wins: sum.wins + tally.wins,
            draws: sum.draws + tally.draws,
            losses: sum.losses + tally.losses,
        })
    }
}

/// How well a brain kept to its limits.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Conduct {
    /// The games that it lost by each kind of fault.
    pub faults: BTreeMap<Termination, u64>,
    /// The replies that came after a time limit, but within the tolerance.
    pub overruns: u64,
    /// The most by which one of those was late.
    pub worst_overrun_ms: u64,
    /// The most bytes that its processes held in a game, where that was measured.
    pub peak_memory: Option<u64>,
    /// The games in which they held more than `max_memory`.
    pub games_over_memory: u64,
}

/// One brain's totals.
#[derive(Clone, Debug, Default)]
struct Totals {
    /// By opponent.
    against: Vec<WinDrawLoss>,
    conduct: Conduct,
    turns: u64,
    spent_ms: u64,
    /// The moves for which a depth was reported, and the sum of those depths.
    searches: u64,
    depths: u64,
}

/// A pair of games, as the first of its brains fared in them.
#[derive(Clone, Copy, Debug)]
struct FinishedPair {
    games_so_far: u32,
    brains: [u8; 2],
    points: [Points; 2],
}

impl FinishedPair {
    fn count_in(&self, table: &mut [Vec<Pairs>]) {
        let ([one, other], [first, second]) = (self.brains.map(usize::from), self.points);
        table[one][other].add(first, second);
        table[other][one] = table[one][other].reversed();
    }
}

/// The running totals of a tournament. Adding a game takes the same time however many came before.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    brains: Vec<Totals>,
    /// By brain, then by opponent.
    pairs: Vec<Vec<Pairs>>,
    finished: Vec<FinishedPair>,
    black: WinDrawLoss,
    offerer: WinDrawLoss,
}

/// The state of a tournament, as tables and JSON show it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Summary {
    pub version: u32,
    pub conditions: MatchConditions,
    pub games: u64,
    pub planned_games: u64,
    /// In the order of the command line. Elsewhere, a brain is its place here, from 0.
    pub brains: Vec<StandingsRow>,
    /// The brains, best first.
    pub ranking: Vec<usize>,
    /// The brain whose rating is given. Without one, the ratings have a mean of 0.
    pub anchor: Option<usize>,
    pub black: WinDrawLoss,
    /// Under swap2, the side that offered the opening.
    pub offerer: Option<WinDrawLoss>,
    pub sprt: Option<SprtState>,
}

/// One brain against all of its opponents.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct StandingsRow {
    pub name: String,
    pub limits: TimeControl,
    pub threads: Option<u64>,
    /// The bytes that it was told to keep to.
    pub max_memory: Option<u64>,
    #[serde(flatten)]
    pub tally: WinDrawLoss,
    pub pairs: Pairs,
    /// Its place on the scale of all brains, once it has played a pair.
    pub rating: Option<Rating>,
    /// Its lead over its opponents, taken as one.
    pub elo: Option<Elo>,
    #[serde(flatten)]
    pub conduct: Conduct,
    pub ms_per_move: Option<f64>,
    pub mean_depth: Option<f64>,
    /// Its row of the crosstable.
    pub against: Vec<WinDrawLoss>,
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct SprtState {
    /// The brain whose lead is tested, and its opponent.
    pub brains: [usize; 2],
    pub hypotheses: [f64; 2],
    pub llr: f64,
    pub bounds: [f64; 2],
    pub verdict: Option<Hypothesis>,
}

/// The ratings at an earlier moment.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RatingsAfter {
    pub games: u64,
    /// One for each brain that was on the anchor's scale by then.
    pub ratings: Vec<Option<Rating>>,
}

impl Standings {
    pub fn make_room_for(&mut self, brains: usize) {
        self.brains.resize_with(brains, Totals::default);
        self.brains.iter_mut().for_each(|it| it.against.resize(brains, WinDrawLoss::default()));
        self.pairs.resize(brains, Vec::new());
        self.pairs.iter_mut().for_each(|row| row.resize(brains, Pairs::default()));
    }

    pub fn add_game(&mut self, game: &PlayedGame, conditions: &MatchConditions) {
        self.black.add(game.points_of(game.black));
        if let Some(colour) = game.offered_by {
            self.offerer.add(game.points_of(game.brain(colour)));
        }
        for colour in Colour::BOTH {
            let (brain, side) = (game.brain(colour), colour as usize);
            let totals = &mut self.brains[brain];
            totals.against[game.brain(!colour)].add(game.points_of(brain));
            totals.turns += u64::from(game.turns[side]);
            totals.spent_ms += u64::from(game.spent_ms[side]);
            for depth in game.thoughts_of(colour).filter_map(|thought| thought.claim.depth) {
                totals.searches += 1;
                totals.depths += u64::from(depth);
            }
            totals.conduct.add(game, colour, conditions);
        }
    }

    /// Counts the two games of an opening, with the points of the first of the brains.
    pub fn add_pair(&mut self, brains: [usize; 2], points: [Points; 2]) {
        let (games_so_far, brains) = (self.black.games() as u32, brains.map(|brain| brain as u8));
        let pair = FinishedPair { games_so_far, brains, points };
        pair.count_in(&mut self.pairs);
        self.finished.push(pair);
    }

    pub fn pairs_between(&self, [brain, opponent]: [usize; 2]) -> Pairs {
        self.pairs[brain][opponent]
    }

    pub fn summary(
        &self,
        conditions: &MatchConditions,
        planned_games: u64,
        test: Option<(Sprt, [usize; 2])>,
        anchor: Option<Anchor>,
    ) -> Summary {
        let ratings = rate(&self.pairs, anchor).into_iter().enumerate();
        let brains = Vec::from_iter(ratings.map(|(at, rating)| self.row(at, rating, conditions)));
        let rank = |brain: usize| match brains[brain].rating {
            Some(rating) => (rating.group, -(rating.elo * 1e3).round() as i64),
            None => (usize::MAX, 0),
        };
        let mut ranking = Vec::from_iter(0..brains.len());
        ranking.sort_by_key(|&brain| rank(brain));
        Summary {
            version: 1,
            conditions: conditions.clone(),
            games: self.black.games(),
            planned_games,
            anchor: anchor.map(|it| it.brain).filter(|&brain| brains[brain].rating.is_some()),
            brains,
            ranking,
            black: self.black,
            offerer: (conditions.openings == OpeningSource::Swap2).then_some(self.offerer),
            sprt: test.map(|(test, brains)| SprtState {
                brains,
                hypotheses: test.hypotheses(),
                llr: test.llr(&self.pairs_between(brains)),
                bounds: test.bounds(),
                verdict: test.verdict(&self.pairs_between(brains)),
            }),
        }
    }

    pub fn history(&self, anchor: Option<Anchor>, moments: usize) -> Vec<RatingsAfter> {
        let mut table = vec![vec![Pairs::default(); self.brains.len()]; self.brains.len()];
        let step = self.finished.len().div_ceil(moments).max(1);
        let moment = |pairs: &[FinishedPair]| {
            pairs.iter().for_each(|pair| pair.count_in(&mut table));
            let ratings = rate(&table, anchor);
            let has_scale = anchor.is_none_or(|anchor| ratings[anchor.brain].is_some());
            let on_scale = |it: Option<Rating>| it.filter(|it| has_scale && it.group == 0);
            let games = pairs.last().map_or(0, |pair| pair.games_so_far.into());
            RatingsAfter { games, ratings: ratings.into_iter().map(on_scale).collect() }
        };
        self.finished.chunks(step).map(moment).collect()
    }

    fn row(&self, brain: usize, rating: Option<Rating>, given: &MatchConditions) -> StandingsRow {
        let totals = &self.brains[brain];
        let mut pairs = Pairs::default();
        self.pairs[brain].iter().for_each(|&more| pairs += more);
        let mean = |sum: u64, count: u64| (count > 0).then(|| sum as f64 / count as f64);
        StandingsRow {
            name: given.brains[brain].name.clone(),
            limits: given.limits_of(brain),
            threads: given.threads_of(brain),
            max_memory: given.memory_of(brain),
            tally: totals.against.iter().copied().sum(),
            pairs,
            rating,
            elo: pairs.elo(),
            conduct: totals.conduct.clone(),
            ms_per_move: mean(totals.spent_ms, totals.turns),
            mean_depth: mean(totals.depths, totals.searches),
            against: totals.against.clone(),
        }
    }
}

impl Conduct {
    fn add(&mut self, game: &PlayedGame, colour: Colour, conditions: &MatchConditions) {
        let brain = game.brain(colour);
        if game.culprit() == Some(brain) {
            *self.faults.entry(game.ending).or_default() += 1;
        }
        for late_ms in game.overruns(colour, conditions) {
            self.overruns += 1;
            self.worst_overrun_ms = self.worst_overrun_ms.max(late_ms);
        }
        let peak = game.peak_memory[colour as usize];
        self.peak_memory = self.peak_memory.max(peak);
        let is_over = peak.zip(conditions.memory_of(brain)).is_some_and(|(peak, most)| peak > most);
        self.games_over_memory += u64::from(is_over);
    }
}

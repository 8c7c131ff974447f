//! The games of any number of schedules under the same conditions, each counted once.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    hash::{DefaultHasher, Hash, Hasher},
};

use anyhow::{Result, bail, ensure};
use pentad_game::Position;

use crate::{
    BrainLimit, Fixture, MatchConditions, OpeningSource, PlayedGame, RatingsAfter, Schedule,
    Summary,
    roster::Roster,
    standings::Standings,
    stats::{Anchor, Hypothesis, Points, Sprt},
};

/// The most seeds and lists of openings that can be merged.
const MAX_SOURCES: usize = 1000;

/// A fixture among all schedules, small enough for a million of them to fit in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    source: u16,
    round: u32,
    seats: [u8; 2],
}

/// As much of a game as a later one needs to know.
#[derive(Clone, Copy, Debug)]
struct Scoreline {
    /// For the brain in the first seat.
    points: Points,
    /// Tells two games of one fixture apart.
    checksum: u32,
}

/// The games of a tournament.
#[derive(Clone, Debug)]
pub struct Results {
    /// Those of the latest schedule, but with the brains of all. These numbers stand for the brains
    /// in the standings, and in the games that [`add`](Self::add) returns.
    pub conditions: MatchConditions,
    latest: Schedule,
    roster: Roster,
    /// The numbers of the latest schedule's brains.
    places: Vec<usize>,
    sources: Vec<OpeningSource>,
    /// The latest schedule's place in `sources`.
    source: u16,
    /// The pairs to play, by source and pairing.
    planned: BTreeMap<(u16, [u8; 2]), u32>,
    test: Option<(Sprt, [usize; 2])>,
    games: BTreeMap<Slot, Scoreline>,
    standings: Standings,
    /// Games that were left out because their fixture already had another.
    conflicts: usize,
    /// Games that the first release saved.
    without_thoughts: usize,
}

impl Results {
    /// No games yet of this schedule.
    pub fn new(plan: Schedule) -> Result<Self> {
        let mut results = Self {
            conditions: plan.conditions.clone(),
            latest: plan.clone(),
            roster: Roster::default(),
            places: Vec::new(),
            sources: Vec::new(),
            source: 0,
            planned: BTreeMap::new(),
            test: None,
            games: BTreeMap::new(),
            standings: Standings::default(),
            conflicts: 0,
            without_thoughts: 0,
        };
        results.go_on_with(plan).map(|()| results)
    }

    /// The schedule that games now belong to.
    pub fn plan(&self) -> &Schedule {
        &self.latest
    }

    /// The number of games.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// Whether a fixture of the latest schedule has its game.
    pub fn has(&self, fixture: Fixture) -> bool {
        let seats = fixture.seats.map(|brain| self.places[brain]);
        self.games.contains_key(&self.slot(Fixture { seats, ..fixture }))
    }

    /// Takes the following games as those of this schedule, which may have other brains, pairings
    /// and openings.
    pub(crate) fn go_on_with(&mut self, plan: Schedule) -> Result<()> {
        if let Some(what) = plan.conditions.difference(&self.conditions) {
            bail!("it differs in the {what}");
        }
        self.places = self.roster.enrol(&plan)?;
        let openings = plan.conditions.openings;
        let source = self.sources.iter().position(|&known| known == openings);
        self.source = source.unwrap_or(self.sources.len()) as u16;
        self.sources.extend(source.is_none().then_some(openings));
        ensure!(self.sources.len() <= MAX_SOURCES, "there are over {MAX_SOURCES} sets of openings");
        for pairing in plan.conditions.pairings() {
            let mut brains = pairing.map(|brain| self.places[brain] as u8);
            brains.sort_unstable();
            self.planned.insert((self.source, brains), plan.pairs);
        }
        self.test = plan.sprt.map(|test| (test, [self.places[0], self.places[1]]));
        let (brains, gauntlet) = (self.roster.entrants(), self.conditions.gauntlet);
        self.standings.make_room_for(brains.len());
        let gauntlet = gauntlet && plan.conditions.gauntlet;
        self.conditions = MatchConditions { brains, gauntlet, ..plan.conditions };
        self.latest = plan;
        Ok(())
    }

    /// Plays on under this schedule. Unlike a merge, that takes the same openings and builds.
    pub fn resume_with(&mut self, plan: Schedule) -> Result<()> {
        let (roster, openings) = (self.roster.clone(), self.conditions.openings);
        self.go_on_with(plan)?;
        ensure!(self.conditions.openings == openings, "it differs in the openings");
        roster.check_sequel(&self.latest)
    }

    /// Judges the games of two brains by this test, instead of the one that their match ran.
    pub fn judge_by(&mut self, test: Sprt) -> Result<()> {
        ensure!(self.conditions.brains.len() == 2, "an SPRT compares exactly two brains");
        self.test = Some((test, [0, 1]));
        Ok(())
    }

    /// Counts a game of the latest schedule, unless its fixture already has one, and renumbers its
    /// brains.
    pub fn add(&mut self, mut game: PlayedGame) -> Result<Option<PlayedGame>> {
        self.check(&game)?;
        (game.black, game.white) = (self.places[game.black], self.places[game.white]);
        let (fixture, mut hasher) = (game.fixture(), DefaultHasher::new());
        (&game.moves, game.winner).hash(&mut hasher);
        let checksum = hasher.finish() as u32;
        let (slot, has_room) = (self.slot(fixture), (self.count() as u64) < Schedule::MAX_GAMES);
        match self.games.entry(slot) {
            Entry::Vacant(place) => {
                ensure!(has_room, "a tournament has at most {} games", Schedule::MAX_GAMES);
                place.insert(Scoreline { points: game.points_of(fixture.seats[0]), checksum });
            }
            Entry::Occupied(first) => {
                self.conflicts += usize::from(first.get().checksum != checksum);
                return Ok(None);
            }
        }
        self.standings.add_game(&game, &self.conditions);
        if let Some(earlier) = self.games.get(&self.slot(fixture.rematch())) {
            let brains = fixture.rematch().seats;
            self.standings.add_pair(brains, [earlier.points, game.points_of(brains[0])]);
        }
        fixture.seats.into_iter().for_each(|brain| self.roster.note_game_of(brain));
        self.without_thoughts += usize::from(game.thoughts.is_none());
        Ok(Some(game))
    }

    /// What the sequential test has accepted about its first brain.
    pub fn verdict(&self) -> Option<Hypothesis> {
        let (test, brains) = self.test?;
        test.verdict(&self.standings.pairs_between(brains))
    }

    /// The totals, with the ratings and the test worked out.
    pub fn summary(&self, anchor: Option<Anchor>) -> Summary {
        let planned = self.planned.values().map(|&pairs| 2 * u64::from(pairs)).sum();
        self.standings.summary(&self.conditions, planned, self.test, anchor.or(self.baseline()))
    }

    /// The ratings at up to this many moments, evenly spread over the pairs as they were counted.
    pub fn history(&self, anchor: Option<Anchor>, moments: usize) -> Vec<RatingsAfter> {
        self.standings.history(anchor.or(self.baseline()), moments)
    }

    /// What a reader of these results should know.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let conflicts @ 1.. = self.conflicts {
            warnings.push(format!(
                "{conflicts} games were played twice; the first of each counts. For more games, \
                 give a match more --pairs or another --seed"
            ));
        }
        if self.roster.mixes_builds {
            warnings.push("a brain's program differs from one part of the games to another".into());
        }
        // Files without per-move data come from a release that kept one clock for all brains.
        let has_clock = |brain| {
            [BrainLimit::Game, BrainLimit::Increment]
                .iter()
                .any(|limit| limit.among(brain).is_some())
        };
        if let older @ 1.. = self.without_thoughts
            && self.conditions.brains.iter().any(has_clock)
        {
            warnings.push(format!(
                "{older} games are from a release whose time_left ignored a clock given by --info"
            ));
        }
        warnings
    }

    /// With two brains, the first one's rating is its lead.
    fn baseline(&self) -> Option<Anchor> {
        (self.conditions.brains.len() == 2).then_some(Anchor { brain: 1, elo: 0.0 })
    }

    fn slot(&self, Fixture { round, seats }: Fixture) -> Slot {
        Slot { source: self.source, round, seats: seats.map(|brain| brain as u8) }
    }

    fn check(&self, game: &PlayedGame) -> Result<()> {
        let brains = self.places.len();
        ensure!(game.black.max(game.white) < brains, "the tournament has only {brains} brains");
        ensure!(game.black != game.white, "one brain has both colours");
        ensure!(game.opening <= game.moves.len(), "the opening is longer than the game");
        let thought_about = game.moves.len() - game.opening;
        ensure!(
            game.thoughts.as_ref().is_none_or(|thoughts| thoughts.len() == thought_about),
            "the thoughts are not one for each move after the opening"
        );
        Position::from_moves(self.conditions.rule, self.conditions.size, &game.moves)?;
        Ok(())
    }
}

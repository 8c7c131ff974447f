//! What the organiser gives to one brain or to all: options, and limits, which are options that
//! the referee also watches.

use std::{collections::HashMap, str::FromStr};

use anyhow::{Context, Error, Result, ensure};

use crate::{Entrant, TimeControl};

/// An option for one brain or for all, written `[BRAIN:]KEY=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InfoOption {
    /// The brain's name or number.
    brain: Option<String>,
    key: String,
    value: String,
}

/// A limit that each brain may have its own of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BrainLimit {
    /// Milliseconds for a move.
    Turn,
    /// Milliseconds for a game.
    Game,
    /// Milliseconds that a move adds.
    Increment,
    /// Nodes for a move.
    Nodes,
    /// Threads of a search.
    Threads,
    /// Bytes of memory.
    Memory,
}

impl BrainLimit {
    const ALL: [Self; 6] =
        [Self::Turn, Self::Game, Self::Increment, Self::Nodes, Self::Threads, Self::Memory];
    /// Far more than any game needs, and little enough to keep a clock's sums in range.
    const MAX_MS: u64 = 1 << 40;

    /// The option that gives this limit to the brain with this name or number, or else to all.
    pub fn option(self, brain: Option<String>, value: u64) -> InfoOption {
        InfoOption { brain, key: self.key().into(), value: value.to_string() }
    }

    /// The limit's last value among a brain's options.
    pub(crate) fn among(self, entrant: &Entrant) -> Option<u64> {
        let line = entrant.info.iter().rfind(|line| self.is_set_by(line))?;
        self.read(line.split_once(' ')?.1)
    }

    /// Whether an option, such as `max_node 500`, gives this limit.
    pub(crate) fn is_set_by(self, line: &str) -> bool {
        line.split_once(' ').is_some_and(|(key, _)| self.key().eq_ignore_ascii_case(key))
    }

    fn key(self) -> &'static str {
        match self {
            Self::Turn => "timeout_turn",
            Self::Game => "timeout_match",
            Self::Increment => "time_increment",
            Self::Nodes => "max_node",
            Self::Threads => "thread_num",
            Self::Memory => "max_memory",
        }
    }

    fn named(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|limit| limit.key().eq_ignore_ascii_case(key))
    }

    fn read(self, text: &str) -> Option<u64> {
        match (self, text.trim()) {
            (Self::Nodes | Self::Memory, "-1") => Some(0),
            (Self::Nodes | Self::Threads | Self::Memory, text) => text.parse().ok(),
            (_, text) => text.parse().ok().filter(|&ms| ms <= Self::MAX_MS),
        }
    }
}

impl InfoOption {
    /// Adds the options to the entrants. A brain's own come last, so they override those for all.
    pub(crate) fn hand_out(options: &[Self], entrants: &mut [Entrant]) -> Result<()> {
        let (for_all, own): (Vec<_>, _) = options.iter().partition(|option| option.brain.is_none());
        for Self { brain, key, value } in for_all.into_iter().chain(own) {
            let brains = match brain {
                Some(name) => Entrant::find(entrants, name).map(|index| index..index + 1)?,
                None => 0..entrants.len(),
            };
            entrants[brains].iter_mut().for_each(|brain| brain.info.push(format!("{key} {value}")));
        }
        Ok(())
    }

    /// A warning for each of the options that has no effect, since a later one overrides it.
    pub fn warnings(options: &[Self], entrants: &[Entrant]) -> Result<Vec<String>> {
        let (mut limits, mut warnings) = (HashMap::new(), Vec::new());
        for Self { brain, key, value } in options {
            if key.eq_ignore_ascii_case("time_left") {
                let advice = "the referee sends time_left before every move: set timeout_match";
                warnings.push(advice.into());
            }
            let brain = brain.as_ref().map(|name| Entrant::find(entrants, name)).transpose()?;
            let Some(limit) = BrainLimit::named(key) else { continue };
            let earlier = limits.insert((brain, limit), value);
            if let Some(earlier) = earlier.filter(|it| limit.read(it) != limit.read(value)) {
                let whom = brain.map_or("all brains", |brain| &entrants[brain].name);
                warnings.push(format!("for {whom}, {} {value} replaces {earlier}", limit.key()));
            }
        }
        Ok(warnings)
    }
}

impl TimeControl {
    /// These limits, with those that a brain's options replace.
    pub(crate) fn for_entrant(self, entrant: &Entrant) -> Self {
        // To brains, a game of no time and a search of no nodes have no limit.
        let above_zero = |value: u64| (value > 0).then_some(value);
        Self {
            turn_ms: BrainLimit::Turn.among(entrant).or(self.turn_ms),
            game_ms: BrainLimit::Game.among(entrant).map_or(self.game_ms, above_zero),
            increment_ms: BrainLimit::Increment.among(entrant).unwrap_or(self.increment_ms),
            nodes: BrainLimit::Nodes.among(entrant).map_or(self.nodes, above_zero),
            tolerance_ms: self.tolerance_ms,
        }
        .or_usual()
    }
}

impl FromStr for InfoOption {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const ADVICE: &str = "write KEY=VALUE or BRAIN:KEY=VALUE, such as 2:hash_size=65536";
        ensure!(text.len() <= 4096, "an option is at most 4096 bytes");
        ensure!(!text.contains(char::is_control), "an option cannot hold control characters");
        let (target, value) = text.split_once('=').context(ADVICE)?;
        let (brain, key) = target.rsplit_once(':').map_or((None, target), |(b, k)| (Some(b), k));
        ensure!(!key.is_empty() && !key.contains(' ') && !value.trim().is_empty(), ADVICE);
        ensure!(
            BrainLimit::named(key).is_none_or(|limit| limit.read(value).is_some()),
            "{key} takes a whole number, with no unit"
        );
        Ok(Self { brain: brain.map(str::to_owned), key: key.into(), value: value.into() })
    }
}

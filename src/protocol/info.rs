//! The settings that `INFO` carries.

use std::{num::IntErrorKind, ops::RangeInclusive, time::Duration};

use anyhow::{Result, bail, ensure};

use super::parse::{excerpt, split_word};
use crate::{engine::Settings, game::Rule};

/// `hash_size` is at most two to this power, in KB.
pub(super) const MAX_TABLE_BITS: u32 = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Info {
    Time(Time),
    MaxMemory(Option<usize>),
    MaxDepth(Option<u32>),
    MaxNodes(Option<u64>),
    /// The stones at which the game is drawn.
    MaxMoves(Option<usize>),
    /// 0 against a human, 1 against a brain, and 2 or 3 in a tournament.
    GameType(u64),
    /// `None` leaves it to the brain.
    TableBytes(Option<usize>),
    /// A rule as a set of bits, whose meaning depends on who is talking.
    RuleBits(u64),
    Rule(Rule),
    Threads(usize),
    Pondering(bool),
    Strength(u8),
    Seed(Option<u64>),
    Detail(u8),
    UseDatabase(bool),
    ReadOnlyDatabase(bool),
    /// A value that was refused, with the cause.
    Bad(String),
}

/// The part of `INFO` that applies to a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Time {
    Turn(Duration),
    /// Zero is no limit.
    Match(Duration),
    Left(Duration),
    Increment(Duration),
}

impl Info {
    /// Reads a key and its value. A key that means nothing here gives `None`.
    pub fn parse(text: &str) -> Option<Self> {
        let (key, value) = split_word(text);
        let key = key.to_ascii_lowercase();
        Self::read(&key, value).unwrap_or_else(|cause| Some(Self::Bad(format!("{key}: {cause}"))))
    }

    fn read(key: &str, value: &str) -> Result<Option<Self>> {
        let from = |least| number(value, least..=i64::MAX);
        let time = |least| from(least).map(Duration::from_millis);
        let limit = || from(-1).map(|limit| (limit > 0).then_some(limit));
        Ok(Some(match key {
            "timeout_turn" => Self::Time(Time::Turn(time(0)?)),
            "timeout_match" => Self::Time(Time::Match(time(0)?)),
            "time_left" => Self::Time(Time::Left(time(i64::MIN)?)),
            "time_increment" => Self::Time(Time::Increment(time(0)?)),
            "max_memory" => Self::MaxMemory(limit()?.map(saturated)),
            "max_depth" => Self::MaxDepth(limit()?.map(|depth| depth.min(1000) as u32)),
            "max_node" => Self::MaxNodes(limit()?),
            "max_moves" => Self::MaxMoves(limit()?.map(saturated)),
            "game_type" => return Ok(value.parse().ok().map(Self::GameType)),
            "hash_size" => {
                let kilobytes = number(value, 0..=1 << MAX_TABLE_BITS)?;
                Self::TableBytes((kilobytes > 0).then(|| saturated(kilobytes << 10)))
            }
            "rule" => match value.parse() {
                Ok(bits) => Self::RuleBits(bits),
                Err(_) => Self::Rule(value.parse()?),
            },
            "thread_num" => {
                Self::Threads(number(value, 0..=Settings::MAX_THREADS as i64)?.max(1) as usize)
            }
            "pondering" => Self::Pondering(number(value, 0..=1)? == 1),
            "strength" => Self::Strength(number(value, 0..=Settings::FULL_STRENGTH.into())? as u8),
            "seed" => Self::Seed(value.parse().map(Some).or_else(|_| from(-1).map(|_| None))?),
            "show_detail" => Self::Detail(number(value, 0..=3)? as u8),
            "usedatabase" => Self::UseDatabase(number(value, 0..=1)? == 1),
            "database_readonly" => Self::ReadOnlyDatabase(number(value, 0..=1)? == 1),
            _ => return Ok(None),
        }))
    }
}

/// A whole number in `range`, with negatives raised to zero. Past 64 bits it saturates.
fn number(text: &str, range: RangeInclusive<i64>) -> Result<u64> {
    let number = match text.parse::<i64>() {
        Ok(number) => number,
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => i64::MAX,
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => i64::MIN,
        Err(_) => bail!("{:?} is not a whole number", excerpt(text)),
    };
    ensure!(number >= *range.start(), "{number} is below {}", range.start());
    ensure!(number <= *range.end(), "{number} is above {}", range.end());
    Ok(number.max(0) as u64)
}

pub(super) fn saturated(count: u64) -> usize {
    count.try_into().unwrap_or(usize::MAX)
}

//! One share of work that is spread over machines.

use std::{fmt, str::FromStr};

use anyhow::{Context, Error, Result};

/// Share `I` of `N`, written `I/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// `I`.
    pub fn number(self) -> u32 {
        self.number
    }

    /// `N`.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Whether the item with this index, from 0, falls to this share.
    pub fn owns(self, index: u64) -> bool {
        index % u64::from(self.count) == u64::from(self.number - 1)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let (number, count) = (number.trim().parse().ok()?, count.trim().parse().ok()?);
            (1..=count).contains(&number).then_some(Self { number, count })
        };
        parse().context("write I/N, with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

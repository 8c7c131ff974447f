//! How long to think, and times and sizes as people write them.

use std::{num::NonZero, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use pentad_core::engine::Query;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

const YEAR: Duration = Duration::from_secs(365 * 86_400);

/// When a search ends. The first limit that is reached applies.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Limits {
    /// The most time to think. With no limit at all, a JSON request has 1000 ms.
    #[serde(rename = "time_ms", default, deserialize_with = "milliseconds")]
    #[schemars(with = "Option<u64>")]
    pub time: Option<Duration>,
    /// The most nodes, on each thread.
    pub nodes: Option<NonZero<u64>>,
    /// The last iteration of a search.
    pub depth: Option<NonZero<u32>>,
}

impl Limits {
    /// So many nodes, and one at least.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: NonZero::new(nodes.max(1)), ..Self::default() }
    }

    /// These limits, or this time if there are none.
    pub fn or_time(self, time: Duration) -> Self {
        if self == Self::default() { Self { time: Some(time), ..self } } else { self }
    }

    pub(crate) fn query(self) -> Query {
        let mut query = Query::default();
        query.clock.turn = self.time;
        (query.nodes, query.depth) = (self.nodes.map(NonZero::get), self.depth.map(NonZero::get));
        query
    }
}

pub(crate) fn milliseconds<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<Duration>, D::Error> {
    Ok(Some(Duration::from_millis(u64::deserialize(from)?).min(YEAR)))
}

/// Reads a time such as `500ms`, `5s`, `1.5m` or `2h`.
pub fn parse_time(text: &str) -> Result<Duration> {
    const ADVICE: &str = "write a number and a unit, such as 500ms, 5s, 3m or 2h";
    let (number, unit) = quantity(text).context(ADVICE)?;
    let seconds = match unit.as_str() {
        "ms" => number * 0.001,
        "s" => number,
        "m" | "min" => number * 60.0,
        "h" => number * 3600.0,
        "" if number == 0.0 => 0.0,
        _ => bail!(ADVICE),
    };
    ensure!((0.0..=YEAR.as_secs_f64()).contains(&seconds), "a time lies between zero and a year");
    Ok(Duration::from_secs_f64(seconds))
}

/// Reads a size such as `64MB` or `4GB`, where a megabyte is 2^20 bytes.
pub fn parse_memory(text: &str) -> Result<usize> {
    const ADVICE: &str = "write a number and a unit, such as 64MB or 4GB";
    let (number, unit) = quantity(text).context(ADVICE)?;
    let megabytes = match unit.as_str() {
        "m" | "mb" | "mib" => number,
        "g" | "gb" | "gib" => number * 1024.0,
        _ => bail!(ADVICE),
    };
    ensure!((1.0..=65_536.0).contains(&megabytes), "the memory lies between 1MB and 64GB");
    Ok((megabytes * f64::from(1 << 20)) as usize)
}

/// A number, and its unit in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.trim().parse().ok()?, unit.to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_unit_and_a_sane_size() {
        assert_eq!(parse_time("500ms").unwrap(), Duration::from_millis(500));
        assert_eq!(parse_time("1.5 M").unwrap(), Duration::from_secs(90));
        for text in ["5", "-1s", "s", "NaN", "99999999h", "5 parsecs"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}

//! The arguments of the analysis commands and their `info` lines, after Leela Zero and KataGo.

use std::{num::NonZero, time::Duration};

use anyhow::Result;
use pentad_core::game::{Colour, Move, Point, Position};

use super::syntax::{Words, colour, parsed, vertex, vertex_name};
use crate::analysis::{RankedLine, SearchResult};

/// How a win rate is written.
#[derive(Clone, Copy)]
pub enum Dialect {
    /// In ten thousandths.
    LeelaZero,
    /// As a fraction.
    KataGo,
}

/// What a command asks to see.
pub struct Watch {
    dialect: Dialect,
    pub colour: Colour,
    pub interval: Duration,
    pub lines: NonZero<u16>,
    allowed: Option<Vec<Point>>,
    avoided: Vec<Point>,
}

impl Watch {
    /// Reads `[COLOUR] [INTERVAL] [KEY VALUE]...`. Keys that mean nothing here are passed over.
    pub fn parse(
        words: &mut Words,
        dialect: Dialect,
        to_move: Colour,
        lines: NonZero<u16>,
    ) -> Result<Self> {
        let mover = words.optional(colour).unwrap_or(to_move);
        let mut centiseconds: u32 = words.optional(parsed).unwrap_or(0);
        let (mut lines, mut allowed, mut avoided) = (u32::from(lines.get()), None, Vec::new());
        while let Some(key) = words.optional(parsed::<String>) {
            match key.as_str() {
                "interval" => centiseconds = words.take(parsed)?,
                "minmoves" => lines = lines.max(words.take(parsed)?),
                "maxmoves" => lines = lines.min(words.take(parsed)?),
                "allow" | "avoid" => {
                    let (whose, list) = (words.take(colour)?, words.take(points)?);
                    let _plies: u32 = words.take(parsed)?;
                    match key.as_str() {
                        _ if whose != mover => {}
                        "allow" => allowed.get_or_insert_with(Vec::new).extend(list),
                        _ => avoided.extend(list),
                    }
                }
                _ => drop(words.take(parsed::<String>)?),
            }
        }
        let centiseconds = if centiseconds == 0 { 100 } else { centiseconds };
        Ok(Self {
            dialect,
            colour: mover,
            interval: Duration::from_millis(10) * centiseconds,
            lines: NonZero::new(lines.try_into().unwrap_or(u16::MAX))
                .unwrap_or(NonZero::<u16>::MIN),
            allowed,
            avoided,
        })
    }

    /// The legal moves to consider, unless that is all of them.
    pub fn only(&self, position: &Position) -> Option<Vec<Point>> {
        let is_wanted = |point: &Point| {
            self.allowed.as_ref().is_none_or(|allowed| allowed.contains(point))
                && !self.avoided.contains(point)
                && position.is_legal(*point)
        };
        let is_narrowed = self.allowed.is_some() || !self.avoided.is_empty();
        is_narrowed.then(|| position.free_points().filter(is_wanted).collect())
    }

    /// One line, with an `info` for each move.
    pub fn describe(&self, result: &SearchResult) -> String {
        let infos = result.lines.iter().zip(visits(result)).enumerate().map(|(order, (line, visits))| {
            let rate = match self.dialect {
                Dialect::LeelaZero => format!("{:.0}", 10_000.0 * win_chance(line)),
                Dialect::KataGo => format!("{:.4}", win_chance(line)),
            };
            let moves = Vec::from_iter(line.variation.moves.iter().copied().map(vertex_name));
            let (first, pv) = (&moves[0], moves.join(" "));
            format!("info move {first} visits {visits} winrate {rate} lcb {rate} order {order} pv {pv}")
        });
        Vec::from_iter(infos).join(" ")
    }
}

/// Vertices between commas.
fn points(list: &str) -> Option<Vec<Point>> {
    let words = list.split(',').filter(|word| !word.is_empty() && *word != "resign");
    let moves: Vec<_> = words.map(vertex).collect::<Option<_>>()?;
    Some(moves.into_iter().filter_map(Move::point).collect())
}

fn win_chance(line: &RankedLine) -> f64 {
    line.variation.score.win_chance()
}

/// The GUIs rank, colour and average moves by their visits, which alpha-beta does not have. So the
/// nodes are shared out, and the better a move is the more it gets.
fn visits(result: &SearchResult) -> Vec<u32> {
    /// Sabaki labels no move with fewer.
    const LEAST: u32 = 10;
    /// Lizzie adds them up in 31 bits.
    const MOST_IN_ALL: u64 = 2_000_000_000;
    let best = win_chance(&result.lines[0]);
    let weight = |(line, rank)| (10.0 * (win_chance(line) - best).min(0.0)).exp() / f64::from(rank);
    let weights = Vec::from_iter(result.lines.iter().zip(1..).map(weight));
    let unit = result.nodes.min(MOST_IN_ALL) as f64 / weights.iter().sum::<f64>();
    weights.iter().map(|weight| LEAST + (unit * weight) as u32).collect()
}

//! Proved wins. None gets into a book before the checker has replayed it.

use std::time::Duration;

use anyhow::{Context, Result};
use pentad_core::{
    game::{Point, Position, Symmetry},
    score::WIN,
    solver::{CheckError, Kind, Proof, Win},
};
use rusqlite::OptionalExtension;

use crate::{
    Book, BookRef,
    board::fives,
    entry::place_of,
    evaluation::after_move,
    key::Place,
    node::{Facts, Node},
};

/// Keeps the shorter of two wins of one kind.
pub const KEEP_PROOF: &str = "INSERT INTO proof VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET plies = excluded.plies, win = excluded.win
    WHERE (excluded.plies, excluded.win) < (plies, win)";

/// A win that the checker has accepted.
pub struct CheckedWin {
    kind: Kind,
    win: Win,
}

impl CheckedWin {
    pub fn new(
        position: &Position,
        kind: Kind,
        win: Win,
        time: Option<Duration>,
    ) -> Result<Self, CheckError> {
        win.proof.check(position, time).map(|()| Self { kind, win })
    }
}

impl BookRef<'_> {
    /// Checks a win for the side to move, within `time` if given, and stores it as proved.
    /// Returns false if the time ran out.
    pub fn add_win(
        self,
        position: &Position,
        kind: Kind,
        win: &Win,
        time: Option<Duration>,
    ) -> Result<bool> {
        match CheckedWin::new(position, kind, win.clone(), time) {
            Err(CheckError::OutOfTime) => Ok(false),
            checked => self.with(|book| book.keep_win(position, &checked?)).map(|()| true),
        }
    }
}

impl Book {
    /// The shortest stored win that answers a task of this kind.
    pub fn win(&self, position: &Position, kind: Kind) -> Result<Option<Win>> {
        Place::of(position).map_or(Ok(None), |place| self.look(|| self.win_at(&place, kind)))
    }

    pub(crate) fn keep_win(&self, position: &Position, checked: &CheckedWin) -> Result<()> {
        let (place, win) = (place_of(position)?, &checked.win);
        let mut after = position.clone();
        after.play(win.proof.nodes[0].attack)?;
        let value = (WIN - win.plies.min(position.size().area() as u32) as i32) as i16;
        let proved = |value| Facts { proved: Some(value), ..Facts::default() };
        let stored = turned(win.clone(), place.inward());
        let text = serde_json::to_string(&(&stored.line, &stored.proof))?;
        self.write(|| {
            let row = (place.key.bytes(), name_of(checked.kind), win.plies, text);
            self.connection.prepare_cached(KEEP_PROOF)?.execute(row)?;
            let lost = (place_of(&after)?.key, proved(after_move(value)));
            self.absorb([(place.key.clone(), proved(value)), lost])
        })
    }

    pub(crate) fn shortest_win(&self, place: &Place, node: &Node) -> Result<Option<Win>> {
        if node.facts.proved > Some(0) { self.win_at(place, Kind::Deep) } else { Ok(None) }
    }

    fn win_at(&self, place: &Place, kind: Kind) -> Result<Option<Win>> {
        // Each kind answers for the looser ones that follow it.
        let kinds = [Kind::ShortestVcf, Kind::Vcf, Kind::Vct, Kind::Deep];
        let last = kinds.iter().position(|&known| known == kind).unwrap_or(0);
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| name_of(kinds[last.min(index)]));
        let sql = "SELECT plies, win FROM proof WHERE key = ? AND kind IN (?, ?, ?, ?)
            ORDER BY plies, kind LIMIT 1";
        let mut select = self.connection.prepare_cached(sql)?;
        let row = select.query_row((place.key.bytes(), a, b, c, d), |row| row.try_into());
        let Some::<(u32, String)>((plies, text)) = row.optional()? else { return Ok(None) };
        let (line, proof): (Vec<Point>, Proof) =
            serde_json::from_str(&text).context("a proof in the book is damaged")?;
        Ok(Some(turned(Win::checked(line, plies, proof), place.inward().inverse())))
    }

    /// The next attack of a stored proof that the game has followed, and the most plies left.
    pub(crate) fn next_attack(&self, position: &Position) -> Result<Option<(Point, u32)>> {
        let (mut start, mut rounds) = (position.clone(), Vec::new());
        // A manager may have sent the stones in any order.
        let turns = position.history().len();
        loop {
            if let Some(place) = Place::of(&start)
                && let Some(win) = self.win_at(&place, Kind::Deep)?
                && let Some(attack) = follow(&win.proof, &rounds)
                && position.is_legal(attack)
                && !leaves_a_five(position, attack)
            {
                return Ok(Some((
                    attack,
                    win.plies.saturating_sub(2 * rounds.len() as u32).max(1),
                )));
            }
            let mut take_back = || start.take_back().and_then(|turn| turn.point());
            let (Some(reply), Some(attack)) = (take_back(), take_back()) else { return Ok(None) };
            rounds.insert(0, (attack, reply));
            if 2 * rounds.len() > turns {
                return Ok(None);
            }
        }
    }
}

fn leaves_a_five(position: &Position, attack: Point) -> bool {
    let mut after = position.clone();
    after.play(attack).is_err() || (after.outcome().is_none() && fives(&after).next().is_some())
}

fn follow(proof: &Proof, rounds: &[(Point, Point)]) -> Option<Point> {
    let mut node = proof.nodes.first()?;
    for &(attack, reply) in rounds {
        node = proof.nodes.get(node.answer(reply).filter(|_| node.attack == attack)?)?;
    }
    Some(node.attack)
}

fn turned(mut win: Win, map: Symmetry) -> Win {
    win.line.iter_mut().for_each(|point| *point = map.apply(*point));
    for node in &mut win.proof.nodes {
        node.attack = map.apply(node.attack);
        node.replies = node.replies.iter().map(|(&at, &next)| (map.apply(at), next)).collect();
    }
    win
}

fn name_of(kind: Kind) -> &'static str {
    match kind {
        Kind::ShortestVcf => "shortest-vcf",
        Kind::Vcf => "vcf",
        Kind::Vct => "vct",
        _ => "deep",
    }
}

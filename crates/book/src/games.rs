//! The games that passed through a position. Each is known by a digest, so none counts twice.

use anyhow::Result;
use pentad_core::game::{Colour, Outcome, Position};
use serde::Serialize;

use crate::{
    Book,
    key::{Key, Place},
};

/// The results in the order of their codes.
const RESULTS: [Option<Outcome>; 4] = [
    None,
    Some(Outcome::Win(Colour::Black)),
    Some(Outcome::Draw),
    Some(Outcome::Win(Colour::White)),
];

/// How the games through a position ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, schemars::JsonSchema)]
pub struct Games {
    /// All of them, also those without a result.
    pub count: u32,
    /// Black's wins.
    pub black: u32,
    /// The draws.
    pub draws: u32,
    /// White's wins.
    pub white: u32,
}

impl Book {
    /// The imported games that passed through a position.
    pub fn games(&self, position: &Position) -> Result<Games> {
        let Some(place) = Place::of(position) else { return Ok(Games::default()) };
        let sql = "SELECT count(*), count(*) FILTER (WHERE result = 1),
            count(*) FILTER (WHERE result = 2), count(*) FILTER (WHERE result = 3)
            FROM game WHERE key = ?";
        self.look(|| {
            let mut select = self.connection.prepare_cached(sql)?;
            let (count, black, draws, white) =
                select.query_one([place.key.bytes()], |row| row.try_into())?;
            Ok(Games { count, black, draws, white })
        })
    }

    pub(crate) fn count_game(&self, key: &Key, id: u64, outcome: Option<Outcome>) -> Result<()> {
        let result = RESULTS.iter().position(|&result| result == outcome).unwrap_or(0) as u8;
        let mut insert = self.connection.prepare_cached("REPLACE INTO game VALUES (?, ?, ?)")?;
        insert.execute((key.bytes(), id as i64, result))?;
        Ok(())
    }

    pub(crate) fn has_games(&self, key: &Key) -> Result<bool> {
        let mut select = self.connection.prepare_cached("SELECT 1 FROM game WHERE key = ?")?;
        Ok(select.exists([key.bytes()])?)
    }
}

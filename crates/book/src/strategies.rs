//! The parts of a long proof. The book keeps their bytes, and whoever takes one out checks it.

use anyhow::Result;
use pentad_core::game::Position;
use rusqlite::OptionalExtension;

use crate::{Book, entry::place_of, proofs::KEEP_PROOF};

/// Beside the kinds of the solver's proofs, so that a merge takes these along.
const KIND: &str = "strategy";

impl Book {
    /// Stores the file of a strategy for a position, unless one with fewer `plies` is there.
    pub fn add_strategy(&self, position: &Position, plies: u32, file: &[u8]) -> Result<()> {
        let key = place_of(position)?.key;
        self.write(|| {
            self.connection.prepare_cached(KEEP_PROOF)?.execute((
                key.bytes(),
                KIND,
                plies,
                file,
            ))?;
            Ok(())
        })
    }

    /// The file of a strategy for a position, or for a mirror image of it.
    pub fn strategy(&self, position: &Position) -> Result<Option<Vec<u8>>> {
        let key = place_of(position)?.key;
        self.look(|| {
            let sql = "SELECT win FROM proof WHERE key = ? AND kind = ?";
            let mut select = self.connection.prepare_cached(sql)?;
            Ok(select.query_row((key.bytes(), KIND), |row| row.get(0)).optional()?)
        })
    }
}

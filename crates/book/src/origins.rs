//! How things came into a book, so that they leave it as their user knows them: the moves that
//! entered a position, and the code page of a library.

use anyhow::Result;
use pentad_core::game::{Colour, Point, Position, Setup, format_moves, parse_moves};
use pentad_records::Encoding;
use rusqlite::OptionalExtension;

use crate::{
    Book,
    key::{Key, Place},
    proofs::KEEP_PROOF,
};

/// Beside the kinds of proofs, so that a merge and a deletion take these along.
const LINE: &str = "line";
const CODE_PAGE: &str = "code page";

impl Book {
    pub(crate) fn keep_code_page(&self, encoding: Encoding) -> Result<()> {
        if encoding.is_code_page() {
            let row = (b"", CODE_PAGE, 0, encoding.name());
            self.connection.prepare_cached(KEEP_PROOF)?.execute(row)?;
        }
        Ok(())
    }

    pub(crate) fn code_page(&self) -> Result<Option<Encoding>> {
        Ok(self.origin(b"", CODE_PAGE)?.and_then(|name| name.parse().ok()))
    }

    fn origin(&self, key: &[u8], kind: &str) -> Result<Option<String>> {
        let sql = "SELECT win FROM proof WHERE key = ? AND kind = ?";
        let mut select = self.connection.prepare_cached(sql)?;
        Ok(select.query_row((key, kind), |row| row.get(0)).optional()?)
    }

    pub(crate) fn keep_line(&self, key: &Key, position: &Position) -> Result<()> {
        if position.is_plain_game() {
            let row = (key.bytes(), LINE, 0, format_moves(position.moves()));
            self.connection.prepare_cached(KEEP_PROOF)?.execute(row)?;
        }
        Ok(())
    }

    /// The position after the moves that entered it, or else after moves that the book has.
    /// It is a setup if no game leads to it.
    pub(crate) fn as_entered(&self, key: &Key) -> Result<Position> {
        let moves = match self.origin(key.bytes(), LINE)? {
            Some(line) => Some(parse_moves(&line)?),
            None => self.way_to(key.setup())?,
        };
        Ok(match moves {
            Some(moves) => Position::from_moves(key.rule(), key.size(), &moves)?,
            None => key.setup().position()?,
        })
    }

    /// Takes the stones back in turns, to a position of the book wherever there is one.
    fn way_to(&self, mut setup: Setup) -> Result<Option<Vec<Point>>> {
        let mut moves = Vec::new();
        while !setup.is_initial() {
            let mover = !setup.to_move;
            let stones = if mover == Colour::Black { &setup.black } else { &setup.white };
            let mut earlier = None;
            for &stone in stones {
                let mut before = setup.clone();
                before.to_move = mover;
                before.black.retain(|&other| other != stone);
                before.white.retain(|&other| other != stone);
                let is_known = self.node(&Place::of_setup(&before).key)?.is_some();
                earlier = Some((stone, before));
                if is_known {
                    break;
                }
            }
            let Some((stone, before)) = earlier else { return Ok(None) };
            moves.insert(0, stone);
            setup = before;
        }
        Ok(Some(moves))
    }
}

//! The strategies that the brain follows. One takes thirty times the memory of its file, so only
//! those for one rule and size are unpacked at a time.

use std::{fs, path::Path};

use anyhow::Result;
use pentad_strategy::Strategy;

use crate::game::{Position, Rule, Size};

#[derive(Default)]
pub struct Strategies {
    packed: Vec<Packed>,
    unpacked: Vec<Strategy>,
}

struct Packed {
    file: Vec<u8>,
    board: (Rule, Size),
    unpacked_bytes: usize,
}

impl Strategies {
    /// Adds a file, and returns false if it is no strategy.
    pub fn add(&mut self, path: &Path) -> Result<bool> {
        let Some(strategy) = Strategy::in_file(path)? else { return Ok(false) };
        let (board, unpacked_bytes) = (board_of(strategy.root()), strategy.bytes_in_memory());
        self.packed.push(Packed { file: fs::read(path)?, board, unpacked_bytes });
        Ok(true)
    }

    /// The most memory that they take at a time.
    pub fn bytes(&self) -> usize {
        let on = |board| self.packed.iter().filter(move |it| it.board == board);
        let unpacked =
            self.packed.iter().map(|one| on(one.board).map(|it| it.unpacked_bytes).sum());
        unpacked.max().unwrap_or(0) + self.packed.iter().map(|it| it.file.len()).sum::<usize>()
    }

    /// Unpacks those that are likeliest to be needed, before any clock runs.
    pub fn expect(&mut self, rule: Rule) {
        let likeliest = self.packed.iter().min_by_key(|it| it.board.0 != rule).map(|it| it.board);
        likeliest.into_iter().for_each(|board| self.unpack(board));
    }

    /// Those that may know a position.
    pub fn for_position(&mut self, position: &Position) -> &[Strategy] {
        self.unpack(board_of(position));
        &self.unpacked
    }

    fn unpack(&mut self, board: (Rule, Size)) {
        let mut wanted = self.packed.iter().filter(|it| it.board == board).peekable();
        let is_unpacked = self.unpacked.first().is_some_and(|it| board_of(it.root()) == board);
        if wanted.peek().is_some() && !is_unpacked {
            self.unpacked.clear();
            // Each file has been read once already.
            self.unpacked.extend(wanted.filter_map(|it| Strategy::from_bytes(&it.file).ok()));
        }
    }
}

fn board_of(position: &Position) -> (Rule, Size) {
    (position.rule(), position.size())
}

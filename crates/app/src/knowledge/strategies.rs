//! Strategies to follow. One takes thirty times the memory of its file, so only those for one rule
//! and size are unpacked at a time.

#![cfg_attr(target_family = "wasm", allow(dead_code))] // Which has only the shipped ones.

use std::{
    borrow::Cow,
    fs,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use pentad_core::{
    engine::{Control, Query, Report},
    game::{Position, Rule, Size},
};
use pentad_strategy::Strategy;

/// Clones act as one.
#[derive(Clone, Default)]
pub struct Strategies(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    packed: Vec<Packed>,
    unpacked: Vec<Strategy>,
}

struct Packed {
    file: Cow<'static, [u8]>,
    root: Position,
    unpacked_bytes: usize,
}

impl Strategies {
    /// Those that come with Pentad.
    pub fn shipped() -> Self {
        let packed = pentad_shipped_strategies::ALL.map(|(rule, file)| Packed {
            file: file.into(),
            root: Position::new(rule, Size::default()),
            unpacked_bytes: 0,
        });
        Self(Arc::new(Files { packed: packed.into(), unpacked: Vec::new() }.into()))
    }

    /// Adds a file, and returns false if it is no strategy.
    pub fn add(&self, path: &Path) -> Result<bool> {
        let Some(strategy) = Strategy::in_file(path)? else { return Ok(false) };
        let (root, unpacked_bytes) = (strategy.root().clone(), strategy.bytes_in_memory());
        self.lock().packed.push(Packed { file: fs::read(path)?.into(), root, unpacked_bytes });
        Ok(true)
    }

    pub fn roots(&self) -> Vec<Position> {
        self.lock().packed.iter().map(|it| it.root.clone()).collect()
    }

    /// The most memory that they take at a time.
    pub fn bytes(&self) -> usize {
        let files = self.lock();
        let unpacked = |one: &Packed| files.like(&one.root).map(|it| it.unpacked_bytes).sum();
        let packed: usize = files.packed.iter().map(|it| it.file.len()).sum();
        packed + files.packed.iter().map(unpacked).max().unwrap_or(0)
    }

    /// Unpacks those for this rule, or else the first.
    pub fn expect(&self, rule: Rule) {
        let likeliest = self.roots().into_iter().min_by_key(|root| root.rule() != rule);
        likeliest.inspect(|root| self.lock().unpack(root));
    }

    /// The move of the first strategy that has one here, as the one line of a search.
    pub fn report(&self, position: &Position, query: &Query, control: &Control) -> Option<Report> {
        let (mut files, mut query) = (self.lock(), query.clone());
        query.lines = 1;
        files.unpack(position);
        files.unpacked.iter().find_map(|strategy| strategy.report(position, &query, control))
    }

    fn lock(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files {
    /// Those with this position's rule and size.
    fn like(&self, position: &Position) -> impl Iterator<Item = &Packed> {
        self.packed.iter().filter(|it| board_of(&it.root) == board_of(position))
    }

    fn unpack(&mut self, position: &Position) {
        let unpacked = self.unpacked.first().map(|it| board_of(it.root()));
        if unpacked != Some(board_of(position)) && self.like(position).next().is_some() {
            self.unpacked.clear();
            // Each file has been read once already.
            let read = |it: &Packed| Strategy::from_bytes(&it.file).ok();
            self.unpacked = self.like(position).filter_map(read).collect();
        }
    }
}

fn board_of(position: &Position) -> (Rule, Size) {
    (position.rule(), position.size())
}

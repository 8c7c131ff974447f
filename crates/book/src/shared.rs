//! One open book for several threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Book, Database};

/// An open book or `.db`. Clones act as one.
#[derive(Clone, Debug)]
pub struct SharedBook {
    database: Arc<Mutex<Database>>,
    keeps_searches: bool,
}

/// A book for long work. A shared one is locked only while it is read or written.
#[derive(Clone, Copy, Debug)]
pub enum BookRef<'a> {
    /// One that only this thread uses.
    Own(&'a Book),
    /// One that others look into meanwhile.
    Shared(&'a SharedBook),
}

impl From<Database> for SharedBook {
    fn from(database: Database) -> Self {
        Self { database: Arc::new(database.into()), keeps_searches: true }
    }
}

impl SharedBook {
    /// Waits until no other thread uses the file.
    pub fn lock(&self) -> MutexGuard<'_, Database> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The same book, for searches that are to add nothing to it.
    pub fn for_reading(&self) -> Self {
        Self { keeps_searches: false, ..self.clone() }
    }
}

impl BookRef<'_> {
    pub(crate) fn keeps_searches(self) -> bool {
        !matches!(self, Self::Shared(shared) if !shared.keeps_searches)
            && !self.with(Book::is_read_only)
    }

    pub(crate) fn with<T>(self, work: impl FnOnce(&Book) -> T) -> T {
        match self {
            Self::Own(book) => work(book),
            Self::Shared(shared) => work(shared.lock().book()),
        }
    }
}

//! One open book for several threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Book, Database};

/// An open book or `.db`. Clones act as one.
#[derive(Clone, Debug)]
pub struct SharedBook(Arc<Mutex<Database>>);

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
        Self(Arc::new(database.into()))
    }
}

impl SharedBook {
    /// Waits until no other thread uses the file.
    pub fn lock(&self) -> MutexGuard<'_, Database> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BookRef<'_> {
    pub(crate) fn with<T>(self, work: impl FnOnce(&Book) -> T) -> T {
        match self {
            Self::Own(book) => work(book),
            Self::Shared(shared) => work(shared.lock().book()),
        }
    }
}

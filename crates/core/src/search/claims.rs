//! ABDADA: which positions threads are searching now, so that the others can turn to different
//! moves first.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::PLY;

/// Below this depth, a search is over before sharing it could pay for the traffic between cores.
const LEAST_DEPTH: i32 = 2 * PLY;
const SLOTS: usize = 4096;

/// A lost or stale claim only changes the order of moves, so none needs a lock.
pub struct Claims(Box<[AtomicU64; SLOTS]>);

/// Lasts until it is dropped.
pub struct ClaimGuard<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline]
    pub fn claim(&self, hash: u64, depth: i32) -> Option<ClaimGuard<'_>> {
        let slot = self.slot(hash, depth).filter(|slot| slot.load(Relaxed) == 0)?;
        slot.store(hash, Relaxed);
        Some(ClaimGuard(slot))
    }

    #[inline]
    pub fn is_claimed(&self, hash: u64, depth: i32) -> bool {
        self.slot(hash, depth).is_some_and(|slot| slot.load(Relaxed) == hash)
    }

    #[inline]
    fn slot(&self, hash: u64, depth: i32) -> Option<&AtomicU64> {
        (depth >= LEAST_DEPTH).then(|| &self.0[hash as usize % SLOTS])
    }
}

impl Drop for ClaimGuard<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_lasts_while_its_first_holder_does() {
        let (claims, deep) = (Claims::new(), LEAST_DEPTH);
        let first = claims.claim(7, deep);
        drop(claims.claim(7, deep));
        assert!(claims.is_claimed(7, deep) && !claims.is_claimed(7 + SLOTS as u64, deep));
        drop(first);
        assert!(!claims.is_claimed(7, deep));
    }
}

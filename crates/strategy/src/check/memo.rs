//! What has been checked, for all threads together. Forgetting costs only time.

use std::sync::{Mutex, OnceLock, PoisonError};

use pentad_core::game::{Colour, Point};

use super::{Lemma, grid::place_of, zone::Places};
use crate::plan::Plan;

/// The stones that have been played since the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StoneSets {
    /// Only finds a slot: a match is judged by the stones themselves.
    pub hash: u64,
    places: [Places; 2],
}

impl StoneSets {
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        self.hash ^= Self::hash_of(point, colour);
        self.places[colour as usize].toggle(point);
    }

    pub fn hash_of(point: Point, colour: Colour) -> u64 {
        let bits = (2 * place_of(point) + colour as usize + 1) as u64;
        let bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
    }
}

struct Entry {
    plan: Plan,
    stones: StoneSets,
    lemma: Lemma,
}

type Slot = Mutex<(u64, Option<Box<Entry>>)>;

/// Made when it is first written, since filling a whole table takes longer than a short proof.
type Page = OnceLock<Box<[Slot]>>;
const PAGE_SLOTS: usize = 256;

/// Lemmas by plan and position, for one root.
pub struct Memo {
    /// The few plans with quiet moves take long to check, so the others cannot displace them.
    tables: [Vec<Page>; 2],
}

impl Memo {
    /// A memo that grows to about `bytes`.
    pub fn new(bytes: usize) -> Self {
        let pages = (bytes / 2 / (size_of::<Entry>() + size_of::<Slot>()) / PAGE_SLOTS).max(1);
        Self { tables: [(); 2].map(|()| (0..pages).map(|_| Page::new()).collect()) }
    }

    fn page(&self, plan: &Plan, hash: u64) -> (u64, &Page) {
        let (key, table) = (hash ^ plan.digest(), &self.tables[usize::from(plan.is_forcing())]);
        (key, &table[((u128::from(key) * table.len() as u128) >> 64) as usize])
    }

    /// `stones` are asked for only if an entry has their `hash`.
    pub fn get(&self, plan: &Plan, hash: u64, stones: impl FnOnce() -> StoneSets) -> Option<Lemma> {
        let (key, page) = self.page(plan, hash);
        let slot =
            page.get()?[key as usize % PAGE_SLOTS].lock().unwrap_or_else(PoisonError::into_inner);
        let entry = slot.1.as_ref().filter(|_| slot.0 == key)?;
        (entry.stones == stones() && entry.plan == *plan).then(|| entry.lemma.clone())
    }

    pub fn put(&self, plan: &Plan, stones: StoneSets, lemma: &Lemma) {
        let (key, page) = self.page(plan, stones.hash);
        let slots = page.get_or_init(|| (0..PAGE_SLOTS).map(|_| Slot::default()).collect());
        let slot = &slots[key as usize % PAGE_SLOTS];
        let entry = Box::new(Entry { plan: plan.clone(), stones, lemma: lemma.clone() });
        *slot.lock().unwrap_or_else(PoisonError::into_inner) = (key, Some(entry));
    }
}

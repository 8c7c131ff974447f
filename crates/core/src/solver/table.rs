//! The solver's transposition tables, each of bounded size.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
    ops::{Deref, DerefMut},
};

use super::node::{DfpnNode, Edge, NodeSummary};
use crate::board::scramble;

/// A map whose keys are hashes already.
pub struct KeyMap<V>(HashMap<u64, V, BuildHasherDefault<Unchanged>>);

impl<V> KeyMap<V> {
    /// A map that doubles holds its old slots and twice as many new ones, and is at most 7/8 full.
    pub const PEAK_BYTES_PER_ENTRY: usize = (size_of::<(u64, V)>() + 1) * 3 * 8 / 7;
}

impl<V> Default for KeyMap<V> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<V> Deref for KeyMap<V> {
    type Target = HashMap<u64, V, BuildHasherDefault<Unchanged>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<V> DerefMut for KeyMap<V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[derive(Default)]
pub struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, &byte| key.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone, Copy)]
struct Entry {
    summary: NodeSummary,
    /// Where the node's edges lie in its generation.
    first: u32,
    count: u16,
}

#[derive(Default)]
struct Generation {
    entries: KeyMap<Entry>,
    edges: Vec<Edge>,
}

impl Generation {
    fn get(&self, key: u64) -> Option<(NodeSummary, &[Edge])> {
        let entry = self.entries.get(&key)?;
        Some((entry.summary, &self.edges[entry.first as usize..][..entry.count.into()]))
    }
}

/// The nodes of df-pn, in two generations. When the young one is full the old
/// one is dropped, so whatever the search has visited lately survives.
pub struct DfpnTable {
    young: Generation,
    old: Generation,
    max_entries: usize,
    max_edges: usize,
}

impl DfpnTable {
    const EDGES_PER_ENTRY: usize = 8;

    pub fn new(max_bytes: usize) -> Self {
        let each =
            KeyMap::<Entry>::PEAK_BYTES_PER_ENTRY + Self::EDGES_PER_ENTRY * size_of::<Edge>();
        let max_entries = max_bytes / 2 / each;
        let max_edges = (max_entries * Self::EDGES_PER_ENTRY).min(u32::MAX as usize);
        Self { young: Generation::default(), old: Generation::default(), max_entries, max_edges }
    }

    pub fn clear(&mut self) {
        (self.young, self.old) = Default::default();
    }

    pub fn get(&self, key: u64) -> Option<(NodeSummary, &[Edge])> {
        self.young.get(key).or_else(|| self.old.get(key))
    }

    pub fn put(&mut self, key: u64, node: &DfpnNode) {
        let count = node.edges.len();
        if let Some(entry) = self.young.entries.get_mut(&key)
            && usize::from(entry.count) >= count
        {
            (entry.summary, entry.count) = (node.summary, count as u16);
            self.young.edges[entry.first as usize..][..count].copy_from_slice(&node.edges);
            return;
        }
        self.make_room(count);
        let first = self.young.edges.len() as u32;
        self.young.edges.extend_from_slice(&node.edges);
        self.young.entries.insert(key, Entry { summary: node.summary, first, count: count as u16 });
    }

    fn make_room(&mut self, count: usize) {
        let young = &self.young;
        if young.entries.len() >= self.max_entries || young.edges.len() + count > self.max_edges {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.entries.clear();
            self.young.edges.clear();
        }
        let edges = &mut self.young.edges;
        if edges.len() + count > edges.capacity() {
            // Grows fourfold, but not past its share of the memory. Plain doubling would overshoot it.
            let wanted = (4 * edges.capacity()).max(1 << 12).min(self.max_edges);
            edges.reserve_exact(wanted.saturating_sub(edges.len()).max(count));
        }
    }
}

/// Remembers a small number for each key, until another key takes its slot.
pub struct Marks {
    /// A key's high bits, above its mark. Allocated on first use, and zeroed by the system.
    slots: Vec<u64>,
    count: usize,
    /// Mixed into the stored keys. Changing it clears the table far faster than zeroing would.
    salt: u64,
}

impl Marks {
    pub fn new(max_bytes: usize) -> Self {
        let count = 1 << (max_bytes / size_of::<u64>()).max(1).ilog2();
        Self { slots: Vec::new(), count, salt: 0 }
    }

    pub fn clear(&mut self) {
        self.salt = scramble(self.salt.wrapping_add(1));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<u8> {
        let slot = *self.slots.get(key as usize & (self.count - 1))?;
        (slot >> 8 == (key ^ self.salt) >> 8).then_some(slot as u8)
    }

    #[inline]
    pub fn put(&mut self, key: u64, mark: u8) {
        if self.slots.is_empty() {
            self.slots = vec![0; self.count];
        }
        self.slots[key as usize & (self.count - 1)] = (key ^ self.salt) & !0xff | u64::from(mark);
    }
}

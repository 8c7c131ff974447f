//! Relevance zones: where further stones of the defender's could spoil a checked win.
//!
//! A zone promises that the same moves still win after any set of extra stones that
//!
//! - leaves its *needed* points free, and
//! - puts into each window at most three stones less the window's *load*.
//!
//! The attacker can then make every move as before, and the defender has no new four whenever it is
//! his turn. `docs/proving.md` has the argument in full.

use pentad_core::game::{Colour, Point};
use smallvec::SmallVec;

use super::grid::{Counts, Grid, PLACES, ones, place_of, raise};

/// A set of points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places([u64; PLACES.div_ceil(64)]);

impl Places {
    const ALL: Self = Self([u64::MAX; _]);

    pub fn insert(&mut self, point: Point) {
        self.0[place_of(point) / 64] |= 1 << (place_of(point) % 64);
    }

    pub fn toggle(&mut self, point: Point) {
        self.0[place_of(point) / 64] ^= 1 << (place_of(point) % 64);
    }

    pub fn contains(&self, point: Point) -> bool {
        self.0[place_of(point) / 64] >> (place_of(point) % 64) & 1 != 0
    }

    /// The free points of the set, row by row.
    pub fn free_on(&self, grid: &Grid) -> SmallVec<[Point; 16]> {
        let side = usize::from(pentad_core::game::Size::MAX_SIDE);
        let points = ones(self.0.into_iter())
            .filter_map(|place| Point::new((place % side) as u8, (place / side) as u8));
        points.filter(|&point| grid.position().is_free(point)).collect()
    }
}

#[derive(Debug)]
pub struct Zone {
    needed: Places,
    /// Empty where all are zero.
    loads: SmallVec<[Counts<3>; 9]>,
}

impl Clone for Zone {
    fn clone(&self) -> Self {
        Self { needed: self.needed, loads: SmallVec::from_slice(&self.loads) }
    }
}

impl Zone {
    pub fn new() -> Self {
        Self { needed: Places::default(), loads: SmallVec::new() }
    }

    pub fn need(&mut self, point: Point) {
        self.needed.insert(point);
    }

    pub fn needs(&self, point: Point) -> bool {
        self.needed.contains(point)
    }

    /// Makes every point needed, so that no extra stone is known to be harmless.
    pub fn need_everything(&mut self) {
        self.needed = Places::ALL;
    }

    /// Takes in a line of the win that has a zone of its own.
    pub fn include(&mut self, other: &Self) {
        self.needed.0.iter_mut().zip(other.needed.0).for_each(|(own, other)| *own |= other);
        self.load_at_least(other.loads.iter().copied());
    }

    /// Takes in a turn of the defender's, at which no window may hold a new four.
    pub fn include_turn(&mut self, grid: &Grid, defender: Colour) {
        self.load_at_least(grid.live_counts(defender).map(|[a, b, c, ..]| [a, b, c]));
    }

    fn load_at_least(&mut self, least: impl ExactSizeIterator<Item = Counts<3>>) {
        if self.loads.is_empty() {
            return self.loads.extend(least);
        }
        for (loads, least) in self.loads.iter_mut().zip(least) {
            *loads = std::array::from_fn(|above| loads[above] | least[above]);
        }
    }

    /// The points on which a single stone is not known to be harmless.
    pub fn points(&self, grid: &Grid) -> Places {
        let mut points = self.needed;
        // The last word has bits to spare.
        let full = ones(self.loads.iter().map(|loads| loads[2]));
        let windows = full.map_while(|window| grid.windows().points.get(window));
        windows.flatten().for_each(|&point| points.insert(point));
        points
    }

    /// Sets room aside for one stone anywhere outside the zone's [`points`](Self::points).
    pub fn admit_any_stone(&mut self) {
        self.loads.iter_mut().for_each(|loads| raise(loads, u64::MAX));
    }

    /// The zone after one extra stone, unless that is not known to be harmless.
    pub fn admit(mut self, stone: Point, grid: &Grid) -> Option<Self> {
        for &(word, windows) in grid.windows().through(stone) {
            let loads = self.loads.get_mut(word).filter(|loads| loads[2] & windows == 0)?;
            raise(loads, windows);
        }
        (!self.needs(stone)).then_some(self)
    }
}

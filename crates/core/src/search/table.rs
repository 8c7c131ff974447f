//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{PLY, policy_cache};
use crate::{eval::Outlook, game::Point, score::DECISIVE};

/// How a score relates to the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Wins and losses count their plies from the entry's own position.
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub outlook: Outlook,
    pub best: Option<Point>,
}

const NO_POINT: u64 = 1023;
const MAX_DEPTH: i32 = (1 << 14) - 1;
const AGES: u64 = 64;

impl Entry {
    pub fn is_at_least(&self, score: i32) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    pub fn is_at_most(&self, score: i32) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }

    /// A forced win or loss is true at any depth.
    pub fn is_decided(&self) -> bool {
        self.is_at_least(DECISIVE) || self.is_at_most(-DECISIVE)
    }

    fn pack(self, hash: u64, age: u64) -> [u64; 2] {
        let data = u64::from(self.score as u16)
            | u64::from(self.outlook.value as u16) << 16
            | self.best.map_or(NO_POINT, |point| point.index() as u64) << 32
            | (self.depth.clamp(0, MAX_DEPTH) as u64) << 42
            | (self.bound as u64) << 56
            | age << 58;
        let swings = u64::from(self.outlook.fall) << 48 | u64::from(self.outlook.rise) << 56;
        [swings | seal(hash, data), data]
    }

    fn unpack([check, data]: [u64; 2]) -> Self {
        let (fall, rise) = ((check >> 48) as u8, (check >> 56) as u8);
        let best = data >> 32 & NO_POINT;
        Self {
            score: (data as i16).into(),
            outlook: Outlook { value: ((data >> 16) as i16).into(), fall, rise },
            best: (best != NO_POINT).then(|| Point::from_index(best as usize)),
            depth: (data >> 42) as i32 & MAX_DEPTH,
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Exact]
                [(data >> 56 & 3) as usize],
        }
    }
}

/// A word with the swings and the seal, then one with the rest of the entry.
type Slot = [AtomicU64; 2];
const SEAL: u64 = (1 << 48) - 1;

/// The hash's low bits, mixed with the data so that a torn write matches no position. Its high
/// bits have chosen the bucket.
#[inline]
fn seal(hash: u64, data: u64) -> u64 {
    (hash ^ data ^ data >> 16) & SEAL
}

#[inline]
fn read(slot: &Slot) -> [u64; 2] {
    slot.each_ref().map(|word| word.load(Relaxed))
}

#[inline]
fn is_of(hash: u64, [check, data]: [u64; 2]) -> bool {
    check & SEAL == seal(hash, data)
}

/// The words of a cache line.
const WORDS: usize = 8;
/// A group has a line for each of its buckets, and a last one for the policy cache. A position's
/// bucket and policy lie in one group, so that both together miss the TLB only once.
const BUCKETS: usize = 7;
const GROUP_WORDS: usize = (BUCKETS + 1) * WORDS;
const GROUP_BYTES: usize = GROUP_WORDS * size_of::<AtomicU64>();

/// Probes land all over the table, so with small pages nearly each one misses the TLB.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(words: &[AtomicU64]) {
    const HUGE_PAGE: usize = (2 << 20) / size_of::<AtomicU64>();
    let start = words.as_ptr().align_offset(HUGE_PAGE * size_of::<AtomicU64>());
    let pages = words.get(start..).unwrap_or_default().as_chunks::<HUGE_PAGE>().0;
    // SAFETY: the pages lie within `words`, and this advice changes no byte. A refusal is harmless.
    unsafe { libc::madvise(pages.as_ptr() as *mut _, size_of_val(pages), libc::MADV_HUGEPAGE) };
}

pub struct Table {
    /// A zeroed page costs nothing until touched, which an over-aligned type would lose.
    words: Box<[AtomicU64]>,
    /// The first word that starts a group at a multiple of its size, and so within one page.
    start: usize,
    groups: usize,
    age: u64,
}

impl Table {
    /// A table of about `bytes`, or smaller if the system refuses that much.
    pub fn new(bytes: usize) -> Self {
        let groups = (bytes / GROUP_BYTES).max(1);
        match bytemuck::try_zeroed_slice_box::<AtomicU64>((groups + 1) * GROUP_WORDS) {
            Ok(words) => {
                #[cfg(target_os = "linux")]
                prefer_huge_pages(&words);
                Self { start: words.as_ptr().align_offset(GROUP_BYTES), words, groups, age: 0 }
            }
            Err(()) => Self::new(bytes / 2),
        }
    }

    /// Lets the entries of earlier searches give way to new ones.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// A position's group, and bits of its hash that have not been used to choose it.
    #[inline]
    fn group(&self, hash: u64) -> (&[[AtomicU64; WORDS]], usize) {
        let product = u128::from(hash) * self.groups as u128;
        let words =
            &self.words[self.start + (product >> 64) as usize * GROUP_WORDS..][..GROUP_WORDS];
        (words.as_chunks().0, usize::from((product >> 48) as u16))
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[Slot] {
        let (lines, rest) = self.group(hash);
        lines[(rest * BUCKETS) >> 16].as_chunks().0
    }

    #[inline]
    pub fn policy(&self, hash: u64) -> policy_cache::Slot<'_> {
        let (lines, rest) = self.group(hash);
        let slots = lines[BUCKETS].as_chunks().0;
        policy_cache::Slot(&slots[rest % slots.len()])
    }

    /// Starts loading what is known of a position, so that the wait overlaps with making the move.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        for _word in [&self.bucket(hash)[0][0], &self.policy(hash).0[0]] {
            // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
            #[cfg(target_arch = "x86_64")]
            unsafe {
                use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T0>(_word.as_ptr().cast());
            }
        }
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        self.bucket(hash).iter().map(read).find(|&words| is_of(hash, words)).map(Entry::unpack)
    }

    #[inline]
    pub fn put(&self, hash: u64, mut entry: Entry) {
        let bucket = self.bucket(hash);
        let (mut victim, mut least_worth) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let words @ [_, data] = read(slot);
            let (old, staleness) = (Entry::unpack(words), (self.age + AGES - (data >> 58)) % AGES);
            if is_of(hash, words) {
                let is_deeper = old.depth > entry.depth + 3 * PLY && entry.bound != Bound::Exact;
                if !entry.is_decided() && (old.is_decided() || (is_deeper && staleness == 0)) {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth = if data == 0 { i32::MIN } else { old.depth - 4 * PLY * staleness as i32 };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let [check, data] = entry.pack(hash, self.age);
        victim[0].store(check, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_a_win_outlasts_an_estimate() {
        let table = Table::new(0);
        let best = Point::new(25, 25);
        let outlook = Outlook { value: -6000, fall: 3, rise: 255 };
        let estimate = Entry { score: -35, bound: Bound::Upper, depth: 900, outlook, best };
        let win = Entry { score: DECISIVE + 9, bound: Bound::Lower, depth: 0, ..estimate };
        table.put(7, estimate);
        assert_eq!((table.get(7), table.get(8)), (Some(estimate), None));
        table.put(7, win);
        table.put(7, estimate);
        assert_eq!(table.get(7), Some(win));
    }
}

//! The likeliest moves of positions that were ranked before. Iterative deepening comes back to most
//! nodes, and this spares the network then.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::cast;

use super::order::Candidate;
use crate::game::Point;

pub const WORDS: usize = 4;
/// The most moves that a slot holds.
pub const MOVES: usize = 4 * WORDS - 2;
/// A move takes ten bits for its point, and six for its surprise in these steps.
const STEP: i32 = 8;
pub const MAX_REACH: i32 = 63 * STEP;
const NO_MOVE: u16 = u16::MAX;

/// The moves, then the reach and a seal. Surprises here count from that of the likeliest move.
pub struct Slot<'a>(pub &'a [AtomicU64; WORDS]);

impl Slot<'_> {
    /// The position's moves, if the slot has all that are within `reach` or as many as fit. Rarely
    /// they are another position's.
    #[inline]
    pub fn get(&self, hash: u64, reach: i32) -> Option<impl Iterator<Item = Candidate> + use<>> {
        let fields: [u16; 4 * WORDS] = cast(self.0.each_ref().map(|word| word.load(Relaxed)));
        let [moves @ .., low, high] = fields;
        let stored_reach = (u32::from(low) | u32::from(high) << 16) ^ seal(hash, &moves);
        let reaches = stored_reach as i32 >= reach || moves[MOVES - 1] != NO_MOVE;
        let unpack = |bits: u16| Candidate {
            surprise: i32::from(bits >> 10) * STEP,
            point: Point::from_index(usize::from(bits & 1023)),
        };
        ((1..=MAX_REACH as u32).contains(&stored_reach) && reaches)
            .then(|| moves.into_iter().take_while(|&bits| bits != NO_MOVE).map(unpack))
    }

    /// Keeps the likeliest of the moves within `reach`, which is at most [`MAX_REACH`].
    #[inline]
    pub fn put(&self, hash: u64, reach: i32, likeliest: &[Candidate]) {
        let mut fields = [NO_MOVE; 4 * WORDS];
        let [moves @ .., low, high] = &mut fields;
        for (bits, Candidate { surprise, point }) in moves.iter_mut().zip(likeliest) {
            *bits = (((surprise + STEP / 2) / STEP) << 10) as u16 | point.index() as u16;
        }
        let sealed = reach as u32 ^ seal(hash, moves);
        (*low, *high) = (sealed as u16, (sealed >> 16) as u16);
        let words: [u64; WORDS] = cast(fields);
        self.0.iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
    }
}

/// The hash's low bits, mixed with the moves so that a torn write matches no position.
#[inline]
fn seal(hash: u64, moves: &[u16; MOVES]) -> u32 {
    cast::<_, [u32; MOVES / 2]>(*moves).iter().fold(hash as u32, |seal, two| seal ^ two)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_back_for_their_position_as_far_as_they_reach() {
        let words = Default::default();
        let slot = Slot(&words);
        let get = |hash, reach| slot.get(hash, reach).map(Vec::from_iter);
        let candidate = |index| Candidate {
            surprise: MAX_REACH - index as i32 * STEP,
            point: Point::new(25 - index, 25).unwrap(),
        };
        let moves: Vec<_> = (0..MOVES as u8).map(candidate).collect();
        assert_eq!(get(0, 0), None);
        slot.put(7 << 20, 300, &moves[..3]);
        assert_eq!(get(7 << 20, 300).unwrap(), moves[..3]);
        assert_eq!((get(7 << 20, 301), get(8 << 20, 300)), (None, None));
        slot.put(7 << 20, 300, &moves);
        assert_eq!(get(7 << 20, 400).unwrap(), moves);
    }
}

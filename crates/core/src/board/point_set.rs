use std::ops::{BitAnd, BitOr};

use bytemuck::cast_ref;
use wide::u8x16;

use crate::game::{Point, Size};

/// The places of a word's set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// [`ones`] of a byte without a branch: eight places, and how many of them count.
#[inline]
pub fn ones_of_byte(byte: u8) -> (&'static [u16; 8], usize) {
    static TABLE: ([[u16; 8]; 256], [u8; 256]) = {
        let (mut places, mut counts) = ([[0; 8]; 256], [0; 256]);
        let mut step = 0;
        while step < 256 * 8 {
            let (byte, bit) = (step / 8, step % 8);
            places[byte][counts[byte] as usize] = bit as u16;
            counts[byte] += (byte >> bit) as u8 & 1;
            step += 1;
        }
        (places, counts)
    };
    (&TABLE.0[usize::from(byte)], TABLE.1[usize::from(byte)].into())
}

/// A set of points, as a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet([u32; 32]);

impl PointSet {
    #[inline]
    pub fn insert(&mut self, point: Point) {
        self.0[usize::from(point.y())] |= 1 << point.x();
    }

    #[inline]
    pub fn remove(&mut self, point: Point) {
        self.0[usize::from(point.y())] &= !(1 << point.x());
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0[usize::from(point.y())] >> point.x() & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; 32]
    }

    /// The points, row by row.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Point> + use<> {
        let rows = self.0;
        (0..usize::from(Size::MAX_SIDE) / 2).flat_map(move |pair| {
            let word = u64::from(rows[2 * pair]) | u64::from(rows[2 * pair + 1]) << 32;
            ones(word).map(move |bit| Point::from_index(64 * pair + bit))
        })
    }

    /// The points, row by row, in `buffer`. For a large set this beats [`iter`](Self::iter).
    #[inline]
    pub fn list<'a>(&self, buffer: &'a mut [Point; Point::COUNT]) -> &'a [Point] {
        let (bytes, mut len): (&[u8; 128], _) = (cast_ref(&self.0), 0);
        let are_empty = |bytes: &[u8; 16]| u8x16::new(*bytes).simd_eq(u8x16::ZERO).to_bitmask();
        for (half, bytes) in bytes.as_chunks::<64>().0.iter().enumerate() {
            let sixteens = bytes.as_chunks().0.iter().rev();
            let empty = sixteens.fold(0, |empty, bytes| empty << 16 | u64::from(are_empty(bytes)));
            for index in ones(!empty) {
                let ((places, count), start) =
                    (ones_of_byte(bytes[index]), 8 * (64 * half + index));
                let points = places.map(|place| Point::from_index((start as u16 + place).into()));
                buffer[len..len + 8].copy_from_slice(&points);
                len += count;
            }
        }
        &buffer[..len]
    }

    /// What lies within three points of the set, or four along a line; also off the board.
    pub fn surroundings(&self) -> Self {
        let (mut square, mut star) = ([0; 40], [0; 40]);
        for (y, &row) in self.0.iter().enumerate() {
            let three_wide = row | row << 1 | row >> 1;
            square[y + 4] = three_wide | three_wide << 2 | three_wide >> 2;
            star[y + 4] = row | row << 4 | row >> 4;
        }
        Self(std::array::from_fn(|y| {
            square[y + 1..y + 8].iter().fold(star[y] | star[y + 4] | star[y + 8], BitOr::bitor)
        }))
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl BitOr for PointSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl Extend<Point> for PointSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        set.extend(points);
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_lists_its_ones() {
        for byte in 0..=u8::MAX {
            let (places, count) = ones_of_byte(byte);
            let expected: Vec<u16> = (0..8).filter(|bit| byte >> bit & 1 == 1).collect();
            assert_eq!(places[..count], expected);
        }
    }

    #[test]
    fn a_set_lists_its_points_row_by_row() {
        let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).unwrap();
        let buffer = &mut [Point::ORIGIN; Point::COUNT];
        assert_eq!(PointSet::default().list(buffer), []);
        for gap in 1..50 {
            let points: Vec<_> = largest.points().step_by(gap).collect();
            assert_eq!(points.iter().copied().collect::<PointSet>().list(buffer), points);
        }
    }
}

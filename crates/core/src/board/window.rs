//! Dense numbers for the stretch of line beside a point.

use super::shape::Arm;
use crate::game::Colour;

/// The points on one side of a point, nearest first, up to an edge or a dead stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flank {
    points: [Option<Colour>; 5],
    len: usize,
}

impl Flank {
    /// How many flanks are at most `reach` long.
    pub const fn count(reach: usize) -> usize {
        (3usize.pow(reach as u32 + 1) - 1) / 2
    }

    pub fn new(points: impl IntoIterator<Item = Option<Colour>>) -> Self {
        let mut flank = Self::default();
        for (slot, point) in flank.points.iter_mut().zip(points) {
            *slot = point;
            flank.len += 1;
        }
        flank
    }

    pub fn points(&self) -> &[Option<Colour>] {
        &self.points[..self.len]
    }

    /// The flank cut to `reach`, as a number below `count(reach)`: bijective base three.
    pub fn number(&self, reach: usize) -> usize {
        let digit = |point: &Option<Colour>| point.map_or(1, |colour| 2 + colour as usize);
        self.points().iter().take(reach).rev().fold(0, |number, point| number * 3 + digit(point))
    }

    pub fn from_number(mut number: usize) -> Self {
        Self::new(std::iter::from_fn(|| {
            let rest = number.checked_sub(1)?;
            number = rest / 3;
            Some([None, Some(Colour::Black), Some(Colour::White)][rest % 3])
        }))
    }

    /// The flank with the viewer's stones black.
    pub fn as_seen_by(&self, viewer: Colour) -> Self {
        let seen = |colour| if colour == viewer { Colour::Black } else { Colour::White };
        Self::new(self.points().iter().map(|point| point.map(seen)))
    }

    pub(super) fn arm(&self, colour: Colour) -> Arm {
        let opposing = self.points().iter().position(|&point| point == Some(!colour));
        let room = &self.points()[..opposing.unwrap_or(self.len)];
        let own = room.iter().rev().fold(0, |own, point| own << 1 | u8::from(point.is_some()));
        Arm { own, room: room.len() as u8, sealed: opposing.is_some() }
    }
}

/// The four points on each side of a free point, along one line: what the network sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window(pub(super) u16);

impl Window {
    pub const REACH: usize = 4;
    pub(super) const FLANKS: usize = Flank::count(Self::REACH);
    pub const COUNT: usize = Self::FLANKS * Self::FLANKS;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    /// The remainder changes nothing, but spares a table of `1 << 14` rows its bounds check.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT.next_power_of_two()
    }

    /// Each one's [`index`](Self::index). Taken one by one, they are masked in a vector register,
    /// from which they are slow to fetch.
    #[inline]
    pub fn indices(windows: [Self; 4]) -> [usize; 4] {
        let word: u64 = bytemuck::cast(windows.map(|window| window.0));
        [0, 16, 32, 48].map(|shift| Self((word >> shift) as u16).index())
    }

    pub fn has_stones(self) -> bool {
        self.flanks().iter().any(|flank| flank.points().iter().any(Option::is_some))
    }

    pub fn flanks(self) -> [Flank; 2] {
        [self.index() / Self::FLANKS, self.index() % Self::FLANKS].map(Flank::from_number)
    }
}

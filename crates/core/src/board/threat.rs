//! What a stone makes on its four lines together.

use wide::u64x2;

use super::Shape;
use crate::game::Colour;

/// What a stone makes on its four lines together, from harmless to winning.
///
/// Black's threats in renju may still be forbidden as a double three; only
/// [`Board::is_forbidden`](super::Board::is_forbidden) knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Less than an open two.
    Quiet,
    /// One open two.
    OpenTwo,
    /// One closed three.
    Three,
    /// Two open twos.
    DoubleTwo,
    /// A closed three, with another or with an open two.
    ThreePlus,
    /// One open three.
    OpenThree,
    /// An open three, with a closed three or an open two.
    OpenThreePlus,
    /// Two open threes.
    DoubleThree,
    /// A forbidden overline or double four. An opposing stone may yet turn it into a legal four.
    Foul,
    /// One four.
    Four,
    /// A four, with a closed three or an open two.
    FourPlus,
    /// A four and an open three.
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    /// A win.
    Five,
}

impl Threat {
    pub const ALL: [Self; 14] = {
        use Threat::*;
        [
            Quiet,
            OpenTwo,
            Three,
            DoubleTwo,
            ThreePlus,
            OpenThree,
            OpenThreePlus,
            DoubleThree,
            Foul,
            Four,
            FourPlus,
            FourThree,
            OpenFour,
            Five,
        ]
    };

    /// One colour's threat in a byte that holds Black's and White's.
    #[inline]
    pub fn of_pair(pair: u8, colour: Colour) -> Self {
        Self::ALL[usize::from(pair >> (4 * colour as u8) & 15).min(Self::Five as usize)]
    }

    /// Joins four lines' shapes. `restricted` says that the colour has forbidden points.
    pub fn join(shapes: [Shape; 4], restricted: bool) -> Self {
        let count = |wanted: fn(Shape) -> bool| shapes.into_iter().filter(|&s| wanted(s)).count();
        let fours = count(|shape| shape >= Shape::Four);
        let open_threes = count(Shape::is_open_three);
        let threes = count(|shape| shape == Shape::Three);
        let open_twos = count(Shape::is_open_two);
        match (fours, open_threes, threes, open_twos) {
            _ if shapes.contains(&Shape::Five) => Self::Five,
            _ if restricted && (fours >= 2 || shapes.contains(&Shape::Foul)) => Self::Foul,
            _ if fours >= 2 || shapes.contains(&Shape::OpenFour) => Self::OpenFour,
            (1.., 1.., _, _) => Self::FourThree,
            (1.., _, 0, 0) => Self::Four,
            (1.., _, _, _) => Self::FourPlus,
            (_, 2.., _, _) => Self::DoubleThree,
            (_, 1, 0, 0) => Self::OpenThree,
            (_, 1, _, _) => Self::OpenThreePlus,
            (_, _, 1, 0) => Self::Three,
            (_, _, 1.., _) => Self::ThreePlus,
            (_, _, _, 2..) => Self::DoubleTwo,
            (_, _, _, 1) => Self::OpenTwo,
            _ => Self::Quiet,
        }
    }

    /// The field of a [`Census`] that counts this threat. Lesser threats are not counted.
    const fn field(self) -> Option<u32> {
        match self {
            Self::DoubleThree => Some(0),
            Self::Foul => Some(1),
            Self::Four | Self::FourPlus => Some(2),
            Self::FourThree => Some(3),
            Self::OpenFour => Some(4),
            Self::Five => Some(5),
            _ => None,
        }
    }
}

/// How many points hold each serious threat, packed so that one addition updates them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Census([u64; 2]);

impl Census {
    /// Enough to count every point of the largest board.
    const FIELD_BITS: u32 = 10;

    /// The census of a single point, for each byte that holds a pair of threats.
    const OF_PAIR: &[Self; 256] = &{
        const fn unit(threat: usize) -> u64 {
            match if threat < Threat::ALL.len() { Threat::ALL[threat].field() } else { None } {
                Some(field) => 1 << (field * Census::FIELD_BITS),
                None => 0,
            }
        }
        let mut table = [Self([0; 2]); 256];
        let mut pair = 0;
        while pair < 256 {
            table[pair] = Self([unit(pair % 16), unit(pair / 16)]);
            pair += 1;
        }
        table
    };

    /// Notes that a point's pair of threats has changed.
    #[inline]
    pub fn replace(&mut self, old: u8, new: u8) {
        let of_pair = |pair: u8| u64x2::new(Self::OF_PAIR[usize::from(pair)].0);
        self.0 = (u64x2::new(self.0) - of_pair(old) + of_pair(new)).to_array();
    }

    /// False if no point holds `threat` or a greater one. Exact for the threats that are counted,
    /// but for `FourPlus`.
    #[inline]
    pub fn may_have(self, colour: Colour, threat: Threat) -> bool {
        threat
            .field()
            .is_none_or(|field| self.0[colour as usize] >> (field * Self::FIELD_BITS) != 0)
    }

    #[inline]
    pub fn double_threes(self, colour: Colour) -> u64 {
        self.0[colour as usize] % (1 << Self::FIELD_BITS)
    }

    #[inline]
    pub fn fives(self, colour: Colour) -> u64 {
        self.0[colour as usize] >> (5 * Self::FIELD_BITS)
    }
}

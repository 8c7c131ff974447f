//! What a stone makes along one line, derived from the rule's own test of a win.

use crate::game::{Colour, Rule, Run};

/// What a stone makes along one line. Each shape is one move from the one named in its comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// The line can never win through this point.
    Dead,
    /// An overline, or two fours in one line, by a colour that may not make them.
    Foul,
    /// A two.
    One,
    /// An open two.
    OpenOne,
    /// A three.
    Two,
    /// An open three.
    OpenTwo,
    /// An open three, in more than two ways.
    WideTwo,
    /// A four.
    Three,
    /// An open four.
    OpenThree,
    /// An open four, in more than one way.
    WideThree,
    /// A win, which one reply stops.
    Four,
    /// A win, which no reply stops.
    OpenFour,
    /// A win on the board.
    Five,
}

impl Shape {
    pub const ALL: [Self; 13] = {
        use Shape::*;
        [
            Dead, Foul, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four,
            OpenFour, Five,
        ]
    };

    /// One colour's shape in a byte that holds Black's and White's.
    #[inline]
    pub fn of_pair(pair: u8, colour: Colour) -> Self {
        Self::from_nibble(pair >> (4 * colour as u8))
    }

    #[inline]
    fn from_nibble(bits: u8) -> Self {
        Self::ALL[usize::from(bits & 15).min(Self::Five as usize)]
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    pub fn is_open_two(self) -> bool {
        matches!(self, Self::OpenTwo | Self::WideTwo)
    }
}

/// A point's shapes: for Black and then White, a nibble for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u32);

impl Shapes {
    /// The same, but with another pair of shapes in one direction.
    #[inline]
    pub fn with(self, direction: usize, pair: u8) -> Self {
        const BOTH: u32 = 0x000f_000f;
        let spread = (u32::from(pair) | u32::from(pair) << 12) & BOTH;
        Self(self.0 & !(BOTH << (4 * direction)) | spread << (4 * direction))
    }

    #[inline]
    pub fn nibbles(self, colour: Colour) -> u16 {
        (self.0 >> (16 * colour as u32)) as u16
    }

    #[inline]
    pub fn of(self, colour: Colour) -> [Shape; 4] {
        let shape =
            |direction: u16| Shape::from_nibble((self.nibbles(colour) >> (4 * direction)) as u8);
        [shape(0), shape(1), shape(2), shape(3)]
    }
}

/// The line on one side of a stone, as far as its colour can use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arm {
    /// A bit for each own stone, the nearest lowest.
    pub own: u8,
    /// The points before the first that the colour cannot have, up to five.
    pub room: u8,
    /// Whether an opposing stone ends the room.
    pub sealed: bool,
}

impl Arm {
    const KEYS: usize = 128;

    fn key(self) -> usize {
        usize::from(self.own | 1 << self.room | u8::from(self.sealed) << 6)
    }

    fn run(self) -> u8 {
        self.own.trailing_ones() as u8
    }

    fn free(self) -> impl Iterator<Item = u8> {
        (0..self.room).filter(move |at| self.own >> at & 1 == 0)
    }

    fn with_own(self, at: u8) -> Self {
        Self { own: self.own | 1 << at, ..self }
    }

    fn with_opposing(self, at: u8) -> Self {
        Self { own: self.own & ((1 << at) - 1), room: at, sealed: true }
    }
}

type Arms = [Arm; 2];

/// The lines that follow from putting a stone on each free point.
fn successors([left, right]: Arms, put: fn(Arm, u8) -> Arm) -> impl Iterator<Item = Arms> {
    let on_the_left = left.free().map(move |at| [put(left, at), right]);
    on_the_left.chain(right.free().map(move |at| [left, put(right, at)]))
}

/// Classifies lines for one colour under one rule, and remembers its answers.
pub struct Classifier {
    rule: Rule,
    colour: Colour,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    pub fn new(rule: Rule, colour: Colour) -> Self {
        Self { rule, colour, known: vec![None; Arm::KEYS * Arm::KEYS] }
    }

    /// What a stone between these arms makes.
    #[inline]
    pub fn shape(&mut self, arms: Arms) -> Shape {
        let (left, right) = (arms[0].key(), arms[1].key());
        self.known[left * Arm::KEYS + right].unwrap_or_else(|| {
            let shape = self.derive(arms);
            self.known[left * Arm::KEYS + right] = Some(shape);
            self.known[right * Arm::KEYS + left] = Some(shape);
            shape
        })
    }

    fn derive(&mut self, arms: Arms) -> Shape {
        let restricted = self.rule.restricts(self.colour);
        let len = self.run(arms).len;
        if self.rule.wins(self.run(arms)) {
            return Shape::Five;
        }
        match self.ways_to_win(arms) {
            0 if restricted && len > 5 => Shape::Foul,
            0 => self.derive_from_successors(arms),
            2.. if restricted && len != 4 => Shape::Foul,
            _ if successors(arms, Arm::with_opposing).all(|next| self.ways_to_win(next) > 0) => {
                Shape::OpenFour
            }
            _ => Shape::Four,
        }
    }

    fn derive_from_successors(&mut self, arms: Arms) -> Shape {
        use Shape::*;
        let mut ways = [0; Shape::ALL.len()];
        for next in successors(arms, Arm::with_own) {
            ways[self.shape(next) as usize] += 1;
        }
        let to = |shapes: &[Shape]| shapes.iter().map(|&shape| ways[shape as usize]).sum::<u8>();
        match (to(&[OpenFour]), to(&[Four]), to(&[OpenThree, WideThree])) {
            (2.., _, _) => WideThree,
            (1, _, _) => OpenThree,
            (_, 1.., _) => Three,
            (_, _, 3..) => WideTwo,
            (_, _, 1..) => OpenTwo,
            _ if to(&[Three]) > 0 => Two,
            _ if to(&[OpenTwo, WideTwo]) > 0 => OpenOne,
            _ if to(&[Two]) > 0 => One,
            _ => Dead,
        }
    }

    fn ways_to_win(&self, arms: Arms) -> usize {
        // Only a stone at an end of the run changes it.
        let [left, right] = arms;
        let longer = |arm: Arm| (arm.run() < arm.room).then(|| arm.with_own(arm.run()));
        let nexts =
            [longer(left).map(|left| [left, right]), longer(right).map(|right| [left, right])];
        nexts.into_iter().flatten().filter(|&next| self.rule.wins(self.run(next))).count()
    }

    fn run(&self, arms: Arms) -> Run {
        let sealed = arms.iter().all(|arm| arm.sealed && arm.run() == arm.room);
        Run { colour: self.colour, len: 1 + arms[0].run() + arms[1].run(), sealed }
    }
}

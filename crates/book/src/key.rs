//! The one name of a position, and the maps between a board and the way that the book sees it.

use pentad_core::{
    board::scramble,
    game::{Colour, Point, Position, Rule, Setup, Size, Symmetry},
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// The rules in the order of their codes. The first three are those of a `.db`.
pub const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];
/// The bytes of a key that name its rule, its board and its number of turns.
pub const HEADER: usize = 5;
const PASS: u16 = u16::MAX;

/// A rule, a board, a number of turns, Black's turns and White's. Each side's stones are sorted,
/// and passes fill up its share of the turns, so that a move always adds one turn.
///
/// Keys sort as the entries of a `.db` do, which puts every position after its parents.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(SmallVec<[u8; 32]>);

/// A point on the board as its key has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Spot {
    y: u8,
    x: u8,
}

/// A position's key, and every map that takes the position there.
#[derive(Clone, Debug)]
pub struct Place {
    pub key: Key,
    maps: SmallVec<[Symmetry; 8]>,
}

type Codes = SmallVec<[u16; 32]>;

impl Key {
    /// The key with these bytes, if they are one.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[rule, width, height, high, low], turns) = bytes.split_first_chunk()?;
        let size = Size::new(width, height).ok()?;
        let count = usize::from(u16::from_be_bytes([high, low]));
        let key = Self(bytes.into());
        let is_sound = usize::from(rule) < RULES.len()
            && turns.len() == count * code_width(size)
            && key.codes().all(|code| code == PASS || usize::from(code) < size.area());
        is_sound.then_some(key)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn rule(&self) -> Rule {
        RULES[usize::from(self.0[0])]
    }

    pub fn size(&self) -> Size {
        Size::new(self.0[1], self.0[2]).expect("a key has a valid size")
    }

    /// The stones and the passes.
    pub fn turn_count(&self) -> usize {
        u16::from_be_bytes([self.0[3], self.0[4]]).into()
    }

    /// Black's turns and then White's, with `None` for a pass.
    pub fn turns(&self) -> impl Iterator<Item = Option<Point>> {
        let height = u16::from(self.size().height());
        let point = move |code| Point::new((code / height) as u8, (code % height) as u8);
        self.codes().map(move |code| (code != PASS).then(|| point(code)).flatten())
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.rule(), self.size());
        let blacks = self.turn_count().div_ceil(2);
        setup.to_move = Colour::after(self.turn_count());
        setup.black.extend(self.turns().take(blacks).flatten());
        setup.white.extend(self.turns().skip(blacks).flatten());
        setup
    }

    /// Each position that one stone leads here from, and that stone.
    pub fn parents(&self) -> impl Iterator<Item = (Key, Spot)> + use<> {
        let mut setup = self.setup();
        setup.to_move = !setup.to_move;
        (0..movers(&mut setup).len()).map(move |index| {
            let point = movers(&mut setup).remove(index);
            let parent = Place::of_setup(&setup);
            movers(&mut setup).insert(index, point);
            let spot = parent.spot(point);
            (parent.key, spot)
        })
    }

    /// The position after a stone on a free spot.
    pub fn child(&self, spot: Spot) -> Key {
        let mut setup = self.setup();
        movers(&mut setup).push(spot.point());
        setup.to_move = !setup.to_move;
        Place::of_setup(&setup).key
    }

    /// The position after a pass.
    pub fn passed(&self) -> Key {
        let mut setup = self.setup();
        setup.to_move = !setup.to_move;
        Place::of_setup(&setup).key
    }

    /// The free spots, one for each set of mirror images.
    pub fn free_spots(&self) -> Vec<Spot> {
        let setup = self.setup();
        let place = Place::of_setup(&setup);
        let is_free = |point: &Point| !setup.black.contains(point) && !setup.white.contains(point);
        let first_twin = |point| Some(Spot::at(point)).filter(|&spot| place.spot(point) == spot);
        setup.size.points().filter(is_free).filter_map(first_twin).collect()
    }

    /// Whether the side to move may play on a free spot: the game goes on, and the rule lets it.
    pub fn allows(&self, spot: Spot) -> bool {
        /// Black needs four stones before a fifth can make two threes.
        const FIRST_FOUL: usize = 8;
        let is_fair = || {
            !self.rule().restricts(Colour::after(self.turn_count()))
                || self.setup().position().is_ok_and(|position| position.is_legal(spot.point()))
        };
        self.turn_count() < FIRST_FOUL || (!self.is_over() && is_fair())
    }

    fn codes(&self) -> impl Iterator<Item = u16> {
        self.0[HEADER..].chunks_exact(code_width(self.size())).map(|code| match *code {
            [high, low] => u16::from_be_bytes([high, low]),
            [u8::MAX] => PASS,
            _ => code[0].into(),
        })
    }
}

impl Spot {
    pub fn at(point: Point) -> Self {
        Self { y: point.y(), x: point.x() }
    }

    pub fn point(self) -> Point {
        let [x, y] = [self.x, self.y].map(|n| n % Size::MAX_SIDE);
        Point::new(x, y).expect("the remainders lie on the largest board")
    }
}

impl Place {
    /// `None` for a position with dead stones, which no book holds.
    pub fn of(position: &Position) -> Option<Self> {
        let setup = Setup::from(position);
        setup.dead.is_empty().then(|| Self::of_setup(&setup))
    }

    pub fn of_setup(setup: &Setup) -> Self {
        let size = setup.size;
        let image = |points: &[Point], map: Symmetry| {
            let code = |at: Point| u16::from(at.x()) * u16::from(size.height()) + u16::from(at.y());
            let mut codes: Codes = points.iter().map(|&point| code(map.apply(point))).collect();
            codes.sort_unstable();
            codes
        };
        let mut maps: SmallVec<[Symmetry; 8]> = Symmetry::all(size).collect();
        let [black, white] = [&setup.black, &setup.white].map(|points| {
            let mut images: SmallVec<[_; 8]> =
                maps.iter().map(|&map| (image(points, map), map)).collect();
            let least = images.iter().map(|(codes, _)| codes).min().cloned().unwrap_or_default();
            images.retain(|(codes, _)| *codes == least);
            maps = images.iter().map(|&(_, map)| map).collect();
            least
        });

        let odd = usize::from(setup.to_move == Colour::White);
        let whites = white.len().max(black.len().saturating_sub(odd));
        let rule = RULES.iter().position(|&rule| rule == setup.rule).expect("each rule has a code");
        let mut bytes = SmallVec::from_slice(&[rule as u8, size.width(), size.height()]);
        bytes.extend(((2 * whites + odd) as u16).to_be_bytes());
        for (mut codes, turns) in [(black, whites + odd), (white, whites)] {
            codes.resize(turns, PASS);
            for code in codes {
                bytes.extend_from_slice(&code.to_be_bytes()[2 - code_width(size)..]);
            }
        }
        Self { key: Key(bytes), maps }
    }

    /// The spot that stands for a point and its mirror images.
    pub fn spot(&self, point: Point) -> Spot {
        let images = self.maps.iter().map(|map| Spot::at(map.apply(point)));
        images.min().expect("one map at least leads to the key")
    }

    /// The points that a spot stands for, row by row. There is one at least.
    pub fn twins(&self, spot: Spot) -> Vec<Point> {
        let mut twins: Vec<_> =
            self.maps.iter().map(|map| map.inverse().apply(spot.point())).collect();
        twins.sort_unstable();
        twins.dedup();
        twins
    }

    /// A map from the position to its key, for a line or a proof that must stay in one piece.
    pub fn inward(&self) -> Symmetry {
        self.maps[0]
    }
}

/// A hash that is the same on every machine and in every release.
pub fn digest(bytes: &[u8]) -> u64 {
    bytes.iter().fold(bytes.len() as u64, |hash, &byte| scramble(hash ^ u64::from(byte)))
}

fn movers(setup: &mut Setup) -> &mut Vec<Point> {
    if setup.to_move == Colour::Black { &mut setup.black } else { &mut setup.white }
}

fn code_width(size: Size) -> usize {
    if size.area() <= u8::MAX.into() { 1 } else { 2 }
}

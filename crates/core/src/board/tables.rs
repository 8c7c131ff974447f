//! A rule's lookup tables: from a stretch of line to shapes, and from shapes to threats.

use std::{collections::HashMap, iter::zip, sync::OnceLock};

use bytemuck::Zeroable;

use super::{
    Flank, Shape, Threat, Window,
    lines::{self, Lines, Stretch, along},
    shape::{Arm, Classifier, Shapes},
};
use crate::game::{Colour, Point, Rule, Run};

/// A flank's entry holds its share of two sums: the index into `shapes` and, above it, the window.
const SHAPE_BITS: u32 = 18;

/// One block, so that a move's lookups share a single pointer.
#[derive(Zeroable)]
pub struct Tables {
    /// How far along a line a stone can matter.
    pub reach: usize,
    /// Whether a five can be stopped at the far end of its row.
    pub seals: bool,
    flanks: [[u32; 1024]; 2],
    /// Black's shape and White's, a nibble each.
    shapes: [u8; 1 << SHAPE_BITS],
    /// For each colour, the threat of four nibbles of shapes, in that colour's nibble.
    threats: [[u8; 1 << 16]; 2],
}

impl Tables {
    /// The tables of a rule, which take a few milliseconds to make on first use.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Box<Tables>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::new(rule))
    }

    fn new(rule: Rule) -> Box<Self> {
        let always_wins =
            |len, sealed| Colour::BOTH.iter().all(|&colour| rule.wins(Run { colour, len, sealed }));
        let seals = !always_wins(5, true);
        let reach = if seals || !always_wins(6, false) { 5 } else { 4 };
        let mut tables = bytemuck::zeroed_box::<Self>();
        (tables.reach, tables.seals, tables.flanks) = (reach, seals, flanks(reach));
        fill_shapes(&mut tables.shapes, rule, reach, seals);
        for (colour, table) in zip(Colour::BOTH, &mut tables.threats) {
            let shifted =
                threats(rule.restricts(colour)).iter().map(|one| one << (4 * colour as u8));
            zip(table, shifted).for_each(|(entry, threat)| *entry = threat);
        }
        tables
    }

    /// Both colours' shapes at the centre of a stretch, and the window around it.
    #[inline]
    pub fn look_up(&self, stretch: Stretch) -> (u8, Window) {
        let sum = self.flanks[0][stretch.before()] + self.flanks[1][stretch.after()];
        (self.shapes[sum as usize % (1 << SHAPE_BITS)], Window((sum >> SHAPE_BITS) as u16))
    }

    /// Both colours' shapes on the four lines through a point, whatever stands on it.
    #[inline]
    pub fn shapes_at(&self, lines: &Lines, point: Point) -> Shapes {
        let pair = |direction| self.look_up(lines.stretch(point, direction)).0;
        Shapes::default().with(0, pair(0)).with(1, pair(1)).with(2, pair(2)).with(3, pair(3))
    }

    /// Black's threat and White's, a nibble each.
    #[inline]
    pub fn join(&self, shapes: Shapes) -> u8 {
        let threat = |colour| self.threats[colour as usize][usize::from(shapes.nibbles(colour))];
        threat(Colour::Black) | threat(Colour::White)
    }

    /// One colour's threat.
    #[inline]
    pub fn threat(&self, shapes: Shapes, colour: Colour) -> Threat {
        let threat = self.threats[colour as usize][usize::from(shapes.nibbles(colour))];
        Threat::of_pair(threat, colour)
    }

    /// The replies that stop the single four that `attacker` makes on a point with these shapes.
    #[inline]
    pub fn blocks_of_four(
        &self,
        lines: &Lines,
        point: Point,
        shapes: Shapes,
        attacker: Colour,
    ) -> impl Iterator<Item = Point> {
        let is_four = |&shape: &Shape| shape == Shape::Four;
        let direction = shapes.of(attacker).iter().position(is_four).unwrap_or(0);
        let stretch = lines.stretch(point, direction);
        let stops = move |steps| {
            Shape::of_pair(self.look_up(stretch.with(steps, !attacker)).0, attacker) < Shape::Four
        };
        stretch.free_steps_where(self.reach, stops).map(move |steps| along(point, direction, steps))
    }

    /// Black's and White's shape at the centre of a window, if the points beyond it are free.
    pub fn shapes_in(&self, window: Window) -> [Shape; 2] {
        let [before, after] = window.flanks().map(|flank| {
            let beyond = (flank.points().len() == Window::REACH).then_some(None);
            Flank::new(flank.points().iter().copied().chain(beyond)).number(self.reach)
        });
        let pair = self.shapes[before * Flank::count(self.reach) + after];
        Colour::BOTH.map(|colour| Shape::of_pair(pair, colour))
    }
}

fn flanks(reach: usize) -> [[u32; 1024]; 2] {
    let entry = |flank: Flank, shape_stride: usize, window_stride: usize| {
        let window = flank.number(Window::REACH) * window_stride;
        ((flank.number(reach) * shape_stride) | window << SHAPE_BITS) as u32
    };
    let (shape_stride, window_stride) = (Flank::count(reach), Window::FLANKS);
    [
        std::array::from_fn(|bits| entry(lines::flank_before(bits), shape_stride, window_stride)),
        std::array::from_fn(|bits| entry(lines::flank_after(bits), 1, 1)),
    ]
}

fn fill_shapes(table: &mut [u8], rule: Rule, reach: usize, seals: bool) {
    let count = Flank::count(reach);
    let mut classifiers =
        [Classifier::new(rule, Colour::Black), Classifier::new(rule, Colour::White)];
    for colour in Colour::BOTH {
        // Where no colour is restricted, both make the same shapes of the same arms.
        let classifier = &mut classifiers[usize::from(!rule.restricts(colour))];
        // Where nothing seals, an opposing stone is as good as the edge, and half the arms are spared.
        let arms = (0..count).map(|number| Flank::from_number(number).arm(colour));
        let arms: Vec<_> = arms.map(|arm| Arm { sealed: arm.sealed && seals, ..arm }).collect();
        // Flanks that differ only past an opposing stone have the same arm, and so the same row.
        let mut rows: HashMap<Arm, Vec<u8>> = HashMap::new();
        for (pairs, &before) in table.chunks_mut(count).zip(&arms) {
            let nibble =
                |&after: &Arm| (classifier.shape([before, after]) as u8) << (4 * colour as u8);
            let row = rows.entry(before).or_insert_with(|| arms.iter().map(nibble).collect());
            pairs.iter_mut().zip(row).for_each(|(pair, nibble)| *pair |= *nibble);
        }
    }
}

fn threats(restricted: bool) -> &'static [u8; 1 << 16] {
    static TABLES: [OnceLock<Box<[u8; 1 << 16]>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(restricted)].get_or_init(|| {
        // The order of the lines does not matter, so one join serves eight entries.
        let ordered =
            |(index, &a): (usize, &Shape)| Shape::ALL[index..].iter().map(move |&b| [a, b]);
        let pairs: Vec<_> = Shape::ALL.iter().enumerate().flat_map(ordered).collect();
        let bytes =
            |[a, b]: [Shape; 2]| [(a as usize) << 4 | b as usize, (b as usize) << 4 | a as usize];
        let mut table = bytemuck::zeroed_box::<[u8; 1 << 16]>();
        for (index, &[a, b]) in pairs.iter().enumerate() {
            for &[c, d] in &pairs[index..] {
                let threat = Threat::join([a, b, c, d], restricted) as u8;
                for one in bytes([a, b]) {
                    for other in bytes([c, d]) {
                        (table[one << 8 | other], table[other << 8 | one]) = (threat, threat);
                    }
                }
            }
        }
        table
    })
}

//! The weights of one rule, laid out so that the board's numbers index them directly.

use std::iter::zip;

use bytemuck::{Pod, Zeroable};

use super::weights::{
    self, DrawOutput, HALF, HIDDEN, Head, INPUTS, LAYER_BITS, Layer, NEAR, Output, QUARTER, WIDTH,
    Weights,
};
use crate::{
    board::Window,
    game::{Colour, Point, Rule},
};

/// A row or a point's features: one cache line. Black's first quarter and White's come before their
/// second quarters, so that what patches sum lies together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [i8; WIDTH]);

#[derive(Clone, Copy, Zeroable)]
pub struct Rows {
    pub windows: [Vector; Window::COUNT.next_power_of_two()],
    pub threats: [Vector; 256],
}

/// A prior's bias, by the difference of two points' indices plus `Point::COUNT`.
pub type OffsetBiases = [i16; 2 * Point::COUNT];

/// A [`Head`]'s layers, placed so that no load straddles two cache lines.
#[repr(C, align(64))]
pub struct Layers {
    pub first: Layer<{ INPUTS / 2 }, HIDDEN>,
    pub second: Layer<{ HIDDEN / 2 }, HIDDEN>,
    pub direction: Layer<{ HIDDEN / 2 }, INPUTS>,
    pub outputs: [Output; 3],
}

pub struct Layout {
    pub rows: Box<Rows>,
    /// By side to move, and reordered to match a [`Vector`].
    pub heads: Box<[Layers; 2]>,
    /// By side to move, then by how long ago the move was.
    pub offsets: Box<[[OffsetBiases; 2]; 2]>,
    /// By side to move.
    pub draws: [Option<DrawOutput>; 2],
}

impl Layout {
    pub fn new(weights: &Weights, rule: Rule) -> Self {
        let views = Colour::BOTH.map(|colour| &weights.views[weights::view_of(rule, colour)]);
        let join = |halves: [[i8; HALF]; 2]| Vector(bytemuck::cast(weights::regroup(halves)));
        let mut rows = bytemuck::zeroed_box::<Rows>();
        for (vector, row) in rows.windows.iter_mut().zip(weights::rows_of_windows()) {
            *vector = join([0, 1].map(|colour| views[colour].windows[usize::from(row[colour])]));
        }
        for (vector, pair) in rows.threats.iter_mut().zip(0..=u8::MAX) {
            let half =
                |colour| views[colour as usize].threats[weights::row_of_threats(pair, colour)];
            *vector = join(Colour::BOTH.map(half));
        }
        let heads = Box::new(
            Colour::BOTH.map(|mover| rounding(reordered(&views[mover as usize].head, mover))),
        );
        let offsets = Box::new(views.map(|view| view.head.offsets.map(|biases| spread(&biases))));
        let draw = |mover| {
            Some(weights.draws[weights::view_of(rule, mover)]).filter(DrawOutput::is_learnt)
        };
        Self { rows, heads, offsets, draws: Colour::BOTH.map(draw) }
    }
}

/// A layer's shift rounds down. Half a unit more in each bias makes it round to the nearest.
fn rounding(mut head: Head) -> Layers {
    let layers = [&mut head.first.biases[..], &mut head.second.biases, &mut head.direction.biases];
    layers.into_iter().flatten().for_each(|bias| *bias = bias.wrapping_add(1 << (LAYER_BITS - 1)));
    let Head { first, second, direction, outputs, .. } = head;
    Layers { first, second, direction, outputs }
}

fn reordered(head: &Head, mover: Colour) -> Head {
    // Stored quarters: the mover's two, the opponent's two, the mover's patches, the opponent's.
    // Wanted: Black's first, White's first, Black's second, White's second, and their patches.
    let quarters = [[0, 2, 1, 3, 4, 5], [2, 0, 3, 1, 5, 4]][mover as usize];
    let mut reordered = *head;
    for to in 0..INPUTS {
        let from = quarters[to / QUARTER] * QUARTER + to % QUARTER;
        reordered.first.weights[to / 2] = head.first.weights[from / 2];
        reordered.direction.biases[to] = head.direction.biases[from];
        for (outputs, stored) in zip(&mut reordered.direction.weights, &head.direction.weights) {
            outputs[to] = stored[from];
        }
    }
    reordered
}

/// Index differences do not tell all offsets apart, but the ones they confuse are all far.
fn spread(by_class: &[i16]) -> OffsetBiases {
    let mut biases = [by_class[0]; 2 * Point::COUNT];
    let near = -(NEAR as isize)..=NEAR as isize;
    for (dx, dy) in near.clone().flat_map(|dx| near.clone().map(move |dy| (dx, dy))) {
        biases[Point::COUNT.wrapping_add_signed(dy * Point::STRIDE as isize + dx)] =
            by_class[weights::offset_class(dx.unsigned_abs(), dy.unsigned_abs())];
    }
    biases
}

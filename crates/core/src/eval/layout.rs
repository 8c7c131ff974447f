//! The weights of one rule, laid out so that the board's numbers index them directly.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, bytes_of};

use super::weights::{
    self, FIRST_UNITS, HALF, HEADS, Head, INPUTS, LAYER_BITS, Layer, NEAR, PATCH, WIDTH, Weights,
};
use crate::{
    board::{Board, Window},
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

/// The units of the first layer that are computed together.
pub const BLOCK: usize = 32;
type Block = Layer<{ INPUTS / 2 }, BLOCK>;

/// A [`Head`], placed so that no load from its layers straddles two cache lines.
#[repr(C, align(64))]
pub struct Layers {
    /// The head's first layer again, in blocks.
    blocks: [Block; FIRST_UNITS / BLOCK],
    pub head: Head,
    /// The units after so many blocks have no weights, and so never fire.
    blocks_in_use: usize,
    /// By how long ago the move was.
    pub offsets: [OffsetBiases; 2],
}

pub struct Layout {
    pub rows: Box<Rows>,
    /// The weights of the patches' centres, in the order of a [`Vector`].
    pub centre: [i16; PATCH],
    /// Black's heads, then White's if they differ. Sharing them spares the cache.
    heads: Vec<Layers>,
    whites_first: usize,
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
        let whites_first = if std::ptr::eq(views[0], views[1]) { 0 } else { HEADS };
        let heads = views.iter().flat_map(|view| &view.heads).take(whites_first + HEADS);
        let centre = bytemuck::cast(views.map(|view| view.centre));
        Self { rows, centre, heads: heads.copied().map(Layers::new).collect(), whites_first }
    }

    #[inline]
    pub fn layers(&self, board: &Board) -> &Layers {
        &self.heads[self.whites_first * board.to_move() as usize + weights::head_of(board)]
    }
}

impl Layers {
    fn new(mut head: Head) -> Self {
        let has_weights = |block: &Block| bytes_of(block).iter().any(|&byte| byte != 0);
        let blocks_in_use =
            blocks_of(&head).iter().rposition(has_weights).map_or(0, |last| last + 1);
        // A layer's shift rounds down. Half a unit more in each bias makes it round to the nearest.
        let Head { first, second, direction, .. } = &mut head;
        for bias in first.biases.iter_mut().chain(&mut second.biases).chain(&mut direction.biases) {
            *bias = bias.wrapping_add(1 << (LAYER_BITS - 1));
        }
        let offsets = head.offsets.map(|biases| spread(&biases));
        Self { blocks: blocks_of(&head), head, blocks_in_use, offsets }
    }

    #[inline]
    pub fn first_layer(&self) -> &[Block] {
        &self.blocks[..self.blocks_in_use]
    }
}

fn blocks_of(Head { first, .. }: &Head) -> [Block; FIRST_UNITS / BLOCK] {
    from_fn(|block| Block {
        weights: from_fn(|pair| first.weights[pair].as_chunks().0[block]),
        biases: first.biases.as_chunks().0[block],
    })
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

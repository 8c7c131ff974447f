//! The network in floats, as one list of equal rows.

use pentad_core::eval::weights::{
    FINE_BITS, FIRST_UNITS, GATE_BITS, HALF, HEADS, INPUTS, LAYER_BITS, MAX_ACTIVATION,
    MAX_FEATURE, MAX_TILE, MOVE_INPUTS, OFFSETS, PATCH, ROW_SCALE, ROWS, SECOND_UNITS, SQUARE_BITS,
};

use super::arithmetic::Row;

const _: () = assert!(SECOND_UNITS == HALF && PATCH == HALF && OFFSETS <= HALF, "each fits a row");

/// Where a layer lies in a head: a row of biases for each block of outputs, then a row of weights
/// for each input and block.
#[derive(Clone, Copy)]
pub struct Dense {
    pub start: usize,
    pub inputs: usize,
    pub blocks: usize,
}

impl Dense {
    pub const fn biases(self, block: usize) -> usize {
        self.start + block
    }

    pub const fn weights(self, input: usize, block: usize) -> usize {
        self.start + (1 + input) * self.blocks + block
    }

    pub const fn end(self) -> usize {
        self.weights(self.inputs, 0)
    }

    /// A block's biases, then its weights.
    pub fn column(self, block: usize) -> impl Iterator<Item = usize> {
        (self.biases(block)..self.end()).step_by(self.blocks)
    }
}

// Where each part of a head starts.
pub const FIRST: Dense = Dense { start: 0, inputs: INPUTS, blocks: FIRST_UNITS / HALF };
/// The second layer, then the direction for the features of the side to move, for the opponent's,
/// and for the patch.
pub const UPPER: Dense =
    Dense { start: FIRST.end(), inputs: FIRST_UNITS, blocks: 1 + MOVE_INPUTS / HALF };
/// A row of weights for each output, then one that starts with their biases.
pub const OUTPUTS: usize = UPPER.end();
pub const OUTPUT_BIASES: usize = OUTPUTS + 3;
pub const OFFSET: usize = OUTPUT_BIASES + 1;
/// The draw output's weights, then a row that starts with its bias and the weight of the room.
pub const DRAW: usize = OFFSET + 2;
pub const HEAD_ROWS: usize = DRAW + 2;

// Where each part of a view starts, after the rows of its windows.
pub const THREATS: usize = ROWS;
pub const CENTRE: usize = THREATS + 256;
pub const VIEW_ROWS: usize = head_start(HEADS);

pub const fn head_start(head: usize) -> usize {
    CENTRE + 1 + head * HEAD_ROWS
}

pub const LAYER_SCALE: f32 = (1 << LAYER_BITS) as f32;
/// What the sum of all features is multiplied by: the integers' two scales do it for free.
pub const POOL_SCALE: f32 = ROW_SCALE as f32 / LAYER_SCALE;
pub const SQUARE_SCALE: f32 = POOL_SCALE * ROW_SCALE as f32 / (1 << SQUARE_BITS) as f32;
pub const PEAK_SCALE: f32 = POOL_SCALE * (1 << FINE_BITS) as f32;
pub const GATE_SCALE: f32 = ROW_SCALE as f32 / (1 << GATE_BITS) as f32;
pub const FEATURE_LIMIT: f32 = MAX_FEATURE as f32 / ROW_SCALE as f32;
pub const TILE_LIMIT: f32 = MAX_TILE as f32 / ROW_SCALE as f32;
pub const ACTIVATION_LIMIT: f32 = MAX_ACTIVATION as f32 / LAYER_SCALE;
pub const DIRECTION_LIMIT: f32 = i16::MAX as f32 / LAYER_SCALE;

// With these, a layer's sum stays in 32 bits unless most of its inputs are at their limit.
const FIRST_WEIGHT_LIMIT: f32 = 1322.0 / LAYER_SCALE;
const WEIGHT_LIMIT: f32 = 3968.0 / LAYER_SCALE;
const CENTRE_LIMIT: f32 = 3.9;

/// The weights of a view's `row` as the integers can hold them. Those after the features are only
/// clamped, since their steps are too fine to matter.
#[inline(always)]
pub fn snapped(row: usize, weights: Row) -> Row {
    let Some(in_heads) = row.checked_sub(head_start(0)) else {
        if row == CENTRE {
            return weights.clamped(-CENTRE_LIMIT, CENTRE_LIMIT);
        }
        let steps = weights.clamped(-FEATURE_LIMIT, FEATURE_LIMIT) * ROW_SCALE as f32;
        return steps.each(f32::round_ties_even) * (1.0 / ROW_SCALE as f32);
    };
    let is_first = (FIRST.weights(0, 0)..FIRST.end()).contains(&(in_heads % HEAD_ROWS));
    let limit = if is_first { FIRST_WEIGHT_LIMIT } else { WEIGHT_LIMIT };
    weights.clamped(-limit, limit)
}

//! The network in floats, as one list of equal rows, and its way to and from integers.

use std::iter::zip;

use pentad_core::eval::{
    Network, Trainable,
    weights::{
        DrawOutput, GATE_BITS, HALF, HIDDEN, INPUTS, LAYER_BITS, Layer, MAX_ACTIVATION,
        MAX_FEATURE, MAX_TILE, OFFSETS, PATCH, PRIOR_SCALE, ROW_SCALE, ROWS, SQUARE_BITS, VIEWS,
        View, Weights, max_weight,
    },
};

const _: () =
    assert!(HIDDEN == HALF && PATCH == HALF && OFFSETS <= HALF, "every weight must fit a row");

pub type Row = [f32; HALF];
pub const ZERO: Row = [0.0; HALF];

// Where each part of a head starts. A layer has a row for each input, then one of biases.
pub const FIRST: usize = 0;
pub const SECOND: usize = FIRST + INPUTS + 1;
/// The direction for the features of the side to move, for the opponent's, and for the patch.
pub const DIRECTION: [usize; 3] = [after(SECOND, 1), after(SECOND, 2), after(SECOND, 3)];
/// A row of weights for each output, then one that starts with their biases.
pub const OUTPUTS: usize = after(SECOND, 4);
pub const OUTPUT_BIASES: usize = OUTPUTS + 3;
pub const OFFSET: usize = OUTPUT_BIASES + 1;
/// The draw output's weights, then a row that starts with its bias and the weight of the room.
pub const DRAW: usize = OFFSET + 2;
pub const HEAD_ROWS: usize = DRAW + 2;

const fn after(start: usize, layers: usize) -> usize {
    start + layers * (HIDDEN + 1)
}

// Where each part of a view starts, after the rows of its windows.
pub const THREATS: usize = ROWS;
pub const HEAD: usize = THREATS + 256;
pub const VIEW_ROWS: usize = HEAD + HEAD_ROWS;

const LAYER_SCALE: f32 = (1 << LAYER_BITS) as f32;
/// What the sum of all features is divided by: the integers' two scales do it for free.
pub const POOL_DIVISOR: f32 = LAYER_SCALE / ROW_SCALE as f32;
pub const FEATURE_LIMIT: f32 = MAX_FEATURE as f32 / ROW_SCALE as f32;
pub const ACTIVATION_LIMIT: f32 = MAX_ACTIVATION as f32 / LAYER_SCALE;
pub const DIRECTION_LIMIT: f32 = i16::MAX as f32 / LAYER_SCALE;
pub const TILE_LIMIT: f32 = MAX_TILE as f32 / ROW_SCALE as f32;
pub const SQUARE_SCALE: f32 = ROW_SCALE as f32 / (1 << SQUARE_BITS) as f32;
pub const GATE_SCALE: f32 = ROW_SCALE as f32 / (1 << GATE_BITS) as f32;

/// Makes the weights of a view's `row` what the integers can hold. Layers are only clamped, since
/// their steps are too fine to matter.
#[inline(always)]
pub fn snap(row: usize, weights: &mut Row) {
    let Some(row) = row.checked_sub(HEAD) else {
        let scale = ROW_SCALE as f32;
        let nearest = |w: f32| (w.clamp(-FEATURE_LIMIT, FEATURE_LIMIT) * scale).round_ties_even();
        return weights.iter_mut().for_each(|weight| *weight = nearest(*weight) / scale);
    };
    let limit = max_weight(if row < FIRST + INPUTS { INPUTS } else { HIDDEN }) as f32 / LAYER_SCALE;
    weights.iter_mut().for_each(|weight| *weight = weight.clamp(-limit, limit));
}

/// An integer weight, by the scale that it has.
enum Slot<'a> {
    Row(&'a mut i8),
    Weight(&'a mut i16),
    Bias(&'a mut i32),
    Offset(&'a mut i16),
}

impl Slot<'_> {
    fn get(&self) -> f32 {
        match self {
            Self::Row(weight) => f32::from(**weight) / ROW_SCALE as f32,
            Self::Weight(weight) => f32::from(**weight) / LAYER_SCALE,
            Self::Bias(bias) => **bias as f32 / LAYER_SCALE.powi(2),
            Self::Offset(bias) => f32::from(**bias) / PRIOR_SCALE as f32,
        }
    }

    fn set(self, value: f32) {
        match self {
            Self::Row(weight) => *weight = (value * ROW_SCALE as f32) as i8,
            Self::Weight(weight) => *weight = (value * LAYER_SCALE).round() as i16,
            Self::Bias(bias) => *bias = (value * LAYER_SCALE.powi(2)).round() as i32,
            Self::Offset(bias) => *bias = (value * PRIOR_SCALE as f32).round() as i16,
        }
    }
}

/// Calls `visit` with each integer of a view, and with its row and lane.
fn for_each_slot(
    view: &mut View,
    draw: &mut DrawOutput,
    mut visit: impl FnMut(Slot, usize, usize),
) {
    for (row, weights) in view.windows.iter_mut().chain(&mut view.threats).enumerate() {
        weights
            .iter_mut()
            .enumerate()
            .for_each(|(lane, weight)| visit(Slot::Row(weight), row, lane));
    }
    let head = &mut view.head;
    for_each_in_layer(&mut head.first, |slot, input, output| {
        visit(slot, HEAD + FIRST + input, output)
    });
    for_each_in_layer(&mut head.second, |slot, input, output| {
        visit(slot, HEAD + SECOND + input, output)
    });
    for_each_in_layer(&mut head.direction, |slot, input, output| {
        visit(slot, HEAD + DIRECTION[output / HALF] + input, output % HALF);
    });
    for (output, layer) in head.outputs.iter_mut().enumerate() {
        for_each_in_layer(layer, |slot, input, _| match input {
            HIDDEN => visit(slot, HEAD + OUTPUT_BIASES, output),
            _ => visit(slot, HEAD + OUTPUTS + output, input),
        });
    }
    for_each_in_layer(&mut draw.layer, |slot, input, _| match input {
        HIDDEN => visit(slot, HEAD + DRAW + 1, 0),
        _ => visit(slot, HEAD + DRAW, input),
    });
    visit(Slot::Bias(&mut draw.room), HEAD + DRAW + 1, 1);
    for (ago, biases) in head.offsets.iter_mut().enumerate() {
        for (class, bias) in biases.iter_mut().enumerate() {
            visit(Slot::Offset(bias), HEAD + OFFSET + ago, class);
        }
    }
}

/// Calls `visit` with each weight, its input and its output. Biases come as one more input.
fn for_each_in_layer<const PAIRS: usize, const OUT: usize>(
    layer: &mut Layer<PAIRS, OUT>,
    mut visit: impl FnMut(Slot, usize, usize),
) {
    for output in 0..OUT {
        for input in 0..2 * PAIRS {
            visit(Slot::Weight(&mut layer.weights[input / 2][output][input % 2]), input, output);
        }
        visit(Slot::Bias(&mut layer.biases[output]), 2 * PAIRS, output);
    }
}

/// The rows must have been [`snap`]ped.
pub fn quantise(rows: &[Row]) -> Network {
    let mut weights = bytemuck::zeroed_box::<Weights>();
    let Weights { views, draws } = &mut *weights;
    for ((view, draw), rows) in zip(zip(views, draws), rows.chunks(VIEW_ROWS)) {
        for_each_slot(view, draw, |slot, row, lane| slot.set(rows[row][lane]));
    }
    Network::new(weights)
}

pub fn dequantise(network: &Network) -> Vec<Row> {
    let mut weights = bytemuck::zeroed_box::<Weights>();
    bytemuck::bytes_of_mut(&mut *weights).copy_from_slice(bytemuck::bytes_of(network.weights()));
    let mut rows = vec![ZERO; VIEWS * VIEW_ROWS];
    let Weights { views, draws } = &mut *weights;
    for ((view, draw), rows) in zip(zip(views, draws), rows.chunks_mut(VIEW_ROWS)) {
        for_each_slot(view, draw, |slot, row, lane| rows[row][lane] = slot.get());
    }
    rows
}

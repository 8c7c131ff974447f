//! Quantisation: from the rows of floats to a network's integers, and back.

use std::iter::zip;

use pentad_core::eval::{
    Network, Trainable,
    weights::{CENTRE_BITS, HALF, Head, Layer, PRIOR_SCALE, ROW_SCALE, VIEWS, View, Weights},
};

use super::{
    arithmetic::{Row, ZERO},
    rows::{
        CENTRE, DRAW, Dense, FIRST, LAYER_SCALE, OFFSET, OUTPUT_BIASES, OUTPUTS, UPPER, VIEW_ROWS,
        head_start,
    },
};

/// An integer weight, by the scale that it has.
enum Slot<'a> {
    Row(&'a mut i8),
    Short(&'a mut i16, f32),
    Bias(&'a mut i32),
}

impl Slot<'_> {
    fn get(&self) -> f32 {
        match self {
            Self::Row(weight) => f32::from(**weight) / ROW_SCALE as f32,
            Self::Short(weight, scale) => f32::from(**weight) / scale,
            Self::Bias(bias) => **bias as f32 / LAYER_SCALE.powi(2),
        }
    }

    fn set(self, value: f32) {
        match self {
            Self::Row(weight) => *weight = (value * ROW_SCALE as f32) as i8,
            Self::Short(weight, scale) => *weight = (value * scale).round() as i16,
            Self::Bias(bias) => *bias = (value * LAYER_SCALE.powi(2)).round() as i32,
        }
    }
}

/// Is called with an integer, and with its row and lane.
type Visit<'a> = &'a mut dyn FnMut(Slot, usize, usize);

fn visit_view(view: &mut View, visit: Visit) {
    for (row, weights) in view.windows.iter_mut().chain(&mut view.threats).enumerate() {
        zip(weights, 0..).for_each(|(weight, lane)| visit(Slot::Row(weight), row, lane));
    }
    for (weight, lane) in zip(&mut view.centre, 0..) {
        visit(Slot::Short(weight, (1 << CENTRE_BITS) as f32), CENTRE, lane);
    }
    for (number, head) in view.heads.iter_mut().enumerate() {
        visit_head(head, &mut |slot, row, lane| visit(slot, head_start(number) + row, lane));
    }
}

fn visit_head(head: &mut Head, visit: Visit) {
    visit_layer(&mut head.first, FIRST, 0, visit);
    visit_layer(&mut head.second, UPPER, 0, visit);
    visit_layer(&mut head.direction, UPPER, 1, visit);
    let places = (0..).map(|output| (OUTPUTS + output, OUTPUT_BIASES, output));
    let outputs =
        zip(&mut head.outputs, places).chain([(&mut head.draw.layer, (DRAW, DRAW + 1, 0))]);
    for (layer, (row, bias_row, bias_lane)) in outputs {
        for (weight, lane) in zip(layer.weights.as_flattened_mut().as_flattened_mut(), 0..) {
            visit(Slot::Short(weight, LAYER_SCALE), row, lane);
        }
        visit(Slot::Bias(&mut layer.biases[0]), bias_row, bias_lane);
    }
    visit(Slot::Bias(&mut head.draw.room), DRAW + 1, 1);
    for (biases, row) in zip(&mut head.offsets, OFFSET..) {
        for (bias, class) in zip(biases, 0..) {
            visit(Slot::Short(bias, PRIOR_SCALE as f32), row, class);
        }
    }
}

fn visit_layer<const PAIRS: usize, const OUT: usize>(
    layer: &mut Layer<PAIRS, OUT>,
    place: Dense,
    first_block: usize,
    visit: Visit,
) {
    for output in 0..OUT {
        let (block, lane) = (first_block + output / HALF, output % HALF);
        visit(Slot::Bias(&mut layer.biases[output]), place.biases(block), lane);
        for input in 0..2 * PAIRS {
            let weight = &mut layer.weights[input / 2][output][input % 2];
            visit(Slot::Short(weight, LAYER_SCALE), place.weights(input, block), lane);
        }
    }
}

/// The rows must have been [`snapped`](super::rows::snapped).
pub fn quantise(rows: &[Row]) -> Network {
    let mut weights = bytemuck::zeroed_box::<Weights>();
    for (view, rows) in zip(&mut weights.views, rows.chunks(VIEW_ROWS)) {
        visit_view(view, &mut |slot, row, lane| slot.set(rows[row][lane]));
    }
    Network::new(weights)
}

pub fn dequantise(network: &Network) -> Vec<Row> {
    let (mut views, mut rows) = (network.weights().views.to_vec(), vec![ZERO; VIEWS * VIEW_ROWS]);
    for (view, rows) in zip(&mut views, rows.chunks_mut(VIEW_ROWS)) {
        visit_view(view, &mut |slot, row, lane| rows[row][lane] = slot.get());
    }
    rows
}

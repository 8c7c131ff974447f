//! The networks in files of version 1: one narrower head, with no peaks, centres or draw output.
//! With zeros for what they lack, they give their old outputs exactly.

use std::iter::zip;

use bytemuck::{Pod, Zeroable};

use super::weights::{HALF, Layer, OFFSETS, OutputLayer, ROWS, VIEWS, Weights};

pub const INPUTS: usize = 96;
pub const UNITS: usize = 32;
pub const BYTES: usize = VIEWS * size_of::<View>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct View {
    windows: [[i8; HALF]; ROWS],
    threats: [[i8; HALF]; 256],
    first: Layer<{ INPUTS / 2 }, UNITS>,
    second: Layer<{ UNITS / 2 }, UNITS>,
    outputs: [OutputLayer; 3],
    direction: Layer<{ UNITS / 2 }, INPUTS>,
    offsets: [[i16; OFFSETS]; 2],
}

/// `body` must be [`BYTES`] long.
pub fn read(body: &[u8]) -> Box<Weights> {
    let mut weights = bytemuck::zeroed_box::<Weights>();
    for (view, old) in zip(&mut weights.views, &bytemuck::pod_collect_to_vec::<_, View>(body)) {
        view.windows.copy_from_slice(&old.windows);
        view.threats = old.threats;
        for head in &mut view.heads {
            copy_common(&old.first, &mut head.first);
            copy_common(&old.second, &mut head.second);
            copy_common(&old.direction, &mut head.direction);
            (head.outputs, head.offsets) = (old.outputs, old.offsets);
        }
    }
    weights
}

/// The checksum that `weights` have in a file of version 1, if such a file can hold them.
pub fn checksum(weights: &Weights) -> Option<u32> {
    let mut views = bytemuck::zeroed_vec::<View>(VIEWS);
    for (view, old) in zip(&weights.views, &mut views) {
        old.windows.copy_from_slice(&view.windows);
        old.threats = view.threats;
        let head = &view.heads[0];
        copy_common(&head.first, &mut old.first);
        copy_common(&head.second, &mut old.second);
        copy_common(&head.direction, &mut old.direction);
        (old.outputs, old.offsets) = (head.outputs, head.offsets);
    }
    let body = bytemuck::cast_slice(&views);
    (bytemuck::bytes_of(&*read(body)) == bytemuck::bytes_of(weights)).then(|| crc32fast::hash(body))
}

/// Copies the weights of the inputs and outputs that both layers have.
fn copy_common<const A: usize, const B: usize, const C: usize, const D: usize>(
    from: &Layer<A, B>,
    to: &mut Layer<C, D>,
) {
    for (from, to) in zip(&from.weights, &mut to.weights) {
        zip(from, to).for_each(|(from, to)| *to = *from);
    }
    zip(&from.biases, &mut to.biases).for_each(|(from, to)| *to = *from);
}

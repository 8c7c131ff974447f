//! A small hand-written evaluation in the shape of a network. It plays the first self-play games.

use super::weights::{self, HALF, Head, LAYER_BITS, PRIOR_SCALE, View, Weights};
use crate::{
    board::{Shape, Tables, Threat, Window},
    game::{Colour, Rule},
};

/// The two features in use: what a point adds to its colour's position, and how much it invites a move.
const WORTH: usize = 0;
const APPEAL: usize = 1;

fn features_of_shape(shape: Shape) -> [i8; 2] {
    match shape {
        Shape::Dead | Shape::Foul | Shape::One | Shape::OpenOne => [0, 0],
        Shape::Two => [0, 3],
        Shape::OpenTwo => [1, 9],
        Shape::WideTwo => [1, 11],
        Shape::Three => [4, 12],
        Shape::OpenThree => [8, 22],
        Shape::WideThree => [11, 28],
        Shape::Four | Shape::OpenFour | Shape::Five => [10, 16],
    }
}

fn features_of_threat(threat: Threat, restricted: bool) -> [i8; 2] {
    match threat {
        Threat::Foul => [-30, -40],
        Threat::DoubleThree if restricted => [-24, -44],
        Threat::DoubleTwo => [2, 3],
        Threat::ThreePlus => [4, 4],
        Threat::OpenThreePlus => [8, 8],
        Threat::FourPlus => [12, 10],
        Threat::DoubleThree | Threat::FourThree => [24, 30],
        Threat::OpenFour | Threat::Five => [24, 40],
        _ => [0, 0],
    }
}

pub fn weights() -> Box<Weights> {
    let mut weights = bytemuck::zeroed_box::<Weights>();
    for (view, (rule, colour)) in weights.views.iter_mut().zip(weights::views()) {
        fill_rows(view, rule, colour);
        view.heads.iter_mut().for_each(fill_head);
    }
    weights
}

fn fill_rows(view: &mut View, rule: Rule, colour: Colour) {
    for (window, rows) in Window::all().zip(weights::rows_of_windows()) {
        let shape = Tables::of(rule).shapes_in(window)[colour as usize];
        view.windows[usize::from(rows[colour as usize])][..2]
            .copy_from_slice(&features_of_shape(shape));
    }
    for (pair, row) in (0..=u8::MAX).zip(&mut view.threats) {
        let own = Threat::of_pair(pair, Colour::Black);
        row[..2].copy_from_slice(&features_of_threat(own, rule.restricts(colour)));
    }
}

/// The value is own worth less the opponent's, with a bonus for having the move. One unit carries
/// its positive part and another its negative part.
fn fill_head(head: &mut Head) {
    const ONE: i16 = 1 << LAYER_BITS;
    for (unit, sign) in [(0, 1), (1, -1)] {
        head.first.set_weight(WORTH, unit, sign * ONE * 15 / 4);
        head.first.set_weight(HALF + WORTH, unit, -sign * ONE * 3);
        head.first.biases[unit] = i32::from(sign) << (2 * LAYER_BITS - 2);
        head.second.set_weight(unit, unit, ONE);
        head.outputs[0].set_weight(unit, 0, sign * ONE);
    }
    head.outputs[1..].iter_mut().for_each(|swing| swing.biases[0] = 1 << (2 * LAYER_BITS));
    head.direction.biases[APPEAL] = 3 << (2 * LAYER_BITS);
    head.direction.biases[HALF + APPEAL] = 2 << (2 * LAYER_BITS);
    for offsets in &mut head.offsets {
        offsets[1..].fill((PRIOR_SCALE / 2) as i16);
    }
}

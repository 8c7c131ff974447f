//! The network's numbers, in the integers that it runs on.

use bytemuck::{Pod, Zeroable};

use crate::{
    board::{Board, Flank, Threat, Window},
    game::{Colour, Rule},
};

/// A point's features as one colour sees them.
pub const HALF: usize = 32;
/// A point's features: Black's half and White's.
pub const WIDTH: usize = 2 * HALF;
/// The features that patches sum: the first [`QUARTER`] of each half. The others are gates, by
/// which a move picks from its patch.
pub const PATCH: usize = 2 * QUARTER;
pub const QUARTER: usize = HALF / 2;
/// What the value is made of: the sum of all features, the sum of all patches' squares, and the
/// patches' peaks.
pub const INPUTS: usize = WIDTH + 2 * PATCH;
/// What a move's prior is made of: its features, then its gates times its patch.
pub const MOVE_INPUTS: usize = WIDTH + PATCH;
/// The units of the two hidden layers.
pub const FIRST_UNITS: usize = 64;
pub const SECOND_UNITS: usize = 32;

/// The integer that stands for 1 in rows and in a point's features.
pub const ROW_SCALE: i32 = 32;
/// A feature is the sum of a point's rows, clamped to this.
pub const MAX_FEATURE: i32 = 127;
/// A tile is the sum of four points' features, clamped to this.
pub const MAX_TILE: i32 = 255;
/// The integer that stands for 1 in the weights of a patch's centre, as a power of two.
pub const CENTRE_BITS: i32 = 13;
/// The low bits that a patch's square loses, and that its product with a gate does.
pub const SQUARE_BITS: i32 = 9;
pub const GATE_BITS: i32 = 7;
/// Patches keep this many bits more than features, which the weights of their gates give up.
pub const FINE_BITS: i32 = 3;
/// The integer that stands for 1 in the layers' weights and activations, as a power of two.
pub const LAYER_BITS: i32 = 9;
pub const MAX_ACTIVATION: i32 = (1 << 14) - 1;
/// The integer that stands for 1 in a prior's logit.
pub const PRIOR_SCALE: i32 = ROW_SCALE * ROW_SCALE;

/// Turns both colours' features into what patches sum and the gates, or those back again.
#[inline(always)]
pub fn regroup<T: Pod>(halves: [[T; HALF]; 2]) -> [[T; HALF]; 2] {
    let [a, b, c, d]: [[T; QUARTER]; 4] = bytemuck::cast(halves);
    bytemuck::cast([a, c, b, d])
}

/// Offsets from a recent move are told apart up to this distance.
pub const NEAR: usize = 6;
pub const OFFSETS: usize = (NEAR + 1) * (NEAR + 2) / 2;

/// The class of an offset from a recent move, which turning or mirroring the board does not change.
/// Far ones share class 0 with the move's own point, which is never free.
pub fn offset_class(dx: usize, dy: usize) -> usize {
    let (far, near) = (dx.max(dy), dx.min(dy));
    if far > NEAR { 0 } else { far * (far + 1) / 2 + near }
}

/// One colour under one rule. Only in renju do the colours need a view each.
pub const VIEWS: usize = Rule::ALL.len() + 1;

pub fn view_of(rule: Rule, colour: Colour) -> usize {
    if rule.restricts(colour) { Rule::ALL.len() } else { rule as usize }
}

/// A rule and colour for each view.
pub fn views() -> [(Rule, Colour); VIEWS] {
    std::array::from_fn(|view| {
        Rule::ALL.get(view).map_or((Rule::Renju, Colour::Black), |&rule| (rule, Colour::White))
    })
}

/// A position under threat is another kind of problem than a calm one, so each has its own head.
pub const HEADS: usize = 2;

#[inline]
pub fn head_of(board: &Board) -> usize {
    board.has(!board.to_move(), Threat::FourThree).into()
}

const FLANKS: usize = Flank::count(Window::REACH);
/// A window and its mirror image share a row.
pub const ROWS: usize = FLANKS * (FLANKS + 1) / 2;

/// For each window, its row as Black sees it and as White does.
///
/// Rows are numbered by their windows with the viewer's stones black.
pub fn rows_of_windows() -> Vec<[u16; 2]> {
    let recoloured =
        |number| Flank::from_number(number).as_seen_by(Colour::White).number(Window::REACH);
    let flanks: Vec<_> = (0..FLANKS).map(|number| [number, recoloured(number)]).collect();
    let row = |a: usize, b: usize| (a.max(b) * (a.max(b) + 1) / 2 + a.min(b)) as u16;
    flanks
        .iter()
        .flat_map(|a| flanks.iter().map(move |b| [row(a[0], b[0]), row(a[1], b[1])]))
        .collect()
}

/// The row of a byte that holds Black's and White's threat: the viewer's is the low nibble.
pub fn row_of_threats(pair: u8, viewer: Colour) -> usize {
    pair.rotate_left(4 * viewer as u32).into()
}

/// A dense layer. Two inputs share each weight slot, because vector units multiply in pairs.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Layer<const PAIRS: usize, const OUT: usize> {
    pub weights: [[[i16; 2]; OUT]; PAIRS],
    /// At the scale of a weight times an activation.
    pub biases: [i32; OUT],
}

// SAFETY: both fields are arrays of integers whose sizes are multiples of four bytes, so there is
// no padding and every bit pattern is valid.
unsafe impl<const PAIRS: usize, const OUT: usize> Zeroable for Layer<PAIRS, OUT> {}
// SAFETY: as above.
unsafe impl<const PAIRS: usize, const OUT: usize> Pod for Layer<PAIRS, OUT> {}

impl<const PAIRS: usize, const OUT: usize> Layer<PAIRS, OUT> {
    pub fn set_weight(&mut self, input: usize, output: usize, weight: i16) {
        self.weights[input / 2][output][input % 2] = weight;
    }
}

pub type OutputLayer = Layer<{ SECOND_UNITS / 2 }, 1>;

/// What follows the pooling of all points. The side to move comes before its opponent.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub first: Layer<{ INPUTS / 2 }, FIRST_UNITS>,
    pub second: Layer<{ FIRST_UNITS / 2 }, SECOND_UNITS>,
    /// From the first hidden layer to the direction that a good move's inputs point in.
    pub direction: Layer<{ FIRST_UNITS / 2 }, MOVE_INPUTS>,
    /// The logit of the win chance, and how far a search may well lower it and raise it.
    pub outputs: [OutputLayer; 3],
    /// All zero if the network has not learnt it.
    pub draw: DrawOutput,
    /// A prior's bias by offset from the last move, and from the one before.
    pub offsets: [[i16; OFFSETS]; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct View {
    /// Zero for windows without stones, so that empty regions count for nothing.
    pub windows: [[i8; HALF]; ROWS],
    /// Zero for two quiet threats, for the same reason.
    pub threats: [[i8; HALF]; 256],
    /// For each feature, how much more a patch's central four points count than the outer twelve.
    pub centre: [i16; QUARTER],
    /// The heads for when this view's colour is to move.
    pub heads: [Head; HEADS],
}

/// The logit of a position's *drawishness*: its chance of a draw, as a share of the most that its
/// win chance leaves room for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DrawOutput {
    pub layer: OutputLayer,
    /// The weight of [`room`], at the scale of a bias.
    pub room: i32,
}

/// No game of self-play is longer, so the network knows no more room than this.
pub const MAX_ROOM: usize = 200;

/// How much of a game is still to come, from 0 to 1.
pub fn room(plies_left: usize) -> f32 {
    plies_left.min(MAX_ROOM) as f32 / MAX_ROOM as f32
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    pub views: [View; VIEWS],
}

impl DrawOutput {
    pub fn is_learnt(&self) -> bool {
        bytemuck::bytes_of(self).iter().any(|&byte| byte != 0)
    }
}

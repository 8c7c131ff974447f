//! The NNUE: a position's value and its policy, the moves' priors, from an efficiently updatable
//! network in integers.
//!
//! Each free point sums a row for each of its four windows and one for its threats, and clamps the
//! sum to get its features. Patches sum the features of points that lie close together. Small layers
//! turn all features, and the squares and peaks of all patches, into the value, and into a direction
//! that good moves' features point in.

mod first_version;
mod kernel;
mod layout;
mod network;
pub mod patches;
mod seed;
mod surprise;
#[cfg(test)]
mod tests;
pub mod weights;

use std::{iter::zip, sync::Arc};

use bytemuck::{Zeroable, cast, cast_ref};
pub use kernel::Kernel;
use kernel::Pool;
use layout::{BLOCK, Layout, Vector};
pub use network::{Network, NetworkError, Trainable};
use patches::{Extent, Features, Patches};
pub use surprise::{CERTAIN, chance_of, log_sum_exp, to_surprises};
use weights::{
    FINE_BITS, FIRST_UNITS, Head, LAYER_BITS, MAX_ACTIVATION, OutputLayer, QUARTER, ROW_SCALE,
    SECOND_UNITS,
};
use wide::{i16x8, i32x4, u16x8};

use crate::{
    board::{Board, MAX_CHANGES},
    game::Point,
    score::{MAX_ESTIMATE, PER_LOGIT},
};

/// The difference between two priors whose moves' chances differ by a factor of e.
pub const PRIOR_SCALE: i32 = weights::PRIOR_SCALE;

/// Sums of one kind, for Black and for White.
type ByColour = [[u16; QUARTER]; 2];

const ACTIVATIONS: (i16, i16) = (0, MAX_ACTIVATION as i16);

/// What the network makes of a position, for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    pub value: i32,
    /// A short search seldom lowers the value by more than this.
    pub fall: u8,
    /// The same for raising it. Both count in [`Outlook::STEP`]s.
    pub rise: u8,
}

impl Outlook {
    pub const STEP: i32 = 4;
}

/// What catching up with one move replaced.
#[derive(Clone)]
struct Undo {
    features: [Vector; MAX_CHANGES],
    points: [Point; MAX_CHANGES],
    changed: usize,
    pool: Pool,
    extent: Extent,
    /// The position that the features then stood for, if this move was the last to catch up with.
    reached: Option<u64>,
}

/// Evaluates one board as it changes.
///
/// It catches up with the board only when asked, so forced sequences cost it nothing.
#[derive(Clone)]
pub struct Evaluator {
    layout: Arc<Layout>,
    kernel: Kernel,
    features: Box<Features>,
    pool: Pool,
    extent: Extent,
    patches: Box<Patches>,
    first: [[i16; BLOCK]; FIRST_UNITS / BLOCK],
    /// A bit for each pair of those units that is not zero, so that the next layer skips the rest.
    active: u64,
    /// The hash of the position that `patches` and `first` stand for.
    swept: Option<u64>,
    /// One for each ply up to `ply`. The rest stay, so that a node never allocates.
    undos: Vec<Undo>,
    ply: usize,
}

impl Evaluator {
    /// An evaluator for `board`, on which no move has been played yet.
    pub fn new(network: &Network, board: &Board) -> Self {
        Self::with_kernel(network, board, Kernel::fastest())
    }

    pub fn with_kernel(network: &Network, board: &Board, kernel: Kernel) -> Self {
        assert_eq!(board.ply(), 0, "an evaluator cannot go back past its first position");
        let layout = network.layout(board.rule());
        let (mut features, mut pool) = (bytemuck::zeroed_box(), Pool::zeroed());
        for points in board.free_points().iter().collect::<Vec<_>>().chunks(MAX_CHANGES) {
            let replaced = &mut [Vector::zeroed(); MAX_CHANGES];
            kernel.refresh(&layout.rows, board.cells(), points, &mut features, replaced, &mut pool);
        }
        Self {
            layout,
            kernel,
            features,
            pool,
            extent: board.candidates().iter().fold(Extent::EMPTY, Extent::with_point),
            patches: bytemuck::zeroed_box(),
            first: [[0; _]; _],
            active: 0,
            swept: None,
            undos: Vec::new(),
            ply: 0,
        }
    }

    /// The position's score for the side to move.
    pub fn value(&mut self, board: &Board) -> i32 {
        self.outlook(board).value
    }

    pub fn outlook(&mut self, board: &Board) -> Outlook {
        let (second, head) = (self.second_layer(board), self.head(board));
        let score =
            |output| ((logit(output, &second) * i64::from(PER_LOGIT)) >> (2 * LAYER_BITS)) as i32;
        let steps = |output| (score(output) / Outlook::STEP).clamp(0, u8::MAX.into()) as u8;
        let [value, fall, rise] = &head.outputs;
        let value = score(value).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        Outlook { value, fall: steps(fall), rise: steps(rise) }
    }

    /// The chance of a draw, as a share of the most that the win chance leaves room for. `None` if
    /// the network has not learnt it.
    pub fn drawishness(&mut self, board: &Board, plies_left: usize) -> Option<f32> {
        let output = Some(self.head(board).draw).filter(weights::DrawOutput::is_learnt)?;
        let sum = logit(&output.layer, &self.second_layer(board)) as f32
            + output.room as f32 * weights::room(plies_left);
        Some(1.0 / (1.0 + (-sum / (1 << (2 * LAYER_BITS)) as f32).exp()))
    }

    #[inline]
    fn second_layer(&mut self, board: &Board) -> [i16x8; SECOND_UNITS / 8] {
        self.follow(board);
        cast(self.kernel.forward(
            &self.head(board).second,
            cast_ref(&self.first),
            self.active,
            ACTIVATIONS,
        ))
    }

    /// Writes, for each of `moves`, the logit of its being the best, in units of [`PRIOR_SCALE`].
    pub fn priors(&mut self, board: &Board, moves: &[Point], logits: &mut [i32]) {
        self.follow(board);
        let layer = &self.head(board).direction;
        let seen: [[i16; QUARTER]; 6] = cast(self.kernel.forward(
            layer,
            cast_ref(&self.first),
            self.active,
            (i16::MIN, i16::MAX),
        ));
        let [black, white] = [board.to_move() as usize, !board.to_move() as usize];
        let coarse = |side: usize| {
            seen[4 + side].map(|weight| weight.saturating_add(1 << (FINE_BITS - 1)) >> FINE_BITS)
        };
        let [summed, gates] = [0, 1].map(|part| [seen[2 * black + part], seen[2 * white + part]]);
        let direction = cast([summed, gates, [coarse(black), coarse(white)]]);
        self.kernel.project(&self.features, &self.patches, &direction, moves, logits);
        const EXCESS_BITS: u32 = ((ROW_SCALE << LAYER_BITS) / PRIOR_SCALE).ilog2();
        let [last, own_last] = [0, 1].map(|ago| self.offset_biases(board, ago));
        for (logit, point) in zip(logits, moves) {
            let bias = i32::from(last[point.index()]) + i32::from(own_last[point.index()]);
            *logit = (*logit >> EXCESS_BITS) + bias;
        }
    }

    /// What each point's prior gains by its offset from a recent move.
    #[inline]
    fn offset_biases(&self, board: &Board, ago: usize) -> &[i16] {
        let Some(recent) = board.recent_move(ago) else { return &[0; Point::COUNT] };
        let biases = &self.layout.layers(board).offsets[ago];
        &biases[Point::COUNT - recent.index()..][..Point::COUNT]
    }

    #[inline]
    fn head(&self, board: &Board) -> &Head {
        &self.layout.layers(board).head
    }

    /// Brings everything up to the first layer in line with the board.
    #[inline]
    fn follow(&mut self, board: &Board) {
        if self.swept.replace(board.hash()) == Some(board.hash()) {
            return;
        }
        self.rewind(board);
        self.catch_up(board);
        let (centre, patches) = (&self.layout.centre, &mut self.patches);
        let [squares, peaks]: [ByColour; 2] =
            cast(self.kernel.sweep(&self.features, self.extent, centre, patches));
        let [summed, gates]: &[ByColour; 2] = cast_ref(&self.pool);
        // The layers take the side to move first.
        let [own, other] = [board.to_move() as usize, !board.to_move() as usize];
        let limited = |sums: &ByColour, colour: usize| {
            let halves: [u16x8; 2] = cast(sums[colour]);
            let most = u16x8::splat(MAX_ACTIVATION as u16);
            [halves[0].min(most), halves[1].min(most)]
        };
        let inputs = [
            [limited(summed, own), limited(gates, own)],
            [limited(summed, other), limited(gates, other)],
            [limited(&squares, own), limited(&squares, other)],
            [limited(&peaks, own), limited(&peaks, other)],
        ];
        (self.first, self.active) = Default::default();
        for (index, block) in self.layout.layers(board).first_layer().iter().enumerate() {
            let units = self.kernel.forward(block, cast_ref(&inputs), u64::MAX, ACTIVATIONS);
            let [a, b, c, d]: [i32x4; 4] = cast(units);
            let bits = |pairs: i32x4| u64::from(pairs.simd_gt(i32x4::ZERO).to_bitmask());
            self.active |=
                (bits(a) | bits(b) << 4 | bits(c) << 8 | bits(d) << 12) << (index * BLOCK / 2);
            self.first[index] = units;
        }
    }

    /// Goes back to the last position that the board has passed through as well.
    #[inline]
    fn rewind(&mut self, board: &Board) {
        while let Some(undo) = self.undos[..self.ply].last() {
            if undo.reached.is_some() && undo.reached == board.hash_at(self.ply) {
                return;
            }
            self.kernel.restore(&mut self.features, &undo.points[..undo.changed], &undo.features);
            (self.pool, self.extent) = (undo.pool, undo.extent);
            self.ply -= 1;
        }
    }

    #[inline]
    fn catch_up(&mut self, board: &Board) {
        while self.ply < board.ply() {
            if self.undos.len() == self.ply {
                self.add_undo();
            }
            let (undo, (points, changed)) =
                (&mut self.undos[self.ply], board.changed_points_at(self.ply));
            self.ply += 1;
            (undo.points, undo.changed) = (*points, changed);
            (undo.pool, undo.extent) = (self.pool, self.extent);
            if changed > 0 {
                self.extent = self.extent.with_stone(points[0], board.size());
            }
            undo.reached = (self.ply == board.ply()).then(|| board.hash());
            self.kernel.refresh(
                &self.layout.rows,
                board.cells(),
                &undo.points[..undo.changed],
                &mut self.features,
                &mut undo.features,
                &mut self.pool,
            );
        }
    }

    #[cold]
    fn add_undo(&mut self) {
        let (features, points) = ([Vector::zeroed(); MAX_CHANGES], [Point::ORIGIN; MAX_CHANGES]);
        let (pool, extent) = (self.pool, self.extent);
        self.undos.push(Undo { features, points, changed: 0, pool, extent, reached: None });
    }
}

/// An output, at the scale of a bias.
#[inline]
fn logit(output: &OutputLayer, second: &[i16x8; SECOND_UNITS / 8]) -> i64 {
    let weights: [i16x8; SECOND_UNITS / 8] = cast(output.weights);
    let sums: i32x4 = zip(&weights, second).map(|(weights, &inputs)| weights.dot(inputs)).sum();
    i64::from(sums.reduce_add()) + i64::from(output.biases[0])
}

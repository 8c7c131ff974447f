//! The network while it trains, and what it starts from.

use pentad_core::eval::{Network, weights::VIEWS};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    arithmetic::{Row, ZERO},
    integers,
    rows::{self, VIEW_ROWS},
    sharing::Sharing,
};

pub struct Model {
    pub sharing: Sharing,
    pub parts: Vec<Row>,
    /// The rows of the network that training goes on from, to which the parts add.
    pub inherited: Option<Vec<Row>>,
    /// The parts before this one stay as they are.
    pub first_learnt: usize,
    /// Whether rows are rounded as the integers will round them, so that training makes up for it
    /// (quantisation-aware training).
    pub snaps: bool,
}

impl Model {
    pub fn random(seed: u64) -> Self {
        let (sharing, mut rng) = (Sharing::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let parts = sharing.parts.iter().map(|part| random_row(part.spread(), &mut rng)).collect();
        Self { sharing, parts, inherited: None, first_learnt: 0, snaps: true }
    }

    pub fn for_draws_of(network: &Network) -> Self {
        let (sharing, inherited) = (Sharing::new(), Some(integers::dequantise(network)));
        let (parts, first_learnt) = (vec![ZERO; sharing.parts.len()], sharing.first_draw_part);
        Self { sharing, parts, inherited, first_learnt, snaps: true }
    }

    /// Units without weights get no gradient, so a narrow network stays narrow.
    pub fn going_on_from(network: &Network) -> Self {
        Self { first_learnt: 0, ..Self::for_draws_of(network) }
    }

    #[inline(always)]
    pub fn fold(&self, row: usize) -> Row {
        let mut sum = self.inherited.as_ref().map_or(ZERO, |rows| rows[row]);
        for part in self.sharing.parts_of(row) {
            sum += self.parts[part];
        }
        if self.snaps { rows::snapped(row % VIEW_ROWS, sum) } else { sum }
    }

    pub fn fold_all(&self) -> Vec<Row> {
        (0..VIEWS * VIEW_ROWS).map(|row| self.fold(row)).collect()
    }
}

fn random_row(spread: f32, rng: &mut impl Rng) -> Row {
    Row([(); _].map(|()| spread * rng.random_range(-1.0..1.0)))
}

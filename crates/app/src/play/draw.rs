//! The engine's answer to the offer of a draw.

use pentad_core::{
    engine::Control,
    game::{Colour, Position},
    score::rounded,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fault, Limits, Session, analysis::SearchOptions};

#[derive(Deserialize, JsonSchema)]
pub struct DrawOffer {
    /// Who offers the draw: by default, the side to move.
    pub offered_by: Option<Colour>,
}

#[derive(Serialize, JsonSchema)]
pub struct DrawResult {
    /// Whether the other side takes the draw.
    pub accepted: bool,
    /// That side's chance, from 0 to 1. A draw counts half.
    pub win_chance: f64,
}

impl Session {
    /// The engine takes a draw when it stands worse, or when a long game has left it no advantage.
    pub fn answer_draw(
        &mut self,
        position: &Position,
        offer: DrawOffer,
        limits: Limits,
        control: &Control,
    ) -> Result<DrawResult, Fault> {
        let result = self.search(position, limits, &SearchOptions::default(), control, None)?;
        let score = result.lines[0].variation.score;
        let is_to_move = offer.offered_by == Some(!position.to_move());
        let win_chance = if is_to_move { score } else { -score }.win_chance();
        let is_long = position.moves().len() * 4 >= position.size().area();
        let enough = if is_long { 0.6 } else { 0.35 };
        Ok(DrawResult { accepted: win_chance < enough, win_chance: rounded(win_chance) })
    }
}

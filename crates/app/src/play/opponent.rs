//! The engine's part in a game: as the opponent, and as the human's adviser.
//!
//! Thinking changes nothing in the game, so a caller may stop it and drop the result.

use std::time::Duration;

use anyhow::{Result, ensure};
use pentad_core::{
    engine::{Control, Score},
    opening::Action,
};

use super::{DrawOffer, Game, Level};
use crate::{Limits, Session, analysis::SearchOptions, opening::AdviseOptions};

impl Session {
    /// What the opponent does on its turn.
    pub fn reply(&mut self, game: &Game, control: &Control) -> Result<Action> {
        Ok(self.choose(game, game.terms.limits(), Some(game.terms.level), control)?.0)
    }

    /// What the engine would do in the human's place and, after the opening, its score.
    pub fn hint(
        &mut self,
        game: &Game,
        left: Option<Duration>,
        control: &Control,
    ) -> Result<(Action, Option<Score>)> {
        game.ensure_not_over()?;
        self.choose(game, limits_within(game, left), None, control)
    }

    /// Whether the engine takes the draw that the human offers.
    pub fn takes_draw(
        &mut self,
        game: &Game,
        left: Option<Duration>,
        control: &Control,
    ) -> Result<bool> {
        ensure!(game.opening().is_none(), "a draw can be offered after the opening");
        game.ensure_not_over()?;
        let offer = DrawOffer { offered_by: Some(game.human_colour()) };
        Ok(self.answer_draw(game.position(), offer, limits_within(game, left), control)?.accepted)
    }

    fn choose(
        &mut self,
        game: &Game,
        limits: Limits,
        level: Option<Level>,
        control: &Control,
    ) -> Result<(Action, Option<Score>)> {
        let seed = game.terms.seed;
        if let Some(opening) = game.opening() {
            return Ok((self.advise(opening, limits, AdviseOptions { seed }, control)?, None));
        }
        let options = level.map_or_else(SearchOptions::default, |level| level.options(seed));
        let best =
            &self.search(game.position(), limits, &options, control, None)?.lines[0].variation;
        Ok((Action::Place(vec![best.point()]), Some(best.score)))
    }
}

/// The limits of a search on the human's time, which leave them half of it.
fn limits_within(game: &Game, left: Option<Duration>) -> Limits {
    let limits = game.terms.limits();
    Limits { time: limits.time.into_iter().chain(left.map(|left| left / 2)).min(), ..limits }
}

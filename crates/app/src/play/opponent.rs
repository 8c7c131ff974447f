//! The engine's part in a game: as the opponent, and as the human's adviser.
//!
//! Thinking changes nothing in the game, so a caller may stop it and drop the result.

use std::time::Duration;

use anyhow::{Result, ensure};
use pentad_core::{
    engine::{Control, Score},
    opening::Action,
};

use super::Game;
use crate::{Limits, Session, analysis::SearchOptions, opening::AdviseOptions};

impl Session {
    /// What the opponent does on its turn.
    pub fn reply(&mut self, game: &Game, control: &Control) -> Result<Action> {
        Ok(self.choose(game, game.terms.limits(), Some(game.terms.level.strength()), control)?.0)
    }

    /// What the engine would do in the human's place and, after the opening, its score. It leaves
    /// the human half of the time that is `left`.
    pub fn hint(
        &mut self,
        game: &Game,
        left: Option<Duration>,
        control: &Control,
    ) -> Result<(Action, Option<Score>)> {
        game.ensure_not_over()?;
        let mut limits = game.terms.limits();
        limits.time = limits.time.into_iter().chain(left.map(|left| left / 2)).min();
        self.choose(game, limits, None, control)
    }

    /// The engine takes a draw when it stands worse, or when a long game has left it no advantage.
    pub fn takes_draw(
        &mut self,
        game: &Game,
        left: Option<Duration>,
        control: &Control,
    ) -> Result<bool> {
        ensure!(game.opening().is_none(), "a draw can be offered after the opening");
        let (_, humans_score) = self.hint(game, left, control)?;
        let is_long = game.position().moves().len() * 4 >= game.position().size().area();
        let enough = if is_long { 0.6 } else { 0.35 };
        Ok(humans_score.is_some_and(|score| (-score).win_chance() < enough))
    }

    fn choose(
        &mut self,
        game: &Game,
        limits: Limits,
        strength: Option<u8>,
        control: &Control,
    ) -> Result<(Action, Option<Score>)> {
        let seed = game.terms.seed;
        if let Some(opening) = game.opening() {
            return Ok((self.advise(opening, limits, AdviseOptions { seed }, control)?, None));
        }
        let options = SearchOptions { strength, seed, ..SearchOptions::default() };
        let best =
            &self.search(game.position(), limits, &options, control, None)?.lines[0].variation;
        Ok((Action::Place(vec![best.point()]), Some(best.score)))
    }
}

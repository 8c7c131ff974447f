//! The engine's part in a game: as the opponent, and as the human's adviser.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::Game;
use crate::{
    engine::{Control, Engine, Query, Report, Score, Settings},
    game::Position,
    opening::Action,
};

/// Thinking changes nothing in the game, so a caller may stop it and drop the result.
pub struct Session {
    pub game: Game,
    opponent: Engine,
    /// Gives hints and weighs draw offers at full strength, without teaching the opponent.
    adviser: Engine,
    search: Box<Search>,
}

/// A way to search with an engine.
type Search = dyn FnMut(&mut Engine, &Position, &Query, &Control) -> Result<Report> + Send;

impl Session {
    pub fn new(game: Game, mut settings: Settings) -> Self {
        settings.seed = game.terms.seed;
        let (opponent, adviser) = (Engine::new(settings.clone()), Engine::new(settings));
        let search: Box<Search> = Box::new(|engine, position, query, control| {
            Ok(engine.search_with(position, query, control, |_| {})?)
        });
        Self { game, opponent, adviser, search }
    }

    /// Puts another way to search in place of the plain one, such as one that keeps a book.
    pub fn search_by(&mut self, search: Box<Search>) {
        self.search = search;
    }

    /// What the opponent does on its turn.
    pub fn reply(&mut self, control: &Control) -> Result<Action> {
        self.opponent.settings_mut().strength = self.game.terms.level.strength();
        let query = self.game.terms.query();
        Ok(choose(&mut self.opponent, &mut self.search, &self.game, &query, control)?.0)
    }

    /// What the adviser would do in the human's place and, after the opening, its score. It leaves
    /// the human half of the time that is `left`.
    pub fn advise(
        &mut self,
        left: Option<Duration>,
        control: &Control,
    ) -> Result<(Action, Option<Score>)> {
        self.game.ensure_not_over()?;
        let mut query = self.game.terms.query();
        query.analysis = true;
        query.clock.turn = query.clock.turn.into_iter().chain(left.map(|left| left / 2)).min();
        choose(&mut self.adviser, &mut self.search, &self.game, &query, control)
    }

    /// The engine takes a draw when it stands worse, or when a long game has left it no advantage.
    pub fn takes_draw(&mut self, left: Option<Duration>, control: &Control) -> Result<bool> {
        ensure!(self.game.opening().is_none(), "a draw can be offered after the opening");
        let (_, humans_score) = self.advise(left, control)?;
        let position = self.game.position();
        let is_long = position.moves().len() * 4 >= position.size().area();
        Ok(humans_score
            .is_some_and(|score| (-score).win_chance() < if is_long { 0.6 } else { 0.35 }))
    }
}

/// The engine's action for whoever's turn it is and, after the opening, its score.
fn choose(
    engine: &mut Engine,
    search: &mut Search,
    game: &Game,
    query: &Query,
    control: &Control,
) -> Result<(Action, Option<Score>)> {
    if let Some(opening) = game.opening() {
        return Ok((opening.decide(engine, query, control)?, None));
    }
    let report = search(engine, game.position(), query, control)?;
    Ok((Action::Place(vec![report.best_move()]), Some(report.score())))
}

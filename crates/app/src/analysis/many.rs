//! Many games at once, each on a core of its own.

use anyhow::Result;
use pentad_core::{engine::Control, parallel::in_order};
use pentad_records::Record;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Game, Review, ReviewOptions, ReviewResult};
use crate::{Fault, Limits, Session};

/// How to review many games.
pub struct Batch<'a> {
    /// For each search.
    pub limits: Limits,
    /// For each game, beside what its file says.
    pub options: &'a ReviewOptions,
    /// The games that are reviewed at once.
    pub jobs: usize,
    /// The threads of each search.
    pub threads: usize,
    /// Which games to review. The others are only handed on.
    pub wants: &'a (dyn Fn(&Record) -> bool + Sync),
}

/// The review of one game among several.
#[derive(Serialize, JsonSchema)]
pub struct GameReview {
    #[serde(flatten)]
    review: ReviewResult,
    /// The game's number, from 1.
    game: usize,
}

impl GameReview {
    /// The review as data for other programs.
    pub fn of(game: &Game, review: &Review) -> Self {
        Self { review: review.to_result(), game: game.number }
    }
}

impl Session {
    /// Reviews games as they come, and hands each to `collect`, in their order. Each review starts
    /// afresh, so none depends on the jobs. A stop ends the work at the first unfinished one.
    pub fn review_each(
        &self,
        games: impl Iterator<Item = Game> + Send,
        batch: &Batch,
        control: &Control,
        mut collect: impl FnMut(Game, Option<Result<Review, Fault>>) -> Result<()>,
    ) -> Result<()> {
        let (mut settings, knowledge) = (self.settings().clone(), &self.knowledge);
        settings.threads = batch.threads;
        let work = |session: &mut Self, game: Game| {
            let review = (batch.wants)(&game.record).then(|| {
                session.forget();
                let options = game.options(batch.options);
                session.review(game.record.clone(), batch.limits, &options, control, None)
            });
            (game, review)
        };
        let tools = || Self::new(settings.clone(), knowledge.clone());
        in_order(games, batch.jobs, tools, work, |(game, review)| match &review {
            Some(Ok(review)) if review.unreviewed > 0 => Ok(false),
            None if control.is_stopped() => Ok(false),
            _ => collect(game, review).map(|()| true),
        })
    }
}

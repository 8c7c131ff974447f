//! The reviews of one game, and of all the games in a file.

use anyhow::Context;
use pentad_core::engine::Control;
use pentad_records::{FileFormat, Record, Tree};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::files::{MAX_LISTED, Source};
use crate::{
    Fault, FilterOptions, Limits, Listener, Session,
    analysis::{
        Batch, Game, GameReview, ReviewOptions, ReviewResult, ReviewedMove, Totals, as_moves,
    },
    opening::rule_for,
    place::PositionFields,
    played::each_played,
};

#[derive(Deserialize, JsonSchema)]
pub struct OnCancel {
    /// A cancel gives what has been reviewed so far, in place of the error.
    #[serde(default)]
    partial: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct ReviewsResult {
    games: Vec<GameReview>,
    totals: Totals,
    /// What was doubtful, and the games that were passed over or not reached.
    warnings: Vec<String>,
}

impl Session {
    pub(super) fn review_position(
        &mut self,
        place: PositionFields,
        (limits, options, on_cancel): (Limits, ReviewOptions, OnCancel),
        control: &Control,
        listener: Listener<ReviewedMove>,
    ) -> Result<ReviewResult, Fault> {
        let game = place.position_under(options.opening.and_then(rule_for))?;
        let review = self.review(Record::from(&game), limits, &options, control, listener)?;
        let is_wanted = review.unreviewed == 0 || on_cancel.partial;
        is_wanted.then(|| review.to_result()).ok_or_else(Fault::cancelled)
    }

    pub(super) fn review_file(
        &self,
        (source, filter): (Source, FilterOptions),
        (limits, options, on_cancel): (Limits, ReviewOptions, OnCancel),
        control: &Control,
        mut listener: Listener<GameReview>,
    ) -> Result<ReviewsResult, Fault> {
        let (games, warnings) = read(source, &filter, control)?;
        let mut result = ReviewsResult { games: Vec::new(), totals: Totals::default(), warnings };
        let (jobs, count, mut reached) = (self.settings().threads, games.len(), 0);
        let batch = Batch { limits, options: &options, jobs, threads: 1, wants: &|_| true };
        let reviewed = self.review_each(games.into_iter(), &batch, control, |game, review| {
            reached += 1;
            match review {
                Some(Ok(review)) => {
                    let reviewed = GameReview::of(&game, &review);
                    listener.iter_mut().for_each(|hear| hear(&reviewed));
                    result.totals.add(&review);
                    result.games.push(reviewed);
                }
                Some(Err(fault)) => result.warnings.push(format!("game {}: {fault}", game.number)),
                None => {}
            }
            Ok(())
        });
        reviewed.map_err(Fault::failed)?;
        if reached < count {
            on_cancel.partial.then_some(()).ok_or_else(Fault::cancelled)?;
            result.warnings.push(format!("cancelled after {reached} of {count} games"));
        }
        Ok(result)
    }
}

/// The games that pass the filter, one at least, and warnings about the file.
fn read(
    source: Source,
    filter: &FilterOptions,
    control: &Control,
) -> Result<(Vec<Game>, Vec<String>), Fault> {
    let (filter, mut games, mut errors, mut good) = (filter.filter()?, Vec::new(), Vec::new(), 0);
    let mut number = 0;
    let mut take = |tree: anyhow::Result<Tree>, format: Option<FileFormat>, field| {
        Fault::if_stopped(control)?;
        number += 1;
        let game = tree.and_then(|tree| {
            let record = tree.record().with_context(|| format!("game {number}"))?;
            Ok(Game { number, record: as_moves(record, format), tree })
        });
        good += usize::from(game.is_ok());
        match game {
            Ok(game) if filter.as_ref().is_none_or(|it| it.accepts(&game.tree)) => games.push(game),
            Ok(_) => {}
            Err(error) => errors.push(format!("{error:#}")),
        }
        match games.len() + errors.len() {
            ..=MAX_LISTED => Ok(()),
            _ => Err(Fault::in_field(field, format_args!("over the limit of {MAX_LISTED} games"))),
        }
    };
    let (field, mut warnings) = if let Some((bytes, name, field)) = source.match_results() {
        let read = each_played(&bytes[..], name.into(), |tree| Ok(take(tree, None, field)?));
        read.map_err(|fault| fault.downcast().unwrap_or_else(Fault::failed))?;
        (field, Vec::new())
    } else {
        let (mut trees, field) = source.trees()?;
        let format = Some(trees.format());
        trees.try_for_each(|tree| take(tree.map_err(Into::into), format, field))?;
        (field, trees.warnings().iter().map(ToString::to_string).collect())
    };
    match errors.first() {
        Some(error) if good == 0 => Err(Fault::in_field(field, error)),
        _ if games.is_empty() => {
            Err(Fault::in_field(field, format_args!("none of the {good} games passes the filters")))
        }
        _ => {
            warnings.extend(errors);
            Ok((games, warnings))
        }
    }
}

use std::num::NonZero;

use pentad_core::analysis::Review;
use pentad_records::Record;
use serde::{Deserialize, Serialize};

use super::{
    recast,
    search::{Variation, search},
};
use crate::{
    answer::{Blame, Fault},
    handler::{Caller, Handler},
    place::{About, Depth, Limits, Place},
    words::{Colour, Move, Outcome},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Span {
    /// The number of the first move to review.
    from: Option<NonZero<u16>>,
}

/// The object of `pentad analyze --review --json`, without the players.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReviewResult {
    #[serde(flatten)]
    about: About,
    moves: Vec<Move>,
    result: Option<Outcome>,
    review: Vec<ReviewedMove>,
}

/// One move, beside the best one. As progress, these come from the last move to the first.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReviewedMove {
    /// From 1. Passes and a setup's stones have no number.
    number: usize,
    colour: Colour,
    played: Variation,
    best: Variation,
    verdict: Option<Verdict>,
    /// Whether the move wins, but the best one wins much faster.
    slow_win: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Mistake,
    Blunder,
    MissedWin,
    Forbidden,
}

pub fn run(
    Handler { engine, book, .. }: &mut Handler,
    caller: &mut Caller,
    place: Place,
    limits: Limits,
    depth: Depth,
    Span { from }: Span,
) -> Result<ReviewResult, Fault> {
    let record = Record::from(&place.position()?);
    let (first, last) = (from.map_or(1, |from| from.get().into()), record.moves.len());
    if first > last {
        let field = if from.is_some() { "from" } else { "position" };
        let cause = format!("nothing to review from move {first}: the game has {last} moves");
        return Err(Fault::in_field(field, cause));
    }
    let (control, mut failure) = (caller.control, None);
    let search = &mut |position: &_, query: &_| {
        if control.is_stopped() {
            return None;
        }
        let report = search(book.as_deref(), engine, position, query, control, &mut |_| {});
        report.map_err(|fault| failure = Some(fault)).ok()
    };
    let mut query = limits.query(depth);
    query.shortest = true;
    let review = Review::by(record, first, search, &query, |reviewed| {
        // A verdict from a search that was cut short would be a false one.
        if !control.is_stopped() {
            recast::<ReviewedMove>(reviewed).iter().for_each(|progress| caller.report(progress));
        }
    });
    caller.check_cancelled()?;
    failure.map_or(Ok(()), Err)?;
    recast(review.blame("position")?.to_json())
}

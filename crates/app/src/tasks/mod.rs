//! Every task, with its fields and its result. A field's comment is its text in the schema.

mod book;
pub mod files;
mod info;
mod opening;
mod review;
mod search;
mod solve;
mod status;
pub mod strategy;
mod tree;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    answer::{Answer, Fault, Id},
    fields::Fields,
    handler::{Caller, Handler},
    place::{Depth, Limits, Place},
};

/// Each line has a task's variant and name, whether it thinks, the function that runs it with the
/// structs that hold its fields, its result, and its progress.
macro_rules! tasks {
    ($(
        #[doc = $doc:literal]
        $variant:ident $name:literal, thinks: $thinks:literal,
        $($run:ident)::+($($part:ident: $fields:ty),*) -> $result:ty, $progress:ty;
    )*) => {
        pub enum Task {
            $(#[doc = $doc] $variant { $($part: Box<$fields>),* },)*
        }

        impl Task {
            pub fn take(name: &str, fields: &mut Fields) -> Result<Self, Fault> {
                match name {
                    $($name => Ok(Self::$variant { $($part: fields.take()?),* }),)*
                    _ => Err(unknown(name, &[$($name),*])),
                }
            }

            pub fn thinks(&self) -> bool {
                match self {
                    $(Self::$variant { .. } => $thinks,)*
                }
            }

            /// The line with the result.
            pub fn run(self, handler: &mut Handler, caller: &mut Caller) -> Result<String, Fault> {
                match self {
                    $(Self::$variant { $($part),* } => {
                        let result: $result = $($run)::+(handler, caller, $(*$part),*)?;
                        Ok(Answer::Result(result).line(caller.id))
                    })*
                }
            }

            #[cfg(test)]
            pub fn describe(schema: &mut crate::schema::Draft) {
                $(
                    let parts = vec![$(crate::schema::Draft::fields::<$fields>(schema)),*];
                    schema.task::<$result, $progress>(stringify!($variant), $doc, parts);
                )*
            }
        }
    };
}

tasks! {
    /// What this engine is and has.
    Info "info", thinks: false, info::run() -> info::InfoResult, ();
    /// The side to move, the outcome, and the legal and forbidden points.
    Status "status", thinks: false, status::run(place: Place) -> status::StatusResult, ();
    /// The best moves, or with `strength` an opponent's move.
    Search "search", thinks: true,
        search::run(place: Place, limits: Limits, depth: Depth, wish: search::Wish)
        -> search::SearchResult, search::SearchResult;
    /// Each move of a game beside the best one. The limits hold for each search.
    Review "review", thinks: true,
        review::run(place: Place, limits: Limits, depth: Depth, span: review::Span)
        -> review::ReviewResult, review::ReviewedMove;
    /// A forced win for the side to move, with its proof.
    Solve "solve", thinks: true,
        solve::solve(place: Place, limits: Limits, means: solve::Means) -> solve::SolveResult, ();
    /// The win that the opponent threatens, and the moves that stop it.
    Defend "defend", thinks: true,
        solve::defend(place: Place, limits: Limits, means: solve::Means) -> solve::DefendResult, ();
    /// Black's next move in a proved strategy that wins from the empty board.
    Strategy "strategy", thinks: true, strategy::run(place: Place) -> strategy::StrategyResult, ();
    /// Where an opening rule stands after some actions.
    Opening "opening", thinks: false,
        opening::state(so_far: opening::SoFar) -> opening::OpeningResult, ();
    /// The engine's next action under an opening rule.
    Advise "advise", thinks: true,
        opening::advise(so_far: opening::SoFar, limits: Limits, depth: Depth, luck: opening::Luck)
        -> opening::AdviseResult, ();
    /// The games in a file of any format, and one of them as a tree.
    Read "read", thinks: false,
        files::read(source: files::Source, pick: files::Pick) -> files::ReadResult, ();
    /// A file, or a tree, in another format.
    Convert "convert", thinks: false,
        files::convert(source: files::Source, order: files::Order) -> files::ConvertResult, ();
    /// What the book knows of a position and its moves.
    Book "book", thinks: false, book::run(place: Place) -> book::BookResult, ();
    /// Ends a request to `pentad serve` that waits or runs.
    Cancel "cancel", thinks: false, cancel(target: Target) -> CancelResult, ();
}

fn unknown(name: &str, names: &[&str]) -> Fault {
    let name: String = name.chars().take(24).collect();
    Fault::in_field("task", format_args!("{name:?} is not a task: choose {}", names.join(", ")))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Target {
    /// The `id` of the request to end.
    pub target: Id,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CancelResult {
    /// Whether such a request was still waiting or running.
    pub found: bool,
}

/// A handler runs one request at a time, so it has no other. Whoever queues them looks first.
fn cancel(_: &mut Handler, _: &mut Caller, _: Target) -> Result<CancelResult, Fault> {
    Ok(CancelResult { found: false })
}

/// What a command prints, as the type that this interface promises for it.
fn recast<T: DeserializeOwned>(printed: impl Serialize) -> Result<T, Fault> {
    serde_json::to_value(printed).and_then(serde_json::from_value).map_err(Fault::failed)
}

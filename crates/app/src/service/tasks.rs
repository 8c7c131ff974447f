//! Every task, with its fields and its result. A field's comment is its text in the schema.

use std::time::Duration;

use pentad_core::{
    engine::Control,
    game::{Rule, Size},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Fields, Id, MAX_REQUEST_BYTES, VERSION, files, reviews};
#[cfg(not(target_family = "wasm"))]
use crate::book::StudyOptions;
use crate::{
    Fault, FilterOptions, Limits, Session,
    analysis::{
        GameReview, ReviewOptions, ReviewResult, ReviewedMove, SearchOptions, SearchResult,
    },
    diagram::{DiagramOptions, DiagramResult},
    opening::{AdviseOptions, AdviseResult, OpeningActions, OpeningResult},
    place::PositionFields,
    play::{DrawOffer, DrawResult, Rung},
    prove::{ProveOptions, ProveResult, StrategyResult},
    report::{Report, ReportOptions, ResultFiles},
    solve::{DefendResult, Question, SolveGoal, SolveResult},
    status::StatusResult,
};

/// For a request that names no limit.
const TIME: Duration = Duration::from_secs(1);

/// The first line names what every task may use. Each task then has its variant and name, whether
/// it thinks, the structs that hold its fields, its result, its progress, and its work.
macro_rules! tasks {
    (|$session:ident, $control:ident, $listener:ident| $(
        #[doc = $doc:literal] $(#[cfg($where:meta)])?
        $variant:ident $name:literal, thinks: $thinks:literal,
        ($($part:ident: $fields:ty),*) -> $result:ty, $progress:ty $work:block
    )*) => {
        pub(super) enum RequestedTask {
            $($(#[cfg($where)])? $variant { $($part: Box<$fields>),* },)*
        }

        impl RequestedTask {
            pub fn take(name: &str, fields: &mut Fields) -> Result<Self, Fault> {
                match name {
                    $($(#[cfg($where)])? $name => Ok(Self::$variant { $($part: fields.take()?),* }),)*
                    _ => Err(unknown(name, &[$($(#[cfg($where)])? $name),*])),
                }
            }

            pub fn thinks(&self) -> bool {
                match self {
                    $($(#[cfg($where)])? Self::$variant { .. } => $thinks,)*
                }
            }

            /// The line with the result.
            #[allow(unused_variables, reason = "most tasks have no progress")]
            pub fn run(
                self,
                $session: &mut Session,
                $control: &Control,
                id: Option<&Id>,
                say: Option<&mut dyn FnMut(String)>,
            ) -> Result<String, Fault> {
                match self {
                    $($(#[cfg($where)])? Self::$variant { $($part),* } => {
                        let mut hear = say.map(|say| |it: &$progress| say(Answer::Progress(it).line(id)));
                        let $listener = hear.as_mut().map(|it| it as &mut dyn FnMut(&$progress));
                        $(let $part = *$part;)*
                        let result: $result = $work;
                        Ok(Answer::Result(result).line(id))
                    })*
                }
            }

            #[cfg(test)]
            pub fn describe(schema: &mut super::schema::SchemaDraft) {
                $(
                    let parts = vec![$(super::schema::SchemaDraft::fields::<$fields>(schema)),*];
                    schema.task::<$result, $progress>(stringify!($variant), $doc, parts);
                )*
            }
        }
    };
}

tasks! { |session, control, listener|
    /// What this engine is and has.
    Info "info", thinks: false, () -> InfoResult, () { InfoResult::of(session) }
    /// The side to move, the outcome, and the legal and forbidden points.
    Status "status", thinks: false, (place: PositionFields) -> StatusResult, () {
        StatusResult::of(&place.position()?)
    }
    /// The best moves, or with `rung` or `strength` an opponent's move.
    Search "search", thinks: true,
    (place: PositionFields, limits: Limits, options: SearchOptions) -> SearchResult, SearchResult {
        session.search(&place.position()?, limits.or_time(TIME), &options, control, listener)?
    }
    /// The engine's answer to the offer of a draw.
    Draw "draw", thinks: true, (place: PositionFields, limits: Limits, offer: DrawOffer) -> DrawResult, () {
        session.answer_draw(&place.position()?, offer, limits.or_time(TIME), control)?
    }
    /// Each move of a game beside the best one. The limits hold for each search.
    Review "review", thinks: true,
    (place: PositionFields, limits: Limits, options: ReviewOptions, on_cancel: reviews::OnCancel)
    -> ReviewResult, ReviewedMove {
        session.review_position(place, (limits.or_time(TIME), options, on_cancel), control, listener)?
    }
    /// The review of each game in a file, and totals by player.
    Reviews "reviews", thinks: true,
    (source: files::Source, filter: FilterOptions, limits: Limits, options: ReviewOptions,
    on_cancel: reviews::OnCancel) -> reviews::ReviewsResult, GameReview {
        session.review_file((source, filter), (limits.or_time(TIME), options, on_cancel), control, listener)?
    }
    /// A forced win for the side to move, with its proof.
    Solve "solve", thinks: true, (place: PositionFields, question: Question, more: All) -> SolveResult, () {
        let goal = if more.all { SolveGoal::AllWins } else { SolveGoal::Win };
        (&session.solver.solve(place.position()?, goal, question.or_time(TIME), control)?).into()
    }
    /// The win that the opponent threatens, and the moves that stop it.
    Defend "defend", thinks: true, (place: PositionFields, question: Question, more: Why) -> DefendResult, () {
        let goal = if more.why { SolveGoal::Refutations } else { SolveGoal::Defences };
        (&session.solver.solve(place.position()?, goal, question.or_time(TIME), control)?).into()
    }
    /// A strategy for the side to move, for a win that needs many quiet moves.
    Prove "prove", thinks: true, (place: PositionFields, options: ProveOptions) -> ProveResult, () {
        let options = ProveOptions { time: options.time.or(Some(TIME)), ..options };
        let root = place.position()?;
        ProveResult::of(session.prove(&root, &options, control, |_| {})?.0, &root, control)
    }
    /// The next move in a proved strategy.
    Strategy "strategy", thinks: true, (place: PositionFields) -> StrategyResult, () {
        StrategyResult { point: session.follow_strategy(&place.position()?, control)? }
    }
    /// Where an opening rule stands after some actions.
    Opening "opening", thinks: false, (actions: OpeningActions) -> OpeningResult, () {
        OpeningResult::of(&actions.replay()?)
    }
    /// The engine's next action under an opening rule.
    Advise "advise", thinks: true,
    (actions: OpeningActions, limits: Limits, options: AdviseOptions) -> AdviseResult, () {
        let action = session.advise(&actions.replay()?, limits.or_time(TIME), options, control)?;
        AdviseResult { action: action.to_string() }
    }
    /// A score for each action that an opening rule allows in a position.
    #[cfg(not(target_family = "wasm"))]
    Study "study", thinks: true,
    (place: PositionFields, limits: Limits, options: StudyOptions, announced: pentad_book::Announced)
    -> pentad_book::StudyResult, () {
        let rule = crate::opening::rule_for(options.opening);
        let (position, limits) = (place.position_under(rule)?, limits.or_time(TIME));
        let advice = session.study(&position, &announced, limits, &options, control, None)?;
        advice.ok_or_else(|| Fault::in_field("position", "the opening is over"))?.to_result()
    }
    /// The games in a file of any format, and one of them as a tree.
    Read "read", thinks: false, (source: files::Source, pick: files::Pick) -> files::ReadResult, files::ReadProgress {
        files::read(source, pick, control, listener)?
    }
    /// A file, or a tree, in another format.
    Convert "convert", thinks: false,
    (source: files::Source, options: files::ConvertOptions) -> files::ConvertResult, () {
        files::convert(source, options, control)?
    }
    /// The standings of a tournament, and why its games were lost.
    Report "report", thinks: false, (files: ResultFiles, options: ReportOptions) -> Report, () {
        Report::of_texts(files, &options)?
    }
    /// A position as SVG and as text.
    Diagram "diagram", thinks: false, (place: PositionFields, options: DiagramOptions) -> DiagramResult, () {
        let position = place.position()?;
        let diagram = options.draw(&position)?;
        DiagramResult { svg: diagram.svg(), text: diagram.text() }
    }
    /// What the book knows of a position and its moves.
    #[cfg(not(target_family = "wasm"))]
    Book "book", thinks: false, (place: PositionFields) -> pentad_book::Page, () {
        session.knowledge.page(&place.position()?)?
    }
    /// Ends a request to `pentad serve` that waits or runs.
    Cancel "cancel", thinks: false, (target: Target) -> CancelResult, () {
        CancelResult { found: false } // A session has no other request. Whoever queues them looks first.
    }
}

fn unknown(name: &str, names: &[&str]) -> Fault {
    let name: String = name.chars().take(24).collect();
    Fault::in_field(
        "task",
        format_args!("{name:?} is not a task here: choose {}", names.join(", ")),
    )
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct All {
    /// List every first move that wins.
    #[serde(default)]
    all: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Why {
    /// Give the refutation of each move that loses.
    #[serde(default)]
    why: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Target {
    /// The `id` of the request to end.
    pub target: Id,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct CancelResult {
    /// Whether such a request was still waiting or running.
    pub found: bool,
}

#[derive(Serialize, JsonSchema)]
struct InfoResult {
    /// The version of the interface.
    version: u32,
    /// The version of Pentad.
    pentad: &'static str,
    /// The threads that search together.
    threads: usize,
    /// Whether there is a book.
    book: bool,
    /// The highest `rung` of a search.
    rungs: u8,
    /// The rules and sizes of which the book has positions.
    book_boards: Vec<BookBoard>,
    /// Where the task `strategy` wins for Black.
    strategies: Vec<SolvedBoard>,
    max_request_bytes: usize,
}

/// A game that Black is proved to win from the empty board.
#[derive(Serialize, JsonSchema)]
struct SolvedBoard {
    rule: Rule,
    size: Size,
}

#[derive(Serialize, JsonSchema)]
struct BookBoard {
    rule: Rule,
    size: Size,
}

impl InfoResult {
    fn of(session: &Session) -> Self {
        let boards = session.knowledge.book_boards().into_iter();
        let roots = session.shipped.roots().into_iter();
        Self {
            version: VERSION,
            pentad: env!("CARGO_PKG_VERSION"),
            threads: session.settings().threads,
            book: session.knowledge.has_book(),
            rungs: Rung::COUNT,
            book_boards: boards.map(|(rule, size)| BookBoard { rule, size }).collect(),
            strategies: roots.map(|it| SolvedBoard { rule: it.rule(), size: it.size() }).collect(),
            max_request_bytes: MAX_REQUEST_BYTES,
        }
    }
}

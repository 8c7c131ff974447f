//! A whole game, move by move.
//!
//! The review runs from the last move to the first. The move played takes its score from the
//! position after it, which is known by then, so each search need only find the best other move.

use pentad_core::{
    engine::Control,
    game::{Colour, GameError, Move, Outcome, Point, Position},
    opening::OpeningRule,
};
use pentad_records::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Phase, Puzzle, ReviewedMove, Standing, Tally, Verdict, judge::Judge, opening_rule};
use crate::{Fault, Limits, Listener, OpeningName, Session, fault::Blame, place::About};

/// A player with this win chance is still in the game.
const IN_THE_GAME: f64 = 0.25;
/// A loser who never has this win chance after a set opening has that opening to blame.
const FIGHTING_CHANCE: f64 = 0.1;

/// Which moves to review, and how.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ReviewOptions {
    /// The number of the first one.
    pub from: Option<usize>,
    /// The opening rule, by which the first five moves are judged.
    pub opening: Option<OpeningRule>,
    /// So many of the first moves were given, and get no marks.
    pub set_opening: Option<usize>,
    /// Make puzzles of the missed wins that have one solution.
    pub puzzles: bool,
}

/// The object of `pentad analyze --review --json`.
#[derive(Serialize, JsonSchema)]
pub struct ReviewResult {
    #[serde(flatten)]
    about: About,
    moves: Vec<Move>,
    black: Option<String>,
    white: Option<String>,
    result: Option<Outcome>,
    /// The number of the loser's move that decided the game.
    decided_at: Option<usize>,
    players: Tallies,
    opening_name: Option<OpeningName>,
    opening_rule: Option<OpeningRule>,
    /// The first moves that were given.
    set_opening: usize,
    /// Null without a book.
    book: Option<BookExit>,
    /// The moves that a stop left out. They are the earliest ones.
    unreviewed: usize,
    puzzles: Vec<Puzzle>,
    review: Vec<ReviewedMove>,
}

#[derive(Serialize, JsonSchema)]
struct Tallies {
    black: Tally,
    white: Tally,
}

/// Where a game left the book.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct BookExit {
    /// The number of the move that left it, unless the whole game is in the book.
    pub left_at: Option<usize>,
    /// The book's own moves there, best first.
    pub instead: Vec<Point>,
}

/// A game and the engine's opinion of its moves.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game, up to the move that ended it.
    pub record: Record,
    /// The moves reviewed, in order. They run to the game's end.
    pub moves: Vec<ReviewedMove>,
    /// The moves before those that a stop left out.
    pub unreviewed: usize,
    /// The name of the first three moves.
    pub opening_name: Option<OpeningName>,
    /// The rule by which the first moves were judged.
    pub opening_rule: Option<OpeningRule>,
    /// The first moves that were given.
    pub set_opening: usize,
    /// Where the game left the book, if there is one.
    pub book: Option<BookExit>,
    /// In the order of their moves, if they were asked for.
    pub puzzles: Vec<Puzzle>,
}

impl Session {
    /// Reviews a game. The limits hold for each search, and each move is progress, from the last.
    /// After a stop, the review has the moves that it got to.
    pub fn review(
        &mut self,
        mut record: Record,
        limits: Limits,
        options: &ReviewOptions,
        control: &Control,
        mut listener: Listener<ReviewedMove>,
    ) -> Result<Review, Fault> {
        let mut position = play_to_the_end(&record).blame("position")?;
        let Record { moves, passes, .. } = Record::from(&position);
        (record.moves, record.passes) = (moves, passes);
        let (first, mut number) = (options.from.unwrap_or(1).max(1), record.moves.len());
        if first > number {
            let field = if options.from.is_some() { "from" } else { "position" };
            let cause = format!("nothing to review from move {first}: the game has {number} moves");
            return Err(Fault::in_field(field, cause));
        }
        let opening_rule = options.opening.filter(|_| position.start().is_initial());
        let set_opening = options.set_opening.unwrap_or(0).min(number);
        let (opening_name, book) = (OpeningName::of(&position), self.knowledge.exit(&position));
        // A book that took in the games under review could not tell where they left it.
        let knowledge = self.knowledge.for_reading();
        let searcher = self.analyst().knowing(&knowledge);
        let mut judge = Judge { searcher, query: limits.query(), control };
        let mut reply = judge.best(&position, &[]);
        let (mut moves, mut puzzles) = (Vec::new(), Vec::new());
        while number >= first
            && let Some(turn) = position.take_back()
        {
            let Move::Play(point) = turn else {
                reply = judge.best(&position, &[]);
                continue;
            };
            let plain = judge.review(&position, number, point, reply.as_ref());
            reply = Some(plain.best.clone());
            let is_opening = number <= opening_rule::MOVES && position.is_plain_game();
            let reviewed = match opening_rule.filter(|_| is_opening) {
                _ if number <= set_opening => plain.excused(Phase::Set),
                Some(rule) => judge.under_rule(rule, &position, &plain),
                None => plain,
            };
            let makes_puzzle = options.puzzles && reviewed.verdict == Some(Verdict::MissedWin);
            let puzzle = makes_puzzle.then(|| Puzzle::of(&position, number, control)).flatten();
            if control.is_stopped() {
                break; // A search that was cut short gives a false verdict.
            }
            listener.iter_mut().for_each(|hear| hear(&reviewed));
            moves.push(reviewed);
            puzzles.extend(puzzle);
            number -= 1;
        }
        moves.reverse();
        puzzles.reverse();
        let unreviewed = number + 1 - first;
        Ok(Review {
            record,
            moves,
            unreviewed,
            opening_name,
            opening_rule,
            set_opening,
            book,
            puzzles,
        })
    }
}

impl Review {
    /// The move with this number, if it was reviewed.
    pub fn numbered(&self, number: usize) -> Option<&ReviewedMove> {
        self.moves.get(number.checked_sub(self.moves.first()?.number)?)
    }

    /// A side's name, or else its colour.
    pub fn player(&self, side: Colour) -> String {
        let name = [&self.record.black, &self.record.white][side as usize];
        name.clone().unwrap_or_else(|| side.to_string())
    }

    /// How well a side played.
    pub fn tally(&self, side: Colour) -> Tally {
        Tally::of(&self.moves, side)
    }

    /// The loser's costliest move since the loser was last in the game. There is none if the board
    /// does not show the result, as after a loss on time, if no move is to blame, or if that move
    /// may have come before those that were reviewed.
    pub fn deciding_move(&self) -> Option<&ReviewedMove> {
        let has_other_cause = self.is_result_off_the_board() || self.is_lost_by_set_opening();
        let loser = self.loser().filter(|_| !has_other_cause)?;
        let own = || self.moves.iter().filter(|it| it.colour == loser);
        let since = own().rfind(|it| it.best.score.win_chance() >= IN_THE_GAME);
        let since = since.map(|it| it.number).or(self.has_all_play_of(loser).then_some(0))?;
        own()
            .filter(|it| it.number >= since && it.standing != Standing::Lost && it.given_away > 0.0)
            .filter(|it| it.phase == Phase::Play || it.verdict.is_some())
            .max_by(|one, other| one.given_away.total_cmp(&other.given_away))
    }

    /// Whether the loser was still in the game at its end, as after a loss on time.
    pub fn is_result_off_the_board(&self) -> bool {
        self.loser().zip(self.moves.last()).is_some_and(|(loser, last)| {
            let chance = last.played.score.win_chance();
            (if last.colour == loser { chance } else { 1.0 - chance }) >= IN_THE_GAME
        })
    }

    /// Whether the set opening left the loser next to no chance, and none came later.
    pub fn is_lost_by_set_opening(&self) -> bool {
        let had_a_chance = |loser| {
            let mut own = self.moves.iter().filter(|it| it.colour == loser);
            own.any(|it| it.phase != Phase::Set && it.best.score.win_chance() >= FIGHTING_CHANCE)
        };
        let loser = self.loser().filter(|_| self.set_opening > 0);
        loser.is_some_and(|loser| self.has_all_play_of(loser) && !had_a_chance(loser))
    }

    /// Whether the review reaches back to a side's first move after any set opening.
    fn has_all_play_of(&self, side: Colour) -> bool {
        let first = self.moves.iter().find(|it| it.colour == side);
        first.is_some_and(|it| it.number <= self.set_opening + 2)
    }

    /// By the result, or without one by a forced win at the end.
    fn loser(&self) -> Option<Colour> {
        let last = self.moves.last()?;
        match self.record.outcome {
            Some(Outcome::Win(winner)) => Some(!winner),
            Some(Outcome::Draw) => None,
            None if last.played.score.win_in().is_some() => Some(!last.colour),
            None => last.played.score.loss_in().map(|_| last.colour),
        }
    }

    /// The review as data for other programs.
    pub fn to_result(&self) -> ReviewResult {
        let game = self.record.position().expect("a reviewed game has been played through");
        let [black, white] = Colour::BOTH.map(|side| self.tally(side));
        ReviewResult {
            about: About::of(&game),
            moves: game.history(),
            black: self.record.black.clone(),
            white: self.record.white.clone(),
            result: self.record.outcome,
            decided_at: self.deciding_move().map(|reviewed| reviewed.number),
            players: Tallies { black, white },
            opening_name: self.opening_name,
            opening_rule: self.opening_rule,
            set_opening: self.set_opening,
            book: self.book.clone(),
            unreviewed: self.unreviewed,
            puzzles: self.puzzles.clone(),
            review: self.moves.clone(),
        }
    }
}

/// The position at the first winning row: moves that a file has after it mean nothing.
fn play_to_the_end(record: &Record) -> Result<Position, GameError> {
    let mut position = record.start().position()?;
    for turn in record.history() {
        let colour = position.to_move();
        position.make(turn)?;
        if turn.point().is_some_and(|point| position.wins(point, colour)) {
            break;
        }
    }
    Ok(position)
}

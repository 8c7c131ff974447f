//! The game as the human sees it, in words and marks.

use crate::{
    play::Game,
    status::{NonWinningRow, RowFlaw},
};
use pentad_core::{
    engine::Score,
    game::{Colour, Move, Outcome, Point, Position, Setup, format_moves},
    opening::{Action, Choice, Opening},
};
use pentad_records::picture::Diagram;

/// Everything that a console shows.
pub struct GameView {
    pub title: String,
    pub position: Position,
    /// What happened since the human last typed, and what to do now.
    pub notes: Vec<String>,
    /// Whether a click may be one of several, and so must not end the line.
    pub takes_several_points: bool,
    marks: Vec<(Point, char)>,
    has_colour: bool,
}

impl GameView {
    pub fn new(game: &Game, notes: &[String], hint: &[Point], has_colour: bool) -> Self {
        let offers = game.opening().map(Opening::offers).unwrap_or_default();
        let marks = hint.iter().map(|&point| (point, '?'));
        let choices = game.opening().map(Opening::choices).unwrap_or_default();
        let is_several =
            |choice: &Choice| matches!(choice, Choice::Place(2..) | Choice::Offer(2..));
        Self {
            title: title(game, has_colour),
            has_colour,
            position: game.position().clone(),
            notes: notes.to_vec(),
            takes_several_points: choices.iter().any(is_several),
            marks: marks.chain(offers.iter().map(|&point| (point, '+'))).collect(),
        }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn board(&self, cursor: Option<Point>) -> String {
        let diagram = Diagram::new(&self.position).colour(self.has_colour);
        diagram.marks(self.marks.iter().copied()).cursor(cursor).text()
    }
}

fn title(game: &Game, has_colour: bool) -> String {
    let position = game.position();
    let opening =
        game.conditions().opening.map(|opening| format!(", {opening}")).unwrap_or_default();
    let stone = match (has_colour, game.human_colour()) {
        (true, _) => "",
        (false, Colour::Black) => " (X)",
        (false, Colour::White) => " (O)",
    };
    format!(
        "{} {}x{}{opening}, {}. You are {}{stone}{}.",
        position.rule(),
        position.size().width(),
        position.size().height(),
        game.terms.level.title(),
        game.human_colour(),
        if game.opening().is_some() { " for now" } else { "" },
    )
}

/// How the game ended, if it has.
pub fn verdict(game: &Game) -> Option<String> {
    let (outcome, reason) = game.result()?;
    Some(match outcome {
        Outcome::Win(colour) if colour == game.human_colour() => format!("{reason}. You win!"),
        Outcome::Win(_) => format!("{reason}. Pentad wins."),
        Outcome::Draw => format!("{reason}. Nobody wins."),
    })
}

/// What the human may do now.
pub fn question(game: &Game) -> String {
    if let Some(verdict) = verdict(game) {
        return format!("{verdict} You can ask for a rematch, undo, save or quit.");
    }
    let Some(opening) = game.opening() else {
        return format!("Your move as {}.", game.human_colour());
    };
    let choices = opening.choices().into_iter().map(|choice| explain(opening, choice));
    sentence(&choices.collect::<Vec<_>>().join(",\nor "))
}

fn explain(opening: &Opening, choice: Choice) -> String {
    let colour = opening.position().to_move();
    let square = |number| match opening.central_square(number) {
        Some([low, high]) if low == high => format!(" on {low}"),
        Some([low, high]) => format!(" within {low}-{high}"),
        None => String::new(),
    };
    match choice {
        Choice::Place(1) => {
            format!("play a move as {colour}{}", square(opening.position().moves().len() + 1))
        }
        Choice::Place(2) => "type two points, White and Black, and let Pentad pick a colour".into(),
        Choice::Place(_) => {
            format!("type three points: Black{}, White{}, Black{}", square(1), square(2), square(3))
        }
        Choice::Swap => format!("type swap to take {}", !colour),
        Choice::Declare(most) => format!("type how many fifth moves Black must offer, 1 to {most}"),
        Choice::Offer(1) => "type a point to offer as the fifth move".into(),
        Choice::Offer(count) => format!("type {count} points to offer as fifth moves"),
        _ => format!("choose Black's fifth move from {}", Action::Place(opening.offers().to_vec())),
    }
}

/// A position as a command takes it.
pub fn arguments(position: &Position) -> String {
    let game = format!("--rule {} --size {}", position.rule(), position.size());
    if position.is_plain_game() {
        return format!("{game} {}", format_moves(position.moves()));
    }
    let Setup { black, white, to_move, .. } = position.into();
    let [black, white] =
        [black, white].map(|stones| shell_words::quote(&format_moves(&stones)).into_owned());
    format!(
        "{game} --black {black} --white {white} --to-move {}",
        to_move.to_string().to_lowercase()
    )
}

/// What the engine did.
pub fn announcement(action: &Action) -> String {
    match action {
        Action::Place(_) => format!("Pentad plays {action}."),
        Action::Swap => "Pentad swaps colours.".into(),
        Action::Declare(count) => format!("Pentad declares {count} as the number of fifth moves."),
        Action::Offer(points) => format!("Pentad offers {}.", Action::Place(points.clone())),
        Action::Choose(point) => format!("Pentad chooses {point}."),
        other => format!("Pentad: {other}."),
    }
}

/// Why the last move, which made five or more in a row, has not won.
pub fn rows_that_do_not_win(position: &Position) -> Vec<String> {
    let last = position.last_move().and_then(Move::point).filter(|_| position.outcome().is_none());
    let is_new = |row: &NonWinningRow| last.is_some_and(|point| row.stones.contains(&point));
    let explain = |NonWinningRow { colour, stones, reason }| {
        let why = match reason {
            RowFlaw::Sealed => format!("{} has sealed both of its ends", !colour),
            RowFlaw::Overline => format!("it has {} stones, and needs exactly five", stones.len()),
        };
        let (first, last, rule) = (stones[0], stones[stones.len() - 1], position.rule());
        format!("{colour}'s row {first}-{last} does not win in {rule}: {why}.")
    };
    NonWinningRow::all(position).into_iter().filter(is_new).map(explain).collect()
}

/// The human's prospects, to follow a hint.
pub fn outlook(score: Score) -> String {
    match (score.win_in(), score.loss_in()) {
        (Some(1), _) => ", which makes five, with a win chance of 100%".into(),
        (Some(_), _) => ", which wins by force".into(),
        (_, Some(_)) => ", though best play beats you".into(),
        _ => format!(", with a win chance of {:.0}%", 100.0 * score.win_chance()),
    }
}

/// The text with a capital and a full stop.
fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

//! A game as a report lists it, with the commands that look into it.

use anyhow::Result;
use pentad_core::game::{Colour, Position, Rule, Size, format_moves};
use pentad_records::printable;
use pentad_results::{GameClock, MatchConditions, PlayedGame, Termination, TimedMove, commands};
use schemars::JsonSchema;
use serde::Serialize;

use super::loss::PostMortem;
use crate::counted;

/// One game of a tournament.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TournamentGame")]
pub struct ListedGame {
    /// Its place among all games of the files, from 1.
    pub(super) number: usize,
    /// The number of its opening, from 1.
    pub(super) round: u64,
    pub(super) black: usize,
    pub(super) white: usize,
    /// `null` in a draw.
    pub(super) winner: Option<Colour>,
    pub(super) ending: Termination,
    /// What exactly the loser did wrong.
    pub(super) detail: String,
    pub(super) moves: String,
    /// How many of the moves belong to the opening.
    pub(super) opening: usize,
    /// A sentence on who played, and how it ended.
    pub(super) story: String,
    /// Unless it was drawn.
    pub(super) loss: Option<PostMortem>,
    /// A shell command that goes through the game with Pentad.
    pub(super) replay: String,
    /// With `game`, each move after the opening.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) course: Option<Vec<TimedMove>>,
    /// With `game`, a shell command that asks the loser for its turning move again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ask_again: Option<String>,
}

impl ListedGame {
    pub(super) fn new(
        number: usize,
        game: &PlayedGame,
        conditions: &MatchConditions,
        in_full: bool,
    ) -> Result<Self> {
        let course = game.course(conditions);
        let loss = PostMortem::of(game, &course, conditions)?;
        let asked = loss.as_ref().filter(|_| in_full);
        Ok(Self {
            number,
            round: u64::from(game.round) + 1,
            black: game.black,
            white: game.white,
            winner: game.winner,
            ending: game.ending,
            detail: game.detail.clone(),
            moves: format_moves(&game.moves),
            opening: game.opening,
            story: story(game, conditions),
            replay: replay(game, conditions),
            ask_again: asked.and_then(|loss| ask_again(game, loss, &course, conditions)),
            course: in_full.then_some(course),
            loss,
        })
    }
}

fn story(game: &PlayedGame, conditions: &MatchConditions) -> String {
    let side = |colour| format!("{} ({colour})", conditions.brains[game.brain(colour)].name);
    let moves = counted(game.moves.len() as u64, "move");
    let colon = if game.detail.is_empty() { "" } else { ": " };
    printable(&match game.winner {
        None => format!("{} drew with {} after {moves}", side(Colour::Black), side(Colour::White)),
        Some(winner) => {
            let (loser, winner, ending) = (side(!winner), side(winner), game.ending);
            format!("{loser} lost to {winner} by {ending} after {moves}{colon}{}", game.detail)
        }
    })
}

fn replay(game: &PlayedGame, &MatchConditions { rule, size, .. }: &MatchConditions) -> String {
    let moves = if game.moves.is_empty() { "empty".into() } else { format_moves(&game.moves) };
    let flags = [
        (rule != Rule::default()).then(|| format!(" --rule {rule}")),
        (size != Size::default()).then(|| format!(" --size {size}")),
        (game.moves.len() > game.opening)
            .then(|| format!(" --review --set-opening {}", game.opening)),
    ];
    format!("pentad analyze {moves}{}", String::from_iter(flags.into_iter().flatten()))
}

/// Gives the loser the same options, stones and clock. Only what it had learnt by then is missing.
fn ask_again(
    game: &PlayedGame,
    loss: &PostMortem,
    course: &[TimedMove],
    conditions: &MatchConditions,
) -> Option<String> {
    let (number, brain) = (loss.number?, loss.loser.brain);
    let before = Position::from_moves(conditions.rule, conditions.size, &game.moves[..number - 1]);
    let previous = course.iter().find(|timed| timed.number + 2 == number);
    let at_start = GameClock::new(conditions.limits_of(brain)).left_ms();
    let left = previous.and_then(|timed| timed.left_ms).unwrap_or(at_start);
    let mut lines = vec![commands::start(conditions.size)];
    lines.extend(conditions.info_for(brain).iter().map(|option| format!("INFO {option}")));
    lines.push(format!("INFO time_left {left}"));
    lines.extend(commands::owned_stones("BOARD", &before.ok()?).lines().map(String::from));
    let program = shell_words::join(&conditions.brains[brain].command);
    Some(printable(&format!(r"printf '%s\r\n' {} | {program}", shell_words::join(lines))))
}

//! A finished game, as result files hold it.

use std::fmt;

use pentad_core::game::{Colour, Outcome, Point};
use pentad_records::{Record, printable};
use serde::{Deserialize, Serialize};

use super::{Fixture, MatchConditions, SearchInfo};

/// A finished game. Brains are numbered from 0, and each array has Black's entry first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedGame {
    /// The number of the opening, from 0.
    pub round: u32,
    /// The brain that had Black.
    pub black: usize,
    /// The brain that had White.
    pub white: usize,
    /// Under swap2, the colour of the brain that offered the opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offered_by: Option<Colour>,
    /// `None` in a draw.
    pub winner: Option<Colour>,
    /// Why the game ended.
    pub ending: Termination,
    /// What exactly the loser did wrong.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// How many of the moves belong to the opening.
    pub opening: usize,
    /// Every legal move.
    #[serde(with = "moves_as_text")]
    pub moves: Vec<Point>,
    /// The replies that each side gave on its clock.
    pub turns: [u32; 2],
    /// The time that those took.
    pub spent_ms: [u32; 2],
    /// One for each move after the opening. Games that the first release saved have none.
    #[serde(default)]
    pub thoughts: Option<Vec<Thought>>,
}

/// The time and the search information of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thought {
    /// The time that it took, by the referee's clock.
    pub ms: u32,
    /// What the brain reported.
    #[serde(flatten)]
    pub claim: SearchInfo,
}

impl PlayedGame {
    /// The brain that had this colour.
    pub fn brain(&self, colour: Colour) -> usize {
        [self.black, self.white][colour as usize]
    }

    /// The result.
    pub fn outcome(&self) -> Outcome {
        self.winner.map_or(Outcome::Draw, Outcome::Win)
    }

    /// The brain that lost by a fault.
    pub fn culprit(&self) -> Option<usize> {
        self.winner.filter(|_| self.ending.is_fault()).map(|winner| self.brain(!winner))
    }

    /// The game's place in the tournament.
    pub fn fixture(&self) -> Fixture {
        let first = self.offered_by.unwrap_or(Colour::Black);
        Fixture { round: self.round, seats: [first, !first].map(|colour| self.brain(colour)) }
    }

    /// The time and the search information of one side's moves.
    pub fn thoughts_of(&self, colour: Colour) -> impl Iterator<Item = &Thought> {
        let numbered = (self.opening..).zip(self.thoughts.iter().flatten());
        numbered
            .filter(move |&(stones, _)| Colour::after(stones) == colour)
            .map(|(_, thought)| thought)
    }

    /// The round and its opening, unless the brains made that themselves.
    pub fn given_opening(&self) -> Option<(u32, Vec<Point>)> {
        self.offered_by.is_none().then(|| (self.round, self.moves[..self.opening].to_vec()))
    }

    /// A sentence on how the game ended.
    pub fn describe(&self, conditions: &MatchConditions) -> String {
        let Some(winner) = self.winner else { return "Drawn".into() };
        let [loser, winner] =
            [!winner, winner].map(|side| &conditions.brains[self.brain(side)].name);
        let colon = if self.detail.is_empty() { "" } else { ": " };
        printable(&format!("{loser} lost to {winner} by {}{colon}{}", self.ending, self.detail))
    }

    /// The game as game files hold it.
    pub fn to_record(&self, conditions: &MatchConditions) -> Record {
        let name = |brain: usize| Some(conditions.brains[brain].name.clone());
        let shows_on_board = matches!(self.ending, Termination::Five | Termination::Draw);
        let remark = self.offered_by.map_or("End of the opening".into(), |colour| {
            format!("End of the opening, which {colour} offered")
        });
        let mut record = Record::new(conditions.rule, conditions.size, self.moves.clone());
        (record.black, record.white) = (name(self.black), name(self.white));
        record.event = Some(format!("Round {}", u64::from(self.round) + 1));
        record.outcome = Some(self.outcome());
        record.reason = (!shows_on_board).then(|| self.describe(conditions));
        record.comments.extend((self.opening > 0).then_some((self.opening, remark)));
        record
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Termination {
    /// The winner made a winning row.
    Five,
    /// Black had to block a four on a forbidden point.
    Forbidden,
    /// No legal move was left, or the game reached its longest.
    Draw,
    /// The loser's move was taken, off the board or needlessly forbidden.
    Illegal,
    /// The loser did not reply in time.
    Timeout,
    /// The loser exited.
    Crash,
    /// The loser printed without end.
    Flood,
    /// The loser replied with an error.
    Refusal,
}

impl Termination {
    /// Whether the loser misbehaved, rather than was outplayed.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Five | Self::Forbidden | Self::Draw)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Five => "five in a row",
            Self::Forbidden => "a forbidden block",
            Self::Draw => "a draw",
            Self::Illegal => "an illegal move",
            Self::Timeout => "a timeout",
            Self::Crash => "a crash",
            Self::Flood => "a flood of output",
            Self::Refusal => "a refusal",
        })
    }
}

mod moves_as_text {
    use pentad_core::game::{Point, format_moves, parse_moves};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(moves: &[Point], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&format_moves(moves))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Point>, D::Error> {
        parse_moves(&String::deserialize(from)?).map_err(Error::custom)
    }
}

//! A finished game, as result files hold it.

use std::{fmt, iter, time::Duration};

use pentad_game::{Colour, Outcome, Point};
use pentad_records::{Format, Record, printable};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fixture, GameClock, MatchConditions, SearchInfo, stats::Points};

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
    /// Under swap2, the time of each side's replies in the opening.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opening_ms: [Vec<u32>; 2],
    /// The most bytes that each side's processes held, where that was measured.
    #[serde(default, skip_serializing_if = "is_default")]
    pub peak_memory: [Option<u64>; 2],
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A move after the opening, with the mover's clock and what it reported.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct TimedMove {
    /// From 1, counting the opening.
    pub number: usize,
    #[serde(rename = "move")]
    pub point: Point,
    /// The time that it took.
    pub ms: u32,
    /// What was left of the game's time after it, under a limit on that.
    pub left_ms: Option<u64>,
    #[serde(flatten)]
    pub claim: SearchInfo,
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

    /// What one of the two brains got.
    pub fn points_of(&self, brain: usize) -> Points {
        Points::of(self.outcome(), if brain == self.black { Colour::Black } else { Colour::White })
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

    /// The moves after the opening, unless the file lacks their times.
    pub fn course(&self, conditions: &MatchConditions) -> Vec<TimedMove> {
        let mut clocks = Colour::BOTH.map(|colour| {
            let mut clock = GameClock::new(conditions.limits_of(self.brain(colour)));
            self.opening_ms[colour as usize].iter().for_each(|&ms| clock.charge(duration(ms)));
            clock
        });
        let timed = |(stones, &Thought { ms, claim }): (usize, &Thought)| {
            let (point, clock) = (self.moves[stones], &mut clocks[Colour::after(stones) as usize]);
            clock.charge(duration(ms));
            TimedMove { number: stones + 1, point, ms, left_ms: clock.game_left_ms(), claim }
        };
        (self.opening..).zip(self.thoughts.iter().flatten()).map(timed).collect()
    }

    /// For each reply of one side that passed a time limit, by how many milliseconds it did.
    pub fn overruns(&self, colour: Colour, given: &MatchConditions) -> impl Iterator<Item = u64> {
        let mut clock = GameClock::new(given.limits_of(self.brain(colour)));
        let in_opening = self.opening_ms[colour as usize].iter().copied();
        in_opening.chain(self.thoughts_of(colour).map(|thought| thought.ms)).filter_map(move |ms| {
            let late_ms = clock.lateness_ms(ms);
            clock.charge(duration(ms));
            (late_ms > 0).then_some(late_ms)
        })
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

    /// The game as a file's text. SGF keeps each move's time and score, and psq its time.
    pub fn to_text(&self, conditions: &MatchConditions, format: Format) -> String {
        let mut record = self.to_record(conditions);
        let thoughts = self.thoughts.iter().flatten();
        if format == Format::Psq {
            let times = iter::repeat_n(0, self.opening).chain(thoughts.map(|thought| thought.ms));
            return record.to_psq(&Vec::from_iter(times));
        }
        if format == Format::Sgf {
            record.comments.extend((self.opening + 1..).zip(thoughts.map(Thought::to_string)));
        }
        record.to_text(format)
    }

    /// The moves, the players and the result.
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

fn duration(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

impl fmt::Display for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ms", self.ms)?;
        self.claim.depth.map_or(Ok(()), |depth| write!(f, ", depth {depth}"))?;
        self.claim.score_text().map_or(Ok(()), |score| write!(f, ", score {score}"))
    }
}

/// Why a game ended.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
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
    use pentad_game::{Point, format_moves, parse_moves};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(moves: &[Point], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&format_moves(moves))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Point>, D::Error> {
        parse_moves(&String::deserialize(from)?).map_err(Error::custom)
    }
}

//! What a person or another program says of a position, in the terms of a `.db`.

use pentad_core::score::{MAX_ESTIMATE, WIN, of_value};
use serde::{Deserialize, Serialize};

use crate::evaluation::{DISTANT_WIN, Evaluation, SearchEffort, Standing};

/// What a claim's value says of the true one. A `.db` numbers these from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Bound {
    /// Nothing.
    None,
    /// It is no more.
    Upper,
    /// It is no less.
    Lower,
    /// It is the same.
    Exact,
}

/// A record of a `.db`, without its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Claim {
    /// A character that judges the last move, for the side that made it, or one of the constants.
    pub label: i8,
    /// The score for the side to move.
    pub value: i16,
    /// The depth of the search that found it.
    pub depth: i16,
    /// What the value means.
    pub bound: Bound,
}

/// Values beyond this count the plies to a five.
const MATE: i16 = 29_500;

impl Bound {
    /// Every bound, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::None, Self::Upper, Self::Lower, Self::Exact];
}

impl Claim {
    /// The label of an entry that has no record.
    pub const EMPTY: i8 = 0;
    /// The label of an open position.
    pub const UNDECIDED: i8 = -1;
    /// The last move wins.
    pub const WIN: i8 = b'w' as i8;
    /// The last move loses.
    pub const LOSS: i8 = b'l' as i8;
    /// The last move draws.
    pub const DRAW: i8 = b'd' as i8;
    /// The last move must not be played.
    pub const BARRED: i8 = b'x' as i8;
    /// The last move must be played.
    pub const FORCED: i8 = b'!' as i8;

    /// A `.db` gives a depth 14 bits.
    pub const MAX_DEPTH: i16 = i16::MAX / 4;

    /// A label and an exact value, from no search.
    pub fn new(label: i8, value: i16) -> Self {
        Self { label, value, depth: 0, bound: Bound::Exact }
    }

    /// Whether the label is this one, in either letter case.
    pub fn is(self, label: i8) -> bool {
        (self.label as u8).eq_ignore_ascii_case(&(label as u8))
    }

    /// The label, unless it gives a result or is none.
    pub fn mark(self) -> Option<char> {
        let is_result = [Self::WIN, Self::LOSS, Self::DRAW].iter().any(|&label| self.is(label));
        Some(char::from(self.label as u8)).filter(|mark| mark.is_ascii_graphic() && !is_result)
    }

    /// What Yixin-Board shows on the last move: `w8`, `l*`, a mark, a win chance, or nothing.
    pub fn display(self) -> String {
        let label = char::from(self.label as u8);
        match self.verdict() {
            Some(verdict) if self.is(Self::WIN) || self.is(Self::LOSS) => match verdict.plies() {
                Some(plies) => format!("{label}{}", plies + 1),
                None => format!("{label}*"),
            },
            _ if label.is_ascii_graphic() => label.into(),
            _ if self.label == Self::UNDECIDED && self.bound == Bound::Exact => {
                let chance = of_value(-i32::from(self.value)).win_chance();
                format!("{}%", ((chance * 100.0) as u8).min(99))
            }
            _ => String::new(),
        }
    }

    /// What the claim says of the side to move, if it says anything.
    pub fn verdict(self) -> Option<Evaluation> {
        let effort = SearchEffort { depth: self.depth.max(0) as u16, ..SearchEffort::default() };
        let win = |value: i16| if value > MATE { value.min(WIN as i16) } else { DISTANT_WIN };
        // A mark comes with an exact value of zero that nobody searched for.
        let has_value = self.label == Self::UNDECIDED || self.value != 0 || self.depth != 0;
        let value = match self.value {
            value if self.is(Self::WIN) => -win(value.saturating_neg()),
            value if self.is(Self::LOSS) => win(value),
            _ if self.is(Self::DRAW) => {
                return Some(Evaluation {
                    standing: Standing::Believed,
                    ..Evaluation::unproved(0, effort)
                });
            }
            _ if self.bound != Bound::Exact || !has_value => return None,
            value if value.saturating_abs() > MATE => value.signum() * win(value.saturating_abs()),
            value => value.clamp(-MAX_ESTIMATE as i16, MAX_ESTIMATE as i16),
        };
        Some(Evaluation::unproved(value, effort))
    }

    /// The claim that tells another program a verdict.
    pub(crate) fn of(verdict: Evaluation) -> Self {
        let label = match verdict.is_decided() {
            false => Self::UNDECIDED,
            true if verdict.wins() => Self::LOSS,
            true if verdict.loses() => Self::WIN,
            true => Self::DRAW,
        };
        let has_value = !verdict.is_decided() || verdict.value.saturating_abs() > MATE;
        let depth = verdict.effort.depth.min(Self::MAX_DEPTH as u16) as i16;
        Self { depth, ..Self::new(label, if has_value { verdict.value } else { 0 }) }
    }

    /// Of two claims, the greater one says more: a result, then a mark, then the deeper search.
    pub(crate) fn rank(self) -> impl Ord {
        let is_result = self.verdict().is_some_and(Evaluation::is_decided);
        let has_length = self.verdict().and_then(Evaluation::plies).is_some();
        let says = (is_result, has_length, self.mark().is_some(), self != Self::default());
        (says, self.bound == Bound::Exact, self.depth, self)
    }
}

impl Default for Claim {
    fn default() -> Self {
        Self { label: Self::UNDECIDED, value: 0, depth: 0, bound: Bound::None }
    }
}

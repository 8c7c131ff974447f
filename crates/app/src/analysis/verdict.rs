use std::fmt;

use pentad_core::engine::Score;

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It gave away some of the win chance or most of a small one, or it hastened a loss.
    Mistake,
    /// It gave away much of the win chance, or walked into a forced loss.
    Blunder,
    /// Another move won by force.
    MissedWin,
    /// The rule forbade it.
    Forbidden,
}

/// The win chance that a mistake gives away, at least.
const MISTAKE: f64 = 0.15;
/// The win chance that a blunder gives away, at least.
const BLUNDER: f64 = 0.3;
/// A move that keeps at most this share of the win chance is a mistake too.
const SHARE_LEFT: f64 = 0.25;
/// Below this win chance, one move is as good as another.
pub(super) const HOPELESS: f64 = 0.005;
/// A player should see a win this many plies long, however lopsided the game already is.
const PLAIN_TO_SEE: u32 = 5;
/// A proved win is missed if it is this short, or if the move played leaves this much in doubt.
const WITHIN_REACH: (u32, f64) = (11, 0.05);

impl Verdict {
    /// Compares the scores of the move played and of the best one.
    pub(super) fn of(played: Score, best: Score, is_proved: bool) -> Option<Self> {
        let (kept, chance) = (played.win_chance(), best.win_chance());
        let given_away = chance - kept;
        // A long win that appears in a lopsided game was most likely there, unseen, a move before.
        let matters = |plies: u32| plies <= PLAIN_TO_SEE || given_away >= MISTAKE;
        let was_there =
            |plies| is_proved && (plies <= WITHIN_REACH.0 || given_away >= WITHIN_REACH.1);
        if best.win_in().is_some_and(|it| matters(it) || was_there(it)) && played.win_in().is_none()
        {
            Some(Self::MissedWin)
        } else if played.loss_in().is_some_and(matters) && best.loss_in().is_none() {
            Some(Self::Blunder)
        } else {
            let loses_most = chance >= HOPELESS && kept <= SHARE_LEFT * chance;
            Self::by_chance(given_away).or(loses_most.then_some(Self::Mistake))
        }
    }

    /// By the win chance given away alone.
    pub(super) fn by_chance(given_away: f64) -> Option<Self> {
        match given_away {
            BLUNDER.. => Some(Self::Blunder),
            MISTAKE.. => Some(Self::Mistake),
            _ => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
            Self::Forbidden => "forbidden",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pentad_core::score::{WIN, of_value};

    #[test]
    fn a_verdict_follows_what_the_move_gave_away() {
        for (played, best, verdict) in [
            (0, 40, None),
            (0, 150, Some(Verdict::Mistake)),
            (-200, 200, Some(Verdict::Blunder)),
            (20 - WIN, -250, Some(Verdict::Blunder)),
            (-900, -500, Some(Verdict::Mistake)),
            (20 - WIN, -900, Some(Verdict::Mistake)),
            (20 - WIN, -1200, None),
            (2 - WIN, -900, Some(Verdict::Blunder)),
            (2 - WIN, 20 - WIN, None),
            (100, WIN - 21, Some(Verdict::MissedWin)),
            (900, WIN - 21, None),
            (900, WIN - 1, Some(Verdict::MissedWin)),
            (WIN - 21, WIN - 1, None),
        ] {
            assert_eq!(
                Verdict::of(of_value(played), of_value(best), false),
                verdict,
                "{played} for {best}"
            );
        }
        for (played, plies, is_missed) in [(900, 11, true), (500, 21, true), (900, 21, false)] {
            let verdict = Verdict::of(of_value(played), of_value(WIN - plies), true);
            assert_eq!(verdict, is_missed.then_some(Verdict::MissedWin));
        }
    }
}

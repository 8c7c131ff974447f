//! Why a move is bad, in the game's words. The rules or the solver show each reason to be true.

use std::fmt;

use pentad_core::{
    game::{Foul, Point, Position},
    solver::Kind,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Variation, confirm::quick_win, threats};

/// No row of five joins stones that are more steps apart.
const REACH: u8 = 4;

/// Why a move is bad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Reason {
    /// What the move does.
    pub kind: ReasonKind,
    /// The stones of an unblocked row, the line of a win, or else the move itself; never empty.
    pub points: Vec<Point>,
    /// The same in English, such as `allows a win by fours from g5`.
    text: String,
}

/// What a bad move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "`Reason::new` has the words for each")]
pub enum ReasonKind {
    UnblockedFour,
    UnblockedThree,
    AllowsFours,
    AllowsThreats,
    MissedFive,
    MissedFours,
    MissedWin,
    Overline,
    DoubleFour,
    DoubleThree,
    FarAway,
    Unbalanced,
    WrongFifth,
}

impl Reason {
    pub(super) fn new(kind: ReasonKind, points: Vec<Point>) -> Self {
        use ReasonKind::*;
        let (first, last) = (points[0], points[points.len() - 1]);
        let text = match kind {
            UnblockedFour => format!("leaves the four {first}–{last} unblocked"),
            UnblockedThree => format!("leaves the open three {first}–{last} unblocked"),
            AllowsFours => format!("allows a win by fours from {first}"),
            AllowsThreats => format!("allows a win by threats from {first}"),
            MissedFive => format!("misses the five at {first}"),
            MissedFours => format!("misses a win by fours from {first}"),
            MissedWin => format!("misses a forced win from {first}"),
            Overline => "makes an overline".into(),
            DoubleFour => "makes a double four".into(),
            DoubleThree => "makes a double three".into(),
            FarAway => "plays far from all other stones".into(),
            Unbalanced => "lets the opponent take the better colour".into(),
            WrongFifth => "is not the fifth move that the best offers and choice lead to".into(),
        };
        Self { kind, points, text }
    }

    /// Why the rule forbids a move.
    pub(super) fn foul(position: &Position, point: Point) -> Option<Self> {
        let kind = match position.foul(point)? {
            Foul::Overline => ReasonKind::Overline,
            Foul::DoubleFour => ReasonKind::DoubleFour,
            Foul::DoubleThree => ReasonKind::DoubleThree,
        };
        Some(Self::new(kind, vec![point]))
    }

    /// The win that a move passed up. A win by fours takes the place of a `best` that is no shorter.
    pub(super) fn missed(position: &Position, point: Point, best: &mut Variation) -> Option<Self> {
        let kind = if position.wins(best.point(), position.to_move()) {
            ReasonKind::MissedFive
        } else if let Some(fours) = win_by_fours(position).filter(|fours| {
            let is_shorter = (true, fours.score) >= (best.proved, best.score);
            fours.point() != point && (is_shorter || fours.point() == best.point())
        }) {
            *best = fours;
            ReasonKind::MissedFours
        } else {
            best.proved.then_some(ReasonKind::MissedWin)?
        };
        Some(Self::new(kind, best.moves.clone()))
    }

    /// The four or open three that a move leaves standing.
    pub(super) fn unblocked(position: &Position, point: Point) -> Option<Self> {
        let four = threats::unblocked_four(position, point);
        four.map(|four| Self::new(ReasonKind::UnblockedFour, four)).or_else(|| {
            Some(Self::new(ReasonKind::UnblockedThree, threats::unblocked_three(position, point)?))
        })
    }

    /// The forced win that a move hands to the opponent, and that the best move would have denied.
    pub(super) fn allowed(
        position: &Position,
        played: &Variation,
        best: &Variation,
    ) -> Option<Self> {
        played.score.loss_in()?;
        let after = |line: &Variation| {
            let mut after = position.clone();
            after.play(line.point()).ok().map(|()| after)
        };
        let is_lost = best.score.loss_in().is_some();
        let (kind, win) = match win_by_fours(&after(played)?) {
            Some(_) if is_lost && quick_win(&after(best)?, Kind::Vcf).is_some() => return None,
            Some(win) => (ReasonKind::AllowsFours, win),
            None if is_lost => return None,
            None => (ReasonKind::AllowsThreats, quick_win(&after(played)?, Kind::Vct)?),
        };
        // A five that was there to be made is none of this move's doing.
        (win.moves.len() > 1).then(|| Self::new(kind, win.moves))
    }

    /// For a move that has nothing to do with the stones on the board.
    pub(super) fn far_away(position: &Position, point: Point) -> Option<Self> {
        let nearest = position.moves().iter().map(|stone| stone.steps_to(point)).min()?;
        (nearest > REACH).then(|| Self::new(ReasonKind::FarAway, vec![point]))
    }
}

fn win_by_fours(position: &Position) -> Option<Variation> {
    let any = quick_win(position, Kind::Vcf)?;
    quick_win(position, Kind::ShortestVcf).or(Some(any))
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

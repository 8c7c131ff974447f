//! Yixin-Board's swap2 and Soosõrv modes. The GUI keeps the state, and asks for one step at a time.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::{
    engine::{Control, Engine, Query},
    game::{Point, Position},
    opening::{Action, Opening, OpeningRule},
};

/// The GUI has no way to stop most steps, so they end even if the time is unlimited.
const UNLIMITED_STEP: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Swap2's decision after so many stones of the board.
    Swap2(usize),
    FirstThree,
    SwapAfterThree,
    Fourth,
    /// With the number of fifth moves that was declared.
    SwapAfterFour(usize),
    Offer(usize),
    Choose,
}

impl Step {
    /// The step of a command, if `name` is one.
    pub fn parse(name: &str, arguments: &str) -> Option<Result<Self>> {
        let count = || arguments.parse().ok().context("the number of fifth moves is missing");
        Some(match name {
            "YXSWAP2STEP1" => Ok(Self::Swap2(0)),
            "YXSWAP2STEP2" => Ok(Self::Swap2(3)),
            "YXSWAP2STEP3" => Ok(Self::Swap2(5)),
            "YXSOOSORVSTEP1" => Ok(Self::FirstThree),
            "YXSOOSORVSTEP2" => Ok(Self::SwapAfterThree),
            "YXSOOSORVSTEP3" => Ok(Self::Fourth),
            "YXSOOSORVSTEP4" => count().map(Self::SwapAfterFour),
            "YXSOOSORVSTEP5" => count().map(Self::Offer),
            "YXSOOSORVSTEP6" => Ok(Self::Choose),
            _ => return None,
        })
    }

    /// Whether moves follow the command.
    pub fn has_moves(self) -> bool {
        !matches!(self, Self::Swap2(_) | Self::FirstThree)
    }

    /// The lines of the reply, each to follow `MESSAGE`.
    pub fn answer(
        self,
        board: &Position,
        moves: &[Point],
        engine: &mut Engine,
        mut query: Query,
        control: &Control,
    ) -> Result<String> {
        let mut opening = self.opening(board, moves)?;
        let clock = &mut query.clock;
        if clock.left.is_none() {
            clock.turn.get_or_insert(UNLIMITED_STEP);
        }
        if self == Self::Fourth {
            clock.turn = clock.turn.map(|turn| turn / 2); // The move, and then the number.
        }
        let action = opening.decide(engine, &query, control)?;
        let spaced = |point: &Point| format!("{} {}", point.x(), point.y());
        let numbered = |points: &[Point], first: usize| {
            (first..).zip(points).map(|(n, point)| format!("MOVE{n} {}", spaced(point))).collect()
        };
        let swaps = action == Action::Swap;
        let (letter, word) = if swaps { ("Y", "YES") } else { ("N", "NO") };
        let lines: Vec<String> = match (self, &action) {
            (_, Action::Place(three)) if three.len() == 3 => numbered(three, 1),
            (_, Action::Place(two)) if two.len() == 2 => numbered(two, 4),
            (Self::Swap2(3), _) => vec![format!("SWAP1 {word}")],
            (Self::Swap2(_), _) => vec![format!("SWAP2 {word}")],
            (Self::Fourth, Action::Place(fourth)) => {
                opening.apply(action.clone())?;
                let count = match opening.decide(engine, &query, control)? {
                    Action::Declare(count) => count,
                    _ => 1,
                };
                vec![format!("MOVE4 {} {count}", spaced(&fourth[0]))]
            }
            (Self::Offer(_), Action::Offer(points)) => {
                let words = ["REFRESH".into()].into_iter().chain(points.iter().map(spaced));
                words.chain(["DONE".into()]).map(|word| format!("MOVE5 {word}")).collect()
            }
            (_, Action::Choose(point)) => vec![format!("MOVE5C {}", spaced(point))],
            (Self::SwapAfterThree, _) => vec![format!("SWAP1 {letter}")],
            _ => vec![format!("SWAP2 {letter}")],
        };
        let mode = if matches!(self, Self::Swap2(_)) { "SWAP2" } else { "SOOSORV" };
        Ok(lines.iter().map(|line| format!("{mode} {line}\n")).collect())
    }

    /// The opening in which this step is the next decision.
    fn opening(self, board: &Position, moves: &[Point]) -> Result<Opening> {
        let (rule, size) = (board.rule(), board.size());
        let check_count = |stones: &[Point], count: usize| {
            ensure!(
                stones.len() == count,
                "this step follows {count} stones, not {}",
                stones.len()
            );
            Ok(())
        };
        let mut opening = Opening::new(OpeningRule::Swap2, rule, size)?;
        let stones = match self {
            Self::Swap2(0) => return Ok(opening),
            Self::Swap2(count) => {
                check_count(board.moves(), count)?;
                return Ok(Opening::swap2_from(rule, size, board.moves())?);
            }
            Self::FirstThree => 0,
            Self::SwapAfterThree | Self::Fourth => 3,
            Self::SwapAfterFour(_) | Self::Offer(_) => 4,
            Self::Choose => moves.len().max(5),
        };
        check_count(moves, stones)?;
        let (placed, offers) = moves.split_at(stones.min(4));
        opening = Opening::new(OpeningRule::Soosorv8, rule, size)?;
        placed.chunks(3).try_for_each(|stones| opening.apply(Action::Place(stones.into())))?;
        // A swap closes the choice that the GUI has settled already.
        let actions = match self {
            Self::Fourth => vec![Action::Swap],
            Self::SwapAfterFour(count) => vec![Action::Declare(count)],
            Self::Offer(count) => vec![Action::Declare(count), Action::Swap],
            Self::Choose => offering(&opening, offers),
            _ => Vec::new(),
        };
        actions.into_iter().try_for_each(|action| opening.apply(action))?;
        Ok(opening)
    }
}

/// The GUI lets its user offer mirror images, and would wait for ever if they were refused.
fn offering(opening: &Opening, offers: &[Point]) -> Vec<Action> {
    let actions =
        |points: &[Point]| vec![Action::Declare(points.len()), Action::Offer(points.into())];
    let mut kept = vec![offers[0]];
    for &offer in &offers[1..] {
        kept.push(offer);
        let mut trial = opening.clone();
        if actions(&kept).into_iter().any(|action| trial.apply(action).is_err()) {
            kept.pop();
        }
    }
    actions(&kept)
}

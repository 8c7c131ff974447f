//! How far an opening has come, one stone at a time.

use anyhow::{Context, Result, bail, ensure};
use pentad_core::{
    game::{Point, Position},
    opening::{Action, Choice, Opening, OpeningRule, Seat},
};

/// An opening, in which the first three stones are three steps.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(super) opening: Opening,
    /// The opening's stones, and those of an unfinished first three.
    pub(super) position: Position,
}

/// What the stones of an opening do not show.
#[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Announced {
    /// The number of fifth moves that was declared.
    pub declared: Option<usize>,
    /// The fifth moves on offer.
    pub offered: Vec<Point>,
    /// Whether the last action was a swap.
    pub swapped: bool,
}

/// All that a stage's worth to the one who acts depends on.
pub(super) type Situation = (Vec<Point>, Vec<Choice>, Option<usize>);

impl Stage {
    /// The stage that a position's moves lead to, or nothing if they go past the opening.
    pub fn after(rule: OpeningRule, position: &Position, told: &Announced) -> Result<Option<Self>> {
        ensure!(position.is_plain_game(), "an opening is moves in turn from the empty board");
        let mut stage = Self::of(Opening::new(rule, position.rule(), position.size())?);
        let declared = told.declared.or(Some(told.offered.len()).filter(|&count| count > 0));
        let mut rest = position.moves();
        while let Some(&choice) = stage.choices().first() {
            let action = match (choice, rest) {
                (Choice::Declare(_), _) if declared.is_some() => {
                    Action::Declare(declared.unwrap_or_default())
                }
                (_, []) => break,
                (Choice::Declare(_), _) if position.moves().len() == 4 => {
                    bail!("{rule} needs the number of fifth moves by now: give it with --declared")
                }
                (_, &[fourth, fifth]) if stage.choices().contains(&Choice::Place(2)) => {
                    Action::Place(vec![fourth, fifth])
                }
                (Choice::Place(_), &[next, ..]) => Action::Place(vec![next]),
                _ => break,
            };
            stage = stage.then(action)?;
            rest = &position.moves()[stage.position.moves().len()..];
        }
        if !rest.is_empty() || stage.is_over() {
            let is_told = told.swapped || !told.offered.is_empty();
            ensure!(!is_told, "nothing is left to swap or offer after these moves");
            return Ok(None);
        }
        let is_unused = told.declared.is_some() && stage.declared().is_none();
        ensure!(!is_unused, "under {rule} nothing has been declared after these moves");
        if !told.offered.is_empty() {
            stage = stage.then(Action::Offer(told.offered.clone())).context("--offered")?;
        } else if told.swapped {
            stage = stage.then(Action::Swap).context("--swapped")?;
        }
        Ok(Some(stage).filter(|stage| !stage.is_over()))
    }

    fn of(opening: Opening) -> Self {
        Self { position: opening.position().clone(), opening }
    }

    pub(super) fn then(&self, action: Action) -> Result<Self> {
        let mut next = self.clone();
        let action = match action {
            Action::Place(points) if self.is_placing_three() => {
                for point in points {
                    let number = next.position.moves().len() + 1;
                    ensure!(self.allows(number, point), "{point} is too far out for move {number}");
                    next.position.play(point)?;
                }
                if next.position.moves().len() < 3 {
                    return Ok(next);
                }
                Action::Place(next.position.moves().into())
            }
            action => action,
        };
        next.opening.apply(action)?;
        Ok(Self::of(next.opening))
    }

    pub(super) fn is_placing_three(&self) -> bool {
        self.opening.choices() == [Choice::Place(3)]
    }

    pub(super) fn is_over(&self) -> bool {
        self.opening.to_act().is_none()
    }

    pub(super) fn choices(&self) -> Vec<Choice> {
        if self.is_placing_three() { vec![Choice::Place(1)] } else { self.opening.choices() }
    }

    /// Who acts, or who is to move once the opening is over.
    pub(super) fn seat(&self) -> Seat {
        self.opening.to_act().unwrap_or(self.opening.seat(self.position.to_move()))
    }

    pub(super) fn stones(&self) -> usize {
        self.position.moves().len()
    }

    pub(super) fn declared(&self) -> Option<usize> {
        self.opening.actions().iter().find_map(|action| match action {
            Action::Declare(count) => Some(*count),
            _ => None,
        })
    }

    /// The most fifth moves that may still come to be offered.
    pub(super) fn most_offers(&self) -> usize {
        let most = match self.opening.rule() {
            OpeningRule::Rif => 2,
            OpeningRule::Soosorv8 => 8,
            OpeningRule::Taraguchi10 => 10,
            OpeningRule::Yamaguchi => 12,
            _ => 0,
        };
        self.declared().unwrap_or(most)
    }

    /// Whether the rule lets a move with this number be placed on a point.
    pub(super) fn allows(&self, number: usize, point: Point) -> bool {
        self.opening.central_square(number).is_none_or(|[low, high]| {
            (low.x()..=high.x()).contains(&point.x()) && (low.y()..=high.y()).contains(&point.y())
        })
    }

    pub(super) fn situation(&self) -> Situation {
        (self.position.moves().into(), self.choices(), self.declared())
    }
}

//! The state machine that serves every opening rule.

use super::{Action, Choice, OpeningError, OpeningRule, Seat};
use crate::game::Symmetry;
use crate::game::{Colour, Point, Position, Rule, Size};

/// An opening in progress.
///
/// Each seat holds a colour at all times, and the one that holds the colour to move acts, except
/// that whoever has just moved declares, and White chooses the fifth move. Once
/// [`to_act`](Self::to_act) is `None`, the colours are final and ordinary play goes on from
/// [`position`](Self::position).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    position: Position,
    black: Seat,
    actions: Vec<Action>,
}

impl Opening {
    /// An opening on an empty board. Renju's opening rules need at least nine points a side.
    pub fn new(opening_rule: OpeningRule, rule: Rule, size: Size) -> Result<Self, OpeningError> {
        if size.width().min(size.height()) < opening_rule.min_side() {
            return Err(OpeningError::SmallBoard(opening_rule));
        }
        let position = Position::new(rule, size);
        Ok(Self { rule: opening_rule, position, black: Seat::First, actions: Vec::new() })
    }

    /// Swap2 at the decision that follows 0, 3 or 5 stones, as in the protocol's `SWAP2BOARD`.
    pub fn swap2_from(rule: Rule, size: Size, stones: &[Point]) -> Result<Self, OpeningError> {
        if !matches!(stones.len(), 0 | 3 | 5) {
            return Err(OpeningError::BadStoneCount(stones.len()));
        }
        let mut opening = Self::new(OpeningRule::Swap2, rule, size)?;
        stones.chunks(3).try_for_each(|stones| opening.apply(Action::Place(stones.to_vec())))?;
        Ok(opening)
    }

    /// The opening rule in force.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far. Offers are not among them.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The actions so far. Applying them to a new opening gives this one.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The seat that holds a colour.
    pub fn seat(&self, colour: Colour) -> Seat {
        if colour == Colour::Black { self.black } else { !self.black }
    }

    /// The colour that a seat holds.
    pub fn colour(&self, seat: Seat) -> Colour {
        if seat == self.black { Colour::Black } else { Colour::White }
    }

    /// The seat that acts next, or `None` when the opening is over.
    pub fn to_act(&self) -> Option<Seat> {
        Some(self.seat(match self.choices().first()? {
            Choice::Declare(_) | Choice::Choose => !self.position.to_move(),
            _ => self.position.to_move(),
        }))
    }

    /// What the seat that acts may do; nothing when the opening is over.
    pub fn choices(&self) -> Vec<Choice> {
        use Choice::{Choose, Declare, Offer, Place, Swap};
        use OpeningRule::{Rif, Soosorv8, Swap2, Taraguchi10, Yamaguchi};

        match (self.rule, self.position.moves().len(), self.actions.as_slice()) {
            (_, _, [.., Action::Offer(_)]) => vec![Choose],
            (Swap2 | Rif | Soosorv8 | Yamaguchi, 0, _) => vec![Place(3)],

            (Swap2, 3, [.., Action::Place(_)]) => vec![Place(1), Place(2), Swap],
            (Swap2 | Taraguchi10, 5, [.., Action::Place(_)]) => vec![Place(1), Swap],

            (Rif | Soosorv8, 3, [.., Action::Place(_)]) => vec![Place(1), Swap],
            (Rif | Soosorv8, 3, _) => vec![Place(1)],
            (Rif, 4, _) => vec![Offer(2)],
            (Soosorv8, 4, [.., Action::Declare(count)]) => vec![Offer(*count), Swap],
            (Soosorv8, 4, [.., Action::Declare(count), Action::Swap]) => vec![Offer(*count)],
            (Soosorv8, 4, _) => vec![Declare(8)],

            (Yamaguchi, 3, [_]) => vec![Declare(12)],
            (Yamaguchi, 3, [.., Action::Declare(_)]) => vec![Place(1), Swap],
            (Yamaguchi, 3, _) => vec![Place(1)],
            (Yamaguchi, 4, [_, Action::Declare(count), ..]) => vec![Offer(*count)],

            (Taraguchi10, 1..=3, [.., Action::Place(_)]) => vec![Place(1), Swap],
            (Taraguchi10, 4, [.., Action::Place(_)]) => vec![Place(1), Offer(10), Swap],
            (Taraguchi10, 0..=4, _) => vec![Place(1)],

            _ => Vec::new(),
        }
    }

    /// The fifth moves that await White's choice.
    pub fn offers(&self) -> &[Point] {
        match self.actions.last() {
            Some(Action::Offer(points)) => points,
            _ => &[],
        }
    }

    /// The lowest and highest corner of the square in which move `number`, from 1, must be
    /// placed; `None` if it may go anywhere, as offers always may.
    pub fn central_square(&self, number: usize) -> Option<[Point; 2]> {
        let reach = number.checked_sub(1).filter(|&reach| reach < self.rule.central_moves())? as i8;
        let centre = self.position.size().centre();
        Some([centre.step((1, 1), -reach)?, centre.step((1, 1), reach)?])
    }

    /// Takes the next step for the seat that acts. An error leaves the opening as it was.
    pub fn apply(&mut self, action: Action) -> Result<(), OpeningError> {
        let choices = self.choices();
        if choices.is_empty() {
            return Err(OpeningError::Over);
        }
        if !choices.iter().any(|choice| choice.admits(&action)) {
            return Err(OpeningError::Expected(choices));
        }
        match &action {
            Action::Place(points) => self.place(points)?,
            Action::Swap => self.black = !self.black,
            Action::Declare(_) | Action::Pass => {}
            Action::Offer(points) => self.check_offers(points)?,
            Action::Choose(point) if self.offers().contains(point) => self.position.play(*point)?,
            Action::Choose(point) => return Err(OpeningError::NotOffered(*point)),
        }
        self.actions.push(action);
        Ok(())
    }

    fn place(&mut self, points: &[Point]) -> Result<(), OpeningError> {
        let mut position = self.position.clone();
        for &point in points {
            position.play(point)?;
            self.check_square(position.moves().len(), point)?;
        }
        self.position = position;
        if points.len() == 2 {
            // Swap2's two extra stones hand White's move, and so the choice, to the opponent.
            self.black = !self.black;
        }
        Ok(())
    }

    pub(super) fn check_square(&self, number: usize, point: Point) -> Result<(), OpeningError> {
        let Some(corners @ [low, high]) = self.central_square(number) else { return Ok(()) };
        let inside = |axis: fn(Point) -> u8| (axis(low)..=axis(high)).contains(&axis(point));
        if inside(Point::x) && inside(Point::y) {
            Ok(())
        } else {
            Err(OpeningError::OutsideSquare { point, number, corners })
        }
    }

    fn check_offers(&self, offers: &[Point]) -> Result<(), OpeningError> {
        for (index, &offer) in offers.iter().enumerate() {
            self.position.clone().play(offer)?;
            match offers[..index]
                .iter()
                .find(|&&twin| Symmetry::are_symmetric(&self.position, twin, offer))
            {
                Some(&twin) if twin == offer => return Err(OpeningError::Repeated(offer)),
                Some(&twin) => return Err(OpeningError::Symmetric(twin, offer)),
                None => {}
            }
        }
        Ok(())
    }
}

use super::{Colour, GameError, Point, Position, Rule, Size, Stone};

/// Any stones and a side to move, as a puzzle gives them. Nothing is checked until
/// [`position`](Self::position).
///
/// ```
/// # mod pentad { pub use pentad_game as game; }
/// use pentad::game::{Colour, Rule, Setup, Size, parse_moves};
///
/// let mut setup = Setup::new(Rule::Renju, Size::default());
/// setup.black = parse_moves("h8 i9 j10")?;
/// setup.to_move = Colour::White;
/// assert_eq!(setup.position()?.to_move(), Colour::White);
///
/// setup.white = parse_moves("i9")?;
/// assert_eq!(setup.position().unwrap_err().to_string(), "i9 is given twice");
/// # Ok::<(), pentad::game::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// Black's stones, in any order.
    pub black: Vec<Point>,
    /// White's stones, in any order.
    pub white: Vec<Point>,
    /// The spent stones of a continuous game.
    pub dead: Vec<Point>,
    /// Whose turn it is, however many stones each side has.
    pub to_move: Colour,
}

impl Setup {
    /// An empty board with Black to move, where every game starts.
    pub fn new(rule: Rule, size: Size) -> Self {
        let (black, white, dead) = Default::default();
        Self { rule, size, black, white, dead, to_move: Colour::Black }
    }

    /// Whether this is an empty board with Black to move.
    pub fn is_initial(&self) -> bool {
        self.to_move == Colour::Black && self.stones().next().is_none()
    }

    /// Adds a stone to the list of its kind.
    pub fn add(&mut self, point: Point, stone: Stone) {
        match stone {
            Stone::Live(Colour::Black) => self.black.push(point),
            Stone::Live(Colour::White) => self.white.push(point),
            Stone::Dead => self.dead.push(point),
        }
    }

    /// Every stone: Black's, then White's, then the dead ones.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        let lists = [
            (&self.black, Stone::Live(Colour::Black)),
            (&self.white, Stone::Live(Colour::White)),
            (&self.dead, Stone::Dead),
        ];
        lists.into_iter().flat_map(|(points, stone)| points.iter().map(move |&at| (at, stone)))
    }

    /// The position, unless a point is given twice or lies off the board.
    pub fn position(&self) -> Result<Position, GameError> {
        let mut stones: Vec<_> = self.stones().collect();
        stones.sort_by_key(|&(point, _)| point);
        let mut position = Position::new(self.rule, self.size);
        for (point, stone) in stones {
            position.place(point, stone).map_err(|error| match error {
                GameError::Taken(point) => GameError::GivenTwice(point),
                error => error,
            })?;
        }
        Ok(position.into_start(self.to_move))
    }

    /// Refuses what [`position`](Self::position) refuses, and a winning row of each colour, of which
    /// no order of moves tells the first.
    pub fn check(&self) -> Result<(), GameError> {
        let position = self.position()?;
        let has_won = |stones: &[Point], colour| stones.iter().any(|&at| position.wins(at, colour));
        match has_won(&self.black, Colour::Black) && has_won(&self.white, Colour::White) {
            true => Err(GameError::TwoWinners),
            false => Ok(()),
        }
    }

    /// Who would be to move if the stones had been placed in turns, where their numbers allow that.
    pub fn turn_by_count(&self) -> Option<Colour> {
        self.black.len().checked_sub(self.white.len()).filter(|&lead| lead < 2).map(Colour::after)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(Rule::default(), Size::default())
    }
}

impl From<&Position> for Setup {
    /// The stones as they stand now, each list row by row, without the moves that led there.
    fn from(position: &Position) -> Self {
        position.setup_of(position.moves(), position.to_move())
    }
}

use super::{Colour, DIRECTIONS, Direction, GameError, Point, Rule, Run, Size, Stone, renju};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This colour has a winning row.
    Win(Colour),
    /// The board is full.
    Draw,
}

/// Stones on a board, under a rule. Black is to move when they are even in number.
///
/// A position is judged by its stones, not by their order: puzzles come in orders that no game
/// could have. So [`play`](Self::play) takes any free point, and a referee asks
/// [`is_legal`](Self::is_legal) first.
///
/// Two positions are equal if their stones also came in the same order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    size: Size,
    grid: Box<[Option<Stone>; Point::COUNT]>,
    order: Vec<Point>,
}

impl Position {
    /// An empty board.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { rule, size, grid: Box::new([None; Point::COUNT]), order: Vec::new() }
    }

    /// The position after these moves, Black's first.
    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Self, GameError> {
        let mut position = Self::new(rule, size);
        moves.iter().try_for_each(|&point| position.play(point))?;
        Ok(position)
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The points that hold a stone, in the order they were placed.
    pub fn moves(&self) -> &[Point] {
        &self.order
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Colour {
        Colour::after(self.order.len())
    }

    /// The stone on a point.
    pub fn stone(&self, point: Point) -> Option<Stone> {
        self.grid[point.index()]
    }

    /// Whether the point is on the board and empty.
    pub fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.stone(point).is_none()
    }

    /// The empty points, row by row.
    pub fn free_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.stone(point).is_none())
    }

    /// Puts a stone of the side to move on a free point.
    pub fn play(&mut self, point: Point) -> Result<(), GameError> {
        self.place(point, Stone::Live(self.to_move()))
    }

    /// Puts any stone on a free point. Like a move, this passes the turn.
    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), GameError> {
        if !self.size.contains(point) {
            return Err(GameError::OffBoard(point, self.size));
        }
        if self.stone(point).is_some() {
            return Err(GameError::Taken(point));
        }
        self.grid[point.index()] = Some(stone);
        self.order.push(point);
        Ok(())
    }

    /// Takes back the last stone, and returns its point.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.order.pop()?;
        self.grid[point.index()] = None;
        Some(point)
    }

    /// Whether a stone of `colour` on `point` is, or would be, part of a winning row.
    pub fn wins(&self, point: Point, colour: Colour) -> bool {
        DIRECTIONS.iter().any(|&direction| self.rule.wins(self.run(point, colour, direction).0))
    }

    /// Whether the rule forbids this free point to Black, whoever is to move.
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.rule.restricts(Colour::Black)
            && self.is_free(point)
            && renju::is_forbidden(self, point)
    }

    /// Whether the side to move may play here.
    pub fn is_legal(&self, point: Point) -> bool {
        self.is_free(point) && !(self.to_move() == Colour::Black && self.is_forbidden(point))
    }

    /// The result, if a winning row stands or the board is full.
    pub fn outcome(&self) -> Option<Outcome> {
        let win = self.order.iter().find_map(|&point| match self.stone(point) {
            Some(Stone::Live(colour)) if self.wins(point, colour) => Some(Outcome::Win(colour)),
            _ => None,
        });
        win.or((self.order.len() == self.size.area()).then_some(Outcome::Draw))
    }

    /// The run through `point`, taken as `colour`, and the points past its ends that exist.
    pub(crate) fn run(
        &self,
        point: Point,
        colour: Colour,
        direction: Direction,
    ) -> (Run, [Option<Point>; 2]) {
        let holds = |end: Option<Point>, colour| {
            end.is_some_and(|end| self.stone(end) == Some(Stone::Live(colour)))
        };
        let mut len = 1;
        let ends = [1, -1].map(|sign| {
            let mut end = point.step(direction, sign);
            while holds(end, colour) {
                len += 1;
                end = end.and_then(|end| end.step(direction, sign));
            }
            end.filter(|&end| self.size.contains(end))
        });
        (Run { colour, len, sealed: ends.iter().all(|&end| holds(end, !colour)) }, ends)
    }
}

use super::{
    Colour, DIRECTIONS, Direction, Foul, GameError, Move, Outcome, Point, Rule, Run, Size, Stone,
    renju,
};

/// Stones on a board, under a rule. It starts empty with Black to move, or from a
/// [`Setup`](super::Setup), and each stone or pass gives the turn to the other side.
///
/// A position is judged by its stones, not by their order: puzzles come in orders that no game
/// could have. So [`play`](Self::play) takes any free point, and a referee asks
/// [`is_legal`](Self::is_legal) first.
///
/// Two positions are equal if they also came about in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    size: Size,
    grid: Box<[Option<Stone>; Point::COUNT]>,
    order: Vec<Point>,
    /// How many of the stones in `order` a setup gave.
    given: usize,
    /// For each pass, the number of stones at the time.
    passes: Vec<usize>,
    to_move: Colour,
}

impl Position {
    /// An empty board.
    pub fn new(rule: Rule, size: Size) -> Self {
        let (grid, order, passes) = (Box::new([None; Point::COUNT]), Vec::new(), Vec::new());
        Self { rule, size, grid, order, given: 0, passes, to_move: Colour::Black }
    }

    /// Makes the stones so far a setup, which nothing takes back.
    pub(super) fn into_start(self, to_move: Colour) -> Self {
        Self { given: self.order.len(), to_move, ..self }
    }

    /// The position after these moves, Black's first.
    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Self, GameError> {
        let mut position = Self::new(rule, size);
        moves.iter().try_for_each(|&point| position.play(point))?;
        Ok(position)
    }

    /// The rule in force.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The points that hold a stone, in the order they were placed. A setup's come first.
    ///
    /// Only for a [plain game](Self::is_plain_game) do they give the position again. For any other,
    /// see [`start`](Self::start) and [`history`](Self::history).
    #[inline]
    pub fn moves(&self) -> &[Point] {
        &self.order
    }

    /// Whose turn it is.
    #[inline]
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The last stone or pass. A setup has none.
    pub fn last_move(&self) -> Option<Move> {
        if self.passes.last() == Some(&self.order.len()) {
            return Some(Move::Pass);
        }
        self.order[self.given..].last().copied().map(Move::Play)
    }

    /// Every stone and pass that can be taken back, from the first.
    #[doc(hidden)]
    pub fn turns(&self) -> Vec<Move> {
        let mut turns = Vec::new();
        let mut stones = self.given;
        for &next in self.passes.iter().chain([&self.order.len()]) {
            turns.extend(self.order[stones..next].iter().copied().map(Move::Play));
            turns.push(Move::Pass);
            stones = next;
        }
        turns.pop();
        turns
    }

    /// The stone on a point.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Stone> {
        self.grid[point.index()]
    }

    /// Whether the point is on the board and empty.
    #[inline]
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
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Gives the turn away.
    pub fn pass(&mut self) {
        self.passes.push(self.order.len());
        self.to_move = !self.to_move;
    }

    /// Takes back the last stone or pass. A setup's stones stay.
    pub fn take_back(&mut self) -> Option<Move> {
        let turn = self.last_move()?;
        if let Move::Play(point) = turn {
            self.order.pop();
            self.grid[point.index()] = None;
        } else {
            self.passes.pop();
        }
        self.to_move = !self.to_move;
        Some(turn)
    }

    /// Takes back the last stone and any passes after it, and returns its point. A setup's stones
    /// stay.
    pub fn undo(&mut self) -> Option<Point> {
        if self.order.len() == self.given {
            return None;
        }
        std::iter::from_fn(|| self.take_back()).find_map(Move::point)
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

    /// Why the rule forbids this point to Black, if it does.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.is_forbidden(point).then(|| renju::foul(self, point)).flatten()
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

    /// How a game that has come here ends: by its [outcome](Self::outcome), or in a draw if Black
    /// is to move and has only forbidden points left.
    pub fn game_result(&self) -> Option<Outcome> {
        let is_stuck = || !self.free_points().any(|point| self.is_legal(point));
        self.outcome().or_else(|| is_stuck().then_some(Outcome::Draw))
    }

    /// The row that gives the position its [outcome](Self::outcome), from end to end.
    pub fn winning_row(&self) -> Option<Vec<Point>> {
        self.order.iter().find_map(|&stone| {
            let Stone::Live(colour) = self.stone(stone)? else { return None };
            let wins = |&line: &_| self.rule.wins(self.run(stone, colour, line).0);
            let line = DIRECTIONS.into_iter().find(wins)?;
            let side = |sign: i8| {
                let points = (1..).map_while(move |steps| stone.step(line, sign * steps));
                points.take_while(|&point| self.stone(point) == Some(Stone::Live(colour)))
            };
            let mut row: Vec<_> = side(-1).chain([stone]).chain(side(1)).collect();
            row.sort_unstable();
            Some(row)
        })
    }

    /// The run through `point`, taken as `colour`, and the points past its ends that exist.
    #[doc(hidden)]
    pub fn run(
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

//! Positions drawn as text and as SVG.

mod markup;
pub mod svg;
mod text;

pub use markup::escape;
use pentad_game::{Move, Point, Position};

/// A picture of a position, with row 1 at the bottom. It shows the last move and, in renju,
/// Black's forbidden points.
///
/// ```
/// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
/// use pentad::{game::{Position, Rule, parse_moves}, records::picture::Diagram};
///
/// let position = Position::from_moves(Rule::Freestyle, "5".parse()?, &parse_moves("c3d4")?)?;
/// let text = Diagram::new(&position).marks([("b2".parse()?, '?')]).text();
/// assert_eq!(text.lines().collect::<Vec<_>>(), [
///     "   a b c d e",
///     " 5 . . . . . 5",
///     " 4 . . .(O). 4",
///     " 3 . . X . . 3",
///     " 2 . ? . . . 2",
///     " 1 . . . . . 1",
///     "   a b c d e",
/// ]);
/// # Ok::<(), pentad::game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    position: &'a Position,
    colour: bool,
    numbers: bool,
    cursor: Option<Point>,
    /// The stones that were played rather than set up.
    played: Vec<Point>,
    marks: Vec<(Point, char)>,
    is_over: bool,
}

/// What a diagram shows on a free point.
#[derive(Clone, Copy)]
enum Sign {
    Mark(char),
    Forbidden,
}

impl<'a> Diagram<'a> {
    /// A plain diagram, whose text is ASCII.
    pub fn new(position: &'a Position) -> Self {
        let is_over = position.outcome().is_some();
        let played = position.history().into_iter().filter_map(Move::point).collect();
        let (cursor, marks) = Default::default();
        Self { position, colour: false, numbers: false, cursor, played, marks, is_over }
    }

    /// Whether the text uses a terminal's colours and round stones.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Whether each stone shows its move number. A setup's have none.
    pub fn numbers(self, numbers: bool) -> Self {
        Self { numbers, ..self }
    }

    /// Puts square brackets around a point in the text.
    pub fn cursor(self, cursor: impl Into<Option<Point>>) -> Self {
        Self { cursor: cursor.into(), ..self }
    }

    /// Shows characters on free points, such as hints.
    pub fn marks(mut self, marks: impl IntoIterator<Item = (Point, char)>) -> Self {
        self.marks.extend(marks);
        self
    }

    /// The capital letters that no reader takes for a stone.
    pub fn letters() -> impl Iterator<Item = char> + Clone {
        ('A'..='Z').filter(|letter| !"OX".contains(*letter))
    }

    /// The diagram as lines of text, each with its line break.
    pub fn text(&self) -> String {
        text::draw(self)
    }

    /// The diagram as an SVG file.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    fn sign(&self, point: Point) -> Option<Sign> {
        let mark = self.marks.iter().find(|mark| mark.0 == point).map(|mark| Sign::Mark(mark.1));
        mark.or_else(|| {
            (!self.is_over && self.position.is_forbidden(point)).then_some(Sign::Forbidden)
        })
    }

    fn is_last(&self, point: Point) -> bool {
        self.position.last_move() == Some(Move::Play(point))
    }

    fn number(&self, point: Point) -> Option<usize> {
        let index = self.played.iter().position(|&other| other == point);
        index.filter(|_| self.numbers).map(|index| index + 1)
    }
}

//! `pentad.Position`

use std::sync::Arc;

use pentad_app::diagram::DiagramOptions;
use pentad_core::{
    board::Board,
    game::{Colour, Foul, GameError, Move, Point, Position, Setup, Size, Stone, Symmetry},
};
use pentad_records::{Reader, picture::Diagram};
use pyo3::{
    exceptions::{PyIndexError, PyOverflowError, PyValueError},
    prelude::*,
    types::{PyDict, PyList, PyString},
};

use crate::{
    rules,
    symmetry::PySymmetry,
    values::{
        Arg, check_count, colour_name, move_list, move_object, optional_move, parsed, value_error,
    },
};

/// Stones on a board, under a rule, with the moves that led there.
///
/// `moves` follow the setup that `black`, `white`, `dead` and `to_move` give, or else the empty
/// board. They may take any free points, as in a game file, while `play` keeps to the rules.
#[pyclass(name = "Position", module = "pentad", eq)]
#[derive(Clone)]
pub struct PyPosition {
    /// Copies and batches share it until a move is made.
    pub position: Arc<Position>,
    /// Whether a winning row stands, or the board is full.
    has_outcome: bool,
    /// How many of the last moves are known to follow a position without an outcome.
    checked: usize,
}

impl From<Position> for PyPosition {
    fn from(position: Position) -> Self {
        Self { has_outcome: position.outcome().is_some(), checked: 0, position: position.into() }
    }
}

impl PartialEq for PyPosition {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(
        signature = (
            moves = Arg::default(), rule = "freestyle", size = Arg::default(), *,
            black = Arg::default(), white = Arg::default(), dead = Arg::default(), to_move = None
        ),
        text_signature = "(moves='', rule='freestyle', size=15, *, black='', white='', dead='', to_move=None)"
    )]
    fn new(
        moves: Arg<Vec<Move>>,
        rule: &str,
        size: Arg<Size>,
        black: Arg<Vec<Point>>,
        white: Arg<Vec<Point>>,
        dead: Arg<Vec<Point>>,
        to_move: Option<&str>,
    ) -> PyResult<Self> {
        let mut setup = Setup::new(parsed(rule)?, size.0);
        (setup.black, setup.white, setup.dead) = (black.0, white.0, dead.0);
        setup.check().map_err(value_error)?;
        let (black, white) = (setup.black.len(), setup.white.len());
        let unclear =
            || value_error(format_args!("{black} black and {white} white stones: give to_move"));
        let given = to_move.map(parsed).transpose()?;
        setup.to_move = given.or(setup.turn_by_count()).ok_or_else(unclear)?;
        Self::after(&setup, moves.0)
    }

    /// `freestyle`, `standard`, `renju`, `caro` or `caro-exact`.
    #[getter]
    fn rule(&self) -> &'static str {
        self.position.rule().name()
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (u8, u8) {
        (self.position.size().width(), self.position.size().height())
    }

    /// `black` or `white`.
    #[getter]
    fn to_move(&self) -> &'static str {
        colour_name(self.position.to_move())
    }

    /// The moves and passes since the start.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.position.history())
    }

    /// The last move or pass.
    #[getter]
    fn last_move<'py>(&self, py: Python<'py>) -> PyResult<Option<&'py Bound<'py, PyAny>>> {
        optional_move(py, self.position.last_move())
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> PyResult<Self> {
        Self::after(&self.position.start(), [])
    }

    /// Whether the game is won or drawn.
    #[getter]
    pub fn is_over(&self) -> bool {
        self.has_outcome || !self.position.free_points().any(|it| self.position.is_legal(it))
    }

    /// `black`, `white`, `draw`, or `None` while the game goes on.
    #[getter]
    fn outcome(&self) -> Option<String> {
        self.is_over().then(|| self.position.game_result())?.map(|outcome| outcome.to_string())
    }

    /// The stones that won, from end to end.
    #[getter]
    fn winning_row<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.position.winning_row().unwrap_or_default())
    }

    /// Where the side to move may play, row by row: nowhere, once the game is over.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.legal_points())
    }

    /// The points that Black may not play, whoever is to move, each with its foul.
    #[getter]
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fouls = PyDict::new(py);
        for point in rules::forbidden(&self.position).iter() {
            fouls.set_item(move_object(py, point)?, self.position.foul(point).map(foul_name))?;
        }
        Ok(fouls)
    }

    /// A 64-bit hash of the rule, the size, the stones and the side to move.
    #[getter]
    fn key(&self) -> u64 {
        Board::from(&*self.position).hash()
    }

    /// Whether `play` would take this move. An `(x, y)` beyond any edge is not legal.
    fn is_legal(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        let is_text = r#move.is_instance_of::<PyString>();
        match r#move.extract::<Arg<Move>>() {
            Ok(turn) => Ok(self.check(turn.0).is_ok()),
            Err(error) if !is_text && error.is_instance_of::<PyValueError>(r#move.py()) => {
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    /// Makes a move, or raises `ValueError` if it is not legal. `pass` gives the turn away.
    fn play(&mut self, r#move: Arg<Move>) -> PyResult<()> {
        let (turn, mover) = (r#move.0, self.position.to_move());
        self.check(turn)?;
        let position = Arc::make_mut(&mut self.position);
        position.make(turn).map_err(value_error)?;
        let is_full = position.moves().len() == position.size().area();
        self.has_outcome = is_full || turn.point().is_some_and(|it| position.wins(it, mover));
        self.checked += 1;
        Ok(())
    }

    /// Takes back the last move or pass and returns it, or raises `IndexError` if there is none.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<&'py Bound<'py, PyAny>> {
        let turn = Arc::make_mut(&mut self.position).take_back();
        let turn = turn.ok_or_else(|| PyIndexError::new_err("there is no move to undo"))?;
        self.has_outcome = self.checked == 0 && self.position.outcome().is_some();
        self.checked = self.checked.saturating_sub(1);
        move_object(py, turn)
    }

    /// `black`, `white`, `dead`, or `None` for a free point.
    fn stone_at(&self, point: Arg<Point>) -> PyResult<Option<&'static str>> {
        Ok(self.position.stone(self.on_board(point.0)?).map(|stone| match stone {
            Stone::Live(colour) => colour_name(colour),
            Stone::Dead => DEAD,
        }))
    }

    /// The `black`, `white` or `dead` stones, row by row.
    fn stones<'py>(&self, py: Python<'py>, colour: &str) -> PyResult<Bound<'py, PyList>> {
        let stone = Some(if colour == DEAD { Stone::Dead } else { Stone::Live(parsed(colour)?) });
        move_list(py, self.position.size().points().filter(|&it| self.position.stone(it) == stone))
    }

    /// The number by which arrays and environments name a point: `y * width + x`.
    fn action_of(&self, point: Arg<Point>) -> PyResult<usize> {
        Ok(rules::action_of(self.on_board(point.0)?, self.position.size()))
    }

    /// The point with this number.
    fn move_of<'py>(&self, action: &Bound<'py, PyAny>) -> PyResult<&'py Bound<'py, PyAny>> {
        let (py, size) = (action.py(), self.position.size());
        let point = match action.extract() {
            Ok(action) => rules::point_of(action, size),
            Err(error) if error.is_instance_of::<PyOverflowError>(py) => None,
            Err(error) => return Err(error),
        };
        move_object(py, point.ok_or_else(|| value_error(rules::bad_action(action, size)))?)
    }

    /// The eight turns and reflections of a square board, or the four of an oblong one.
    fn symmetries(&self) -> Vec<PySymmetry> {
        Symmetry::all(self.position.size()).map(|it| self.symmetry(it)).collect()
    }

    /// The image of this position, with its moves.
    fn transformed(&self, symmetry: &PySymmetry) -> PyResult<Self> {
        let map = symmetry.of_board(self.position.size())?;
        let moves = self.position.history().into_iter().map(|turn| map.apply_to_move(turn));
        Self::after(&map.apply_to_setup(&self.position.start()), moves)
    }

    /// The one setup that this position shares with its images, and the symmetry that leads there.
    fn canonical(&self) -> PyResult<(Self, PySymmetry)> {
        let (setup, map) = Symmetry::canonical(&self.position);
        Ok((Self::after(&setup, [])?, self.symmetry(map)))
    }

    /// The board as SVG. The free points in `marks` are labelled A, B, C and so on.
    #[pyo3(
        signature = (*, numbers = true, marks = Arg::default()),
        text_signature = "($self, *, numbers=True, marks='')"
    )]
    pub fn svg(&self, numbers: bool, marks: Arg<Vec<Point>>) -> PyResult<String> {
        let options = DiagramOptions { no_numbers: !numbers, mark: marks.0 };
        Ok(options.draw(&self.position).map_err(value_error)?.svg())
    }

    /// A position that changes on its own.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((String,), Bound<'py, PyDict>)> {
        let (moves, options) = (joined(&self.position.history()), PyDict::new(py));
        let (start, usual) = (self.position.start(), Setup::default());
        if start.rule != usual.rule {
            options.set_item("rule", self.rule())?;
        }
        match self.size() {
            _ if start.size == usual.size => {}
            (width, height) if width == height => options.set_item("size", width)?,
            sides => options.set_item("size", sides)?,
        }
        if !start.is_initial() {
            let stones = [("black", &start.black), ("white", &start.white), (DEAD, &start.dead)];
            for (name, points) in stones.into_iter().filter(|(_, points)| !points.is_empty()) {
                options.set_item(name, joined(points))?;
            }
            options.set_item("to_move", colour_name(start.to_move))?;
        }
        Ok(((moves,), options))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let ((moves,), options) = self.__getnewargs_ex__(py)?;
        let options = options.iter().map(|(name, value)| format!("{name}={value:?}"));
        let moves = (!moves.is_empty()).then(|| format!("'{moves}'"));
        Ok(format!("Position({})", Vec::from_iter(moves.into_iter().chain(options)).join(", ")))
    }

    fn __str__(&self) -> String {
        Diagram::new(&self.position).text().trim_end().to_owned()
    }

    pub fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(true, Arg::default())
    }
}

const DEAD: &str = "dead";

impl PyPosition {
    fn after(setup: &Setup, moves: impl IntoIterator<Item = Move>) -> PyResult<Self> {
        let mut position = setup.position().map_err(value_error)?;
        moves.into_iter().try_for_each(|turn| position.make(turn)).map_err(value_error)?;
        Ok(position.into())
    }

    pub fn legal_points(&self) -> Vec<Point> {
        if self.has_outcome { Vec::new() } else { rules::legal_points(&self.position) }
    }

    fn on_board(&self, point: Point) -> PyResult<Point> {
        rules::on_board(point, self.position.size())
    }

    fn symmetry(&self, map: Symmetry) -> PySymmetry {
        PySymmetry { map, size: self.position.size() }
    }

    fn check(&self, turn: Move) -> PyResult<()> {
        let position = &*self.position;
        if self.has_outcome || turn == Move::Pass && self.is_over() {
            return Err(value_error("the game is over"));
        }
        let Move::Play(point) = turn else {
            // Stones can still follow, and every position must fit in a file.
            let longest = position.history().len() + position.free_points().count();
            return check_count(longest + 1, Reader::MAX_DEPTH, "moves");
        };
        if position.stone(self.on_board(point)?).is_some() {
            return Err(value_error(GameError::Taken(point)));
        }
        match (position.to_move() == Colour::Black).then(|| position.foul(point)).flatten() {
            Some(foul) => {
                Err(value_error(format_args!("{point} is forbidden to Black: {}", foul_name(foul))))
            }
            None => Ok(()),
        }
    }
}

fn foul_name(foul: Foul) -> String {
    serde_json::json!(foul).as_str().unwrap_or_default().to_owned()
}

/// `h8i9`, with spaces around a pass.
fn joined(moves: &[impl Into<Move> + Copy]) -> String {
    let words = moves.iter().map(|&turn| match turn.into() {
        Move::Pass => " pass ".to_owned(),
        turn => turn.to_string(),
    });
    words.collect::<String>().replace("  ", " ").trim().to_owned()
}

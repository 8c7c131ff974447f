//! Moves, sizes and names on their way from Python and back.

use std::{fmt::Display, str::FromStr};

use pentad_app::play::Level;
use pentad_core::game::{Colour, Move, Point, Size};
use pentad_records::Reader;
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError, PyValueError},
    prelude::*,
    sync::PyOnceLock,
    types::{PyInt, PyList, PyString},
};

/// An argument, in any of the forms that Python may give it in.
#[derive(Default)]
pub struct Arg<T>(pub T);

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
}

pub fn type_error(expected: &str, given: &Bound<PyAny>) -> PyErr {
    let name = given.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("expected {expected}, not {name}"))
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

pub fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "black",
        Colour::White => "white",
    }
}

/// The items of an iterable, which may have no end.
pub fn at_most<'py>(
    limit: usize,
    what: &str,
    items: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let iterator = items.try_iter().map_err(|error| match error {
        _ if error.is_instance_of::<PyTypeError>(items.py()) => {
            type_error(&format!("a list of {what}"), items)
        }
        error => error,
    })?;
    let items = iterator.take(limit + 1).collect::<PyResult<Vec<_>>>()?;
    check_count(items.len(), limit, what).map(|()| items)
}

pub fn check_count(count: usize, limit: usize, what: &str) -> PyResult<()> {
    match count > limit {
        true => Err(value_error(format_args!("over the limit of {limit} {what}"))),
        false => Ok(()),
    }
}

/// Whole numbers from 0 to 255, or `None` if one lies outside.
fn small<'a, 'py, T>(given: &'a Bound<'py, PyAny>, expected: &str) -> PyResult<Option<T>>
where
    T: FromPyObject<'a, 'py>,
{
    match given.extract::<T>().map_err(Into::<PyErr>::into) {
        Ok(numbers) => Ok(Some(numbers)),
        Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => Ok(None),
        Err(_) => Err(type_error(expected, given)),
    }
}

impl FromPyObject<'_, '_> for Arg<Move> {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(text) = given.cast::<PyString>() {
            return parsed(text.to_str()?).map(Self);
        }
        let pair = small::<[u8; 2]>(&given, "a move such as 'h8' or (7, 7)")?;
        let point = pair.and_then(|[x, y]| Point::new(x, y));
        let off_board = || value_error(format_args!("{} is off the board", *given));
        point.map(|point| Self(point.into())).ok_or_else(off_board)
    }
}

impl FromPyObject<'_, '_> for Arg<Point> {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        point_of(given.extract::<Arg<Move>>()?.0).map(Self)
    }
}

impl FromPyObject<'_, '_> for Arg<Vec<Move>> {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(text) = given.cast::<PyString>() {
            let moves = Move::parse_line(text.to_str()?).map_err(value_error)?;
            return check_count(moves.len(), Reader::MAX_DEPTH, "moves").map(|()| Self(moves));
        }
        if given.extract::<Arg<Move>>().is_ok() {
            return Err(PyTypeError::new_err(
                "expected a list of moves, such as [(7, 7)], not one",
            ));
        }
        let moves = at_most(Reader::MAX_DEPTH, "moves", &given)?.into_iter();
        moves.map(|turn| Ok(turn.extract::<Arg<Move>>()?.0)).collect::<PyResult<_>>().map(Self)
    }
}

impl FromPyObject<'_, '_> for Arg<Vec<Point>> {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        let moves = given.extract::<Arg<Vec<Move>>>()?.0;
        moves.into_iter().map(point_of).collect::<PyResult<_>>().map(Self)
    }
}

fn point_of(turn: Move) -> PyResult<Point> {
    turn.point().ok_or_else(|| value_error("a pass is not a point"))
}

impl FromPyObject<'_, '_> for Arg<Size> {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        const EXPECTED: &str = "a size such as 15, (19, 15) or '19x15'";
        if let Ok(text) = given.cast::<PyString>() {
            return parsed(text.to_str()?).map(Self);
        }
        let sides = match given.is_instance_of::<PyInt>() || given.len().is_err() {
            true => small::<u8>(&given, EXPECTED)?.map(|side| [side; 2]),
            false => small::<[u8; 2]>(&given, EXPECTED)?,
        };
        let (least, most) = (Size::MIN_SIDE, Size::MAX_SIDE);
        let size = sides.and_then(|[width, height]| Size::new(width, height).ok());
        size.map(Self).ok_or_else(|| {
            value_error(format_args!("{} is not a board size: a side is {least} to {most}", *given))
        })
    }
}

/// The one `pentad.Move` of each move, so that listing moves makes no new objects.
pub fn move_object(py: Python<'_>, turn: impl Into<Move>) -> PyResult<&Bound<'_, PyAny>> {
    static MOVES: [PyOnceLock<Py<PyAny>>; Point::COUNT + 1] = [const { PyOnceLock::new() }; _];
    let turn = turn.into();
    let make = || {
        let class = py.import("pentad._move")?.getattr("Move")?;
        let text = py.get_type::<PyString>().call_method1("__new__", (class, turn.to_string()));
        text.map(Bound::unbind)
    };
    let index = turn.point().map_or(Point::COUNT, Point::index);
    Ok(MOVES[index].get_or_try_init(py, make)?.bind(py))
}

pub fn optional_move(py: Python<'_>, turn: Option<Move>) -> PyResult<Option<&Bound<'_, PyAny>>> {
    turn.map(|turn| move_object(py, turn)).transpose()
}

pub fn move_list(
    py: Python<'_>,
    moves: impl IntoIterator<Item: Into<Move>>,
) -> PyResult<Bound<'_, PyList>> {
    let objects = moves.into_iter().map(|turn| move_object(py, turn));
    PyList::new(py, objects.collect::<PyResult<Vec<_>>>()?)
}

#[pyfunction]
pub fn move_of(py: Python<'_>, given: Arg<Move>) -> PyResult<&Bound<'_, PyAny>> {
    move_object(py, given.0)
}

#[pyfunction]
pub fn points_of(py: Python<'_>, given: Arg<Vec<Point>>) -> PyResult<Bound<'_, PyList>> {
    move_list(py, given.0)
}

#[pyfunction]
pub fn xy_of(point: Arg<Point>) -> (u8, u8) {
    (point.0.x(), point.0.y())
}

/// The field of a search request that gives this opponent, and its value.
#[pyfunction]
pub fn level_field(level: &str) -> PyResult<(&'static str, u8)> {
    Ok(match parsed(level)? {
        Level::Strength(strength) => ("strength", strength),
        Level::Rung(rung) => ("rung", rung.number()),
    })
}

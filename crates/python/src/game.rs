//! `pentad.Game` and `pentad.Node`

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    iter::successors,
    sync::Arc,
};

use pentad_app::counted;
use pentad_core::game::{Move, Point};
use pentad_records::{Details, Encoding, NodeId, Reader, Tree};
use pyo3::{
    prelude::*,
    types::{PyDict, PyList},
};

use crate::{
    position::PyPosition,
    values::{
        Arg, check_count, colour_name, move_list, move_object, optional_move, parsed, value_error,
    },
};

/// A game as a file holds it: the players, the result, and a tree of moves with comments.
///
/// A new one has the setup and the moves of `position` as its main line.
#[pyclass(module = "pentad", eq)]
#[derive(Clone)]
pub struct Game(pub Arc<Tree>);

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.sgf() == other.sgf()
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (position, *, black = None, white = None, event = None))]
    fn new(
        position: PyRef<PyPosition>,
        black: Option<String>,
        white: Option<String>,
        event: Option<String>,
    ) -> Self {
        let mut tree = Tree::from(&*position.position);
        (tree.details.black, tree.details.white, tree.details.event) = (black, white, event);
        tree.details.outcome = position.position.game_result();
        Self(tree.into())
    }

    /// Black's name.
    #[getter]
    fn black(&self) -> Option<&String> {
        self.0.details.black.as_ref()
    }

    #[setter]
    fn set_black(&mut self, name: Option<String>) {
        self.details().black = name;
    }

    /// White's name.
    #[getter]
    fn white(&self) -> Option<&String> {
        self.0.details.white.as_ref()
    }

    #[setter]
    fn set_white(&mut self, name: Option<String>) {
        self.details().white = name;
    }

    /// The tournament or occasion.
    #[getter]
    fn event(&self) -> Option<&String> {
        self.0.details.event.as_ref()
    }

    #[setter]
    fn set_event(&mut self, name: Option<String>) {
        self.details().event = name;
    }

    /// `black`, `white`, `draw`, or `None` if it is unknown.
    #[getter]
    fn outcome(&self) -> Option<String> {
        self.0.details.outcome.map(|outcome| outcome.to_string())
    }

    #[setter]
    fn set_outcome(&mut self, outcome: Option<&str>) -> PyResult<()> {
        self.details().outcome = outcome.map(parsed).transpose()?;
        Ok(())
    }

    /// Why the game ended, such as `White ran out of time`.
    #[getter]
    fn reason(&self) -> Option<&String> {
        self.0.details.reason.as_ref()
    }

    #[setter]
    fn set_reason(&mut self, reason: Option<String>) {
        self.details().reason = reason;
    }

    /// The moves of the main line.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.main_moves())
    }

    /// The node before the first move.
    #[getter]
    fn root(this: Py<Self>) -> Node {
        Node { game: this, id: Tree::ROOT }
    }

    /// The root, its first child, and so on.
    fn main_line(this: &Bound<Self>) -> Vec<Node> {
        let ids: Vec<_> = this.borrow().0.main_line().collect();
        ids.into_iter().map(|id| Node { game: this.clone().unbind(), id }).collect()
    }

    /// The position at the end of the main line.
    fn position(&self) -> PyResult<PyPosition> {
        self.position_at(self.0.end())
    }

    /// The game as SGF, which keeps all of it.
    fn sgf(&self) -> String {
        self.0.to_sgf()
    }

    #[staticmethod]
    fn _from_sgf(sgf: &str) -> PyResult<Self> {
        let mut trees = Reader::new().encoding(Encoding::UTF_8).trees(sgf.as_bytes(), "");
        let tree = trees.as_mut().map_err(value_error)?.next();
        Ok(Self(tree.ok_or_else(|| value_error("no game"))?.map_err(value_error)?.into()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_from_sgf")?, (self.sgf(),)))
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        let [black, white] = [self.black(), self.white()].map(|it| it.map_or("?", String::as_str));
        let moves = counted(self.main_moves().count() as u64, "move");
        format!("<Game {black} - {white}, {} {}, {moves}>", self.0.rule(), self.0.size())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.position()?._repr_svg_()
    }
}

impl Game {
    fn details(&mut self) -> &mut Details {
        &mut Arc::make_mut(&mut self.0).details
    }

    fn main_moves(&self) -> impl Iterator<Item = Move> {
        self.0.main_line().filter_map(|node| self.0.move_at(node))
    }

    fn position_at(&self, node: NodeId) -> PyResult<PyPosition> {
        self.0.position(node).map(PyPosition::from).map_err(value_error)
    }
}

/// A place in a game's tree: a move, and the notes on the position after it.
#[pyclass(module = "pentad", frozen)]
pub struct Node {
    game: Py<Game>,
    id: NodeId,
}

#[pymethods]
impl Node {
    /// The move that leads here. The root has none, nor has a node that only sets up stones.
    #[getter(r#move)]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Option<&'py Bound<'py, PyAny>>> {
        optional_move(py, self.tree(py).move_at(self.id))
    }

    /// `black` or `white`.
    #[getter]
    fn to_move(&self, py: Python) -> &'static str {
        colour_name(self.tree(py).to_move(self.id))
    }

    /// The node before this one.
    #[getter]
    fn parent(&self, py: Python) -> Option<Self> {
        self.tree(py).parent(self.id).map(|id| self.beside(py, id))
    }

    /// The nodes that may follow, the main line's first.
    #[getter]
    fn children(&self, py: Python) -> Vec<Self> {
        self.tree(py).children(self.id).map(|id| self.beside(py, id)).collect()
    }

    /// The comment, which may be empty.
    #[getter]
    fn comment(&self, py: Python) -> String {
        self.tree(py).comment(self.id).unwrap_or_default()
    }

    /// The texts on the board's points.
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let labels = PyDict::new(py);
        for (point, text) in self.tree(py).labels(self.id) {
            labels.set_item(move_object(py, point)?, text)?;
        }
        Ok(labels)
    }

    /// The position here.
    fn position(&self, py: Python) -> PyResult<PyPosition> {
        self.game.borrow(py).position_at(self.id)
    }

    /// The child with this move, which is added as the last if there is none yet.
    fn play(&self, py: Python, r#move: Arg<Move>) -> PyResult<Self> {
        let id = self.change(py, |tree| {
            let depth = successors(Some(self.id), |&node| tree.parent(node)).count();
            check_count(depth + 1, Reader::MAX_DEPTH, "nodes in a line")?;
            tree.play(self.id, r#move.0).map_err(value_error)
        })?;
        Ok(self.beside(py, id))
    }

    /// Adds to the comment, on a new line.
    fn add_comment(&self, py: Python, text: &str) {
        self.change(py, |tree| tree.add_comment(self.id, text));
    }

    /// Writes a text on a point of the board.
    fn add_label(&self, py: Python, point: Arg<Point>, text: &str) -> PyResult<()> {
        let point = crate::rules::on_board(point.0, self.tree(py).size())?;
        self.change(py, |tree| tree.add_label(self.id, point, text));
        Ok(())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.is(&other.game) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one((self.game.as_ptr(), self.id))
    }

    fn __repr__(&self, py: Python) -> String {
        let turn = self.tree(py).move_at(self.id).map(|turn| format!(" after {turn}"));
        format!("<Node{}, {} to move>", turn.unwrap_or_default(), self.to_move(py))
    }
}

impl Node {
    fn tree(&self, py: Python) -> Arc<Tree> {
        self.game.borrow(py).0.clone()
    }

    fn change<T>(&self, py: Python, change: impl FnOnce(&mut Tree) -> T) -> T {
        change(Arc::make_mut(&mut self.game.borrow_mut(py).0))
    }

    fn beside(&self, py: Python, id: NodeId) -> Self {
        Self { game: self.game.clone_ref(py), id }
    }
}

//! Many games that move in step, under `pentad.envs.vector`.

use std::{
    iter::zip,
    sync::{Mutex, MutexGuard, TryLockError},
};

use bytemuck::cast_slice;
use pentad_core::{
    board::Fouls,
    game::{Colour, Point, Position, Size},
};
use pyo3::{exceptions::PyRuntimeError, prelude::*, types::PyByteArray};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{PLANES, Shape, array, positions_of};
use crate::{
    position::PyPosition,
    rules::{action_of, bad_action, point_of},
    values::value_error,
};

/// One game, with its arrays kept up to date move by move.
struct Game {
    position: Position,
    /// Only under a rule that has forbidden points.
    fouls: Option<Fouls>,
    /// Those of the empty board, which are quicker to copy than to find.
    first_fouls: Option<Fouls>,
    /// Black's plane, White's, and the legal points of the side to move.
    planes: Vec<u8>,
}

impl Game {
    /// Goes on from a plain game, unless that is over.
    fn new(so_far: &Position) -> Self {
        let (position, area) = (Position::new(so_far.rule(), so_far.size()), so_far.size().area());
        let fouls = Fouls::of(&position);
        let planes = [vec![0; 2 * area], vec![1; area]].concat();
        let mut game = Self { position, first_fouls: fouls.clone(), fouls, planes };
        if so_far.moves().iter().any(|&point| game.play(point).is_some()) {
            game.restart();
        }
        game
    }

    fn legal(&self) -> &[u8] {
        &self.planes[2 * self.position.size().area()..]
    }

    /// The mover's reward, if the move ends the game.
    fn play(&mut self, point: Point) -> Option<f32> {
        let (size, mover) = (self.position.size(), self.position.to_move());
        let action = action_of(point, size);
        if self.legal()[action] == 0 || self.position.play(point).is_err() {
            return Some(-1.0);
        } else if self.position.wins(point, mover) {
            return Some(1.0);
        }
        self.planes[mover as usize * size.area() + action] = 1;
        let (stones, legal) = self.planes.split_at_mut(2 * size.area());
        legal[action] = 0;
        if let Some(fouls) = &mut self.fouls {
            fouls.place(point, mover);
            if mover == Colour::White {
                fouls.points().for_each(|point| legal[action_of(point, size)] = 0);
            } else {
                let (black, white) = stones.split_at(size.area());
                zip(&mut *legal, zip(black, white)).for_each(|(it, (a, b))| *it = 1 ^ (a | b));
            }
        }
        (!legal.contains(&1)).then_some(0.0)
    }

    fn restart(&mut self) {
        while self.position.undo().is_some() {}
        self.fouls.clone_from(&self.first_fouls);
        let (stones, legal) = self.planes.split_at_mut(2 * self.position.size().area());
        stones.fill(0);
        legal.fill(1);
    }

    /// Writes into zeros.
    fn observe(&self, planes: &mut [u8], legal: &mut [u8]) {
        let (area, us) = (legal.len(), self.position.to_move());
        for (plane, colour) in zip(planes.chunks_exact_mut(area), [us, !us]) {
            plane.copy_from_slice(&self.planes[colour as usize * area..][..area]);
        }
        if us == Colour::Black {
            planes[2 * area..].fill(1);
        }
        legal.copy_from_slice(self.legal());
    }

    fn random_action(&self, rng: &mut impl Rng) -> i64 {
        let legal = self.legal();
        // A game without a legal point has started again, so this ends.
        loop {
            let action = rng.random_range(0..legal.len() as u16);
            if legal[usize::from(action)] != 0 {
                return action.into();
            }
        }
    }
}

#[pyclass(frozen)]
pub struct Games {
    size: Size,
    games: Mutex<Vec<Game>>,
}

type Array<'py> = Bound<'py, PyAny>;

#[pymethods]
impl Games {
    #[new]
    fn new(positions: &Bound<PyAny>) -> PyResult<Self> {
        let (positions, size) = positions_of(positions)?;
        let games = Vec::from_iter(positions.iter().map(|it| Game::new(&it.position)));
        Ok(Self { size, games: games.into() })
    }

    /// Starts every game again, and gives the planes and the legal points.
    fn reset<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Array<'py>)> {
        self.observe_after(py, &mut self.games()?, |_, game| game.restart())
    }

    /// Takes an `int64` for each game. Gives the planes, the legal points, the rewards and the ends.
    fn step<'py>(&self, py: Python<'py>, actions: &[u8]) -> PyResult<[Array<'py>; 4]> {
        let (games, size) = (&mut *self.games()?, self.size);
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        let point = |it| point_of(it, size).ok_or_else(|| value_error(bad_action(it, size)));
        let points = actions.map(point).collect::<PyResult<Vec<_>>>()?;
        if points.len() != games.len() {
            return Err(value_error("give one action for each game"));
        }
        let (mut rewards, mut ends) = (vec![0.0; games.len()], vec![0; games.len()]);
        let (planes, legal) = self.observe_after(py, games, |index, game| {
            if let Some(reward) = game.play(points[index]) {
                (rewards[index], ends[index]) = (reward, 1);
                game.restart();
            }
        })?;
        let numbers = |bytes, dtype| self.numbers(py, bytes, dtype, points.len());
        Ok([planes, legal, numbers(cast_slice(&rewards), "float32")?, numbers(&ends, "bool")?])
    }

    fn random_actions<'py>(&self, py: Python<'py>, seed: u64) -> PyResult<Array<'py>> {
        let (games, rng) = (self.games()?, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let actions: Vec<_> = games.iter().map(|game| game.random_action(rng)).collect();
        self.numbers(py, cast_slice(&actions), "int64", actions.len())
    }

    fn positions(&self) -> PyResult<Vec<PyPosition>> {
        Ok(self.games()?.iter().map(|game| game.position.clone().into()).collect())
    }
}

impl Games {
    /// To wait for the lock would be to wait, with the GIL, for a thread that needs it.
    fn games(&self) -> PyResult<MutexGuard<'_, Vec<Game>>> {
        self.games.try_lock().or_else(|error| match error {
            TryLockError::Poisoned(games) => Ok(games.into_inner()),
            TryLockError::WouldBlock => Err(PyRuntimeError::new_err(
                "the environment is busy in another thread: give each thread one of its own",
            )),
        })
    }

    fn numbers<'py>(
        &self,
        py: Python<'py>,
        bytes: &[u8],
        dtype: &str,
        count: usize,
    ) -> PyResult<Array<'py>> {
        array(PyByteArray::new(py, bytes), dtype, count, Shape::Number, self.size)
    }

    /// Changes each game without the GIL, and copies its arrays while they are in the cache.
    fn observe_after<'py>(
        &self,
        py: Python<'py>,
        games: &mut [Game],
        mut change: impl FnMut(usize, &mut Game) + Send,
    ) -> PyResult<(Array<'py>, Array<'py>)> {
        let (count, area, mut legal) = (games.len(), self.size.area(), None);
        let planes = PyByteArray::new_with(py, count * PLANES * area, |planes| {
            let fill = |legal: &mut [u8]| {
                let rows =
                    zip(planes.chunks_exact_mut(PLANES * area), legal.chunks_exact_mut(area));
                py.detach(|| {
                    for (index, (game, (planes, legal))) in zip(games, rows).enumerate() {
                        change(index, game);
                        game.observe(planes, legal);
                    }
                });
                Ok(())
            };
            legal = Some(PyByteArray::new_with(py, count * area, fill)?);
            Ok(())
        })?;
        let legal = legal.expect("it was made with the planes");
        Ok((
            array(planes, "int8", count, Shape::Planes, self.size)?,
            array(legal, "bool", count, Shape::Board, self.size)?,
        ))
    }
}

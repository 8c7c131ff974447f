//! Self-play, and its sample files as arrays.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use bytemuck::{bytes_of, cast_slice};
use pentad_core::{
    engine::Control,
    game::{Outcome, Position, Size},
    score::of_value,
    shard::Shard,
};
use pentad_lab::training::{
    League, SelfPlay,
    samples::{SampleGame, SampleMove, Shelf},
};
use pyo3::{exceptions::PyOSError, prelude::*, types::PyDict};

use super::{
    Batch, Column, Rows, Shape, arrays,
    boards::{LEGAL_COLUMN, PLANES_COLUMN, POLICY_COLUMN, mask_of, planes_of, policy_of},
    opinions::{ACTION_COLUMN, SCORE_COLUMN, WIN_CHANCE_COLUMN},
};
use crate::{
    rules::{action_of, legal_points},
    session::{PyNetwork, settings_with},
    values::{Arg, parsed, value_error},
    worker::interruptibly,
};

const COLUMNS: [Column; 7] = [
    PLANES_COLUMN,
    LEGAL_COLUMN,
    POLICY_COLUMN,
    ACTION_COLUMN,
    SCORE_COLUMN,
    WIN_CHANCE_COLUMN,
    ("result", "float32", Shape::Number),
];

/// The games of some sample files, which are read only when they are wanted.
#[pyclass(frozen)]
pub struct SampleFiles(Arc<Shelf>);

#[pymethods]
impl SampleFiles {
    #[new]
    fn new(py: Python, paths: Vec<PathBuf>) -> PyResult<Self> {
        Ok(Self(interruptibly(py, move |_| Shelf::of(&paths))?.map_err(value_error)?.into()))
    }

    /// The rule, the width and the height of each game.
    fn boards(&self) -> Vec<(&'static str, u8, u8)> {
        self.0.games.iter().map(|it| (it.rule.name(), it.size.width(), it.size.height())).collect()
    }

    /// The searched positions of these games, which have one size.
    fn read<'py>(
        &self,
        py: Python<'py>,
        games: Vec<usize>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyDict>> {
        let shelf = self.0.clone();
        let games: Vec<_> = games.iter().filter_map(|&it| shelf.games.get(it).cloned()).collect();
        let size = games.first().map(|game| game.size).unwrap_or_default();
        let parts = Batch { items: games.len(), share: 4, threads }.run(
            py,
            || (),
            move |(), index, _, rows| add_game(&shelf.read(&games[index])?, rows),
        )?;
        arrays(py, COLUMNS, size, parts)
    }
}

fn add_game(game: &SampleGame, rows: &mut Rows<7>) -> Result<()> {
    let mut position = Position::new(game.rule, game.size);
    add_line(&game.moves, game.outcome, &mut position, rows)?;
    for detour in game.detours.iter().rev() {
        (detour.after..position.moves().len()).for_each(|_| _ = position.undo());
        add_line(&detour.moves, None, &mut position, rows)?;
    }
    Ok(())
}

fn add_line(
    line: &[SampleMove],
    outcome: Option<Outcome>,
    position: &mut Position,
    rows: &mut Rows<7>,
) -> Result<()> {
    let size = position.size();
    for SampleMove { point, score, choices } in line {
        if let Some(score) = score.map(|score| of_value(score.into())) {
            let mut chances: Vec<_> = choices.iter().map(|it| (it.point, it.chance())).collect();
            chances.extend(choices.is_empty().then_some((*point, 1.0)));
            let result = match outcome {
                Some(Outcome::Win(winner)) => f32::from(winner == position.to_move()),
                Some(Outcome::Draw) => 0.5,
                None => f32::NAN,
            };
            rows.push([
                &planes_of(position),
                &mask_of(legal_points(position), size),
                cast_slice(&policy_of(&chances, size)),
                bytes_of(&(action_of(*point, size) as i64)),
                bytes_of(&score.value()),
                bytes_of(&(score.win_chance() as f32)),
                bytes_of(&result),
            ]);
        }
        position.play(*point)?;
    }
    Ok(())
}

/// Plays the games that the file lacks, and returns how many positions they gave.
#[pyfunction]
#[pyo3(signature = (path, run, board, network, threads))]
pub fn selfplay(
    py: Python,
    path: PathBuf,
    run: (u64, u64, u64),
    board: (Option<String>, Option<Arg<Size>>),
    network: Option<&PyNetwork>,
    threads: usize,
) -> PyResult<usize> {
    let ((games, nodes, seed), (rule, size)) = (run, board);
    let league =
        League { rule: rule.as_deref().map(parsed).transpose()?, size: size.map(|it| it.0) };
    let network = settings_with(network).network;
    let run = SelfPlay { network, league, seed, games, nodes, shard: Shard::WHOLE };
    let play = move |control: &Control| {
        let mut positions = 0;
        let count = |game: &SampleGame| positions += game.scored_positions();
        run.run_until(control, &path, threads, drop, count).map(|_| positions)
    };
    interruptibly(py, play)?.map_err(|error| PyOSError::new_err(format!("{error:#}")))
}

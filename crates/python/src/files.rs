//! Games from files and bytes, and back.

use std::{
    io::{Cursor, Write},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use pentad_app::{convert::note_losses, name};
use pentad_core::{engine::Control, files::OutputFile, game::Size};
use pentad_records::{FileFormat, Library, Reader, Tree, Trees, Writer};
use pyo3::{exceptions::PyOSError, prelude::*};

use crate::{
    game::Game,
    values::{Arg, at_most, parsed, value_error},
    worker::{NOTES, interruptibly},
};

/// The rule, the size and the encoding that replace a file's own, and whether to skip bad games.
type Options = (Option<String>, Option<Arg<Size>>, Option<String>, bool);

#[pyfunction]
pub fn read(py: Python, path: PathBuf, options: Options) -> PyResult<Vec<Game>> {
    games_of(py, options, move |reader| Ok(reader.open_trees(path)?))
}

#[pyfunction]
pub fn parse(py: Python, content: &[u8], options: Options) -> PyResult<Vec<Game>> {
    let content = content.to_vec();
    games_of(py, options, |reader| Ok(reader.trees(Cursor::new(content), "")?))
}

fn games_of(
    py: Python,
    (rule, size, encoding, skip_bad): Options,
    open: impl FnOnce(Reader) -> Result<Trees<'static>> + Send + 'static,
) -> PyResult<Vec<Game>> {
    let reader = Reader::new()
        .rule(rule.as_deref().map(parsed).transpose()?)
        .size(size.map(|size| size.0))
        .encoding(encoding.as_deref().map(parsed).transpose()?)
        .encoding_option("encoding=");
    let read = move |control: &Control| -> Result<_> {
        let (mut trees, mut games) = (open(reader)?, Vec::new());
        for tree in trees.by_ref().take_while(|_| !control.is_stopped()) {
            match tree {
                Err(error) if skip_bad && error.game().is_some() => {
                    NOTES.say(format_args!("skipped {error}"));
                }
                tree => games.push(Game(tree?.into())),
            }
        }
        trees.warnings().iter().for_each(|warning| NOTES.say(warning));
        Ok(games)
    };
    interruptibly(py, read)?.map_err(value_error)
}

#[pyfunction]
#[pyo3(signature = (path, games, format))]
pub fn write(
    py: Python,
    path: PathBuf,
    games: &Bound<PyAny>,
    format: Option<&str>,
) -> PyResult<()> {
    let format = format.map(parsed).transpose()?.or_else(|| FileFormat::named_by(&path));
    let format = format.ok_or_else(|| {
        let names = Vec::from_iter(FileFormat::WRITABLE.iter().map(|it| it.name())).join(", ");
        value_error(format_args!("{} names no format: give one of {names}", name(&path)))
    })?;
    let trees = trees_of(games)?;
    interruptibly(py, move |control| {
        let refusal = |error| PyOSError::new_err(format!("{error:#}"));
        let output = OutputFile::new(&path, format.into()).map_err(refusal)?;
        let mut bytes = Vec::new();
        write_trees(&trees, format, &mut bytes, control).map_err(value_error)?;
        output.write(&bytes).map_err(refusal)?.inspect(|backup| NOTES.say(backup));
        Ok(())
    })?
}

#[pyfunction]
pub fn serialize(py: Python, games: &Bound<PyAny>, format: &str) -> PyResult<Vec<u8>> {
    let (trees, format, mut bytes) = (trees_of(games)?, parsed(format)?, Vec::new());
    let write =
        move |control: &Control| write_trees(&trees, format, &mut bytes, control).map(|()| bytes);
    interruptibly(py, write)?.map_err(value_error)
}

fn write_trees(
    trees: &[Arc<Tree>],
    format: FileFormat,
    stream: impl Write,
    control: &Control,
) -> Result<()> {
    let mut writer = Writer::new(format, stream)?.keep_encoding(true);
    for (number, tree) in (1..).zip(trees) {
        ensure!(!control.is_stopped(), "interrupted");
        writer.write(tree).with_context(|| format!("game {number}"))?;
    }
    note_losses(NOTES, format_args!("writing {format}"), &writer.finish()?);
    Ok(())
}

#[pyfunction]
pub fn merge(py: Python, games: &Bound<PyAny>) -> PyResult<Game> {
    let trees = trees_of(games)?;
    let merge = move |control: &Control| {
        let mut library = Library::new().joining_mirror_images();
        trees.iter().take_while(|_| !control.is_stopped()).try_for_each(|it| library.add(it))?;
        note_losses(NOTES, "merging", &library.losses());
        library.into_tree().context("interrupted")
    };
    Ok(Game(interruptibly(py, merge)?.map_err(value_error)?.into()))
}

fn trees_of(games: &Bound<PyAny>) -> PyResult<Vec<Arc<Tree>>> {
    let games = at_most(Reader::MAX_GAMES, "games", games)?;
    if games.is_empty() {
        return Err(value_error("give one game at least"));
    }
    games.iter().map(|game| Ok(game.cast::<Game>()?.borrow().0.clone())).collect()
}

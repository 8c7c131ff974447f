//! All that is printed and written, a game at a time.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pentad::records::{FileFormat, Tree, Writer};
use pentad_app::{
    analysis::{Game, GameReview, Review, Totals},
    convert::note_losses,
    counted,
    input::Input,
    name,
    render::{GAMES_HEADING, add_review, game_row, puzzle_tree, review_table, totals_table},
};
use pentad_core::files::{FileKind, OutputFile, is_same_file};
use pentad_web::{index_row, review_index, review_page};
use serde::Serialize;

use super::{Args, tree_format};
use crate::{
    output::deliver,
    terminal::{NOTES, note, print, wants_colour},
};

pub struct Outputs<'a> {
    args: &'a Args,
    input: &'a Input,
    pub is_many: bool,
    trees: Option<TreeFile>,
    puzzles: Option<TreeFile>,
    index: Option<Index>,
    pub totals: Totals,
    /// Neither a closed pipe nor a full disk may cost the other outputs, so the first fault waits.
    fault: Result<()>,
}

impl<'a> Outputs<'a> {
    pub fn new(args: &'a Args, input: &'a Input, is_many: bool) -> Result<Self> {
        let tree_file = |path: &Option<PathBuf>| {
            path.as_deref().map(|it| TreeFile::new(it, !is_many)).transpose()
        };
        let (trees, puzzles) = (tree_file(&args.output)?, tree_file(&args.review.puzzles)?);
        let index = args.review.html.as_deref().filter(|_| is_many).map(Index::new).transpose()?;
        let totals = Totals::default();
        Ok(Self { args, input, is_many, trees, puzzles, index, totals, fault: Ok(()) })
    }

    /// The tree that takes a game's analysis, if one is asked for.
    pub fn tree_of(&self, game: Game) -> Result<Option<Tree>> {
        let is_wanted = self.args.sgf || self.trees.is_some();
        is_wanted.then(|| Ok(self.input.with_tree(game)?.1)).transpose()
    }

    /// Whether further work would be of no use to anyone.
    pub fn is_broken(&self) -> bool {
        self.fault.is_err()
            && self.trees.is_none()
            && self.puzzles.is_none()
            && self.index.is_none()
    }

    pub fn review(&mut self, game: Game, review: &Review) -> Result<()> {
        let (number, in_many) = (game.number, GameReview::of(&game, review));
        let mut tree = self.tree_of(game)?;
        tree.as_mut().map(|tree| add_review(tree, review)).transpose()?;
        let text = match (self.is_many, self.args.review.each) {
            (false, _) => review_table(review, wants_colour()),
            (true, true) => format!("Game {number}\n{}\n", review_table(review, wants_colour())),
            (true, false) if self.totals.games > 0 => game_row(number, review),
            (true, false) => GAMES_HEADING.to_owned() + &game_row(number, review),
        };
        match self.is_many {
            true => self.result(&in_many, text, tree)?,
            false => self.result(&review.to_result(), text, tree)?,
        }
        self.totals.add(review);
        if let Some(file) = &mut self.puzzles {
            review.puzzles.iter().try_for_each(|it| file.add(&puzzle_tree(review, it)?))?;
        }
        let written = match (&mut self.index, &self.args.review.html) {
            (Some(index), _) => index.add(number, review),
            (None, Some(path)) => write_page(path, &review_page(review, None)),
            (None, None) => Ok(()),
        };
        self.keep_fault(written);
        Ok(())
    }

    /// Prints a result in the form asked for, and keeps its tree.
    pub fn result(
        &mut self,
        json: &impl Serialize,
        text: String,
        tree: Option<Tree>,
    ) -> Result<()> {
        self.trees.as_mut().zip(tree.as_ref()).map(|(file, tree)| file.add(tree)).transpose()?;
        self.keep_fault(print(match tree {
            Some(tree) if self.args.sgf => tree.to_sgf(),
            _ if self.args.json => serde_json::to_string(json)? + "\n",
            _ => text,
        }));
        Ok(())
    }

    /// Prints the totals, and puts the files in place.
    pub fn finish(mut self) -> Result<()> {
        let (Args { json, sgf, review, .. }, has_reviews) = (self.args, self.totals.games > 0);
        if has_reviews && !sgf && (review.totals || self.is_many && !json) {
            let text = format!("\n{}", totals_table(&self.totals));
            self.result(&self.totals.clone(), text, None)?;
        }
        if let Some(puzzles) = self.puzzles.as_ref().filter(|_| has_reviews) {
            match puzzles.count {
                0 => note("no missed win has just one solution, so no puzzles are written"),
                count => note(format_args!("{} with one solution", counted(count, "puzzle"))),
            }
        }
        let index = self.index.filter(|_| has_reviews).map(|index| index.finish(&self.totals));
        let files = [self.trees, self.puzzles].map(|file| file.map_or(Ok(()), TreeFile::finish));
        files.into_iter().chain(index).chain([self.fault]).collect()
    }

    fn keep_fault(&mut self, result: Result<()>) {
        if self.fault.is_ok() {
            self.fault = result;
        }
    }
}

/// Trees that wait on disk until all are there.
struct TreeFile {
    output: OutputFile,
    format: FileFormat,
    held: File,
    writer: Writer<BufWriter<File>>,
    count: u64,
}

impl TreeFile {
    fn new(path: &Path, keeps_encoding: bool) -> Result<Self> {
        let (format, held) = (tree_format(path)?, tempfile::tempfile()?);
        let writer = Writer::new(format, BufWriter::new(held.try_clone()?))?;
        let (output, writer) =
            (OutputFile::new(path, format.into())?, writer.keep_encoding(keeps_encoding));
        Ok(Self { output, format, held, writer, count: 0 })
    }

    fn add(&mut self, tree: &Tree) -> Result<()> {
        let written = self.writer.write(tree);
        written.with_context(|| format!("cannot write {}", name(self.output.path())))?;
        self.count += 1;
        Ok(())
    }

    /// Without a tree, any old file stays.
    fn finish(mut self) -> Result<()> {
        if self.count == 0 {
            return Ok(());
        }
        let losses = self.writer.finish()?;
        self.held.rewind()?;
        deliver(Some(&self.output), |stream| Ok(io::copy(&mut self.held, stream)?))?;
        note_losses(NOTES, format_args!("writing {}", self.format), &losses);
        Ok(())
    }
}

/// The page that lists many games. Their own pages lie in a folder beside it.
struct Index {
    path: PathBuf,
    folder: String,
    rows: File,
}

impl Index {
    fn new(path: &Path) -> Result<Self> {
        let is_device =
            path.exists() && !path.is_file() || is_same_file(path, "/dev/stdout".as_ref());
        ensure!(!is_device, "cannot write {}: the index of many games must be a file", name(path));
        let folder = format!("{}-games", path.file_stem().unwrap_or_default().to_string_lossy());
        let place = path.with_file_name(&folder);
        ensure!(
            place.is_dir() || !place.exists(),
            "cannot write {}: it is no folder",
            name(&place)
        );
        Ok(Self { path: path.into(), folder, rows: tempfile::tempfile()? })
    }

    fn add(&mut self, number: usize, review: &Review) -> Result<()> {
        let (folder, file) = (self.path.with_file_name(&self.folder), format!("{number}.html"));
        fs::create_dir_all(&folder).with_context(|| format!("cannot write {}", name(&folder)))?;
        let index = format!("../{}", self.path.file_name().unwrap_or_default().to_string_lossy());
        write_page(&folder.join(&file), &review_page(review, Some(&index)))?;
        let row = index_row(number, review, &format!("{}/{file}", self.folder));
        Ok(self.rows.write_all(row.as_bytes())?)
    }

    fn finish(mut self, totals: &Totals) -> Result<()> {
        self.rows.rewind()?;
        let output = OutputFile::new(&self.path, FileKind::Page)?;
        deliver(Some(&output), |stream| Ok(review_index(totals, &mut self.rows, stream)?))
    }
}

fn write_page(path: &Path, page: &str) -> Result<()> {
    OutputFile::new(path, FileKind::Page)?.write(page.as_bytes()).map(drop)
}

//! Where the answers go, and in which form.

use anyhow::{Result, bail, ensure};
use pentad::records::{FileFormat, Record, Tree};
use pentad_app::solve::Solved;
use pentad_core::files::{FileKind, OutputFile};

use super::Args;
use crate::{
    output::{check_board, save, save_trees},
    terminal::print,
};

enum Form {
    Words,
    Json,
    Trees(FileFormat),
}

/// Standard output gets each answer at once, and a file gets them all at the end.
pub struct Output {
    file: Option<OutputFile>,
    form: Form,
    text: String,
    trees: Vec<Tree>,
}

impl Output {
    pub fn new(args: &Args) -> Result<Self> {
        let path = args.output.as_deref();
        let form = match path.and_then(FileFormat::named_by) {
            Some(FileFormat::Lib) if args.sgf => bail!("--sgf cannot write a .lib file"),
            _ if args.json => Form::Json,
            _ if args.sgf => Form::Trees(FileFormat::Sgf),
            Some(format @ (FileFormat::Sgf | FileFormat::Lib)) => Form::Trees(format),
            _ => Form::Words,
        };
        let kind = match form {
            Form::Words => FileKind::Text,
            Form::Json => FileKind::Json,
            Form::Trees(format) => format.into(),
        };
        let inputs = args.position.source.iter().chain(&args.network).chain(&args.book.book);
        let file = path.map(|path| OutputFile::apart_from(path, kind, inputs)).transpose()?;
        Ok(Self { file, form, text: String::new(), trees: Vec::new() })
    }

    /// Refuses, before any search, positions that the file could not hold.
    pub fn check(&self, records: &[Record]) -> Result<()> {
        let (Some(file), &Form::Trees(format)) = (&self.file, &self.form) else { return Ok(()) };
        records.iter().try_for_each(|record| check_board(file.path(), format, record.size))
    }

    pub fn takes_trees(&self) -> bool {
        matches!(self.form, Form::Trees(_))
    }

    /// Whether the answer had anything to write: only a win or a threat makes a tree.
    pub fn add(&mut self, solved: &Solved, words: impl FnOnce() -> String) -> Result<bool> {
        let text = match self.form {
            Form::Words => words(),
            Form::Json => solved.to_json()? + "\n",
            Form::Trees(_) => {
                let Some(tree) = solved.to_tree()? else { return Ok(false) };
                if self.file.is_some() {
                    self.trees.push(tree);
                    return Ok(true);
                }
                tree.to_sgf()
            }
        };
        match self.file {
            Some(_) => self.text += &text,
            None => print(text)?,
        }
        Ok(true)
    }

    pub fn finish(self) -> Result<()> {
        let Some(file) = self.file else { return Ok(()) };
        ensure!(!self.text.is_empty() || !self.trees.is_empty(), "there is no proof to write");
        match self.form {
            Form::Trees(format) => save_trees(&file, format, &self.trees),
            _ => save(&file, self.text.as_bytes()),
        }
    }
}

//! Opening, saving, importing and exporting.

use std::{io::Write, path::Path};

use anyhow::{Result, bail};
use pentad_book::{Database, Export, Import};
use pentad_core::files::is_same_file;

use crate::{
    game::Position,
    protocol::{database::Transfer, output::Output},
};

pub fn open(
    path: &str,
    protected: Option<&Path>,
    output: &mut Output<impl Write>,
) -> Result<Database> {
    let is_protected = protected.is_some_and(|it| is_same_file(it, path.as_ref()));
    let open = || match is_protected {
        true => Database::open_read_only(path.as_ref()),
        false => Database::open(path.as_ref()),
    };
    let database = match Path::new(path).exists() {
        true => announce("LOAD", path.as_ref(), output, open)?,
        false => open()?,
    };
    database.notes().iter().for_each(|note| output.note(note));
    output.note(format_args!("opened {path}"));
    Ok(database)
}

pub fn save(database: &Database, output: &mut Output<impl Write>) -> Result<()> {
    if database.is_unsaved() {
        let notes = announce("SAVE", database.path(), output, || database.save())?;
        notes.iter().for_each(|note| output.note(note));
    }
    Ok(())
}

/// The GUI shows a dialogue from `START` until `DONE`, which must come whatever happens.
fn announce<T>(
    verb: &str,
    path: &Path,
    output: &mut Output<impl Write>,
    work: impl FnOnce() -> T,
) -> T {
    output.note(format_args!("DATABASE {verb} START {}", path.display()));
    let result = work();
    output.note(format_args!("DATABASE {verb} DONE"));
    result
}

pub fn transfer(
    database: &Database,
    transfer: Transfer,
    path: &Path,
    current: &Position,
    output: &mut Output<impl Write>,
) -> Result<()> {
    let (book, name) = (database.book(), path.display());
    let (rule, size) = (current.rule(), current.size());
    let export = |format, top| book.export(path, format, top);
    let encoding_option = Database::ENCODING_OPTION;
    let whole_lines = Import { depth: size.area(), encoding_option, ..Import::default() };
    let import = |rule| book.import(path, &Import { rule, ..whole_lines.clone() });
    let start = Position::new(rule, size);
    let (done, what) = match transfer {
        Transfer::Merge => (announce("LOAD", path, output, || import(None))?, "new from"),
        Transfer::FromCsv => (import(None)?, "new from"),
        Transfer::FromLib => (import(Some(rule))?, "new from"),
        Transfer::Split => (database.split(path, current)?, "from here on copied to"),
        Transfer::ToLib => (export(Export::Lib, Some(current))?, "from here on written to"),
        Transfer::ToCsv if book.boards()? != [(rule, size)] => {
            (export(Export::Csv, Some(&start))?, "that this empty board leads to written to")
        }
        Transfer::ToCsv | Transfer::AllToCsv => (export(Export::Csv, None)?, "written to"),
        Transfer::Open | Transfer::ToPos => {
            bail!(
                "{name} was not written: export a .lib, and turn it into games with pentad convert"
            )
        }
    };
    book.flush();
    done.notes.iter().for_each(|note| output.note(note));
    output.note(format_args!("{} positions {what} {name}", done.positions));
    Ok(())
}

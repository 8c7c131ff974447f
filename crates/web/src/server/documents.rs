//! The board's documents on disk.
//!
//! A document is `ID.pentad`, lines that are only ever added to, and `ID.json`, its card in the list
//! of recent work. The page gives both their meaning. A writer says how long it takes the document
//! to be, so of two tabs or servers that edit one, the second is told and overwrites nothing.

use std::{
    fs::{self, DirBuilder, File},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::PathBuf,
};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

const LINES: &str = "pentad";
const CARD: &str = "json";

pub struct Documents {
    folder: PathBuf,
}

/// A document's name, which cannot lead out of the folder.
pub struct Id(String);

impl Id {
    pub fn parse(text: &str) -> Option<Self> {
        let is_plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        (is_plain && text.len() == 32).then(|| Self(text.into()))
    }
}

impl Documents {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// A failure in words that name the folder, which the user may never have seen.
    pub fn explain(&self, error: &io::Error) -> String {
        format!("{}: {error}", self.folder.display())
    }

    /// The id and the card of each. One whose card is damaged is still listed.
    pub fn list(&self) -> io::Result<Value> {
        let mut all = Vec::new();
        for entry in unless_missing(fs::read_dir(&self.folder))?.into_iter().flatten() {
            let path = entry?.path();
            let id = path.file_stem().and_then(|stem| Id::parse(stem.to_str()?));
            let Some(id) = id.filter(|id| self.path(id, LINES) == path) else { continue };
            let card = fs::read(self.path(&id, CARD)).unwrap_or_default();
            all.push(json!({ "id": id.0, "card": serde_json::from_slice::<Value>(&card).ok() }));
        }
        Ok(all.into())
    }

    pub fn load(&self, id: &Id) -> io::Result<Option<Vec<u8>>> {
        let Some(mut file) = unless_missing(File::open(self.path(id, LINES)))? else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        file.lock_shared()?;
        file.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// Writes `bytes` at an offset, and the card. It is false, and writes nothing, if somebody else
    /// has added other lines there. Sending the same bytes again does no harm.
    pub fn append(&self, id: &Id, at: u64, bytes: &[u8], card: &[u8]) -> io::Result<bool> {
        let Some(mut file) = unless_missing(self.open_to_write(id, at == 0))? else {
            return Ok(false);
        };
        file.lock()?;
        if file.metadata()?.len() < at {
            return Ok(false);
        }
        let mut present = Vec::new();
        file.seek(SeekFrom::Start(at))?;
        file.read_to_end(&mut present)?;
        let same = present.iter().zip(bytes).take_while(|(old, new)| old == new).count();
        // Without a line end, the rest is what a crash left of a line, which no reader counts.
        if present[same..].contains(&b'\n') {
            return Ok(same == bytes.len() && same > 0);
        }
        file.set_len(at + same as u64)?;
        file.seek(SeekFrom::End(0))?;
        file.write_all(&bytes[same..])?;
        if same < bytes.len() {
            file.sync_data()?;
        }
        let mut draft = NamedTempFile::new_in(&self.folder)?;
        draft.write_all(card)?;
        draft.persist(self.path(id, CARD))?;
        Ok(true)
    }

    pub fn remove(&self, id: &Id) -> io::Result<()> {
        let remove =
            |extension| unless_missing(fs::remove_file(self.path(id, extension))).map(drop);
        [LINES, CARD].into_iter().try_for_each(remove)
    }

    fn open_to_write(&self, id: &Id, may_create: bool) -> io::Result<File> {
        let (mut folder, mut file) = (DirBuilder::new(), File::options());
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
            folder.mode(0o700);
            file.mode(0o600);
        }
        folder.recursive(true).create(&self.folder)?;
        file.read(true).write(true).create(may_create).open(self.path(id, LINES))
    }

    fn path(&self, id: &Id, extension: &str) -> PathBuf {
        self.folder.join(&id.0).with_extension(extension)
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

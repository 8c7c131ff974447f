//! Checksums of what a brain is made of, which tell one brain from another of the same command.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::Result;
use crc32fast::Hasher;

use super::{Entrant, entrant::find_program};

impl Entrant {
    /// The checksum of its program.
    pub(super) fn program_checksum(&self) -> Result<u32> {
        Ok(checksum([self.program()?]))
    }

    /// The checksum of the other files that its command and its options name, such as a network or
    /// the program behind `wine`. It is 0 without any.
    pub(super) fn files_checksum(&self) -> u32 {
        let words = self.words();
        let learns = self.info.iter().any(|line| line.eq_ignore_ascii_case("database_readonly 0"));
        // What a brain writes must not keep its match from resuming.
        let is_written = |before: &str, word: &str| {
            let names_log = |it: &str| it.split(['-', '_', '.']).any(|part| part == "log");
            let is_book = learns && before == "--book";
            is_book
                || before.ends_with('>')
                || names_log(&word.to_lowercase())
                || !before.contains('.') && names_log(&before.to_lowercase())
        };
        let read = words.windows(2).filter(|pair| !is_written(&pair[0], &pair[1]));
        checksum(read.filter_map(|pair| file_named(&pair[1])))
    }

    /// Whether it is given a book that does not exist yet, and that it may make when it starts.
    pub(super) fn lacks_book(&self) -> bool {
        self.words().windows(2).any(|pair| pair[0] == "--book" && !Path::new(&pair[1]).exists())
    }

    /// The words of its command and its options, also those in `sh -c '…'` and in `KEY=VALUE`.
    fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        self.command.iter().for_each(|word| split(word, &mut words));
        for (key, value) in self.info.iter().filter_map(|line| line.split_once(' ')) {
            words.extend([key.into(), value.into()]);
        }
        words
    }
}

fn split(text: &str, words: &mut Vec<String>) {
    let parts = match (text.split_once('='), shell_words::split(text)) {
        _ if Path::new(text).is_file() => Vec::new(),
        (Some((key, value)), _) if !key.contains(' ') => vec![key.into(), value.into()],
        (_, Ok(parts)) if parts.len() > 1 => parts,
        _ => Vec::new(),
    };
    match parts.is_empty() {
        true => words.push(text.into()),
        false => parts.iter().for_each(|part| split(part, words)),
    }
}

/// A word may also name a program for `nice` or `wine` to look for.
fn file_named(word: &str) -> Option<PathBuf> {
    let here = [word.into(), format!("{word}.exe")].into_iter().map(PathBuf::from);
    here.into_iter().find(|file| file.is_file()).or_else(|| find_program(word))
}

fn checksum(files: impl IntoIterator<Item = PathBuf>) -> u32 {
    let (mut hasher, mut chunk) = (Hasher::new(), vec![0; 1 << 16]);
    let mut add = |path| -> io::Result<()> {
        let mut file = File::open(path)?;
        while let length @ 1.. = file.read(&mut chunk)? {
            hasher.update(&chunk[..length]);
        }
        Ok(())
    };
    // A program may be one that can be run but not read.
    files.into_iter().for_each(|path| _ = add(path));
    hasher.finalize()
}

//! Checksums of what a brain is made of, which tell one brain from another of the same command.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use crc32fast::Hasher;
use pentad_core::engine::Control;
use pentad_results::{Entrant, MatchConditions, Schedule, stats::Sprt};

use super::{
    brain::ChildBrain,
    program::{find_program, program_of},
};

/// Checks that a tournament can be played, and notes what its brains are made of.
pub fn schedule(conditions: MatchConditions, pairs: u32, sprt: Option<Sprt>) -> Result<Schedule> {
    let brains = &conditions.brains;
    let builds = brains.iter().map(|brain| Ok(checksum([program_of(brain)?])));
    let builds = builds.collect::<Result<_>>().context("cannot start a brain")?;
    // A book that appeared during the first run would make the second another tournament.
    for number in (0..brains.len()).filter(|&number| lacks_book(&brains[number])) {
        let mut brain = ChildBrain::launch(&conditions, number, &Control::new())?;
        _ = brain.new_game(&conditions); // Its first game will show any fault.
        brain.dismiss();
    }
    let files = Some(brains.iter().map(files_checksum).collect());
    let plan = Schedule { builds, files, conditions, pairs, sprt };
    plan.check().map(|()| plan)
}

/// The checksum of the other files that a brain's command and options name, such as a network or
/// the program behind `wine`. It is 0 without any.
fn files_checksum(brain: &Entrant) -> u32 {
    let mut words = words(brain);
    words.dedup_by(|word, before| before == "tee" && word.starts_with('-'));
    let learns = brain.info.iter().any(|line| line.eq_ignore_ascii_case("database_readonly 0"));
    // What a brain writes must not keep its match from resuming.
    let is_written = |before: &str, word: &str| {
        let names_log = |it: &str| it.split(['-', '_', '.']).any(|part| part == "log");
        let is_book = learns && before == "--book";
        let may_be_log = before == "tee"
            || names_log(&word.to_lowercase())
            || !before.contains('.') && names_log(&before.to_lowercase());
        is_book || before.ends_with('>') || (may_be_log && !is_binary(word))
    };
    let read = words.windows(2).filter(|pair| !is_written(&pair[0], &pair[1]));
    checksum(read.filter_map(|pair| file_named(&pair[1])))
}

/// Whether a brain is given a book that does not exist yet, and that it may make when it starts.
fn lacks_book(brain: &Entrant) -> bool {
    words(brain).windows(2).any(|pair| pair[0] == "--book" && !Path::new(&pair[1]).exists())
}

/// The words of a brain's command and options, also those in `sh -c '…'` and in `KEY=VALUE`.
fn words(brain: &Entrant) -> Vec<String> {
    let mut words = Vec::new();
    brain.command.iter().for_each(|word| split(word, &mut words));
    for (key, value) in brain.info.iter().filter_map(|line| line.split_once(' ')) {
        words.extend([key.into(), value.into()]);
    }
    words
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

/// Whether a word names a program, a network or a book, which is no log whatever its name.
fn is_binary(word: &str) -> bool {
    let mut head = Vec::new();
    let file = file_named(word).and_then(|path| File::open(path).ok());
    file.is_some_and(|file| file.take(1 << 10).read_to_end(&mut head).is_ok() && head.contains(&0))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_no_part_of_a_brain_and_a_network_is_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        for (words, name, content, counts) in [
            ("brain --network", "run-log-2.pnn", "PENTADNN\0", true),
            ("brain --no-log", "plain.pnn", "PENTADNN\0", true),
            ("brain --config", "brain.toml", "threads = 1", true),
            ("brain --trace", "brain.log", "START 15", false),
            ("brain | tee", "out.txt", "OK", false),
            ("brain | tee -a", "out.txt", "OK", false),
        ] {
            let file = folder.path().join(name);
            let command = words.split(' ').map(String::from).chain([file.display().to_string()]);
            let brain = Entrant { name: "a".into(), command: command.collect(), info: Vec::new() };
            let [before, after] = [1, 2].map(|copies| {
                std::fs::write(&file, content.repeat(copies)).unwrap();
                files_checksum(&brain)
            });
            assert_eq!(before != after, counts, "{words} {name}");
        }
    }
}

//! A brain's command line, and the program that it runs.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use pentad_results::{Entrant, excerpt};

/// Reads `COMMAND` or `NAME=COMMAND`.
pub fn entrant(text: &str) -> Result<Entrant> {
    let is_name = |name: &str| !name.is_empty() && !name.contains([' ', '/', '\\', '"', '\'']);
    let (name, line) = match text.split_once('=') {
        Some((name, line)) if is_name(name) && !Path::new(text).is_file() => (Some(name), line),
        _ => (None, text),
    };
    let command = split_command(line)?;
    let program = Path::new(command.first().context("the command is empty")?);
    let stem = program.file_stem().unwrap_or_default().to_string_lossy();
    let name = excerpt(name.unwrap_or(stem.strip_prefix("pbrain-").unwrap_or(&stem)));
    Ok(Entrant { name, command, info: Vec::new() })
}

/// The file that a brain's command runs.
pub(super) fn program_of(brain: &Entrant) -> Result<PathBuf> {
    let word = brain.command.first().context("a brain's command is empty")?;
    find_program(word).with_context(|| format!("there is no program {word:?}"))
}

/// A program's file: on the `PATH` if it is a bare name, or else at its path.
pub(super) fn find_program(word: &str) -> Option<PathBuf> {
    let is_bare = Path::new(word).components().count() == 1;
    let search_path = env::var_os("PATH").filter(|_| is_bare);
    let folders = search_path.iter().flat_map(env::split_paths).chain([PathBuf::from(".")]);
    let names = [word.to_owned(), format!("{word}{}", env::consts::EXE_SUFFIX)];
    let mut files = folders.flat_map(|folder| names.clone().map(|name| folder.join(name)));
    files.find(|file| file.is_file())
}

/// Splits a line as a shell would, but a file's path needs no quotes, even with spaces in it.
fn split_command(line: &str) -> Result<Vec<String>> {
    if Path::new(line).is_file() {
        return Ok(vec![line.to_owned()]);
    }
    let line = if cfg!(windows) { line.replace('\\', r"\\") } else { line.to_owned() };
    Ok(shell_words::split(&line)?)
}

#[cfg(test)]
mod tests {
    use pentad_results::InfoOption;

    use super::*;

    fn enrol(brains: &[&str], options: &[&str]) -> Result<Vec<Entrant>> {
        let brains = brains.iter().map(|text| entrant(text)).collect::<Result<_>>()?;
        let options: Vec<_> = options.iter().map(|text| text.parse()).collect::<Result<_>>()?;
        Entrant::enrol(brains, &options)
    }

    #[test]
    fn brains_get_distinct_names_and_their_own_options_last() {
        let brains = ["bin/pbrain-a.exe", "pbrain-a --level=2", "old=b 'two words'"];
        let entrants = enrol(&brains, &["old:k=own", "k=all", "1:folder=C:/a=b"]).unwrap();
        assert_eq!(entrants.iter().map(|e| &e.name).collect::<Vec<_>>(), ["a#1", "a#2", "old"]);
        assert_eq!(entrants[0].info, ["k all", "folder C:/a=b"]);
        assert_eq!(entrants[2].info, ["k all", "k own"]);
        assert_eq!(entrants[2].command, ["b", "two words"]);
    }

    #[test]
    fn bad_commands_and_options_are_refused() {
        for option in ["k", "=1", "k=", "3:k=1", "0:k=1", "c:k=1", "k=1\nEND"] {
            assert!(enrol(&["a", "b"], &[option]).is_err(), "{option}");
        }
        for brain in ["", "name=", "a 'b"] {
            assert!(enrol(&[brain], &[]).is_err(), "{brain}");
        }
    }

    #[test]
    fn an_option_that_has_no_effect_gets_a_warning() {
        let entrants = enrol(&["a", "b"], &[]).unwrap();
        let warnings = |options: &str| {
            let options: Vec<_> = options.split(' ').map(|text| text.parse().unwrap()).collect();
            InfoOption::warnings(&options, &entrants).unwrap().concat()
        };
        assert_eq!(warnings("max_node=0 max_node=-1 1:max_node=5 2:max_node=6"), "");
        assert_eq!(
            warnings("max_node=300 MAX_NODE=-1"),
            "for all brains, max_node -1 replaces 300"
        );
        assert_eq!(warnings("2:thread_num=1 b:thread_num=2"), "for b, thread_num 2 replaces 1");
        assert!(warnings("time_left=5").contains("set timeout_match"));
    }
}

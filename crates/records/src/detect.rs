//! Which format a file is in, by its first chunk.

use super::{
    FileFormat, contest, diagram, lines, links::Link, offset, playok, psq, puzzles, rec, renlib,
    sav, sgf, typed,
};

/// The lines among which a format's own header outweighs a title that looks like moves.
const TITLE_LINES: usize = 40;

/// The name that tells a file's format: its own, or for a backup `NAME.1.bak` that of the original.
pub fn original_name(name: &str) -> &str {
    let parts = name.strip_suffix(".bak").and_then(|rest| rest.rsplit_once('.'));
    parts.filter(|(_, number)| number.parse::<u64>().is_ok()).map_or(name, |(name, _)| name)
}

/// What to do with a file of positions, which holds no games.
pub(super) fn database(head: &[u8]) -> Option<&'static str> {
    const STARTS: [(&[u8], &str); 3] = [
        (
            b"SQLite format 3",
            "this is a book, not a game file: `pentad book export` writes its lines",
        ),
        (b"\x04\x22\x4d\x18", "this is a .db, not a game file: `pentad book import` reads it"),
        (
            b"index,key,label,",
            "this is a .db's CSV, not a game file: `pentad book import` reads it",
        ),
    ];
    STARTS.iter().find(|(start, _)| head.starts_with(start)).map(|&(_, advice)| advice)
}

pub(super) fn binary(head: &[u8], name: &str) -> Option<FileFormat> {
    let is_typed = || str::from_utf8(head).is_ok_and(typed::is_moves);
    if renlib::is_position(head) && !is_typed() {
        Some(FileFormat::BinaryPos)
    } else {
        renlib::is_library(head, name).then_some(FileFormat::Lib)
    }
}

pub(super) fn text(head: &str, name: &str) -> FileFormat {
    let filled = head.lines().map(str::trim).filter(|line| lines::is_filled(line));
    let filled = filled.filter(|line| !typed::is_empty_game(line));
    let top: Vec<_> = filled.clone().take(TITLE_LINES).collect();
    let is_object = top.iter().any(|line| line.starts_with('{'));
    if is_object && head.contains("\"puzzles\"") || puzzles::is_bare_list(head) {
        return FileFormat::Puzzles;
    }
    let tails = || (0..top.len()).map(|start| &top[start..]);
    let by_numbers = |tail: &[&str]| match tail {
        [line, ..] if Link::find(line).is_some() => Some(FileFormat::Link),
        [line, ..] if typed::is_moves(line) => Some(FileFormat::Pos),
        [header, rows @ ..] if typed::is_table(header, rows) => Some(FileFormat::Pos),
        [height, width, count, ..] if [height, width, count].iter().all(|it| sav::is_count(it)) => {
            Some(FileFormat::Sav)
        }
        _ if rec::is_start(tail, name) => Some(FileFormat::Rec),
        [line, ..] if offset::starts_with_pair(line) => Some(FileFormat::Offset),
        _ => None,
    };
    let format = tails().find_map(by_header).or_else(|| tails().find_map(by_numbers));
    let below =
        || filled.skip(TITLE_LINES).find_map(|line| by_header(&[line]).or(by_numbers(&[line])));
    match format.or_else(below).unwrap_or(FileFormat::Pos) {
        FileFormat::Rif if head.to_ascii_lowercase().contains("<board>") => {
            FileFormat::RenjuOffline
        }
        format => format,
    }
}

fn by_header(lines: &[&str]) -> Option<FileFormat> {
    let line = lines::without_comment(lines.first()?);
    let starts =
        |start: &&str| line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let is_markup = line.starts_with('<') && lines.iter().any(|line| line.contains("</"));
    if is_markup || ["<?xml", "<!", "<database", "<games", "<html", "<svg"].iter().any(starts) {
        Some(FileFormat::Rif)
    } else if contest::is_start(line) {
        Some(FileFormat::Contest)
    } else if sgf::game_start(line).is_some() || line == "(" {
        Some(FileFormat::Sgf)
    } else if psq::is_header(line) {
        Some(FileFormat::Psq)
    } else if playok::is_telltale(line) {
        Some(FileFormat::PlayOk)
    } else {
        lines.get(..3)?.iter().all(|line| diagram::is_row(line)).then_some(FileFormat::Diagram)
    }
}

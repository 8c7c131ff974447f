//! Imports a `.db` of made-up lines, looks positions up, and starts the brain with the book:
//! `cargo bench --bench book [POSITIONS…]`. Without a number, or with `imports`, it also checks that
//! ten times the games take at most twelve times as long to import.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use pentad_book::{Book, Import};
use pentad_core::{
    board::scramble,
    game::{Point, Position, Rule, Size},
};
use pentad_records::{Format, Record};

/// The moves that follow each position.
const BRANCHES: u64 = 3;
const LOOKUPS: u64 = 20_000;
const STARTS: usize = 11;

/// The moves to the position with this number, counted breadth first. They keep to the middle of the
/// board, so that lines transpose.
fn line(number: u64) -> Vec<Point> {
    let Some(elder) = number.checked_sub(1) else { return Vec::new() };
    let mut moves = line(elder / BRANCHES);
    let points = (scramble(elder / BRANCHES) % 49 + elder % BRANCHES * 16..)
        .filter_map(|index| Point::new(4 + (index % 7) as u8, 4 + (index / 7 % 7) as u8));
    moves.extend(points.take(49).find(|point| !moves.contains(point)));
    moves
}

fn write_db(path: &Path, count: u64) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    file.write_all(&u32::try_from(count)?.to_le_bytes())?;
    for number in 0..count {
        let moves = line(number);
        let stones = moves.iter().step_by(2).chain(moves.iter().skip(1).step_by(2));
        file.write_all(&[3 + 2 * moves.len() as u8, 0, 2, 15, 15])?;
        file.write_all(&Vec::from_iter(stones.flat_map(|point| [point.x(), point.y()])))?;
        // An undecided record, with an exact value from depth 20.
        file.write_all(&[5, 0, u8::MAX, scramble(number) as u8, 0, 83, 0])?;
    }
    Ok(file.flush()?)
}

fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().into()))
}

/// The time from the brain's launch to its reply to a move, for which it has no time to think.
fn first_move(book: &Path) -> Result<Duration> {
    let began = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-pentad"));
    command.args(["--rule", "renju", "--book"]).arg(book);
    let mut brain = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = brain.stdin.take().zip(brain.stdout.take()).context("no pipes")?;
    input.write_all(b"START 15\nINFO timeout_turn 0\nTURN 7,7\n")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    ensure!(lines.any(|line| line.starts_with(char::is_numeric)), "the brain made no move");
    let time = began.elapsed();
    drop(input);
    brain.wait()?;
    Ok(time)
}

fn measure(count: u64) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (db, path) = (folder.path().join("lines.db"), folder.path().join("lines.book"));
    write_db(&db, count)?;

    let began = Instant::now();
    let positions = Book::open_or_create(&path)?.import(&db, &Import::default())?.positions;
    let (import, bytes) = (began.elapsed(), fs::metadata(&path)?.len() / positions);
    let memory = peak_memory().unwrap_or("unknown".into());
    println!(
        "{positions} positions: import {import:.1?}, peak memory {memory}, {bytes} bytes each"
    );

    let book = Book::open(&path)?;
    let mut times = Vec::new();
    for number in (0..LOOKUPS).map(|index| scramble(index) % count) {
        let position = Position::from_moves(Rule::Renju, Size::default(), &line(number))?;
        let began = Instant::now();
        ensure!(book.entry(&position)?.is_some(), "position {number} is missing");
        times.push(began.elapsed());
    }
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("  look-up {median:.1?} (median), {slow:.1?} (99th percentile)");

    let mut starts = (0..STARTS).map(|_| first_move(&path)).collect::<Result<Vec<_>>>()?;
    starts.sort();
    println!("  the brain's start and first move {:.1?} (median)", starts[STARTS / 2]);
    Ok(())
}

/// A game of 20 moves in SGF, which goes on from one of the lines.
fn game(number: u64, comment: Option<String>) -> String {
    let mut moves = line(number);
    let points = (0..).map(|turn| scramble(number << 20 | turn) % 225);
    for point in points.filter_map(|index| Point::new((index % 15) as u8, (index / 15) as u8)) {
        if moves.len() == 20 {
            break;
        }
        moves.extend(Some(point).filter(|point| !moves.contains(point)));
    }
    let mut game = Record::new(Rule::Freestyle, Size::default(), moves);
    game.comments.extend(comment.map(|comment| (0, comment)));
    game.to_text(Format::Sgf)
}

fn one_game_files(count: u64) -> Vec<String> {
    (0..count).map(|number| game(number, None)).collect()
}

fn commented_games(count: u64) -> Vec<String> {
    vec![
        (0..count).map(|number| game(number, Some(format!("Round {number} of a match")))).collect(),
    ]
}

/// The least time of three for `pentad book import` into a new book.
fn import_time(files: &[String]) -> Result<Duration> {
    let folder = tempfile::tempdir()?;
    let names =
        Vec::from_iter((0..files.len()).map(|number| PathBuf::from(format!("{number}.sgf"))));
    names
        .iter()
        .zip(files)
        .try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
    let mut least = Duration::MAX;
    for book in ["a", "b", "c"] {
        let mut import = Command::new(env!("CARGO_BIN_EXE_pentad"));
        import.current_dir(&folder).args(["book", "import", "--book", book]).args(&names);
        let began = Instant::now();
        ensure!(import.output()?.status.success(), "the import failed");
        least = least.min(began.elapsed());
    }
    Ok(least)
}

fn compare_imports(what: &str, count: u64, files: fn(u64) -> Vec<String>) -> Result<()> {
    let (few, many) = (import_time(&files(count))?, import_time(&files(10 * count))?);
    let ratio = many.div_duration_f64(few);
    println!("{count} {what} {few:.2?}, ten times as many {many:.2?}: {ratio:.1} times as long");
    ensure!(ratio <= 12.0, "the import of {what} grows too fast");
    Ok(())
}

fn main() -> Result<()> {
    let mut counts: Vec<_> = std::env::args().filter_map(|it| it.parse().ok()).collect();
    let wants_imports = std::env::args().any(|argument| argument == "imports");
    let wants_all = counts.is_empty() && !wants_imports;
    counts.extend([110_000, 1_100_000].into_iter().filter(|_| wants_all));
    counts.into_iter().try_for_each(measure)?;
    if wants_all || wants_imports {
        compare_imports("one-game files", 200, one_game_files)?;
        compare_imports("commented games", 2000, commented_games)?;
    }
    Ok(())
}

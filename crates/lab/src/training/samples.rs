//! Sample files: self-play games with the search's score for each move, four bytes a position.
//!
//! A file is `PENTADSP`, a version, and then games. A game is its payload's length and CRC-32, then
//! its number, rule, width, height, moves and detours. All numbers are little-endian.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentad_core::game::{Point, Position, Rule, Size};

const MAGIC: &[u8; 8] = b"PENTADSP";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + size_of::<u32>();
const MAX_FILE_BYTES: u64 = 4 << 30;
pub const EXTENSION: &str = "samples";
const UNSCORED: i16 = i16::MIN;
/// Stands for both coordinates where a detour begins, with its place in the game for a score.
const DETOUR: u8 = u8::MAX;
/// The id, rule, width and height.
const HEADING_BYTES: usize = 11;
const MAX_PAYLOAD: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub point: Point,
    /// The search's score for the side that made the move. Opening moves and blocks have none.
    pub score: Option<i16>,
}

impl Move {
    fn encode(&self) -> [u8; 4] {
        let [low, high] = self.score.unwrap_or(UNSCORED).to_le_bytes();
        [self.point.x(), self.point.y(), low, high]
    }

    /// The moves, if they can be played one after another in `position`.
    fn decode_line(records: &[[u8; 4]], mut position: Position) -> Option<Vec<Self>> {
        let decode = |&[x, y, low, high]: &[u8; 4]| {
            let (point, score) = (Point::new(x, y)?, i16::from_le_bytes([low, high]));
            position.play(point).ok()?;
            Some(Self { point, score: (score != UNSCORED).then_some(score) })
        };
        records.iter().map(decode).collect()
    }
}

/// Other moves that could have followed the game's first `after` moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detour {
    pub after: usize,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Stands for the run's seed and the game's place in the run.
    pub id: u64,
    pub rule: Rule,
    pub size: Size,
    pub moves: Vec<Move>,
    /// In the order of their places in the game.
    pub detours: Vec<Detour>,
}

impl Game {
    pub fn scored_positions(&self) -> usize {
        let in_detours = self.detours.iter().flat_map(|detour| &detour.moves);
        self.moves.iter().chain(in_detours).filter(|step| step.score.is_some()).count()
    }

    fn encode(&self) -> Vec<u8> {
        let mut payload = self.id.to_le_bytes().to_vec();
        payload.extend([self.rule.number(), self.size.width(), self.size.height()]);
        payload.extend(self.moves.iter().flat_map(Move::encode));
        for Detour { after, moves } in &self.detours {
            payload.extend([[DETOUR; 2], (*after as u16).to_le_bytes()].as_flattened());
            payload.extend(moves.iter().flat_map(Move::encode));
        }
        let length = (payload.len() as u16).to_le_bytes();
        [&length[..], &crc32fast::hash(&payload).to_le_bytes(), &payload].concat()
    }

    fn decode(payload: &[u8]) -> Option<Self> {
        let (id, rest) = payload.split_first_chunk()?;
        let (&[rule, width, height], moves) = rest.split_first_chunk()?;
        let rule = *Rule::ALL.iter().find(|known| known.number() == rule)?;
        let size = Size::new(width, height).ok()?;
        let mut position = Position::new(rule, size);
        let mut lines = moves.as_chunks::<4>().0.chunk_by(|_, &[x, y, ..]| [x, y] != [DETOUR; 2]);
        let moves = Move::decode_line(lines.next().unwrap_or_default(), position.clone())?;
        let decode_detour = |line: &[[u8; 4]]| {
            let (&[.., low, high], records) = line.split_first()?;
            let after = usize::from(u16::from_le_bytes([low, high]));
            for step in moves.get(position.moves().len()..after)? {
                position.play(step.point).ok()?;
            }
            Some(Detour { after, moves: Move::decode_line(records, position.clone())? })
        };
        let detours = lines.map(decode_detour).collect::<Option<_>>()?;
        Some(Self { id: u64::from_le_bytes(*id), rule, size, moves, detours })
    }
}

fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// The games in a file, and the bytes that they fill. A kill may have cut the last one short, and a
/// power cut may have left zeros in place of whole ones. Zeros within a game count as damage.
fn parse(bytes: &[u8]) -> Result<(Vec<Game>, usize)> {
    if bytes.len() < HEADER_BYTES && header().starts_with(bytes) {
        return Ok((Vec::new(), 0));
    }
    let versioned = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
    let (&version, mut rest) = versioned.context("it is not a Pentad sample file")?;
    let version = u32::from_le_bytes(version);
    ensure!(version == VERSION, "it has format version {version}, and this Pentad reads {VERSION}");
    let mut games = Vec::new();
    while let Some((&[low, high, ref checksum @ ..], body)) = rest.split_first_chunk::<6>() {
        if rest.iter().all(|&byte| byte == 0) {
            break;
        }
        let (number, whole) = (games.len() + 1, bytes.len() - rest.len());
        let damaged =
            || anyhow!("game {number} is damaged; the first {whole} bytes are a sound file");
        let is_sound = |payload: &[u8]| crc32fast::hash(payload).to_le_bytes() == *checksum;
        let length = usize::from(u16::from_le_bytes([low, high]));
        ensure!(length <= MAX_PAYLOAD, damaged());
        let Some((payload, after)) = body.split_at_checked(length) else {
            // If the game is all there, its length is wrong, and the games after it must not be lost.
            let mut ends = (HEADING_BYTES..=body.len()).step_by(4);
            ensure!(!ends.any(|end| is_sound(&body[..end])), damaged());
            break;
        };
        ensure!(is_sound(payload), damaged());
        games.push(Game::decode(payload).ok_or_else(damaged)?);
        rest = after;
    }
    Ok((games, bytes.len() - rest.len()))
}

fn read_open(file: &mut File) -> Result<(Vec<Game>, usize)> {
    let metadata = file.metadata()?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= MAX_FILE_BYTES, "it is larger than 4 GB");
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    parse(&bytes)
}

/// The games in these files, and in the sample files of these folders, each game once.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for path in paths {
        for path in files_at(path).with_context(|| format!("cannot read {}", path.display()))? {
            let read = || read_open(&mut File::open(&path)?);
            games.extend(read().with_context(|| format!("cannot read {}", path.display()))?.0);
        }
    }
    games.sort_by_key(|game| game.id);
    games.dedup();
    Ok(games)
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
    files.sort();
    Ok(files)
}

/// Appends games to a file, which it keeps locked.
pub struct Writer(File);

impl Writer {
    /// Opens or creates a file, and returns the ids of the games already in it.
    pub fn open(path: &Path) -> Result<(Self, HashSet<u64>)> {
        let open = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing to it");
            }
            let (games, whole) = read_open(&mut file)?;
            file.set_len(whole as u64)?;
            if file.seek(SeekFrom::End(0))? == 0 {
                file.write_all(&header())?;
            }
            Ok((Self(file), games.iter().map(|game| game.id).collect()))
        };
        open().with_context(|| format!("cannot add to {}", path.display()))
    }

    pub fn append(&mut self, game: &Game) -> Result<()> {
        let record = game.encode();
        ensure!(record.len() <= MAX_PAYLOAD, "a game is too long for a sample file");
        ensure!(
            self.0.stream_position()? + record.len() as u64 <= MAX_FILE_BYTES,
            "the sample file has reached 4 GB: go on in another, with a new --seed"
        );
        self.0.write_all(&record).context("cannot save a game")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(id: u64) -> Game {
        let step = |point: &str, score| Move { point: point.parse().unwrap(), score };
        let moves = vec![step("s15", None), step("a1", Some(-29_990)), step("h8", Some(0))];
        let detours = [(1, "h8"), (2, "b2")]
            .map(|(after, point)| Detour { after, moves: vec![step(point, Some(7))] })
            .into();
        Game { id, rule: Rule::CaroExact, size: "19x15".parse().unwrap(), moves, detours }
    }

    #[test]
    fn a_file_cut_anywhere_keeps_its_whole_games_and_takes_more() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cut.samples");
        let bytes = [header(), game(1).encode(), game(2).encode()].concat();
        for cut in 0..bytes.len() {
            fs::write(&path, &bytes[..cut]).unwrap();
            Writer::open(&path).unwrap().0.append(&game(3)).unwrap();
            let has_first = cut >= HEADER_BYTES + game(1).encode().len();
            let expected = if has_first { vec![game(1), game(3)] } else { vec![game(3)] };
            assert_eq!(read(&[folder.path().to_owned()]).unwrap(), expected);
        }
    }

    #[test]
    fn any_changed_bit_is_noticed() {
        let bytes = [header(), game(1).encode(), game(2).encode()].concat();
        for bit in 0..8 * bytes.len() {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(parse(&damaged).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn zeros_at_the_end_are_dropped() {
        let sound = [header(), game(1).encode()].concat();
        assert_eq!(parse(&[&sound[..], &[0; 99]].concat()).unwrap(), (vec![game(1)], sound.len()));
    }

    #[test]
    fn a_full_file_takes_no_more() {
        let folder = tempfile::tempdir().unwrap();
        let (mut writer, _) = Writer::open(&folder.path().join("full.samples")).unwrap();
        writer.0.seek(SeekFrom::Start(MAX_FILE_BYTES - 1)).unwrap();
        assert!(writer.append(&game(1)).unwrap_err().to_string().contains("4 GB"));
    }
}

//! A file of games: `PENTADSP` and a version, then each game's length, CRC-32 and bytes. All
//! numbers are little-endian.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};

use pentad_core::files::{FileKind, OutputFile};

use super::{SampleGame, game::HEADING_BYTES};

const MAGIC: &[u8; 8] = b"PENTADSP";
const VERSION: u32 = 2;
pub(super) const HEADER_BYTES: usize = MAGIC.len() + size_of::<u32>();
/// A game's length and checksum.
const FRAME_BYTES: usize = 6;
pub(super) const MAX_FILE_BYTES: u64 = 4 << 30;
pub const EXTENSION: &str = "samples";

pub(super) fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

pub(super) fn framed(game: &SampleGame) -> Result<Vec<u8>> {
    let payload = game.encode();
    let length = u16::try_from(payload.len()).context("a game is too long for a sample file")?;
    Ok([&length.to_le_bytes()[..], &crc32fast::hash(&payload).to_le_bytes(), &payload].concat())
}

/// Shows `visit` each game, where its bytes lie and their checksum, and returns the length of the
/// sound part. A kill may have cut the last game short, and a power cut may have left zeros in
/// place of whole ones. Zeros within a game count as damage.
pub(super) fn scan(
    mut input: impl BufRead,
    mut visit: impl FnMut(SampleGame, Range<u64>, u32),
) -> Result<u64> {
    let start = next_bytes(&mut input, HEADER_BYTES)?;
    let Some(version) = start.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk) else {
        let is_cut_header = MAGIC.starts_with(&start) || start.starts_with(MAGIC);
        ensure!(is_cut_header, "it is not a Pentad sample file");
        return Ok(0);
    };
    let version = u32::from_le_bytes(*version);
    ensure!(
        (1..=VERSION).contains(&version),
        "it has format version {version}, and this Pentad reads up to {VERSION}"
    );
    let mut whole = HEADER_BYTES as u64;
    for number in 1u64.. {
        let damaged =
            move || anyhow!("game {number} is damaged; the first {whole} bytes are a sound file");
        let Ok([low, high, checksum @ ..]) =
            <[u8; FRAME_BYTES]>::try_from(next_bytes(&mut input, FRAME_BYTES)?)
        else {
            break;
        };
        let (length, checksum) = (u16::from_le_bytes([low, high]), u32::from_le_bytes(checksum));
        if (length, checksum) == (0, 0) {
            input.bytes().try_for_each(|byte| if byte? == 0 { Ok(()) } else { Err(damaged()) })?;
            break;
        }
        let payload = next_bytes(&mut input, length.into())?;
        if payload.len() < length.into() {
            // If the game is all there, its length is wrong, and the games after it must not be lost.
            let mut ends = (HEADING_BYTES..=payload.len()).step_by(4);
            ensure!(!ends.any(|end| crc32fast::hash(&payload[..end]) == checksum), damaged());
            break;
        }
        ensure!(crc32fast::hash(&payload) == checksum, damaged());
        let start = whole + FRAME_BYTES as u64;
        whole = start + u64::from(length);
        visit(SampleGame::decode(&payload).ok_or_else(damaged)?, start..whole, checksum);
    }
    Ok(whole)
}

/// Up to `count` bytes: fewer only at the end.
fn next_bytes(input: &mut impl Read, count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    input.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn scan_file(
    file: &File,
    visit: impl FnMut(SampleGame, Range<u64>, u32),
) -> Result<u64> {
    let metadata = file.metadata()?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= MAX_FILE_BYTES, "it is larger than 4 GB");
    scan(BufReader::new(file), visit)
}

/// Appends games to a file, which it keeps locked.
pub struct SampleWriter(pub(super) File);

impl SampleWriter {
    /// Opens or creates a file, and returns the ids of the games already in it.
    pub fn open(path: &Path) -> Result<(Self, HashSet<u64>)> {
        let failure = || format!("cannot add to {}", path.display());
        path.parent().map(fs::create_dir_all).transpose().with_context(failure)?;
        OutputFile::new(path, FileKind::Samples)?;
        let open = || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing to it");
            }
            let mut ids = HashSet::new();
            let whole = scan_file(&file, |game, _, _| _ = ids.insert(game.id))?;
            file.set_len(whole)?;
            // Games of version 1 are games of version 2 as they stand.
            file.rewind()?;
            file.write_all(&header())?;
            file.seek(SeekFrom::End(0))?;
            Ok((Self(file), ids))
        };
        open().with_context(failure)
    }

    pub fn append(&mut self, game: &SampleGame) -> Result<()> {
        let record = framed(game)?;
        ensure!(
            self.0.stream_position()? + record.len() as u64 <= MAX_FILE_BYTES,
            "the sample file has reached 4 GB: go on in another, with a new --seed"
        );
        self.0.write_all(&record).context("cannot save a game")
    }
}

//! Rapfi's and Yixin's `.db`: a count, then a key and a record for each entry, often in an LZ4 frame.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use lz4_flex::frame::{FrameDecoder, FrameEncoder, FrameInfo};
use pentad_core::game::{Colour, Point, Position, Setup, Size};

use super::{Import, Transfer, record};
use crate::{Book, Bound, Claim, key::RULES, merge::Intake};

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// The first entry, which says how texts are encoded.
const METADATA: (&[u8], &[u8]) = (&[0; 3], b"\0\0\0\0\0charset=\"UTF-8\"");
const PASS: [u8; 2] = [u8::MAX; 2];
/// The bytes of a record before its text.
const CLAIM_BYTES: usize = 5;

/// Whether a file starts as a compressed database, or as a raw one with its metadata.
pub fn is_meant(head: &[u8]) -> bool {
    head.starts_with(&LZ4_MAGIC) || head.get(4..11) == Some(&[3, 0, 0, 0, 0, 20, 0])
}

pub fn read(path: &Path, options: &Import, intake: &mut Intake) -> Result<()> {
    let mut encoding = None;
    each_entry(path, |number, key, record| {
        if key == METADATA.0 {
            encoding = record.starts_with(METADATA.1).then_some(UTF_8);
            return Ok(());
        }
        let setup = match setup_in(key) {
            Ok(setup) => setup,
            Err(error) => {
                return intake.transfer.skip(error.context(format!("entry {number}")), options);
            }
        };
        let bytes = record.get(CLAIM_BYTES..).unwrap_or_default();
        if encoding.is_none() && !bytes.is_ascii() {
            encoding = Some(legacy_encoding(path, options, &mut intake.transfer)?);
        }
        let (text, is_garbled) = encoding.unwrap_or(UTF_8).decode_without_bom_handling(bytes);
        if is_garbled {
            let name = encoding.unwrap_or(UTF_8).name();
            intake.transfer.notes.push(format!("entry {number}: some of its text is not {name}"));
        }
        record::take(&setup, claim_in(record), &text, intake)
    })
}

/// The code page of a file that names none.
fn legacy_encoding(
    path: &Path,
    options: &Import,
    transfer: &mut Transfer,
) -> Result<&'static Encoding> {
    if let Some(name) = &options.encoding {
        return Encoding::for_label(name.as_bytes())
            .with_context(|| format!("{name} is no encoding"));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    each_entry(path, |_, _, record| {
        if let Some(text) = record.get(CLAIM_BYTES..).filter(|text| !text.is_ascii()) {
            detector.feed(&[text, b"\n"].concat(), false);
        }
        Ok(())
    })?;
    let encoding = detector.guess(None, Utf8Detection::Allow);
    transfer.notes.push(format!("read its texts as {}; --encoding names another", encoding.name()));
    Ok(encoding)
}

fn each_entry(path: &Path, mut visit: impl FnMut(u32, &[u8], &[u8]) -> Result<()>) -> Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    let mut stream: Box<dyn Read> = match file.fill_buf()?.starts_with(&LZ4_MAGIC) {
        true => Box::new(FrameDecoder::new(file)),
        false => Box::new(file),
    };
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            anyhow!("it is cut short, or no database of Rapfi or Yixin")
        }
        _ => anyhow!("it is damaged: {error}"),
    };
    let (mut count, mut key, mut record) = ([0; 4], Vec::new(), Vec::new());
    stream.read_exact(&mut count).map_err(explain)?;
    for number in 1..=u32::from_le_bytes(count) {
        read_field(&mut stream, &mut key).map_err(explain)?;
        if !key.is_empty() {
            read_field(&mut stream, &mut record).map_err(explain)?;
            visit(number, &key, &record)?;
        }
    }
    ensure!(stream.read(&mut [0]).map_err(explain)? == 0, "it goes on after its last entry");
    Ok(())
}

fn read_field(stream: &mut dyn Read, field: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    field.resize(u16::from_le_bytes(length).into(), 0);
    stream.read_exact(field)
}

fn setup_in(key: &[u8]) -> Result<Setup> {
    let (&[rule, width, height], turns) =
        key.split_first_chunk().context("its key is too short")?;
    let rule = RULES[..record::RULE_COUNT].get(usize::from(rule)).context("its rule is unknown")?;
    let (turns, []) = turns.as_chunks::<2>() else {
        return Err(anyhow!("its key has half a point"));
    };
    let mut setup = Setup::new(*rule, Size::new(width, height)?);
    let points = |turns: &[[u8; 2]]| {
        let stones = turns.iter().filter(|&&turn| turn != PASS);
        stones
            .map(|&[x, y]| Point::new(x, y).context("a stone is off the board"))
            .collect::<Result<_>>()
    };
    let (black, white) = turns.split_at(turns.len().div_ceil(2));
    (setup.black, setup.white) = (points(black)?, points(white)?);
    setup.to_move = Colour::after(turns.len());
    record::check(&setup).map(|()| setup)
}

fn claim_in(record: &[u8]) -> Claim {
    let field =
        |at| record.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&it| i16::from_le_bytes(it));
    let label = record.first().map_or(Claim::EMPTY, |&label| label as i8);
    Claim {
        label,
        value: field(1),
        depth: field(3) >> 2,
        bound: Bound::ALL[(field(3) & 3) as usize],
    }
}

pub fn write(book: &Book, top: Option<&Position>, stream: &mut dyn Write) -> Result<Transfer> {
    const IN_MEMORY: usize = 64 << 20;
    // The count comes first, but is known last.
    let mut entries = BufWriter::new(tempfile::spooled_tempfile(IN_MEMORY));
    write_entry(&mut entries, METADATA.0, METADATA.1)?;
    let transfer = record::each(book, top, |key, claim, text| {
        let turns = key.turns().flat_map(|turn| turn.map_or(PASS, |point| [point.x(), point.y()]));
        let key: Vec<_> = key.bytes()[..3].iter().copied().chain(turns).collect();
        let [value, depth] =
            [claim.value, claim.depth << 2 | claim.bound as i16].map(i16::to_le_bytes);
        let record = [&[claim.label as u8][..], &value, &depth, text.as_bytes()].concat();
        let is_empty = record == [0; CLAIM_BYTES];
        Ok(write_entry(&mut entries, &key, if is_empty { &[] } else { &record })?)
    })?;
    let count = u32::try_from(transfer.positions + 1).context("too many positions for a .db")?;
    let mut entries = entries.into_inner().map_err(io::IntoInnerError::into_error)?;
    entries.rewind()?;
    let mut frame = FrameEncoder::with_frame_info(FrameInfo::new().content_checksum(true), stream);
    io::copy(&mut count.to_le_bytes().chain(entries), &mut frame)?;
    frame.finish()?;
    Ok(transfer)
}

fn write_entry(stream: &mut impl Write, key: &[u8], record: &[u8]) -> io::Result<()> {
    [key, record].iter().try_for_each(|field| {
        stream.write_all(&(field.len() as u16).to_le_bytes())?;
        stream.write_all(field)
    })
}

//! Rapfi's and Yixin's `.db`: a count, then a key and a record for each entry, often in an LZ4 frame.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use anyhow::{Context, Result, anyhow, ensure};
use lz4_flex::frame::{FrameDecoder, FrameEncoder, FrameInfo};
use pentad_core::game::{Colour, Point, Position, Rule, Setup, Size};
use pentad_records::{Decoding, Encoding};

use super::{Import, Transfer, record};
use crate::{Book, Bound, Claim, intake::Intake, key::RULES};

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// The first entry, which says how texts are encoded.
const METADATA: (&[u8], &[u8]) = (&[0; 3], b"\0\0\0\0\0charset=\"UTF-8\"");
const PASS: [u8; 2] = [u8::MAX; 2];
/// The bytes of a record before its text.
const CLAIM_BYTES: usize = 5;
/// Rapfi refuses a whole database that has a larger board.
const MAX_SIDE: u8 = 22;
/// The texts that an encoding is guessed from.
const SAMPLE_BYTES: usize = 64 << 10;

/// Whether the format has a place for a rule and a board.
pub fn holds(rule: Rule, size: Size) -> bool {
    RULES[..record::RULE_COUNT].contains(&rule) && size.width().max(size.height()) <= MAX_SIDE
}

/// Whether a file starts as a compressed database, or as a raw one with its metadata.
pub fn is_meant(head: &[u8]) -> bool {
    head.starts_with(&LZ4_MAGIC) || head.get(4..11) == Some(&[3, 0, 0, 0, 0, 20, 0])
}

/// How the texts of a file were read.
pub struct Texts {
    /// Their code page, unless they were UTF-8.
    pub code_page: Option<Encoding>,
    /// Whether that was guessed, but gives their bytes back even if the guess is wrong.
    pub is_harmless_guess: bool,
}

pub fn read(file: &mut (impl Read + Seek), options: &Import, intake: &mut Intake) -> Result<Texts> {
    let mut decoding = decoding_of(file, options)?;
    let code_page = Some(decoding.encoding()).filter(|encoding| encoding.is_code_page());
    let mut is_harmless_guess = decoding.is_guess();
    each_entry(file, |number, key, record| {
        if key == METADATA.0 {
            return Ok(());
        }
        let bytes = record.get(CLAIM_BYTES..).unwrap_or_default();
        let text = decoding.decode(bytes);
        is_harmless_guess = is_harmless_guess
            && code_page.and_then(|it| it.encode(&text)).is_some_and(|again| again == bytes);
        match setup_in(key) {
            Ok(setup) => record::take(&setup, claim_in(record), &text, intake),
            Err(error) => intake.transfer.skip(error.context(format!("entry {number}")), options),
        }
    })?;
    intake.transfer.notes.extend(decoding.note(options.encoding_option));
    intake.book.keep_code_page(decoding.encoding())?;
    Ok(Texts { code_page, is_harmless_guess })
}

fn decoding_of(file: &mut (impl Read + Seek), options: &Import) -> Result<Decoding> {
    let mut known = options.encoding.as_deref().map(str::parse).transpose()?;
    let mut sample = Vec::new();
    each_entry(file, |_, key, record| {
        match key == METADATA.0 {
            true if record.starts_with(METADATA.1) => known = Some(Encoding::UTF_8),
            _ => add_to_sample(&mut sample, record.get(CLAIM_BYTES..).unwrap_or_default()),
        }
        Ok(())
    })?;
    Ok(Decoding::new(known, [sample]))
}

fn add_to_sample(sample: &mut Vec<u8>, text: &[u8]) {
    if sample.len() < SAMPLE_BYTES && !text.is_ascii() {
        sample.extend([text, b"\n"].concat());
    }
}

fn each_entry(
    file: &mut (impl Read + Seek),
    mut visit: impl FnMut(u32, &[u8], &[u8]) -> Result<()>,
) -> Result<()> {
    file.rewind()?;
    let mut file = BufReader::new(file);
    let mut stream: Box<dyn Read + '_> = match file.fill_buf()?.starts_with(&LZ4_MAGIC) {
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

/// Whether a code page holds all of a book's texts, and would be recognised in them.
pub fn fits(book: &Book, code_page: Encoding) -> Result<bool> {
    let (mut sample, mut fits) = (Vec::new(), true);
    record::each(book, None, MAX_SIDE, |_, _, text| {
        match code_page.encode(text).filter(|bytes| bytes.len() <= text.len()) {
            Some(bytes) => add_to_sample(&mut sample, &bytes),
            None => fits = false,
        }
        Ok(())
    })?;
    Ok(fits && Decoding::new(None, [sample]).encoding() == code_page)
}

/// Writes UTF-8 and declares it, unless a code page that [`fits`] is given.
pub fn write(
    book: &Book,
    top: Option<&Position>,
    code_page: Option<Encoding>,
    stream: &mut dyn Write,
) -> Result<Transfer> {
    const IN_MEMORY: usize = 1 << 20;
    // The count comes first, but is known last.
    let mut entries = BufWriter::new(tempfile::spooled_tempfile(IN_MEMORY));
    if code_page.is_none() {
        write_entry(&mut entries, METADATA.0, METADATA.1)?;
    }
    let transfer = record::each(book, top, MAX_SIDE, |key, claim, text| {
        let text = code_page.and_then(|it| it.encode(text)).unwrap_or_else(|| text.into());
        let turns = key.turns().flat_map(|turn| turn.map_or(PASS, |point| [point.x(), point.y()]));
        let key: Vec<_> = key.bytes()[..3].iter().copied().chain(turns).collect();
        let [value, depth] =
            [claim.value, claim.depth << 2 | claim.bound as i16].map(i16::to_le_bytes);
        let record = [&[claim.label as u8][..], &value, &depth, &text].concat();
        let is_empty = record == [0; CLAIM_BYTES];
        Ok(write_entry(&mut entries, &key, if is_empty { &[] } else { &record })?)
    })?;
    let count = transfer.positions + u64::from(code_page.is_none());
    let count = u32::try_from(count).context("too many positions for a .db")?;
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

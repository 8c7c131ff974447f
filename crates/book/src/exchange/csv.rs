//! Rapfi's CSV: one entry a line, as in `2,r-15-15-h8-g8-b,w,-29993,12,exact,"text"`.
//!
//! Rapfi escapes with backslashes and quotes no label, not even a comma, so a reader of plain CSV
//! would misread it. A spreadsheet's doubled quotes and other separators are read too.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::UTF_8;
use pentad_core::game::{Position, Setup, Size, format_moves, parse_moves};
use pentad_records::{Decoding, Encoding};

use super::{Import, Transfer, record};
use crate::{Book, Bound, Claim, intake::Intake, key::RULES};

const COLUMNS: [&str; 7] = ["index", "key", "label", "value", "depth", "bound", "text"];
const MAX_BYTES: u64 = 1 << 30;
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const RULE_LETTERS: [&str; record::RULE_COUNT] = ["f", "s", "r"];
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const BOUNDS: [&str; 4] = ["none", "upper", "lower", "exact"];

/// Whether one of a file's first lines names most of the columns, in any order.
pub fn is_meant(head: &[u8]) -> bool {
    let is_column = |name: &&str| COLUMNS.iter().any(|it| it.eq_ignore_ascii_case(bare(name)));
    let is_header = |line: &str| line.split(SEPARATORS).filter(is_column).count() > 4;
    UTF_8.decode(head).0.split(['\r', '\n']).take(20).any(is_header)
}

fn separator_of(header: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| {
        let mut names = header.split(separator).map(bare);
        COLUMNS.iter().all(|column| names.next().is_some_and(|it| it.eq_ignore_ascii_case(column)))
    })
}

fn bare(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).unwrap_or(field)
}

pub fn read(stream: impl BufRead, options: &Import, intake: &mut Intake) -> Result<()> {
    let named = options.encoding.as_deref().map(str::parse).transpose()?;
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over the limit of 1 GiB: import it as a .db");
    let mut decoding = Decoding::new(Encoding::of_mark(&bytes).or(named), [&bytes]);
    let text = decoding.decode(&bytes);
    let note = decoding.note(options.encoding_option);
    ensure!(!decoding.has_misfits(), "{}", note.unwrap_or_default());
    intake.transfer.notes.extend(note);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let separator = lines
        .find_map(|(_, line)| separator_of(line))
        .with_context(|| format!("its columns must be {}, in this order", COLUMNS.join(", ")))?;
    let is_row = |line: &str| !line.split(separator).all(|field| bare(field).is_empty());
    while let Some((number, line)) =
        lines.find(|(_, line)| is_row(line) && separator_of(line).is_none())
    {
        let entry = entry_in(line, separator);
        match entry.or_else(|error| long_entry(line, &mut lines, separator).ok_or(error)) {
            Ok((setup, claim, text)) => record::take(&setup, claim, &text, intake)?,
            Err(error) => intake.transfer.skip(error.context(format!("line {number}")), options)?,
        }
    }
    Ok(())
}

/// The entry whose text has line breaks, as a spreadsheet saves it. Its further lines are taken.
fn long_entry<'a>(
    first: &str,
    lines: &mut (impl Iterator<Item = (usize, &'a str)> + Clone),
    separator: char,
) -> Option<(Setup, Claim, String)> {
    let has_key = |line: &str| {
        line.split(separator).nth(1).is_some_and(|key| setup_in(&bare(key).to_lowercase()).is_ok())
    };
    let (mut row, mut ahead) = (has_key(first).then(|| first.to_owned())?, lines.clone());
    let mut quotes = first.matches('"').count();
    while quotes % 2 == 1 {
        let (_, line) = ahead.next().filter(|(_, line)| !has_key(line))?;
        quotes += line.matches('"').count();
        row.extend(["\n", line]);
    }
    let entry = entry_in(&row, separator).ok()?;
    *lines = ahead;
    Some(entry)
}

fn entry_in(line: &str, separator: char) -> Result<(Setup, Claim, String)> {
    let line = match line.splitn(3, separator).collect::<Vec<_>>()[..] {
        [index, key, rest]
            if rest.starts_with([separator]) && rest[1..].starts_with([separator]) =>
        {
            [index, key, &format!("({}){}", separator as u8, &rest[1..])]
                .join(&separator.to_string())
        }
        _ => line.into(),
    };
    let fields: Vec<_> = line.splitn(COLUMNS.len(), separator).collect();
    let [_, key, label, value, depth, bound, ref text @ ..] = fields[..] else {
        bail!("it lacks some of the columns {}", COLUMNS.join(", "));
    };
    let number = |text, most: i16| {
        let number = bare(text).parse().ok().filter(|number| (-most - 1..=most).contains(number));
        number.with_context(|| format!("{text:?} is not a whole number up to {most}"))
    };
    let label = match bare(label) {
        label if label.is_empty() || label.eq_ignore_ascii_case("(none)") => Claim::UNDECIDED,
        label if label.eq_ignore_ascii_case("(null)") => Claim::EMPTY,
        label if label.len() == 1 => label.as_bytes()[0] as i8,
        label => number(label.trim_matches(['(', ')']), i8::MAX.into()).context("its label")? as i8,
    };
    let is_bound = |name: &&str| name.eq_ignore_ascii_case(bare(bound));
    let bound =
        BOUNDS.iter().position(is_bound).with_context(|| format!("{bound:?} is no bound"))?;
    let (value, depth) = (number(value, i16::MAX)?, number(depth, Claim::MAX_DEPTH)?);
    let setup =
        setup_in(&bare(key).to_ascii_lowercase()).with_context(|| format!("the key {key:?}"))?;
    let claim = Claim { label, value, depth, bound: Bound::ALL[bound] };
    Ok((setup, claim, text.first().map_or(Ok(String::new()), |text| unescape(text, separator))?))
}

fn setup_in(key: &str) -> Result<Setup> {
    let [rule, width, height, black, white, to_move] = key.split('-').collect::<Vec<_>>()[..]
    else {
        bail!("write it as r-15-15-h8-g8-b");
    };
    let rule =
        RULE_LETTERS.iter().position(|&letter| letter == rule).context("its rule is unknown")?;
    let mut setup = Setup::new(RULES[rule], format!("{width}x{height}").parse::<Size>()?);
    (setup.black, setup.white) = (parse_moves(black)?, parse_moves(white)?);
    setup.to_move = to_move.parse()?;
    record::check(&setup).map(|()| setup)
}

fn unescape(field: &str, separator: char) -> Result<String> {
    const SPOILT: &str = "a spreadsheet may have misread its quotes";
    let field = field.trim_end_matches(separator).trim();
    let inner = match field.strip_prefix('"') {
        Some(rest) => rest
            .strip_suffix('"')
            .context("its text does not end with its quote: remove further columns")?,
        None if field.contains(separator) => bail!("it has too many columns, or {SPOILT}"),
        None => field,
    };
    let inner =
        inner.strip_prefix('\\').filter(|it| it.starts_with(FORMULA_STARTS)).unwrap_or(inner);
    let (mut text, mut characters, mut doubled) = (String::new(), inner.chars().peekable(), 0);
    while let Some(character) = characters.next() {
        match (character, characters.next_if(|next| character == '\\' && "nb\\\"".contains(*next)))
        {
            (_, Some('n')) => text.push('\n'),
            (_, Some('b')) => text.push('\u{8}'),
            ('"', _) | (_, Some('"')) => {
                // Rapfi has no bare quote, so a spreadsheet doubled it.
                let is_whole = characters.next_if_eq(&'"').is_some() || character == '\\';
                ensure!(
                    is_whole || !field.starts_with('"'),
                    "it has too many columns, or {SPOILT}"
                );
                doubled += usize::from(character == '"');
                text.push('"');
            }
            _ => text.push(character),
        }
    }
    // A spreadsheet ends the cell's quoting at the first \", and keeps the closing quote as text.
    ensure!(doubled != 1 || !inner.ends_with('"') || !inner.contains('\\'), "{SPOILT}");
    Ok(text)
}

pub fn write(book: &Book, top: Option<&Position>, stream: &mut dyn Write) -> Result<Transfer> {
    writeln!(stream, "{}", COLUMNS.join(","))?;
    let mut index = 0..;
    record::each(book, top, Size::MAX_SIDE, |key, Claim { label, value, depth, bound }, text| {
        let Setup { size, black, white, to_move, .. } = key.setup();
        let (rule, side) =
            (RULE_LETTERS[usize::from(key.bytes()[0])], ["b", "w"][to_move as usize]);
        let [black, white] = [black, white].map(|points| format_moves(&points));
        let key = format!("{rule}-{}-{}-{black}-{white}-{side}", size.width(), size.height());
        let label = match (label, char::from(label as u8)) {
            (Claim::UNDECIDED, _) => "(none)".into(),
            (Claim::EMPTY, _) => "(null)".into(),
            (_, mark) if mark.is_ascii_graphic() && !",\"=+-@".contains(mark) => mark.into(),
            _ => format!("({label})"),
        };
        let text = text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
        let (text, bound) = (text.replace('\u{8}', r"\b"), BOUNDS[bound as usize]);
        let is_formula =
            text.starts_with(FORMULA_STARTS) && !text.starts_with(record::LABELS_START);
        let guard = if is_formula { r"\" } else { "" };
        let index: u64 = index.next().unwrap_or_default();
        Ok(writeln!(stream, "{index},{key},{label},{value},{depth},{bound},\"{guard}{text}\"")?)
    })
}

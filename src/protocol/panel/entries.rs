//! Showing and editing what a book holds for one position.

use std::{collections::BTreeMap, io::Write};

use anyhow::{Context, Result, ensure};
use pentad_book::{Book, Bound, Claim};

use super::filter::delete_below;
use crate::{
    game::{Point, Position},
    protocol::{database::PanelTask, output::Output},
};

/// Whether a task puts something into the book.
pub fn adds(task: &PanelTask) -> bool {
    matches!(
        task,
        PanelTask::EditEntry { .. }
            | PanelTask::EditComment(_)
            | PanelTask::EditText(..)
            | PanelTask::MarkBest(_)
    )
}

pub fn work(
    book: &Book,
    task: &PanelTask,
    position: &Position,
    output: &mut Output<impl Write>,
) -> Result<()> {
    match task {
        &PanelTask::Show { children, comment } => {
            if children {
                show_children(book, position, output)?;
            }
            if comment {
                show_comment(book, position, output)?;
            }
            Ok(())
        }
        PanelTask::ShowEntry => show_entry(book, position, output),
        &PanelTask::EditEntry { label, value, depth } => {
            edit_entry(book, position, label, value, depth)?;
            book.flush(); // The reply says that the edit is in the file.
            show_entry(book, position, output)
        }
        PanelTask::EditComment(comment) => book.set_comment(position, comment),
        PanelTask::EditText(Some(point), text) => edit_text(book, position, *point, text),
        PanelTask::EditText(None, text) => {
            let mut before = position.clone();
            let last = before.undo().context("a label needs a point or a move")?;
            edit_text(book, &before, last, text)
        }
        &PanelTask::MarkBest(is_best) => mark_best(book, position, is_best),
        PanelTask::DeleteEntry => book.delete(position).map(drop),
        PanelTask::DeleteBelow(filter) => {
            let count = delete_below(book, position, filter)?;
            book.flush();
            output.message(format_args!("{count} positions deleted"));
            show_children(book, position, output)
        }
    }
}

/// What the GUI draws on a point.
#[derive(Default)]
struct Marking {
    claim: Claim,
    has_comment: bool,
    text: String,
}

fn show_children(book: &Book, position: &Position, output: &mut Output<impl Write>) -> Result<()> {
    let mut markings = BTreeMap::<_, Marking>::new();
    for known in book.moves(position)? {
        let (claim, has_comment) = (known.entry.shown, !known.entry.comment.is_empty());
        for point in known.twins {
            let marking = Marking { claim, has_comment, text: String::new() };
            markings.insert((point.y(), point.x()), marking);
        }
    }
    let labels = book.entry(position)?.map(|entry| entry.labels).unwrap_or_default();
    for (point, text) in labels.iter().filter(|(point, _)| position.is_free(*point)) {
        markings.entry((point.y(), point.x())).or_default().text =
            text.replace(char::is_whitespace, "_");
    }
    output.message("DATABASE REFRESH");
    for ((y, x), Marking { claim, has_comment, text }) in markings {
        let (tag, numbers, has_comment) = (tag_of(claim), numbers(claim), u8::from(has_comment));
        output.note(format_args!("DATABASE {x} {y} {tag} {numbers} {has_comment} {text}"));
    }
    output.message("DATABASE DONE");
    Ok(())
}

/// Up to four characters in one number, the first highest.
fn tag_of(claim: Claim) -> i32 {
    let display = claim.display();
    display.bytes().take(4).map(i32::from).reduce(|tag, byte| tag << 8 | byte).unwrap_or(-1)
}

fn numbers(Claim { value, depth, bound, .. }: Claim) -> String {
    format!("{value} {depth} {}", bound as u8)
}

fn show_comment(book: &Book, position: &Position, output: &mut Output<impl Write>) -> Result<()> {
    let comment = book.entry(position)?.map(|entry| entry.comment).unwrap_or_default();
    let quoted = comment.replace("\r\n", "\n").replace('\\', r"\\").replace('"', "\\\"");
    output.text(format_args!("MESSAGE DATABASE TEXT \"{quoted}\""));
    Ok(())
}

fn show_entry(book: &Book, position: &Position, output: &mut Output<impl Write>) -> Result<()> {
    let describe = |claim: Claim| format!("{} {} {}", claim.label, numbers(claim), claim.display());
    let text = book.entry(position)?.map_or("0 0 0 0".into(), |entry| describe(entry.shown));
    output.message(format_args!("DATABASE ONE {text}"));
    Ok(())
}

fn edit_entry(
    book: &Book,
    position: &Position,
    label: Option<i16>,
    value: Option<i16>,
    depth: Option<i16>,
) -> Result<()> {
    let code = |label: i16| match u8::try_from(label) {
        Ok(letter @ (b'W' | b'L' | b'D' | b'X')) => Ok(letter.to_ascii_lowercase() as i8),
        _ => i8::try_from(label).ok().context("a label is the code of an ASCII character, or -1"),
    };
    let label = label.map(code).transpose()?;
    let fits = |depth: i16| (-Claim::MAX_DEPTH..=Claim::MAX_DEPTH).contains(&depth);
    ensure!(depth.is_none_or(fits), "a depth is at most {}", Claim::MAX_DEPTH);
    book.write(|| {
        let old = book.entry(position)?.map_or(Claim::new(Claim::UNDECIDED, 0), |it| it.shown);
        let claim = Claim {
            label: label.unwrap_or(old.label),
            value: value.unwrap_or(old.value),
            depth: depth.unwrap_or(old.depth),
            bound: value.or(depth).map_or(old.bound, |_| Bound::Exact),
        };
        book.set_claim(position, claim)
    })
}

fn edit_text(book: &Book, position: &Position, point: Point, text: &str) -> Result<()> {
    let mut after = position.clone();
    after.play(point)?;
    book.write(|| {
        book.set_label(position, point, text)?;
        if text.is_empty() { Ok(()) } else { book.add(&after) }
    })
}

/// Makes the last move the one that the brain plays, or an ordinary one again.
fn mark_best(book: &Book, position: &Position, is_best: bool) -> Result<()> {
    book.write(|| {
        let claim = book.entry(position)?.map(|entry| entry.claim).unwrap_or_default();
        if claim.is(Claim::FORCED) == is_best {
            return Ok(());
        }
        let is_result = claim.mark().is_none() && claim.label > Claim::EMPTY;
        ensure!(!is_result, "the mark would replace the move's result, {}", claim.display());
        let label = if is_best { Claim::FORCED } else { Claim::UNDECIDED };
        book.set_claim(position, Claim { label, ..claim })
    })
}

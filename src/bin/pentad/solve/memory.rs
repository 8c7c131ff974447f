//! Wins from a book, and into it.

use std::time::Duration;

use anyhow::Result;
use pentad::{records::Record, solver::Solution};
use pentad_book::Book;
use pentad_core::puzzle::{Answer, Finding, Goal, Question};

use crate::input::note;

/// The least time for the checker, which must accept a win before a book takes it.
const TIME_TO_CHECK: Duration = Duration::from_secs(10);

/// The answer, if the book has it.
pub fn recall(book: Option<&Book>, question: Question, record: &Record) -> Result<Option<Answer>> {
    let (Some(book), Goal::Win, Ok(position)) = (book, question.goal, record.position()) else {
        return Ok(None);
    };
    Ok(book.win(&position, question.kind)?.map(|win| Answer {
        position,
        kind: question.kind,
        finding: Finding::Attack(Solution::Win(win)),
        wins_first: None,
        limit: None,
        nodes: 0,
        elapsed: Duration::ZERO,
    }))
}

/// Stores an answer's shortest win. A failure costs only a note.
pub fn keep(book: Option<&Book>, answer: &Answer) {
    let win = match &answer.finding {
        Finding::Attack(Solution::Win(win)) => Some(win),
        Finding::AllAttacks(all) => all.wins.first(),
        _ => None,
    };
    let Some((book, win)) = book.filter(|book| !book.is_read_only()).zip(win) else { return };
    let time = answer.elapsed.max(TIME_TO_CHECK);
    match book.add_win(&answer.position, answer.kind, win, Some(time)) {
        Ok(true) => {}
        Ok(false) => note("the win is not stored, since checking it took too long"),
        Err(error) => note(format_args!("the win is not stored: {error:#}")),
    }
}

//! Growing a book from some positions, and saying how that goes.

use anyhow::{Result, ensure};
use pentad_book::{Announced, Book, Goal, Growth, Progress, Stage, Standing};
use pentad_core::{
    engine::Control,
    game::{Position, format_moves},
    opening::OpeningRule,
};
use pentad_records::Record;

use super::BookFile;
use crate::{counted, input::Input};

impl BookFile<'_> {
    /// Grows from each position of the input, and returns the last status. After each search,
    /// `watch` may ask for the status so far.
    pub fn grow(
        &self,
        mut input: Input,
        (opening, announced): (Option<OpeningRule>, &Announced),
        growth: &Growth,
        control: &Control,
        watch: impl Fn(&dyn Fn() -> String),
    ) -> Result<String> {
        let book = self.book;
        input.default_to_opening(opening);
        input.default_to_book(book.boards()?)?;
        let roots = input.records()?.iter().map(Record::position).collect::<Result<Vec<_>, _>>()?;
        ensure!(roots.iter().any(|root| root.outcome().is_none()), "the game is over");
        roots.iter().try_for_each(|root| self.check_holds(root))?;
        let stage = |root| opening.map_or(Ok(None), |rule| Stage::after(rule, root, announced));
        let stages = roots.iter().map(stage).collect::<Result<Vec<_>>>()?;
        book.write(|| roots.iter().try_for_each(|root| book.add_line(root)))?;
        let goals = |book: &Book| {
            let goals = roots.iter().zip(&stages).map(|(root, stage)| match stage {
                Some(stage) => stage.goals(book),
                None => Ok(vec![Goal::deepen(root.clone(), 0.0)]),
            });
            Ok(goals.collect::<Result<Vec<_>>>()?.concat())
        };
        let show = |progress: &Progress| watch(&|| status(progress, book, &roots, &stages));
        let done = growth.run(book, control, goals, show)?;
        if done.is_exhausted {
            self.notes
                .say("nothing is left to grow: every line is decided, or belongs to another shard");
            for root in &roots {
                let verdict = book.entry(root)?.and_then(|entry| entry.verdict);
                if verdict.is_some_and(|verdict| verdict.standing == Standing::Believed) {
                    let (from, line) =
                        (format_moves(root.moves()), format_moves(&book.best_line(root)?));
                    self.notes.say(format_args!(
                    "the result at the end of {from}{line} is only believed: `book check` tries \
                     to prove it, and `book edit --result none` erases it"
                ));
                }
            }
        }
        let count = counted(book.count()?, "position");
        Ok(format!("{}; the book has {count}", status(&done, book, &roots, &stages)))
    }
}

fn status(
    progress: &Progress,
    book: &Book,
    roots: &[Position],
    stages: &[Option<Stage>],
) -> String {
    let Progress { searches, nodes, elapsed, .. } = progress;
    let mut status = format!("{searches} searches, {nodes} nodes, {:.0} s", elapsed.as_secs_f64());
    if let [Some(stage)] = stages {
        let summary = stage.advice(book, 1).ok().and_then(|advice| advice.summary());
        status.extend(summary.map(|summary| format!(", {summary}")));
    } else if let [root] = roots
        && let Ok(Some(entry)) = book.entry(root)
        && let Some(verdict) = entry.verdict
        && let Some(best) = book.best_line(root).unwrap_or_default().first()
    {
        status += &format!(", {best} scores {verdict}");
    }
    status
}

//! A report as text for people.

use std::fmt;

use pentad_results::{TimedMove, table::columns};

use super::{ListedGame, Report, loss::PostMortem};
use crate::counted;

impl Report {
    /// A sentence on the openings.
    pub(super) fn on_openings(&self) -> String {
        let all = counted(self.openings.opening_count as u64, "opening");
        let lopsided = self.openings.lopsided_openings;
        format!("In {lopsided} of {all}, one colour took four fifths of the points, whoever had it")
    }

    /// A sentence on the games that are not listed, if there are any.
    pub(super) fn on_unlisted(&self) -> Option<String> {
        let (listed, matching) = (self.list.len(), self.matching);
        (listed < matching).then(|| {
            format!(
                "These are {listed} of {matching} games. For others, give --skip N, --limit N, \
                 --lost-by BRAIN or --faults"
            )
        })
    }

    /// The turning move, then each brain that has something to say on it.
    pub(super) fn on_loss(&self, loss: &PostMortem) -> (String, Vec<(String, String)>) {
        let views = [&loss.loser, &loss.winner].into_iter();
        let views = views.filter_map(|it| Some((self.summary.name(it.brain), it.words()?)));
        (loss.story.clone(), views.collect())
    }

    fn write_game(&self, f: &mut fmt::Formatter<'_>, game: &ListedGame) -> fmt::Result {
        writeln!(f, "\nGame {}, round {}: {}", game.number, game.round, game.story)?;
        if let Some((story, views)) = game.loss.as_ref().map(|loss| self.on_loss(loss)) {
            writeln!(f, "  {story}")?;
            views.iter().try_for_each(|(name, words)| writeln!(f, "    {name}: {words}"))?;
        }
        writeln!(f, "  {}", game.replay)?;
        if let Some(course) = game.course.as_ref().filter(|course| !course.is_empty()) {
            let head = ["", "Brain", "Move", "Score", "Depth", "ms", "ms left", ""];
            let rows = course.iter().map(|timed| self.cells(game, timed));
            let rows = [head.map(String::from).to_vec()].into_iter().chain(rows);
            write!(f, "\n{}", columns(&Vec::from_iter(rows)))?;
        }
        let Some(command) = &game.ask_again else { return Ok(()) };
        writeln!(f, "\nTo ask the loser for that move again:\n  {command}")
    }

    fn cells(&self, game: &ListedGame, timed: &TimedMove) -> Vec<String> {
        let is_turning = game.loss.as_ref().is_some_and(|loss| loss.number == Some(timed.number));
        let cells = [
            Some(timed.number.to_string()),
            Some(self.summary.name(if timed.number % 2 == 1 { game.black } else { game.white })),
            Some(timed.point.to_string()),
            timed.claim.score_text(),
            timed.claim.depth.map(|depth| depth.to_string()),
            Some(timed.ms.to_string()),
            timed.left_ms.map(|ms| ms.to_string()),
            Some(if is_turning { "turning move" } else { "" }.into()),
        ];
        cells.map(|cell| cell.unwrap_or("-".into())).to_vec()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.summary)?;
        if self.openings.lopsided_openings > 0 {
            writeln!(f, "{}", self.on_openings())?;
        }
        if self.matching == 0 && self.summary.games > 0 {
            writeln!(f, "\nNo game passes the filters")?;
        }
        self.list.iter().try_for_each(|game| self.write_game(f, game))?;
        let unlisted = self.on_unlisted().filter(|_| !self.list.is_empty());
        unlisted.map_or(Ok(()), |sentence| writeln!(f, "\n{sentence}"))
    }
}

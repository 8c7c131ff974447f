//! Results in words and diagrams.

use std::collections::BTreeMap;

use pentad_core::{
    game::Point,
    solver::{Defence, Kind, Limit, Refutation, Solution, Win, Wins},
};
use pentad_records::picture::Diagram;

use super::{Finding, Solved};
use crate::{counted, render::caption, spaced};

impl Solved {
    /// One line, without its line break.
    pub fn in_short(&self) -> String {
        let limit = match self.limit {
            Some(Limit::Time) => "; the time ran out, so raise --time",
            Some(Limit::Nodes) => "; the nodes ran out, so raise --nodes",
            Some(Limit::Memory) => "; the memory ran out, so raise --memory",
            _ => "",
        };
        let us = self.position.to_move();
        let win =
            self.wins_first.as_ref().map(|win| format!("{us} wins first: {}. ", spaced(&win.line)));
        win.unwrap_or_default() + &finding(self) + limit
    }

    /// A line for each solution, or for each way to lose.
    pub fn cases(&self) -> String {
        match &self.finding {
            Finding::AllAttacks(all) => {
                all.wins.iter().map(|win| format!("  {}\n", spaced(&win.line))).collect()
            }
            Finding::Defence(Defence::Needed { refutations, .. }) => ways_to_lose(refutations),
            _ => String::new(),
        }
    }

    /// A diagram, and all that was found.
    pub fn in_full(&self, colour: bool) -> String {
        let (mut marks, details): (Vec<_>, _) = match &self.finding {
            Finding::Attack(Solution::Win(win)) => {
                // `A` is the first attack, `a` its reply, and so on.
                let letters = Diagram::letters().flat_map(|it| [it, it.to_ascii_lowercase()]);
                (win.line.iter().copied().zip(letters).collect(), proof_size(win))
            }
            Finding::Defence(Defence::Needed { threat, stops, delays, .. }) => {
                let mark = |&at: &Point| (at, if delays.contains(&at) { '4' } else { '!' });
                (stops.iter().map(mark).collect(), format!("The threat: {}\n", spaced(threat)))
            }
            other => (other.wins().iter().map(|win| (win.line[0], '!')).collect(), String::new()),
        };
        marks.extend(self.finding.unknown().iter().map(|&point| (point, '?')));
        let diagram = Diagram::new(&self.position).colour(colour).marks(marks).text();
        let effort = format!("{} nodes in {:.3}s", self.nodes, self.elapsed.as_secs_f64());
        let caption = caption(&(&self.position).into());
        format!("{diagram}{caption}{}\n{details}{}{effort}\n", self.in_short(), self.cases())
    }
}

fn finding(solved: &Solved) -> String {
    let (us, means) = (solved.position.to_move(), means(solved.kind));
    match &solved.finding {
        Finding::Attack(Solution::Win(win)) => format!("{us} wins: {}", spaced(&win.line)),
        Finding::AllAttacks(Wins { wins, unknown, .. }) if !wins.is_empty() => {
            let firsts = spaced(&wins.iter().map(|win| win.line[0]).collect::<Vec<_>>());
            match (wins.len(), unknown.len()) {
                (1, 0) => format!("{us} wins by {means} with one first move only: {firsts}"),
                (count, 0) => format!("{us} wins by {means} with {count} first moves: {firsts}"),
                _ => {
                    format!("{us} wins by {means} with {firsts}; not settled: {}", spaced(unknown))
                }
            }
        }
        Finding::Defence(Defence::NotNeeded) => format!("{} threatens no win by {means}", !us),
        Finding::Defence(Defence::Needed { stops, delays, unknown, .. }) => {
            let lasting: Vec<_> =
                stops.iter().copied().filter(|stop| !delays.contains(stop)).collect();
            let stops = match (&lasting[..], &delays[..], &unknown[..]) {
                ([], [], []) => "nothing stops it".to_owned(),
                ([], ..) => "no move is known to stop it".to_owned(),
                _ => format!("it is stopped by {}", spaced(&lasting)),
            };
            let notes = [("fours that only put it off", delays), ("not settled", unknown)];
            let notes = notes.iter().filter(|(_, points)| !points.is_empty());
            let notes: String =
                notes.map(|(what, points)| format!("; {what}: {}", spaced(points))).collect();
            format!("{} threatens to win, and {stops}{notes}", !us)
        }
        _ if solved.result() == "no-win" => {
            format!("{us} has no forced win by {means}; a slower win may exist")
        }
        _ => "Unknown".to_owned(),
    }
}

/// Moves that lose to the same line share a row, and the most common line comes last.
fn ways_to_lose(refutations: &[Refutation]) -> String {
    /// More moves than this are not worth listing.
    const LISTED: usize = 12;
    let mut by_line = BTreeMap::<_, Vec<_>>::new();
    refutations.iter().for_each(|it| by_line.entry(&it.line).or_default().push(it.mistake));
    let mut rows: Vec<_> = by_line.into_iter().collect();
    rows.sort_by_key(|(_, mistakes)| (mistakes.len(), mistakes[0]));
    let row = |(index, (line, mistakes)): (usize, &(&Vec<Point>, Vec<Point>))| {
        let is_rest = index + 1 == rows.len() && mistakes.len() > LISTED;
        let moves = if is_rest { "any other move".to_owned() } else { spaced(mistakes) };
        format!("  After {moves}: {}\n", spaced(line))
    };
    rows.iter().enumerate().map(row).collect()
}

fn proof_size(win: &Win) -> String {
    let (moves, nodes) = (win.plies.div_ceil(2).into(), win.proof.nodes.len() as u64);
    format!("Five within {}, by a proof of {}\n", counted(moves, "move"), counted(nodes, "node"))
}

fn means(kind: Kind) -> &'static str {
    match kind {
        Kind::Vcf | Kind::ShortestVcf => "fours",
        Kind::Deep => "fours, threats and moves that prepare a forced win",
        _ => "fours and threats",
    }
}

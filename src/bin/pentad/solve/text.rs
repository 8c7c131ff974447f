//! Results in words and diagrams.

use std::collections::BTreeMap;

use pentad::{
    game::Point,
    solver::{Defence, Kind, Limit, Refutation, Solution, Win, Wins},
};
use pentad_core::{
    puzzle::{Answer, Finding},
    render::caption,
};
use pentad_records::picture::Diagram;

/// One line, without its line break.
pub fn in_short(answer: &Answer) -> String {
    let limit = match answer.limit {
        Some(Limit::Time) => "; the time ran out, so raise --time",
        Some(Limit::Nodes) => "; the nodes ran out, so raise --nodes",
        Some(Limit::Memory) => "; the memory ran out, so raise --memory",
        _ => "",
    };
    let us = answer.position.to_move();
    let win =
        answer.wins_first.as_ref().map(|win| format!("{us} wins first: {}. ", list(&win.line)));
    win.unwrap_or_default() + &finding(answer) + limit
}

fn finding(answer: &Answer) -> String {
    let (us, means) = (answer.position.to_move(), means(answer.kind));
    match &answer.finding {
        Finding::Attack(Solution::Win(win)) => format!("{us} wins: {}", list(&win.line)),
        Finding::AllAttacks(Wins { wins, unknown, .. }) if !wins.is_empty() => {
            let firsts = list(&wins.iter().map(|win| win.line[0]).collect::<Vec<_>>());
            match (wins.len(), unknown.len()) {
                (1, 0) => format!("{us} wins by {means} with one first move only: {firsts}"),
                (count, 0) => format!("{us} wins by {means} with {count} first moves: {firsts}"),
                _ => format!("{us} wins by {means} with {firsts}; not settled: {}", list(unknown)),
            }
        }
        Finding::Defence(Defence::NotNeeded) => format!("{} threatens no win by {means}", !us),
        Finding::Defence(Defence::Needed { stops, delays, unknown, .. }) => {
            let lasting: Vec<_> =
                stops.iter().copied().filter(|stop| !delays.contains(stop)).collect();
            let stops = match (&lasting[..], &delays[..], &unknown[..]) {
                ([], [], []) => "nothing stops it".to_owned(),
                ([], ..) => "no move is known to stop it".to_owned(),
                _ => format!("it is stopped by {}", list(&lasting)),
            };
            let notes = [("fours that only put it off", delays), ("not settled", unknown)];
            let notes = notes.iter().filter(|(_, points)| !points.is_empty());
            let notes: String =
                notes.map(|(what, points)| format!("; {what}: {}", list(points))).collect();
            format!("{} threatens to win, and {stops}{notes}", !us)
        }
        _ if answer.finding.result() == "no-win" => {
            format!("{us} has no forced win by {means}; a slower win may exist")
        }
        _ => "Unknown".to_owned(),
    }
}

/// A line for each solution, or for each way to lose.
pub fn cases(answer: &Answer) -> String {
    match &answer.finding {
        Finding::AllAttacks(all) => {
            all.wins.iter().map(|win| format!("  {}\n", list(&win.line))).collect()
        }
        Finding::Defence(Defence::Needed { refutations, .. }) => ways_to_lose(refutations),
        _ => String::new(),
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
        let moves = if is_rest { "any other move".to_owned() } else { list(mistakes) };
        format!("  After {moves}: {}\n", list(line))
    };
    rows.iter().enumerate().map(row).collect()
}

pub fn in_full(answer: &Answer, colour: bool) -> String {
    let diagram = Diagram::new(&answer.position).colour(colour);
    let (diagram, details) = match &answer.finding {
        Finding::Attack(Solution::Win(win)) => {
            (with_line(diagram, &win.line).text(), proof_size(win))
        }
        Finding::Defence(Defence::Needed { threat, stops, delays, unknown, .. }) => {
            let marks = stops
                .iter()
                .map(|&p| (p, if delays.contains(&p) { '4' } else { '!' }))
                .chain(unknown.iter().map(|&p| (p, '?')));
            let diagram = marks.fold(diagram, |diagram, (point, mark)| diagram.mark(point, mark));
            (diagram.text(), format!("The threat: {}\n", list(threat)))
        }
        Finding::AllAttacks(Wins { wins, unknown, .. }) => {
            let marks =
                wins.iter().map(|win| (win.line[0], '!')).chain(unknown.iter().map(|&p| (p, '?')));
            (
                marks.fold(diagram, |diagram, (point, mark)| diagram.mark(point, mark)).text(),
                String::new(),
            )
        }
        _ => (diagram.text(), String::new()),
    };
    let effort = format!("{} nodes in {:.3}s", answer.nodes, answer.elapsed.as_secs_f64());
    let caption = caption(&(&answer.position).into());
    format!("{diagram}{caption}{}\n{details}{}{effort}\n", in_short(answer), cases(answer))
}

/// Letters the start of a line: `A` for the first attack, `a` for its reply, and so on.
fn with_line<'a>(diagram: Diagram<'a>, line: &[Point]) -> Diagram<'a> {
    let marks = Diagram::letters().flat_map(|letter| [letter, letter.to_ascii_lowercase()]);
    line.iter().zip(marks).fold(diagram, |diagram, (&point, mark)| diagram.mark(point, mark))
}

fn proof_size(win: &Win) -> String {
    let count = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (moves, nodes) = (win.plies.div_ceil(2) as usize, win.proof.nodes.len());
    format!("Five within {}, by a proof of {}\n", count(moves, "move"), count(nodes, "node"))
}

fn means(kind: Kind) -> &'static str {
    match kind {
        Kind::Vcf | Kind::ShortestVcf => "fours",
        Kind::Deep => "fours, threats and moves that prepare a forced win",
        _ => "fours and threats",
    }
}

fn list(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

//! Results in words and diagrams.

use pentad::{
    game::Point,
    solver::{Defence, Kind, Solution, Win},
};
use pentad_core::render::Diagram;

use super::{Finding, Report};

/// One line, without its line break.
pub fn in_short(report: &Report) -> String {
    let (us, means) = (report.position.to_move(), means(report.kind));
    match &report.finding {
        Finding::Attack(Solution::Win(win)) => format!("{us} wins: {}", list(&win.line)),
        Finding::Attack(Solution::NoWin) => {
            format!("{us} has no forced win by {means}; a slower win may exist")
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
        Finding::Attack(Solution::Unknown) | Finding::Defence(Defence::Unknown) => {
            "Unknown: a limit was reached first; raise --time, --nodes or --memory".to_owned()
        }
    }
}

pub fn in_full(report: &Report, colour: bool) -> String {
    let diagram = Diagram::new(&report.position).colour(colour);
    let (diagram, details) = match &report.finding {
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
        _ => (diagram.text(), String::new()),
    };
    let effort = format!("{} nodes in {:.3}s", report.nodes, report.elapsed.as_secs_f64());
    format!("{diagram}{}\n{details}{effort}\n", in_short(report))
}

/// Letters the start of a line: `A` for the first attack, `a` for its reply, and so on.
fn with_line<'a>(diagram: Diagram<'a>, line: &[Point]) -> Diagram<'a> {
    let letters = ('A'..='Z').filter(|letter| !"OX".contains(*letter));
    let marks = letters.flat_map(|letter| [letter, letter.to_ascii_lowercase()]);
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

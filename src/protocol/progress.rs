//! Reports on a search, for people, for pygomo and for Yixin-Board's live analysis.

use std::{io::Write, time::Duration};

use super::{command::Pairs, output::Output};
use crate::{
    engine::{Line, Report},
    game::{Point, Size},
};

/// Iterations that end sooner than this are too quick to read, and fast games cannot spare them.
const QUIET_START: Duration = Duration::from_millis(30);
/// The bits of `INFO show_detail`.
const REALTIME: u8 = 1;
const VARIATIONS: u8 = 2;

/// Prints the reports of one search.
pub(super) struct Progress {
    detail: u8,
    /// The board, if points are to be named as Yixin-Board labels them.
    yixin: Option<Size>,
    shown: Option<Report>,
}

impl Progress {
    pub fn new(detail: u8, yixin: Option<Size>) -> Self {
        Self { detail, yixin, shown: None }
    }

    pub fn iteration(&mut self, output: &mut Output<impl Write>, report: &Report) {
        if report.elapsed >= QUIET_START {
            self.show(output, report);
            self.shown = Some(report.clone());
        }
    }

    /// Has the result shown in any case, since another `MESSAGE` has come between.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Makes sure that the last `MESSAGE` describes the move that is played.
    pub fn result(self, output: &mut Output<impl Write>, report: &Report) {
        let is_same = |shown: &Report| shown.nodes == report.nodes && shown.lines == report.lines;
        if !self.shown.as_ref().is_some_and(is_same) {
            self.show(output, report);
        }
    }

    fn show(&self, output: &mut Output<impl Write>, report: &Report) {
        if self.detail & VARIATIONS != 0 {
            variations(output, report);
        }
        if self.detail & REALTIME != 0 {
            self.realtime(output, report);
        }
        // The best line comes last, where pygomo looks and a scrolling log rests.
        for (index, line) in report.lines.iter().enumerate().rev() {
            if let Some(plies) = line.score.win_in().filter(|_| line.proved) {
                let first = self.names(&line.moves[..1], " ").to_ascii_uppercase();
                let unit = if plies == 1 { "ply" } else { "plies" };
                output.message(format_args!("proved: {first} wins within {plies} {unit}"));
            }
            output.message(self.summary(report, index, line));
        }
    }

    fn summary(&self, report: &Report, index: usize, line: &Line) -> String {
        let rank = match report.lines.len() {
            1 => String::new(),
            _ => format!(" multipv {}", index + 1),
        };
        format!(
            "depth {}-{}{rank} ev {} n {} n/ms {} tm {} pv {}",
            report.depth,
            report.selective_depth.max(report.depth),
            line.score,
            abbreviate(report.nodes),
            u128::from(report.nodes) * 1000 / report.elapsed.as_micros().max(1),
            report.elapsed.as_millis(),
            self.names(&line.moves, " ").to_ascii_uppercase(),
        )
    }

    fn realtime(&self, output: &mut Output<impl Write>, report: &Report) {
        output.message("REALTIME REFRESH");
        for line in &report.lines {
            let point = Pairs(&line.moves[..1]);
            // The GUI takes DONE only for a point that POS has named.
            let marks: &[_] =
                if line.score.loss_in().is_some() { &["LOSE"] } else { &["POS", "DONE"] };
            marks.iter().for_each(|mark| output.message(format_args!("REALTIME {mark} {point}")));
        }
        output.message(format_args!("REALTIME BEST {}", Pairs(&[report.best_move()])));
        output.message(format_args!("REALTIME VAL {}", report.score().value()));
        output.message(format_args!("REALTIME PV {}", self.names(&report.lines[0].moves, "")));
    }

    /// Yixin-Board's first coordinate is a row from the top, and it numbers rows from the bottom.
    fn names(&self, moves: &[Point], separator: &str) -> String {
        let name = |&point: &Point| {
            let turned = |size: Size| Point::new(point.y(), size.width() - 1 - point.x());
            self.yixin.and_then(turned).unwrap_or(point).to_string()
        };
        moves.iter().map(name).collect::<Vec<_>>().join(separator)
    }
}

fn variations(output: &mut Output<impl Write>, report: &Report) {
    for (index, line) in report.lines.iter().enumerate() {
        output.line(format_args!("INFO PV {index}"));
        output.line(format_args!("INFO NUMPV {}", report.lines.len()));
        output.line(format_args!("INFO DEPTH {}", report.depth));
        output.line(format_args!("INFO EVAL {}", line.score));
        output.line(format_args!("INFO WINRATE {:.3}", line.score.win_chance()));
        output.line(format_args!("INFO BESTLINE {}", Pairs(&line.moves)));
        output.line("INFO PV DONE");
    }
}

fn abbreviate(count: u64) -> String {
    match count {
        ..100_000 => count.to_string(),
        100_000..100_000_000 => format!("{}K", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

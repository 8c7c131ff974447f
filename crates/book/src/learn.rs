//! One search for a book: what it may leave out as known, and what the book keeps of it.

use std::{collections::BTreeSet, time::Duration};

use anyhow::Result;
use pentad_core::{
    engine::{Control, Query, Report, Settings},
    eval::Trainable,
    game::{Point, Position},
    solver::{Kind, Solution, Solver, Task},
};

use crate::{
    Book, Evaluation, SearchEffort,
    entry::place_of,
    evaluation::{after_move, is_decisive, value_of},
    key::{Key, Place, Spot},
    node::{Facts, Finding, Node, Survey},
    proofs::CheckedWin,
};

/// The effort that makes a search needless. To reach one of the limits is enough.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    nodes: Option<u64>,
    millis: Option<u128>,
    depth: u32,
}

impl Need {
    /// A clock for a game is spread over about this many moves.
    const MOVES_TO_GO: u32 = 20;
    /// The search ends by itself at this depth.
    const LAST_DEPTH: u32 = 100;

    pub fn of(query: &Query, position: &Position, threads: usize) -> Self {
        // A search stops short of its time. A player also gains the time that it does not spend.
        let share = if query.analysis { 0.75 } else { 0.5 } * threads as f64;
        let time = Self::time_for(query).map(|time| time.as_secs_f64() * share);
        let free = (position.size().area() - position.moves().len()) as u32;
        Self {
            nodes: query.nodes,
            millis: time.map(|time| ((time * 1000.0) as u128).max(1)),
            depth: query.depth.unwrap_or(u32::MAX).min(2 * free).min(Self::LAST_DEPTH),
        }
    }

    /// About how long a search would take.
    pub fn time_for(query: &Query) -> Option<Duration> {
        let clock = query.clock;
        let share = |left: Duration| {
            (left / Self::MOVES_TO_GO).saturating_add((clock.increment / 2).min(left / 4))
        };
        clock.turn.into_iter().chain(clock.left.map(share)).min()
    }

    pub fn is_met_by(self, effort: SearchEffort) -> bool {
        self.nodes.is_some_and(|nodes| effort.nodes >= nodes)
            || self.millis.is_some_and(|millis| u128::from(effort.millis) >= millis)
            || u32::from(effort.depth) >= self.depth
    }

    pub fn trusts(self, verdict: Evaluation) -> bool {
        verdict.is_decided() || self.is_met_by(verdict.effort)
    }

    pub fn accepts(self, survey: &Survey) -> bool {
        (survey.rest < 0 && is_decisive(survey.rest)) || self.is_met_by(survey.effort)
    }
}

/// A search of the moves that the book does not know well enough.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub position: Position,
    pub query: Query,
    /// The moves that are left out as known, best first.
    pub known: Vec<(Spot, Evaluation)>,
    /// Those, and the moves that may not be played.
    left_out: Vec<Spot>,
    /// The moves that the query itself left out, unless it named the only ones to search.
    skipped: Option<Vec<Spot>>,
}

impl Lesson {
    pub fn new(position: &Position, place: &Place, node: &Node, query: &Query, need: Need) -> Self {
        let skipped = query.only.is_empty().then(|| {
            let excluded = query.excluded.iter().filter(|&&point| position.is_free(point));
            let spots: BTreeSet<_> = excluded.map(|&point| place.spot(point)).collect();
            spots.into_iter().filter(|&spot| is_skipped(query, place, spot)).collect()
        });
        let mut known = node.choices();
        known.retain(|&(_, verdict)| need.trusts(verdict));
        let barred = node.links.iter().filter(|link| !link.is_playable()).map(|link| link.spot);
        let left_out: Vec<_> = known.iter().map(|&(spot, _)| spot).chain(barred).collect();
        let mut query = query.clone();
        query.excluded.extend(left_out.iter().flat_map(|&spot| place.twins(spot)));
        Self { position: position.clone(), query, known, left_out, skipped }
    }

    /// Whether any legal move is left to search.
    pub fn has_moves(&self) -> bool {
        let mut points = self.position.free_points();
        points.any(|point| is_wanted(&self.query, point) && self.position.is_legal(point))
    }

    /// Finds again the proof of a win that the search has proved, and has it checked. Each of the
    /// two steps may take `time`.
    pub fn proof_of(
        &self,
        report: &Report,
        time: Duration,
        control: &Control,
    ) -> Option<CheckedWin> {
        const MEMORY: usize = 32 << 20;
        let task = Task::new(Kind::Vct).time(time).control(control);
        match report.lines[0].proved.then(|| Solver::new(MEMORY).solve(&self.position, &task))? {
            Ok(Solution::Win(win)) => {
                CheckedWin::new(&self.position, Kind::Vct, win, Some(time)).ok()
            }
            _ => None,
        }
    }
}

/// Whether a query asks for a move to play.
pub fn is_player(query: &Query) -> bool {
    !query.analysis && query.lines <= 1
}

pub fn is_wanted(query: &Query, point: Point) -> bool {
    (query.only.is_empty() || query.only.contains(&point)) && !query.excluded.contains(&point)
}

/// Whether a query leaves out a move and all its mirror images.
pub fn is_skipped(query: &Query, place: &Place, spot: Spot) -> bool {
    !place.twins(spot).into_iter().any(|point| is_wanted(query, point))
}

impl Book {
    /// Stores what short searches have found of some positions.
    pub(crate) fn keep_values(
        &self,
        found: Vec<(Key, i16, SearchEffort)>,
        settings: &Settings,
    ) -> Result<()> {
        self.write(|| {
            let network = settings.network.checksum();
            self.absorb(found.into_iter().map(|(key, value, effort)| {
                let finding = Some(Finding { effort, value, network, line: Vec::new() });
                (key, Facts { finding, ..Facts::default() })
            }))
        })
    }

    /// Stores a search and backs it up, in one transaction.
    pub(crate) fn learn(
        &self,
        lesson: &Lesson,
        report: &Report,
        win: Option<&CheckedWin>,
        settings: &Settings,
    ) -> Result<()> {
        let (place, network) = (place_of(&lesson.position)?, settings.network.checksum());
        let millis = report.elapsed.as_millis().saturating_mul(settings.threads as u128);
        let effort = SearchEffort {
            nodes: report.nodes,
            millis: millis.try_into().unwrap_or(u32::MAX),
            depth: report.depth as u16,
        };
        let mut news = Vec::new();
        let mut apart = lesson.left_out.clone();
        for line in &report.lines {
            let mut after = lesson.position.clone();
            after.play(line.moves[0])?;
            let child = place_of(&after)?;
            let finding = Finding {
                effort: SearchEffort { depth: effort.depth.saturating_sub(1), ..effort },
                value: after_move(value_of(line.score)),
                network,
                line: line.moves[1..]
                    .iter()
                    .map(|&at| Spot::at(child.inward().apply(at)))
                    .collect(),
            };
            news.push((child.key, Facts { finding: Some(finding), ..Facts::default() }));
            apart.push(place.spot(line.moves[0]));
        }
        apart.sort_unstable();
        apart.dedup();
        let rest = report.lines.iter().map(|line| value_of(line.score)).min();
        let survey = rest.zip(lesson.skipped.clone()).map(|(rest, skipped)| Survey {
            effort,
            rest,
            apart,
            skipped,
            network,
        });
        news.push((place.key, Facts { surveys: Vec::from_iter(survey), ..Facts::default() }));
        self.write(|| {
            self.absorb(news)?;
            win.map_or(Ok(()), |win| self.keep_win(&lesson.position, win))
        })
    }
}

//! Searching with a book: known results are taken, and only the other moves are searched.

use std::{
    cmp::Reverse,
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use anyhow::Result;
use pentad_core::{
    engine::{Clock, Control, Engine, Line, Query, Report, Settings},
    game::{Point, Position},
    score::{WIN, of_value},
    solver::Win,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    Book, BookRef, Evaluation, SearchEffort, Standing,
    board::fives,
    doubt::{Doubt, Doubted},
    key::{Place, Spot, digest},
    learn::{Lesson, Need, is_player, is_skipped, is_wanted},
    node::{Link, Node, Status},
};

/// A player takes any move that is this near to the best.
const EQUAL: i16 = 10;
/// A game that is drawn within this many plies has other scores than the book's.
const HORIZON: usize = 100;
/// The least time for finding a win's proof again, and for checking it.
const TIME_TO_PROVE: Duration = Duration::from_millis(500);

/// The result of a search with a book.
#[derive(Debug)]
pub struct Consulted {
    /// The best lines of the book and of the search together.
    pub report: Report,
    /// Whether the book knew enough, so that nothing was searched.
    pub is_from_book: bool,
    /// Why the search could not be stored. The report holds all the same.
    pub unsaved: Option<anyhow::Error>,
}

/// A query, and what the book has for its position.
struct Question<'a> {
    book: &'a Book,
    position: &'a Position,
    query: &'a Query,
    place: &'a Place,
    node: &'a Node,
    need: Need,
    /// A win that a short search found, where the book's word was in doubt.
    win: Option<&'a Win>,
}

impl Book {
    /// As [`BookRef::search`].
    pub fn search(
        &self,
        engine: &mut Engine,
        position: &Position,
        query: &Query,
        control: &Control,
        progress: impl FnMut(&Report),
    ) -> Result<Consulted> {
        BookRef::Own(self).search(engine, position, query, control, progress)
    }
}

impl BookRef<'_> {
    /// Like [`Engine::search_with`], but takes what the book knows as well as this search would,
    /// and stores what is new unless the book is read-only.
    ///
    /// A query for one line that is no analysis comes from a player, who varies among equal moves,
    /// plays a forced move, and follows a stored proof to its end. A weakened engine, a query with
    /// an aim and a player who has a five to make do without the book.
    pub fn search(
        self,
        engine: &mut Engine,
        position: &Position,
        query: &Query,
        control: &Control,
        progress: impl FnMut(&Report),
    ) -> Result<Consulted> {
        let settings = engine.settings().clone();
        let search = |query: &Query, progress: &mut dyn FnMut(&Report)| {
            Ok(engine.search_with(position, query, control, progress)?)
        };
        self.search_by(&settings, position, query, control, search, progress)
    }

    /// Like [`search`](Self::search), for a caller that runs an engine with these settings itself.
    pub fn search_by(
        self,
        settings: &Settings,
        position: &Position,
        query: &Query,
        control: &Control,
        mut search: impl FnMut(&Query, &mut dyn FnMut(&Report)) -> Result<Report>,
        mut progress: impl FnMut(&Report),
    ) -> Result<Consulted> {
        let began = Instant::now();
        let Some(place) = Place::of(position).filter(|_| applies(settings, position, query)) else {
            let report = search(query, &mut progress)?;
            return Ok(Consulted { report, is_from_book: false, unsaved: None });
        };
        let need = Need::of(query, position, settings.threads);
        let mut node = self.with(|book| book.look(|| book.node_or_new(&place.key)))?;
        let Doubted { win, found } =
            Doubt::new(position, &place, query, control).correct(&mut node);
        if !found.is_empty() {
            // A busy book finds them again next time.
            let _ = self.with(|book| book.keep_values(found, settings));
        }
        let mut lesson = Lesson::new(position, &place, &node, query, need);
        let (answer, known) = self.with(|book| {
            let (place, node, win) = (&place, &node, win.as_ref());
            let question = Question { book, position, query, place, node, need, win };
            let seed = settings.seed.unwrap_or_else(any_seed);
            book.look(|| match question.answer(&lesson, seed)? {
                None => Ok((None, question.lines(&lesson.known)?)),
                answer => Ok((answer, Vec::new())),
            })
        })?;
        if let Some((lines, effort)) = answer {
            let report = Report::known(lines, effort.depth.into(), began.elapsed());
            progress(&report);
            return Ok(Consulted { report, is_from_book: true, unsaved: None });
        }
        if !lesson.has_moves() {
            let report = search(query, &mut progress)?; // All are barred.
            return Ok(Consulted { report, is_from_book: false, unsaved: None });
        }

        if !query.analysis && lesson.known.iter().any(|(_, verdict)| !verdict.loses()) {
            // The best of the others needs a true score, even if it is the only one that holds.
            lesson.query.analysis = true;
            lesson.query.clock = Clock::default();
            lesson.query.clock.turn = Need::time_for(query);
        }
        let clock = &mut lesson.query.clock;
        for time in [&mut clock.turn, &mut clock.left].into_iter().flatten() {
            *time = time.saturating_sub(began.elapsed());
        }
        let with_known = |report: &Report| {
            let mut report = report.clone();
            report.lines.splice(..0, known.iter().cloned());
            report.lines.sort_by_key(|line| Reverse((line.proved, line.score)));
            report.lines.truncate(query.lines.max(1));
            report
        };
        let report = search(&lesson.query, &mut |report| progress(&with_known(report)))?;

        let store = || {
            if is_player(query) {
                // Its clock is running.
                return self.with(|book| book.learn(&lesson, &report, None, settings));
            }
            let win = lesson.proof_of(&report, report.elapsed.max(TIME_TO_PROVE), control);
            self.with(|book| {
                book.write(|| {
                    book.learn(&lesson, &report, win.as_ref(), settings)?;
                    book.add_line(position)
                })
            })
        };
        let is_kept = report.depth > 0 && self.keeps_searches();
        let unsaved = is_kept.then(store).and_then(Result::err);
        Ok(Consulted { report: with_known(&report), is_from_book: false, unsaved })
    }
}

fn any_seed() -> u64 {
    RandomState::new().hash_one(0)
}

fn applies(settings: &Settings, position: &Position, query: &Query) -> bool {
    let stones = position.moves().len();
    settings.strength >= Settings::FULL_STRENGTH
        && query.aim.is_none()
        && !query.draw_at.is_some_and(|last| (stones + 1..stones + HORIZON).contains(&last))
        && position.outcome().is_none()
        && !(is_player(query) && fives(position).any(|five| is_wanted(query, five)))
}

impl Question<'_> {
    fn is_player(&self) -> bool {
        is_player(self.query)
    }

    /// The lines and the effort behind the first, if no search is needed.
    fn answer(&self, lesson: &Lesson, seed: u64) -> Result<Option<(Vec<Line>, SearchEffort)>> {
        let mut choices = self.node.choices();
        choices.retain(|&(spot, verdict)| {
            // A score that a deeper search has held down is only a bound.
            let is_bound = self.node.link(spot).is_some_and(|link| link.verdict != Some(verdict));
            let will_do = !is_bound || (!self.is_player() && self.need.trusts(verdict));
            will_do && !self.points(spot).is_empty()
        });
        if self.is_player() {
            return self.play(lesson, &choices, seed);
        }
        let lines = self.lines(&choices)?;
        let Some(last) = lines.last().map(|line| line.score) else { return Ok(None) };
        let are_wins = last.win_in().is_some();
        // That all other moves lose holds at any depth, but says nothing of these moves' scores.
        let are_trusted = choices.iter().take(lines.len()).all(|&(_, it)| self.need.trusts(it));
        let is_best = self.node.sound_surveys().any(|survey| {
            (self.need.is_met_by(survey.effort) || (are_trusted && self.need.accepts(survey)))
                && last.value() >= survey.rest.into()
                && survey.skipped.iter().all(|&spot| is_skipped(self.query, self.place, spot))
        });
        let is_enough = lines.len() >= self.query.lines && (are_wins || is_best);
        Ok((is_enough || !lesson.has_moves()).then(|| (lines, choices[0].1.effort)))
    }

    fn play(
        &self,
        lesson: &Lesson,
        choices: &[(Spot, Evaluation)],
        seed: u64,
    ) -> Result<Option<(Vec<Line>, SearchEffort)>> {
        if let Some((attack, plies)) = self.book.next_attack(self.position)?
            && is_wanted(self.query, attack)
            && self.node.link(self.place.spot(attack)).is_none_or(Link::is_playable)
        {
            let line = Line::known(of_value(WIN - plies as i32), vec![attack], true);
            return Ok(Some((vec![line], SearchEffort::default())));
        }
        let forced = self.node.links.iter().filter(|link| link.status == Status::Forced);
        let unknown = Evaluation::unproved(0, SearchEffort::default());
        let mut equals: Vec<_> =
            forced.map(|link| (link.spot, link.verdict.unwrap_or(unknown))).collect();
        equals.retain(|&(spot, _)| !self.points(spot).is_empty());
        if equals.is_empty() {
            if let Some(win) = self.win {
                let line = Line::known(of_value(WIN - win.plies as i32), win.line.clone(), true);
                return Ok(Some((vec![line], SearchEffort::default())));
            }
            equals = self.equals(lesson, choices);
        }
        let seed = seed ^ digest(self.place.key.bytes());
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let Some(&(spot, verdict)) = equals.choose(rng) else { return Ok(None) };
        let line = self.points(spot).choose(rng).map(|&point| self.line(point, verdict));
        Ok(line.transpose()?.map(|line| (vec![line], verdict.effort)))
    }

    /// The moves that are as good as the best, if that is known well enough to play it unsearched.
    fn equals(&self, lesson: &Lesson, choices: &[(Spot, Evaluation)]) -> Vec<(Spot, Evaluation)> {
        let Some(&(_, best)) = choices.first() else { return Vec::new() };
        let whole = self.node.verdict(&self.place.key);
        let is_studied = whole.is_some_and(|it| it.is_backed_up && self.need.is_met_by(it.effort));
        let beats_the_rest = self.node.rest().is_some_and(|rest| best.value >= rest);
        if !(best.wins() || !lesson.has_moves() || is_studied && beats_the_rest && !best.loses()) {
            return Vec::new();
        }
        let is_equal = |other: Evaluation| match best.is_decided() {
            true => (other.value, other.standing) == (best.value, best.standing),
            false => other.value >= best.value - EQUAL && other.is_backed_up >= best.is_backed_up,
        };
        choices.iter().copied().filter(|&(_, verdict)| is_equal(verdict)).collect()
    }

    /// The points of a move that the query asks about.
    fn points(&self, spot: Spot) -> Vec<Point> {
        let mut points = self.place.twins(spot);
        points.retain(|&point| is_wanted(self.query, point) && self.position.is_free(point));
        points.truncate(if self.query.distinct { 1 } else { usize::MAX });
        points
    }

    /// The first of these moves, as many as the query asks for.
    fn lines(&self, choices: &[(Spot, Evaluation)]) -> Result<Vec<Line>> {
        let points = choices.iter().flat_map(|&(spot, verdict)| {
            self.points(spot).into_iter().map(move |point| (point, verdict))
        });
        let wanted = points.take(self.query.lines.max(1));
        wanted.map(|(point, verdict)| self.line(point, verdict)).collect()
    }

    fn line(&self, point: Point, verdict: Evaluation) -> Result<Line> {
        let mut after = self.position.clone();
        after.play(point)?;
        let proof = self.book.shortest_win(self.place, self.node)?;
        let moves = match proof.filter(|win| win.line.first() == Some(&point)) {
            Some(win) => win.line,
            None => [vec![point], self.book.best_line(&after)?].concat(),
        };
        // A result of unknown length comes at the latest when the board is full.
        let latest = WIN - self.position.free_points().count() as i32;
        let score = match verdict.score().value() {
            value if verdict.wins() => value.max(latest),
            value if verdict.loses() => value.min(-latest),
            value => value,
        };
        let is_proved = verdict.wins() && verdict.standing == Standing::Proved;
        Ok(Line::known(of_value(score), moves, is_proved))
    }
}

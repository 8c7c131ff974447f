//! A short search of what a book says of a position's moves, before any of it is used: a slip of
//! the hand or a wrong file can store any result.

use std::time::Instant;

use pentad_core::{
    engine::{Control, Query},
    game::Position,
    score::WIN,
    solver::{Defence, Kind, Solution, Solver, Task, Win},
};

use crate::{
    Evaluation, SearchEffort, Standing,
    key::{Key, Place},
    learn::{Need, is_player, is_wanted},
    node::{Link, Node, Status},
};

const MEMORY: usize = 1 << 18;
/// The nodes for a win by fours, which is looked for whatever the clock says.
const FOURS_NODES: u64 = 1000;
/// The nodes for a win by threats.
const THREATS_NODES: u64 = 10_000;
/// So many moves get that search in full. More of them share its nodes.
const FULL_SEARCHES: u64 = 4;
/// A loss within so many plies would show in the short search.
const PLAIN_LOSS: u32 = 10;

pub struct Doubt<'a> {
    position: &'a Position,
    place: &'a Place,
    query: &'a Query,
    control: &'a Control,
    solver: Solver,
    began: Instant,
    found: Vec<(Key, i16, SearchEffort)>,
}

/// What the search has shown.
pub struct Doubted {
    /// A win for the side to move, which a claim might have hidden.
    pub win: Option<Win>,
    /// The positions whose values contradict claims, for the book to keep.
    pub found: Vec<(Key, i16, SearchEffort)>,
}

impl<'a> Doubt<'a> {
    pub fn new(
        position: &'a Position,
        place: &'a Place,
        query: &'a Query,
        control: &'a Control,
    ) -> Self {
        let (solver, began) = (Solver::new(MEMORY), Instant::now());
        Self { position, place, query, control, solver, began, found: Vec::new() }
    }

    /// Corrects or erases each score and mark that the search contradicts.
    pub fn correct(mut self, node: &mut Node) -> Doubted {
        let query = self.query;
        let is_hearsay = |link: &Link| rests_on_hearsay(link, query);
        let is_proved_win = |it: Evaluation| it.wins() && it.standing == Standing::Proved;
        let is_settled =
            node.links.iter().any(|it| it.is_playable() && it.verdict.is_some_and(is_proved_win));
        let has_hearsay = node.links.iter().any(is_hearsay);
        let win = (has_hearsay && !is_settled).then(|| self.own_win(node)).flatten();
        if let Some(win) = &win {
            let first = self.place.spot(win.line[0]);
            for link in node.links.iter_mut().filter(|link| is_hearsay(link)) {
                if link.spot == first && !link.verdict.is_some_and(Evaluation::wins) {
                    self.keep(link, win.plies as i32 - 1 - WIN);
                }
                link.verdict = link.verdict.filter(|verdict| link.spot == first && verdict.wins());
            }
        }

        let has_bars = is_player(self.query) && node.links.iter().any(is_barred);
        let is_threatened = (has_hearsay || has_bars) && {
            let mut passed = self.position.clone();
            passed.pass();
            self.win_in(&passed, THREATS_NODES).is_some()
        };
        if has_bars && is_threatened && self.are_defences_barred(node) {
            node.links
                .iter_mut()
                .filter(|it| is_barred(it))
                .for_each(|it| it.status = Status::Free);
        }

        let count = node.links.iter().filter(|link| is_hearsay(link)).count() as u64;
        let nodes = THREATS_NODES * FULL_SEARCHES / count.max(FULL_SEARCHES);
        for link in node.links.iter_mut().filter(|link| link.is_playable()) {
            self.try_move(link, nodes, is_threatened);
        }
        Doubted { win, found: self.found }
    }

    fn try_move(&mut self, link: &mut Link, nodes: u64, is_threatened: bool) {
        let (is_hearsay, is_forced) =
            (rests_on_hearsay(link, self.query), link.status == Status::Forced);
        let is_in_doubt = match link.verdict {
            Some(verdict) if verdict.standing == Standing::Proved => is_forced && verdict.loses(),
            // How soon a move loses matters only where all of them may.
            Some(verdict) if verdict.loses() => is_forced || (is_hearsay && is_threatened),
            verdict => is_forced || verdict.is_some(),
        };
        let mut after = self.position.clone();
        let nodes = if is_hearsay || is_forced { nodes } else { 0 };
        if is_in_doubt
            && after.play(self.place.twins(link.spot)[0]).is_ok()
            && let Some(win) = self.win_in(&after, nodes)
        {
            if is_hearsay && !link.verdict.is_some_and(Evaluation::loses) {
                self.keep(link, WIN - win.plies as i32);
            }
            let effort = link.verdict.map(|verdict| verdict.effort).unwrap_or_default();
            let loss = Evaluation::unproved((win.plies as i32 + 1 - WIN) as i16, effort);
            link.verdict = link.verdict.filter(|it| it.loses() && !it.is_claim()).or(Some(loss));
            link.status = Status::Free;
        } else if is_hearsay {
            let is_plain =
                |it: &Evaluation| it.loses() && it.plies().is_some_and(|n| n <= PLAIN_LOSS);
            link.verdict = link.verdict.filter(|verdict| !is_plain(verdict));
        }
    }

    /// Notes the value of the position after a move.
    fn keep(&mut self, link: &Link, value: i32) {
        let effort = SearchEffort { nodes: self.solver.nodes().max(1), ..SearchEffort::default() };
        self.found.push((self.place.key.child(link.spot), value as i16, effort));
    }

    fn own_win(&mut self, node: &Node) -> Option<Win> {
        let win = self.win_in(self.position, THREATS_NODES)?;
        let is_allowed = node.link(self.place.spot(win.line[0])).is_none_or(Link::is_playable);
        (is_allowed && is_wanted(self.query, win.line[0])).then_some(win)
    }

    /// Whether every move that may stop a win by fours is barred.
    fn are_defences_barred(&mut self, node: &Node) -> bool {
        let task = Task::new(Kind::Vcf).nodes(THREATS_NODES);
        let Ok(Defence::Needed { stops, delays, .. }) = self.solver.defend(self.position, &task)
        else {
            return false;
        };
        let mut stops = stops.iter().filter(|stop| !delays.contains(stop));
        stops.all(|&stop| node.link(self.place.spot(stop)).is_some_and(is_barred))
    }

    /// A win by fours, or one by threats within `nodes` and a quarter of the query's time.
    fn win_in(&mut self, position: &Position, nodes: u64) -> Option<Win> {
        let time =
            Need::time_for(self.query).map(|all| (all / 4).saturating_sub(self.began.elapsed()));
        let fours = Task::new(Kind::Vcf).nodes(FOURS_NODES);
        let threats = (nodes > 0 && time.is_none_or(|time| !time.is_zero()))
            .then(|| Task::new(Kind::Vct).nodes(nodes).time(time).control(self.control));
        [fours].into_iter().chain(threats).find_map(|task| {
            match self.solver.solve(position, &task) {
                Ok(Solution::Win(win)) => Some(win),
                _ => None,
            }
        })
    }
}

fn is_barred(link: &Link) -> bool {
    link.status == Status::Barred
}

/// Whether a move's score is a claim. A player, who cannot take a move back, also doubts a result
/// that may have been backed up from one.
fn rests_on_hearsay(link: &Link, query: &Query) -> bool {
    link.verdict.is_some_and(|verdict| {
        let is_derived = verdict.standing == Standing::Believed && verdict.is_backed_up;
        verdict.is_claim() || (is_derived && is_player(query))
    })
}

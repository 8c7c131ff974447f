//! The winner's next move in a game that has followed a strategy.

use std::time::Duration;

use pentad_core::{
    engine::{Control, Line, Query, Report},
    game::{Move, Point, Position, Stone, Symmetry},
    score::{WIN, of_value},
    time::Instant,
};

use crate::{Strategy, check::Finder, cursor::Cursor, plan::Plan};

/// A move of a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrategyMove {
    /// Where to play.
    pub point: Point,
    /// How long the win may take, the five included. Exact only if `is_checked`.
    pub plies: u32,
    /// Whether the rest of the win has just been checked, rather than trusted from the file.
    pub is_checked: bool,
}

impl Strategy {
    /// The move for the side to move, if that is the winner and has kept to the strategy or to a
    /// mirror image of it. The order of the stones does not matter.
    pub fn next_move(&self, position: &Position, control: &Control) -> Option<StrategyMove> {
        self.advise(position, None, control)
    }

    /// The [next move](Self::next_move) as the result of a search, if a player asks and may play it,
    /// and the game cannot be drawn before the win.
    pub fn report(&self, position: &Position, query: &Query, control: &Control) -> Option<Report> {
        if query.lines > 1 || query.aim.is_some() {
            return None;
        }
        // Finding a win by fours takes a few milliseconds, and giving up could cost the win.
        const LEAST_TIME: Duration = Duration::from_millis(20);
        let time = query.clock.turn.into_iter().chain(query.clock.left.map(|left| left / 4)).min();
        let began = Instant::now();
        let advice = self.advise(position, time.map(|it| LEAST_TIME.max(it / 2)), control)?;
        let stones = position.moves().len();
        let too_early = stones + 1..stones + advice.plies as usize;
        let is_wanted = !query.draw_at.is_some_and(|last| too_early.contains(&last))
            && !query.excluded.contains(&advice.point)
            && (query.only.is_empty() || query.only.contains(&advice.point));
        let score = of_value(WIN - advice.plies as i32);
        let line = Line::known(score, vec![advice.point], advice.is_checked);
        is_wanted.then(|| Report::known(vec![line], 0, began.elapsed()))
    }

    fn advise(
        &self,
        game: &Position,
        time: Option<Duration>,
        control: &Control,
    ) -> Option<StrategyMove> {
        let mut trail = Trail::new(self, game)?;
        trail.cursor.checker.finder.solver.limit(time, control);
        let mut has_solved = false;
        trail.retrace(&mut |cursor, plan| match plan {
            Plan::Step(step) => {
                let (point, played) = (cursor.in_game(step.attack), cursor.checker.line().len());
                let least = 2 * u32::from(plan.height()) + 1;
                let plies = self.plies().saturating_sub(played as u32).max(least);
                game.is_legal(point).then_some(StrategyMove { point, plies, is_checked: false })
            }
            Plan::Fours if std::mem::replace(&mut has_solved, true) => None,
            Plan::Fours => solve(game, time, control),
        })
    }
}

/// A five or a win by fours, once the checker has accepted it.
fn solve(position: &Position, time: Option<Duration>, control: &Control) -> Option<StrategyMove> {
    const NODES_TO_SHORTEN: u64 = 5_000;
    let checker = &mut Cursor::new(position).checker;
    if let Some(point) = checker.grid().five(position.to_move()) {
        return Some(StrategyMove { point, plies: 1, is_checked: true });
    }
    let leaves = &mut checker.finder;
    leaves.solver.limit(time, control);
    let shortest = leaves.solver.fewest_fours(NODES_TO_SHORTEN).map(|found| leaves.step_of(found));
    let step = shortest.or_else(|| leaves.find(&[]))?;
    let plies = checker.attack(&Plan::Step(step.clone())).ok()?.plies.into();
    Some(StrategyMove { point: step.attack, plies, is_checked: true })
}

/// The search for a way through a strategy to a game's stones.
pub struct Trail<'a> {
    strategy: &'a Strategy,
    game: &'a Position,
    pub cursor: Cursor,
    /// The attacker's stones and the defender's that are still to come, in the game's order.
    attacks: Vec<Point>,
    replies: Vec<Point>,
    steps_left: u32,
}

/// Is called with a step in the game's position, or of a win by fours there or on the way there.
type Arrival<'a, T> = dyn FnMut(&mut Cursor, &Plan) -> Option<T> + 'a;

impl<'a> Trail<'a> {
    pub fn new(strategy: &'a Strategy, game: &'a Position) -> Option<Self> {
        let kind = |it: &Position| (it.rule(), it.size(), it.to_move());
        (kind(game) == kind(&strategy.root) && game.outcome().is_none()).then(|| Self {
            strategy,
            game,
            cursor: Cursor::new(&strategy.root),
            attacks: Vec::new(),
            replies: Vec::new(),
            steps_left: 0,
        })
    }

    /// Tries each image of the root, and the game's own order of moves before others.
    pub fn retrace<T>(&mut self, arrive: &mut Arrival<T>) -> Option<T> {
        let (root, game) = (&self.strategy.root, self.game);
        Symmetry::all(root.size()).find_map(|view| {
            let (given, later): (Vec<Point>, _) =
                game.moves().iter().partition(|&&at| root.stone(view.apply(at)) == game.stone(at));
            let is_ours = |&at: &Point| game.stone(at) == Some(Stone::Live(game.to_move()));
            (self.attacks, self.replies) = later.into_iter().partition(is_ours);
            (self.cursor.view, self.steps_left) = (view, 2_000);
            let fits = given.len() == root.moves().len()
                && self.replies.len() <= self.attacks.len()
                && self.replies.iter().all(|&at| game.stone(at) != Some(Stone::Dead));
            fits.then(|| self.follow(&self.strategy.plan, arrive)).flatten()
        })
    }

    fn follow<T>(&mut self, plan: &Plan, arrive: &mut Arrival<T>) -> Option<T> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let step = match plan.step() {
            Some(step) if !self.attacks.is_empty() => step,
            _ => return arrive(&mut self.cursor, plan),
        };
        let index = self.attacks.iter().position(|&at| at == self.cursor.in_game(step.attack))?;
        let attack = self.attacks.remove(index);
        self.cursor.checker.make(step.attack.into());
        let pass = (self.replies.len() <= self.attacks.len()).then_some(Move::Pass);
        let replies = self.replies.clone();
        let found = replies.iter().map(|&reply| reply.into()).chain(pass).find_map(|reply| {
            self.replies.retain(|&other| reply != other.into());
            let (view, sequel) = self.cursor.reply(step, reply);
            let found = self.follow(&sequel, arrive);
            self.cursor.take_back(view);
            self.replies.clone_from(&replies);
            found
        });
        self.cursor.checker.take_back();
        self.attacks.insert(index, attack);
        found
    }
}

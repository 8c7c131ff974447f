//! The engine's decisions. One idea runs through them: whoever moves before the opponent may swap
//! keeps the game level, and whoever swaps last takes the better side.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::thinker::{Rated, Thinker};
use super::{Action, Choice, Opening, OpeningError, OpeningRule};
use crate::engine::{Control, Engine, Query, Score};
use crate::game::Symmetry;
use crate::game::{Point, Position};

/// A score this near to zero is level enough to let the opponent choose a colour.
const LEVEL: i32 = 40;
/// Random starts that are tried for the first three stones.
const STARTS: usize = 4;
/// White's best fourth moves that are tried against Black's offers.
const FOURTH_MOVES: usize = 4;
/// The part of the effort on fifth moves that names them, and how many are named to spare.
const NAMING_SHARE: f64 = 0.25;
const SPARE_FIFTHS: usize = 3;

impl Opening {
    /// The engine's action for the seat that acts. It is always one that [`apply`](Self::apply)
    /// accepts, however soon the thinking ends.
    ///
    /// The clock and nodes of `query` and `control` bound the whole decision, and its depth each
    /// of the searches; with no limit at all, it takes a few seconds. The first stones vary
    /// unless the engine's settings have a seed.
    pub fn decide(
        &self,
        engine: &mut Engine,
        query: &Query,
        control: &Control,
    ) -> Result<Action, OpeningError> {
        let choices = self.choices();
        let &choice = choices.first().ok_or(OpeningError::Over)?;
        let seed = engine.settings().seed_or_any();
        let random = StdRng::seed_from_u64(seed.rotate_left(8) ^ self.actions().len() as u64);
        Ok(Thinker::run(engine, query, control, |thinker| {
            Strategy { opening: self, choices: &choices, thinker, random }.decide(choice)
        }))
    }
}

struct Strategy<'a, 'engine> {
    opening: &'a Opening,
    choices: &'a [Choice],
    thinker: &'a mut Thinker<'engine>,
    random: StdRng,
}

impl Strategy<'_, '_> {
    fn decide(&mut self, choice: Choice) -> Action {
        use OpeningRule::{Rif, Soosorv8, Swap2, Taraguchi10, Yamaguchi};

        let position = self.opening.position();
        match (choice, self.opening.rule(), position.moves().len()) {
            (Choice::Choose, ..) => self.choose_fifth_move(),
            (Choice::Offer(count), ..) => self.offer_or_swap(count),
            (Choice::Declare(most), Yamaguchi, _) => self.declare_before_fourth(most),
            (Choice::Declare(most), ..) => self.declare(most),
            (Choice::Place(3), ..) => self.place_three_level_stones(),
            (_, Swap2, _) | (_, Taraguchi10, 5) => self.take_better_side(),
            (_, Rif, _) => self.meet_offers(2),
            (_, Yamaguchi, _) => match self.opening.actions() {
                [_, Action::Declare(count), ..] => self.meet_offers(*count),
                _ => unreachable!("the declaration follows the first three stones"),
            },
            // Later moves can level any start, so the first three are free to vary.
            (_, Taraguchi10, 0..=2) => Action::Place(vec![self.random_move(position)]),
            (_, Soosorv8 | Taraguchi10, _) => self.offer_ten().unwrap_or_else(|| self.keep_level()),
        }
    }

    /// Plays `action`, unless a swap is open and the action is not `good`.
    fn or_swap(&self, action: Action, good: bool) -> Action {
        if good || !self.choices.contains(&Choice::Swap) { action } else { Action::Swap }
    }

    /// Swap2's two extra stones would only hand this choice to the opponent.
    fn take_better_side(&mut self) -> Action {
        let position = self.opening.position();
        let best = self.thinker.best(position, &self.allowed(position), 1, 1.0)[0];
        self.or_swap(Action::Place(vec![best.point]), best.score >= Score(0))
    }

    /// If no move is level, a swap leaves that problem to the opponent.
    fn keep_level(&mut self) -> Action {
        let position = self.opening.position();
        let level = self.thinker.level(position, &self.allowed(position), 1, 1.0)[0];
        self.or_swap(Action::Place(vec![level.point]), level.score.value().abs() <= LEVEL)
    }

    /// Levels some random pairs of stones with a third, then halves the field until one is left.
    fn place_three_level_stones(&mut self) -> Action {
        let mut field = Vec::new();
        for tried in 0..STARTS {
            let pair = self.random_pair();
            let share = 1.0 / (3 * STARTS - tried) as f64; // A third of the budget in all.
            let thirds = self.thinker.level(&pair, &self.allowed(&pair), 2, share);
            field.extend(thirds.iter().map(|third| after(&pair, third.point)));
        }
        while field.len() > 1 {
            let searches = field.len() * field.len().ilog2() as usize;
            let mut shares = shares(searches);
            field.sort_by_cached_key(|position| {
                self.thinker.score(position, shares.next().unwrap_or(1.0)).value().abs()
            });
            field.truncate(field.len() / 2);
        }
        Action::Place(field[0].moves().to_vec())
    }

    fn meet_offers(&mut self, count: usize) -> Action {
        let best = self.best_fourths(count)[count - 1];
        self.or_swap(Action::Place(vec![best.point]), best.score >= Score(0))
    }

    /// White may swap next, so its best fourth move should be level.
    fn declare_before_fourth(&mut self, most: usize) -> Action {
        Action::Declare(most_level(&self.best_fourths(most)))
    }

    /// White's best fourth move against each number of offers, from one to `most`. It is worth the
    /// worst of Black's offers, since White refuses the others.
    fn best_fourths(&mut self, most: usize) -> Vec<Rated> {
        let position = self.opening.position();
        let fourths = self.thinker.best(position, &self.allowed(position), FOURTH_MOVES, 0.3);
        let mut best = vec![Rated { score: Score(i32::MIN), ..fourths[0] }; most];
        for (&Rated { point, .. }, share) in fourths.iter().zip(shares(fourths.len())) {
            let fifths = self.fifth_moves(&after(position, point), most, share);
            for (best, fifth) in best.iter_mut().zip(fifths) {
                if -fifth.score > best.score {
                    *best = Rated { point, score: -fifth.score };
                }
            }
        }
        best
    }

    /// Black may swap next, so the worst of the offers should be level.
    fn declare(&mut self, most: usize) -> Action {
        Action::Declare(most_level(&self.searched_fifths(most, 1.0)))
    }

    fn offer_or_swap(&mut self, count: usize) -> Action {
        let (offer, worst) = self.best_offer(count, 1.0);
        self.or_swap(offer, worst >= Score(0))
    }

    /// Ten offers beat a level game only if even the worst of them does.
    fn offer_ten(&mut self) -> Option<Action> {
        let is_open = self.choices.contains(&Choice::Offer(10));
        let (offer, worst) = is_open.then(|| self.best_offer(10, 0.5))?;
        (worst > Score(0)).then_some(offer)
    }

    fn choose_fifth_move(&mut self) -> Action {
        let (position, offers) = (self.opening.position(), self.opening.offers());
        let choice = offers.iter().zip(shares(offers.len()));
        let choice = choice
            .max_by_key(|&(&offer, share)| self.thinker.score(&after(position, offer), share));
        Action::Choose(choice.map_or(offers[0], |(&offer, _)| offer))
    }

    /// The offer of Black's best fifth moves, and the score of the worst of them.
    fn best_offer(&mut self, count: usize, share: f64) -> (Action, Score) {
        let fifths = self.searched_fifths(count, share);
        let mut points: Vec<Point> = fifths.iter().map(|fifth| fifth.point).collect();
        points.sort(); // In order of merit, they would tell White which to choose.
        (Action::Offer(points), fifths[count - 1].score)
    }

    /// Like [`fifth_moves`](Self::fifth_moves), but each is then searched on its own, which sees
    /// far deeper than one search for all of them.
    fn searched_fifths(&mut self, count: usize, share: f64) -> Vec<Rated> {
        let (position, naming) = (self.opening.position(), share * NAMING_SHARE);
        let mut fifths = self.fifth_moves(position, count + SPARE_FIFTHS, naming);
        let (each, mut left) = ((share - naming) / fifths.len() as f64, 1.0 - naming);
        for fifth in &mut fifths {
            fifth.score =
                -self.thinker.score(&after(position, fifth.point), (each / left).min(1.0));
            left -= each;
        }
        fifths.sort_by_key(|fifth| -fifth.score);
        fifths.truncate(count);
        fifths
    }

    /// Black's best fifth moves, no two of them symmetric.
    fn fifth_moves(&mut self, position: &Position, count: usize, share: f64) -> Vec<Rated> {
        let mut distinct = Vec::new();
        for point in nearest_first(position) {
            if !distinct.iter().any(|&kept| Symmetry::are_symmetric(position, kept, point)) {
                distinct.push(point);
            }
        }
        self.thinker.best(position, &distinct, count, share)
    }

    /// Two stones a few points apart: central ones if the rule says so, else anywhere off the rim.
    fn random_pair(&mut self) -> Position {
        let empty = self.opening.position();
        if self.opening.central_square(1).is_some() {
            let centre = after(empty, empty.size().centre());
            return after(&centre, self.random_move(&centre));
        }
        let mut off_rim = |side: u8| self.random.random_range(2..side - 2);
        let black = Point::new(off_rim(empty.size().width()), off_rim(empty.size().height()));
        let single = after(empty, black.unwrap_or(empty.size().centre()));
        let white = nearest_first(&single)[self.random.random_range(0..24)];
        after(&single, white)
    }

    fn random_move(&mut self, position: &Position) -> Point {
        let allowed = self.allowed(position);
        *allowed.choose(&mut self.random).expect("every central square has a free point")
    }

    /// Where the next stone may be placed.
    fn allowed(&self, position: &Position) -> Vec<Point> {
        let number = position.moves().len() + 1;
        let mut points = nearest_first(position);
        points.retain(|&point| self.opening.check_square(number, point).is_ok());
        points
    }
}

/// The number, from 1, of the move whose score is nearest to zero.
fn most_level(moves: &[Rated]) -> usize {
    (1..=moves.len()).min_by_key(|number| moves[number - 1].score.value().abs()).unwrap_or(1)
}

/// The free points, those nearest to the stones first.
fn nearest_first(position: &Position) -> Vec<Point> {
    let mut points: Vec<Point> = position.free_points().collect();
    points.sort_by_cached_key(|point| {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        let distance = |stone: &Point| square(stone.x(), point.x()) + square(stone.y(), point.y());
        position.moves().iter().map(distance).sum::<u32>()
    });
    points
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(point).expect("the strategy tries only free points");
    next
}

/// The shares of what is left that give each of `count` searches the same.
fn shares(count: usize) -> impl Iterator<Item = f64> {
    (1..=count).rev().map(|left| 1.0 / left as f64)
}

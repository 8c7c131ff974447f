//! From games to what the network is shown and what it should answer.

use std::iter::zip;

use pentad_core::{
    board::Board,
    eval::weights::{self, MAX_ROOM, ROWS},
    game::{Colour, Outcome, Point, Position},
    score::{self, PER_LOGIT},
};

use super::rows::THREATS;
use crate::training::samples::{Game, Move};

/// How much of a position's target comes from the next position's, rather than its own search.
/// Later searches see further, and unlike the game's result they add little noise.
const HINDSIGHT: f32 = 0.6;

/// A free point near the stones.
#[derive(Clone, Copy)]
pub struct Site {
    pub point: Point,
    /// The offset's class from each of the last two moves.
    pub offsets: [u8; 2],
}

/// A window's or threat's row that adds to a site.
#[derive(Clone, Copy)]
pub struct Term {
    pub site: u16,
    /// The row for the side to move, and the opponent's.
    pub rows: [u16; 2],
}

pub struct Example {
    /// The view of the side to move, and the opponent's.
    pub views: [usize; 2],
    /// The first `moves` of them are what the search chooses from.
    pub sites: Vec<Site>,
    pub moves: usize,
    /// Rows that are always zero are left out.
    pub terms: Vec<Term>,
    /// The site of the move played, unless it lay outside the choice.
    pub best: Option<usize>,
    /// How much of the game is still to come.
    pub room: f32,
    pub target: Target,
}

/// What the outputs should say.
#[derive(Clone, Copy)]
pub struct Target {
    pub win_chance: f32,
    /// The logit of the search's own score.
    pub searched: f32,
    /// Whether the game was drawn, if that is known and the position is one of its own.
    pub is_drawn: Option<bool>,
}

pub struct Extractor {
    /// For each window that has stones, its rows.
    rows_of_windows: Vec<Option<[u16; 2]>>,
}

impl Extractor {
    pub fn new() -> Self {
        const _: () = assert!(ROWS + 256 <= u16::MAX as usize);
        let rows = pentad_core::board::Window::all().zip(weights::rows_of_windows());
        Self { rows_of_windows: rows.map(|(w, rows)| w.has_stones().then_some(rows)).collect() }
    }

    /// An example for each scored move of a game and of its detours.
    pub fn examples(&self, game: &Game) -> Vec<Example> {
        let mut board = Board::from(&Position::new(game.rule, game.size));
        let mut examples = Vec::new();
        self.play_line(&game.moves, game.outcome, &mut board, &mut examples);
        for detour in game.detours.iter().rev() {
            (detour.after..board.ply()).for_each(|_| board.undo());
            self.play_line(&detour.moves, None, &mut board, &mut examples);
        }
        examples
    }

    fn play_line(
        &self,
        moves: &[Move],
        outcome: Option<Outcome>,
        board: &mut Board,
        examples: &mut Vec<Example>,
    ) {
        for (step, target) in zip(moves, targets(moves, outcome)) {
            examples.extend(target.map(|target| self.example(board, step.point, target)));
            board.play(step.point);
        }
    }

    pub fn example(&self, board: &Board, played: Point, target: Target) -> Example {
        let viewers = [board.to_move(), !board.to_move()];
        let (points, moves) = sites_of(board);
        let recent = [0, 1].map(|ago| board.recent_move(ago));
        let mut terms = Vec::with_capacity(3 * points.len());
        for (site, point) in zip(0.., &points) {
            let cell = board.cell(*point);
            let mut add = |by_colour: [u16; 2]| {
                terms.push(Term { site, rows: viewers.map(|viewer| by_colour[viewer as usize]) });
            };
            cell.windows.iter().filter_map(|w| self.rows_of_windows[w.index()]).for_each(&mut add);
            if cell.threats != 0 {
                let row = |viewer| (THREATS + weights::row_of_threats(cell.threats, viewer)) as u16;
                add(Colour::BOTH.map(row));
            }
        }
        let site = |point: &Point| {
            let class = |from: Point| {
                weights::offset_class(
                    from.x().abs_diff(point.x()).into(),
                    from.y().abs_diff(point.y()).into(),
                )
            };
            Site { point: *point, offsets: recent.map(|from| from.map_or(0, class) as u8) }
        };
        Example {
            views: viewers.map(|viewer| weights::view_of(board.rule(), viewer)),
            sites: points.iter().map(site).collect(),
            moves,
            terms,
            best: points[..moves].iter().position(|&point| point == played),
            room: weights::room(plies_left(board)),
            target,
        }
    }
}

/// The plies until self-play would call the game drawn.
pub fn plies_left(board: &Board) -> usize {
    let stones = board.size().area() - board.free_count();
    board.free_count().min(MAX_ROOM.saturating_sub(stones))
}

/// The points that can have features, and how many of them, at the front, are moves to choose from.
pub fn sites_of(board: &Board) -> (Vec<Point>, usize) {
    let near = board.candidates();
    let choice = board.defences().map_or(near, |defences| defences.points);
    let mut points: Vec<_> = choice.iter().collect();
    let moves = points.len();
    points.extend(near.iter().filter(|&point| !choice.contains(point)));
    (points, moves)
}

/// What to learn before each scored move.
fn targets(moves: &[Move], outcome: Option<Outcome>) -> Vec<Option<Target>> {
    let is_drawn = outcome.map(|outcome| outcome == Outcome::Draw);
    let mut later = (is_drawn == Some(true)).then_some(0.5);
    let backwards = moves.iter().rev().map(|step| {
        later = later.map(|chance| 1.0 - chance);
        let score = score::of_value(step.score?.into());
        let own = score.win_chance() as f32;
        let is_decided = score.win_in().or(score.loss_in()).is_some();
        later = Some(
            later.filter(|_| !is_decided).map_or(own, |later| own + HINDSIGHT * (later - own)),
        );
        Some(Target {
            win_chance: later?,
            searched: score.value() as f32 / PER_LOGIT as f32,
            is_drawn,
        })
    });
    let mut targets: Vec<_> = backwards.collect();
    targets.reverse();
    targets
}

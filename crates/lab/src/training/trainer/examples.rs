//! From games to what the network is shown and what it should answer.

use std::{array::from_fn, iter::zip};

use pentad_core::{
    board::Board,
    eval::weights::{self, MAX_ROOM, ROWS},
    game::{Outcome, Point, Position, Size},
    search::has_win_by_fours,
};

use super::{
    rows::{THREATS, VIEW_ROWS},
    targets::{self, SearchLabel, ValueTarget},
};
use crate::training::samples::{SampleGame, SampleMove};

const MAX_SIDE: usize = Size::MAX_SIDE as usize;

/// A free point near the stones.
#[derive(Clone, Copy)]
pub struct Site {
    pub point: Point,
    /// The offset's class from each of the last two moves.
    pub offsets: [u8; 2],
}

/// A window's or threat's row that adds to a site.
#[derive(Clone, Copy, Default)]
pub struct Term {
    pub site: u16,
    /// The row for the side to move, and the opponent's.
    pub rows: [u16; 2],
}

pub struct Example {
    /// The view of the side to move, and the opponent's.
    pub views: [usize; 2],
    pub head: usize,
    /// The first `moves` of them are what the search chooses from.
    pub sites: Vec<Site>,
    pub moves: usize,
    /// Rows that are always zero are left out.
    pub terms: Vec<Term>,
    /// The sites of the likeliest moves, with their chances.
    pub choices: Vec<(usize, f32)>,
    /// How much of the game is still to come.
    pub room: f32,
    pub target: Option<ValueTarget>,
}

impl Example {
    /// The first rows of its views.
    #[inline(always)]
    pub fn starts(&self) -> [usize; 2] {
        [self.views[0] * VIEW_ROWS, self.views[1] * VIEW_ROWS]
    }
}

pub struct Extractor {
    /// For each window, its rows and whether it has stones.
    rows_of_windows: Vec<([u16; 2], bool)>,
    /// By the distances along both axes.
    offset_classes: [[u8; MAX_SIDE]; MAX_SIDE],
}

impl Extractor {
    pub fn new() -> Self {
        const _: () = assert!(ROWS + 256 <= u16::MAX as usize);
        let rows = pentad_core::board::Window::all().zip(weights::rows_of_windows());
        Self {
            rows_of_windows: rows.map(|(w, rows)| (rows, w.has_stones())).collect(),
            offset_classes: from_fn(|dx| from_fn(|dy| weights::offset_class(dx, dy) as u8)),
        }
    }

    /// An example for each scored move of a game and of its detours.
    pub fn examples(&self, game: &SampleGame) -> Vec<Example> {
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
        moves: &[SampleMove],
        outcome: Option<Outcome>,
        board: &mut Board,
        examples: &mut Vec<Example>,
    ) {
        let (first, mut verdicts) = (examples.len(), Vec::new());
        for step in moves {
            verdicts.push(step.score.map(|score| {
                examples.push(self.example(board, step));
                if has_win_by_fours(board) {
                    SearchLabel::WinByFours
                } else {
                    SearchLabel::Score(score)
                }
            }));
            board.play(step.point);
        }
        for (example, target) in zip(&mut examples[first..], targets::of(&verdicts, outcome)) {
            example.target = target;
        }
    }

    /// An example that has no target yet.
    pub fn example(&self, board: &Board, step: &SampleMove) -> Example {
        let viewers = [board.to_move(), !board.to_move()];
        let (points, moves) = sites_of(board);
        let recent = [0, 1].map(|ago| board.recent_move(ago));
        let terms = self.terms(board, &points);
        let site = |point: &Point| {
            let class = |from: Point| {
                let [dx, dy] = [from.x().abs_diff(point.x()), from.y().abs_diff(point.y())];
                self.offset_classes[usize::from(dx)][usize::from(dy)]
            };
            Site { point: *point, offsets: recent.map(|from| from.map_or(0, class)) }
        };
        let site_of = |point| points[..moves].iter().position(|&other| other == point);
        let mut choices: Vec<_> = step
            .choices
            .iter()
            .filter_map(|one| Some((site_of(one.point)?, one.chance())))
            .collect();
        if step.choices.is_empty() {
            choices.extend(site_of(step.point).map(|site| (site, 1.0)));
        }
        Example {
            views: viewers.map(|viewer| weights::view_of(board.rule(), viewer)),
            head: weights::head_of(board),
            sites: points.iter().map(site).collect(),
            moves,
            terms,
            choices,
            room: weights::room(plies_left(board)),
            target: None,
        }
    }

    fn terms(&self, board: &Board, points: &[Point]) -> Vec<Term> {
        let [own, other] = [board.to_move(), !board.to_move()];
        let (mut terms, mut count) = (vec![Term::default(); 5 * points.len()], 0);
        for (site, &point) in zip(0.., points) {
            let cell = board.cell(point);
            // Writing always is cheaper than a branch that cannot be predicted.
            let mut add = |rows: [u16; 2], counts: bool| {
                terms[count] = Term { site, rows };
                count += usize::from(counts);
            };
            for window in cell.windows {
                let (rows, has_stones) = self.rows_of_windows[window.index()];
                add([rows[own as usize], rows[other as usize]], has_stones);
            }
            let row = |viewer| (THREATS + weights::row_of_threats(cell.threats, viewer)) as u16;
            add([row(own), row(other)], cell.threats != 0);
        }
        terms.truncate(count);
        terms.shrink_to_fit();
        terms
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

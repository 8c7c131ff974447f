//! The bare rules, and a count of the stones in every *window*: five points in a line. Under every
//! rule a winning row fills one.

use std::sync::Arc;

use pentad_core::game::{Colour, Move, Point, Position, Size, Stone};

const LINES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn along(point: Point, (dx, dy): (i32, i32), steps: i32) -> Option<Point> {
    let [x, y] = [i32::from(point.x()) + dx * steps, i32::from(point.y()) + dy * steps];
    Point::new(x.try_into().ok()?, y.try_into().ok()?)
}

/// A place for each point of the largest board.
pub fn place_of(point: Point) -> usize {
    usize::from(point.y()) * usize::from(Size::MAX_SIDE) + usize::from(point.x())
}

pub const PLACES: usize = Size::MAX_SIDE as usize * Size::MAX_SIDE as usize;

/// The places of the set bits in a row of words.
pub fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, word)| {
        let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
        let rests = rests.take_while(|&rest| rest != 0);
        rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

/// A count for each of 64 windows: word `k` has a window's bit if its count is above `k`.
pub type Counts<const MOST: usize> = [u64; MOST];

/// Adds one to the counts of some windows, unless they are at their most.
pub fn raise<const MOST: usize>(counts: &mut Counts<MOST>, windows: u64) {
    for above in (1..MOST).rev() {
        counts[above] |= counts[above - 1] & windows;
    }
    counts[0] |= windows;
}

fn lower(counts: &mut Counts<5>, windows: u64) {
    for above in 0..5 {
        counts[above] &= !windows | counts.get(above + 1).unwrap_or(&0);
    }
}

/// The windows of a board, numbered.
pub struct Windows {
    pub points: Vec<[Point; 5]>,
    /// For each place, the windows through it: which 64, and which of those.
    through: Vec<Vec<(usize, u64)>>,
}

impl Windows {
    /// Those that hold a dead stone are left out, since nobody can fill them.
    fn of(position: &Position) -> Self {
        let is_usable =
            |&at: &Point| position.size().contains(at) && position.stone(at) != Some(Stone::Dead);
        let mut windows = Self { points: Vec::new(), through: vec![Vec::new(); PLACES] };
        for (middle, line) in position.size().points().flat_map(|at| LINES.map(|line| (at, line))) {
            let points = (-2..=2).filter_map(|steps| along(middle, line, steps).filter(is_usable));
            let Ok(points) = <[Point; 5]>::try_from(points.collect::<Vec<_>>()) else { continue };
            let (word, bit) = (windows.points.len() / 64, 1 << (windows.points.len() % 64));
            windows.points.push(points);
            for point in points {
                match &mut windows.through[place_of(point)][..] {
                    [.., (last, bits)] if *last == word => *bits |= bit,
                    _ => windows.through[place_of(point)].push((word, bit)),
                }
            }
        }
        windows
    }

    pub fn through(&self, point: Point) -> &[(usize, u64)] {
        &self.through[place_of(point)]
    }
}

/// A position, and each colour's stones in each window.
#[derive(Clone)]
pub struct Grid {
    position: Position,
    windows: Arc<Windows>,
    counts: Vec<[Counts<5>; 2]>,
}

impl Grid {
    pub fn new(position: &Position) -> Self {
        let windows = Arc::new(Windows::of(position));
        let counts = vec![[[0; 5]; 2]; windows.points.len().div_ceil(64)];
        let mut grid = Self { position: position.clone(), windows, counts };
        for &point in position.moves() {
            if let Some(Stone::Live(colour)) = position.stone(point) {
                grid.count(point, colour, raise);
            }
        }
        grid
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn windows(&self) -> &Windows {
        &self.windows
    }

    pub fn make(&mut self, turn: Move) {
        if let Move::Play(point) = turn {
            self.count(point, self.position.to_move(), raise);
        }
        self.position.make(turn).expect("only free points are played");
    }

    pub fn take_back(&mut self) {
        if let Some(Move::Play(point)) = self.position.take_back() {
            self.count(point, self.position.to_move(), lower);
        }
    }

    fn count(&mut self, point: Point, colour: Colour, change: impl Fn(&mut Counts<5>, u64)) {
        for &(word, windows) in self.windows.through(point) {
            change(&mut self.counts[word][colour as usize], windows);
        }
    }

    /// The stones of `colour` in the windows that it can still fill, and zero for the others.
    pub fn live_counts(&self, colour: Colour) -> impl ExactSizeIterator<Item = Counts<5>> {
        let (own, other) = (colour as usize, !colour as usize);
        self.counts.iter().map(move |both| both[own].map(|above| above & !both[other][0]))
    }

    /// A point on which `colour` wins at once.
    pub fn five(&self, colour: Colour) -> Option<Point> {
        let fours = || self.live_counts(colour).map(|counts| counts[3]);
        if fours().all(|windows| windows == 0) {
            return None;
        }
        let mut gaps = ones(fours()).filter_map(|window| self.gap_in(window));
        gaps.find(|&point| self.position.wins(point, colour))
    }

    /// The free point of the first window in which the last stone is the fourth of its colour,
    /// whether or not a fifth would win.
    pub fn gap_left_by(&self, stone: Point) -> Option<Point> {
        let colour = !self.position.to_move() as usize;
        self.windows.through(stone).iter().find_map(|&(word, windows)| {
            let fours = windows & self.counts[word][colour][3];
            ones([fours].into_iter()).find_map(|bit| self.gap_in(64 * word + bit))
        })
    }

    fn gap_in(&self, window: usize) -> Option<Point> {
        self.windows.points[window].into_iter().find(|&point| self.position.is_free(point))
    }

    /// The points up to five steps along each line from `point`, on the board or not.
    pub fn star(point: Point) -> impl Iterator<Item = Point> {
        let line = move |line| (-5..=5).filter_map(move |steps| along(point, line, steps));
        LINES.into_iter().flat_map(line)
    }

    /// Whether a black stone on `point` would be one move from a straight four on two lines.
    pub fn looks_like_a_double_three(&self, point: Point) -> bool {
        let has_three = |&line: &(i32, i32)| {
            let at = |steps| along(point, line, steps);
            let is_free = |steps| at(steps).is_some_and(|at| self.position.is_free(at));
            let is_black = |steps| {
                let stone = at(steps).and_then(|at| self.position.stone(at));
                stone == Some(Stone::Live(Colour::Black))
            };
            (-3..=0).any(|first| {
                (first..first + 4).filter(|&steps| is_black(steps)).count() == 2
                    && (first - 1..=first + 4).filter(|&steps| is_free(steps)).count() == 4
                    && ![-2, -1, 4, 5].into_iter().any(|steps| is_black(first + steps))
            })
        };
        LINES.iter().filter(|line| has_three(line)).count() >= 2
    }
}

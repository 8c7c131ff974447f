//! The board that searches use. It knows what a stone would make on every free point, and it is
//! the only place below `game` that knows what a rule means.

mod disturbance;
mod forbidden;
mod forced;
mod fouls;
mod hash;
mod lines;
mod point_set;
mod shape;
mod sketch;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod threat;
mod vcf;
mod window;

use std::iter::zip;

pub use forced::{Defences, QuickWin};
pub use fouls::Fouls;
pub use hash::scramble;
use lines::Lines;
pub use lines::{along, bearing};
pub use point_set::{PointSet, ones, ones_of_byte};
pub use shape::Shape;
use shape::Shapes;
pub use sketch::Sketch;
use smallvec::SmallVec;
pub use tables::Tables;
use threat::Census;
pub use threat::Threat;
pub use vcf::{Vcf, VcfLimits};
use wide::u8x16;
pub use window::{Flank, Window};

use crate::game::{Colour, Move, Point, Position, Rule, Size};

/// A list of points that seldom needs the heap.
pub type PointList = SmallVec<[Point; 32]>;

/// The most cells that one move changes: its own, and ten on each line.
pub const MAX_CHANGES: usize = 41;

/// What is known about a free point. A taken point's cell is blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Cell {
    pub windows: [Window; 4],
    shapes: Shapes,
    pub point: Point,
    /// Black's threat and White's, a nibble each.
    pub threats: u8,
}

impl Cell {
    fn blank(point: Point) -> Self {
        Self { windows: [Window::default(); 4], shapes: Shapes::default(), point, threats: 0 }
    }
}

/// What one move or pass replaced.
#[derive(Clone, Debug)]
struct Undo {
    /// The first `changed` are in use.
    cells: [Cell; MAX_CHANGES],
    /// The cells' points again, side by side so that they can be copied in bulk.
    points: [Point; MAX_CHANGES],
    changed: usize,
    census: Census,
    hash: u64,
    rows_taken: u32,
}

/// A position with its patterns, kept up to date move by move.
#[derive(Clone)]
pub struct Board {
    tables: &'static Tables,
    rule: Rule,
    size: Size,
    to_move: Colour,
    hash: u64,
    census: Census,
    lines: Lines,
    cells: Box<[Cell; Point::COUNT]>,
    /// The cells' threats again, side by side so that they can be scanned in bulk.
    threats: [u8; Point::COUNT],
    free: PointSet,
    taken: PointSet,
    /// A bit for each row that has a stone.
    rows_taken: u32,
    free_count: usize,
    /// Every move since the empty board or the setup; `None` is a pass.
    history: Vec<Option<Point>>,
    /// The first `ply` entries are in use. The rest stay, so that a node never allocates.
    undos: Vec<Undo>,
    ply: usize,
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Self {
        let mut board = Self {
            tables: Tables::of(position.rule()),
            rule: position.rule(),
            size: position.size(),
            to_move: position.to_move(),
            hash: hash::of_position(position),
            census: Census::default(),
            lines: Lines::new(position),
            cells: Box::new(std::array::from_fn(|index| Cell::blank(Point::from_index(index)))),
            threats: [0; Point::COUNT],
            free: position.free_points().collect(),
            taken: position.moves().iter().copied().collect(),
            rows_taken: position.moves().iter().fold(0, |rows, point| rows | 1 << point.y()),
            free_count: position.size().area() - position.moves().len(),
            history: position.turns().into_iter().map(Move::point).collect(),
            undos: Vec::new(),
            ply: 0,
        };
        for point in position.free_points() {
            let seen =
                [0, 1, 2, 3].map(|line| board.tables.look_up(board.lines.stretch(point, line)));
            let shapes =
                (0..4).fold(Shapes::default(), |shapes, line| shapes.with(line, seen[line].0));
            let threats = board.tables.join(shapes);
            let windows = seen.map(|(_, window)| window);
            board.cells[point.index()] = Cell { windows, shapes, point, threats };
            board.threats[point.index()] = threats;
            board.census.replace(0, threats);
        }
        board
    }
}

impl Board {
    /// Puts a stone of the side to move on a free point.
    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_free(point));
        self.begin_turn(Some(point));
        self.hash ^= hash::of_move(point, self.to_move);
        self.lines.toggle(point, self.to_move);
        self.free.remove(point);
        self.taken.insert(point);
        self.rows_taken |= 1 << point.y();
        self.free_count -= 1;
        self.to_move = !self.to_move;
        self.update_cells_around(point);
    }

    /// Gives the turn away, which shows what the opponent threatens.
    pub fn pass(&mut self) {
        self.begin_turn(None);
        self.hash ^= hash::TURN;
        self.to_move = !self.to_move;
    }

    /// Takes back the last [`play`](Self::play) or [`pass`](Self::pass).
    pub fn undo(&mut self) {
        self.ply -= 1;
        let undo = &self.undos[self.ply];
        let cells = &mut *self.cells;
        for (cell, point) in zip(&undo.cells[..undo.changed], &undo.points) {
            let index = point.index();
            cells[index] = *cell;
            self.threats[index] = cells[index].threats;
        }
        self.rows_taken = undo.rows_taken;
        (self.census, self.hash, self.to_move) = (undo.census, undo.hash, !self.to_move);
        if let Some(Some(point)) = self.history.pop() {
            self.lines.toggle(point, self.to_move);
            self.free.insert(point);
            self.taken.remove(point);
            self.free_count += 1;
        }
    }

    #[inline]
    fn begin_turn(&mut self, point: Option<Point>) {
        if self.undos.len() == self.ply {
            self.add_undo();
        }
        let undo = &mut self.undos[self.ply];
        (undo.changed, undo.census) = (0, self.census);
        (undo.hash, undo.rows_taken) = (self.hash, self.rows_taken);
        self.ply += 1;
        self.history.push(point);
    }

    #[cold]
    fn add_undo(&mut self) {
        let (cells, points) = ([Cell::blank(Point::ORIGIN); _], [Point::ORIGIN; _]);
        let (changed, census, hash, rows_taken) = Default::default();
        self.undos.push(Undo { cells, points, changed, census, hash, rows_taken });
    }

    #[inline]
    fn update_cells_around(&mut self, point: Point) {
        let (tables, cells, mut census) = (self.tables, &mut *self.cells, self.census);
        let undo = &mut self.undos[self.ply - 1];
        undo.cells[0] = std::mem::replace(&mut cells[point.index()], Cell::blank(point));
        undo.points[0] = point;
        census.replace(std::mem::take(&mut self.threats[point.index()]), 0);

        let mut changed = 1;
        // A copy of the loop for each direction has its steps and shifts as constants.
        macro_rules! update_lines {
            ($($direction:literal),*) => {$(
                let stretch = self.lines.stretch(point, $direction);
                for (near, stretch) in stretch.free_neighbours(point, $direction, tables.reach) {
                    let ((pair, window), index) = (tables.look_up(stretch), near.index());
                    let cell = &mut cells[index];
                    undo.cells[changed] = *cell;
                    undo.points[changed] = near;
                    changed += 1;
                    cell.windows[$direction] = window;
                    cell.shapes = cell.shapes.with($direction, pair);
                    let threats = tables.join(cell.shapes);
                    census.replace(std::mem::replace(&mut cell.threats, threats), threats);
                    self.threats[index] = threats;
                }
            )*};
        }
        update_lines!(0, 1, 2, 3);
        (undo.changed, self.census) = (changed, census);
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline]
    pub fn hash_after(&self, point: Point) -> u64 {
        self.hash ^ hash::of_move(point, self.to_move)
    }

    /// The moves and passes since the board was set up.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The hash that the board had, or has, at a ply.
    #[inline]
    pub fn hash_at(&self, ply: usize) -> Option<u64> {
        if ply == self.ply { Some(self.hash) } else { Some(self.undos[..self.ply].get(ply)?.hash) }
    }

    /// The cells that the move from `ply` changed, as they were before it: its own first. A pass
    /// changes none.
    #[inline]
    pub fn changes_at(&self, ply: usize) -> &[Cell] {
        &self.undos[ply].cells[..self.undos[ply].changed]
    }

    /// The points of those cells, and how many they are. The rest of the array means nothing.
    #[inline]
    pub fn changed_points_at(&self, ply: usize) -> (&[Point; MAX_CHANGES], usize) {
        let Undo { points, changed, .. } = &self.undos[ply];
        (points, *changed)
    }

    /// The move made `ago` plies before the last one.
    #[inline]
    pub fn recent_move(&self, ago: usize) -> Option<Point> {
        *self.history.iter().nth_back(ago)?
    }

    /// The cell that the same move filled, if that came after the board was set up.
    #[inline]
    pub fn recent_cell(&self, ago: usize) -> Option<&Cell> {
        self.changes_at(self.ply.checked_sub(ago + 1)?).first()
    }

    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.free.contains(point)
    }

    pub fn free_points(&self) -> PointSet {
        self.free
    }

    #[inline]
    pub fn free_count(&self) -> usize {
        self.free_count
    }

    /// The free points near enough to a stone to be worth a search.
    pub fn candidates(&self) -> PointSet {
        let near = self.taken.surroundings() & self.free;
        if near.is_empty() { self.free } else { near }
    }

    #[inline]
    pub fn cells(&self) -> &[Cell; Point::COUNT] {
        &self.cells
    }

    #[inline]
    pub fn cell(&self, point: Point) -> &Cell {
        &self.cells[point.index()]
    }

    /// What a stone of `colour` would make on each line through a free point.
    #[inline]
    pub fn shapes(&self, point: Point, colour: Colour) -> [Shape; 4] {
        self.cells[point.index()].shapes.of(colour)
    }

    /// What a stone of `colour` would make on a point; `Quiet` if it is taken.
    #[inline]
    pub fn threat(&self, point: Point, colour: Colour) -> Threat {
        Threat::of_pair(self.threats[point.index()], colour)
    }

    /// Whether some point holds `least` or a greater threat. Takes no time, and needs `least` to
    /// be `DoubleThree` or more, but not `FourPlus`.
    #[inline]
    pub fn has(&self, colour: Colour, least: Threat) -> bool {
        debug_assert!(least >= Threat::DoubleThree && least != Threat::FourPlus);
        self.census.may_have(colour, least)
    }

    /// The points that hold `least`, which is more than `Quiet`, or a greater threat.
    #[inline]
    pub fn points_with(&self, colour: Colour, least: Threat) -> PointList {
        let mut points = PointList::new();
        if !self.census.may_have(colour, least) {
            return points;
        }
        for (pair, found) in self.masks_with(colour, least) {
            for bit in point_set::ones(found) {
                points.push(Point::from_index(64 * pair + bit));
            }
        }
        points
    }

    /// A hash of [`points_with`](Self::points_with), which is quicker than the list.
    #[inline]
    pub fn hash_of_points_with(&self, colour: Colour, least: Threat) -> u64 {
        if !self.census.may_have(colour, least) {
            return 0;
        }
        // Rows without such points count for nothing, so it does not matter which are looked at.
        let of_rows = |(pair, found): (usize, u64)| {
            let salt = (pair as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            scramble(found ^ salt) * u64::from(found != 0)
        };
        self.masks_with(colour, least).map(of_rows).fold(0, u64::wrapping_add)
    }

    /// The number of each pair of rows in which `least` or a greater threat could lie, and a bit for
    /// each point that holds one.
    #[inline]
    fn masks_with(&self, colour: Colour, least: Threat) -> impl Iterator<Item = (usize, u64)> {
        // An open three, and anything more, has a stone within two points.
        let reach = if least >= Threat::OpenThree { 2 } else { self.tables.reach as u32 };
        let first = self.rows_taken.trailing_zeros().saturating_sub(reach) as usize / 2;
        let end = (u32::BITS - self.rows_taken.leading_zeros() + reach).div_ceil(2) as usize;
        let shift = 4 * colour as u8;
        let (nibble, least) = (u8x16::splat(15 << shift), u8x16::splat((least as u8) << shift));
        let row_pairs = self.threats.as_chunks::<64>().0;
        let is_wide = self.size.width() > 16;
        (first..end.min(row_pairs.len())).map(move |pair| {
            let quarter = |index: usize| {
                let threats = u8x16::new(row_pairs[pair].as_chunks().0[index]) & nibble;
                u64::from(threats.max(least).simd_eq(threats).to_bitmask()) << (16 * index)
            };
            let right = if is_wide { quarter(1) | quarter(3) } else { 0 };
            (pair, quarter(0) | quarter(2) | right)
        })
    }

    /// Whether some points are forbidden to this colour.
    #[inline]
    pub fn restricts(&self, colour: Colour) -> bool {
        self.rule.restricts(colour)
    }

    /// The free points on one line through `point` that are near enough to change its shape.
    #[inline]
    pub fn free_along(
        &self,
        point: Point,
        direction: usize,
    ) -> impl Iterator<Item = Point> + use<> {
        let steps = self.lines.stretch(point, direction).free_steps(self.tables.reach);
        steps.map(move |steps| along(point, direction, steps))
    }
}

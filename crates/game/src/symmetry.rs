use super::{Move, Point, Position, Setup, Size};

/// A turn or reflection that maps a board onto itself. No rule tells a position from its image.
///
/// ```
/// # mod pentad { pub use pentad_game as game; }
/// use pentad::game::{Position, Rule, Size, Symmetry, parse_moves};
///
/// let [one, other] = ["h8i9", "h8g7"].map(|moves| {
///     Position::from_moves(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap()
/// });
/// let (form, from_one) = Symmetry::canonical(&one);
/// let (same_form, from_other) = Symmetry::canonical(&other);
/// assert_eq!(form, same_form);
///
/// let one_to_other = from_one.then(from_other.inverse());
/// assert_eq!(one_to_other.apply("j10".parse()?), "f6".parse()?);
/// # Ok::<(), pentad::game::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    size: Size,
    /// Whether columns and rows are reversed.
    mirrors: [bool; 2],
    /// Whether they then change places.
    transposes: bool,
}

impl Symmetry {
    /// The map that moves nothing.
    pub const fn identity(size: Size) -> Self {
        Self { size, mirrors: [false; 2], transposes: false }
    }

    /// The eight maps of a square board, or the four of an oblong one. The identity comes first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(move |bits| Self {
            size,
            mirrors: [bits & 1 != 0, bits & 2 != 0],
            transposes: bits & 4 != 0,
        })
    }

    /// The maps that leave the position's stones as they are. The identity comes first.
    pub fn keeping(position: &Position) -> impl Iterator<Item = Self> {
        Self::all(position.size()).filter(|symmetry| {
            let is_kept = |&at: &Point| position.stone(symmetry.apply(at)) == position.stone(at);
            position.moves().iter().all(is_kept)
        })
    }

    /// The other moves that are mirror images of `point` in this position, and so just as good.
    pub fn mirror_images(position: &Position, point: Point) -> Vec<Point> {
        let mut images: Vec<_> = Self::keeping(position).map(|map| map.apply(point)).collect();
        images.retain(|&image| image != point);
        images.sort_unstable();
        images.dedup();
        images
    }

    /// Whether some turn or reflection maps the stones onto themselves and `one` onto `other`.
    ///
    /// Only the shape counts, so the axis need not pass through the centre of the board.
    pub fn are_symmetric(position: &Position, one: Point, other: Point) -> bool {
        let stones = position.moves();
        // Whatever maps the stones onto themselves leaves their mean in place. Measuring from there,
        // in units of one over their number, keeps to integers.
        let count = stones.len() as i32;
        let from_mean = |point: Point| {
            [Point::x, Point::y].map(|axis| {
                let sum: i32 = stones.iter().map(|&stone| i32::from(axis(stone))).sum();
                i32::from(axis(point)) * count - sum
            })
        };
        // A shape can take a quarter turn on an oblong board too.
        Self::all(Size::default()).any(|symmetry| {
            let maps = |from, to| symmetry.apply_to_offset(from_mean(from)) == from_mean(to);
            let has_image = |&from: &Point| {
                stones
                    .iter()
                    .any(|&to| maps(from, to) && position.stone(from) == position.stone(to))
            };
            maps(one, other) && stones.iter().all(has_image)
        })
    }

    /// The one form that a position shares with its images and with other orders of its moves,
    /// and the map that takes the position there.
    pub fn canonical(position: &Position) -> (Setup, Self) {
        let setup = Setup::from(position);
        let images = Self::all(position.size()).map(|map| (map.apply_to_setup(&setup), map));
        let least = images.min_by(|(one, _), (other, _)| {
            (&one.black, &one.white, &one.dead).cmp(&(&other.black, &other.white, &other.dead))
        });
        least.expect("every board has the identity")
    }

    /// The map that undoes this one.
    pub const fn inverse(self) -> Self {
        let [x, y] = self.mirrors;
        Self { mirrors: if self.transposes { [y, x] } else { [x, y] }, ..self }
    }

    /// This map and then `next`, which is one of the same board.
    pub const fn then(self, next: Self) -> Self {
        let [x, y] = self.mirrors;
        let [next_x, next_y] = Self { mirrors: next.mirrors, ..self }.inverse().mirrors;
        let is_square = self.size.width() == self.size.height();
        let transposes = is_square && self.transposes != next.transposes;
        Self { mirrors: [x != next_x, y != next_y], transposes, ..self }
    }

    /// The image of a point. One that is off the board stays where it is.
    pub fn apply(self, point: Point) -> Point {
        if !self.size.contains(point) {
            return point;
        }
        // Half steps from the middle keep to integers on a board without a central point.
        let [width, height] = [self.size.width(), self.size.height()].map(|n| i32::from(n) - 1);
        let from_middle = [2 * i32::from(point.x()) - width, 2 * i32::from(point.y()) - height];
        let [x, y] = self.apply_to_offset(from_middle);
        Point::new(((x + width) / 2) as u8, ((y + height) / 2) as u8).unwrap_or(point)
    }

    /// The image of a move. A pass stays one.
    pub fn apply_to_move(self, turn: Move) -> Move {
        turn.point().map_or(Move::Pass, |point| Move::Play(self.apply(point)))
    }

    /// The image of a setup on this board, each list row by row.
    pub fn apply_to_setup(self, setup: &Setup) -> Setup {
        let [black, white, dead] = [&setup.black, &setup.white, &setup.dead].map(|points| {
            let mut images: Vec<_> = points.iter().map(|&point| self.apply(point)).collect();
            images.sort_unstable();
            images
        });
        Setup { black, white, dead, ..*setup }
    }

    /// The image of a step from the point that the map leaves in place.
    fn apply_to_offset(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let x = if self.mirrors[0] { -x } else { x };
        let y = if self.mirrors[1] { -y } else { y };
        if self.transposes { [y, x] } else { [x, y] }
    }
}

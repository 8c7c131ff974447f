use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{GameError, Point, error::excerpt};

/// A board's width and height, written `15` or `19x15`. The default is 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The shortest side that holds a five.
    pub const MIN_SIDE: u8 = 5;
    /// The longest side that letters can name.
    pub const MAX_SIDE: u8 = 26;

    /// A board of `width` columns and `height` rows.
    pub fn new(width: u8, height: u8) -> Result<Self, GameError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(GameError::BadSize(format!("{width}x{height}")))
        }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u8 {
        self.height
    }

    /// The number of points.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The point at half the width and half the height.
    #[inline]
    pub const fn centre(self) -> Point {
        Point::from_index(self.height as usize / 2 * Point::STRIDE + self.width as usize / 2)
    }

    /// Whether the point lies on the board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.x() < self.width && point.y() < self.height
    }

    /// Every point, row by row.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).filter_map(move |x| Point::new(x, y)))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl FromStr for Size {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let parse = || Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?).ok();
        parse().ok_or_else(|| GameError::BadSize(excerpt(text)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.width == self.height {
            write!(f, "{}", self.width)
        } else {
            write!(f, "{}x{}", self.width, self.height)
        }
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Size {
    /// In JSON, a square board's size may also be a number.
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = r#"a size is a string such as "15" or "19x15""#)]
        enum Written {
            Text(String),
            Side(i64),
        }
        let text = match from.is_human_readable() {
            true => match Written::deserialize(from)? {
                Written::Text(text) => text,
                Written::Side(side) => side.to_string(),
            },
            false => String::deserialize(from)?,
        };
        text.parse().map_err(Error::custom)
    }
}

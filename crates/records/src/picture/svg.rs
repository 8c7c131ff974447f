//! A diagram as SVG. It uses attributes rather than styles, which not every viewer reads.

use super::markup::escape;
use super::{Diagram, Sign};
use pentad_game::{Colour, Point, Size, Stone};

/// The distance between two lines.
pub const CELL: u32 = 36;
/// The room for the coordinates, from the picture's edge to the outer line.
pub const MARGIN: u32 = 44;
const RED: &str = "#d2281e";

pub(super) fn draw(diagram: &Diagram) -> String {
    let (position, size) = (diagram.position, diagram.position.size());
    let stones = position.moves().iter().filter_map(|&point| {
        let (number, is_last) = (diagram.number(point), diagram.is_last(point));
        Some(stone(size, point, position.stone(point)?, number, is_last))
    });
    let signs = position.free_points().filter_map(|at| Some(sign(size, at, diagram.sign(at)?)));
    board(size, &stones.chain(signs).collect::<String>())
}

/// An empty board under `content`.
pub fn board(size: Size, content: &str) -> String {
    let extent = |lines: u8| 2 * MARGIN + CELL * u32::from(lines - 1);
    let (width, height) = (extent(size.width()), extent(size.height()));
    let (mut grid, mut labels) = (String::new(), String::new());
    for (letter, x) in ('a'..).zip((MARGIN..=width - MARGIN).step_by(CELL as usize)) {
        grid += &format!("M{x} {MARGIN}V{}", height - MARGIN);
        labels.extend([15, height - 15].map(|y| label((x, y), "#5c4318", &letter.to_string())));
    }
    for (row, y) in (1..=size.height()).rev().zip((MARGIN..).step_by(CELL as usize)) {
        grid += &format!("M{MARGIN} {y}H{}", width - MARGIN);
        labels.extend([15, width - 15].map(|x| label((x, y), "#5c4318", &row.to_string())));
    }
    let (x, y) = place(size, size.centre());
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" text-anchor="middle">
<rect width="{width}" height="{height}" rx="8" fill="#e3bb72"/>
<path d="{grid}" fill="none" stroke="#5c4318" stroke-linecap="square"/>
<circle cx="{x}" cy="{y}" r="3" fill="#5c4318"/>
{labels}
{content}</svg>
"##
    )
}

/// Where a point lies in the picture.
fn place(size: Size, point: Point) -> (u32, u32) {
    let from_top = size.height() - 1 - point.y();
    (MARGIN + CELL * u32::from(point.x()), MARGIN + CELL * u32::from(from_top))
}

fn stone(size: Size, point: Point, stone: Stone, number: Option<usize>, is_last: bool) -> String {
    let (x, y) = place(size, point);
    let (fill, ink) = match stone {
        Stone::Live(Colour::Black) => ("#1c1c1c", "#fff"),
        Stone::Live(Colour::White) => ("#fafafa", "#000"),
        Stone::Dead => ("#999", "#000"),
    };
    let (edge, weight) = if is_last { (RED, 3) } else { ("#1c1c1c", 1) };
    let number = number.map(|number| label((x, y), ink, &number.to_string())).unwrap_or_default();
    let look = format!(r#"fill="{fill}" stroke="{edge}" stroke-width="{weight}""#);
    format!(r#"<circle cx="{x}" cy="{y}" r="16" {look}/>{number}"#) + "\n"
}

fn sign(size: Size, point: Point, sign: Sign) -> String {
    let (x, y) = place(size, point);
    let shape = match sign {
        Sign::Forbidden => {
            format!(
                r#"<path d="M{x} {y}m-7-7l14 14m0-14l-14 14" stroke="{RED}" stroke-width="3"/>"#
            )
        }
        Sign::Mark(mark) => {
            let mark = label((x, y), "#fff", &escape(&mark.to_string()));
            format!(r##"<circle cx="{x}" cy="{y}" r="11" fill="#1d5fc4"/>{mark}"##)
        }
    };
    shape + "\n"
}

fn label((x, y): (u32, u32), ink: &str, text: &str) -> String {
    format!(r#"<text x="{x}" y="{}" fill="{ink}">{text}</text>"#, y + 5)
}

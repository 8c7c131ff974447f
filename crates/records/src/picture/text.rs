//! A diagram for a terminal or a log.

use super::{Diagram, Sign};
use pentad_game::{Colour, Point, Stone};

// Colours come from the fixed part of the 256-colour palette, which no theme changes.
const WOOD: &str = "\x1b[48;5;179m";
const GRID: u8 = 94;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const RED: u8 = 160;
const BLUE: u8 = 20;
const RESET: &str = "\x1b[0m";

pub(super) fn draw(diagram: &Diagram) -> String {
    let size = diagram.position.size();
    let digits = diagram.played.len().to_string().len();
    let width = if diagram.numbers { 1 + digits } else { 1 };
    let letters = (b'a'..).take(size.width().into());
    let letters: String = letters.map(|x| format!(" {:>width$}", char::from(x))).collect();
    let rows: String = (0..size.height()).rev().map(|y| row(diagram, y, width)).collect();
    format!("  {letters}\n{rows}  {letters}\n")
}

fn row(diagram: &Diagram, y: u8, width: usize) -> String {
    let paint = |ink: u8, text: &str| match diagram.colour && text != " " {
        true => format!("\x1b[38;5;{ink}m{text}"),
        false => text.to_owned(),
    };
    let mut cells = String::new();
    let mut left = None;
    for point in (0..diagram.position.size().width()).filter_map(|x| Point::new(x, y)) {
        let (ink, symbol) = symbol(diagram, point);
        cells += &paint(RED, gap(diagram, left, Some(point)));
        cells += &paint(ink, &format!("{symbol:>width$}"));
        left = Some(point);
    }
    cells += &paint(RED, gap(diagram, left, None));
    let (start, end) = if diagram.colour { (WOOD, RESET) } else { ("", "") };
    format!("{0:>2}{start}{cells}{end}{0}\n", y + 1)
}

/// Brackets take the place of the spaces around a point, so that columns stay straight.
fn gap(diagram: &Diagram, left: Option<Point>, right: Option<Point>) -> &'static str {
    let is_cursor = |point: Option<Point>| point.is_some() && point == diagram.cursor;
    match (left, right) {
        _ if is_cursor(right) => "[",
        _ if is_cursor(left) => "]",
        (_, Some(right)) if diagram.is_last(right) => "(",
        (Some(left), _) if diagram.is_last(left) => ")",
        _ => " ",
    }
}

fn symbol(diagram: &Diagram, point: Point) -> (u8, String) {
    let (ink, plain, fancy) = match (diagram.position.stone(point), diagram.sign(point)) {
        (Some(Stone::Live(Colour::Black)), _) => (BLACK, 'X', '●'),
        (Some(Stone::Live(Colour::White)), _) => (WHITE, 'O', '●'),
        (Some(Stone::Dead), _) => (GRID, '#', '#'),
        (None, Some(Sign::Mark(mark))) => (BLUE, mark, mark),
        (None, Some(Sign::Forbidden)) => (RED, '*', '×'),
        (None, None) => (GRID, '.', '·'),
    };
    let number = diagram.number(point).map(|number| number.to_string()).unwrap_or_default();
    (ink, format!("{}{number}", if diagram.colour { fancy } else { plain }))
}

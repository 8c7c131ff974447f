//! Whole games, and the parts from which to build a tree of variations.

use crate::game::{Colour, Outcome, Point};
use crate::{records::Record, text::printable};

const MOVES_A_LINE: usize = 10;

pub(in crate::records) fn write(record: &Record) -> String {
    let mut text = format!("({}", root_node(record));
    for (index, &point) in record.moves.iter().enumerate() {
        if index % MOVES_A_LINE == 0 {
            text.push('\n');
        }
        text += &move_node(Colour::after(index), point);
        text.extend(record.comments.get(&(index + 1)).map(|remark| comment(remark)));
    }
    text + ")\n"
}

/// `;FF[4]GM[4]…`: all that a record says but its moves.
pub(crate) fn root_node(record: &Record) -> String {
    let size = record.size.to_string().replace('x', ":");
    let mut node = format!(";FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]", record.rule.number());
    let result = record.outcome.map(|outcome| match outcome {
        Outcome::Win(Colour::Black) => "B+",
        Outcome::Win(Colour::White) => "W+",
        Outcome::Draw => "0",
    });
    let texts = [
        ("EV", record.event.as_deref()),
        ("PB", record.black.as_deref()),
        ("PW", record.white.as_deref()),
        ("RE", result),
        ("GC", record.reason.as_deref()),
    ];
    for (name, text) in texts {
        node.extend(text.map(|text| format!("{name}[{}]", escape(text))));
    }
    node.extend(record.comments.get(&0).map(|remark| comment(remark)));
    node
}

/// `;B[hh]`.
pub(crate) fn move_node(colour: Colour, point: Point) -> String {
    let name = if colour == Colour::Black { 'B' } else { 'W' };
    format!(";{name}[{}{}]", char::from(b'a' + point.x()), char::from(b'a' + point.y()))
}

/// `C[…]`, which keeps line breaks.
pub(crate) fn comment(text: &str) -> String {
    format!("C[{}]", text.lines().map(escape).collect::<Vec<_>>().join("\n"))
}

/// Any text as one line that can stand between a property's brackets.
fn escape(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace(']', "\\]")
}

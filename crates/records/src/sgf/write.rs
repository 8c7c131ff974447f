//! A tree as SGF, with rows from the top.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use super::{
    syntax::{LONGEST_NAME, escape, tame},
    values::{self, MARKS, STONES, letters},
};
use crate::printable;
use crate::{NodeId, Tree, tree::Note};
use pentad_game::{Colour, Move, Outcome};

const NODES_A_LINE: usize = 10;
const PROGRAM: &str = concat!("Pentad:", env!("CARGO_PKG_VERSION"));

impl Tree {
    /// The whole tree as SGF, with a final line break. Such texts join into a file of many.
    pub fn to_sgf(&self) -> String {
        let mut bytes = Vec::new();
        write(self, &mut bytes).expect("memory takes any bytes");
        String::from_utf8(bytes).expect("SGF is written as UTF-8")
    }
}

pub(crate) fn write(tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    let is_variation =
        |node| tree.parent(node).is_some_and(|it| tree.children(it).nth(1).is_some());
    let mut text = header(tree);
    push_notes(tree, Tree::ROOT, &mut text);
    let (mut last, mut in_line) = (Tree::ROOT, NODES_A_LINE);
    for node in tree.descendants(Tree::ROOT).skip(1).map(Some).chain([None]) {
        let parent = node.and_then(|node| tree.parent(node)).unwrap_or(Tree::ROOT);
        while last != parent {
            text.extend(is_variation(last).then_some(')'));
            last = tree.parent(last).unwrap_or(parent);
        }
        let Some(node) = node else { break };
        if is_variation(node) || in_line == NODES_A_LINE {
            out.write_all(text.as_bytes())?;
            text.replace_range(.., if is_variation(node) { "\n(" } else { "\n" });
            in_line = 0;
        }
        text.push(';');
        if let Some(turn) = tree.move_at(node) {
            text.extend([initial(!tree.to_move(node)), "["]);
            if let Move::Play(point) = turn {
                text += &letters(point, tree.size());
            }
            text.push(']');
        }
        push_notes(tree, node, &mut text);
        (last, in_line) = (node, in_line + 1);
    }
    writeln!(out, "{text})")
}

/// `(;FF[4]GM[4]…`: all that is said of the whole game.
fn header(tree: &Tree) -> String {
    let details = &tree.details;
    // A file's own words for the rule and the result stay for as long as they are true.
    let own = |wanted: &str, is_true: &dyn Fn(&str) -> bool| {
        let mut properties = tree.properties(Tree::ROOT);
        properties.find(|(name, text)| *name == wanted && is_true(text.trim())).map(|own| own.1)
    };
    let rule = own("RU", &|text| values::rule(text) == Ok(tree.rule()));
    let result = own("RE", &|text| {
        values::outcome(text) == details.outcome && details.outcome != Some(Outcome::Draw)
    });
    let texts = [
        ("SZ", Some(tree.size().to_string().replace('x', ":"))),
        ("RU", rule.or_else(|| Some(tree.rule().number().to_string()))),
        ("EV", details.event.clone()),
        ("PB", details.black.clone()),
        ("PW", details.white.clone()),
        ("RE", result.or_else(|| details.outcome.map(|it| values::result(it).to_owned()))),
    ];
    let mut header = format!("(;FF[4]GM[4]CA[UTF-8]AP[{PROGRAM}]");
    for (name, text) in texts {
        header.extend(text.map(|text| format!("{name}[{}]", escape(&printable(&text)))));
    }
    header.extend(details.reason.as_ref().map(|text| format!("GC[{}]", escape(&tame(text)))));
    header
}

fn push_notes(tree: &Tree, node: NodeId, text: &mut String) {
    let at = |point| letters(point, tree.size());
    let mut values: Vec<(&str, String)> = Vec::new();
    values.extend(tree.comment(node).map(|comment| ("C", escape(&tame(&comment)))));
    values.extend(tree.sets_up(node).then(|| ("PL", initial(tree.to_move(node)).to_owned())));
    values.extend(tree.notes(node).filter_map(|note| match note {
        Note::Comment(_) => None,
        Note::Property("RU" | "RE", _) if node == Tree::ROOT => None,
        Note::Property(name, value) => Some((name, tame(value))),
        Note::Stone(point, stone) => Some((values::name_of(&STONES, &stone), at(point))),
        Note::Mark(point, mark) => Some((values::name_of(&MARKS, &mark), at(point))),
        Note::Label(point, label) => {
            Some(("LB", format!("{}:{}", at(point), escape(&tame(label)))))
        }
    }));
    let mut values: Vec<_> = values.into_iter().map(|(name, it)| (in_letters(name), it)).collect();
    values.sort_by(|one, other| one.0.cmp(&other.0)); // A name may stand only once in a node.
    for property in values.chunk_by(|one, other| one.0 == other.0) {
        text.push_str(&property[0].0);
        text.extend(property.iter().flat_map(|(_, value)| ["[", value, "]"]));
    }
}

/// A name with its digits spelt out, since other programs refuse a whole file for one digit.
fn in_letters(name: &str) -> Cow<'_, str> {
    const DIGITS: [&str; 10] =
        ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"];
    if !name.contains(|c: char| c.is_ascii_digit()) {
        return name.into();
    }
    let spelt =
        |c: char| c.to_digit(10).map_or(c.into(), |digit| DIGITS[digit as usize].to_owned());
    let mut name: String = name.chars().map(spelt).collect();
    name.truncate(LONGEST_NAME);
    name.into()
}

fn initial(colour: Colour) -> &'static str {
    if colour == Colour::Black { "B" } else { "W" }
}

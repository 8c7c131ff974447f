//! The records of China's computer games contests, which play renju with row 1 at the bottom.
//!
//! ```text
//! {[C5][Black's team][White's team][result][date and place][event];B(H,8);W(H,9)MARK[1]}
//! ```

use std::collections::VecDeque;

use super::{
    Reader, RecordError, Tree,
    error::quote,
    lines::{Line, Lines, MAX_LINE, plain},
    text::Text,
    typed,
};
use pentad_game::{Colour, Move, Outcome, Rule, Size};

const FIVE_IN_A_ROW: &str = "C5";
const CLOSES: [char; 2] = ['}', '｝'];

/// Whether a line starts with a brace and the code of a game in brackets.
pub(super) fn is_start(line: &str) -> bool {
    let line = plain(line);
    let rest = line.trim_start_matches('"').strip_prefix('{').map(str::trim_start);
    rest.and_then(|rest| rest.strip_prefix('[')?.split_once(']'))
        .is_some_and(|(code, _)| code.starts_with(char::is_alphabetic) && typed::mentions(code) < 2)
}

/// A file of records, each of which may run over many lines or share one with others.
pub(super) struct Records<'a> {
    lines: Lines<'a>,
    /// The rest of the last line, cut after each closing brace.
    parts: VecDeque<Line>,
}

impl<'a> Records<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { lines: Lines::new(text), parts: VecDeque::new() }
    }

    pub fn next_game(&mut self, reader: Reader) -> Result<Option<Tree>, RecordError> {
        while let Some(title) = self.take_if(|part| !is_start(part))? {
            self.lines.pass_over(&title);
        }
        let Some(mut record) = self.take_if(is_start)? else { return Ok(None) };
        self.lines.has_begun = true;
        while !record.text.ends_with(CLOSES) {
            let part = self.take_if(|part| !is_start(part) && record.text.len() < MAX_LINE)?;
            record.text +=
                &part.ok_or_else(|| record.error("this record lacks its closing }"))?.text;
        }
        record.text.pop();
        game(&record, reader).map(Some)
    }

    fn take_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<Option<Line>, RecordError> {
        if self.parts.is_empty()
            && let Some(Line { number, text }) = self.lines.take()?
        {
            let part = |text: &str| Line { number, text: text.trim().to_owned() };
            self.parts.extend(text.split_inclusive(CLOSES).map(part));
        }
        let is_next = self.parts.front().is_some_and(|part| is_wanted(&part.text));
        Ok(is_next.then(|| self.parts.pop_front()).flatten())
    }
}

fn game(line: &Line, reader: Reader) -> Result<Tree, RecordError> {
    let (fields, moves) = header(&line.text);
    let field =
        |index: usize| fields.get(index).filter(|it| !it.is_empty()).map(|it| it.to_string());
    let code = plain(fields.first().unwrap_or(&""));
    if !code.eq_ignore_ascii_case(FIVE_IN_A_ROW) {
        let cause = format!("{} is another game's code: five-in-a-row is C5", quote(&code));
        return Err(line.error(cause));
    }
    let mut record = reader.blank(Rule::Renju, Size::default());
    (record.black, record.white, record.event) = (field(1), field(2), field(5));
    let mut marks = Vec::new();
    for (number, text) in (1..).zip(plain(moves).split(';').filter(|it| !it.trim().is_empty())) {
        let (side, turn, mark) = parse_move(text).ok_or_else(|| {
            line.error(format!(
                "move {number}: {} is not a move such as B(H,8)",
                quote(text.trim())
            ))
        })?;
        if side != record.to_move() {
            return Err(line.error(format!("move {number} is not {side}'s: is one missing?")));
        }
        record.push(turn);
        marks.push(mark);
    }
    let mut tree = record.checked(|_| line.number)?;
    let stated = field(3).and_then(|text| outcome(&text));
    tree.details.outcome = tree.details.outcome.or(stated);
    let unknown = field(3).filter(|_| stated.is_none());
    tree.add_tags(unknown.map(|text| format!("result:{text}")).as_slice());
    for (node, mark) in tree.nodes().skip(1).zip(marks) {
        mark.into_iter().for_each(|mark| tree.add_property(node, "MARK", &mark));
    }
    if let Some(text) = field(4) {
        let end = text.find(|c: char| !c.is_ascii_digit() && !".-/年月日".contains(c));
        let (date, place) = text.split_at(end.unwrap_or(text.len()));
        let date = date.trim_end_matches(['年', '月', '日']).replace(['.', '/', '年', '月'], "-");
        for (name, value) in [("DT", &*date), ("PC", place.trim())] {
            if !value.is_empty() {
                tree.add_property(Tree::ROOT, name, value);
            }
        }
    }
    Ok(tree)
}

/// The fields in brackets, and the moves after them.
fn header(record: &str) -> (Vec<&str>, &str) {
    let mut rest = record.split_once(['{', '｛']).map_or(record, |(_, rest)| rest);
    let mut fields = Vec::new();
    while let Some(open) = rest.trim_start().strip_prefix(['[', '［', '【'])
        && let Some((field, after)) = open.split_once([']', '］', '】'])
    {
        fields.push(field.trim());
        rest = after;
    }
    (fields, rest)
}

/// The side, the move and the rating in `B(H,8)MARK[1]`.
fn parse_move(text: &str) -> Option<(Colour, Move, Option<String>)> {
    let text = text.replace(char::is_whitespace, "").to_ascii_lowercase();
    let (side, rest) = text.split_once('(')?;
    let (point, rest) = rest.split_once(')')?;
    let side = [("b", Colour::Black), ("w", Colour::White)].iter().find(|it| it.0 == side)?.1;
    let mark = match rest {
        "" => None,
        _ => Some(rest.strip_prefix("mark[")?.strip_suffix(']')?.parse::<i8>().ok()?.to_string()),
    };
    Some((side, point.replacen(',', "", 1).parse().ok()?, mark))
}

fn outcome(text: &str) -> Option<Outcome> {
    match text {
        "先手胜" | "先手勝" | "后手负" | "後手負" => Some(Outcome::Win(Colour::Black)),
        "后手胜" | "後手勝" | "先手负" | "先手負" => Some(Outcome::Win(Colour::White)),
        "不分胜负" | "不分勝負" => Some(Outcome::Draw),
        _ => typed::result(text),
    }
}

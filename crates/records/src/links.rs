//! Links that hold a game with its rule: PlayOK's and renju-note's.

use std::io::Cursor;

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use percent_encoding::percent_decode_str;

use super::{
    Encoding, Reader, Record, RecordError, Tree,
    error::{Warnings, quote},
    lines::{Line, Lines},
    playok,
    text::Text,
    typed,
};
use pentad_game::{Colour, Point, Rule, Setup, Size, parse_moves};

#[derive(Clone, Copy)]
enum Site {
    PlayOk,
    RenjuNote,
}

/// What stands before the game in each site's links.
const STARTS: [(&str, Site); 4] = [
    ("playok.com/p/?g=gm", Site::PlayOk),
    ("renju-note.com/#", Site::RenjuNote),
    ("renju-note.com#", Site::RenjuNote),
    ("renju-note.com/index.html#", Site::RenjuNote),
];

pub(super) struct Link<'a> {
    site: Site,
    /// The rest of the line, from where the game starts.
    rest: &'a str,
}

impl<'a> Link<'a> {
    /// The first link in a line, unless it only remarks on moves that stand before it.
    pub fn find(line: &'a str) -> Option<Self> {
        if !line.contains('#') && !line.contains('?') {
            return None;
        }
        let lower = line.to_ascii_lowercase();
        let found =
            STARTS.iter().filter_map(|&(start, site)| Some((lower.find(start)?, start, site)));
        let (at, start, site) = found.min_by_key(|found| found.0)?;
        let is_remark = line[..at].contains('#') || typed::mentions(&line[..at]) > 1;
        (!is_remark).then(|| Self { site, rest: &line[at + start.len()..] })
    }

    pub fn read(
        self,
        line: &Line,
        reader: Reader,
        warnings: &Warnings,
    ) -> Result<Tree, RecordError> {
        if Link::find(self.rest.rsplit_once("://").map_or("", |(_, later)| later)).is_some() {
            return Err(line.error("put each link on a line of its own"));
        }
        let ends_link = |c: char| !c.is_ascii_graphic() || "\"'<>()[];|`".contains(c);
        let code = self.rest.split(ends_link).next().unwrap_or_default();
        let code = percent_decode_str(code.trim_end_matches(['.', ',', '!'])).decode_utf8_lossy();
        let (tree, shown) = match self.site {
            Site::PlayOk => playok_game(&code, reader),
            Site::RenjuNote => renju_note_game(&code.to_ascii_lowercase(), reader),
        }
        .map_err(|error| error.in_line(line.number))?;
        let count = tree.nodes().len() - 1;
        if let Some(shown) = shown.filter(|&shown| shown < count) {
            warnings.add(
                line.error(format!("the link points at move {shown}, and all {count} are read")),
            );
        }
        Ok(tree)
    }
}

/// A game, and the move at which the site would show it.
type Shown = (Tree, Option<usize>);

/// `+MOVES`, or `.` and in Base64 either the moves or all of PlayOK's text.
fn playok_game(code: &str, reader: Reader) -> Result<Shown, RecordError> {
    let (code, shown) = code.split_once('#').unwrap_or((code, ""));
    let code = code.split('&').next().unwrap_or_default();
    let text = match code.split_at_checked(1) {
        Some(("+" | " ", moves)) => moves.replace('+', " "),
        Some((".", base64)) => {
            let standard = base64.trim_end_matches('=').replace('-', "+").replace('_', "/");
            let bytes = BASE64_STANDARD_NO_PAD.decode(standard).ok();
            bytes
                .and_then(|bytes| String::from_utf8(bytes).ok())
                .ok_or_else(|| RecordError::new("this PlayOK link is damaged: was it cut short?"))?
        }
        _ => {
            return Err(RecordError::new(
                "this PlayOK link has only a game's number: open it, and save the game as text",
            ));
        }
    };
    let source = Text::new(Cursor::new(&text), Some(Encoding::UTF_8), Warnings::default());
    let tree = match playok::read(&mut Lines::new(source), reader)? {
        Some(tree) => tree,
        None => playok::bare_game(&text, reader)?,
    };
    Ok((tree, shown.parse().ok()))
}

/// Parts such as `g:h8h9`: the moves, each side's other stones, who starts, and marked points.
fn renju_note_game(code: &str, reader: Reader) -> Result<Shown, RecordError> {
    let mut record = reader.blank(Rule::Renju, Size::default());
    let mut setup = Setup::new(record.rule, record.size);
    let (mut marked, mut shown) = (Vec::new(), None);
    for part in code.split(',').filter(|part| !part.is_empty()) {
        let points = |text| parse_moves(text).map_err(RecordError::new);
        match part.split_once(':') {
            Some(("g", moves)) => record.moves = points(moves)?,
            Some(("b", stones)) => setup.black = points(stones)?,
            Some(("w", stones)) => setup.white = points(stones)?,
            Some(("p", marks)) => marked = points(marks)?,
            Some(("o", order)) if order.contains('i') => setup.to_move = Colour::White,
            Some(("c", number)) => shown = number.parse().ok(),
            Some(_) => {}
            None => return Err(RecordError::new(quote(part) + " is no part of a renju-note link")),
        }
    }
    if record.moves.is_empty() && setup.stones().next().is_none() {
        return Err(RecordError::new("this renju-note link holds no stones"));
    }
    let record = Record { setup: Some(setup).filter(|setup| !setup.is_initial()), ..record };
    let mut tree = record.checked(|_| 0)?;
    add_letters(&mut tree, &marked);
    Ok((tree, shown))
}

fn add_letters(tree: &mut Tree, points: &[Point]) {
    for (&point, letter) in points.iter().zip(('A'..='Z').cycle()) {
        tree.add_label(tree.end(), point, &letter.to_string());
    }
}

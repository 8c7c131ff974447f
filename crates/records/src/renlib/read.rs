use std::{fmt::Display, iter};

use super::{
    HEADER_LEN, MAGIC, NEWEST_VERSION, NO_POINT, START_NOTE, TITLE, TITLE_END, flag, point_of,
};
use crate::{Decoding, Mark, NodeId, Reader, RecordError, Tree, error::Warnings, text::tidy};
use pentad_game::{GameError, Move, Rule, Size};

/// The library's tree. If the file is damaged, an error comes first, and then what was read so far.
pub(crate) fn read(
    bytes: &[u8],
    reader: Reader,
    warnings: &Warnings,
) -> Result<impl Iterator<Item = Result<Tree, RecordError>> + use<>, RecordError> {
    let nodes = Nodes::after_header(bytes)?;
    let decoding = Decoding::new(reader.encoding, nodes.clone().texts());
    let blank = reader.blank(Rule::Renju, Size::default());
    let tree = Tree::empty(blank.rule, blank.size);
    let mut draft = Draft { tree, decoding };
    let damage = draft.take_all(nodes).err();
    warnings.decoding.set(Some(draft.decoding));
    let tree = draft.tree;
    let checked = tree.position(tree.end()).map(|_| tree).map_err(RecordError::new);
    Ok(damage.map(Err).into_iter().chain([checked]))
}

/// A node as it stands in the file.
struct Node<'a> {
    offset: usize,
    code: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

impl Node<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn has_old_comment(&self) -> bool {
        self.has(flag::OLD_COMMENT) && !self.has(flag::COMMENT)
    }
}

#[derive(Clone)]
struct Nodes<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Nodes<'a> {
    fn after_header(bytes: &'a [u8]) -> Result<Self, RecordError> {
        let Some(header) = bytes.strip_prefix(MAGIC) else { return Ok(Self { bytes, at: 0 }) };
        match *header {
            [major, minor, ..] if [major, minor] > NEWEST_VERSION => {
                Err(RecordError::new(format!(
                    "this RenLib library has version {major}.{minor}, and the newest known is 3.4"
                )))
            }
            _ if bytes.len() < HEADER_LEN => Err(cut_short(bytes.len())),
            _ => Ok(Self { bytes, at: HEADER_LEN }),
        }
    }

    /// The texts that have an encoding, which no library states.
    fn texts(mut self) -> impl Iterator<Item = &'a [u8]> {
        let texts =
            |node: Node<'a>| [if node.has_old_comment() { &[] } else { node.comment }, node.label];
        iter::from_fn(move || self.node()).flat_map(texts)
    }

    /// Editors and mailers add a line break at the end.
    fn is_done(&self) -> bool {
        matches!(self.bytes.get(self.at..), None | Some([] | [_] | b"\r\n"))
    }

    fn node(&mut self) -> Option<Node<'a>> {
        let offset = self.at;
        let [code, flags] = self.pair()?;
        let mut node = Node { offset, code, flags, comment: &[], label: &[] };
        let has_label = node.has(flag::EXTENDED) && self.pair()?[1] & flag::LABEL != 0;
        if node.has(flag::COMMENT) {
            node.comment = self.text()?;
        } else if node.has_old_comment() {
            let start = self.at;
            while self.pair()?.iter().all(|&byte| (1..0x80).contains(&byte)) {}
            node.comment = &self.bytes[start..self.at];
        }
        if has_label {
            node.label = self.text()?;
        }
        Some(node)
    }

    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = *self.bytes.get(self.at..)?.first_chunk()?;
        self.at += 2;
        Some(pair)
    }

    /// A text ends in a zero, and is padded to an even length.
    fn text(&mut self) -> Option<&'a [u8]> {
        let rest = self.bytes.get(self.at..)?;
        let length = rest.iter().position(|&byte| byte == 0)?;
        self.at += (length + 1).next_multiple_of(2);
        Some(&rest[..length])
    }
}

struct Draft {
    tree: Tree,
    decoding: Decoding,
}

impl Draft {
    fn take_all(&mut self, mut nodes: Nodes) -> Result<(), RecordError> {
        let (start, top) = (nodes.at, (Tree::ROOT, 0));
        // The node that the next one follows, with its depth, and those that await another child.
        let (mut here, mut forks, mut is_whole) = (top, Vec::new(), true);
        while !nodes.is_done() {
            let node = nodes.node().ok_or_else(|| cut_short(nodes.bytes.len()))?;
            forks.extend(node.has(flag::HAS_SIBLING).then_some(here));
            let is_root = node.offset == start && node.code == NO_POINT;
            let taken =
                self.take(&node, here.0, is_root).map_err(|cause| at(node.offset, cause))?;
            here = (taken, here.1 + usize::from(taken != here.0));
            self.tree.check_limits(here.1.max(forks.len())).map_err(RecordError::fatal)?;
            is_whole = (is_root || node.has(flag::IS_LEAF)) && forks.is_empty();
            if node.has(flag::IS_LEAF) {
                here = forks.pop().unwrap_or(top);
            }
        }
        if is_whole { Ok(()) } else { Err(cut_short(nodes.bytes.len())) }
    }

    /// Adds a node, and returns where it went. One without a stone only adds to its parent.
    fn take(&mut self, node: &Node, parent: NodeId, is_root: bool) -> Result<NodeId, String> {
        let (point, size) = (point_of(node.code), self.tree.size());
        let turn = match point {
            _ if is_root || node.has(flag::NO_STONE) => None,
            Some(point) if size.contains(point) => Some(Move::Play(point)),
            Some(point) => return Err(GameError::OffBoard(point, size).to_string()),
            None if node.code == NO_POINT => Some(Move::Pass),
            None => return Err(format!("{:#04x} is not a point", node.code)),
        };
        let id = turn.map_or(parent, |_| self.tree.push(parent, turn, !self.tree.to_move(parent)));
        let comment = match node.has_old_comment() {
            true => old_text(node.comment),
            false => self.decode(node.comment),
        };
        self.add_comment(id, &comment);
        let label = self.decode(node.label);
        match point {
            Some(point) => self.tree.add_label(parent, point, &label),
            None => self.tree.add_comment(id, &label),
        }
        if let Some(point) = point.filter(|_| node.has(flag::MARKED)) {
            self.tree.add_mark(id, point, Mark::Cross);
        }
        if node.has(flag::START) {
            self.tree.add(id, START_NOTE);
        }
        Ok(id)
    }

    /// One line alone is a title to RenLib, but a comment to everyone else.
    fn add_comment(&mut self, node: NodeId, comment: &str) {
        let Some((title, body)) = comment.split_once(TITLE_END) else {
            return self.tree.add_comment(node, comment);
        };
        if !title.is_empty() || !body.contains('\n') {
            self.tree.add_property(node, TITLE, title);
        }
        self.tree.add_comment(node, body);
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        if bytes.is_empty() {
            return String::new();
        }
        tidy(self.decoding.decode(bytes).into_owned())
    }
}

/// Swedish text in seven bits, up to a character that has the eighth set.
fn old_text(bytes: &[u8]) -> String {
    let end = bytes.iter().position(|byte| !(1..0x80).contains(byte)).map_or(0, |last| last + 1);
    let letter = |byte: &u8| match byte & 0x7f {
        0 => None,
        b'{' => Some('ä'),
        b'|' => Some('ö'),
        b'}' => Some('å'),
        b'[' => Some('Ä'),
        b'\\' => Some('Ö'),
        b']' => Some('Å'),
        ascii => Some(char::from(ascii)),
    };
    tidy(bytes[..end].iter().filter_map(letter).collect())
}

fn at(offset: usize, cause: impl Display) -> RecordError {
    RecordError::new(format!("byte {offset}: {cause}"))
}

fn cut_short(length: usize) -> RecordError {
    at(length, "the library is cut short")
}

//! All that a node holds beside its move. The notes of a whole tree share one list and one string.

use std::{iter, num::NonZero};

use super::{Node, NodeId, Tree, link_to};
use crate::sgf;
use pentad_game::{Point, Stone};

/// A sign on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A cross. On a node's own stone, it is RenLib's mark.
    Cross,
    /// A triangle.
    Triangle,
    /// A circle.
    Circle,
    /// A square.
    Square,
    /// A fifth move that a renju opening offered.
    Offered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Note<'a> {
    /// A stone that is set up, or a point that is cleared.
    Stone(Point, Option<Stone>),
    Comment(&'a str),
    Label(Point, &'a str),
    Mark(Point, Mark),
    /// A name and one value, as SGF escapes it.
    Property(&'a str, &'a str),
}

/// A node's first and last note.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain(Option<(NonZero<u32>, NonZero<u32>)>);

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    entries: Vec<Entry>,
    text: String,
}

#[derive(Clone, Debug)]
struct Entry {
    next: Option<NonZero<u32>>,
    kind: Kind,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Stone(Point, Option<Stone>),
    Comment,
    Label(Point),
    Mark(Point, Mark),
    Property { name_len: u32 },
}

impl Notes {
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    pub fn is_ascii(&self) -> bool {
        self.text.is_ascii()
    }

    fn add(&mut self, chain: &mut Chain, note: Note) {
        let (kind, texts) = match note {
            Note::Stone(point, stone) => (Kind::Stone(point, stone), ["", ""]),
            Note::Comment(text) => (Kind::Comment, [text, ""]),
            Note::Label(point, text) => (Kind::Label(point), [text, ""]),
            Note::Mark(point, mark) => (Kind::Mark(point, mark), ["", ""]),
            Note::Property(name, value) => {
                (Kind::Property { name_len: name.len() as u32 }, [name, value])
            }
        };
        let start = self.text.len() as u32;
        self.text.extend(texts);
        let end = self.text.len().try_into().expect("a tree has under 4 GiB of text");
        let link = link_to(self.entries.len());
        self.entries.push(Entry { next: None, kind, start, end });
        if let Some((_, last)) = chain.0 {
            self.entries[last.get() as usize - 1].next = Some(link);
        }
        chain.0 = Some((chain.0.map_or(link, |(first, _)| first), link));
    }

    fn of(&self, chain: Chain) -> impl Iterator<Item = Note<'_>> {
        let entry = |link: NonZero<u32>| &self.entries[link.get() as usize - 1];
        let first = chain.0.map(|(first, _)| entry(first));
        iter::successors(first, move |earlier| earlier.next.map(entry)).map(|entry| {
            let text = &self.text[entry.start as usize..entry.end as usize];
            match entry.kind {
                Kind::Stone(point, stone) => Note::Stone(point, stone),
                Kind::Comment => Note::Comment(text),
                Kind::Label(point) => Note::Label(point, text),
                Kind::Mark(point, mark) => Note::Mark(point, mark),
                Kind::Property { name_len } => {
                    let (name, value) = text.split_at(name_len as usize);
                    Note::Property(name, value)
                }
            }
        })
    }
}

impl Tree {
    /// The comment on a node.
    pub fn comment(&self, node: NodeId) -> Option<String> {
        let text = |note| if let Note::Comment(text) = note { Some(text) } else { None };
        let parts: Vec<_> = self.notes(node).filter_map(text).collect();
        (!parts.is_empty()).then(|| parts.join("\n"))
    }

    /// Adds to a node's comment, on a new line. A blank text adds nothing.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        if !text.trim().is_empty() {
            self.add(node, Note::Comment(text));
        }
    }

    /// The texts on the points of a node's board, such as a verdict on each next move.
    pub fn labels(&self, node: NodeId) -> impl Iterator<Item = (Point, &str)> {
        self.notes(node).filter_map(|note| match note {
            Note::Label(point, text) => Some((point, text)),
            _ => None,
        })
    }

    /// Writes a text on a point of a node's board. An empty text, or one off the board, adds nothing.
    pub fn add_label(&mut self, node: NodeId, point: Point, text: &str) {
        if self.size.contains(point) && !text.is_empty() {
            self.add(node, Note::Label(point, text));
        }
    }

    /// The signs on the points of a node's board.
    pub fn marks(&self, node: NodeId) -> impl Iterator<Item = (Point, Mark)> {
        self.notes(node).filter_map(|note| match note {
            Note::Mark(point, mark) => Some((point, mark)),
            _ => None,
        })
    }

    /// Puts a sign on a point of a node's board. One off the board adds nothing.
    pub fn add_mark(&mut self, node: NodeId, point: Point, mark: Mark) {
        if self.size.contains(point) {
            self.add(node, Note::Mark(point, mark));
        }
    }

    /// The values of a node that only SGF has a place for, each with its property's name.
    ///
    /// ```
    /// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
    /// use pentad::records::{Reader, Tree};
    ///
    /// let tree = Reader::new().trees(&b"(;DT[2026-01-02];B[hh])"[..], "")?.next().unwrap()?;
    /// assert_eq!(tree.properties(Tree::ROOT).next(), Some(("DT", "2026-01-02".into())));
    /// # Ok::<(), pentad::records::RecordError>(())
    /// ```
    pub fn properties(&self, node: NodeId) -> impl Iterator<Item = (&str, String)> {
        self.notes(node).filter_map(|note| match note {
            Note::Property(name, value) => Some((name, sgf::unescape(value))),
            _ => None,
        })
    }

    pub(crate) fn add_property(&mut self, node: NodeId, name: &str, text: &str) {
        self.add(node, Note::Property(name, &sgf::escape(text)));
    }

    /// Keeps what a file says of its game and SGF has no name for, as lines of `name:value`. They
    /// are one value, which is all that some parsers take of a property that they do not know.
    pub(crate) fn add_tags(&mut self, tags: &[String]) {
        if !tags.is_empty() {
            self.add_property(Self::ROOT, "TAG", &tags.join("\n"));
        }
    }

    pub(crate) fn add(&mut self, node: NodeId, note: Note) {
        let node = &mut self.nodes[node.index()];
        node.has_edits |= matches!(note, Note::Stone(..));
        self.notes.add(&mut node.notes, note);
    }

    pub(crate) fn notes(&self, node: NodeId) -> impl Iterator<Item = Note<'_>> {
        self.notes.of(self.nodes[node.index()].notes)
    }

    /// The stones that a node sets up, and the points that it clears.
    pub(crate) fn edits(&self, node: NodeId) -> impl Iterator<Item = (Point, Option<Stone>)> {
        let Node { notes, has_edits, .. } = self.nodes[node.index()];
        self.notes.of(if has_edits { notes } else { Chain::default() }).filter_map(
            |note| match note {
                Note::Stone(point, stone) => Some((point, stone)),
                _ => None,
            },
        )
    }

    /// Whether a node changes the stones or the turn other than by a move.
    pub(crate) fn sets_up(&self, node: NodeId) -> bool {
        let turn_before = self.to_move_before(node);
        self.move_at(node).is_none()
            && (self.to_move(node) != turn_before || self.edits(node).next().is_some())
    }
}

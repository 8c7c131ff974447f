use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use super::{
    CENTRE, HEADER_LEN, MAGIC, NEWEST_VERSION, NO_POINT, START, TITLE, TITLE_END, code_of, flag,
};
use crate::printable;
use crate::{Encoding, Loss, Mark, NodeId, Tree, loss::Losses, sgf, tree::Note};
use pentad_game::{Move, Point, Rule};

/// A node of the file that is yet to be written.
struct Entry {
    /// None for a label on a point where no move follows.
    node: Option<NodeId>,
    point: Option<Point>,
    label: Option<String>,
    has_sibling: bool,
}

/// Writes a tree on 15x15 whose moves alternate, and returns what had no place.
pub(crate) fn write(
    tree: &Tree,
    named: Option<Encoding>,
    out: &mut impl Write,
) -> io::Result<Losses> {
    let mut file =
        File { tree, encoding: Encoding::UTF_8, losses: Loss::of_details(tree).collect() };
    match (named, tree.origin.map(|origin| origin.encoding)) {
        (Some(encoding), _) => file.encoding = encoding,
        (None, Some(encoding)) if file.fits(encoding) => file.encoding = encoding,
        (None, origin) => file.losses.extend(origin.map(|_| Loss::Encoding)),
    }
    file.losses.extend((tree.rule() != Rule::Renju).then_some(Loss::Rule));
    let root = Entry { node: Some(Tree::ROOT), point: None, label: None, has_sibling: false };
    let mut pending = file.entries_under(Tree::ROOT);
    // Older programs read only the version without a root, so it is used wherever it can be.
    let needs_root = !matches!(&pending[..], [only] if only.node.and(only.point).map(code_of) == Some(CENTRE))
        || tree.nodes().any(|node| tree.move_at(node) == Some(Move::Pass))
        || file.comment(Tree::ROOT).is_some();
    let mut bytes = [MAGIC, &if needs_root { NEWEST_VERSION } else { [3, 0] }].concat();
    bytes.resize(HEADER_LEN, 0xff);
    if needs_root {
        pending = vec![root];
    } else {
        file.flags(Tree::ROOT, None);
    }
    while let Some(entry) = pending.pop() {
        let children = entry.node.map(|node| file.entries_under(node)).unwrap_or_default();
        file.push_entry(&entry, children.is_empty(), &mut bytes);
        pending.extend(children.into_iter().rev());
        out.write_all(&bytes)?;
        bytes.clear();
    }
    Ok(file.losses)
}

struct File<'a> {
    tree: &'a Tree,
    encoding: Encoding,
    losses: Losses,
}

impl File<'_> {
    fn fits(&self, encoding: Encoding) -> bool {
        let fits = |text: &str| text.is_ascii() || encoding.encode(text).is_some();
        self.tree.nodes().all(|node| {
            self.comment(node).is_none_or(|comment| fits(&comment))
                && self.tree.labels(node).all(|(_, label)| fits(label))
        })
    }

    fn entries_under(&self, parent: NodeId) -> Vec<Entry> {
        let mut labels = BTreeMap::<Point, String>::new();
        for (point, text) in self.tree.labels(parent) {
            let label = labels.entry(point).or_default();
            label.extend([if label.is_empty() { "" } else { "/" }, &printable(text)]);
        }
        let entry = |node, point, label| Entry { node, point, label, has_sibling: true };
        let mut entries = Vec::new();
        for child in self.tree.children(parent) {
            let point = self.tree.move_at(child).and_then(Move::point);
            entries.push(entry(Some(child), point, point.and_then(|point| labels.remove(&point))));
        }
        entries.extend(labels.into_iter().map(|(at, label)| entry(None, Some(at), Some(label))));
        if let Some(last) = entries.last_mut() {
            last.has_sibling = false;
        }
        entries
    }

    fn push_entry(&mut self, entry: &Entry, is_leaf: bool, bytes: &mut Vec<u8>) {
        let comment = entry.node.and_then(|node| self.comment(node));
        let mut flags = entry.node.map_or(flag::NO_STONE, |node| self.flags(node, entry.point));
        for (flag, is_set) in [
            (flag::HAS_SIBLING, entry.has_sibling),
            (flag::IS_LEAF, is_leaf),
            (flag::COMMENT, comment.is_some()),
            (flag::EXTENDED, entry.label.is_some()),
        ] {
            flags |= if is_set { flag } else { 0 };
        }
        bytes.extend([entry.point.map_or(NO_POINT, code_of), flags]);
        bytes.extend(entry.label.iter().flat_map(|_| [0, flag::LABEL]));
        for text in comment.iter().chain(&entry.label) {
            bytes.extend(self.encoding.encode(text).unwrap_or_else(|| {
                self.losses.insert(Loss::Characters);
                self.encoding.0.encode(text).0.into_owned() // Spells them as `&#9679;`.
            }));
            bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
        }
    }

    /// The flags for a node's notes. Those that fit neither a flag nor a text are lost.
    fn flags(&mut self, node: NodeId, point: Option<Point>) -> u8 {
        let mut flags = 0;
        for note in self.tree.notes(node) {
            match note {
                Note::Mark(at, Mark::Cross) if Some(at) == point => flags |= flag::MARKED,
                Note::Property(START, _) => flags |= flag::START,
                Note::Comment(_) | Note::Label(..) | Note::Property(TITLE, _) => {}
                _ => self.losses.extend([Loss::of(note)]),
            }
        }
        flags
    }

    fn comment(&self, node: NodeId) -> Option<String> {
        let titles = self.tree.properties(node).filter(|&(name, _)| name == TITLE);
        let title =
            titles.map(|(_, title)| printable(&title)).reduce(|all, next| all + " " + &next);
        let body = self.tree.comment(node).map(|body| sgf::tame(&body).replace('\n', "\r\n"));
        match (title, body) {
            (None, body) if body.as_ref().is_none_or(|body| !body.contains('\n')) => body,
            (title, body) => Some(format!(
                "{}{TITLE_END}{}",
                title.unwrap_or_default(),
                body.unwrap_or_default()
            )),
        }
    }
}

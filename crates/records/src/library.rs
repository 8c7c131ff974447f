use std::{
    collections::{HashMap, HashSet},
    hash::BuildHasher,
};

use super::{
    Details, Loss, NodeId, RecordError, Tree, loss::Losses, record, renlib, sgf, tree::Note, typed,
};
use pentad_game::{Colour, Move, Point, Setup, Stone, Symmetry};

/// Trees merged into one, in which lines that start alike share their nodes.
///
/// Comments, labels and marks are gathered at the shared nodes. Players, results and dates belong
/// to one game, so they stay only while it is alone. The first tree gives the rule.
///
/// ```
/// # mod pentad { pub use {pentad_game as game, pentad_records as records}; }
/// use pentad::{game::Move, records::{Library, Reader}};
///
/// let mut library = Library::new().joining_mirror_images();
/// for tree in Reader::new().trees(&b"h8 i9 j10 \n h8 g7 f8"[..], "")? {
///     library.add(&tree?)?;
/// }
/// let tree = library.into_tree().unwrap();
/// let fork = tree.find(&Move::parse_line("h8 i9")?).unwrap();
/// assert_eq!(tree.children(fork).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Library {
    joins_mirror_images: bool,
    /// Whether setups become moves and passes, as RenLib has no other way to hold them.
    has_only_moves: bool,
    merged: Option<Merged>,
    /// The details and the root's properties of the only tree so far.
    alone: Option<(Details, Vec<(String, String)>)>,
    /// What is lost if more than one tree is added.
    at_stake: Losses,
    losses: Losses,
}

impl Library {
    /// A library without games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also joins moves that lead to mirror images of one position. What follows the later move is
    /// turned to fit the earlier. A line whose comments name points is never turned, as they would
    /// then be wrong.
    #[must_use]
    pub fn joining_mirror_images(self) -> Self {
        Self { joins_mirror_images: true, ..self }
    }

    pub(super) fn of_moves() -> Self {
        Self { has_only_moves: true, ..Self::default() }
    }

    /// Adds every line of a tree. This fails for another board than the first tree's, and past
    /// [`Reader::MAX_NODES`](super::Reader::MAX_NODES).
    pub fn add(&mut self, tree: &Tree) -> Result<(), RecordError> {
        let is_first = self.merged.is_none();
        let merged = self.merged.get_or_insert_with(|| Merged::like(tree));
        let sizes = [merged.tree.size(), tree.size()];
        if sizes[0] != sizes[1] {
            let cause = format!("boards of {} and {} do not merge", sizes[0], sizes[1]);
            return Err(RecordError::new(cause));
        }
        self.losses.extend((tree.rule() != merged.tree.rule()).then_some(Loss::Rule));
        merged.tree.origin = merged.tree.origin.or(tree.origin);
        let mut about_game = Vec::new();
        // For each node of the tree: where it went, and how it was turned.
        let mut places = Vec::with_capacity(tree.nodes().len());
        let is_fixed = if self.joins_mirror_images { fixed_nodes(tree) } else { Vec::new() };
        let top = (Tree::ROOT, Symmetry::identity(tree.size()));
        for node in tree.nodes() {
            let (parent, turned) = tree.parent(node).map_or(top, |parent| places[parent.index()]);
            let (place, turned) = match Step::to(node, tree) {
                None => (parent, turned),
                Some(step) if self.has_only_moves => {
                    self.losses.extend(tree.sets_up(node).then_some(Loss::Setup));
                    (merged.follow_by_moves(parent, step)?, turned)
                }
                Some(step) if self.joins_mirror_images && !is_fixed[node.index()] => {
                    merged.join(parent, &step, turned)
                }
                Some(step) => (merged.follow(parent, step), turned),
            };
            places.push((place, turned));
            for note in tree.notes(node) {
                match note {
                    Note::Property(name, value) if node == Tree::ROOT && !renlib::keeps(name) => {
                        about_game.push((name.to_owned(), value.to_owned()));
                    }
                    _ => merged.annotate(place, note, turned),
                }
            }
            merged.tree.check_limits(0)?;
        }
        self.at_stake.extend(Loss::of_details(tree));
        self.at_stake.extend((!about_game.is_empty()).then_some(Loss::Properties));
        self.alone = is_first.then(|| (tree.details.clone(), about_game));
        Ok(())
    }

    /// What the merging has left out so far.
    pub fn losses(&self) -> Vec<Loss> {
        let at_stake = self.at_stake.iter().filter(|_| self.alone.is_none());
        self.losses.iter().chain(at_stake).copied().collect::<Losses>().into_iter().collect()
    }

    /// The merged tree, if any was added.
    pub fn into_tree(self) -> Option<Tree> {
        let mut tree = self.merged?.tree;
        let (details, properties) = self.alone.unwrap_or_default();
        tree.details = details;
        properties
            .iter()
            .for_each(|(name, value)| tree.add(Tree::ROOT, Note::Property(name, value)));
        Some(tree)
    }
}

/// For each node, whether a comment on it or after it names a point.
fn fixed_nodes(tree: &Tree) -> Vec<bool> {
    let names_point = |note| match note {
        Note::Comment(text) | Note::Property("N", text) => typed::mentions(text) > 0,
        _ => false,
    };
    let mut is_fixed = vec![false; tree.nodes().len()];
    for node in tree.nodes().filter(|&node| tree.notes(node).any(names_point)) {
        let mut next = Some(node);
        while let Some(node) = next.filter(|node| !is_fixed[node.index()]) {
            is_fixed[node.index()] = true;
            next = tree.parent(node);
        }
    }
    is_fixed
}

/// What leads from a node to its child, and whose turn it then is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    Move(Move, Colour),
    Setup(Box<[(Point, Option<Stone>)]>, Colour),
}

impl Step {
    fn to(node: NodeId, tree: &Tree) -> Option<Self> {
        let to_move = tree.to_move(node);
        match tree.move_at(node) {
            Some(turn) => Some(Self::Move(turn, to_move)),
            None => tree.sets_up(node).then(|| Self::Setup(tree.edits(node).collect(), to_move)),
        }
    }

    /// The image of this step, with a setup's stones in the one order by which it is looked up.
    fn turned(&self, symmetry: Symmetry) -> Self {
        match self {
            &Self::Move(turn, to_move) => Self::Move(symmetry.apply_to_move(turn), to_move),
            Self::Setup(edits, to_move) => {
                let images = edits.iter().map(|&(point, stone)| (symmetry.apply(point), stone));
                let mut images: Box<[_]> = images.collect();
                images.sort_by_key(|&(point, _)| point);
                Self::Setup(images, *to_move)
            }
        }
    }
}

#[derive(Debug)]
struct Merged {
    tree: Tree,
    children: HashMap<(NodeId, Step), NodeId>,
    /// The hash of each note with its node, so that none is added twice.
    notes: HashSet<u64>,
}

impl Merged {
    fn like(tree: &Tree) -> Self {
        let (children, notes) = Default::default();
        Self { tree: Tree::empty(tree.rule(), tree.size()), children, notes }
    }

    /// The child that a step leads to, which is added if it is new.
    fn follow(&mut self, parent: NodeId, step: Step) -> NodeId {
        let key = step.turned(Symmetry::identity(self.tree.size()));
        let tree = &mut self.tree;
        *self.children.entry((parent, key)).or_insert_with(|| match step {
            Step::Move(turn, to_move) => tree.push(parent, Some(turn), to_move),
            Step::Setup(edits, to_move) => {
                let child = tree.push(parent, None, to_move);
                edits.iter().for_each(|&(point, stone)| tree.add(child, Note::Stone(point, stone)));
                child
            }
        })
    }

    /// Like [`follow`](Self::follow) for a turned step, but takes a mirror image if there is one.
    fn join(&mut self, parent: NodeId, step: &Step, turned: Symmetry) -> (NodeId, Symmetry) {
        let is_known = |&map: &Symmetry| self.children.contains_key(&(parent, step.turned(map)));
        let image = || {
            self.tree.children(parent).next()?;
            let position = self.tree.position(parent).ok()?;
            Symmetry::keeping(&position).map(|further| turned.then(further)).find(is_known)
        };
        let turned = Some(turned).filter(is_known).or_else(image).unwrap_or(turned);
        (self.follow(parent, step.turned(turned)), turned)
    }

    /// Like [`follow`](Self::follow), but by moves and passes that alternate.
    fn follow_by_moves(&mut self, node: NodeId, step: Step) -> Result<NodeId, RecordError> {
        let (edits, to_move) = match step {
            Step::Move(_, to_move) if to_move == self.tree.to_move(node) => {
                let after_pass = self.play(node, Move::Pass);
                return Ok(self.follow(after_pass, step));
            }
            Step::Move(..) => return Ok(self.follow(node, step)),
            Step::Setup(edits, to_move) => (edits, to_move),
        };
        let mut setup = Setup::default();
        setup.to_move = to_move;
        for (point, stone) in edits {
            let is_added =
                |&stone: &Stone| stone != Stone::Dead && !self.tree.is_taken(node, point);
            let cause =
                || format!("lib holds only moves, and none changes {point} as a setup does");
            setup.add(point, stone.filter(is_added).ok_or_else(|| RecordError::new(cause()))?);
        }
        let moves = record::as_moves(&setup, self.tree.to_move(node));
        let node = moves.into_iter().fold(node, |node, turn| self.play(node, turn));
        self.annotate(node, renlib::START_NOTE, Symmetry::identity(self.tree.size()));
        Ok(node)
    }

    fn play(&mut self, node: NodeId, turn: Move) -> NodeId {
        self.follow(node, Step::Move(turn, !self.tree.to_move(node)))
    }

    fn annotate(&mut self, node: NodeId, note: Note, turned: Symmetry) {
        let value;
        let note = match note {
            Note::Stone(..) => return,
            Note::Comment(_) => note,
            Note::Label(point, text) => Note::Label(turned.apply(point), text),
            Note::Mark(point, mark) => Note::Mark(turned.apply(point), mark),
            Note::Property(name, old) => {
                value = sgf::turned_value(name, old, self.tree.size(), turned);
                Note::Property(name, &value)
            }
        };
        if self.notes.insert(self.notes.hasher().hash_one((node, note))) {
            self.tree.add(node, note);
        }
    }
}

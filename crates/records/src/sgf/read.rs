//! What the properties of a game's nodes make of a tree.

use super::{
    header::Header,
    syntax::{Property, Scanner, Token, unescape},
    values::{self, Frame, MARKS, STONES},
};
use crate::{NodeId, Reader, RecordError, Tree, error::Warnings, record::bad_move, tree::Note};
use pentad_game::{Colour, GameError, Move, Point, Stone};

pub(super) fn game(
    mut scanner: Scanner,
    given: Reader,
    warnings: &Warnings,
) -> Result<Tree, RecordError> {
    let Header { rule, size, frame } = Header::read(scanner.clone(), given)?;
    let here = Place { node: Tree::ROOT, depth: 0, turn_is_open: Some(Tree::ROOT) };
    let tree = Tree::empty(rule, size);
    let mut draft = Draft {
        tree,
        frame,
        here,
        is_on_trunk: true,
        is_on_main_line: true,
        stones: [0; 2],
        slip: None,
        offsets: vec![0],
    };
    let (mut forks, mut properties) = (Vec::<Place>::new(), Vec::new());
    let mut is_after_node = false;
    while let Some(token) = scanner.token()? {
        let follows_node = std::mem::replace(&mut is_after_node, matches!(token, Token::Node));
        match token {
            Token::Open => {
                draft.is_on_trunk &= forks.is_empty();
                forks.push(draft.here);
            }
            Token::Close => {
                // A first variation without content still ends the main line.
                let here = draft.here.node;
                let is_empty = matches!(forks[..], [_, .., fork] if fork.node == here);
                if is_empty && follows_node && draft.is_on_main_line {
                    let added = draft.descend(None, draft.tree.to_move(here), scanner.offset());
                    added.map_err(|(at, cause)| scanner.error(at, cause))?;
                }
                draft.is_on_main_line = false;
                draft.here = forks.pop().unwrap_or(draft.here);
            }
            Token::Node => {
                properties.clear();
                while let Some(property) = scanner.property()? {
                    if properties.len() == MAX_VALUES {
                        let cause = format!("over the limit of {MAX_VALUES} values in a node");
                        return Err(scanner.error(property.offset, cause));
                    }
                    properties.push(property);
                }
                draft.take_node(&properties).map_err(|(at, cause)| scanner.error(at, cause))?;
            }
        }
    }
    if let Some((at, cause)) = draft.slip.take() {
        warnings
            .add(scanner.error(at, cause).remark("in a variation, such a move reads as a pass"));
    }
    draft.finish().map_err(|(at, cause)| scanner.error(at, cause))
}

const MAX_VALUES: usize = 100_000;

/// An offset in the game, and what is wrong there.
type Fault = (usize, String);

#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    depth: usize,
    /// The setup that did not say whose turn it is, until a move shows it.
    turn_is_open: Option<NodeId>,
}

struct Draft {
    tree: Tree,
    frame: Frame,
    here: Place,
    /// Whether no variation has begun yet.
    is_on_trunk: bool,
    /// Whether no variation has ended yet.
    is_on_main_line: bool,
    /// How many stones of each colour this node has set up.
    stones: [usize; 2],
    /// The first move of a variation that is on no point of the board.
    slip: Option<Fault>,
    /// Where the first nodes stand in the text. The main line is among them.
    offsets: Vec<usize>,
}

impl Draft {
    /// Takes a node's setup, then its move, then its notes, in whatever order they stand.
    fn take_node(&mut self, properties: &[Property]) -> Result<(), Fault> {
        let Some(first) = properties.first() else { return Ok(()) };
        let is_move = |property: &&Property| matches!(&*property.name, "B" | "W");
        let is_setup = |property: &&Property| values::meaning(&STONES, &property.name).is_some();
        let has_move = properties.iter().any(|property| is_move(&property));
        let is_first = self.is_on_trunk && self.here.node == Tree::ROOT;
        let clears =
            properties.iter().any(|property| property.name == "AE") && self.stones != [0; 2];
        if (!has_move || properties.iter().any(|it| is_setup(&it))) && (!is_first || clears) {
            self.descend(None, self.tree.to_move(self.here.node), first.offset)?;
        }
        self.set_up(properties.iter().filter(is_setup))?;
        let stated = properties.iter().find(|it| it.name == "PL" && !it.value.trim().is_empty());
        let turn =
            stated.map(|it| colour(it.value).map_err(|error| (it.offset, error.to_string())));
        let turn = turn.transpose()?;
        if let Some(colour) = turn.filter(|_| !has_move) {
            self.tree.set_turn(self.here.node, colour);
            self.here.turn_is_open = None;
        }
        for property in properties.iter().filter(is_move) {
            self.play(property)?;
        }
        for property in properties.iter().filter(|it| !is_move(it) && !is_setup(it)) {
            self.annotate(property);
            self.check_limits(property.offset)?;
        }
        // Before a move, `PL` only names its player. After one, it can give that side the turn again.
        if let (Some(stated), Some(colour)) = (stated, turn)
            && properties.iter().rfind(is_move).is_some_and(|last| last.offset < stated.offset)
            && colour != self.tree.to_move(self.here.node)
        {
            self.descend(Some(Move::Pass), colour, stated.offset)?;
        }
        Ok(())
    }

    fn descend(&mut self, turn: Option<Move>, to_move: Colour, at: usize) -> Result<(), Fault> {
        self.here.node = self.tree.push(self.here.node, turn, to_move);
        self.here.depth += 1;
        self.stones = [0; 2];
        if self.offsets.len() <= Reader::MAX_DEPTH {
            self.offsets.push(at);
        }
        self.check_limits(at)
    }

    fn check_limits(&self, at: usize) -> Result<(), Fault> {
        self.tree.check_limits(self.here.depth).map_err(|error| (at, error.to_string()))
    }

    fn set_up<'a>(
        &mut self,
        properties: impl Iterator<Item = &'a Property<'a>>,
    ) -> Result<(), Fault> {
        let (node, before) = (self.here.node, self.tree.to_move_before(self.here.node));
        let mut is_changed = false;
        for property in properties.filter(|property| !property.value.trim().is_empty()) {
            let stone = values::meaning(&STONES, &property.name).flatten();
            let points = self.points(property.value).map_err(|cause| (property.offset, cause))?;
            for point in points.into_iter().filter(|_| stone.is_some() || node != Tree::ROOT) {
                self.tree.add(node, Note::Stone(point, stone));
                if let Some(Stone::Live(colour)) = stone {
                    self.stones[colour as usize] += 1;
                }
            }
            if node == Tree::ROOT {
                self.offsets[0] = property.offset;
            }
            is_changed = true;
            self.check_limits(property.offset)?;
        }
        let is_stated = node == Tree::ROOT && self.here.turn_is_open.is_none();
        if is_changed && !is_stated {
            let is_one_ahead = self.stones[before as usize] == self.stones[!before as usize] + 1;
            self.tree.set_turn(node, if is_one_ahead { !before } else { before });
            self.here.turn_is_open = Some(node);
        }
        Ok(())
    }

    fn play(&mut self, property: &Property) -> Result<(), Fault> {
        let mover = if property.name == "B" { Colour::Black } else { Colour::White };
        let value = property.value.trim();
        let point = (!self.frame.is_pass(value)).then(|| self.point(value)).transpose();
        let point = point.or_else(|cause| {
            let fault = (property.offset, format!("move {}: {cause}", self.here.depth + 1));
            if self.is_on_main_line {
                return Err(fault);
            }
            self.slip.get_or_insert(fault);
            Ok(None)
        })?;
        let turn = point.map_or(Move::Pass, Move::Play);
        // Only the first move after a setup speaks for it, and for the notes in between.
        if let Some(setup) = self.here.turn_is_open.take() {
            let waiting: Vec<_> = self.tree.descendants(setup).take(self.here.depth + 2).collect();
            let is_first = waiting.last() == Some(&self.here.node)
                && waiting.is_sorted_by(|&parent, &node| self.tree.parent(node) == Some(parent));
            for node in waiting.into_iter().filter(|_| is_first) {
                self.tree.set_turn(node, mover);
            }
        }
        self.descend(Some(turn), !mover, property.offset)
    }

    fn annotate(&mut self, property: &Property) {
        let (node, name) = (self.here.node, &*property.name);
        let label = || {
            let (point, text) = property.value.split_once(':')?;
            Some((self.point(point.trim()).ok()?, unescape(text)))
        };
        if name == "C" {
            self.tree.add_comment(node, &unescape(property.value));
        } else if let Some((point, text)) = (name == "LB").then(label).flatten() {
            self.tree.add_label(node, point, &text);
        } else if let Some(mark) = values::meaning(&MARKS, name)
            && let Ok(points) = self.points(property.value)
        {
            points.into_iter().for_each(|point| self.tree.add_mark(node, point, mark));
        } else if name != "PL" && !(self.is_on_trunk && self.take_detail(property)) {
            self.tree.add(node, Note::Property(name, property.value));
        }
    }

    /// Takes what is said of the whole game, and tells whether the property was such.
    fn take_detail(&mut self, property: &Property) -> bool {
        let (name, value) = (&*property.name, property.value.trim());
        let details = &mut self.tree.details;
        let slot = match name {
            "FF" | "GM" | "CA" | "SZ" | "AP" => return true,
            "RU" | "RE" => {
                // The file's own words are kept where they say more than ours would.
                let is_ours = if name == "RE" {
                    details.outcome = values::outcome(value);
                    details.outcome.map(values::result) == Some(value)
                } else {
                    value.parse::<u64>().is_ok()
                        || value.eq_ignore_ascii_case(self.tree.rule().name())
                };
                if !is_ours && !value.is_empty() {
                    self.tree.add(Tree::ROOT, Note::Property(name, property.value));
                }
                return true;
            }
            "PB" => &mut details.black,
            "PW" => &mut details.white,
            "EV" => &mut details.event,
            "GC" => &mut details.reason,
            // c-gomoku-cli gives the reason in TE, which elsewhere rates a move with a number.
            "TE" if value.parse::<u8>().is_err() && !value.is_empty() => &mut details.reason,
            _ => return false,
        };
        let joined =
            [slot.take(), property.text()].into_iter().flatten().reduce(|a, b| a + "\n" + &b);
        *slot = joined;
        true
    }

    fn point(&self, value: &str) -> Result<Point, String> {
        self.on_board(self.frame.point(value)?)
    }

    fn points(&self, value: &str) -> Result<Vec<Point>, String> {
        self.frame.points(value.trim())?.into_iter().map(|point| self.on_board(point)).collect()
    }

    fn on_board(&self, point: Point) -> Result<Point, String> {
        let size = self.tree.size();
        let error = || format!("{}; is the size right?", GameError::OffBoard(point, size));
        if size.contains(point) { Ok(point) } else { Err(error()) }
    }

    fn finish(mut self) -> Result<Tree, Fault> {
        let (record, position) =
            self.tree.replay(self.tree.end(), |_, _| ()).map_err(|(node, error)| {
                let earlier = self.tree.main_line().take_while(|&other| other <= node);
                let cause = match self.tree.move_at(node) {
                    Some(_) => {
                        bad_move(earlier.filter_map(|it| self.tree.move_at(it)).count(), &error)
                    }
                    None => error.to_string(),
                };
                (self.offsets.get(node.index()).copied().unwrap_or_default(), cause)
            })?;
        let is_stated = self.tree.properties(Tree::ROOT).any(|(name, _)| name == "RE");
        if !is_stated && !self.tree.has_variations() {
            self.tree.details.outcome =
                self.tree.details.outcome.or_else(|| record.shown_by(&position));
        }
        Ok(self.tree)
    }
}

fn colour(value: &str) -> Result<Colour, GameError> {
    match value.trim() {
        "1" => Ok(Colour::Black),
        "2" => Ok(Colour::White),
        name => name.parse(),
    }
}

//! Games and positions as commands take them: moves, stones, files, or `-`.

mod position;
mod source;

use std::{num::NonZero, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pentad_core::game::{Colour, GameError, Move, Point, Rule, Setup, Size, parse_moves};
use pentad_records::{Encoding, FileFormat, NodeId, Tree};
use source::FileNotes;

use crate::{NoteSink, name, opening_name::spell_out, played::each_played, spaced};

/// Where games come from, which of them are meant, and which position in each.
#[derive(Clone, Default)]
pub struct Input {
    /// Files, typed moves, or `-` for standard input.
    pub sources: Vec<PathBuf>,
    /// In place of sources: lists of Black's stones, and of White's.
    pub stones: [Vec<String>; 2],
    /// Who is to move, unless the stones or the file say.
    pub to_move: Option<Colour>,
    /// The one game to take, from 1.
    pub game: Option<NonZero<usize>>,
    /// The moves that lead to the node meant, in place of the main line.
    pub path: Option<String>,
    /// The moves to take of the line, in place of all.
    pub after: Option<usize>,
    /// In place of the files' own.
    pub rule: Option<Rule>,
    /// Likewise.
    pub size: Option<Size>,
    /// Likewise.
    pub encoding: Option<Encoding>,
    /// Whether a bad game of a collection is named and passed over.
    pub skip_bad: bool,
    /// Hears of what is doubtful or skipped.
    pub notes: NoteSink,
}

/// A game that was asked for.
pub(crate) struct Chosen {
    /// Its number among all the sources' games, from 1.
    pub number: usize,
    pub tree: Tree,
    /// Where `--path` leads, if it was given.
    pub node: Option<NodeId>,
    /// None for stones from the command line, and for a match's games.
    pub format: Option<FileFormat>,
}

impl Input {
    /// Hands over the games meant, one at a time and one at least. Without a source, that is the setup.
    pub(crate) fn each_game(&self, mut visit: impl FnMut(Chosen) -> Result<()>) -> Result<()> {
        self.each_game_or_fault(|game| visit(game?))
    }

    /// Likewise, but also hands over why a game or a file cannot be read, and goes on.
    fn each_game_or_fault(
        &self,
        mut visit: impl FnMut(Result<Chosen>) -> Result<()>,
    ) -> Result<()> {
        let path = self.path.as_deref().map(moves_in).transpose().context("--path")?;
        let (mut count, mut chosen, mut nearest) = (0, 0, None);
        let mut offer = |game: Result<(usize, Tree, Option<FileFormat>)>| {
            let Ok((number, mut tree, format)) = game else {
                chosen += 1;
                return game.map(drop).or_else(|fault| visit(Err(fault)));
            };
            if let Some(colour) = self.to_move.filter(|_| tree.end() == Tree::ROOT) {
                tree.give_turn(Tree::ROOT, colour);
            }
            let node = path.as_ref().map(|path| tree.find(path));
            if let (Some(path), Some(None)) = (&path, node) {
                nearest = nearest.take().max(Some(dead_end(&tree, path)));
                return Ok(());
            }
            chosen += 1;
            visit(Ok(Chosen { number, tree, node: node.flatten(), format }))
        };
        if self.sources.is_empty() {
            count += 1;
            offer(Ok((count, Tree::new(&self.setup()?)?, None)))?;
        }
        let wanted = self.game.map(NonZero::get);
        let mut notes = FileNotes::new(self.notes);
        for source in &self.sources {
            if let Some(file) = source::match_results(source) {
                each_played(file, name(source), |tree| {
                    count += usize::from(tree.is_ok());
                    match tree.and_then(|tree| self.on_its_board(tree)) {
                        Ok(_) if wanted.is_some_and(|wanted| wanted != count) => Ok(()),
                        tree => offer(tree.map(|tree| (count, tree, None))),
                    }
                })?;
                continue;
            }
            let mut trees = match self.open(source) {
                Ok(trees) => trees,
                Err(fault) => {
                    offer(Err(fault))?;
                    continue;
                }
            };
            let format = trees.format();
            while Some(count) != wanted
                && let Some(tree) = trees.next()
            {
                count += 1;
                let is_other_game = wanted.is_some_and(|wanted| wanted != count);
                if is_other_game && tree.as_ref().err().is_none_or(|error| error.game().is_some()) {
                    continue;
                }
                if let Some(tree) = self.unless_bad(tree, source, format).transpose() {
                    offer(tree.map(|tree| (count, tree, Some(format))))?;
                }
            }
            notes.take(source, &trees);
        }
        notes.finish();
        let wanted = wanted.unwrap_or_default();
        ensure!(wanted <= count || chosen > 0, "there is no game {wanted}: the last is {count}");
        match nearest {
            _ if chosen > 0 => Ok(()),
            Some((_, dead_end)) => bail!("--path: {dead_end}"),
            None => bail!("no game is left without the bad ones"),
        }
    }

    /// A referee has seen a match's games, so no option replaces their rule or size.
    fn on_its_board(&self, tree: Tree) -> Result<Tree> {
        let (rule, size) = (tree.rule(), tree.size());
        ensure!(self.allows(rule, size), "this game was played under {rule}, size {size}");
        Ok(tree)
    }

    fn setup(&self) -> Result<Setup> {
        let points = |lists: &[String]| -> Result<Vec<Point>, GameError> {
            parse_moves(&lists.join(",").replace([';', '，', '、'], ","))
        };
        let mut setup = Setup::new(self.rule.unwrap_or_default(), self.size.unwrap_or_default());
        setup.black = points(&self.stones[0]).context("--black")?;
        setup.white = points(&self.stones[1]).context("--white")?;
        setup.check()?;
        let (black, white) = (setup.black.len(), setup.white.len());
        setup.to_move = self.to_move.or(setup.turn_by_count()).with_context(|| {
            format!("{black} black and {white} white stones: say who is to move, with --to-move")
        })?;
        Ok(setup)
    }
}

pub(crate) fn moves_in(text: &str) -> Result<Vec<Move>, GameError> {
    let moves = spell_out(text, Size::default());
    let text = moves.as_deref().unwrap_or(text);
    if text.eq_ignore_ascii_case("empty") { Ok(Vec::new()) } else { Move::parse_line(text) }
}

/// How many moves of a path the tree has, and what it has in place of the next.
fn dead_end(tree: &Tree, path: &[Move]) -> (usize, String) {
    let found = |length| Some((length, tree.find(&path[..length])?));
    let (length, node) = (0..path.len()).map_while(found).last().unwrap_or((0, Tree::ROOT));
    let others: Vec<_> = tree.children(node).filter_map(|child| tree.move_at(child)).collect();
    let place = match length {
        0 => "at the start".to_owned(),
        _ => format!("after {}", spaced(&path[..length])),
    };
    let instead = match others.len() {
        0 => "where the line ends".to_owned(),
        count => format!("only {}", spaced(&others[..count.min(30)])),
    };
    (length, format!("there is no {} {place}, {instead}", path[length]))
}

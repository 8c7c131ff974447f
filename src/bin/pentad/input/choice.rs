//! Which games of the sources are meant, and which node in each.

use std::{num::NonZero, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pentad::{
    game::{Colour, GameError, Move, Point, Setup, parse_moves},
    records::{FileFormat, NodeId, Tree},
};

use super::source::{self, FileNotes, ReadArgs};
use crate::options::GameOptions;

#[derive(clap::Args)]
pub struct ChoiceArgs {
    /// Black's stones in a setup, such as h8,i9
    #[arg(long, value_name = "POINTS")]
    black: Vec<String>,
    /// White's stones in a setup
    #[arg(long, value_name = "POINTS")]
    white: Vec<String>,
    /// Who is to move, black or white [default: as the stones or the file say]
    #[arg(long, value_name = "SIDE")]
    pub to_move: Option<Colour>,
    /// Which game to take from a file of several, from 1
    #[arg(long, value_name = "N")]
    pub game: Option<NonZero<usize>>,
    /// Take the node that these moves lead to in a tree, such as h8i9 [default: the main line]
    #[arg(long, value_name = "MOVES")]
    pub path: Option<String>,
    #[command(flatten)]
    pub read: ReadArgs,
}

/// A game that was asked for.
pub struct Chosen {
    pub tree: Tree,
    /// Where `--path` leads, if it was given.
    pub node: Option<NodeId>,
    /// None for stones from the command line.
    pub format: Option<FileFormat>,
}

impl ChoiceArgs {
    pub fn has_stones(&self) -> bool {
        !self.black.is_empty() || !self.white.is_empty()
    }

    /// Hands over the games meant, one at a time and one at least. Without a source, that is the
    /// setup in the options.
    pub fn each_game(
        &self,
        sources: &[PathBuf],
        options: GameOptions,
        mut visit: impl FnMut(Chosen) -> Result<()>,
    ) -> Result<()> {
        let path = self.path.as_deref().map(moves_in).transpose().context("--path")?;
        let (mut count, mut chosen, mut nearest) = (0, 0, None);
        let mut offer = |mut tree: Tree, format| {
            if let Some(colour) = self.to_move.filter(|_| tree.end() == Tree::ROOT) {
                tree.give_turn(Tree::ROOT, colour);
            }
            let node = path.as_ref().map(|path| tree.find(path));
            if let (Some(path), Some(None)) = (&path, node) {
                nearest = nearest.take().max(Some(dead_end(&tree, path)));
                return Ok(());
            }
            chosen += 1;
            visit(Chosen { tree, node: node.flatten(), format })
        };
        if sources.is_empty() {
            count += 1;
            offer(Tree::new(&self.setup(options)?)?, None)?;
        }
        let (reader, wanted) = (self.read.reader(options), self.game.map(NonZero::get));
        let mut notes = FileNotes::default();
        for source in sources {
            let mut trees = source::open(source, reader.diagram_turn(self.to_move))?;
            let format = trees.format();
            while Some(count) != wanted
                && let Some(tree) = trees.next()
            {
                count += 1;
                let is_other_game = wanted.is_some_and(|wanted| wanted != count);
                if is_other_game && tree.as_ref().err().is_none_or(|error| error.game().is_some()) {
                    continue;
                }
                if let Some(tree) = self.read.unless_bad(tree, source, format)? {
                    offer(tree, Some(format))?;
                }
            }
            notes.take(source, &trees);
        }
        notes.finish();
        let wanted = wanted.unwrap_or_default();
        ensure!(wanted <= count, "there is no game {wanted}: the last is {count}");
        match nearest {
            _ if chosen > 0 => Ok(()),
            Some((_, dead_end)) => bail!("--path: {dead_end}"),
            None => bail!("no game is left without the bad ones"),
        }
    }

    fn setup(&self, options: GameOptions) -> Result<Setup> {
        let points = |lists: &[String]| -> Result<Vec<Point>, GameError> {
            parse_moves(&lists.join(",").replace([';', '，', '、'], ","))
        };
        let mut setup =
            Setup::new(options.rule.unwrap_or_default(), options.size.unwrap_or_default());
        setup.black = points(&self.black).context("--black")?;
        setup.white = points(&self.white).context("--white")?;
        setup.check()?;
        let (black, white) = (setup.black.len(), setup.white.len());
        setup.to_move = self.to_move.or(setup.turn_by_count()).with_context(|| {
            format!("{black} black and {white} white stones: say who is to move, with --to-move")
        })?;
        Ok(setup)
    }
}

fn moves_in(text: &str) -> Result<Vec<Move>, GameError> {
    if text.eq_ignore_ascii_case("empty") { Ok(Vec::new()) } else { Move::parse_line(text) }
}

/// How many moves of a path the tree has, and what it has in place of the next.
fn dead_end(tree: &Tree, path: &[Move]) -> (usize, String) {
    let found = |length| Some((length, tree.find(&path[..length])?));
    let (length, node) = (0..path.len()).map_while(found).last().unwrap_or((0, Tree::ROOT));
    let spaced = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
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

//! Positions and games as commands take them: moves, stones, a file, or `-`.

mod choice;
mod guard;
mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Arg, Id, builder::Resettable};
use pentad::{
    game::Move,
    records::{FileFormat, Record, Tree},
};

pub use choice::{ChoiceArgs, Chosen};
pub use guard::{check_board, save};
pub use source::{ReadArgs, name, note};

use crate::options::GameOptions;

/// One position, from anywhere.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// Moves such as h8i9 ("empty" for none), a game file, a diagram, or - for standard input
    #[arg(value_name = "POSITION")]
    #[arg(required_unless_present_any = STONES, conflicts_with_all = STONES)]
    pub source: Option<PathBuf>,
    #[command(flatten)]
    pub choice: ChoiceArgs,
    /// Take the position after this many moves [default: all of them]
    #[arg(long, value_name = "N")]
    pub after: Option<usize>,
    #[command(flatten)]
    pub options: GameOptions,
}

/// The options that give a position in place of a source.
pub const STONES: [&str; 2] = ["black", "white"];

/// For `mut_arg("source", …)`, in a command that also runs without a position.
pub fn optional(source: Arg) -> Arg {
    source.required_unless_present(Resettable::<Id>::Reset)
}

impl PositionArgs {
    /// Whether any position was given.
    pub fn is_given(&self) -> bool {
        self.source.is_some() || self.choice.has_stones()
    }

    pub fn is_stdin(&self) -> bool {
        self.source.as_deref() == Some(Path::new("-"))
    }

    /// The one game meant, up to the move meant. `Record::position` gives its position.
    pub fn record(&self) -> Result<Record> {
        self.line_in(self.only_game()?)
    }

    /// Like [`record`](Self::record), for a command whose position is [`optional`].
    pub fn record_if_given(&self) -> Result<Option<Record>> {
        let ChoiceArgs { to_move, game, path, .. } = &self.choice;
        let needs_one =
            to_move.is_some() || game.is_some() || path.is_some() || self.after.is_some();
        ensure!(
            self.is_given() || !needs_one,
            "--game, --path, --after and --to-move need a position"
        );
        self.is_given().then(|| self.record()).transpose()
    }

    /// Like [`record`](Self::record), but every game of a file unless `--game` chose one.
    pub fn records(&self) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        self.choice.each_game(self.source.as_slice(), self.options, |game| {
            records.push(self.line_in(game)?);
            Ok(())
        })?;
        Ok(records)
    }

    /// The one game meant, as its file has it and as [`record`](Self::record) gives it.
    pub fn tree(&self) -> Result<(Tree, Record)> {
        let game = self.only_game()?;
        Ok((game.tree.clone(), self.line_in(game)?))
    }

    fn only_game(&self) -> Result<Chosen> {
        let (mut first, mut count) = (None, 0);
        self.choice.each_game(self.source.as_slice(), self.options, |game| {
            first.get_or_insert(game);
            count += 1;
            Ok(())
        })?;
        let source = self.source.as_deref().map(name).unwrap_or_default();
        ensure!(count == 1, "{source} holds {count} games: choose one with --game");
        first.context("no game found")
    }

    fn line_in(&self, Chosen { tree, node, format }: Chosen) -> Result<Record> {
        let mut record = tree.record_at(node.unwrap_or_else(|| tree.end()))?;
        record.start().check()?;
        // Scripts count an SGF setup's stones as moves, wherever a game could have played them so.
        if format == Some(FileFormat::Sgf) && record.setup.is_some() && record.passes.is_empty() {
            record = record.clone().in_turns().filter(Record::is_plain_game).unwrap_or(record);
        }
        self.after.map_or(Ok(()), |after| rewind(&mut record, after))?;
        if self.choice.to_move.is_some_and(|colour| colour != record.to_move()) {
            record.push(Move::Pass);
        }
        Ok(record)
    }
}

fn rewind(record: &mut Record, moves: usize) -> Result<()> {
    let count = record.moves.len();
    ensure!(moves <= count, "--after {moves} is past the game's end, at move {count}");
    if moves < count {
        record.moves.truncate(moves);
        record.passes.retain(|&before| before <= moves);
        record.comments.retain(|&number, _| number <= moves);
        (record.outcome, record.reason) = (record.position()?.outcome(), None);
    }
    Ok(())
}

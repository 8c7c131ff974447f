//! The options that give a position: moves, stones, a file, or `-`.

use std::{num::NonZero, path::PathBuf};

use clap::{Arg, Id, builder::Resettable};
use pentad::{
    game::{Colour, Outcome},
    records::Encoding,
};
use pentad_app::{Fault, FilterOptions, GameFilter, input::Input};

use crate::options::GameOptions;

/// One position, from anywhere.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// Moves such as h8i9 ("empty" for none), an opening such as kagetsu, a game file, a diagram, or - for standard input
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
    to_move: Option<Colour>,
    /// Which game to take from a file of several, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Take the node that these moves lead to in a tree, such as h8i9 [default: the main line]
    #[arg(long, value_name = "MOVES")]
    path: Option<String>,
    #[command(flatten)]
    read: ReadArgs,
}

/// How to read game files.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct ReadArgs {
    /// The files' text encoding, such as gbk or windows-1251 [default: their own]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Name each bad game of a collection, and go on without it
    #[arg(long)]
    skip_bad: bool,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Only the games of a player whose name has these words; give it twice for a pair
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only the games that the first --player won
    #[arg(long, requires = "player", conflicts_with = "lost")]
    won: bool,
    /// Only the games that the first --player lost
    #[arg(long, requires = "player")]
    lost: bool,
    /// Only the games under this rule, such as renju, or opening rule, such as taraguchi
    #[arg(long, value_name = "RULE")]
    only_rule: Option<String>,
    /// Only the games that black or white won, or that ended in a draw
    #[arg(long)]
    result: Option<Outcome>,
    /// Only the games that open with these stones, in any order or mirror image, or with a named
    /// opening such as kagetsu
    #[arg(long, value_name = "MOVES")]
    opens_with: Option<String>,
}

impl FilterArgs {
    pub fn filter(&self) -> Result<Option<GameFilter>, Fault> {
        let Self { player, won, lost, only_rule, result, opens_with } = self.clone();
        FilterOptions { player, won, lost, only_rule, result, opens_with }.filter()
    }
}

impl PositionArgs {
    pub fn input(&self) -> Input {
        Input { after: self.after, ..self.choice.input(self.source.as_slice(), self.options) }
    }
}

impl ChoiceArgs {
    pub fn input(&self, sources: &[PathBuf], options: GameOptions) -> Input {
        let (sources, stones) = (sources.into(), [self.black.clone(), self.white.clone()]);
        let (to_move, game, path) = (self.to_move, self.game, self.path.clone());
        Input { sources, stones, to_move, game, path, ..self.read.input(options) }
    }
}

impl ReadArgs {
    pub fn input(self, options: GameOptions) -> Input {
        Input { encoding: self.encoding, skip_bad: self.skip_bad, ..options.input() }
    }
}

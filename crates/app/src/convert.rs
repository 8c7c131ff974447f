//! Cutting, merging and filtering game files, and unfolding a strategy into lines.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::{Context, Result, anyhow, ensure};
use pentad_core::game::Position;
use pentad_records::{FileFormat, Library, Loss, Tree, Writer};
use pentad_strategy::Strategy;

use crate::{
    GameFilter, NoteSink,
    input::{Chosen, Input, moves_in},
};

/// Games on their way into another file.
pub struct Conversion {
    /// The games, or one strategy.
    pub input: Input,
    /// Picks among the games.
    pub filter: Option<GameFilter>,
    /// Whether all games become one tree, in which mirror images are joined.
    pub merges: bool,
    /// Whether every line of a tree becomes a game.
    pub splits_lines: bool,
}

impl Conversion {
    /// Gives everything to a writer of this format, and notes what that drops.
    pub fn write(&self, format: FileFormat, mut writer: Writer<impl Write>) -> Result<()> {
        let (Input { rule, size, notes, .. }, mut count) = (&self.input, 0);
        let mut write = |tree: &Tree| {
            count += 1;
            let advice = match format {
                FileFormat::Sav if count > 1 => "; --game picks one",
                _ => "",
            };
            writer.write(tree).map_err(|error| match error.kind() {
                io::ErrorKind::InvalidInput => anyhow!("game {count}: {error}{advice}"),
                _ => error.into(),
            })
        };
        let takes_trees = matches!(format, FileFormat::Sgf | FileFormat::Lib) && !self.splits_lines;
        match &self.strategy()? {
            Some((strategy, start)) if takes_trees => write(&strategy.to_tree(start)?),
            Some((strategy, start)) => strategy.each_line(start, |game| write(&Tree::from(game))),
            None => self.each_tree(|tree| match self.splits_lines {
                true => self.each_line(tree, &mut write),
                false => write(tree),
            }),
        }?;
        let mut losses = writer.finish()?;
        // Whoever gave the rule or the size knows it.
        losses.retain(|&loss| {
            !(loss == Loss::Rule && rule.is_some() || loss == Loss::Size && size.is_some())
        });
        note_losses(*notes, format_args!("writing {format}"), &losses);
        if losses.contains(&Loss::Variations) {
            notes.say("sgf and lib keep variations, and --lines writes each as a game");
        }
        if format == FileFormat::Psq && count > 1 {
            notes.say("Piskvork reads only a file's first game; --game picks one");
        }
        Ok(())
    }

    /// The strategy that is to be unfolded, if one is given, and the position to start from.
    fn strategy(&self) -> Result<Option<(Strategy, Position)>> {
        let found = self.input.sources.iter().find_map(|path| Strategy::in_file(path).transpose());
        let Some(strategy) = found.transpose()? else { return Ok(None) };
        let Input { game, to_move, .. } = self.input;
        let picks_games = self.filter.is_some() || game.is_some() || to_move.is_some();
        ensure!(
            self.input.sources.len() == 1 && !picks_games,
            "a strategy is converted on its own, and only --path picks a part of it"
        );
        self.input.check_strategy(strategy.root())?;
        let mut start = strategy.root().clone();
        let path = self.input.path.as_deref().map(moves_in).transpose().context("--path")?;
        if let Some(path) = path.filter(|path| !path.is_empty()) {
            start = start.start().position()?;
            path.into_iter().try_for_each(|turn| start.make(turn)).context("--path")?;
            let winner = strategy.root().to_move();
            ensure!(start.to_move() == winner, "--path must end with {winner} to move");
        }
        Ok(Some((strategy, start)))
    }

    /// Hands over each line of a tree. Reading has checked only the main one.
    fn each_line(&self, tree: &Tree, mut visit: impl FnMut(&Tree) -> Result<()>) -> Result<()> {
        for line in tree.leaves().map(|leaf| tree.branch(leaf)) {
            let Err(error) = line.position(line.end()) else {
                visit(&line)?;
                continue;
            };
            let moves = line.main_line().filter_map(|node| line.move_at(node));
            let moves: String = moves.map(|turn| turn.to_string()).collect();
            let fault = format!("the line {moves}: {error}");
            ensure!(self.input.skip_bad, "{fault}\nnote: --skip-bad goes on without it");
            self.input.notes.say(format_args!("skipped {fault}"));
        }
        Ok(())
    }

    /// Hands over the games that pass the filters, cut and merged as asked.
    fn each_tree(&self, mut visit: impl FnMut(&Tree) -> Result<()>) -> Result<()> {
        let mut library = Library::new().joining_mirror_images();
        let (mut seen, mut passed) = (0, 0);
        self.input.each_game(|Chosen { mut tree, node, .. }| {
            seen += 1;
            if self.filter.as_ref().is_some_and(|filter| !filter.accepts(&tree)) {
                return Ok(());
            }
            passed += 1;
            if let Some(node) = node {
                tree = tree.branch(node);
            }
            if let Some(colour) = self.input.to_move {
                tree.give_turn(tree.end(), colour);
            }
            if self.merges { Ok(library.add(&tree)?) } else { visit(&tree) }
        })?;
        ensure!(passed > 0, "none of the {seen} games passes the filters");
        if passed < seen {
            self.input.notes.say(format_args!("{passed} of {seen} games pass the filters"));
        }
        note_losses(self.input.notes, "merging", &library.losses());
        library.into_tree().map_or(Ok(()), |tree| visit(&tree))
    }
}

/// Says what was dropped, if anything was.
pub fn note_losses(notes: NoteSink, cause: impl Display, losses: &[Loss]) {
    if !losses.is_empty() {
        let names: Vec<_> = losses.iter().map(Loss::to_string).collect();
        notes.say(format_args!("{cause} drops {}", names.join(", ")));
    }
}

//! The positions that an input names.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use pentad_core::{
    game::{Move, Position, Rule, Size},
    opening::OpeningRule,
};
use pentad_records::{Record, Tree};

use super::{Chosen, Input};
use crate::{
    GameFilter,
    analysis::{Game, as_moves},
    book::list_boards,
    name,
    render::leads_to,
};

impl Input {
    /// Whether any position was given.
    pub fn is_given(&self) -> bool {
        !self.sources.is_empty() || self.stones.iter().any(|lists| !lists.is_empty())
    }

    /// Whether it reads standard input.
    pub fn is_stdin(&self) -> bool {
        self.sources.iter().any(|source| source == Path::new("-"))
    }

    /// The empty board that the rule and the size name.
    pub fn empty_board(&self) -> Position {
        Position::new(self.rule.unwrap_or_default(), self.size.unwrap_or_default())
    }

    /// Whether this rule and size are the ones that were asked for, if any.
    pub fn allows(&self, rule: Rule, size: Size) -> bool {
        self.rule.is_none_or(|it| it == rule) && self.size.is_none_or(|it| it == size)
    }

    /// Refuses a strategy for another rule or board.
    pub fn check_strategy(&self, root: &Position) -> Result<()> {
        let (rule, size) = (root.rule(), root.size());
        ensure!(self.allows(rule, size), "this strategy is for {rule}, size {size}");
        Ok(())
    }

    /// Under one of renju's opening rules, makes renju the default.
    pub fn default_to_opening(&mut self, opening: Option<OpeningRule>) {
        self.rule = self.rule.or(opening.and_then(crate::opening::rule_for));
    }

    /// Gives typed moves the rule and size of a book, and fails if several of its `boards` fit.
    pub fn default_to_book(&mut self, mut boards: Vec<(Rule, Size)>) -> Result<()> {
        boards.retain(|&(rule, size)| self.allows(rule, size));
        boards.dedup();
        match boards[..] {
            _ if self.is_stdin() || self.sources.iter().any(|source| source.is_file()) => {}
            [] => {}
            [(rule, size)] => (self.rule, self.size) = (Some(rule), Some(size)),
            _ => bail!("the book has {}: choose with --rule and --size", list_boards(&boards)),
        }
        Ok(())
    }

    /// The one game meant, up to the move meant.
    pub fn record(&self) -> Result<Record> {
        self.line_in(&self.only_game()?)
    }

    /// The position after that game.
    pub fn position(&self) -> Result<Position> {
        Ok(self.record()?.position()?)
    }

    /// Like [`position`](Self::position), for a command that also runs without one.
    pub fn position_if_given(&self) -> Result<Option<Position>> {
        let Self { to_move, game, path, after, .. } = self;
        let needs_one = to_move.is_some() || game.is_some() || path.is_some() || after.is_some();
        ensure!(
            self.is_given() || !needs_one,
            "--game, --path, --after and --to-move need a position"
        );
        self.is_given().then(|| self.position()).transpose()
    }

    /// Like [`record`](Self::record), but every game of a file unless `game` chose one.
    pub fn records(&self) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        self.each_game(|game| self.line_in(&game).map(|record| records.push(record)))?;
        Ok(records)
    }

    /// The one game meant, and its file's tree for an analysis to be added to.
    pub fn record_and_tree(&self) -> Result<(Record, Tree)> {
        self.with_tree(self.game_of(self.only_game()?)?)
    }

    /// Hands over each game meant that passes the filter, or why a game or a file cannot be read.
    /// Gives the number of games that did not pass.
    pub fn each_passing(
        &self,
        filter: Option<&GameFilter>,
        mut visit: impl FnMut(Result<Game>) -> Result<()>,
    ) -> Result<usize> {
        let mut refused = 0;
        self.each_game_or_fault(|game| match game {
            Ok(game) if filter.is_some_and(|filter| !filter.accepts(&game.tree)) => {
                refused += 1;
                Ok(())
            }
            game => visit(game.and_then(|game| self.game_of(game))),
        })?;
        Ok(refused)
    }

    fn game_of(&self, game: Chosen) -> Result<Game> {
        Ok(Game { record: self.line_in(&game)?, number: game.number, tree: game.tree })
    }

    /// A game's line, and a tree of it for an analysis to be added to.
    pub fn with_tree(&self, Game { record, mut tree, .. }: Game) -> Result<(Record, Tree)> {
        if !leads_to(&tree, &record.position()?)? {
            if tree.has_variations() {
                let cause = "its position is not reached by moves alone";
                self.notes.say(format_args!("the file's variations are left out, as {cause}"));
            }
            tree = Tree::try_from(&record)?;
        }
        Ok((record, tree))
    }

    fn only_game(&self) -> Result<Chosen> {
        let (mut first, mut count) = (None, 0);
        self.each_game(|game| {
            first.get_or_insert(game);
            count += 1;
            Ok(())
        })?;
        let source = self.sources.first().map(|source| name(source)).unwrap_or_default();
        ensure!(count == 1, "{source} holds {count} games: choose one with --game");
        first.context("no game found")
    }

    fn line_in(&self, Chosen { tree, node, format, .. }: &Chosen) -> Result<Record> {
        let mut record = tree.record_at(node.unwrap_or_else(|| tree.end()))?;
        record.start().check()?;
        record = as_moves(record, *format);
        self.after.map_or(Ok(()), |after| rewind(&mut record, after))?;
        if self.to_move.is_some_and(|colour| colour != record.to_move()) {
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

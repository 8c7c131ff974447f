//! The game as a controller builds it. It knows nothing of fives, so it may move out of turn, to set
//! stones up, and after the end.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use pentad_core::game::{Colour, Move, Outcome, Position, Rule, Setup};
use pentad_records::{Reader, picture::Diagram};

use super::syntax::{COLUMNS, fits};
use crate::name;

pub struct Game {
    start: Setup,
    moves: Vec<(Colour, Move)>,
    position: Position,
    /// How the game ended. Later moves do not change it.
    result: Option<Outcome>,
    /// Whether the last stone is on a forbidden point. As in a tournament, playing on forgives it.
    ends_in_foul: bool,
}

impl Game {
    pub fn new(start: Setup) -> Result<Self> {
        ensure!(fits(start.size), "a board in GTP is at most {0}x{0}", COLUMNS.len());
        let position = start.position()?;
        Ok(Self {
            start,
            moves: Vec::new(),
            result: position.game_result(),
            ends_in_foul: false,
            position,
        })
    }

    /// The main line of a file's first game, up to so many moves. `rule` replaces the file's own.
    pub fn load(path: &Path, rule: Option<Rule>, moves: usize) -> Result<Self> {
        // Reading a pipe or a device might never end.
        ensure!(path.is_file(), "{} is not a file", name(path));
        let tree =
            Reader::new().rule(rule).open_trees(path)?.next().context("it has no game")??;
        let end = tree.record()?.position()?;
        let mut game = Self::new(end.start())?;
        for turn in end.history().into_iter().take(moves) {
            game.record(game.position.to_move(), turn)?;
        }
        Ok(game)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn result(&self) -> Option<Outcome> {
        self.result.or(self.ends_in_foul.then_some(Outcome::Win(Colour::White)))
    }

    pub fn is_foul(&self, colour: Colour, turn: Move) -> bool {
        colour == Colour::Black
            && turn.point().is_some_and(|point| self.position.is_forbidden(point))
    }

    /// The stones, with `colour` to move.
    pub fn position_for(&self, colour: Colour) -> Position {
        let mut position = self.position.clone();
        if position.to_move() != colour {
            position.pass();
        }
        position
    }

    /// An error changes nothing.
    pub fn play(&mut self, colour: Colour, turn: Move) -> Result<()> {
        ensure!(
            self.moves.len() < Reader::MAX_DEPTH,
            "a game has at most {} moves",
            Reader::MAX_DEPTH
        );
        self.record(colour, turn).ok().context("that point is taken, or off the board")
    }

    fn record(&mut self, colour: Colour, turn: Move) -> Result<()> {
        let mut position = self.position_for(colour);
        position.make(turn)?;
        // A five on the way to a setup ends nothing: it may yet be sealed, or grow too long.
        let is_in_turn = colour == self.position.to_move();
        let sets_up = !is_in_turn && turn != Move::Pass;
        self.result = self.result.filter(|_| !sets_up).or_else(|| position.game_result());
        if turn != Move::Pass {
            self.ends_in_foul = is_in_turn && self.is_foul(colour, turn);
        }
        self.position = position;
        self.moves.push((colour, turn));
        Ok(())
    }

    pub fn without_last_move(&self) -> Result<Self> {
        let (_, earlier) = self.moves.split_last().context("cannot undo")?;
        Self::replay(self.start.clone(), earlier)
    }

    pub fn under(&self, rule: Rule) -> Result<Self> {
        let mut start = self.start.clone();
        start.rule = rule;
        Self::replay(start, &self.moves)
    }

    fn replay(start: Setup, moves: &[(Colour, Move)]) -> Result<Self> {
        let mut game = Self::new(start)?;
        moves.iter().try_for_each(|&(colour, turn)| game.record(colour, turn))?;
        Ok(game)
    }

    /// Pentad's diagram, between GTP's letters.
    pub fn diagram(&self) -> String {
        let size = self.position.size();
        let letters = COLUMNS.chars().take(size.width().into());
        let letters: String = letters.flat_map(|letter| [' ', letter]).collect();
        let text = Diagram::new(&self.position).text();
        let rows = Vec::from_iter(text.lines().skip(1).take(size.height().into())).join("\n");
        format!("\n  {letters}\n{rows}\n  {letters}")
    }
}

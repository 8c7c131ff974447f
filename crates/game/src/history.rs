//! How a position came about: the setup that it started from, and the moves and passes since.

use super::{Colour, GameError, Move, Point, Position, Setup, Stone};

impl Position {
    /// Plays a stone or passes.
    pub fn make(&mut self, turn: Move) -> Result<(), GameError> {
        match turn {
            Move::Play(point) => return self.play(point),
            Move::Pass => self.pass(),
        }
        Ok(())
    }

    /// The setup from which [`history`](Self::history) leads here.
    ///
    /// It reaches up to the last stone that was [placed](Self::place) out of turn.
    ///
    /// ```
    /// # mod pentad { pub use pentad_game as game; }
    /// use pentad::game::{Move, Setup, parse_moves};
    ///
    /// let mut setup = Setup::default();
    /// setup.white = parse_moves("h8 i8")?;
    /// let mut position = setup.position()?;
    /// position.pass();
    /// position.play("j8".parse()?)?;
    /// assert_eq!((position.start(), position.history()), (setup, Move::parse_line("pass j8")?));
    /// # Ok::<(), pentad::game::GameError>(())
    /// ```
    pub fn start(&self) -> Setup {
        let history = self.history();
        let played = history.iter().filter_map(|turn| turn.point()).count();
        let to_move =
            if history.len().is_multiple_of(2) { self.to_move() } else { !self.to_move() };
        self.setup_of(&self.moves()[..self.moves().len() - played], to_move)
    }

    /// The moves and passes since the [`start`](Self::start), by each side in turn.
    pub fn history(&self) -> Vec<Move> {
        let mut turns = self.turns();
        let movers = [!self.to_move(), self.to_move()].into_iter().cycle();
        let in_turn = turns.iter().rev().zip(movers).take_while(|&(turn, mover)| {
            turn.point().is_none_or(|point| self.stone(point) == Some(Stone::Live(mover)))
        });
        turns.split_off(turns.len() - in_turn.count())
    }

    /// Whether [`moves`](Self::moves) tells the whole story: the sides took turns from the empty
    /// board, Black first, and neither passed.
    pub fn is_plain_game(&self) -> bool {
        let history = self.history();
        history.len() == self.moves().len()
            && !history.contains(&Move::Pass)
            && self.to_move() == Colour::after(history.len())
    }

    pub(super) fn setup_of(&self, points: &[Point], to_move: Colour) -> Setup {
        let mut setup = Setup { to_move, ..Setup::new(self.rule(), self.size()) };
        let mut points = points.to_vec();
        points.sort_unstable();
        for point in points {
            setup.add(point, self.stone(point).expect("only taken points are listed"));
        }
        setup
    }
}

//! One game between two brains, judged by the bare rules.

use std::time::Duration;

use pentad_core::{
    game::{Colour, Point, Position, Size},
    opening::{Action, Opening},
};
use pentad_results::{
    Fixture, GameClock, MatchConditions, OpeningSource, PlayedGame, Termination, Thought, excerpt,
};

use super::brain::{ChildBrain, Halt, Reply};

/// A brain at the board.
struct Player<'a> {
    entrant: usize,
    brain: &'a mut ChildBrain,
    clock: GameClock,
    opening_ms: Vec<u32>,
}

/// How a game ended.
struct GameEnd {
    winner: Option<Colour>,
    ending: Termination,
    detail: String,
}

/// A halt in the dialogue with the player of this colour.
type Blamed = (Colour, Halt);

/// A game in progress.
pub struct Referee<'a> {
    conditions: &'a MatchConditions,
    fixture: Fixture,
    /// Black, then White.
    players: [Player<'a>; 2],
    position: Position,
    opening: usize,
    thoughts: Vec<Thought>,
}

impl<'a> Referee<'a> {
    /// Seats the brains, which come in the fixture's order, at the position after the opening.
    pub fn new(
        conditions: &'a MatchConditions,
        fixture: Fixture,
        brains: [&'a mut ChildBrain; 2],
        position: Position,
    ) -> Self {
        let clock = |entrant| GameClock::new(conditions.limits_of(entrant));
        let [first, second] = brains;
        let players =
            [(fixture.seats[0], first), (fixture.seats[1], second)].map(|(entrant, brain)| {
                Player { entrant, brain, clock: clock(entrant), opening_ms: Vec::new() }
            });
        let opening = position.moves().len();
        Self { conditions, fixture, players, position, opening, thoughts: Vec::new() }
    }

    /// Plays the game. `None` if the tournament was stopped first.
    pub fn play(mut self) -> Option<PlayedGame> {
        let verdict = match self.set_up().and_then(|()| self.play_moves()) {
            Ok(verdict) => verdict,
            Err((colour, Halt::Fault(ending, detail))) => {
                GameEnd { winner: Some(!colour), ending, detail }
            }
            Err((_, Halt::Stopped)) => return None,
        };
        Some(self.record(verdict))
    }

    fn set_up(&mut self) -> Result<(), Blamed> {
        for (colour, player) in Colour::BOTH.into_iter().zip(&mut self.players) {
            player.brain.new_game(self.conditions).map_err(|halt| (colour, halt))?;
        }
        if self.is_swap2() { self.play_swap2() } else { Ok(()) }
    }

    fn is_swap2(&self) -> bool {
        self.conditions.openings == OpeningSource::Swap2
    }

    fn play_swap2(&mut self) -> Result<(), Blamed> {
        let mut opening = Opening::swap2_from(self.conditions.rule, self.conditions.size, &[])
            .expect("swap2 fits every board");
        while let Some(seat) = opening.to_act() {
            let (actor, black) = (opening.colour(seat), opening.seat(Colour::Black));
            let action = self.ask_action(actor).map_err(|halt| (actor, halt))?;
            let said = excerpt(&action.to_string());
            opening
                .apply(action)
                .map_err(|error| (actor, illegal(format!("\"{said}\": {error}"))))?;
            if opening.seat(Colour::Black) != black {
                self.players.reverse();
            }
            self.position = opening.position().clone();
            self.opening = self.position.moves().len();
        }
        Ok(())
    }

    fn ask_action(&mut self, actor: Colour) -> Result<Action, Halt> {
        let Player { brain, clock, opening_ms, .. } = &mut self.players[actor as usize];
        let before = clock.spent;
        let reply = brain.ask_swap2(&self.position, clock)?;
        opening_ms.push(whole_ms(clock.spent - before));
        match reply {
            Reply::Points(points, _) => points
                .into_iter()
                .map(|at| locate(at, self.conditions.size))
                .collect::<Result<_, _>>()
                .map(Action::Place),
            _ => Ok(Action::Swap),
        }
    }

    fn play_moves(&mut self) -> Result<GameEnd, Blamed> {
        while !self.is_drawn() {
            let mover = self.position.to_move();
            if let Some(verdict) = self.play_move().map_err(|halt| (mover, halt))? {
                return Ok(verdict);
            }
        }
        Ok(GameEnd { winner: None, ending: Termination::Draw, detail: String::new() })
    }

    fn play_move(&mut self) -> Result<Option<GameEnd>, Halt> {
        let mover = self.position.to_move();
        let Player { brain, clock, .. } = &mut self.players[mover as usize];
        let (point, thought) = ask_point(brain, &self.position, clock)?;
        if mover == Colour::Black && self.position.is_forbidden(point) {
            let detail = format!("{point} is forbidden");
            let was_forced = self.position.free_points().any(|at| self.position.wins(at, !mover));
            let ending = if was_forced { Termination::Forbidden } else { Termination::Illegal };
            return Ok(Some(GameEnd { winner: Some(!mover), ending, detail }));
        }
        self.position.play(point).map_err(illegal)?;
        self.thoughts.push(thought);
        let five =
            || GameEnd { winner: Some(mover), ending: Termination::Five, detail: String::new() };
        Ok(self.position.wins(point, mover).then(five))
    }

    /// For a position that nobody has won.
    fn is_drawn(&self) -> bool {
        self.conditions.draw_after.is_some_and(|limit| self.position.moves().len() >= limit)
            || self.position.game_result().is_some()
    }

    fn record(mut self, GameEnd { winner, ending, detail }: GameEnd) -> PlayedGame {
        let [black, white] = self.players.each_ref().map(|player| player.entrant);
        let first = if black == self.fixture.seats[0] { Colour::Black } else { Colour::White };
        let clocks = self.players.each_ref().map(|player| player.clock);
        PlayedGame {
            round: self.fixture.round,
            black,
            white,
            offered_by: self.is_swap2().then_some(first),
            winner,
            ending,
            detail,
            opening: self.opening,
            moves: self.position.moves().to_vec(),
            turns: clocks.map(|clock| clock.turns),
            spent_ms: clocks.map(|clock| whole_ms(clock.spent)),
            thoughts: Some(self.thoughts),
            peak_memory: self.players.each_mut().map(|player| player.brain.take_peak_memory()),
            opening_ms: self.players.map(|player| player.opening_ms),
        }
    }
}

/// Asks for a move, which must be one point on the board.
pub fn ask_point(
    brain: &mut ChildBrain,
    position: &Position,
    clock: &mut GameClock,
) -> Result<(Point, Thought), Halt> {
    match brain.ask_move(position, clock)? {
        Reply::Points(points, claim) if points.len() == 1 => {
            Ok((locate(points[0], position.size())?, Thought { ms: whole_ms(clock.latest), claim }))
        }
        _ => Err(illegal("the reply is not one point")),
    }
}

pub fn locate([x, y]: [i64; 2], size: Size) -> Result<Point, Halt> {
    let point = || Point::new(x.try_into().ok()?, y.try_into().ok()?);
    point()
        .filter(|&point| size.contains(point))
        .ok_or_else(|| illegal(format_args!("{x},{y} is off the board")))
}

fn whole_ms(time: Duration) -> u32 {
    (time.as_secs_f64() * 1000.0).round() as u32
}

fn illegal(detail: impl ToString) -> Halt {
    Halt::Fault(Termination::Illegal, detail.to_string())
}

//! The commands that search: an analysis until the next line, and a move.

use std::{
    io::Write,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use pentad_core::{
    engine::Control,
    game::{Colour, Move, Outcome, Position},
};

use super::{
    Gtp,
    analysis::{Dialect, Watch},
    syntax::{Command, vertex_name},
};
use crate::{
    Limits,
    analysis::{SearchOptions, SearchResult},
    service::STACK_BYTES,
};

/// For a move, where neither the options nor a clock set a limit.
const TIME: Duration = Duration::from_secs(2);

struct Job {
    position: Position,
    limits: Limits,
    options: SearchOptions,
    control: Control,
}

impl<W: Write> Gtp<W> {
    /// Streams until the next line of input. Once the game is over, there is nothing to stream.
    pub(super) fn analyze(&mut self, command: &mut Command, dialect: Dialect) -> Result<String> {
        let watch = self.begin_stream(command, dialect)?;
        let position = self.game.position_for(watch.colour);
        let only = watch.only(&position);
        if self.result_for(&position).is_some() || only.as_ref().is_some_and(Vec::is_empty) {
            while !self.inbox.stirs_within(watch.interval) {}
            return Ok(String::new());
        }
        let only = only.unwrap_or_default();
        let options = SearchOptions { lines: Some(watch.lines), only, ..SearchOptions::default() };
        // A search without any limit would go on to confirm its claims after it is stopped.
        let limits = Limits::default().or_time(Duration::from_secs(30 * 86_400));
        self.search(
            &Job { position, limits, options, control: Control::new() },
            Some(&watch),
            true,
        )?;
        Ok(String::new())
    }

    pub(super) fn genmove_analyze(
        &mut self,
        command: &mut Command,
        dialect: Dialect,
    ) -> Result<String> {
        let watch = self.begin_stream(command, dialect)?;
        Ok(format!("play {}\n", self.genmove(watch.colour, Some(&watch))?))
    }

    fn begin_stream(&mut self, command: &mut Command, dialect: Dialect) -> Result<Watch> {
        let to_move = self.game.position().to_move();
        let watch = Watch::parse(&mut command.words, dialect, to_move, self.options.lines)?;
        self.is_streaming = true;
        say(&mut self.output, &format!("={}\n", command.id))?;
        Ok(watch)
    }

    pub(super) fn genmove(&mut self, colour: Colour, watch: Option<&Watch>) -> Result<String> {
        let began = Instant::now();
        let Some(turn) = self.choose(colour, watch)? else { return Ok(name(None)) };
        self.game.play(colour, turn)?;
        self.clocks[colour as usize].iter_mut().for_each(|clock| clock.charge(began.elapsed()));
        Ok(name(Some(turn)))
    }

    /// The move, or none to resign. That is how the loser tells a Go program of the five.
    pub(super) fn choose(&mut self, colour: Colour, watch: Option<&Watch>) -> Result<Option<Move>> {
        let position = self.game.position_for(colour);
        let only = watch.and_then(|watch| watch.only(&position));
        let result = self.result_for(&position);
        if result.is_some() || only.as_ref().is_some_and(Vec::is_empty) {
            return Ok((result != Some(Outcome::Win(!colour))).then_some(Move::Pass));
        }
        let (mut limits, control) = (self.options.limits, Control::new());
        if let Some(mut clock) = self.clocks[colour as usize].map(|clock| clock.for_engine()) {
            clock.turn = clock.turn.into_iter().chain(limits.time).min();
            limits.time = clock.turn.or(clock.left.map(|left| left / 4));
            control.set_clock(clock);
        }
        let only = only.unwrap_or_default();
        let options = SearchOptions { only, ..self.options.level.options(self.options.seed) };
        let job = Job { position, limits: limits.or_time(TIME), options, control };
        Ok(Some(self.search(&job, watch, false)?.lines[0].variation.point().into()))
    }

    /// Black may also be out of moves where it is asked out of turn.
    fn result_for(&self, position: &Position) -> Option<Outcome> {
        self.game.result().or_else(|| position.game_result())
    }

    /// Searches on a thread, and repeats the latest news at each of the watcher's intervals.
    fn search(
        &mut self,
        job: &Job,
        watch: Option<&Watch>,
        until_input: bool,
    ) -> Result<SearchResult> {
        let Self { session, inbox, output, .. } = self;
        let latest = Mutex::new(None);
        let news = || latest.lock().unwrap_or_else(PoisonError::into_inner);
        let mut hear = |result: &SearchResult| *news() = watch.map(|it| it.describe(result) + "\n");
        let (working, done) = mpsc::channel::<()>();
        let work = move || {
            let _working = working;
            let Job { position, limits, options, control } = job;
            let result = session.search(position, *limits, options, control, Some(&mut hear));
            result.inspect(|result| {
                if until_input {
                    hear(result)
                }
            })
        };
        thread::scope(|scope| {
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            let interval = watch.map_or(Duration::MAX, |watch| watch.interval);
            let (mut is_over, mut said) = (false, Ok(()));
            while !is_over && said.is_ok() {
                is_over = match until_input {
                    true => inbox.stirs_within(interval),
                    false => done.recv_timeout(interval) != Err(RecvTimeoutError::Timeout),
                };
                // Once the next command is there, the GUI may already show another position.
                let line = news().clone().filter(|_| !(is_over && until_input));
                said = line.map_or(Ok(()), |line| say(output, &line));
            }
            job.control.stop();
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            said?;
            Ok(result?)
        })
    }
}

/// What [`Gtp::choose`] gave.
pub(super) fn name(choice: Option<Move>) -> String {
    choice.map_or("resign".into(), |turn| turn.point().map_or("pass".into(), vertex_name))
}

pub(super) fn say(output: &mut impl Write, text: &str) -> std::io::Result<()> {
    output.write_all(text.as_bytes()).and_then(|()| output.flush())
}

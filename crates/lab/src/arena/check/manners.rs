//! Trials of the protocol: what a brain answers, and what else it prints.

use std::time::{Duration, Instant};

use anyhow::Result;
use pentad_results::{MatchConditions, commands};

use super::{Examiner, Grade, Setback, Trial, require};
use crate::arena::{
    League,
    brain::{DEAF_TIME, Process, Reply, SET_UP_TIME, silence},
    referee::locate,
};

impl Examiner<'_> {
    /// Returns whether the brain takes this board.
    pub(super) fn try_start(&mut self, league: League) -> Result<bool> {
        let (mut process, began) = (self.spawn()?, Instant::now());
        let started = self.start(&mut process, league);
        self.start_up = self.start_up.max(began.elapsed());
        Ok(self.note(Some(league), "answers START with OK", Grade::Failure, started).is_some())
    }

    /// The judge waits for no `OK`, opens with `BOARD`, and charges the start to the first move.
    /// Returns whether the brain moves.
    pub(super) fn try_judges_opening(&mut self, league: League) -> Result<bool> {
        let conditions = self.conditions(league)?;
        let lines =
            format!("{}\n{}\nBOARD\nDONE", commands::start(league.size()), options(&conditions));
        let limits = league.limits(self.check.tolerance_ms);
        let most = Duration::from_millis(limits.turn_ms.unwrap_or(0) + limits.tolerance_ms);
        let time = most.min(2 * self.start_up + self.patience());
        let mut process = self.spawn()?;
        process.send(&lines);
        let moved = await_move(&mut process, "BOARD", time, league);
        let trial = "moves on an empty BOARD that follows START at once";
        if self.note(None, trial, Grade::Failure, moved).is_none() {
            return Ok(false);
        }
        let once = moves_no_more(&mut process);
        self.note(None, "gives one move for one command", Grade::Failure, once);
        Ok(true)
    }

    /// What other managers rely on.
    pub(super) fn try_manners(&mut self, league: League) -> Result<()> {
        let (mut process, time) = (self.spawn()?, self.patience());
        if let Err(setback) = self.start(&mut process, league) {
            self.note::<()>(Some(league), "starts every time", Grade::Failure, Err(setback));
            return Ok(());
        }
        let is_about = |reply: &Reply| matches!(reply, Reply::About { .. });
        let about = exchange(&mut process, "ABOUT", time, is_about);
        let has_about = self.note(None, "answers ABOUT", Grade::Warning, about).is_some();

        process.send(&options(&self.conditions(league)?));
        if has_about {
            let silent = exchange(&mut process, "ABOUT", time, is_about);
            self.note(None, "takes its options without an error", Grade::Warning, silent);
        }
        process.send("BEGIN");
        let moved = await_move(&mut process, "BEGIN", time, league);
        // No time may pass between the move and this command.
        let heard = (moved.is_ok() && has_about).then(|| {
            process.send("ABOUT");
            await_reply(&mut process, "ABOUT", time, is_about)
        });
        self.note(None, "answers BEGIN with a move", Grade::Warning, moved);
        if let Some(heard) = heard {
            self.note(None, "hears a command right after its own move", Grade::Warning, heard);
        }
        std::thread::sleep(DEAF_TIME);

        let is_answer = |reply: &Reply| matches!(reply, Reply::Ok | Reply::Error(_));
        let restarted = exchange(&mut process, "RESTART", time, is_answer);
        self.note(None, "answers RESTART", Grade::Warning, restarted);
        let refused = exchange(&mut process, "NONSENSE", time, |it| matches!(it, Reply::Error(_)));
        self.note(None, "answers an unknown command with UNKNOWN", Grade::Warning, refused);
        if self.stop.is_stopped() {
            return Ok(());
        }
        process.send("END");
        let exits = require(process.wait_for_exit(time).is_some(), || {
            format!("it still ran after {time:.1?}, and a manager kills it")
        });
        self.note(None, "exits on END", Grade::Warning, exits);
        let stray = process.stray_line();
        let tidy = require(stray.is_none(), || {
            format!("Piskvork would take {} for a reply", stray.unwrap_or_default())
        });
        self.note(None, "prints only lines of the protocol", Grade::Warning, tidy);
        Ok(())
    }

    fn spawn(&self) -> Result<Process> {
        Process::of(&self.check.brain, &self.stop)
    }

    fn start(&self, process: &mut Process, league: League) -> Trial {
        let time = SET_UP_TIME + Duration::from_millis(self.check.tolerance_ms);
        exchange(process, &commands::start(league.size()), time, |reply| *reply == Reply::Ok)
    }
}

fn options(conditions: &MatchConditions) -> String {
    let left = conditions.limits.game_ms.unwrap_or(0);
    format!("INFO {}\nINFO time_left {left}", conditions.info_for(0).join("\nINFO "))
}

/// Sends a command, and waits for the reply that it wants.
fn exchange(
    process: &mut Process,
    command: &str,
    time: Duration,
    wanted: fn(&Reply) -> bool,
) -> Trial {
    process.send(command);
    await_reply(process, command, time, wanted)
}

fn await_reply(
    process: &mut Process,
    command: &str,
    time: Duration,
    wanted: fn(&Reply) -> bool,
) -> Trial {
    let mut left = time;
    loop {
        match process.receive(&mut left)? {
            Some(reply) if wanted(&reply) => return Ok(()),
            Some(Reply::Error(text)) => return Err(Setback::Wrong(format!("it said \"{text}\""))),
            Some(_) => {}
            None => return Err(silence(command, time, None).into()),
        }
    }
}

/// Waits for one point on the board. Like the judge, it skips any other line.
fn await_move(process: &mut Process, command: &str, time: Duration, league: League) -> Trial {
    let (mut left, mut error) = (time, None);
    loop {
        match process.receive(&mut left)? {
            Some(Reply::Points(points, _)) if points.len() == 1 => {
                return Ok(locate(points[0], league.size()).map(drop)?);
            }
            Some(Reply::Error(text)) => error = Some(text),
            Some(_) => {}
            None => {
                return Err(match process.stray_line().filter(|_| error.is_none()) {
                    Some(line) => Setback::Wrong(format!("no x,y came in {time:.1?}, only {line}")),
                    None => silence(command, time, error).into(),
                });
            }
        }
    }
}

fn moves_no_more(process: &mut Process) -> Trial {
    let mut time = 3 * DEAF_TIME;
    while let Some(reply) = process.receive(&mut time)? {
        require(!matches!(reply, Reply::Points(..)), || {
            "it printed a second point, which the judge takes for its next move".into()
        })?;
    }
    Ok(())
}

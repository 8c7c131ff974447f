//! The games to work on, read on a thread of their own while earlier ones are reviewed.

use std::{
    iter,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow};
use pentad::engine::Control;
use pentad_app::{GameFilter, analysis::Game, input::Input};

/// The games that wait for a core.
const AHEAD: usize = 4;
/// How soon a stop is noticed while standard input is silent.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// Each game, or why one or a whole file cannot be read. There is one item at least.
pub struct Games(Receiver<Result<Game>>);

impl Games {
    pub fn read(input: Input, filter: Option<GameFilter>) -> Self {
        let (sender, games) = mpsc::sync_channel(AHEAD);
        thread::spawn(move || {
            let mut passed = 0;
            let read = AssertUnwindSafe(|| {
                input.each_passing(filter.as_ref(), |game| {
                    passed += usize::from(game.is_ok());
                    sender.send(game).map_err(|_| anyhow!("no more games are wanted"))
                })
            });
            // A panic on this thread must not pass for the end of the input.
            let refused = catch_unwind(read)
                .unwrap_or_else(|_| Err(anyhow!("the rest of the input: Pentad failed on it")));
            let fault = match refused {
                Ok(0) => return,
                Ok(refused) if passed == 0 => {
                    anyhow!("none of the {refused} games passes the filters")
                }
                Ok(refused) => {
                    let seen = passed + refused;
                    return input
                        .notes
                        .say(format_args!("{passed} of {seen} games pass the filters"));
                }
                Err(fault) => fault,
            };
            let _ = sender.send(Err(fault));
        });
        Self(games)
    }

    /// The first two items, which tell one game from many.
    pub fn first_two(&self) -> Vec<Result<Game>> {
        self.0.iter().take(2).collect()
    }

    /// The other items, up to a stop.
    pub fn rest(self, control: &Control) -> impl Iterator<Item = Result<Game>> + Send {
        iter::from_fn(move || {
            while !control.is_stopped() {
                match self.0.recv_timeout(WATCH_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) => {}
                    item => return item.ok(),
                }
            }
            None
        })
    }
}

//! Gives each request a handler, so that neither a quick request nor another tab waits for a search.

use std::{
    sync::{Condvar, Mutex, PoisonError},
    time::Duration,
};

use anyhow::Result;
use pentad_app::{Handler, Request};
use pentad_core::engine::Control;

/// A page cancels one search as it asks for the next, which is worth waiting for the warm engine.
const PATIENCE: Duration = Duration::from_millis(250);

type NewHandler = Box<dyn Fn() -> Result<Handler> + Send + Sync>;

pub struct Engines {
    quick: Mutex<Handler>,
    /// The one that thought last, while it is idle.
    warm: Mutex<Option<Handler>>,
    returned: Condvar,
    new_handler: NewHandler,
}

impl Engines {
    pub fn new(new_handler: NewHandler) -> Result<Self> {
        let (quick, warm) = (Mutex::new(new_handler()?), Mutex::new(Some(new_handler()?)));
        Ok(Self { quick, warm, returned: Condvar::new(), new_handler })
    }

    /// As [`Handler::answer`].
    pub fn answer(
        &self,
        request: Request,
        control: &Control,
        say: &mut dyn FnMut(String),
    ) -> String {
        if !request.thinks() {
            let mut quick = self.quick.lock().unwrap_or_else(PoisonError::into_inner);
            return quick.answer(request, control, say);
        }
        let mut handler = match self.take_warm().map_or_else(&self.new_handler, Ok) {
            Ok(handler) => handler,
            Err(error) => return request.fail(error),
        };
        let answer = handler.answer(request, control, say);
        // One that was only made to be cancelled must not push out the warm one.
        self.warm.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(handler);
        self.returned.notify_one();
        answer
    }

    fn take_warm(&self) -> Option<Handler> {
        let warm = self.warm.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.returned.wait_timeout_while(warm, PATIENCE, |warm| warm.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.take()
    }
}

//! Gives each request a session, so that neither a quick request nor another tab waits for a search.

use std::{
    sync::{Condvar, Mutex, PoisonError},
    time::Duration,
};

use pentad_app::{Session, service::Request};
use pentad_core::engine::Control;

/// A page cancels one search as it asks for the next, which is worth waiting for the warm engine.
const PATIENCE: Duration = Duration::from_millis(250);

type NewSession = Box<dyn Fn() -> Session + Send + Sync>;

pub struct Engines {
    quick: Mutex<Session>,
    /// The one that thought last, while it is idle.
    warm: Mutex<Option<Session>>,
    returned: Condvar,
    new_session: NewSession,
}

impl Engines {
    pub fn new(new_session: NewSession) -> Self {
        let (quick, warm) = (Mutex::new(new_session()), Mutex::new(Some(new_session())));
        Self { quick, warm, returned: Condvar::new(), new_session }
    }

    /// As [`Session::answer`].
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
        let mut session = self.take_warm().unwrap_or_else(&self.new_session);
        let answer = session.answer(request, control, say);
        // One that was only made to be cancelled must not push out the warm one.
        self.warm.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(session);
        self.returned.notify_one();
        answer
    }

    fn take_warm(&self) -> Option<Session> {
        let warm = self.warm.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.returned.wait_timeout_while(warm, PATIENCE, |warm| warm.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.take()
    }
}

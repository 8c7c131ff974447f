//! Requests and answers in JSON, the same behind standard input, HTTP and WebAssembly.
//!
//! [`Request::parse`] reads one, and [`Session::answer`] gives any number of lines of progress and
//! one final line. `schema.json` is made from the types that `tasks.rs` lists.

mod fields;
mod files;
mod lines;
mod packed;
mod reviews;
#[cfg(test)]
mod schema;
mod tasks;
#[cfg(test)]
mod tests;
mod tree;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fields::Fields;
#[cfg(not(target_family = "wasm"))]
pub(crate) use lines::next_line;
pub use lines::serve;
use pentad_core::engine::Control;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tasks::RequestedTask;

use crate::{Fault, Session};

/// The version of the interface. New tasks and fields leave it as it is.
pub const VERSION: u32 = 1;
/// The longest request.
pub const MAX_REQUEST_BYTES: usize = 64 << 20;
/// The JSON Schema of all requests and answers.
pub const SCHEMA: &str = include_str!("../../schema.json");
/// The stack for a thread that answers: the search and the solver recurse deeply.
pub const STACK_BYTES: usize = 32 << 20;

/// A request, read and checked as far as its form goes.
pub struct Request {
    id: Option<Id>,
    task: RequestedTask,
    wants_progress: bool,
}

/// The caller's name for a request, which every answer to it repeats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number or a string")]
enum Id {
    Number(serde_json::Number),
    Text(String),
}

/// Read before all else, so that any other fault can be answered by name.
#[derive(Deserialize, JsonSchema)]
struct Name {
    id: Option<Id>,
}

#[derive(Deserialize, JsonSchema)]
struct Header {
    /// The version of the interface that the caller was written for.
    version: Option<u32>,
    task: String,
    /// `false` leaves out all answers but the last.
    progress: Option<bool>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Answer<T> {
    Progress(T),
    Result(T),
    Error(T),
}

impl<T: Serialize> Answer<T> {
    /// One object, without a line break.
    fn line(self, id: Option<&Id>) -> String {
        #[derive(Serialize)]
        struct Line<'a, T> {
            id: Option<&'a Id>,
            #[serde(flatten)]
            answer: Answer<T>,
        }
        serde_json::to_string(&Line { id, answer: self }).expect("every key is a string")
    }
}

impl Request {
    /// Reads a request, or gives the final line that refuses it.
    pub fn parse(json: &[u8]) -> Result<Self, String> {
        let mut id = None;
        match read(json, &mut id) {
            Ok((task, wants_progress)) => Ok(Self { id, task, wants_progress }),
            Err(fault) => Err(Answer::Error(fault).line(id.as_ref())),
        }
    }

    /// Whether it may keep a session busy for long. No other should wait behind such a one.
    pub fn thinks(&self) -> bool {
        self.task.thinks()
    }
}

fn read(json: &[u8], id: &mut Option<Id>) -> Result<(RequestedTask, bool), Fault> {
    if json.len() > MAX_REQUEST_BYTES {
        let limit = MAX_REQUEST_BYTES >> 20;
        return Err(Fault::bad(format_args!("the request is over the limit of {limit} MiB")));
    }
    let mut fields = Fields::parse(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json))?;
    *id = fields.take::<Name>()?.id;
    let Header { version, task, progress } = fields.take()?;
    if let Some(version) = version.filter(|&version| version != VERSION) {
        let cause = format!("this Pentad knows version {VERSION}, not {version}");
        return Err(Fault::in_field("version", cause));
    }
    let task = RequestedTask::take(&task, &mut fields)?;
    fields.finish().map(|()| (task, progress != Some(false)))
}

impl Session {
    /// Gives `say` any lines of progress, and returns the final line. `control` cancels.
    pub fn answer(
        &mut self,
        request: Request,
        control: &Control,
        say: &mut dyn FnMut(String),
    ) -> String {
        let Request { id, task, wants_progress } = request;
        let answer = catch_unwind(AssertUnwindSafe(|| {
            Fault::if_stopped(control)?;
            task.run(self, control, id.as_ref(), wants_progress.then_some(say))
        }));
        let answer = answer.unwrap_or_else(|_| {
            *self = Self::new(self.settings().clone(), self.knowledge.clone());
            Err(Fault::failed("Pentad has a bug: please report this request"))
        });
        answer.unwrap_or_else(|fault| Answer::Error(fault).line(id.as_ref()))
    }
}

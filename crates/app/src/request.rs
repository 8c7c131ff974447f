//! A request, read and checked as far as its form goes.

use serde::Deserialize;

use crate::{
    MAX_REQUEST_BYTES, VERSION,
    answer::{Answer, Fault, Id},
    fields::Fields,
    tasks::Task,
};

/// A task and its id.
pub struct Request {
    pub(crate) id: Option<Id>,
    pub(crate) task: Task,
}

/// Read before all else, so that any other fault can be answered by name.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Name {
    id: Option<Id>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Header {
    /// The version of the interface that the caller was written for.
    version: Option<u32>,
    task: String,
}

impl Request {
    /// Reads a request, or gives the final line that refuses it.
    pub fn parse(json: &[u8]) -> Result<Self, String> {
        let mut id = None;
        match read(json, &mut id) {
            Ok(task) => Ok(Self { id, task }),
            Err(fault) => Err(Answer::Error(fault).line(id.as_ref())),
        }
    }

    /// Whether it may keep a handler busy for long. No other should wait behind such a one.
    pub fn thinks(&self) -> bool {
        self.task.thinks()
    }

    /// The final line, for when no handler can be had.
    pub fn fail(self, cause: anyhow::Error) -> String {
        Answer::Error(Fault::failed(cause)).line(self.id.as_ref())
    }
}

fn read(json: &[u8], id: &mut Option<Id>) -> Result<Task, Fault> {
    if json.len() > MAX_REQUEST_BYTES {
        let limit = MAX_REQUEST_BYTES >> 20;
        return Err(Fault::bad(format_args!("the request is over the limit of {limit} MiB")));
    }
    let mut fields = Fields::parse(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json))?;
    *id = fields.take::<Name>()?.id;
    let Header { version, task } = fields.take()?;
    if let Some(version) = version.filter(|&version| version != VERSION) {
        let cause = format!("this Pentad knows version {VERSION}, not {version}");
        return Err(Fault::in_field("version", cause));
    }
    let task = Task::take(&task, &mut fields)?;
    fields.finish().map(|()| task)
}

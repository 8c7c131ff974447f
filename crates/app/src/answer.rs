//! The lines that answer a request, and what can go wrong with one.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// The caller's name for a request, which every answer to it repeats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number or a string")]
pub enum Id {
    Number(serde_json::Number),
    Text(String),
}

/// Why a request has no result.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Fault {
    code: Code,
    /// The field at fault, such as `position` or `tree.nodes[3].move`.
    field: Option<String>,
    /// A sentence for people. It starts with the field, if there is one.
    message: String,
}

/// Whether the request was wrong, was cancelled, or met a failure that is not its own.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Code {
    BadRequest,
    Cancelled,
    Failed,
}

impl Fault {
    /// A request that is wrong as a whole.
    pub fn bad(cause: impl Display) -> Self {
        Self { code: Code::BadRequest, field: None, message: shortened(cause) }
    }

    pub fn in_field(field: impl Display, cause: impl Display) -> Self {
        let field = shortened(field);
        Self { field: Some(field.clone()), ..Self::bad(format_args!("{field}: {cause:#}")) }
    }

    pub fn cancelled() -> Self {
        Self { code: Code::Cancelled, ..Self::bad("the request was cancelled") }
    }

    pub fn failed(cause: impl Display) -> Self {
        Self { code: Code::Failed, ..Self::bad(cause) }
    }
}

/// A message may quote a value of any length.
fn shortened(text: impl Display) -> String {
    format!("{text:#}").chars().take(500).collect()
}

/// Lays an error at the door of a field.
pub trait Blame<T> {
    fn blame(self, field: impl Display) -> Result<T, Fault>;
}

impl<T, E: Display> Blame<T> for Result<T, E> {
    fn blame(self, field: impl Display) -> Result<T, Fault> {
        self.map_err(|cause| Fault::in_field(field, cause))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer<T> {
    Progress(T),
    Result(T),
    Error(T),
}

impl<T: Serialize> Answer<T> {
    /// One object, without a line break.
    pub fn line(self, id: Option<&Id>) -> String {
        #[derive(Serialize)]
        struct Line<'a, T> {
            id: Option<&'a Id>,
            #[serde(flatten)]
            answer: Answer<T>,
        }
        serde_json::to_string(&Line { id, answer: self }).expect("every key is a string")
    }
}

//! What can go wrong with a request.

use std::fmt::{self, Display};

use pentad_core::engine::Control;
use schemars::JsonSchema;
use serde::Serialize;

/// Why a request has no result.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Fault {
    code: Code,
    /// The field at fault, such as `position` or `tree.nodes[3].move`.
    pub field: Option<String>,
    /// A sentence for people. It starts with the field, if there is one.
    message: String,
}

/// Whether the request was wrong, was cancelled, or met a failure that is not its own.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Code {
    BadRequest,
    Cancelled,
    Failed,
}

impl Fault {
    /// A request that is wrong as a whole.
    pub(crate) fn bad(cause: impl Display) -> Self {
        Self { code: Code::BadRequest, field: None, message: shortened(cause) }
    }

    pub(crate) fn in_field(field: impl Display, cause: impl Display) -> Self {
        let field = shortened(field);
        Self { field: Some(field.clone()), ..Self::bad(format_args!("{field}: {cause:#}")) }
    }

    pub(crate) fn cancelled() -> Self {
        Self { code: Code::Cancelled, ..Self::bad("the request was cancelled") }
    }

    pub(crate) fn if_stopped(control: &Control) -> Result<(), Self> {
        if control.is_stopped() { Err(Self::cancelled()) } else { Ok(()) }
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self { code: Code::Failed, ..Self::bad(cause) }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

/// A message may quote a value of any length.
fn shortened(text: impl Display) -> String {
    format!("{text:#}").chars().take(500).collect()
}

/// Makes an error the fault of a field.
pub trait Blame<T> {
    fn blame(self, field: impl Display) -> Result<T, Fault>;
}

impl<T, E: Display> Blame<T> for Result<T, E> {
    fn blame(self, field: impl Display) -> Result<T, Fault> {
        self.map_err(|cause| Fault::in_field(field, cause))
    }
}

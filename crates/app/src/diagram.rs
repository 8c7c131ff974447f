//! A position as a picture.

use pentad_core::game::{Point, Position};
use pentad_records::picture::Diagram;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fault, fault::Blame};

/// What a diagram shows beside the stones.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DiagramOptions {
    /// Leave out the move numbers.
    pub no_numbers: bool,
    /// Label these free points A, B, C and so on.
    pub mark: Vec<Point>,
}

/// What `pentad show` draws.
#[derive(Serialize, JsonSchema)]
pub(crate) struct DiagramResult {
    pub svg: String,
    /// Lines of ASCII, which `read` takes back.
    pub text: String,
}

impl DiagramOptions {
    /// The diagram of a position.
    pub fn draw<'a>(&self, position: &'a Position) -> Result<Diagram<'a>, Fault> {
        self.mark.iter().try_for_each(|&point| position.clone().play(point)).blame("mark")?;
        let marks = self.mark.iter().copied().zip(Diagram::letters().cycle());
        Ok(Diagram::new(position).numbers(!self.no_numbers).marks(marks))
    }
}

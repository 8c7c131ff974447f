//! The brains that take part: their names, command lines and options.

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::InfoOption;

/// A brain in a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Entrant {
    /// What tables and game files call it.
    pub name: String,
    /// The program, then its arguments.
    pub command: Vec<String>,
    /// What follows `INFO` in each of the lines that it gets before a game.
    pub info: Vec<String>,
}

impl Entrant {
    /// The most brains in one tournament.
    pub const MAX: usize = 100;

    /// Gives the entrants distinct names, and each its options.
    pub fn enrol(mut entrants: Vec<Self>, options: &[InfoOption]) -> Result<Vec<Self>> {
        let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        for (number, entrant) in (1..).zip(&mut entrants) {
            if names.iter().filter(|&name| *name == entrant.name).count() > 1 {
                entrant.name = format!("{}#{number}", entrant.name);
            }
        }
        InfoOption::hand_out(options, &mut entrants)?;
        Ok(entrants)
    }

    /// The place of the entrant with this name, or with this number from 1.
    pub fn find(entrants: &[Self], wanted: &str) -> Result<usize> {
        let by_name = entrants.iter().position(|entrant| entrant.name == wanted);
        let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1);
        by_name.or_else(by_number).filter(|&index| index < entrants.len()).with_context(|| {
            let names: Vec<_> = entrants.iter().map(|entrant| &entrant.name).collect();
            format!("no brain has the name or number {wanted:?}: the brains are {names:?}")
        })
    }
}

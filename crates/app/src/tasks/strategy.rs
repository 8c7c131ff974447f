use std::cell::OnceCell;

use pentad_core::game;
use pentad_strategy::Strategy;
use serde::Serialize;

use crate::{
    answer::Fault,
    handler::{Caller, Handler},
    place::Place,
    words::{Point, Rule, Size, Word},
};

/// The file of a strategy by which Black wins from the empty 15×15 board. It is unpacked when it is
/// first followed.
pub struct StrategyFile {
    rule: game::Rule,
    bytes: &'static [u8],
    unpacked: OnceCell<anyhow::Result<Strategy>>,
}

impl StrategyFile {
    /// The strategy in these bytes, which is for this rule.
    pub fn new(rule: game::Rule, bytes: &'static [u8]) -> Self {
        Self { rule, bytes, unpacked: OnceCell::new() }
    }

    /// Those that come with Pentad.
    pub fn shipped() -> Vec<Self> {
        pentad_shipped_strategies::ALL.iter().map(|&(rule, bytes)| Self::new(rule, bytes)).collect()
    }

    pub(crate) fn board(&self) -> SolvedBoard {
        SolvedBoard { rule: Word(self.rule), size: Size::default() }
    }

    fn strategy(&self) -> Result<&Strategy, Fault> {
        let unpacked = self.unpacked.get_or_init(|| Strategy::from_bytes(self.bytes));
        unpacked.as_ref().map_err(Fault::failed)
    }
}

/// A game that Black is proved to win from the empty board.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SolvedBoard {
    rule: Rule,
    size: Size,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct StrategyResult {
    /// None unless Black is to move and has kept to one of the `strategies` that `info` lists.
    #[serde(rename = "move")]
    point: Option<Point>,
}

pub fn run(
    handler: &mut Handler,
    caller: &mut Caller,
    place: Place,
) -> Result<StrategyResult, Fault> {
    let position = place.open_position()?;
    let file = handler.strategies.iter().find(|file| file.rule == position.rule());
    let strategy = file.map(StrategyFile::strategy).transpose()?;
    let advice = strategy.and_then(|strategy| strategy.next_move(&position, caller.control));
    caller.check_cancelled()?;
    Ok(StrategyResult { point: advice.map(|advice| Word(advice.point)) })
}

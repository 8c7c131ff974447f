//! The options that say how far an opening has come under an opening rule.

use anyhow::{Context, Result};
use pentad::{
    game::{Position, Rule, parse_moves},
    opening::OpeningRule,
};
use pentad_book::{Stage, Told};

use crate::options::GameOptions;

#[derive(clap::Args)]
pub struct StageArgs {
    /// Follow an opening rule: swap2, rif, yamaguchi, soosorv-8 or taraguchi-10; the last four
    /// make renju the default rule
    #[arg(long, value_name = "RULE")]
    pub opening: Option<OpeningRule>,
    /// The number of fifth moves that has been declared
    #[arg(long, value_name = "N", requires = "opening")]
    declared: Option<usize>,
    /// The fifth moves on offer, such as g7,i9
    #[arg(long, value_name = "MOVES", requires = "opening")]
    offered: Vec<String>,
    /// The last action was a swap, so no other is open
    #[arg(long, requires = "opening")]
    swapped: bool,
}

impl StageArgs {
    pub fn default_to_renju(&self, options: &mut GameOptions) {
        if self.opening.is_some_and(|opening| opening != OpeningRule::Swap2) {
            options.rule.get_or_insert(Rule::Renju);
        }
    }

    /// Nothing without an opening rule, or once the opening is over.
    pub fn stage(&self, position: &Position) -> Result<Option<Stage>> {
        let Some(rule) = self.opening else { return Ok(None) };
        let offered = parse_moves(&self.offered.join(",")).context("--offered")?;
        let told = Told { declared: self.declared, offered, has_swapped: self.swapped };
        Stage::after(rule, position, &told)
    }
}

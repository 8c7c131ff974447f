//! The games in a match's results.

use std::io::Read;

use anyhow::{Result, anyhow, bail};
use pentad_records::Tree;
use pentad_results::Results;

/// Hands over each game as a tree, and last any fault that ends the reading.
pub fn each_played(
    stream: impl Read,
    name: String,
    mut visit: impl FnMut(Result<Tree>) -> Result<()>,
) -> Result<()> {
    let (mut visited, mut count) = (Ok(()), 0);
    let read = Results::read_streams([Ok((stream, name.clone()))], |results, game| {
        count += 1;
        let tree = Tree::try_from(&game.to_record(&results.conditions));
        visited = visit(tree.map_err(Into::into));
        if visited.is_err() { bail!("no more games are wanted") } else { Ok(()) }
    });
    visited?;
    match read {
        Ok(_) if count == 0 => visit(Err(anyhow!("{name}: no game has been played yet"))),
        Ok(_) => Ok(()),
        Err(fault) => visit(Err(fault)),
    }
}

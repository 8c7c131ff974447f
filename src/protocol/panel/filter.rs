//! Deleting the positions that follow one, as far as they pass a filter.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};
use pentad_book::{Book, Claim, Evaluation};

use crate::{
    game::{Move, Position, Symmetry},
    protocol::parse::{excerpt, split_word},
};

/// Deletes each move from here that passes the filter, with its branch, and counts the positions.
pub fn delete_below(book: &Book, top: &Position, filter: &str) -> Result<u64> {
    let (name, number) = split_word(filter);
    let goes_deeper = name.ends_with("recursive");
    let is_doomed = test_named(name.trim_end_matches("recursive"), number)?;
    book.write(|| {
        let (mut open, mut seen, mut count) = (vec![top.clone()], HashSet::new(), 0);
        while let Some(position) = open.pop() {
            for known in book.moves(&position)?.iter().filter(|known| known.turn != Move::Pass) {
                let mut after = position.clone();
                after.make(known.turn)?;
                if is_doomed(known.entry.shown) {
                    count += book.delete_branch(&after)?;
                } else if goes_deeper && seen.insert(Symmetry::canonical(&after).0) {
                    open.push(after);
                }
            }
        }
        Ok(count)
    })
}

fn test_named(name: &str, number: &str) -> Result<Box<dyn Fn(Claim) -> bool>> {
    let has_winner = |claim: Claim| claim.is(Claim::WIN) || claim.is(Claim::LOSS);
    let has_result = move |claim: Claim| has_winner(claim) || claim.is(Claim::DRAW);
    // As the label shows them, with the move itself.
    let steps = |claim: Claim| claim.verdict().and_then(Evaluation::plies).map(|plies| plies + 1);
    Ok(match name {
        "" => Box::new(|_| true),
        "w" => Box::new(|claim| claim.is(Claim::WIN)),
        "l" => Box::new(|claim| claim.is(Claim::LOSS)),
        "wl" => Box::new(has_winner),
        "wld" => Box::new(has_result),
        "nonwl" => Box::new(move |claim| !has_winner(claim)),
        "nonwld" => Box::new(move |claim| !has_result(claim)),
        "wlnostep" => Box::new(move |claim| has_winner(claim) && steps(claim).is_none()),
        "wlinstep" => {
            let most: u32 = number.parse().ok().context("wlinstep needs a number of moves")?;
            Box::new(move |claim| has_winner(claim) && steps(claim).is_some_and(|n| n <= most))
        }
        _ => bail!("{:?} is no filter: use w, l, wl, nonwl, wlnostep or wlinstep N", excerpt(name)),
    })
}

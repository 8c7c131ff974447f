//! A book as a tree. A position that several lines reach continues only on the first of them.

use std::{collections::HashSet, io::Write};

use anyhow::{Result, bail};
use pentad_core::game::{Move, Position};
use pentad_records::{FileFormat, Tree, Writer};

use super::{Transfer, labels};
use crate::{Book, Claim, entry::place_of};

pub fn write(
    book: &Book,
    top: Option<&Position>,
    format: FileFormat,
    stream: &mut dyn Write,
) -> Result<Transfer> {
    let start = match (top, &book.boards()?[..]) {
        (Some(top), _) => top.clone(),
        (None, &[(rule, size)]) => Position::new(rule, size),
        (None, []) => bail!("the book is empty"),
        (None, _) => bail!("the book has several rules or boards: choose with --rule and --size"),
    };
    let (tree, mut transfer) = tree_from(book, start)?;
    if top.is_none() {
        let unreached = book.count()?.saturating_sub(transfer.positions);
        transfer.left_out(unreached, "positions that no line from the empty board reaches");
    }
    // RenLib shows only a code page, so a library goes back to the one that its texts came in.
    let code_page = book.code_page()?.filter(|_| format == FileFormat::Lib);
    let fitting = code_page.filter(|code_page| {
        let fits = |text: &str| code_page.encode(text).is_some();
        tree.nodes().all(|node| {
            tree.comment(node).is_none_or(|it| fits(&it)) && tree.labels(node).all(|it| fits(it.1))
        })
    });
    if let Some(code_page) = code_page.filter(|_| fitting.is_none()) {
        transfer.notes.push(format!("wrote UTF-8, since {code_page} lacks some of the characters"));
    }
    let mut writer = Writer::new(format, stream)?.library_encoding(fitting);
    writer.write(&tree)?;
    transfer.notes.extend(writer.finish()?.iter().map(|loss| format!("left out {loss}")));
    Ok(transfer)
}

fn tree_from(book: &Book, start: Position) -> Result<(Tree, Transfer)> {
    let mut tree = Tree::from(&start);
    let (mut open, mut seen) = (vec![(tree.end(), start)], HashSet::new());
    let [mut positions, mut efforts, mut proofs, mut games, mut marks] = [0; 5];
    while let Some((node, position)) = open.pop() {
        let place = place_of(&position)?;
        if !seen.insert(place.key.clone()) {
            continue;
        }
        if let Some(stored) = book.node(&place.key)? {
            positions += 1;
            let verdict = stored.verdict(&place.key);
            efforts += u64::from(verdict.is_some_and(|verdict| verdict.effort.depth > 0));
            proofs += u64::from(stored.facts.proved.is_some());
            games += u64::from(book.has_games(&place.key)?);
        }
        let (entry, elder) = (book.entry(&position)?, open.len());
        let (comment, mut texts) =
            entry.map(|entry| (entry.comment, entry.labels)).unwrap_or_default();
        texts.retain(|&(point, _)| place.twins(place.spot(point))[0] == point);
        tree.add_comment(node, &comment);
        for known in book.moves(&position)? {
            let mut after = position.clone();
            after.make(known.turn)?;
            let (Move::Play(point), claim) = (known.turn, known.entry.shown) else {
                if !seen.contains(&place.key.passed()) {
                    open.push((tree.play(node, Move::Pass)?, after));
                }
                continue;
            };
            open.push((tree.play(node, point)?, after));
            let result = labels::text_for(claim, place.key.turn_count() + 1);
            let mark = claim.mark().map(|mark| mark.to_ascii_uppercase().to_string());
            marks += u64::from(claim.is(Claim::BARRED) || claim.is(Claim::FORCED));
            let text = texts.extract_if(.., |(at, _)| *at == point).map(|(_, text)| text);
            let parts: Vec<_> = result.into_iter().chain(mark).chain(text).collect();
            tree.add_label(node, point, &parts.join("/"));
        }
        texts.iter().for_each(|(point, text)| tree.add_label(node, *point, text));
        open[elder..].reverse();
    }
    let mut transfer = Transfer { positions, ..Transfer::default() };
    transfer.left_out(efforts, "the depths behind scores");
    transfer.left_out(proofs, "the proofs of proved results");
    transfer.left_out(games, "the game counts of positions");
    transfer.left_out(marks, "the force of barred and forced moves, which get the texts X and !");
    Ok((tree, transfer))
}

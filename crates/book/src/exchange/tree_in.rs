//! Libraries, studies and games into a book.

use std::{collections::HashMap, io::Read, path::Path};

use anyhow::{Result, anyhow};
use pentad_core::game::{Move, Position};
use pentad_records::{Encoding, FileFormat, NodeId, Reader, Tree, printable};

use super::{Import, Labels, labels};
use crate::{
    Claim, Evaluation,
    intake::Intake,
    key::{Key, Place, digest},
    node::Facts,
};

struct Importer<'a, 'b> {
    intake: &'a mut Intake<'b>,
    options: &'a Import,
    format: FileFormat,
    /// How often each game has come in this file, so that equal games count apart.
    copies: HashMap<u64, u64>,
}

pub fn read(stream: impl Read, path: &Path, options: &Import, intake: &mut Intake) -> Result<()> {
    let encoding = options.encoding.as_deref().map(str::parse::<Encoding>).transpose()?;
    let reader = Reader::new().rule(options.rule).size(options.size).encoding(encoding);
    let reader = reader.encoding_option(options.encoding_option);
    let mut trees = reader.trees(stream, &path.to_string_lossy())?;
    let (format, copies) = (trees.format(), HashMap::new());
    let mut importer = Importer { intake, options, format, copies };
    for tree in trees.by_ref() {
        match tree {
            Ok(tree) => importer.add(&tree)?,
            Err(error) if error.game().is_some() => {
                importer.intake.transfer.skip(anyhow!(error), options)?;
            }
            Err(error) => return Err(error.into()),
        }
    }
    // The caller names the file.
    let name = format!("{}: ", printable(&path.to_string_lossy()));
    let warnings = trees.warnings().into_iter().map(|it| it.to_string().replacen(&name, "", 1));
    intake.transfer.notes.extend(warnings);
    if let Some(decoding) = trees.decoding().filter(|_| format == FileFormat::Lib) {
        intake.book.keep_code_page(decoding.encoding())?;
    }
    Ok(())
}

impl Importer<'_, '_> {
    fn add(&mut self, tree: &Tree) -> Result<()> {
        let has_notes = |node| tree.comment(node).is_some() || tree.labels(node).next().is_some();
        let is_study = tree.has_variations() || tree.nodes().any(has_notes);
        let details = &tree.details;
        let is_game = details.outcome.is_some()
            || details.black.is_some()
            || !(is_study
                || matches!(
                    self.format,
                    FileFormat::Lib | FileFormat::Diagram | FileFormat::Puzzles
                ));
        let game = is_game.then(|| self.identify(tree)).transpose()?;
        let outcome = tree.record().ok().and_then(|record| record.outcome);

        let mut open = vec![(Tree::ROOT, None::<Position>, 0, true)];
        while let Some((node, before, depth, is_main)) = open.pop() {
            if is_game && !is_study && depth > self.options.depth {
                self.intake.tally.cut_games += 1;
                continue;
            }
            let position = position_at(tree, node, before);
            let Some((place, position)) = position.and_then(|it| Some((Place::of(&it)?, it)))
            else {
                self.intake.tally.impossible += tree.descendants(node).count() as u64;
                continue;
            };
            self.add_node(tree, node, &position, &place)?;
            if let Some(game) = game.filter(|_| is_main) {
                self.intake.book.count_game(&place.key, game, outcome)?;
            }
            open.extend(tree.children(node).enumerate().map(|(index, child)| {
                (child, Some(position.clone()), depth + 1, is_main && index == 0)
            }));
        }
        Ok(())
    }

    /// A number that the same game gets in any file.
    fn identify(&mut self, tree: &Tree) -> Result<u64> {
        let record = tree.record()?;
        let moves: Vec<_> = record.history().iter().map(Move::to_string).collect();
        let names =
            [&record.black, &record.white, &record.event].map(|it| it.clone().unwrap_or_default());
        let result = format!("{:?}", record.outcome);
        let game = digest([moves.concat(), names.join("\n"), result].join("\n").as_bytes());
        let copies = self.copies.entry(game).or_default();
        *copies += 1;
        self.intake.transfer.games += 1;
        Ok(game.wrapping_add(*copies))
    }

    fn add_node(
        &mut self,
        tree: &Tree,
        node: NodeId,
        position: &Position,
        place: &Place,
    ) -> Result<()> {
        let comment = tree.comment(node).unwrap_or_default().trim().into();
        let mut facts = Facts { comment, ..Facts::default() };
        self.intake.tally.marks += tree.marks(node).count() as u64;
        let turns = place.key.turn_count() + 1;
        for (point, label) in tree.labels(node) {
            let (first, others) = label.split_once('/').unwrap_or((label, ""));
            let (mut text, mut after) = (label, position.clone());
            if self.options.labels != Labels::Plain
                && let Some(claim) = labels::claim_in(first, turns)
                && let Some(child) = after.play(point).ok().and_then(|()| Place::of(&after))
            {
                let may_be_name = labels::may_be_name(first, turns, tree.labels(node));
                if may_be_name && self.options.labels != Labels::All {
                    self.intake.tally.letters += 1;
                } else {
                    self.add_claim(&child.key, &after, claim)?;
                    text = if may_be_name { label } else { others };
                }
            }
            if !text.is_empty() {
                facts.add_label(place.spot(point), text);
            }
        }
        self.intake.add(&place.key, facts)
    }

    fn add_claim(&mut self, key: &Key, position: &Position, claim: Claim) -> Result<()> {
        self.intake.tally.results += 1;
        if claim.verdict().is_some_and(Evaluation::is_decided) {
            self.intake.book.keep_line(key, position)?;
        }
        self.intake.add(key, Facts { claim: Some(claim), ..Facts::default() })
    }
}

/// The position at a node, given the one before it.
fn position_at(tree: &Tree, node: NodeId, before: Option<Position>) -> Option<Position> {
    match (tree.move_at(node), before) {
        (Some(turn), Some(mut position)) if position.to_move() != tree.to_move(node) => {
            position.make(turn).ok().map(|()| position)
        }
        _ => tree.position(node).ok(),
    }
}

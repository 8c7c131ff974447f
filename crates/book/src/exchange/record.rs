//! One entry as a `.db` and its CSV have it: a position, a claim, and a text that holds the labels
//! and the comment.

use anyhow::{Result, ensure};
use pentad_core::game::{Point, Position, Setup};

use super::Transfer;
use crate::{
    Book, Claim,
    intake::Intake,
    key::{Key, Place, RULES},
    node::Facts,
};

/// The rules that a `.db` has a code for.
pub const RULE_COUNT: usize = 3;
/// A record's length has 16 bits, and counts five bytes before the text.
const MAX_TEXT_BYTES: usize = u16::MAX as usize - 5;
pub const LABELS_START: &str = "@BTXT@";
const LABELS_END: char = '\u{8}';
/// The protocol ends a label at any of these.
const SPACES: [char; 4] = [' ', '\t', '\n', LABELS_END];

/// Adds an entry to the book.
pub fn take(setup: &Setup, claim: Claim, text: &str, intake: &mut Intake) -> Result<()> {
    let place = Place::of_setup(setup);
    let text = text.replace('\0', ""); // Early versions of Rapfi stored these by mistake.
    let (labels, comment) = match text.strip_prefix(LABELS_START) {
        Some(rest) => rest.split_once(LABELS_END).unwrap_or((rest, "")),
        None => ("", text.as_str()),
    };
    let claim = Some(claim).filter(|&claim| claim != Claim::default());
    let mut facts = Facts { claim, comment: comment.into(), ..Facts::default() };
    for label in labels.lines().filter(|label| label.len() > 2) {
        let mut digits = label.chars().map(|digit| digit.to_digit(36).map(|digit| digit as u8));
        let point = digits.next().flatten().zip(digits.next().flatten());
        match point.and_then(|(x, y)| Point::new(x, y)).filter(|&at| setup.size.contains(at)) {
            Some(point) => facts.add_label(place.spot(point), &label[2..]),
            None => {
                intake.transfer.notes.push(format!("left out {label:?}, a label off the board"))
            }
        }
    }
    intake.add(&place.key, facts)
}

/// Fails unless the stones can stand on the board.
pub fn check(setup: &Setup) -> Result<()> {
    ensure!(setup.black.len() + setup.white.len() <= setup.size.area(), "it has too many stones");
    Ok(setup.position().map(drop)?)
}

/// Hands over each entry that a `.db` can hold on boards up to `max_side`, in its order.
pub fn each(
    book: &Book,
    top: Option<&Position>,
    max_side: u8,
    mut write: impl FnMut(&Key, Claim, &str) -> Result<()>,
) -> Result<Transfer> {
    let mut transfer = Transfer::default();
    let [mut caro, mut large, mut long, mut proofs, mut games, mut spaced] = [0; 6];
    book.scan_below(top, |key, node| {
        if !RULES[..RULE_COUNT].contains(&key.rule()) {
            caro += 1;
            return Ok(());
        }
        if key.size().width().max(key.size().height()) > max_side {
            large += 1;
            return Ok(());
        }
        let mut text = text_of(&node.facts);
        spaced += node.facts.labels.iter().filter(|(_, text)| text.contains(SPACES)).count() as u64;
        long += u64::from(text.len() > MAX_TEXT_BYTES);
        while text.len() > MAX_TEXT_BYTES {
            text.pop();
        }
        proofs += u64::from(node.facts.proved.is_some());
        games += u64::from(book.has_games(&key)?);
        transfer.positions += 1;
        let mut claim = node.shown(&key);
        if claim.label == Claim::EMPTY && !text.is_empty() {
            claim.label = Claim::UNDECIDED; // Rapfi would drop the text.
        }
        write(&key, claim, &text)
    })?;
    transfer.left_out(caro, "positions of caro, which the format lacks");
    let too_large =
        format!("positions on boards over {max_side}, for which Rapfi refuses the file");
    transfer.left_out(large, &too_large);
    transfer.left_out(long, "the ends of texts that are too long for the format");
    transfer.left_out(spaced, "the spaces of labels, which have _ in their place");
    transfer.left_out(proofs, "the proofs of proved results");
    transfer.left_out(games, "the game counts of positions");
    Ok(transfer)
}

fn text_of(facts: &Facts) -> String {
    if facts.labels.is_empty() && !facts.comment.starts_with(LABELS_START) {
        return facts.comment.clone();
    }
    let digit = |n: u8| char::from_digit(n.into(), 36).unwrap_or('0').to_ascii_uppercase();
    let labels = facts.labels.iter().map(|(spot, text)| {
        let (point, text) = (spot.point(), text.replace(SPACES, "_"));
        format!("{}{}{text}", digit(point.x()), digit(point.y()))
    });
    let labels = labels.collect::<Vec<_>>().join("\n");
    match facts.comment.as_str() {
        "" => format!("{LABELS_START}{labels}"),
        comment => format!("{LABELS_START}{labels}{LABELS_END}{comment}"),
    }
}

//! Positions like those that a search evaluates: the teacher's games, and random walks from them.

use pentad_core::search::appraise::Notes;
use pentad_lab::training::{Walk, choices, must_block};
use rand::{Rng, RngExt};

use crate::{lines::Line, record::Record, situation::Situation};

/// The positions of a game that one board walks from.
const STRETCH: usize = 10;
const LONGEST_WALK: usize = 10;
/// A search mixes good moves with doubtful ones.
const TEMPERATURES: [f32; 2] = [0.7, 1.4];
/// A walk from an open position soon ends past this score, since a search would prune there.
const LOPSIDED: i32 = 450;

/// Adds positions from around `line`'s searched ones, from the `first` on.
pub fn walk_from(
    line: &Line,
    first: usize,
    notes: &mut Notes,
    rng: &mut impl Rng,
    records: &mut Vec<Record>,
) {
    let mut stones = line.searched[first].0;
    let mut walk = Walk(notes.appraiser(&line.at(stones)));
    for &(next, is_open) in line.searched[first..].iter().take(STRETCH) {
        line.position.moves()[stones..next].iter().for_each(|&point| walk.play(point));
        stones = next;
        if rng.random() {
            record(&mut walk, rng, records);
        }
        if is_open || rng.random_ratio(1, 3) {
            wander(&mut walk, is_open, rng, records);
        }
    }
}

fn wander(walk: &mut Walk, is_open: bool, rng: &mut impl Rng, records: &mut Vec<Record>) {
    let start = walk.0.board().ply();
    for _ in 0..rng.random_range(1..=LONGEST_WALK) {
        let temperature = TEMPERATURES[usize::from(rng.random::<bool>())];
        let Some(step) = walk.draw(None, temperature, rng) else { break };
        walk.play(step.point);
        if !record(walk, rng, records) || (is_open && is_lopsided(walk, LOPSIDED) && rng.random()) {
            break;
        }
    }
    (start..walk.0.board().ply()).for_each(|_| walk.0.tools().0.undo());
}

/// Returns whether the game goes on.
fn record(walk: &mut Walk, rng: &mut impl Rng, records: &mut Vec<Record>) -> bool {
    let board = walk.0.tools().0;
    match Situation::of(board) {
        Situation::Open(moves) => records.push(Record::of(board, &moves)),
        Situation::Forced(_) => {}
        Situation::Settled(_) => return false,
        Situation::WinByFours(first) => {
            if rng.random_ratio(1, 4) {
                let mut record = Record::of(board, &choices(board));
                record.set_value(None);
                record.set_chance(first, 1.0);
                records.push(record);
            }
            return false;
        }
    }
    true
}

pub fn is_lopsided(walk: &mut Walk, limit: i32) -> bool {
    let (board, evaluator) = walk.0.tools();
    !must_block(board) && evaluator.value(board).abs() > limit
}

//! The processor's half of training on a GPU, as a C library for `native.py`.
#![allow(missing_docs, clippy::missing_safety_doc)]
#![allow(unsafe_op_in_unsafe_fn)]

mod game;
mod lines;
mod record;
mod situation;
mod tree;
mod walks;

use std::{cell::RefCell, ffi::{CStr, c_char}, iter::zip, path::PathBuf, slice};

use game::{Effort, Game};
use lines::Line;
use pentad_core::{
    board::{Board, Tables, Window},
    eval::{Network, Trainable, weights::{self, ROWS, VIEWS}},
    files::{FileKind, OutputFile},
    game::{Outcome, Position, Rule, Size},
    search::appraise::Notes,
};
use pentad_lab::training::{League, samples::{Shelf, SampleMove}, trainer::{Row, integers, rows::{self, CENTRE, VIEW_ROWS}, sharing::Sharing}};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rayon::prelude::*;
use record::{Record, Value};
use situation::Situation;
use tree::Answer;

fn with_notes<T>(nodes: u32, work: impl FnOnce(&mut Notes) -> T) -> T {
    thread_local!(static NOTES: RefCell<Notes> = RefCell::new(Notes::new(&Network::default(), 512)));
    NOTES.with_borrow_mut(|notes| {
        notes.nodes = nodes.into();
        work(notes)
    })
}

pub struct Pool {
    games: Vec<Game>,
    lines: Vec<u16>,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn new_pool(side: u8, counts: &[u32; 5], seed: u64) -> Box<Pool> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let rules = zip(Rule::ALL, counts).flat_map(|(rule, &count)| (0..count).map(move |_| rule));
    let game = |&rule| Game::new(League { rule: Some(rule), size: Size::new(side, side).ok() }, Xoshiro256PlusPlus::seed_from_u64(rng.random()));
    Box::new(Pool { games: rules.map(game).collect(), lines: Vec::new() })
}

/// counts: room for questions and samples in, those written out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn advance(pool: &mut Pool, effort: &Effort, answers: *const Answer, questions: *mut Record, samples: *mut Record, counts: &mut [usize; 2]) {
    let mut answers = slice::from_raw_parts(answers, counts[0]);
    let shares: Vec<_> = pool.games.iter().map(|game| answers.split_off(..game.questions.len()).unwrap()).collect();
    pool.games.par_iter_mut().zip(shares).with_max_len(4).for_each(|(game, answers)| with_notes(effort.nodes, |notes| game.advance(answers, *effort, notes)));
    let mut questions = slice::from_raw_parts_mut(questions, counts[0]);
    let mut samples = slice::from_raw_parts_mut(samples, counts[1]);
    let mut places = Vec::new();
    for game in &mut pool.games {
        pool.lines.extend(game.lines.drain(..).flat_map(|line| line.encode()));
        places.push((questions.split_off_mut(..game.questions.len()).unwrap(), samples.split_off_mut(..game.samples.len().min(samples.len())).unwrap()));
    }
    *counts = [counts[0] - questions.len(), counts[1] - samples.len()];
    pool.games.par_iter_mut().zip(places).with_min_len(64).for_each(|(game, (questions, samples))| {
        questions.copy_from_slice(&game.questions);
        samples.copy_from_slice(game.samples.drain(..samples.len()).as_slice());
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn take_lines(pool: &mut Pool, out: *mut u16, room: usize) -> usize {
    let lines = std::mem::take(&mut pool.lines);
    slice::from_raw_parts_mut(out, room)[..lines.len()].copy_from_slice(&lines);
    lines.len()
}

pub struct Library {
    numbers: Vec<u16>,
    /// For each searched position, where its line starts and which of its positions it is.
    starts: Vec<(u32, u16)>,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn new_library(numbers: *const u16, count: usize, side: u16) -> Box<Library> {
    let numbers = slice::from_raw_parts(numbers, count).to_vec();
    let (mut starts, mut at) = (Vec::new(), 0);
    while at < count {
        let end = at + 3 + numbers[at + 2] as usize;
        if numbers[at + 1] == side {
            let searched = numbers[at + 3..end].iter().filter(|&&n| n & 1 << 14 != 0).count();
            starts.extend((0..searched as u16).map(|first| (at as u32, first)));
            starts.extend([(at as u32, 0); 2]);
        }
        at = end;
    }
    Box::new(Library { numbers, starts })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn walk(library: &Library, seed: u64, out: *mut Record, count: usize) {
    slice::from_raw_parts_mut(out, count).par_chunks_mut(256).enumerate().for_each(|(index, out)| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed << 20 | index as u64);
        let mut records = Vec::with_capacity(400);
        while records.len() < out.len() {
            let &(at, first) = library.starts.choose(&mut rng).unwrap();
            let line = Line::decode(&mut &library.numbers[at as usize..]).unwrap();
            with_notes(0, |notes| walks::walk_from(&line, first.into(), notes, &mut rng, &mut records));
        }
        out.copy_from_slice(&records[..out.len()]);
    });
}

unsafe fn path(text: *const c_char) -> PathBuf {
    CStr::from_ptr(text).to_str().unwrap().into()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn read_samples(file: *const c_char, out: *mut Record, room: usize) -> usize {
    let mut records = Vec::new();
    for game in Shelf::of(&[path(file)]).unwrap().read_all().unwrap() {
        if game.size.width() != game.size.height() || ![15, 20].contains(&game.size.width()) { continue }
        let mut board = Board::from(&Position::new(game.rule, game.size));
        let mut line = |board: &mut Board, moves: &[SampleMove], outcome: Option<Outcome>| for step in moves {
            if let (Some(score), Situation::Open(choices)) = (step.score, Situation::of(board)) {
                let mut record = Record::of(board, &choices);
                record.set_value(Some(Value { win: game::win_chance(score), draw: 0.0 }));
                if choices.contains(&step.point) { record.set_chance(step.point, 1.0);
                record.spare[0] = match outcome { Some(Outcome::Draw) => 1, Some(Outcome::Win(c)) => 2 * i16::from(c == board.to_move()), _ => -1 };
                records.push(record); }
            }
            board.play(step.point);
        };
        line(&mut board, &game.moves, game.outcome);
        for detour in game.detours.iter().rev() {
            (detour.after..board.ply()).for_each(|_| board.undo());
            line(&mut board, &detour.moves, None);
        }
    }
    records.truncate(room);
    slice::from_raw_parts_mut(out, records.len()).copy_from_slice(&records);
    records.len()
}

/// The engine's own value of the first positions of a walk, to check the GPU's against.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn probe(file: *const c_char, library: &Library, out: *mut Record, count: usize) {
    let network = Network::load(path(file)).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for out in slice::from_raw_parts_mut(out, count) {
        let &(at, first) = library.starts.choose(&mut rng).unwrap();
        let line = Line::decode(&mut &library.numbers[at as usize..]).unwrap();
        let board = Board::from(&line.at(line.searched[first as usize].0));
        let moves = pentad_lab::training::choices(&board);
        *out = Record::of(&board, &moves);
        let mut evaluator = pentad_core::eval::Evaluator::new(&network, &board);
        let outlook = evaluator.outlook(&board);
        out.spare[..3].copy_from_slice(&[outlook.value as i16, outlook.fall as i16 * 4, outlook.rise as i16 * 4]);
        let mut logits = vec![0; moves.len()];
        evaluator.priors(&board, &moves, &mut logits);
        let top = *logits.iter().max().unwrap();
        zip(moves, logits).for_each(|(point, logit)| out.set_chance(point, ((logit - top) as f32 / 1024.0).exp()));
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn load_network(file: *const c_char, out: *mut [f32; 32]) {
    let rows = integers::dequantise(&Network::load(path(file)).unwrap());
    zip(slice::from_raw_parts_mut(out, rows.len()), rows).for_each(|(out, row)| *out = row.0);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn save_network(file: *const c_char, floats: *const [f32; 32]) {
    let floats = slice::from_raw_parts(floats, VIEWS * VIEW_ROWS);
    let rows: Vec<_> = floats.iter().enumerate().map(|(row, &floats)| rows::snapped(row % VIEW_ROWS, Row(floats))).collect();
    integers::quantise(&rows).save(&OutputFile::new(&path(file), FileKind::Network).unwrap().without_backup()).unwrap();
}

/// The parts of each feature row (-1 for none), each part's decay and spread, and each window row's shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn describe(parts: &mut [[[i32; 12]; CENTRE]; VIEWS], traits: &mut [[f32; 2]; 1 << 16], shapes: &mut [[u8; ROWS]; VIEWS]) {
    let sharing = Sharing::new();
    zip(traits, &sharing.parts).for_each(|(traits, part)| *traits = [part.decay(), part.spread()]);
    for (view, (rule, colour)) in weights::views().into_iter().enumerate() {
        for (row, parts) in parts[view].iter_mut().enumerate() {
            parts.fill(-1);
            zip(parts, sharing.parts_of(view * VIEW_ROWS + row)).for_each(|(slot, part)| *slot = part as i32);
        }
        for (window, rows) in Window::all().zip(weights::rows_of_windows()) {
            shapes[view][usize::from(rows[colour as usize])] = Tables::of(rule).shapes_in(window)[colour as usize] as u8;
        }
    }
}

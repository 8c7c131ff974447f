//! The NNUE trainer: fits a network's value and policy to self-play games.

mod adam;
mod arithmetic;
mod dataset;
mod examples;
mod integers;
mod losses;
mod model;
mod pass;
mod patches;
mod rows;
mod sharing;
mod targets;
#[cfg(test)]
mod tests;
mod whitening;

use std::{f32::consts::PI, iter::zip, path::Path, thread};

use adam::{Adam, Checkpoint};
use anyhow::{Result, ensure};
use arithmetic::{Row, vectorised};
pub use dataset::Dataset;
use examples::{Example, Extractor};
pub use losses::Losses;
use model::Model;
use pass::Pass;
use pentad_core::{
    board::scramble,
    eval::{Network, weights},
    files::Backup,
    parallel,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use rows::VIEW_ROWS;
use whitening::Whitening;

use super::samples::{Listing, Shelf};

const BATCH: usize = 2048;
/// Games whose positions are shuffled together. All of them at once would not fit in memory.
const GAMES_AT_ONCE: usize = 1200;
/// One game in this many is held out to validate on.
const HELD_OUT: u64 = 32;
const WARM_UP: f32 = 0.03;
/// Even a short run warms up for so many steps, since full steps at the start wreck the layers.
const LEAST_WARM_UP_STEPS: f32 = 50.0;

/// How to train.
#[derive(Clone, Debug)]
pub struct Trainer {
    /// The network to go on from; random weights if none.
    pub start: Option<Network>,
    pub epochs: u32,
    /// The peak learning rate.
    pub rate: f32,
    pub seed: u64,
    pub jobs: usize,
    /// Learns the draw output alone, and leaves the play of `start` as it is.
    pub draws_only: bool,
}

pub enum TrainingEvent {
    Begun(Dataset),
    /// The checkpoint of another run was in the way.
    Kept(Backup),
    /// This many positions have been learnt from, of so many in all epochs.
    Learnt {
        done: u64,
        total: u64,
    },
    Epoch {
        number: u32,
        training: Losses,
        validation: Losses,
    },
}

impl Trainer {
    /// Fails if the file at `path` would stop a training that has it as its checkpoint.
    pub fn check_checkpoint(path: &Path) -> Result<()> {
        Checkpoint::load(path).map(drop)
    }

    /// Trains on the shelf's games. Each epoch is saved to `checkpoint`, from which the same call resumes.
    ///
    /// It is not generic, so that its inlined arithmetic is optimised with this crate in a debug build.
    pub fn train(
        &self,
        shelf: &Shelf,
        checkpoint: &Path,
        observe: &mut dyn FnMut(TrainingEvent) -> Result<()>,
    ) -> Result<Network> {
        ensure!(
            !shelf.games.is_empty(),
            "there are no games to learn from: run `pentad selfplay` first"
        );
        let (held_out, games): (Vec<_>, Vec<_>) =
            shelf.games.iter().partition(|game| scramble(game.id).is_multiple_of(HELD_OUT));
        let mut dataset = Dataset::new(&games, held_out.len(), self.start.is_some());
        let positions = dataset.positions();
        ensure!(
            positions > 0,
            "there are too few games to learn from: run `pentad selfplay` again"
        );
        ensure!(
            !self.draws_only || games.iter().any(|game| game.has_result),
            "these games keep no results to learn draws from: run `pentad selfplay` for new ones"
        );
        let total = positions * u64::from(self.epochs);

        let (extractor, mut model, run) = (Extractor::new(), self.model(), self.identify(&games));
        let examples_of = |games: &[&Listing]| {
            let mut examples = Vec::new();
            let extract =
                |(): &mut (), game: &&Listing| anyhow::Ok(extractor.examples(&shelf.read(game)?));
            parallel::in_order(
                games.iter(),
                self.jobs,
                || (),
                extract,
                |more| {
                    examples.extend(more?);
                    Ok(true)
                },
            )?;
            anyhow::Ok(examples)
        };
        let mut adam = Adam::new(&model);
        let mut passes: Vec<_> =
            (0..self.jobs.clamp(1, BATCH / 64)).map(|_| Pass::new(&model)).collect();
        dataset.epochs_done = adam.resume(checkpoint, &mut model, run)?;
        observe(TrainingEvent::Begun(dataset.clone()))?;
        for epoch in dataset.epochs_done..self.epochs {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(scramble(self.seed) ^ u64::from(epoch));
            let (mut order, mut training) = (games.clone(), Losses::default());
            order.shuffle(&mut rng);
            // It starts anew with each epoch, so that a checkpoint need not hold it.
            let (mut whitening, mut done) =
                (Whitening::new(&model.sharing), positions * u64::from(epoch));
            for games in order.chunks(GAMES_AT_ONCE) {
                let mut examples = examples_of(games)?;
                examples.shuffle(&mut rng);
                let batches = examples.len().div_ceil(BATCH).max(1);
                let size = examples.len().div_ceil(batches).max(1);
                for batch in examples.chunks_mut(size) {
                    training += run_batch(&mut passes, &model, batch, true);
                    done += batch.len() as u64;
                    let rate = self.rate_at(done as f32 / total as f32, adam.steps + 1);
                    let Pass { part_gradients, layer_inputs, .. } = &mut passes[0];
                    vectorised(
                        #[inline(always)]
                        || {
                            whitening.observe(layer_inputs);
                            adam.step(&mut model, part_gradients, &whitening, batch.len(), rate);
                        },
                    );
                    observe(TrainingEvent::Learnt { done, total })?;
                }
            }
            let mut validation = Losses::default();
            for games in held_out.chunks(GAMES_AT_ONCE) {
                let mut examples = examples_of(games)?;
                validation += run_batch(&mut passes, &model, &mut examples, false);
            }
            let backup = adam.save(checkpoint, &model, run, epoch + 1)?;
            backup.map(TrainingEvent::Kept).map(&mut *observe).transpose()?;
            observe(TrainingEvent::Epoch { number: epoch + 1, training, validation })?;
        }
        Ok(integers::quantise(&final_rows(&model, &dataset)))
    }

    /// The learning rate: a short warm-up, then cosine decay.
    fn rate_at(&self, progress: f32, step: u32) -> f32 {
        let by_steps = if self.draws_only { 1.0 } else { step as f32 / LEAST_WARM_UP_STEPS };
        let warmth = (progress / WARM_UP).min(by_steps).min(1.0);
        self.rate * warmth * (0.51 + 0.49 * (PI * progress).cos())
    }

    fn model(&self) -> Model {
        match &self.start {
            None => Model::random(self.seed),
            Some(start) if self.draws_only => Model::for_draws_of(start),
            Some(start) => Model::going_on_from(start),
        }
    }

    /// Tells a checkpoint of this run from one of another.
    fn identify(&self, games: &[&Listing]) -> u32 {
        // Spelt as checkpoints of version 1 had it, so that they still resume.
        let Self { start, epochs, rate, seed, .. } = self;
        let name = if self.draws_only { "Draws" } else { "Trainer" };
        let settings = format!(
            "{name} {{ start: {start:?}, epochs: {epochs}, rate: {rate:?}, seed: {seed}, jobs: 0 }}"
        );
        let ids: Vec<_> = games.iter().map(|game| game.id ^ u64::from(game.moves)).collect();
        crc32fast::hash(&[settings.as_bytes(), bytemuck::cast_slice(&ids)].concat())
    }
}

fn final_rows(model: &Model, dataset: &Dataset) -> Vec<Row> {
    let mut rows = model.fold_all();
    if let Some(inherited) = &model.inherited {
        let views = zip(rows.chunks_mut(VIEW_ROWS), inherited.chunks(VIEW_ROWS));
        for ((rule, _), (new, old)) in zip(weights::views(), views) {
            if dataset.keeps(rule) {
                new.copy_from_slice(old);
            }
        }
    }
    rows
}

/// Shares a batch among the passes, and leaves the whole gradient and all layer_inputs in the first.
fn run_batch(passes: &mut [Pass], model: &Model, batch: &mut [Example], learns: bool) -> Losses {
    // Examples of one view use the same rows, which then stay in the cache.
    batch.sort_by_key(|example| (example.views[0], example.head));
    let shares: Vec<_> = batch.chunks(batch.len().div_ceil(passes.len()).max(1)).collect();
    let Some((first, others)) = passes[..shares.len()].split_first_mut() else {
        return Losses::default();
    };
    let losses = thread::scope(|scope| {
        let threads: Vec<_> = zip(others.iter_mut(), &shares[1..])
            .map(|(pass, share)| scope.spawn(|| pass.run(model, share, learns)))
            .collect();
        let mut losses = first.run(model, shares[0], learns);
        threads
            .into_iter()
            .for_each(|thread| losses += thread.join().expect("a pass does not panic"));
        losses
    });
    for other in others {
        zip(&mut first.part_gradients, &other.part_gradients).for_each(|(sum, &row)| *sum += row);
        first.layer_inputs.append(&mut other.layer_inputs);
    }
    losses
}

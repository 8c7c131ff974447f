//! The AdamW optimiser, and its checkpoints.

use std::{
    fs::File,
    io::{self, Read},
    iter::zip,
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use pentad_core::files::{Backup, FileKind, OutputFile};

use super::{
    arithmetic::{Row, ZERO},
    model::Model,
    whitening::Whitening,
};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.995;
const EPSILON: f32 = 1e-8;

const MAGIC: &[u8; 8] = b"PENTADCP";
/// Version 1 has only the parts of a network of version 1.
const VERSION: u32 = 2;
const HEADER_BYTES: usize = size_of::<[u32; 5]>();

pub struct Adam {
    means: Vec<Row>,
    variances: Vec<Row>,
    pub steps: u32,
}

impl Adam {
    pub fn new(model: &Model) -> Self {
        let zeros = vec![ZERO; model.parts.len()];
        Self { means: zeros.clone(), variances: zeros, steps: 0 }
    }

    /// Moves the parts against the mean gradient, given its sum over `examples`, which is used up.
    #[inline(always)]
    pub fn step(
        &mut self,
        model: &mut Model,
        gradients: &mut [Row],
        whitening: &Whitening,
        examples: usize,
        rate: f32,
    ) {
        self.steps += 1;
        whitening.whiten(gradients);
        for (row, (mean, variance)) in
            zip(&mut *gradients, zip(&mut self.means, &mut self.variances))
        {
            // The tiny term stops unused parts from decaying into slow denormal numbers.
            let gradient = (*row * (1.0 / examples as f32)).each(|slope| slope + 1e-15);
            *mean += (gradient - *mean) * (1.0 - MOMENTUM);
            *variance += (gradient * gradient - *variance) * (1.0 - VARIANCE_MOMENTUM);
            *row = mean.with(*variance, |mean, variance| mean / (variance.sqrt() + EPSILON));
        }
        whitening.colour(gradients);
        let warmth = |momentum: f32| 1.0 - momentum.powf(self.steps as f32);
        let stride = warmth(VARIANCE_MOMENTUM).sqrt() / warmth(MOMENTUM);
        let parts = zip(zip(&mut model.parts, &model.sharing.parts), &*gradients);
        for ((weights, part), &step) in parts.skip(model.first_learnt) {
            let rate = rate * part.pace();
            *weights = *weights * (1.0 - rate * part.decay()) - step * (rate * stride);
        }
    }

    /// Saves the state after `epochs` of the run that `run` identifies. Another run's is kept.
    pub fn save(
        &self,
        path: &Path,
        model: &Model,
        run: u32,
        epochs: u32,
    ) -> Result<Option<Backup>> {
        let body = [&model.parts[..], &self.means, &self.variances].concat();
        let body = bytemuck::cast_slice(&body);
        let header = [VERSION, run, epochs, self.steps, checksum([run, epochs, self.steps], body)];
        let output = OutputFile::new(path, FileKind::Checkpoint)?;
        let is_ours = Checkpoint::load(path)?.is_none_or(|saved| saved.run == run);
        let output = if is_ours { output.without_backup() } else { output };
        output.write(&[MAGIC, bytemuck::bytes_of(&header), body].concat())
    }

    /// Takes up the checkpoint at `path` if it is of this `run`, and returns the epochs done.
    pub fn resume(&mut self, path: &Path, model: &mut Model, run: u32) -> Result<u32> {
        let Some(saved) = Checkpoint::load(path)?.filter(|saved| saved.run == run) else {
            return Ok(0);
        };
        let parts =
            if saved.version == 1 { model.sharing.first_new_part } else { model.parts.len() };
        let third = parts * size_of::<Row>();
        if saved.body.len() != 3 * third {
            return Err(anyhow!("it is of a network of another size").context(cannot_resume(path)));
        }
        for (rows, saved) in
            zip([&mut model.parts, &mut self.means, &mut self.variances], saved.body.chunks(third))
        {
            bytemuck::cast_slice_mut(&mut rows[..parts]).copy_from_slice(saved);
            rows[parts..].fill(ZERO);
        }
        self.steps = saved.steps;
        Ok(saved.epochs)
    }
}

/// What [`Adam::save`] wrote.
pub struct Checkpoint {
    version: u32,
    run: u32,
    epochs: u32,
    steps: u32,
    body: Vec<u8>,
}

impl Checkpoint {
    /// The checkpoint at `path`, if there is a file.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            file => file
                .map_err(Into::into)
                .and_then(Self::read)
                .map(Some)
                .with_context(|| cannot_resume(path)),
        }
    }

    fn read(mut file: File) -> Result<Self> {
        const MAX_BYTES: u64 = 256 << 20;
        ensure!(file.metadata()?.len() <= MAX_BYTES, "it is too large to be a checkpoint");
        let (mut start, mut body) = (Vec::new(), Vec::new());
        (&mut file).take((MAGIC.len() + HEADER_BYTES) as u64).read_to_end(&mut start)?;
        let header = start.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk::<HEADER_BYTES>);
        let header = header.context("it is not a Pentad checkpoint")?;
        let [version, run, epochs, steps, saved_sum]: [u32; 5] = bytemuck::cast(*header);
        ensure!(
            (1..=VERSION).contains(&version),
            "it has format version {version}, and this Pentad reads up to {VERSION}"
        );
        file.read_to_end(&mut body)?;
        ensure!(checksum([run, epochs, steps], &body) == saved_sum, "it is damaged");
        Ok(Self { version, run, epochs, steps, body })
    }
}

fn cannot_resume(path: &Path) -> String {
    format!("cannot resume from {}; delete it to start again", path.display())
}

fn checksum(header: [u32; 3], body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(bytemuck::bytes_of(&header));
    hasher.update(body);
    hasher.finalize()
}

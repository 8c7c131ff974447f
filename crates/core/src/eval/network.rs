//! The NNUE network as a file and as a shared handle.

use std::{
    fmt,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, OnceLock},
};

use anyhow::{Context, Result, ensure};

use super::{
    first_version,
    layout::Layout,
    seed,
    weights::{FIRST_UNITS, INPUTS, VIEWS, Weights},
};
use crate::files::{Backup, OutputFile};
use crate::game::Rule;

const _: () = assert!(cfg!(target_endian = "little"), "network files are little-endian");

const MAGIC: &[u8; 8] = b"PENTADNN";
const VERSION: u32 = 2;
/// The magic, then the version, three dimensions and the weights' CRC-32.
const HEADER_BYTES: usize = MAGIC.len() + 5 * size_of::<u32>();
const MAX_FILE_BYTES: usize = HEADER_BYTES + size_of::<Weights>();
const DIMENSIONS: [usize; 3] = [VIEWS, INPUTS, FIRST_UNITS];
/// For each version: the bytes of its weights, and its views, inputs and first units.
const SHAPES: [(usize, [usize; 3]); VERSION as usize] = [
    (first_version::BYTES, [VIEWS, first_version::INPUTS, first_version::UNITS]),
    (size_of::<Weights>(), DIMENSIONS),
];

/// The weights of an evaluation. Clones share them, and the default is built in.
#[derive(Clone)]
pub struct Network(Arc<Shared>);

/// Why a network file cannot be used: it is unreadable, damaged, or of another kind or version.
#[derive(Debug, thiserror::Error)]
#[error("cannot load the network {}: {cause}", path.display())]
pub struct NetworkError {
    path: PathBuf,
    cause: anyhow::Error,
}

struct Shared {
    weights: Box<Weights>,
    layouts: [OnceLock<Arc<Layout>>; Rule::ALL.len()],
}

impl Network {
    /// Reads a network that `pentad train` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let path = path.as_ref();
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Self::from_bytes(&bytes)
        };
        read().map_err(|cause| NetworkError { path: path.to_owned(), cause })
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.starts_with(MAGIC), "it is not a Pentad network");
        let fields = bytes.get(MAGIC.len()..HEADER_BYTES).context("it is cut short")?;
        let [version, views, inputs, hidden, checksum]: [u32; 5] =
            bytemuck::pod_read_unaligned(fields);
        ensure!(
            (1..=VERSION).contains(&version),
            "it has format version {version}, and this Pentad reads up to {VERSION}"
        );
        let (body_bytes, expected) = SHAPES[version as usize - 1];
        let length = HEADER_BYTES + body_bytes;
        let dimensions = [views, inputs, hidden].map(|dimension| dimension as usize);
        ensure!(dimensions == expected, "its dimensions are {dimensions:?}, not {expected:?}");
        ensure!(bytes.len() >= length, "it is cut short: {} of {length} bytes", bytes.len());
        ensure!(bytes.len() == length, "it is longer than {length} bytes");
        let body = &bytes[HEADER_BYTES..];
        ensure!(crc32fast::hash(body) == checksum, "it is damaged: the checksum does not match");
        if version == 1 {
            return Ok(Self::new(first_version::read(body)));
        }
        let mut weights = bytemuck::zeroed_box::<Weights>();
        bytemuck::bytes_of_mut(&mut *weights).copy_from_slice(body);
        Ok(Self::new(weights))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let body = bytemuck::bytes_of(self.weights());
        let [views, inputs, hidden] = DIMENSIONS.map(|size| size as u32);
        let header = [VERSION, views, inputs, hidden, crc32fast::hash(body)];
        [MAGIC, bytemuck::bytes_of(&header), body].concat()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn layout(&self, rule: Rule) -> Arc<Layout> {
        let layout = &self.0.layouts[rule as usize];
        layout.get_or_init(|| Arc::new(Layout::new(self.weights(), rule))).clone()
    }
}

/// What training needs from a [`Network`], and users do not.
pub trait Trainable: Sized {
    /// Writes the network to a file, and returns where the one that it replaces is kept.
    fn save(&self, output: &OutputFile) -> Result<Option<Backup>>;
    fn new(weights: Box<Weights>) -> Self;
    /// The hand-written evaluation that training starts from.
    fn seed() -> Self;
    /// Tells networks apart. Checkpoints, sample files and books store it, so it must stay the same
    /// for a network that is read in version 1 and saved in a later one.
    fn checksum(&self) -> u32;
    fn weights(&self) -> &Weights;
}

impl Trainable for Network {
    fn save(&self, output: &OutputFile) -> Result<Option<Backup>> {
        output.write(&self.to_bytes())
    }

    fn new(weights: Box<Weights>) -> Self {
        Self(Arc::new(Shared { weights, layouts: Default::default() }))
    }

    fn seed() -> Self {
        Self::new(seed::weights())
    }

    fn checksum(&self) -> u32 {
        let weights = self.weights();
        first_version::checksum(weights)
            .unwrap_or_else(|| crc32fast::hash(bytemuck::bytes_of(weights)))
    }

    fn weights(&self) -> &Weights {
        &self.0.weights
    }
}

impl Default for Network {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("built_in.pnn")).expect("the tests load this file")
        });
        BUILT_IN.clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:08x})", self.checksum())
    }
}

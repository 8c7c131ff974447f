//! Training the NNUE network: self-play, sample files, the trainer, and tuning.

mod chances;
mod duel;
mod generations;
mod opening;
mod policy;
pub mod samples;
pub mod screen;
mod selfplay;
mod spsa;
pub mod trainer;
mod walk;

pub use duel::{Duel, Effort, Player, Trial};
pub use generations::{Generations, Stages};
pub use opening::League;
pub use policy::Prediction;
pub use selfplay::SelfPlay;
pub use spsa::Spsa;

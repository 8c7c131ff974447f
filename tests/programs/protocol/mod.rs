//! The brain as managers, GUIs and people at a shell meet it.

mod bad_input;
mod client;
mod games;
mod modes;
mod panel;
mod program;
mod soak;
mod steering;
mod yixin;

//! Both programs and the library, as users meet them. These tests are one program, so that they are
//! linked once and those that wait run beside those that compute.

mod arena;
mod book;
mod gtp;
mod launch;
mod opening;
mod outputs;
mod play;
mod protocol;
mod records;
mod review;
mod service;
mod solver;
mod training;

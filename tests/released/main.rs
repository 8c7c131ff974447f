//! What worked with a release keeps working. Add to these tests at each release, and change none.

#[macro_use]
mod api_0_1;
mod api_9ce7528;
#[cfg(feature = "programs")]
#[path = "../programs/launch.rs"]
#[allow(dead_code, reason = "the other tests use the rest")]
mod launch;
#[cfg(feature = "programs")]
mod stored;
#[cfg(feature = "programs")]
mod stored_9ce7528;
#[cfg(feature = "programs")]
mod training;

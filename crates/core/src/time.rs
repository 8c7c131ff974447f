//! The time, also in WebAssembly, where the standard library's clock panics.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use hosted::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod hosted {
    use std::time::Duration;

    // An import needs no generated bindings, so any host can give it.
    #[link(wasm_import_module = "pentad")]
    unsafe extern "C" {
        /// Milliseconds since any fixed moment, such as `performance.now()` gives.
        safe fn now() -> f64;
    }

    /// As much of the standard library's `Instant` as Pentad needs.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Instant(Duration);

    impl Instant {
        /// The present.
        pub fn now() -> Self {
            Self(Duration::from_micros((now() * 1000.0) as u64))
        }

        /// The time since this instant.
        pub fn elapsed(&self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }

        /// A later instant, unless that is too far off.
        pub fn checked_add(&self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }
    }
}

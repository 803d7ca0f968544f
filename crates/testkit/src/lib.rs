//! What the workspace's tests and benchmarks share. It is never published.

pub mod goppa;
pub mod heap;
pub mod hqc;
mod rng;
pub mod vectors;

pub use rng::{FastRng, NistRng};

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::test_runner::{Config, RngSeed};
use sha3::{Digest, Sha3_256};

/// A proptest configuration that runs the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// SHA3-256 of the concatenated parts, in lower-case hex.
pub fn digest(parts: &[&[u8]]) -> String {
    let hash = parts.iter().fold(Sha3_256::new(), |hash, part| hash.chain_update(part));
    hex::encode(hash.finalize())
}

/// Asserts that `operation` panics with a message that contains `reason`.
#[track_caller]
pub fn refuses<T>(reason: &str, operation: impl FnOnce() -> T) {
    let Err(panic) = catch_unwind(AssertUnwindSafe(operation)) else { panic!("it was accepted") };
    let literal = panic.downcast_ref::<&str>().copied();
    let message = literal.or(panic.downcast_ref::<String>().map(String::as_str)).unwrap_or("");
    assert!(message.contains(reason), "it was refused for another reason: {message}");
}

/// Runs a block on every back end that the processor has, with `s` bound to its token.
#[macro_export]
macro_rules! on_each_backend {
    (|$s:ident| $body:expr) => {
        for backend in codekem_gf::Backend::available() {
            codekem_gf::dispatch!(backend, |$s| $body);
        }
    };
}

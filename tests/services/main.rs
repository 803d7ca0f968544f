//! What a service needs around the scheme: generators, buffers, storage and the ecosystem's traits.

mod boundaries;
mod buffers;
#[path = "../common/mod.rs"]
mod common;
mod generators;
mod key_files;
mod pairs;
mod released;
mod rustcrypto;
mod serde;
mod streams;

use codekem::Algorithm;

fn named(name: &str) -> Algorithm {
    name.parse().unwrap()
}

/// Asserts that `result` is an error whose message holds `cause`.
#[track_caller]
fn refused<T>(result: Result<T, impl ToString>, cause: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(cause), "{message}");
}

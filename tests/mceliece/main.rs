//! Classic McEliece, through the interface by name, for every enabled set and back end.

mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod damaged_keys;
mod edge_cases;
mod known_answers;

use codekem::{Algorithm, Backend};

fn on_backends(set: Algorithm) -> impl Iterator<Item = Algorithm> {
    Backend::available().map(move |backend| set.on(backend))
}

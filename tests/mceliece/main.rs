//! Classic McEliece, through the interface by name, for every enabled set and back end.

mod bad_input;
mod edge_cases;
mod known_answers;

use codekem::{Algorithm, Backend};

fn on_backends(set: Algorithm) -> impl Iterator<Item = Algorithm> {
    Backend::available().map(move |backend| set.on(backend))
}

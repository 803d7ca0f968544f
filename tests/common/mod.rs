//! The sets that the tests and benchmarks of every scheme run on.

use codekem::{Algorithm, Backend};

/// Every enabled set, research ones included.
pub fn sets() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().chain(codekem::research::ALL).copied()
}

/// Every enabled set on every back end that can run here.
pub fn sets_on_backends() -> impl Iterator<Item = Algorithm> {
    sets().flat_map(|set| Backend::available().map(move |backend| set.on(backend)))
}

/// The enabled sets of one scheme, for that scheme's own tests.
#[allow(dead_code, reason = "not every test has one")]
pub fn family(name: &'static str) -> impl Iterator<Item = Algorithm> + Clone {
    Algorithm::ALL.iter().copied().filter(move |set| set.properties().family == name)
}

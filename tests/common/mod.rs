//! The sets that the tests and benchmarks of every scheme run on.

use codekem::{Algorithm, Backend};

/// Every enabled set, research ones included.
pub fn sets() -> impl Iterator<Item = Algorithm> {
    let families = [
        Algorithm::ALL,
        #[cfg(any(feature = "codekem-rollo", feature = "codekem-drankula"))]
        codekem::research::ALL,
    ];
    families.into_iter().flatten().copied()
}

/// Every enabled set on every back end that can run here.
pub fn sets_on_backends() -> impl Iterator<Item = Algorithm> {
    sets().flat_map(|set| Backend::available().map(move |backend| set.on(backend)))
}

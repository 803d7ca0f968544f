//! Schemes that fall short of their security labels. **They must not protect real data.**
//!
//! They are here to be studied and measured. `Algorithm::ALL` and `parse` never yield one, so a
//! name from a configuration file or a peer cannot select it, whichever features are on.
//!
//! ```
//! # #[cfg(feature = "drankula-128")] {
//! assert!("drankula-128".parse::<codekem::Algorithm>().is_err());
//! assert_eq!(codekem::research::algorithm("drankula-128")?.name(), "drankula-128");
//! # }
//! # Ok::<(), codekem::UnknownAlgorithm>(())
//! ```

use crate::by_name::{Algorithm, UnknownAlgorithm};
#[allow(unused_imports, reason = "a build may enable none")]
pub use crate::families::research::*;

/// The research sets that features enable.
pub const ALL: &[Algorithm] = codekem_kem::enabled_sets!(Algorithm, true);

/// Finds an enabled research set by its name, in any letter case.
pub fn algorithm(name: &str) -> Result<Algorithm, UnknownAlgorithm> {
    Algorithm::find(name, true)
}

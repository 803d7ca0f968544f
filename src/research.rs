//! Schemes that fall short of their security labels. **They must not protect real data.**
//!
//! They are here to be studied and measured. [`Algorithm::ALL`] and `parse` never yield one, so a
//! name from a configuration file or a peer cannot select it, whichever features are on.
//!
//! ```
//! # #[cfg(feature = "drankula-128")] {
//! assert!("drankula-128".parse::<codekem::Algorithm>().is_err());
//! assert_eq!(codekem::research::algorithm("drankula-128")?.name(), "drankula-128");
//! # }
//! # Ok::<(), codekem::UnknownAlgorithm>(())
//! ```

#[cfg(feature = "codekem-drankula")]
#[cfg_attr(docsrs, doc(cfg(feature = "drankula")))]
pub use codekem_drankula as drankula;
#[cfg(feature = "codekem-rollo")]
#[cfg_attr(docsrs, doc(cfg(feature = "rollo")))]
pub use codekem_rollo as rollo;

use crate::by_name::{Family, find_research, list};
use crate::{Algorithm, UnknownAlgorithm};

const FAMILIES: &[(Family, usize)] = &[
    #[cfg(feature = "codekem-rollo")]
    (Family::Rollo, rollo::ENABLED.len()),
    #[cfg(feature = "codekem-drankula")]
    (Family::Drankula, drankula::ENABLED.len()),
];

const SETS: usize = FAMILIES[0].1 + if let [_, second] = FAMILIES { second.1 } else { 0 };

/// The research sets that features enable.
pub const ALL: &[Algorithm] = &list::<SETS>(FAMILIES);

/// Finds an enabled research set by its name, in any letter case.
pub fn algorithm(name: &str) -> Result<Algorithm, UnknownAlgorithm> {
    let known = [
        #[cfg(feature = "codekem-rollo")]
        rollo::ALL,
        #[cfg(feature = "codekem-drankula")]
        drankula::ALL,
    ];
    find_research(name, ALL, &known)
}

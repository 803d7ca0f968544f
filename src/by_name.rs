//! Parameter sets chosen at run time, and their keys.
//!
//! They are the same keys as those by type, and convert to and from them with `From` and `TryFrom`.

use codekem_kem::named::{self, Catalog, Listing};

/// The families that this build knows.
#[derive(Clone, Copy)]
pub enum Families {}

impl Catalog for Families {
    const FAMILIES: &'static [Listing] = crate::families::LISTINGS;
    const ALL: &'static [Algorithm] = codekem_kem::enabled_sets!(Algorithm, false);
}

/// A parameter set, as a value. Parse one from its name, in any letter case.
///
/// [`named::Algorithm`] lists its methods.
pub type Algorithm = named::Algorithm<Families>;

/// A checked public key of an [`Algorithm`].
pub type PublicKey = codekem_kem::PublicKey<Algorithm>;

/// A checked and prepared secret key of an [`Algorithm`].
pub type SecretKey = codekem_kem::SecretKey<Algorithm>;

/// A ciphertext of an [`Algorithm`].
pub type Ciphertext = codekem_kem::Ciphertext<Algorithm>;

pub use named::UnknownAlgorithm;

//! A parameter set as an argument, whether it was chosen by type or by name.

use codekem_gf::Backend;
use codekem_kem::{Ciphertext, Error, ParameterSet, SharedSecret};

use crate::params::{HASH_LEN, MAX_CIPHERTEXT_LEN, Params};

/// A Classic McEliece set, given as a value: a marker such as `Mceliece460896f`, or the `codekem`
/// crate's `Algorithm`. An `Algorithm` of another scheme gives [`Error::Unsupported`].
pub trait Set: Copy {
    /// The set's ciphertexts.
    type Ciphertext;
    /// The set's secret keys.
    #[cfg(feature = "alloc")]
    type SecretKey;

    #[doc(hidden)]
    fn resolve(self) -> Result<(&'static Params, Backend), Error>;

    #[doc(hidden)]
    fn import_ciphertext(self, bytes: &[u8]) -> Result<Self::Ciphertext, Error>;

    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    fn import_secret_key(self, bytes: &[u8]) -> Result<Self::SecretKey, Error>;
}

impl<K: ParameterSet<Params = Params>> Set for K {
    type Ciphertext = Ciphertext<K>;
    #[cfg(feature = "alloc")]
    type SecretKey = codekem_kem::SecretKey<K>;

    fn resolve(self) -> Result<(&'static Params, Backend), Error> {
        Ok((K::PARAMS, Backend::best()))
    }

    fn import_ciphertext(self, bytes: &[u8]) -> Result<Ciphertext<K>, Error> {
        Ciphertext::from_bytes(bytes)
    }

    #[cfg(feature = "alloc")]
    fn import_secret_key(self, bytes: &[u8]) -> Result<Self::SecretKey, Error> {
        codekem_kem::SecretKey::from_bytes(bytes)
    }
}

/// The results of an encapsulation that writes into buffers, as values.
pub(crate) fn collect<K: Set>(
    set: K,
    params: &Params,
    encapsulate: impl FnOnce(&mut [u8], &mut [u8]) -> Result<(), Error>,
) -> Result<(K::Ciphertext, SharedSecret), Error> {
    let ciphertext = &mut [0; MAX_CIPHERTEXT_LEN][..params.info.ciphertext_len];
    let shared = SharedSecret::write_inline(HASH_LEN, |shared| encapsulate(ciphertext, shared))?;
    Ok((set.import_ciphertext(ciphertext)?, shared))
}

//! Parameter sets chosen at run time, and their keys.

mod erased;
#[cfg(feature = "pkcs8")]
mod key_file;
mod keys;
mod names;
#[cfg(feature = "serde")]
mod serde;

pub use keys::{Ciphertext, PublicKey, SecretKey};
pub use names::UnknownAlgorithm;
#[cfg(any(feature = "codekem-rollo", feature = "codekem-drankula"))]
pub(crate) use names::find_research;

use core::fmt;
use core::hash::{Hash, Hasher};

use codekem_kem::rand_core::{CryptoRng, TryCryptoRng};
use codekem_kem::scheme::{Random, infallible, random, replay, write_pair};

use crate::{Backend, Error, Part};
use erased::AnyScheme;

/// A parameter set, as a value. Parse one from its name, in any letter case.
///
/// It displays as its name. Two are equal if they are the same set, whatever their back ends.
#[derive(Clone, Copy)]
pub struct Algorithm {
    family: Family,
    /// The set's place among its family's enabled sets.
    index: usize,
    backend: Option<Backend>,
}

/// It fills a word, so that keys have no padding for stale stack bytes to travel in.
#[derive(Clone, Copy)]
#[repr(usize)]
pub(crate) enum Family {
    McEliece,
    #[cfg(feature = "codekem-rollo")]
    Rollo,
    #[cfg(feature = "codekem-drankula")]
    Drankula,
}

/// The enabled sets of some families, given how many each has. `N` is the total.
pub(crate) const fn list<const N: usize>(families: &[(Family, usize)]) -> [Algorithm; N] {
    let mut list = [Algorithm { family: Family::McEliece, index: 0, backend: None }; N];
    let (mut i, mut family, mut index) = (0, 0, 0);
    while i < N {
        if index == families[family].1 {
            (family, index) = (family + 1, 0);
        } else {
            list[i] = Algorithm { family: families[family].0, index, backend: None };
            (i, index) = (i + 1, index + 1);
        }
    }
    list
}

const MCELIECE_SETS: usize = codekem_mceliece::ENABLED.len();

impl Algorithm {
    /// The Classic McEliece sets that features enable. It never holds a research scheme.
    pub const ALL: &'static [Self] = &list::<MCELIECE_SETS>(&[(Family::McEliece, MCELIECE_SETS)]);

    fn scheme(self) -> &'static dyn AnyScheme {
        match self.family {
            Family::McEliece => codekem_mceliece::ENABLED[self.index],
            #[cfg(feature = "codekem-rollo")]
            Family::Rollo => codekem_rollo::ENABLED[self.index],
            #[cfg(feature = "codekem-drankula")]
            Family::Drankula => codekem_drankula::ENABLED[self.index],
        }
    }

    /// The same set, making and importing keys that run on `backend`.
    pub fn on(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    /// The back end on which its keys run.
    pub fn backend(self) -> Backend {
        self.backend.unwrap_or_default()
    }

    /// The set's name, in lower case.
    pub fn name(self) -> &'static str {
        self.scheme().info().name
    }

    /// The bytes in one of the set's keys, ciphertexts, shared secrets or seeds.
    pub fn len_of(self, part: Part) -> usize {
        self.scheme().info().len(part)
    }

    /// Generates a key pair.
    pub fn generate<R: CryptoRng + ?Sized>(self, rng: &mut R) -> (PublicKey, SecretKey) {
        infallible(self.try_generate(rng))
    }

    /// Generates a key pair with a generator that can fail, which gives [`Error::Random`].
    pub fn try_generate<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
    ) -> Result<(PublicKey, SecretKey), Error> {
        self.generate_with(&mut random(rng))
    }

    /// Generates a key pair with the system's generator, and fails only if that does.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    pub fn generate_with_sys_rng(self) -> Result<(PublicKey, SecretKey), Error> {
        self.try_generate(&mut crate::SysRng)
    }

    /// Writes a new key pair into buffers of exactly the keys' lengths, and wipes its own copy of
    /// the secret. On failure it writes nothing.
    pub fn generate_into<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
        public: &mut [u8],
        secret: &mut [u8],
    ) -> Result<(), Error> {
        write_pair(self.scheme(), public, secret, || self.try_generate(rng), SecretKey::as_bytes)
    }

    /// The key pair that a generator would give if it produced `seed`: 32 secret, uniformly random
    /// bytes (40 or 80 for ROLLO). It fails only if the length is wrong.
    pub fn from_seed(self, seed: &[u8]) -> Result<(PublicKey, SecretKey), Error> {
        self.scheme().check_length(Part::Seed, seed.len())?;
        self.generate_with(&mut replay(seed))
    }

    fn generate_with(self, random: &mut Random<'_>) -> Result<(PublicKey, SecretKey), Error> {
        let (public, secret) = self.scheme().generate(self.backend(), random)?;
        Ok((PublicKey { algorithm: self, key: public }, SecretKey { algorithm: self, key: secret }))
    }

    /// Checks and copies an encoded public key.
    pub fn public_key(self, bytes: &[u8]) -> Result<PublicKey, Error> {
        self.scheme().check_length(Part::PublicKey, bytes.len())?;
        Ok(PublicKey { algorithm: self, key: self.scheme().import_public(self.backend(), bytes)? })
    }

    /// Checks and prepares an encoded secret key.
    pub fn secret_key(self, bytes: &[u8]) -> Result<SecretKey, Error> {
        self.scheme().check_length(Part::SecretKey, bytes.len())?;
        Ok(SecretKey { algorithm: self, key: self.scheme().import_secret(self.backend(), bytes)? })
    }
}

impl codekem_mceliece::Set for Algorithm {
    type Ciphertext = Ciphertext;
    type SecretKey = SecretKey;

    fn resolve(self) -> Result<(&'static codekem_mceliece::Params, Backend), Error> {
        if !matches!(self.family, Family::McEliece) {
            let cause = "only Classic McEliece has this operation";
            return Err(Error::Unsupported { set: self.name(), cause });
        }
        Ok((codekem_mceliece::ENABLED[self.index], self.backend()))
    }

    fn import_ciphertext(self, bytes: &[u8]) -> Result<Ciphertext, Error> {
        Ciphertext::from_bytes(self, bytes)
    }

    fn import_secret_key(self, bytes: &[u8]) -> Result<SecretKey, Error> {
        self.secret_key(bytes)
    }
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Algorithm {}

impl Hash for Algorithm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

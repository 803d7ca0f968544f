//! A parameter set as a run-time value.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use codekem_gf::Backend;
use rand_core::{CryptoRng, TryCryptoRng};

use crate::error::{Error, Part};
use crate::keys::{self, PublicKey, SecretKey, Set};
use crate::random::{infallible, random};
use crate::scheme::info::Properties;
use crate::scheme::table::{Family, Row};

/// A table of families, among which names and key files choose. `()` is the empty one.
#[doc(hidden)]
pub trait Catalog: Copy + 'static {
    /// Every family, compiled or not.
    const FAMILIES: &'static [Listing];
    /// The enabled sets of those that are not for research, from `enabled_sets!`.
    const ALL: &'static [Algorithm<Self>];
}

impl Catalog for () {
    const FAMILIES: &'static [Listing] = &[];
    const ALL: &'static [Algorithm] = &[];
}

/// One line of a [`Catalog`].
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Listing {
    /// The family's cargo feature, with which the names of its sets start.
    pub name: &'static str,
    /// Whether it must not protect data, so that `parse` never yields it.
    pub research: bool,
    /// Its sets.
    pub family: Family,
}

/// A parameter set, as a value. Parse one from its name, in any letter case.
///
/// It displays as its name. Two are equal if they are the same set, whatever their back ends.
#[derive(Clone, Copy)]
pub struct Algorithm<C = ()> {
    row: Row,
    backend: Option<Backend>,
    catalog: PhantomData<fn() -> C>,
}

impl<C: Catalog> Algorithm<C> {
    /// The sets that features enable. It never holds a research scheme.
    pub const ALL: &'static [Self] = C::ALL;

    /// The set in a row of a scheme's table.
    #[doc(hidden)]
    pub const fn new(row: Row) -> Self {
        Self { row, backend: None, catalog: PhantomData }
    }

    /// Set number `i` among the enabled ones that are for `research`, or are not.
    const fn nth(research: bool, mut i: usize) -> Option<Self> {
        let mut rest = C::FAMILIES;
        while let [listing, others @ ..] = rest {
            let rows = if listing.research == research { listing.family.enabled } else { &[] };
            if i < rows.len() {
                return Some(Self::new(rows[i]));
            }
            (i, rest) = (i - rows.len(), others);
        }
        None
    }

    /// For a catalog's constants: how many enabled sets are for `research`, or are not.
    #[doc(hidden)]
    pub const fn count(research: bool) -> usize {
        let mut count = 0;
        while Self::nth(research, count).is_some() {
            count += 1;
        }
        count
    }

    /// For a catalog's constants: those `N` sets, unless there is none.
    #[doc(hidden)]
    pub const fn list<const N: usize>(research: bool) -> Option<[Self; N]> {
        let Some(first) = Self::nth(research, 0) else { return None };
        let (mut list, mut i) = ([first; N], 0);
        while let Some(set) = Self::nth(research, i) {
            (list[i], i) = (set, i + 1);
        }
        Some(list)
    }

    /// The same set, making and importing keys that run on `backend`.
    pub fn on(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    /// The back end on which its new keys run.
    pub fn backend(self) -> Backend {
        self.backend.unwrap_or_default()
    }

    /// The set's name, in lower case.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The bytes in one of the set's keys, ciphertexts, shared secrets or seeds.
    pub fn len_of(self, part: Part) -> usize {
        self.info().len(part)
    }

    /// The set's family, and how it behaves.
    pub fn properties(self) -> Properties {
        self.info().properties
    }

    /// Generates a key pair.
    pub fn generate<R: CryptoRng + ?Sized>(
        self,
        rng: &mut R,
    ) -> (PublicKey<Self>, SecretKey<Self>) {
        infallible(self.try_generate(rng))
    }

    /// Generates a key pair with a generator that can fail, which gives [`Error::Random`].
    pub fn try_generate<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
    ) -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        keys::generate(self, self.backend(), &mut random(rng))
    }

    /// Generates a key pair with the system's generator, and fails only if that does.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    pub fn generate_with_sys_rng(self) -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        self.try_generate(&mut getrandom::SysRng)
    }

    /// Writes a new key pair into buffers of exactly the keys' lengths, and wipes its own copy of
    /// the secret. On failure it writes nothing.
    pub fn generate_into<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
        public: &mut [u8],
        secret: &mut [u8],
    ) -> Result<(), Error> {
        keys::generate_into(self.row, self.backend(), &mut random(rng), public, secret)
    }

    /// The key pair that a generator would give if it produced `seed`, whose bytes must be secret
    /// and uniformly random. It fails only if their number is not `len_of(Part::Seed)`.
    pub fn from_seed(self, seed: &[u8]) -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        keys::from_seed(self, seed)
    }

    /// Checks and copies an encoded public key.
    pub fn public_key(self, bytes: &[u8]) -> Result<PublicKey<Self>, Error> {
        PublicKey::import(self, self.backend(), bytes.into())
    }

    /// Checks an encoded public key in a `Vec` or `Box`, and takes it over without a copy.
    pub fn public_key_from(self, bytes: impl Into<Vec<u8>>) -> Result<PublicKey<Self>, Error> {
        PublicKey::import(self, self.backend(), bytes.into().into())
    }

    /// Checks and prepares an encoded secret key. Only a set that
    /// [`checks_secret_keys`](Properties::checks_secret_keys) can notice all damage.
    pub fn secret_key(self, bytes: &[u8]) -> Result<SecretKey<Self>, Error> {
        SecretKey::import(self, self.backend(), bytes)
    }
}

impl<C: Catalog> Set for Algorithm<C> {
    type Received = [u8];
    type Failure = Error;
    type Bytes = Box<[u8]>;

    fn row(self) -> Row {
        self.row
    }

    fn backend(self) -> Backend {
        self.backend()
    }
}

impl<C: Catalog> PartialEq for Algorithm<C> {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl<C: Catalog> Eq for Algorithm<C> {}

impl<C: Catalog> Hash for Algorithm<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl<C: Catalog> fmt::Display for Algorithm<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<C: Catalog> fmt::Debug for Algorithm<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One of [`Algorithm::ALL`]. It fails only if that is empty.
#[cfg(feature = "arbitrary")]
impl<C: Catalog> arbitrary::Arbitrary<'_> for Algorithm<C> {
    fn arbitrary(u: &mut arbitrary::Unstructured<'_>) -> arbitrary::Result<Self> {
        u.choose(Self::ALL).copied()
    }
}

/// The enabled sets of a catalog that are for research, or are not, as a constant slice:
/// `enabled_sets!(Algorithm<MyCatalog>, false)`.
#[doc(hidden)]
#[macro_export]
macro_rules! enabled_sets {
    ($algorithm:ty, $research:literal) => {
        match &<$algorithm>::list::<{ <$algorithm>::count($research) }>($research) {
            Some(sets) => sets,
            None => &[],
        }
    };
}

//! What a scheme implements. Programs that only use keys need nothing from here.
//!
//! A parameter set is a *value* that implements [`Parameters`] and [`Scheme`], so sets share their
//! machine code. [`parameter_sets!`](crate::parameter_sets) gives each one a marker type. The typed
//! keys, and the facade's keys by name, check lengths and then call these traits.

use rand_core::TryCryptoRng;

use crate::{Error, Part};

/// A parameter set's name, and its lengths in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Info {
    /// The name, in lower case. It is also the set's cargo feature.
    pub name: &'static str,
    /// The length of a public key.
    pub public_key_len: usize,
    /// The length of a secret key.
    pub secret_key_len: usize,
    /// The length of a ciphertext.
    pub ciphertext_len: usize,
    /// The length of a shared secret.
    pub shared_secret_len: usize,
    /// How many bytes key generation draws from its generator.
    pub seed_len: usize,
}

impl Info {
    /// The length of `part`.
    pub const fn len(&self, part: Part) -> usize {
        match part {
            Part::PublicKey => self.public_key_len,
            Part::SecretKey => self.secret_key_len,
            Part::Ciphertext => self.ciphertext_len,
            Part::SharedSecret => self.shared_secret_len,
            Part::Seed => self.seed_len,
        }
    }

    /// Refuses public data in which a padding bit is set. `part` is a run of strings of `bits` bits,
    /// each padded to whole bytes, and `bytes` is any stretch of it, from offset `start`.
    #[inline]
    pub fn check_padding(
        &self,
        part: Part,
        start: usize,
        bytes: &[u8],
        bits: usize,
    ) -> Result<(), Error> {
        if bits.is_multiple_of(8) {
            return Ok(());
        }
        let len = bits.div_ceil(8);
        let (mut last, mut any) = (len - 1 - start % len, 0);
        while let Some(byte) = bytes.get(last) {
            (last, any) = (last + len, any | byte);
        }
        if any >> (bits % 8) == 0 {
            return Ok(());
        }
        Err(Error::Padding { set: self.name, part })
    }
}

/// The caller's generator. Each call is exactly one request to it.
pub type Random<'a> = dyn FnMut(&mut [u8]) -> Result<(), Error> + 'a;

/// Wraps a generator as a [`Random`].
pub fn random<R: TryCryptoRng + ?Sized>(rng: &mut R) -> impl FnMut(&mut [u8]) -> Result<(), Error> {
    |bytes| rng.try_fill_bytes(bytes).map_err(|_| Error::Random)
}

/// A [`Random`] that hands out the bytes of `seed`, and then fails.
pub fn replay(mut seed: &[u8]) -> impl FnMut(&mut [u8]) -> Result<(), Error> {
    move |bytes| {
        bytes.copy_from_slice(seed.split_off(..bytes.len()).ok_or(Error::Random)?);
        Ok(())
    }
}

/// The result of an operation that fails only if its generator does, given one that reports no
/// failures. Panics if the generator is so far from random that sampling gave up.
pub fn infallible<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|_| panic!("the random number generator is stuck"))
}

/// Fills the caller's buffers with the keys that `generate` makes, if they fit exactly.
pub fn write_pair<P: AsRef<[u8]>, S>(
    set: &dyn Parameters,
    public: &mut [u8],
    secret: &mut [u8],
    generate: impl FnOnce() -> Result<(P, S), Error>,
    encoding: fn(&S) -> &[u8],
) -> Result<(), Error> {
    set.check_length(Part::PublicKey, public.len())?;
    set.check_length(Part::SecretKey, secret.len())?;
    let pair = generate()?;
    public.copy_from_slice(pair.0.as_ref());
    secret.copy_from_slice(encoding(&pair.1));
    Ok(())
}

/// What is known of a parameter set without any key.
pub trait Parameters: Sync + 'static {
    /// The name and lengths.
    fn info(&self) -> &Info;

    /// Refuses a ciphertext of the right length that no key could accept, such as one with bad
    /// padding.
    fn check_ciphertext_format(&self, ciphertext: &[u8]) -> Result<(), Error>;

    /// The name of a related set whose `part` has `len` bytes, for error messages.
    fn set_with_length(&self, _part: Part, _len: usize) -> Option<&'static str> {
        None
    }

    /// The names and dotted object identifiers of those of the scheme's sets that have one.
    fn identifiers(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Refuses a wrong length.
    fn check_length(&self, part: Part, actual: usize) -> Result<(), Error> {
        let (set, expected) = (self.info().name, self.info().len(part));
        if actual == expected {
            return Ok(());
        }
        Err(Error::Length { set, part, expected, actual, fits: self.set_with_length(part, actual) })
    }

    /// Refuses buffers that do not fit the results of encapsulation exactly.
    fn check_outputs(&self, ciphertext: &[u8], shared: &[u8]) -> Result<(), Error> {
        self.check_length(Part::Ciphertext, ciphertext.len())?;
        self.check_length(Part::SharedSecret, shared.len())
    }

    /// Refuses a ciphertext of the wrong length or format.
    fn check_ciphertext(&self, ciphertext: &[u8]) -> Result<(), Error> {
        self.check_length(Part::Ciphertext, ciphertext.len())?;
        self.check_ciphertext_format(ciphertext)
    }
}

/// The operations of a parameter set. Every slice has already been checked for length, and every
/// ciphertext for format. Keys remember the back end that made or imported them.
pub trait Scheme: Parameters {
    /// A choice of implementation; the default is the fastest.
    type Backend: Copy + Default;
    /// A checked public key. `as_ref` gives its encoding.
    type Public: AsRef<[u8]> + Clone + Send + Sync;
    /// A prepared secret key, wiped on drop. `as_ref` gives its encoding.
    type Secret: AsRef<[u8]> + Clone + Send + Sync;
    /// `Infallible` for a scheme that rejects implicitly, and otherwise [`Error`].
    type Failure: Into<Error> + core::error::Error;

    /// Generates a key pair. Fails only if `random` does.
    fn generate(
        &'static self,
        backend: Self::Backend,
        random: &mut Random<'_>,
    ) -> Result<(Self::Public, Self::Secret), Error>;

    /// Checks and copies a public key.
    fn import_public(
        &'static self,
        backend: Self::Backend,
        bytes: &[u8],
    ) -> Result<Self::Public, Error>;

    /// Checks and prepares a secret key.
    fn import_secret(
        &'static self,
        backend: Self::Backend,
        bytes: &[u8],
    ) -> Result<Self::Secret, Error>;

    /// Rebuilds the public key of a secret key.
    fn derive_public(&'static self, secret: &Self::Secret) -> Result<Self::Public, Error>;

    /// Writes a ciphertext and its secret. Fails only if `random` does, and then writes no secret.
    fn encapsulate(
        &'static self,
        public: &Self::Public,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error>;

    /// Writes a ciphertext's secret. On failure it writes nothing.
    fn decapsulate(
        &'static self,
        secret: &Self::Secret,
        ciphertext: &[u8],
        shared: &mut [u8],
    ) -> Result<(), Self::Failure>;
}

/// A marker type that names one parameter set.
pub trait ParameterSet: Copy + Send + Sync + 'static {
    /// The type of the scheme's parameters.
    type Params: Parameters;
    /// An array as long as a ciphertext.
    type CiphertextBytes: AsRef<[u8]> + AsMut<[u8]> + Clone + Send + Sync;

    /// The parameters.
    const PARAMS: &'static Self::Params;
    /// The name and lengths.
    const INFO: Info;
    /// A ciphertext's worth of zeros.
    const BLANK_CIPHERTEXT: Self::CiphertextBytes;
}

/// Declares a scheme's table of parameter sets.
///
/// Each row is `"name" Marker = constructor(arguments);`. The feature `name` gates the marker type,
/// whose parameters are `Params::constructor("name", arguments)`; `Params` needs an `info` field.
/// The macro also defines `ENABLED`, the parameters of the enabled sets, and `ALL`, the names and
/// lengths of all.
#[macro_export]
macro_rules! parameter_sets {
    ($params:ty; $($(#[$doc:meta])* $name:literal $marker:ident = $new:ident($($arg:expr),*);)*) => {
        $(
            $(#[$doc])*
            #[doc = ""]
            #[doc = concat!("The set `", $name, "`, behind the feature of that name.")]
            #[cfg(feature = $name)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $marker;

            #[cfg(feature = $name)]
            const _: () = {
                const VALUE: $params = <$params>::$new($name, $($arg),*);
                // A static keeps the scheme's code in its own crate, whichever crate names it.
                static PARAMS: $params = VALUE;

                impl $crate::scheme::ParameterSet for $marker {
                    type Params = $params;
                    type CiphertextBytes = [u8; VALUE.info.ciphertext_len];

                    const PARAMS: &'static $params = &PARAMS;
                    const INFO: $crate::scheme::Info = VALUE.info;
                    const BLANK_CIPHERTEXT: Self::CiphertextBytes = [0; VALUE.info.ciphertext_len];
                }
            };
        )*

        /// The parameters of the sets that features enable.
        pub const ENABLED: &[&$params] =
            &[$(#[cfg(feature = $name)] <$marker as $crate::scheme::ParameterSet>::PARAMS),*];

        /// The name and lengths of each of the scheme's sets, enabled or not.
        pub const ALL: &[$crate::scheme::Info] = &[$(<$params>::$new($name, $($arg),*).info),*];
    };
}

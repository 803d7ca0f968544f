//! Generators, as callers hold them and as schemes draw from them.

use rand_core::{Infallible, TryCryptoRng, TryRng, utils};

use crate::error::Error;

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
    result.unwrap_or_else(|error| panic!("{error}"))
}

/// Makes a generator of a function that fills bytes, such as one of `rand` 0.8 or 0.9.
///
/// **The function must be a cryptographic generator**; nothing here can check that. If it returns
/// a `Result`, a failure becomes [`Error::Random`] in the `try_` and `_into` operations.
///
/// ```
/// use codekem_kem::rand_core::{CryptoRng, TryCryptoRng};
/// use codekem_kem::rng_from_fn;
///
/// # trait RngCore { fn fill_bytes(&mut self, _: &mut [u8]); fn try_fill_bytes(&mut self, _: &mut [u8]) -> std::io::Result<()>; }
/// fn current(old: &mut impl RngCore) -> impl CryptoRng {
///     rng_from_fn(|bytes| old.fill_bytes(bytes))
/// }
///
/// fn fallible(old: &mut impl RngCore) -> impl TryCryptoRng {
///     rng_from_fn(|bytes| old.try_fill_bytes(bytes))
/// }
/// ```
pub fn rng_from_fn<O: Outcome>(
    fill: impl FnMut(&mut [u8]) -> O,
) -> impl TryCryptoRng<Error = O::Error> {
    FromFn(fill)
}

/// What a function that fills bytes returns: nothing, or a `Result`.
pub trait Outcome {
    type Error: core::error::Error;

    fn into_result(self) -> Result<(), Self::Error>;
}

impl Outcome for () {
    type Error = Infallible;

    fn into_result(self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl<E> Outcome for Result<(), E> {
    type Error = Error;

    fn into_result(self) -> Result<(), Error> {
        self.map_err(|_| Error::Random)
    }
}

struct FromFn<F>(F);

impl<F: FnMut(&mut [u8]) -> O, O: Outcome> TryRng for FromFn<F> {
    type Error = O::Error;

    fn try_next_u32(&mut self) -> Result<u32, O::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, O::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), O::Error> {
        self.0(bytes).into_result()
    }
}

impl<F: FnMut(&mut [u8]) -> O, O: Outcome> TryCryptoRng for FromFn<F> {}

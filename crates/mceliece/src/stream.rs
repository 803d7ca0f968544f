//! Encapsulation to a public key that arrives in pieces.

use core::{fmt, mem};

use codekem_gf::Backend;
use codekem_gf::ct::wiping_stack;
use codekem_kem::rand_core::TryCryptoRng;
use codekem_kem::scheme::{Parameters, Random, random};
use codekem_kem::{Error, Part, SharedSecret};

use crate::encapsulate::{Encapsulation, ROWS_STACK, STACK};
use crate::params::Params;
use crate::set::{Set, collect};

/// Encapsulates to a public key that is given in chunks of any size, and never held whole.
///
/// It takes under 4 KiB and needs no allocator. From the same generator it gives the same result as
/// the whole key would. Under `std` it is also an `io::Write`.
///
/// It holds a secret only from the first byte of a key until it finishes, fails or is dropped, and
/// then wipes it. Moving it in between leaves a copy behind.
///
/// ```
/// # #[cfg(all(feature = "alloc", feature = "mceliece348864f"))] {
/// use codekem_mceliece::{Encapsulator, Kem, Mceliece348864f};
/// # let mut rng = codekem_testkit::FastRng(1);
/// # let (public, secret) = Mceliece348864f::generate(&mut rng);
///
/// let mut encapsulator = Encapsulator::new(Mceliece348864f, &mut rng)?;
/// for packet in public.as_bytes().chunks(1400) {
///     encapsulator.update(packet)?;
/// }
/// let (ciphertext, sent) = encapsulator.finish()?;
/// assert_eq!(secret.decapsulate(&ciphertext), Ok(sent));
/// # }
/// # Ok::<(), codekem_mceliece::Error>(())
/// ```
pub struct Encapsulator<K, R> {
    set: K,
    rng: R,
    stream: Stream,
}

impl<K: Set, R: TryCryptoRng> Encapsulator<K, R> {
    /// Prepares for a key of `set`. The generator, which may be a `&mut`, is used at its first byte.
    pub fn new(set: K, rng: R) -> Result<Self, Error> {
        let (params, backend) = set.resolve()?;
        let stream = Stream {
            params,
            backend,
            received: Ok(0),
            queue: [0; _],
            waiting: 0,
            encapsulation: Encapsulation::BLANK,
        };
        Ok(Self { set, rng, stream })
    }

    /// Takes the key's next bytes.
    ///
    /// Bad padding, too many bytes or a failed generator is an error, which every later call
    /// repeats, up to and including [`finish`](Self::finish).
    pub fn update(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.stream.update(&mut random(&mut self.rng), chunk)
    }

    /// Gives the ciphertext and its secret if the whole key has come. Whatever the outcome, the
    /// encapsulator is then ready for another key.
    pub fn finish(&mut self) -> Result<(K::Ciphertext, SharedSecret), Error> {
        collect(self.set, self.stream.params, |ciphertext, shared| {
            self.finish_into(ciphertext, shared)
        })
    }

    /// Finishes into buffers of exactly the results' lengths. On failure it writes nothing.
    pub fn finish_into(&mut self, ciphertext: &mut [u8], shared: &mut [u8]) -> Result<(), Error> {
        self.stream.finish(ciphertext, shared)
    }

    /// Takes the key, or the rest of it, from `reader`, and finishes. The key must end where the
    /// reader does; use `Read::take` if more follows. A bad key is `ErrorKind::InvalidData`.
    #[cfg(feature = "std")]
    pub fn read_key(
        &mut self,
        mut reader: impl std::io::Read,
    ) -> std::io::Result<(K::Ciphertext, SharedSecret)> {
        std::io::copy(&mut reader, self).inspect_err(|_| self.stream.reset(Ok(0)))?;
        Ok(self.finish()?)
    }
}

#[cfg(feature = "std")]
impl<K: Set, R: TryCryptoRng> std::io::Write for Encapsulator<K, R> {
    fn write(&mut self, chunk: &[u8]) -> std::io::Result<usize> {
        self.update(chunk)?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl<K, R> fmt::Debug for Encapsulator<K, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Encapsulator({})", self.stream.params.info.name)
    }
}

/// The part of an [`Encapsulator`] that is compiled once, in this crate.
struct Stream {
    params: &'static Params,
    backend: Backend,
    /// How many bytes of the key have come, or why it was refused.
    received: Result<usize, Error>,
    /// The last `waiting` of those bytes. Tiny chunks gather here, to share one pass and one wipe.
    queue: [u8; 1024],
    waiting: usize,
    encapsulation: Encapsulation,
}

impl Stream {
    fn update(&mut self, random: &mut Random<'_>, chunk: &[u8]) -> Result<(), Error> {
        let before = self.received?;
        self.received = Ok(before.saturating_add(chunk.len()));
        self.take(before, random, chunk).inspect_err(|&error| self.reset(Err(error)))
    }

    fn take(&mut self, before: usize, random: &mut Random<'_>, chunk: &[u8]) -> Result<(), Error> {
        let Self { params, backend, queue, waiting, encapsulation, .. } = self;
        let expected = params.info.public_key_len;
        if chunk.len() > expected - before {
            return Err(Error::StreamTooLong { set: params.info.name, expected });
        }
        params.check_key_padding(before, chunk)?;
        if before == 0 && !chunk.is_empty() {
            wiping_stack::<STACK, _>(|| encapsulation.start(params, *backend, random))?;
        }
        if let Some(room) = queue.get_mut(*waiting..*waiting + chunk.len()) {
            room.copy_from_slice(chunk);
            *waiting += chunk.len();
        } else {
            wiping_stack::<ROWS_STACK, _>(|| {
                if *waiting > 0 {
                    encapsulation.absorb(*backend, &queue[..mem::take(waiting)]);
                }
                encapsulation.absorb(*backend, chunk);
            });
        }
        Ok(())
    }

    fn finish(&mut self, ciphertext: &mut [u8], shared: &mut [u8]) -> Result<(), Error> {
        let outcome = self.received.and_then(|received| {
            self.params.check_length(Part::PublicKey, received)?;
            self.params.check_outputs(ciphertext, shared)?;
            wiping_stack::<STACK, _>(|| {
                self.encapsulation.absorb(self.backend, &self.queue[..self.waiting]);
                self.encapsulation.finish(self.params, ciphertext, shared);
            });
            Ok(())
        });
        self.reset(Ok(0));
        outcome
    }

    /// Wipes the secret, and leaves the stream fresh or failed.
    fn reset(&mut self, received: Result<usize, Error>) {
        (self.received, self.waiting) = (received, 0);
        self.encapsulation = Encapsulation::BLANK;
        zeroize::optimization_barrier(&self.encapsulation);
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.reset(Ok(0));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(feature = "mceliece6960119f")]
    fn the_secret_is_wiped_on_finishing_and_on_failure() {
        let rng = codekem_testkit::FastRng(1);
        let mut encapsulator = super::Encapsulator::new(crate::Mceliece6960119f, rng).unwrap();
        for fails in [false, true] {
            encapsulator.update(&[1; 677]).unwrap();
            assert!(encapsulator.stream.encapsulation != super::Encapsulation::BLANK);
            assert!(if fails {
                encapsulator.update(&[0xff; 677]).is_err()
            } else {
                encapsulator.finish().is_err()
            });
            assert!(encapsulator.stream.encapsulation == super::Encapsulation::BLANK);
        }
    }
}

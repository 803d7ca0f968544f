//! Encapsulation to a public key that arrives in pieces.

use core::{fmt, mem};

use codekem_gf::Backend;
use codekem_gf::ct::wiping_stack;
use codekem_kem::rand_core::TryCryptoRng;
use codekem_kem::scheme::{Description, KeyProgress, Random, collect, random};
use codekem_kem::{Ciphertext, Error, Part, Set, SharedSecret};

use crate::encapsulate::Encapsulation;
use crate::params::Params;
use crate::stack;

/// Encapsulates to a public key that is given in chunks of any size, and never held whole.
///
/// It needs no allocator. The value takes under 4 KiB, and its methods use and wipe up to 9 KiB more
/// of stack in a release build. From the same generator it gives the same result as the whole key
/// would. Under `std` it is also an `io::Write`.
///
/// It holds a secret only from the first byte of a key until it finishes, fails or is dropped, and
/// then wipes it. Moving it in between leaves a copy behind.
///
/// ```
/// # #[cfg(all(feature = "std", feature = "mceliece348864f"))] {
/// use codekem_mceliece::{Encapsulator, Kem, Mceliece348864f, SysRng};
/// # let (public, secret) = Mceliece348864f::generate_with_sys_rng()?;
///
/// let mut encapsulator = Encapsulator::new(Mceliece348864f, SysRng)?;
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
    /// A set of another scheme gives [`Error::Unsupported`].
    pub fn new(set: K, rng: R) -> Result<Self, Error> {
        let description = set.row().description;
        let stream = Stream {
            description,
            params: Params::of(description)?,
            backend: set.backend(),
            progress: Ok(KeyProgress::default()),
            queue: [0; _],
            waiting: 0,
            encapsulation: Encapsulation::BLANK,
        };
        Ok(Self { set, rng, stream })
    }

    /// How many more bytes of the key it needs. After an error it needs none, since
    /// [`finish`](Self::finish) will repeat that error.
    pub fn remaining(&self) -> usize {
        let len = self.stream.params.info.public_key_len;
        self.stream.progress.map_or(0, |progress| len - progress.received)
    }

    /// Takes the key's next bytes.
    ///
    /// Bad padding, a blank key, too many bytes or a failed generator is an error, which every later
    /// call repeats, up to and including [`finish`](Self::finish). If the generator panics, none of
    /// the chunk is taken.
    pub fn update(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.stream.update(&mut random(&mut self.rng), chunk)
    }

    /// Gives the ciphertext and its secret if the whole key has come. Whatever the outcome, the
    /// encapsulator is then ready for another key.
    pub fn finish(&mut self) -> Result<(Ciphertext<K>, SharedSecret), Error> {
        collect(self.set, |ciphertext, shared| self.finish_into(ciphertext, shared))
    }

    /// Finishes into buffers of exactly the results' lengths. On failure it writes nothing.
    pub fn finish_into(&mut self, ciphertext: &mut [u8], shared: &mut [u8]) -> Result<(), Error> {
        self.stream.finish(ciphertext, shared)
    }

    /// Takes the key, or the rest of it, from `reader`, and finishes. The key must end where the
    /// reader does; use `Read::take` if more follows. A bad key is `ErrorKind::InvalidData`.
    ///
    /// After `WouldBlock` or `TimedOut` it keeps what has come: call it again to go on, or call
    /// [`finish`](Self::finish) to give up. After any other error it is ready for another key.
    #[cfg(feature = "std")]
    pub fn read_key(
        &mut self,
        mut reader: impl std::io::Read,
    ) -> std::io::Result<(Ciphertext<K>, SharedSecret)> {
        use std::io::ErrorKind::{TimedOut, WouldBlock};

        std::io::copy(&mut reader, self).inspect_err(|error| {
            if !matches!(error.kind(), WouldBlock | TimedOut) {
                self.stream.reset(None);
            }
        })?;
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
    description: &'static Description,
    params: &'static Params,
    backend: Backend,
    /// How much of the key has come, or why it was refused.
    progress: Result<KeyProgress, Error>,
    /// The last `waiting` bytes. Tiny chunks gather here, to share one pass and one wipe.
    queue: [u8; 1024],
    waiting: usize,
    encapsulation: Encapsulation,
}

impl Stream {
    fn update(&mut self, random: &mut Random<'_>, chunk: &[u8]) -> Result<(), Error> {
        // The generator can unwind, so the chunk counts only once it has been absorbed.
        let progress = self.take(self.progress?, random, chunk);
        self.progress = Ok(progress.inspect_err(|&error| self.reset(Some(error)))?);
        Ok(())
    }

    fn take(
        &mut self,
        before: KeyProgress,
        random: &mut Random<'_>,
        chunk: &[u8],
    ) -> Result<KeyProgress, Error> {
        let Self { description, params, backend, queue, waiting, encapsulation, .. } = self;
        let after = description.check_key_chunk(before, chunk)?;
        if before.received == 0 && !chunk.is_empty() {
            wiping_stack::<{ stack::ENCAPSULATION }, _>(|| {
                encapsulation.start(params, *backend, random)
            })?;
        }
        if let Some(room) = queue.get_mut(*waiting..*waiting + chunk.len()) {
            room.copy_from_slice(chunk);
            *waiting += chunk.len();
        } else {
            wiping_stack::<{ stack::ROWS }, _>(|| {
                if *waiting > 0 {
                    encapsulation.absorb(*backend, &queue[..mem::take(waiting)]);
                }
                encapsulation.absorb(*backend, chunk);
            });
        }
        Ok(after)
    }

    fn finish(&mut self, ciphertext: &mut [u8], shared: &mut [u8]) -> Result<(), Error> {
        let outcome = self.progress.and_then(|progress| {
            self.description.check_length(Part::PublicKey, progress.received)?;
            self.description.check_outputs(ciphertext, shared)?;
            wiping_stack::<{ stack::ENCAPSULATION }, _>(|| {
                self.encapsulation.absorb(self.backend, &self.queue[..self.waiting]);
                self.encapsulation.finish(self.params, ciphertext, shared);
            });
            Ok(())
        });
        self.reset(None);
        outcome
    }

    /// Wipes the secret, and leaves the stream fresh or failed.
    fn reset(&mut self, error: Option<Error>) {
        (self.progress, self.waiting) = (error.map_or(Ok(KeyProgress::default()), Err), 0);
        self.encapsulation = Encapsulation::BLANK;
        zeroize::optimization_barrier(&self.encapsulation);
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.reset(None);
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

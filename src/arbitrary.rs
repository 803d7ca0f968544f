//! Inputs for fuzzing a protocol that uses this crate, through the [`arbitrary`] crate's trait.
//!
//! Random bytes are almost never a valid ciphertext, so a fuzzer would explore only the path that
//! rejects. [`NearValid`] takes a few dozen bytes, and gives a real ciphertext that is intact or
//! slightly damaged. [`Damage`] does the same to any other bytes, such as a key. An arbitrary
//! [`Algorithm`](crate::Algorithm) is one of `Algorithm::ALL`, and so never a research scheme.
//!
//! ```
//! # #[cfg(feature = "mceliece348864f")] {
//! use arbitrary::Unstructured;
//! use codekem::{Kem, arbitrary::NearValid, mceliece::Mceliece348864f};
//!
//! // Key generation is slow: a fuzz target makes its keys once.
//! let (public, secret) = Mceliece348864f::from_seed(&[0; 32])?;
//!
//! let case: NearValid = Unstructured::new(b"the fuzzer's bytes").arbitrary()?;
//! let sample = case.sample(|rng| public.encapsulate(rng));
//! let mut received = [0; 32];
//! let outcome = secret.decapsulate_into(&sample.ciphertext, &mut received);
//! assert_eq!(outcome.is_ok() && received == sample.sent.as_bytes(), sample.intact);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::vec::Vec;

use arbitrary::{Arbitrary, Result, Unstructured};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

use crate::rand_core::CryptoRng;
use crate::{SharedSecret, rng_from_fn};

/// Up to four small changes to a byte string of any length. Three in eight make none.
///
/// They fall most often near either end, where headers, padding and confirmations are.
#[derive(Clone, Debug)]
pub struct Damage(Vec<Edit>);

#[derive(Clone, Copy, Debug)]
struct Edit {
    change: Change,
    /// The distance from one end, modulo the length.
    offset: usize,
    from_end: bool,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    FlipBit(u8),
    Fill { byte: u8, len: usize },
    Insert { byte: u8, len: usize },
    Remove { len: usize },
    Truncate,
}

impl Damage {
    /// Makes the changes. They may cancel out, or write what was already there.
    pub fn apply(&self, bytes: &mut Vec<u8>) {
        for &Edit { change, offset, from_end } in &self.0 {
            // An insertion can also follow the last byte.
            let places = bytes.len() + usize::from(matches!(change, Change::Insert { .. }));
            let Some(offset) = offset.checked_rem(places) else { continue };
            let at = if from_end { places - 1 - offset } else { offset };
            match change {
                Change::FlipBit(bit) => bytes[at] ^= 1 << bit,
                Change::Fill { byte, len } => {
                    bytes[at..].iter_mut().take(len).for_each(|b| *b = byte)
                }
                Change::Insert { byte, len } => {
                    drop(bytes.splice(at..at, core::iter::repeat_n(byte, len)))
                }
                Change::Remove { len } => drop(bytes.drain(at..places.min(at + len))),
                Change::Truncate => bytes.truncate(at),
            }
        }
    }
}

/// A number of at most `bits` bits. Each order of magnitude is as likely as any other.
fn magnitude(u: &mut Unstructured<'_>, bits: u32) -> Result<usize> {
    let bits = u.int_in_range(0..=bits)?;
    Ok(u.int_in_range(0..=(1u32 << bits) - 1)? as usize)
}

impl Arbitrary<'_> for Damage {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let count = *u.choose(&[0, 0, 0, 1, 1, 1, 2, 4])?;
        let edit = |_| {
            // Most changes keep the length, so that they pass the first check.
            let change = match u.int_in_range(0..=11u8)? {
                0..6 => Change::FlipBit(u.int_in_range(0..=7)?),
                6..9 => Change::Fill { byte: u.arbitrary()?, len: 1 + magnitude(u, 8)? },
                9 => Change::Insert { byte: u.arbitrary()?, len: 1 + magnitude(u, 5)? },
                10 => Change::Remove { len: 1 + magnitude(u, 5)? },
                _ => Change::Truncate,
            };
            Ok(Edit { change, from_end: u.arbitrary()?, offset: magnitude(u, 22)? })
        };
        (0..count).map(edit).collect::<Result<_>>().map(Self)
    }
}

/// The recipe for a ciphertext that is valid or nearly so, under any key of any set.
#[derive(Clone, Debug)]
pub struct NearValid {
    damage: Damage,
    seed: u32,
}

/// What a [`NearValid`] made.
#[derive(Debug)]
#[non_exhaustive]
pub struct Sample {
    /// The ciphertext after any damage, which can change its length.
    pub ciphertext: Vec<u8>,
    /// The secret of the undamaged ciphertext. **Anyone can compute it.**
    pub sent: SharedSecret,
    /// Whether the ciphertext is just as encapsulation made it.
    pub intact: bool,
}

impl NearValid {
    /// Runs `encapsulate` with a generator that the recipe fixes, and damages its ciphertext.
    pub fn sample<C: AsRef<[u8]>>(
        &self,
        encapsulate: impl FnOnce(&mut dyn CryptoRng) -> (C, SharedSecret),
    ) -> Sample {
        // The fuzzer's own bytes would not do: encapsulation draws until it likes what it gets.
        let mut stream = Shake256::default().chain(self.seed.to_le_bytes()).finalize_xof();
        let (valid, sent) = encapsulate(&mut rng_from_fn(|bytes| stream.read(bytes)));
        let mut ciphertext = valid.as_ref().to_vec();
        self.damage.apply(&mut ciphertext);
        Sample { intact: ciphertext == valid.as_ref(), ciphertext, sent }
    }
}

impl Arbitrary<'_> for NearValid {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self { damage: u.arbitrary()?, seed: u.arbitrary()? })
    }
}

//! A parameter set, and the lengths that follow from it.

use core::fmt;

use codekem_kem::scheme::{Info, Parameters};
use codekem_kem::{Error, Part};

use crate::code::{AnyCode, Code};
use crate::source::SEED;

/// The bytes in a SHA-512 digest, a shared secret and a ROLLO-II message.
pub(crate) const DIGEST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "a build may enable few sets")]
#[allow(clippy::upper_case_acronyms, reason = "these are Roman numerals")]
pub(crate) enum Family {
    I,
    II,
    III,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "a build may enable few sets")]
pub(crate) enum Version {
    V2019,
    V2020,
}

/// The numbers of a set: vectors have n elements of GF(2^m), secrets have rank d and errors rank r.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub family: Family,
    pub version: Version,
    pub m: usize,
    pub n: usize,
    pub d: usize,
    pub r: usize,
}

impl Shape {
    /// The bytes in a packed vector.
    pub const fn vector_len(&self) -> usize {
        (self.n * self.m).div_ceil(8)
    }

    /// The bytes in the vectors that start a ciphertext.
    pub const fn syndrome_len(&self) -> usize {
        self.vector_len() * if matches!(self.family, Family::III) { 2 } else { 1 }
    }
}

/// One of ROLLO's parameter sets, as a value. [`ENABLED`](crate::ENABLED) lists them.
pub struct Params {
    pub(crate) info: Info,
    pub(crate) shape: Shape,
    pub(crate) code: &'static dyn AnyCode,
}

impl Params {
    #[allow(dead_code, reason = "a build may enable no set")]
    pub(crate) const fn new<const M: usize>(name: &'static str, code: &'static Code<M>) -> Self {
        let (shape, vector) = (code.shape, code.shape.vector_len());
        let (public_key_len, secret_key_len, ciphertext_len) = match shape.family {
            Family::I => (vector, SEED, vector),
            Family::II => (vector, SEED + vector, vector + 2 * DIGEST),
            Family::III => (vector + SEED, SEED, 2 * vector),
        };
        let shared_secret_len = DIGEST;
        let seed_len = if matches!(shape.family, Family::III) { 2 * SEED } else { SEED };
        let info = Info {
            name,
            public_key_len,
            secret_key_len,
            ciphertext_len,
            shared_secret_len,
            seed_len,
        };
        Self { info, shape, code }
    }

    /// Refuses public `vectors`, packed one after another, in which a padding bit is set.
    pub(crate) fn check_padding(&self, part: Part, vectors: &[u8]) -> Result<(), Error> {
        self.info.check_padding(part, 0, vectors, self.shape.n * self.shape.m)
    }
}

impl Parameters for Params {
    fn info(&self) -> &Info {
        &self.info
    }

    fn check_ciphertext_format(&self, ciphertext: &[u8]) -> Result<(), Error> {
        self.check_padding(Part::Ciphertext, &ciphertext[..self.shape.syndrome_len()])
    }

    fn set_with_length(&self, part: Part, len: usize) -> Option<&'static str> {
        // Most sets have secret keys of 40 bytes, so that length names none of them.
        let mut fitting = crate::ENABLED.iter().filter(|set| set.info.len(part) == len);
        fitting.next().filter(|_| len != SEED).map(|set| set.info.name)
    }
}

impl fmt::Debug for Params {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Params({})", self.info.name)
    }
}

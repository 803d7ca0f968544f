//! A parameter set, and the lengths that follow from it.

use codekem_kem::Properties;
use codekem_kem::scheme::{Info, Parameters, Rows};

/// The bytes in a seed: an AES-256 key and a diversifier.
pub(crate) const SEED: usize = 40;
/// The bytes in a SHA-512 digest, a shared secret and a ROLLO-II message.
pub(crate) const DIGEST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(clippy::upper_case_acronyms, reason = "these are Roman numerals")]
pub(crate) enum Family {
    I,
    II,
    III,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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

    /// The least rank of a public vector that key generation gives.
    ///
    /// Its coordinates behave as a random n by m binary matrix, which falls k short of full rank
    /// with probability about 2^-k(k + |m - n|). Below 2^-128, that is taken as never.
    pub fn least_public_rank(&self) -> usize {
        let possible = (0..).take_while(|k| k * (k + self.m.abs_diff(self.n)) < 128);
        self.m.min(self.n) - possible.last().unwrap_or(0)
    }
}

/// One parameter set of ROLLO.
pub struct Params {
    pub(crate) info: Info,
    pub(crate) shape: Shape,
}

impl Params {
    pub(crate) const fn new(name: &'static str, shape: Shape) -> Self {
        let vector = shape.vector_len();
        let (public_key_len, secret_key_len, ciphertext_len) = match shape.family {
            Family::I => (vector, SEED, vector),
            Family::II => (vector, SEED + vector, vector + 2 * DIGEST),
            Family::III => (vector + SEED, SEED, 2 * vector),
        };
        let (is_ii, is_iii) =
            (matches!(shape.family, Family::II), matches!(shape.family, Family::III));
        let one_vector = Rows { start: 0, count: 1, bits: shape.n * shape.m };
        let info = Info {
            name,
            public_key_len,
            secret_key_len,
            ciphertext_len,
            shared_secret_len: DIGEST,
            seed_len: if is_iii { 2 * SEED } else { SEED },
            public_key_rows: one_vector,
            ciphertext_rows: Rows { count: if is_iii { 2 } else { 1 }, ..one_vector },
            key_files: Err(
                "it has no object identifier, which a key file needs; store the key's bytes",
            ),
            properties: Properties {
                family: "rollo",
                rejects_explicitly: true,
                one_time_keys: !is_ii,
                checks_secret_keys: is_ii,
                rebuilds_public_keys: !is_iii,
                borrows_keys: false,
                skips_key_candidates: false,
            },
        };
        Self { info, shape }
    }
}

impl Parameters for Params {
    fn info(&self) -> &Info {
        &self.info
    }
}

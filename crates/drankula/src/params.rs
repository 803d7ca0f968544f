//! A parameter set, and the lengths that follow from it.

use codekem_kem::Properties;
use codekem_kem::scheme::{Info, Parameters, Rows};

pub(crate) const SEED_LEN: usize = 32;

/// One parameter set of DRANKULA.
pub struct Params {
    pub(crate) info: Info,
    pub(crate) shape: Shape,
}

/// The dimensions of a code and of its errors.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// The length.
    pub n: usize,
    /// The dimension.
    pub k: usize,
    /// The redundancy, n - k.
    pub d: usize,
    /// The dimension of the subspace that holds the entries of the scrambling matrix P.
    pub lambda: usize,
    /// The rank of an error. After scrambling it is at most λt, which is at most d/2.
    pub t: usize,
}

impl Shape {
    const fn new(n: usize, k: usize, lambda: usize) -> Self {
        Self { n, k, d: n - k, lambda, t: (n - k) / (2 * lambda) }
    }
}

impl Params {
    pub(crate) const fn new(
        name: &'static str,
        m: usize,
        n: usize,
        k: usize,
        lambda: usize,
    ) -> Self {
        let shape = Shape::new(n, k, lambda);
        // Elements are whole bytes, and one byte selects each element of an error.
        assert!(m.is_multiple_of(8) && n <= m && shape.t <= 8);
        let info = Info {
            name,
            public_key_len: k * shape.d * m / 8,
            secret_key_len: SEED_LEN,
            ciphertext_len: n * m / 8,
            shared_secret_len: 32,
            seed_len: SEED_LEN,
            public_key_rows: Rows { start: 0, count: k, bits: shape.d * m },
            ciphertext_rows: Rows::NONE,
            key_files: Err(
                "it has no object identifier, which a key file needs; store the key's bytes",
            ),
            properties: Properties {
                family: "drankula",
                rejects_explicitly: false,
                one_time_keys: false,
                checks_secret_keys: false,
                rebuilds_public_keys: true,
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

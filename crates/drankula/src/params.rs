//! The parameter sets.

use codekem_kem::scheme::{Info, Parameters};
use codekem_kem::{Error, Part};

use crate::kem::{Field, Keys, SEED_LEN, SHARED_LEN};

codekem_kem::parameter_sets! {
    Params;

    /// DRANKULA with (m, n, k, λ) = (64, 63, 31, 3). **Insecure: for research only.**
    ///
    /// It was designed for 128 bits. Recovering a message is estimated at 2⁴⁵ to 2⁶³ operations,
    /// and recovering the key at 2⁴³.
    "drankula-128" Drankula128 = new(Field::<64>, 63, 31, 3);

    /// DRANKULA with (m, n, k, λ) = (96, 71, 35, 3). **Insecure: for research only.**
    ///
    /// It was designed for 192 bits. Recovering a message is estimated at 2⁵⁴ to 2⁷⁶ operations,
    /// and recovering the key at 2⁴⁵.
    "drankula-192" Drankula192 = new(Field::<96>, 71, 35, 3);

    /// DRANKULA with (m, n, k, λ) = (96, 96, 48, 4). **Insecure: for research only.**
    ///
    /// It was designed for 256 bits. Recovering a message is estimated at 2⁵⁹ to 2⁸⁴ operations,
    /// and recovering the key at 2⁵⁷.
    "drankula-256" Drankula256 = new(Field::<96>, 96, 48, 4);
}

/// A DRANKULA parameter set, as a value.
pub struct Params {
    info: Info,
    pub(crate) shape: Shape,
    /// The set's field. Its code is compiled only if an enabled set names it.
    pub(crate) field: &'static dyn Keys,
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
    pub(crate) const fn new(n: usize, k: usize, lambda: usize) -> Self {
        Self { n, k, d: n - k, lambda, t: (n - k) / (2 * lambda) }
    }
}

impl Params {
    const fn new<const M: usize>(
        name: &'static str,
        _: Field<M>,
        n: usize,
        k: usize,
        lambda: usize,
    ) -> Self {
        let shape = Shape::new(n, k, lambda);
        // Elements are whole bytes, and one byte selects each element of an error.
        assert!(M.is_multiple_of(8) && n <= M && shape.t <= 8);
        let info = Info {
            name,
            public_key_len: k * shape.d * M / 8,
            secret_key_len: SEED_LEN,
            ciphertext_len: n * M / 8,
            shared_secret_len: SHARED_LEN,
            seed_len: SEED_LEN,
        };
        Self { info, shape, field: &Field::<M> }
    }
}

impl Parameters for Params {
    fn info(&self) -> &Info {
        &self.info
    }

    /// Every string of the right length is a word.
    fn check_ciphertext_format(&self, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn set_with_length(&self, part: Part, len: usize) -> Option<&'static str> {
        ALL.iter().find(|set| set.len(part) == len).map(|set| set.name)
    }
}

#[cfg(test)]
mod tests {
    use codekem_gf::Backend;
    use codekem_kem::scheme::{Scheme, random};
    use codekem_testkit::FastRng;

    use super::*;

    /// What the real sets meet once in 2⁵⁸ tries is common over GF(2⁸): zero pivots, dependent
    /// γ, errors drawn with too low a rank, and zero discrepancies.
    #[test]
    fn toy_sets_never_fail() {
        static TOYS: [Params; 2] =
            [Params::new("λ = 3", Field::<8>, 8, 2, 3), Params::new("t = 3", Field::<8>, 8, 2, 1)];
        let rng = &mut FastRng(1);
        let random = &mut random(rng);
        for (toy, backend) in TOYS.iter().flat_map(|t| Backend::available().map(move |b| (t, b))) {
            for _ in 0..400 {
                let (public, secret) = toy.generate(backend, random).unwrap();
                for _ in 0..20 {
                    let (mut ciphertext, mut sent, mut received) = ([0; 8], [0; 32], [0; 32]);
                    toy.encapsulate(&public, random, &mut ciphertext, &mut sent).unwrap();
                    toy.decapsulate(&secret, &ciphertext, &mut received).unwrap();
                    assert_eq!(sent, received, "{} on {backend}", toy.info.name);
                }
            }
        }
    }
}

//! The transform from the trapdoor to a KEM with implicit rejection.

use alloc::borrow::Cow;

use codekem_gf::ct::{declassify, wiping_stack};
use codekem_gf::wide::Vector;
use codekem_gf::{Backend, Buffer, dispatch, stack_depth};
use codekem_kem::Error;
use codekem_kem::scheme::{self, Info, Pair, Random, Scheme, Shared};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

use crate::params::{Params, SEED_LEN, Shape};
use crate::public::PublicCode;
use crate::sample;
use crate::trapdoor::Trapdoor;

/// The stack wiped after an operation. Optimised builds use under 10 KiB, even at `opt-level = "z"`.
const STACK: usize = stack_depth!(12, 12, 160);

/// The first byte of each input to SHAKE256.
mod domain {
    pub const REJECTED: u8 = 0;
    pub const ACCEPTED: u8 = 1;
    pub const KEY: u8 = 2;
    pub const MESSAGE: u8 = 3;
}

fn shake(domain: u8, first: &[u8], second: &[u8]) -> Shake256Reader {
    Shake256::default().chain([domain]).chain(first).chain(second).finalize_xof()
}

fn fresh_seed(random: &mut Random<'_>) -> Result<Buffer<u8>, Error> {
    let mut seed = Buffer::zeroed(SEED_LEN);
    random(&mut seed)?;
    Ok(seed)
}

/// A set over GF(2^M).
pub(crate) struct Drankula<const M: usize> {
    pub params: Params,
}

impl<const M: usize> Drankula<M> {
    pub const fn new(name: &'static str, n: usize, k: usize, lambda: usize) -> Self {
        Self { params: Params::new(name, M, n, k, lambda) }
    }
}

/// Every string of the right length is a secret key, so importing one never fails.
impl<const M: usize> Scheme for Drankula<M> {
    fn info(&self) -> &Info {
        &self.params.info
    }

    fn generate(&'static self, backend: Backend, random: &mut Random<'_>) -> Result<Pair, Error> {
        let seed = wiping_stack::<STACK, _>(|| fresh_seed(random))?;
        let secret = self.import_secret(backend, &seed)?;
        Ok((secret.public_key()?, secret))
    }

    fn import_public(
        &'static self,
        backend: Backend,
        bytes: Cow<'_, [u8]>,
    ) -> Result<Shared<dyn scheme::Public>, Error> {
        let code = PublicCode::<M>::from_bytes(self.params.shape, bytes.into_owned());
        Ok(Shared::new(Public { code, backend }))
    }

    fn import_secret(
        &'static self,
        backend: Backend,
        seed: &[u8],
    ) -> Result<Shared<dyn scheme::Secret>, Error> {
        let shape @ Shape { n, k, lambda, .. } = self.params.shape;
        wiping_stack::<STACK, _>(|| {
            // Every set's secret key is 32 bytes. Naming the set keeps one seed's keys unrelated.
            let mut stream = shake(domain::KEY, &[M, n, k, lambda].map(|size| size as u8), seed);
            let fallback = sample::bytes(&mut stream, n * M / 8);
            let trapdoor = dispatch!(backend, |s| Trapdoor::<M>::generate(s, &mut stream, shape));
            Ok(Shared::new(Secret { seed: seed.into(), trapdoor, fallback, backend }) as _)
        })
    }
}

struct Public<const M: usize> {
    code: PublicCode<M>,
    backend: Backend,
}

impl<const M: usize> scheme::Public for Public<M> {
    fn as_bytes(&self) -> &[u8] {
        &self.code.encoding
    }

    fn encapsulate(
        &self,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        let shape = self.code.shape;
        wiping_stack::<STACK, _>(|| {
            let mut stream = shake(domain::MESSAGE, &fresh_seed(random)?, &[]);
            let x = sample::elements(&mut stream, shape.k);
            let (mut y, e) = dispatch!(self.backend, |s| {
                let codeword = self.code.encode(s, &x, Vector::zeroed(shape.d));
                (codeword, sample::error(s, &mut stream, shape))
            });
            y += &e;
            y.write_le_bytes(ciphertext);
            // The ciphertext is sent in the clear.
            declassify(ciphertext);

            let mut error = Buffer::zeroed(ciphertext.len());
            e.write_le_bytes(&mut error);
            shake(domain::ACCEPTED, &error, ciphertext).read(shared);
            Ok(())
        })
    }
}

/// A seed, and what it expands to.
struct Secret<const M: usize> {
    seed: Buffer<u8>,
    trapdoor: Trapdoor<M>,
    /// ρ, which stands in for the error of a ciphertext that is rejected.
    fallback: Buffer<u8>,
    backend: Backend,
}

impl<const M: usize> scheme::Secret for Secret<M> {
    fn as_bytes(&self) -> &[u8] {
        &self.seed
    }

    fn public_key(&self) -> Result<Shared<dyn scheme::Public>, Error> {
        let code = wiping_stack::<STACK, _>(|| self.trapdoor.code.clone());
        Ok(Shared::new(Public { code, backend: self.backend }))
    }

    fn decapsulate(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        wiping_stack::<STACK, _>(|| {
            // y + e is always a codeword, so testing the rank is the whole re-encryption check.
            let (valid, e) = dispatch!(self.backend, |s| {
                let e = self.trapdoor.decode(s, ciphertext);
                (e.has_rank(s, self.trapdoor.code.shape.t), e)
            });
            let mut error = Buffer::zeroed(ciphertext.len());
            e.write_le_bytes(&mut error);
            (!valid).copy(&self.fallback, &mut error);
            shake(valid.select(domain::ACCEPTED, domain::REJECTED), &error, ciphertext)
                .read(shared);
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use codekem_kem::scheme::random;
    use codekem_testkit::FastRng;

    use super::*;

    /// What the real sets meet once in 2⁵⁸ tries is common over GF(2⁸): zero pivots, dependent
    /// γ, errors drawn with too low a rank, and zero discrepancies.
    #[test]
    fn toy_sets_never_fail() {
        static TOYS: [Drankula<8>; 2] =
            [Drankula::new("λ = 3", 8, 2, 3), Drankula::new("t = 3", 8, 2, 1)];
        let rng = &mut FastRng(1);
        let random = &mut random(rng);
        for (toy, backend) in TOYS.iter().flat_map(|t| Backend::available().map(move |b| (t, b))) {
            for _ in 0..400 {
                let (public, secret) = toy.generate(backend, random).unwrap();
                for _ in 0..20 {
                    let (mut ciphertext, mut sent, mut received) = ([0; 8], [0; 32], [0; 32]);
                    public.encapsulate(random, &mut ciphertext, &mut sent).unwrap();
                    secret.decapsulate(&ciphertext, &mut received).unwrap();
                    assert_eq!(sent, received, "{} on {backend}", toy.info().name);
                }
            }
        }
    }
}

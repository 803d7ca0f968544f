//! The transform from the trapdoor to a KEM with implicit rejection.

use alloc::sync::Arc;
use core::convert::Infallible;
use core::panic::RefUnwindSafe;

use codekem_gf::ct::{declassify, wiping_stack};
use codekem_gf::wide::Vector;
use codekem_gf::{Backend, Buffer, dispatch};
use codekem_kem::Error;
use codekem_kem::scheme::{Random, Scheme};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

use crate::params::{Params, Shape};
use crate::public::PublicCode;
use crate::sample;
use crate::trapdoor::Trapdoor;

pub(crate) const SEED_LEN: usize = 32;
pub(crate) const SHARED_LEN: usize = 32;

/// The stack wiped after an operation. Optimised builds use under 10 KiB, even at `opt-level = "z"`.
const STACK: usize = 12 * 1024;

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

/// The field GF(2^M), as a maker of keys. The three traits below hide M from [`Params`].
pub(crate) struct Field<const M: usize>;

pub(crate) trait Keys: Sync + RefUnwindSafe {
    fn public(&self, shape: Shape, bytes: &[u8]) -> Arc<dyn Encapsulate>;
    fn secret(&self, backend: Backend, shape: Shape, seed: &[u8]) -> Arc<dyn Decapsulate>;
}

pub(crate) trait Encapsulate: Send + Sync + RefUnwindSafe {
    fn encoding(&self) -> &[u8];
    fn encapsulate(&self, backend: Backend, seed: &[u8], ciphertext: &mut [u8], shared: &mut [u8]);
}

pub(crate) trait Decapsulate: Send + Sync + RefUnwindSafe {
    fn public(&self) -> Arc<dyn Encapsulate>;
    fn decapsulate(&self, backend: Backend, ciphertext: &[u8], shared: &mut [u8]);
}

/// What a secret key's seed expands to.
struct Expanded<const M: usize> {
    trapdoor: Trapdoor<M>,
    /// ρ, which stands in for the error of a ciphertext that is rejected.
    fallback: Buffer<u8>,
}

impl<const M: usize> Keys for Field<M> {
    fn public(&self, shape: Shape, bytes: &[u8]) -> Arc<dyn Encapsulate> {
        Arc::new(PublicCode::<M>::from_bytes(shape, bytes))
    }

    fn secret(&self, backend: Backend, shape: Shape, seed: &[u8]) -> Arc<dyn Decapsulate> {
        // Every set's secret key is 32 bytes. Naming the set keeps one seed's keys unrelated.
        let set = [M, shape.n, shape.k, shape.lambda].map(|size| size as u8);
        let mut stream = shake(domain::KEY, &set, seed);
        let fallback = sample::bytes(&mut stream, shape.n * M / 8);
        let trapdoor = dispatch!(backend, |s| Trapdoor::<M>::generate(s, &mut stream, shape));
        Arc::new(Expanded { trapdoor, fallback })
    }
}

impl<const M: usize> Encapsulate for PublicCode<M> {
    fn encoding(&self) -> &[u8] {
        &self.encoding
    }

    fn encapsulate(&self, backend: Backend, seed: &[u8], ciphertext: &mut [u8], shared: &mut [u8]) {
        let mut stream = shake(domain::MESSAGE, seed, &[]);
        let x = sample::elements(&mut stream, self.shape.k);
        let (mut y, e) = dispatch!(backend, |s| {
            let codeword = self.encode(s, &x, Vector::zeroed(self.shape.d));
            (codeword, sample::error(s, &mut stream, self.shape))
        });
        y += &e;
        y.write_le_bytes(ciphertext);
        // The ciphertext is sent in the clear.
        declassify(ciphertext);

        let mut error = Buffer::zeroed(ciphertext.len());
        e.write_le_bytes(&mut error);
        shake(domain::ACCEPTED, &error, ciphertext).read(shared);
    }
}

impl<const M: usize> Decapsulate for Expanded<M> {
    fn public(&self) -> Arc<dyn Encapsulate> {
        self.trapdoor.code.clone()
    }

    fn decapsulate(&self, backend: Backend, ciphertext: &[u8], shared: &mut [u8]) {
        // y + e is always a codeword, so testing the rank is the whole re-encryption check.
        let (valid, e) = dispatch!(backend, |s| {
            let e = self.trapdoor.decode(s, ciphertext);
            (e.has_rank(s, self.trapdoor.code.shape.t), e)
        });
        let mut error = Buffer::zeroed(ciphertext.len());
        e.write_le_bytes(&mut error);
        (!valid).copy(&self.fallback, &mut error);
        shake(valid.select(domain::ACCEPTED, domain::REJECTED), &error, ciphertext).read(shared);
    }
}

/// A public key of any set. Programs use [`PublicKey`](crate::PublicKey).
#[derive(Clone)]
pub struct Public {
    code: Arc<dyn Encapsulate>,
    backend: Backend,
}

/// A prepared secret key of any set. Programs use [`SecretKey`](crate::SecretKey).
///
/// Clones share the expanded key, which is wiped when the last of them is dropped.
#[derive(Clone)]
pub struct Secret {
    seed: Buffer<u8>,
    expanded: Arc<dyn Decapsulate>,
    backend: Backend,
}

impl AsRef<[u8]> for Public {
    fn as_ref(&self) -> &[u8] {
        self.code.encoding()
    }
}

impl AsRef<[u8]> for Secret {
    fn as_ref(&self) -> &[u8] {
        &self.seed
    }
}

/// Every string of the right length is a key, so importing one never fails.
impl Scheme for Params {
    type Backend = Backend;
    type Public = Public;
    type Secret = Secret;
    type Failure = Infallible;

    fn generate(
        &'static self,
        backend: Backend,
        random: &mut Random<'_>,
    ) -> Result<(Public, Secret), Error> {
        let seed = wiping_stack::<STACK, _>(|| fresh_seed(random))?;
        let secret = self.import_secret(backend, &seed)?;
        Ok((self.derive_public(&secret)?, secret))
    }

    fn import_public(&'static self, backend: Backend, bytes: &[u8]) -> Result<Public, Error> {
        Ok(Public { code: self.field.public(self.shape, bytes), backend })
    }

    fn import_secret(&'static self, backend: Backend, bytes: &[u8]) -> Result<Secret, Error> {
        wiping_stack::<STACK, _>(|| {
            let expanded = self.field.secret(backend, self.shape, bytes);
            Ok(Secret { seed: bytes.into(), expanded, backend })
        })
    }

    fn derive_public(&'static self, secret: &Secret) -> Result<Public, Error> {
        Ok(Public { code: secret.expanded.public(), backend: secret.backend })
    }

    fn encapsulate(
        &'static self,
        public: &Public,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        wiping_stack::<STACK, _>(|| {
            public.code.encapsulate(public.backend, &fresh_seed(random)?, ciphertext, shared);
            Ok(())
        })
    }

    fn decapsulate(
        &'static self,
        secret: &Secret,
        ciphertext: &[u8],
        shared: &mut [u8],
    ) -> Result<(), Infallible> {
        wiping_stack::<STACK, _>(|| {
            secret.expanded.decapsulate(secret.backend, ciphertext, shared)
        });
        Ok(())
    }
}

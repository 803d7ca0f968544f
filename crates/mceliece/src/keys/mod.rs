//! Owned keys, and the operations that need the heap.

mod decode;
mod generate;
mod goppa;
mod matrix;
mod root_finding;
mod secret;

use alloc::boxed::Box;
use core::convert::Infallible;

use codekem_gf::ct::{stack_depth, wiping_stack};
use codekem_gf::{Backend, Buffer, dispatch};
use codekem_kem::Error;
use codekem_kem::scheme::{Random, Scheme};
use codekem_rootfind::ConstantTime;

use crate::params::{HASH_LEN, Params};
pub use root_finding::decapsulate_with;
pub(crate) use secret::DIAGONAL_PIVOTS;
use secret::Secret;

/// More than the stack that these operations use in an optimised build.
const GENERATION_STACK: usize = stack_depth(16, 32);
const DECODING_STACK: usize = stack_depth(13, 23);

/// A checked public key.
#[derive(Clone)]
pub struct Public {
    backend: Backend,
    bytes: Box<[u8]>,
}

impl AsRef<[u8]> for Public {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// The operations that are compiled once for each field, and shared by its sets.
pub(crate) trait Field: Sync {
    fn generate(&self, params: &Params, backend: Backend, seed: &mut [u8]) -> (Public, Secret);

    fn import(&self, params: &Params, backend: Backend, bytes: &[u8]) -> Result<Secret, Error>;
}

/// GF(2)\[z\] / `P`.
pub(crate) struct Modulus<const P: u32>;

impl<const P: u32> Field for Modulus<P> {
    fn generate(&self, params: &Params, backend: Backend, seed: &mut [u8]) -> (Public, Secret) {
        let (bytes, encoding, code) =
            dispatch!(backend, |s| generate::key_pair::<_, P>(s, params, seed));
        (Public { backend, bytes }, Secret::new(backend, encoding, code))
    }

    fn import(&self, params: &Params, backend: Backend, bytes: &[u8]) -> Result<Secret, Error> {
        let code = dispatch!(backend, |s| secret::parse::<_, P>(s, params, bytes))?;
        Ok(Secret::new(backend, Buffer::from(bytes), code))
    }
}

impl Scheme for Params {
    type Backend = Backend;
    type Public = Public;
    type Secret = Secret;
    type Failure = Infallible;

    fn generate(
        &self,
        backend: Backend,
        random: &mut Random<'_>,
    ) -> Result<(Public, Secret), Error> {
        wiping_stack::<GENERATION_STACK, _>(|| {
            let mut seed = [0; HASH_LEN];
            random(&mut seed)?;
            Ok(self.size.field.generate(self, backend, &mut seed))
        })
    }

    fn import_public(&self, backend: Backend, bytes: &[u8]) -> Result<Public, Error> {
        self.check_key_padding(0, bytes)?;
        Ok(Public { backend, bytes: bytes.into() })
    }

    fn import_secret(&self, backend: Backend, bytes: &[u8]) -> Result<Secret, Error> {
        wiping_stack::<DECODING_STACK, _>(|| self.size.field.import(self, backend, bytes))
    }

    fn derive_public(&self, secret: &Secret) -> Result<Public, Error> {
        wiping_stack::<GENERATION_STACK, _>(|| secret.public_key(self))
    }

    fn encapsulate(
        &self,
        public: &Public,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        crate::encapsulate::encapsulate(
            self,
            public.backend,
            &public.bytes,
            random,
            ciphertext,
            shared,
        )
    }

    fn decapsulate(
        &self,
        secret: &Secret,
        ciphertext: &[u8],
        shared: &mut [u8],
    ) -> Result<(), Infallible> {
        let method = ConstantTime::default();
        wiping_stack::<DECODING_STACK, _>(|| secret.decapsulate(self, method, ciphertext, shared));
        Ok(())
    }
}

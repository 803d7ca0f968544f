//! Owned keys, which keep all that their seeds expand to.

use alloc::vec::Vec;

use codekem_gf::{Backend, Buffer, dispatch};
use codekem_kem::Error;
use codekem_kem::scheme::{Public, Random, Secret, Shared};

use crate::decapsulation::decapsulate;
use crate::encapsulation::encapsulate;
use crate::key_generation::{DecapsulationKey, EncapsulationKey, Secrets, check, join};
use crate::params::Params;
use crate::pke::EncryptionKey;
use crate::stack::with_elements;

pub(crate) struct PublicKey {
    params: &'static Params,
    backend: Backend,
    bytes: Vec<u8>,
    /// h and s.
    elements: [Buffer<u8>; 2],
    /// Wiped like h and s, so that the wiping check need excuse nothing but the encoding.
    digest: Buffer<u8>,
}

fn zero_elements(params: &Params) -> [Buffer<u8>; 2] {
    [(); 2].map(|()| Buffer::zeroed(params.size.ring.element_len()))
}

impl PublicKey {
    pub fn import(params: &'static Params, backend: Backend, bytes: Vec<u8>) -> Self {
        let [mut h, mut s] = zero_elements(params);
        let digest = EncapsulationKey::expand(params, &bytes, [&mut h, &mut s]).digest[..].into();
        Self { params, backend, bytes, elements: [h, s], digest }
    }

    fn expanded(&self) -> EncapsulationKey<'_> {
        let (encoding, [h, s]) =
            (self.bytes.split_at(self.params.version.seed_len), &self.elements);
        EncapsulationKey {
            encoding: encoding.into(),
            elements: EncryptionKey { h, s },
            digest: self.digest[..].try_into().expect("it is a digest"),
        }
    }
}

impl Public for PublicKey {
    fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn encapsulate(
        &self,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        let params = self.params;
        with_elements(params.size, self.backend, |work| {
            let key = &self.expanded();
            dispatch!(self.backend, |s| encapsulate(
                s, params, key, random, work, ciphertext, shared
            ))
        })
    }
}

pub(crate) struct SecretKey {
    pub public: Shared<PublicKey>,
    bytes: Buffer<u8>,
    y: Buffer<u16>,
    sigma: Buffer<u8>,
}

impl SecretKey {
    /// The key for what generation draws, or for a whole encoding, which it checks. The caller
    /// wipes the stack.
    pub fn new(params: &'static Params, backend: Backend, start: &[u8]) -> Result<Self, Error> {
        let secrets = dispatch!(backend, |s| Secrets::new(s, params, start));
        let [mut h, mut s] = zero_elements(params);
        let elements = dispatch!(backend, |simd| secrets.public_elements(simd, [&mut h, &mut s]));
        check(params, start, elements)?;

        let EncapsulationKey { encoding, digest, .. } =
            EncapsulationKey::new(params, secrets.public_seed(), elements);
        let mut bytes = Buffer::zeroed(params.info.secret_key_len);
        join(&[&start[..params.info.seed_len], encoding[1]], &mut bytes);
        let digest = digest[..].into();
        let public =
            PublicKey { params, backend, bytes: encoding.concat(), elements: [h, s], digest };
        Ok(Self {
            public: Shared::new(public),
            bytes,
            y: secrets.y().into(),
            sigma: secrets.sigma().into(),
        })
    }
}

impl Secret for SecretKey {
    fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn public_key(&self) -> Result<Shared<dyn Public>, Error> {
        Ok(self.public.clone())
    }

    fn decapsulate(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        let PublicKey { params, backend, .. } = *self.public;
        with_elements(params.size, backend, |work| {
            let public = self.public.expanded();
            let key = &DecapsulationKey { public, y: &self.y, sigma: &self.sigma };
            dispatch!(backend, |s| decapsulate(s, params, key, work, ciphertext, shared))
        });
        Ok(())
    }
}

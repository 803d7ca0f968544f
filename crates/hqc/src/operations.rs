//! The operations that the shared layer calls.

#[cfg(feature = "alloc")]
use alloc::borrow::Cow;

use codekem_gf::{Backend, dispatch};
use codekem_kem::Error;
use codekem_kem::scheme::{Info, Parameters, Random, Scheme};
#[cfg(feature = "alloc")]
use codekem_kem::scheme::{Pair, Public, Secret, Shared};

use crate::decapsulation::decapsulate;
use crate::encapsulation::encapsulate;
use crate::key_generation::{
    DecapsulationKey, EncapsulationKey, Secrets, check, draw, join, stored_syndrome,
};
use crate::params::{Params, Size};
#[cfg(feature = "alloc")]
use crate::prepared::{PublicKey, SecretKey};
use crate::stack::with_elements;
use crate::version::Version;

/// A parameter set. All of them share their machine code.
pub(crate) struct Hqc {
    pub params: Params,
}

impl Hqc {
    pub const fn new(
        name: &'static str,
        size: &'static Size,
        version: Version,
        weights: [usize; 2],
    ) -> Self {
        Self { params: Params::new(name, size, version, weights) }
    }
}

impl Parameters for Params {
    fn info(&self) -> &Info {
        &self.info
    }

    fn encapsulate(
        &self,
        backend: Backend,
        public: &[u8],
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        with_elements(self.size, backend, |[h, s, u, v]| {
            let key = &EncapsulationKey::expand(self, public, [h, s]);
            dispatch!(backend, |s| encapsulate(s, self, key, random, [u, v], ciphertext, shared))
        })
    }
}

impl Scheme for Hqc {
    fn info(&self) -> &Info {
        &self.params.info
    }

    #[cfg(feature = "alloc")]
    fn generate(&'static self, backend: Backend, random: &mut Random<'_>) -> Result<Pair, Error> {
        let params = &self.params;
        let secret = with_elements(params.size, backend, |[]| {
            SecretKey::new(params, backend, draw(params, random, &mut [0; _])?).map(Shared::new)
        })?;
        Ok((secret.public.clone(), secret))
    }

    #[cfg(feature = "alloc")]
    fn import_public(
        &'static self,
        backend: Backend,
        bytes: Cow<'_, [u8]>,
    ) -> Result<Shared<dyn Public>, Error> {
        Ok(Shared::new(PublicKey::import(&self.params, backend, bytes.into_owned())))
    }

    #[cfg(feature = "alloc")]
    fn import_secret(
        &'static self,
        backend: Backend,
        bytes: &[u8],
    ) -> Result<Shared<dyn Secret>, Error> {
        let params = &self.params;
        Ok(with_elements(params.size, backend, |[]| {
            SecretKey::new(params, backend, bytes).map(Shared::new)
        })?)
    }

    fn generate_into(
        &'static self,
        backend: Backend,
        random: &mut Random<'_>,
        public: &mut [u8],
        secret: &mut [u8],
    ) -> Result<(), Error> {
        let params = &self.params;
        with_elements(params.size, backend, |elements| {
            let room = &mut [0; _];
            let drawn = draw(params, random, room)?;
            let secrets = dispatch!(backend, |s| Secrets::new(s, params, drawn));
            let elements = dispatch!(backend, |s| secrets.public_elements(s, elements));
            let syndrome = &elements.s[..params.size.encoded_len()];
            join(&[secrets.public_seed(), syndrome], public);
            join(&[drawn, syndrome], secret);
            Ok(())
        })
    }

    fn check_secret(&self, backend: Backend, secret: &[u8]) -> Result<(), Error> {
        let params = &self.params;
        if stored_syndrome(params, secret).is_none() {
            return Ok(());
        }
        with_elements(params.size, backend, |elements| {
            let secrets = dispatch!(backend, |s| Secrets::new(s, params, secret));
            check(params, secret, dispatch!(backend, |s| secrets.public_elements(s, elements)))
        })
    }

    fn decapsulate(
        &self,
        backend: Backend,
        secret: &[u8],
        ciphertext: &[u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        let params = &self.params;
        with_elements(params.size, backend, |[h, s, u, v]| {
            let secrets = dispatch!(backend, |s| Secrets::new(s, params, secret));
            let public = match stored_syndrome(params, secret) {
                Some(_) => {
                    let stored = &secret[secret.len() - params.info.public_key_len..];
                    EncapsulationKey::expand(params, stored, [h, s])
                }
                None => {
                    let elements = dispatch!(backend, |simd| secrets.public_elements(simd, [h, s]));
                    EncapsulationKey::new(params, secrets.public_seed(), elements)
                }
            };
            let key = &DecapsulationKey { public, y: secrets.y(), sigma: secrets.sigma() };
            dispatch!(backend, |s| decapsulate(s, params, key, [u, v], ciphertext, shared));
        });
        Ok(())
    }
}

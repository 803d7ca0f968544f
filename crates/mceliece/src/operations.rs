//! A parameter set bound to its field, and its operations.

#[cfg(feature = "alloc")]
use alloc::borrow::Cow;

use codekem_gf::bits::Line;
use codekem_gf::ct::wiping_stack;
use codekem_gf::{Backend, dispatch};
use codekem_kem::Error;
#[cfg(feature = "alloc")]
use codekem_kem::scheme::{self, Pair, Shared};
use codekem_kem::scheme::{FileKind, Info, Parameters, Random, Scheme};

use crate::code::Code;
use crate::decapsulate::decapsulate;
use crate::encapsulate::encapsulate;
use crate::import::import;
#[cfg(feature = "alloc")]
use crate::keys::{Public, Secret};
use crate::params::{Form, Params, Size, Version};
use crate::stack::{self, wiping_decoder};

/// z¹² + z³ + 1 and z¹³ + z⁴ + z³ + z + 1.
pub(crate) const GF_4096: u32 = 0x1009;
pub(crate) const GF_8192: u32 = 0x201b;

pub(crate) type Over4096 = McEliece<GF_4096, 8>;
pub(crate) type Over8192 = McEliece<GF_8192, 16>;

/// A set over the field whose modulus is `P`, and whose elements fill `LINES` lines.
pub(crate) struct McEliece<const P: u32, const LINES: usize> {
    pub params: Params,
}

impl<const P: u32, const LINES: usize> McEliece<P, LINES> {
    pub const fn new(
        name: &'static str,
        size: Size,
        version: Version,
        form: Form,
        key_files: &'static [FileKind],
    ) -> Self {
        assert!(P >> size.m == 1 && LINES * Line::BITS == 1 << size.m);
        Self { params: Params::new(name, size, version, form, key_files) }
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
        encapsulate(self, backend, public, random, ciphertext, shared)
    }
}

impl<const P: u32, const LINES: usize> Scheme for McEliece<P, LINES> {
    fn info(&self) -> &Info {
        &self.params.info
    }

    #[cfg(feature = "alloc")]
    fn generate(&'static self, backend: Backend, random: &mut Random<'_>) -> Result<Pair, Error> {
        let params = &self.params;
        let (public, secret) = wiping_stack::<{ stack::GENERATION }, _>(|| {
            let mut seed = [0; crate::params::HASH_LEN];
            random(&mut seed).map(|()| {
                dispatch!(backend, |s| crate::generate::key_pair::<_, P>(s, params, &mut seed))
            })
        })?;
        let secret = Secret::<P, LINES>::shared(params, backend, secret, |key, code| {
            // An irreducible g has no root.
            wiping_decoder::<LINES, false>(|| {
                _ = dispatch!(backend, |s| code.prepare(s, params, key))
            });
            Ok(())
        });
        Ok((self.import_public(backend, public.into())?, secret?))
    }

    #[cfg(feature = "alloc")]
    fn import_public(
        &'static self,
        backend: Backend,
        bytes: Cow<'_, [u8]>,
    ) -> Result<Shared<dyn scheme::Public>, Error> {
        Ok(Shared::new(Public { params: &self.params, backend, bytes: bytes.into_owned() }))
    }

    #[cfg(feature = "alloc")]
    fn import_secret(
        &'static self,
        backend: Backend,
        bytes: &[u8],
    ) -> Result<Shared<dyn scheme::Secret>, Error> {
        Secret::<P, LINES>::shared(&self.params, backend, bytes.into(), |key, code| {
            wiping_stack::<{ stack::IMPORT }, _>(|| {
                dispatch!(backend, |s| import(s, &self.params, key, code))
            })
            .map_err(|flaw| flaw.into_error(&self.params))
        })
    }

    fn check_secret(&self, backend: Backend, key: &[u8]) -> Result<(), Error> {
        wiping_stack::<{ stack::CHECK }, _>(|| {
            let mut code = Code::<P, LINES>::BLANK;
            dispatch!(backend, |s| import(s, &self.params, key, &mut code))
        })
        .map_err(|flaw| flaw.into_error(&self.params))
    }

    fn decapsulate(
        &self,
        backend: Backend,
        key: &[u8],
        ciphertext: &[u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        wiping_decoder::<LINES, true>(|| {
            let mut code = Code::<P, LINES>::BLANK;
            dispatch!(backend, |s| {
                code.prepare(s, &self.params, key);
                decapsulate(s, &self.params, (key, &code), None, ciphertext, shared);
            })
        });
        Ok(())
    }
}

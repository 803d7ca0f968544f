//! Owned keys.

use alloc::vec::Vec;

use codekem_gf::ct::wiping_stack;
use codekem_gf::{Backend, Buffer, dispatch};
use codekem_kem::Error;
use codekem_kem::scheme::{self, Random, Shared};

use crate::code::{Code, FindRoots};
use crate::decapsulate::decapsulate;
use crate::encapsulate::encapsulate;
use crate::generate::matrix;
use crate::params::{Form, Params};
use crate::stack::{self, wiping_decoder};

pub(crate) struct Public {
    pub params: &'static Params,
    pub backend: Backend,
    pub bytes: Vec<u8>,
}

impl scheme::Public for Public {
    fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn encapsulate(
        &self,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        encapsulate(self.params, self.backend, &self.bytes, random, ciphertext, shared)
    }
}

pub(crate) struct Secret<const P: u32, const LINES: usize> {
    params: &'static Params,
    pub backend: Backend,
    bytes: Buffer<u8>,
    /// One code.
    code: Buffer<Code<P, LINES>>,
}

impl<const P: u32, const LINES: usize> Secret<P, LINES> {
    /// The key with this encoding, whose code `prepare` fills in.
    pub fn shared(
        params: &'static Params,
        backend: Backend,
        bytes: Buffer<u8>,
        prepare: impl FnOnce(&[u8], &mut Code<P, LINES>) -> Result<(), Error>,
    ) -> Result<Shared<dyn scheme::Secret>, Error> {
        let mut code = Buffer::from_fn(1, |_| Code::BLANK);
        prepare(&bytes, &mut code[0])?;
        Ok(Shared::new(Self { params, backend, bytes, code }))
    }

    /// Decapsulates. The caller wipes the stack.
    pub fn decapsulate_by(
        &self,
        find_roots: Option<FindRoots<'_, P, LINES>>,
        ciphertext: &[u8],
        shared: &mut [u8],
    ) {
        let key = (&self.bytes[..], &self.code[0]);
        dispatch!(self.backend, |s| decapsulate(
            s,
            self.params,
            key,
            find_roots,
            ciphertext,
            shared
        ))
    }

    /// The public key of the code shortened to length `n`. The stored support is already in pivot
    /// order, so neither the seed nor the pivots are needed.
    fn public_columns(&self, n: usize) -> Result<Vec<u8>, Error> {
        let (code, mut size) = (&self.code[0], self.params.size);
        size.n = n;
        let found = wiping_stack::<{ stack::GENERATION }, _>(|| {
            dispatch!(self.backend, |s| {
                let (g, support) = (&code.g[..=size.t], &mut code.support(s));
                matrix::public_key(s, &size, Form::Systematic, g, support).map(|found| found.0)
            })
        });
        let cause = "its code has no systematic form";
        found.ok_or(Error::InvalidSecretKey { set: self.params.info.name, cause })
    }
}

impl<const P: u32, const LINES: usize> scheme::Secret for Secret<P, LINES> {
    fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn public_key(&self) -> Result<Shared<dyn scheme::Public>, Error> {
        let bytes = self.public_columns(self.params.size.n)?;
        Ok(Shared::new(Public { params: self.params, backend: self.backend, bytes }))
    }

    fn check_has_public_key(&self) -> Result<(), Error> {
        self.public_columns(self.params.size.rows()).map(drop)
    }

    fn decapsulate(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        wiping_decoder::<LINES, false>(|| self.decapsulate_by(None, ciphertext, shared));
        Ok(())
    }
}

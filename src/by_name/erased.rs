//! The schemes and their keys as trait objects.

use alloc::sync::Arc;

use codekem_kem::scheme::{Parameters, Random, Scheme};

use crate::{Backend, Error};

pub(super) type Public = Arc<dyn AnyPublic>;
pub(super) type Secret = Arc<dyn AnySecret>;

pub(super) trait AnyScheme: Parameters {
    fn generate(
        &'static self,
        backend: Backend,
        random: &mut Random<'_>,
    ) -> Result<(Public, Secret), Error>;

    fn import_public(&'static self, backend: Backend, bytes: &[u8]) -> Result<Public, Error>;

    fn import_secret(&'static self, backend: Backend, bytes: &[u8]) -> Result<Secret, Error>;
}

pub(super) trait AnyPublic: Send + Sync {
    fn as_bytes(&self) -> &[u8];

    fn encapsulate(
        &self,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error>;
}

pub(super) trait AnySecret: Send + Sync {
    fn as_bytes(&self) -> &[u8];

    fn derive_public(&self) -> Result<Public, Error>;

    fn decapsulate(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error>;
}

impl<S: Scheme<Backend = Backend>> AnyScheme for S {
    fn generate(
        &'static self,
        backend: Backend,
        random: &mut Random<'_>,
    ) -> Result<(Public, Secret), Error> {
        let (public, secret) = Scheme::generate(self, backend, random)?;
        Ok((Arc::new((self, public)), Arc::new((self, secret))))
    }

    fn import_public(&'static self, backend: Backend, bytes: &[u8]) -> Result<Public, Error> {
        Ok(Arc::new((self, Scheme::import_public(self, backend, bytes)?)))
    }

    fn import_secret(&'static self, backend: Backend, bytes: &[u8]) -> Result<Secret, Error> {
        Ok(Arc::new((self, Scheme::import_secret(self, backend, bytes)?)))
    }
}

impl<S: Scheme> AnyPublic for (&'static S, S::Public) {
    fn as_bytes(&self) -> &[u8] {
        self.1.as_ref()
    }

    fn encapsulate(
        &self,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        self.0.encapsulate(&self.1, random, ciphertext, shared)
    }
}

impl<S: Scheme> AnySecret for (&'static S, S::Secret) {
    fn as_bytes(&self) -> &[u8] {
        self.1.as_ref()
    }

    fn derive_public(&self) -> Result<Public, Error> {
        Ok(Arc::new((self.0, self.0.derive_public(&self.1)?)))
    }

    fn decapsulate(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        self.0.decapsulate(&self.1, ciphertext, shared).map_err(Into::into)
    }
}

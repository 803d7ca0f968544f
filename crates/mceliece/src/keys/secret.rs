//! The secret key: its encoding, its checks, and decapsulation.

use alloc::boxed::Box;
use alloc::sync::Arc;

use codekem_gf::benes::Benes;
use codekem_gf::{Backend, Buffer, Mask, Simd, dispatch};
use codekem_kem::Error;
use codekem_rootfind::ConstantTime;

use super::decode::Code;
use super::{Public, goppa, matrix};
use crate::error_vector::ErrorVector;
use crate::hash::{CONFIRMATION, SESSION_KEY, hash};
use crate::params::{Form, HASH_LEN, Params, Section, Size};

/// A secret key, prepared for decapsulation. Its clones share one copy of the secrets.
#[derive(Clone)]
pub struct Secret {
    backend: Backend,
    prepared: Arc<Prepared<dyn AnyCode>>,
}

struct Prepared<C: ?Sized> {
    encoding: Buffer<u8>,
    code: C,
}

/// A [`Code`] over either field.
trait AnyCode: Send + Sync {
    fn decode(
        &self,
        backend: Backend,
        size: &Size,
        method: ConstantTime,
        syndrome: &[u8],
        e: &mut ErrorVector,
    ) -> Mask;

    fn public_key(&self, backend: Backend, size: &Size) -> Option<Box<[u8]>>;
}

impl<const P: u32> AnyCode for Code<P> {
    fn decode(
        &self,
        backend: Backend,
        size: &Size,
        method: ConstantTime,
        syndrome: &[u8],
        e: &mut ErrorVector,
    ) -> Mask {
        dispatch!(backend, |s| self.decode(s, size, method, syndrome, e))
    }

    fn public_key(&self, backend: Backend, size: &Size) -> Option<Box<[u8]>> {
        dispatch!(backend, |s| {
            let mut support = self.support(s);
            Some(matrix::public_key(s, size, Form::Systematic, &self.g, &mut support)?.0)
        })
    }
}

impl Secret {
    pub(super) fn new<const P: u32>(backend: Backend, encoding: Buffer<u8>, code: Code<P>) -> Self {
        Self { backend, prepared: Arc::new(Prepared { encoding, code }) }
    }

    /// The stored support is already in pivot order, so neither the seed nor the pivots are needed.
    pub(super) fn public_key(&self, params: &Params) -> Result<Public, Error> {
        Ok(Public { backend: self.backend, bytes: self.public_columns(params, params.size.n)? })
    }

    /// Fails just when [`Self::public_key`] would, but builds none of the key's columns.
    #[cfg(feature = "kem")]
    pub(crate) fn check_has_public_key(&self, params: &Params) -> Result<(), Error> {
        codekem_gf::ct::wiping_stack::<{ super::GENERATION_STACK }, _>(|| {
            self.public_columns(params, params.size.rows()).map(drop)
        })
    }

    /// The public key of the code shortened to length `n`.
    fn public_columns(&self, params: &Params, n: usize) -> Result<Box<[u8]>, Error> {
        let mut size = params.size;
        size.n = n;
        let bytes = self.prepared.code.public_key(self.backend, &size);
        bytes.ok_or(invalid(params, "its code has no systematic form"))
    }

    pub(super) fn decapsulate(
        &self,
        params: &Params,
        method: ConstantTime,
        ciphertext: &[u8],
        shared: &mut [u8],
    ) {
        let size = &params.size;
        let (syndrome, confirmation) = ciphertext.split_at(size.syndrome_len());
        let mut e = [0; _];
        let mut valid = self.prepared.code.decode(self.backend, size, method, syndrome, &mut e);

        let e = &mut e[..size.n / 8];
        if params.version.confirmation {
            let mut expected = [0; HASH_LEN];
            hash(CONFIRMATION, &[e], &mut expected);
            valid &= Mask::slices_equal(&expected, confirmation);
        }
        (!valid).copy(section(params, self.as_ref(), Section::Rejection), e);
        hash(valid.select(SESSION_KEY, 0), &[e, ciphertext], shared);
    }
}

impl AsRef<[u8]> for Secret {
    fn as_ref(&self) -> &[u8] {
        &self.prepared.encoding
    }
}

/// The pivots of a key whose matrix needed no column moved.
pub(crate) const DIAGONAL_PIVOTS: u64 = u32::MAX as u64;

/// Checks an encoded key of the right length, and prepares its code.
pub(super) fn parse<S: Simd, const P: u32>(
    s: S,
    params: &Params,
    bytes: &[u8],
) -> Result<Code<P>, Error> {
    // Every generated key passes these checks, so their outcomes say nothing about one.
    let require =
        |holds: Mask, cause| holds.declassify().then_some(()).ok_or(invalid(params, cause));

    if let Ok(pivots) = section(params, bytes, Section::Pivots).try_into().map(u64::from_le_bytes) {
        require(Mask::equal(pivots.count_ones().into(), 32), "it does not name 32 pivots")?;
        if params.form == Form::Systematic {
            require(Mask::equal(pivots, DIAGONAL_PIVOTS), "it has the pivots of an `f` set")?;
        }
    }

    let coefficients = section(params, bytes, Section::Goppa).as_chunks().0;
    let all_bits = coefficients.iter().fold(0, |all, &pair| all | u16::from_le_bytes(pair));
    require(
        Mask::zero((all_bits >> params.size.m).into()),
        "its Goppa polynomial has unused bits set",
    )?;
    let mut g = Buffer::filled(coefficients.len() + 1, codekem_gf::Gf::ONE);
    g[..coefficients.len()].copy_from_slice(&goppa::elements(coefficients));

    let control_bits = section(params, bytes, Section::Network);
    let (code, has_root) =
        Code::new(s, g, Benes::from_control_bits(s, params.size.m as u32, control_bits));
    require(!has_root, "its Goppa polynomial has a root in the field")?;
    Ok(code)
}

/// The encoding of a key. `seed` is that of the attempt that succeeded.
pub(super) fn encode<const P: u32>(
    params: &Params,
    code: &Code<P>,
    seed: &[u8],
    pivots: u64,
    rejection: &[u8],
) -> Buffer<u8> {
    let mut bytes = Buffer::zeroed(params.info.secret_key_len);
    for &section in params.version.secret_key {
        let place = &mut bytes[params.locate(params.version.secret_key, section)];
        match section {
            Section::Seed => place.copy_from_slice(seed),
            Section::Pivots => place.copy_from_slice(&pivots.to_le_bytes()),
            Section::Goppa => {
                for (pair, coefficient) in place.as_chunks_mut().0.iter_mut().zip(code.g.iter()) {
                    *pair = coefficient.bits().to_le_bytes();
                }
            }
            Section::Network => code.network.write_control_bits(place),
            Section::Rejection => place.copy_from_slice(rejection),
            Section::Ordering => unreachable!("no version stores the ordering"),
        }
    }
    bytes
}

/// One section of an encoded key; empty if this version has no such section.
fn section<'a>(params: &Params, bytes: &'a [u8], section: Section) -> &'a [u8] {
    &bytes[params.locate(params.version.secret_key, section)]
}

fn invalid(params: &Params, cause: &'static str) -> Error {
    Error::InvalidSecretKey { set: params.info.name, cause }
}

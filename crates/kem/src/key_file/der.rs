//! SPKI and PKCS#8, and the layouts of a key within them.

use alloc::vec;
use alloc::vec::Vec;

use pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use pkcs8::der::{self, Decode, Encode, Reader, Tag};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::error::KeyFileError;
use super::kind::Kind;
use crate::scheme::key_files::{Field, KeyFormat, Layout};
use crate::wiped::Wiped;

pub fn encode(
    kind: Kind,
    oid: ObjectIdentifier,
    format: &KeyFormat,
    key: &[u8],
) -> Result<Vec<u8>, KeyFileError> {
    let algorithm = AlgorithmIdentifierRef { oid, parameters: None };
    let around = |contents: &[u8]| match kind {
        Kind::Public => {
            let subject_public_key = BitStringRef::from_bytes(contents)?;
            SubjectPublicKeyInfoRef { algorithm, subject_public_key }.to_der()
        }
        Kind::Secret => PrivateKeyInfoRef::new(algorithm, OctetStringRef::new(contents)?).to_der(),
    };
    let wrapped = || around(&Wiped(OctetStringRef::new(key)?.to_der()?).0);
    match kind.layouts(format).first() {
        Some(Layout::Bare) => around(key),
        Some(Layout::OctetString) => wrapped(),
        Some(Layout::Sequence(_)) | None => return Err(KeyFileError::Layout),
    }
    .map_err(|cause| KeyFileError::Der { part: kind.part(), cause })
}

/// The algorithm, and the string that holds its key unless there are parameters or stray bits.
pub fn decode(kind: Kind, der: &[u8]) -> Result<(ObjectIdentifier, Option<&[u8]>), KeyFileError> {
    let (algorithm, contents) = match kind {
        Kind::Public => SubjectPublicKeyInfoRef::from_der(der)
            .map(|info| (info.algorithm, info.subject_public_key.as_bytes())),
        Kind::Secret => PrivateKeyInfoRef::from_der(der)
            .map(|info| (info.algorithm, Some(info.private_key.as_bytes()))),
    }
    .map_err(|cause| KeyFileError::Der { part: kind.part(), cause })?;
    Ok((algorithm.oid, contents.filter(|_| algorithm.parameters.is_none())))
}

/// The pieces of a key of `len` bytes, if `contents` has one of the layouts.
pub fn pieces<'a>(layouts: &[Layout], len: usize, contents: &'a [u8]) -> Option<Vec<&'a [u8]>> {
    // Only its length tells a bare key: its first bytes are secret, and may look like a header.
    let bare = || layouts.contains(&Layout::Bare).then(|| vec![contents]);
    if contents.len() == len {
        return bare();
    }
    let unwrap = |layout: &Layout| match layout {
        Layout::Bare => None,
        Layout::OctetString => Some(vec![<&OctetStringRef>::from_der(contents).ok()?.as_bytes()]),
        Layout::Sequence(fields) => sequence(fields, contents).ok(),
    };
    // Import then says what is wrong with the length.
    layouts.iter().find_map(unwrap).or_else(bare)
}

fn sequence<'a>(fields: &[Field], contents: &'a [u8]) -> der::Result<Vec<&'a [u8]>> {
    AnyRef::from_der(contents)?.sequence(|reader| {
        let mut pieces = Vec::new();
        for field in fields {
            match *field {
                Field::Version(version) => {
                    if u8::decode(reader)? != version {
                        return Err(Tag::Integer.value_error().into());
                    }
                }
                Field::Piece => pieces.push(<&OctetStringRef>::decode(reader)?.as_bytes()),
                Field::Ignored if reader.is_finished() => {}
                Field::Ignored => _ = AnyRef::decode(reader)?,
            }
        }
        Ok(pieces)
    })
}

//! Key files, whose object identifier chooses the set.

use alloc::string::String;
use alloc::vec::Vec;

use codekem_kem::key_file::{Kind, set_name};
use codekem_kem::scheme::Parameters;
use codekem_kem::zeroize::Zeroizing;

use super::{Algorithm, PublicKey, SecretKey};
use crate::pkcs8::ObjectIdentifier;
use crate::{KeyFile, KeyFileError};

fn algorithm(oid: ObjectIdentifier) -> Result<Algorithm, KeyFileError> {
    let set = set_name(codekem_mceliece::IDENTIFIERS, oid)?;
    set.parse().map_err(|_| KeyFileError::MissingFeature { set, oid })
}

macro_rules! key_files {
    ($($type:ident: $kind:ident, $import:ident, $der:ty, $pem:ty;)*) => {$(
        impl KeyFile for $type {
            type Der = $der;
            type Pem = $pem;

            const KIND: Kind = Kind::$kind;

            fn contents(&self) -> (&'static dyn Parameters, &[u8]) {
                (self.algorithm.scheme(), self.as_bytes())
            }

            fn from_contents(
                oid: ObjectIdentifier,
                key: Option<&[u8]>,
            ) -> Result<Self, KeyFileError> {
                Ok(algorithm(oid)?.$import(key.ok_or(KeyFileError::Layout)?)?)
            }
        }
    )*};
}
key_files! {
    PublicKey: Public, public_key, Vec<u8>, String;
    SecretKey: Secret, secret_key, Zeroizing<Vec<u8>>, Zeroizing<String>;
}
codekem_kem::pkcs8_traits!([] PublicKey, SecretKey);

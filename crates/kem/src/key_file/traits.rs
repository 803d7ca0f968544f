//! The `pkcs8` and `spki` crates' traits, in terms of [`KeyFile`](super::KeyFile).

/// Implements the traits for a public and a secret key type, given their generic parameters.
///
/// It replaces the traits' own PEM and file readers, which have no size limit and refuse a second
/// final newline.
#[doc(hidden)]
#[macro_export]
macro_rules! pkcs8_traits {
    ([$($generics:tt)*] $public:ty, $secret:ty) => {
        const _: () = {
            use $crate::KeyFile;
            use $crate::key_file::pkcs8::{self, Document, SecretDocument, spki};

            impl<$($generics)*> pkcs8::EncodePublicKey for $public {
                fn to_public_key_der(&self) -> spki::Result<Document> {
                    Ok(KeyFile::to_der(self)?.try_into()?)
                }
            }

            impl<$($generics)*> pkcs8::EncodePrivateKey for $secret {
                fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
                    Ok(KeyFile::to_der(self)?.as_slice().try_into()?)
                }
            }

            impl<$($generics)*> pkcs8::DecodePublicKey for $public {
                $crate::pkcs8_traits!(@readers spki: from_public_key_der from_public_key_pem
                    read_public_key_der_file read_public_key_pem_file);
            }

            impl<$($generics)*> pkcs8::DecodePrivateKey for $secret {
                $crate::pkcs8_traits!(@readers pkcs8: from_pkcs8_der from_pkcs8_pem
                    read_pkcs8_der_file read_pkcs8_pem_file);
            }
        };
    };
    (@readers $library:ident: $der:ident $pem:ident $der_file:ident $pem_file:ident) => {
        fn $der(der: &[u8]) -> $library::Result<Self> {
            Ok(KeyFile::from_der(der)?)
        }

        fn $pem(pem: &str) -> $library::Result<Self> {
            Ok(KeyFile::from_pem(pem)?)
        }

        #[cfg(feature = "std")]
        fn $der_file(path: impl AsRef<std::path::Path>) -> $library::Result<Self> {
            Self::$der(&$crate::key_file::read_file(path.as_ref())?.0)
        }

        #[cfg(feature = "std")]
        fn $pem_file(path: impl AsRef<std::path::Path>) -> $library::Result<Self> {
            Ok(KeyFile::read_pem_file(path)?)
        }
    };
}

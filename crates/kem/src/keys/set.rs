//! A parameter set as a value.

use core::panic::{RefUnwindSafe, UnwindSafe};

use codekem_gf::Backend;

use crate::error::{Error, Failure, Part};
use crate::random::Random;
use crate::scheme::info::Info;
use crate::scheme::table::Row;

/// A parameter set as a value: a marker such as `Mceliece460896f`, or an `Algorithm`.
pub trait Set: Copy + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    /// What its secret keys decapsulate: a `Ciphertext` by type, and bytes by name.
    type Received: AsRef<[u8]> + ?Sized;
    /// Why they can fail to.
    type Failure: Failure;
    /// Where its ciphertexts keep their bytes.
    #[doc(hidden)]
    type Bytes: Storage;

    /// The set's row in its scheme's table.
    #[doc(hidden)]
    fn row(self) -> Row;

    /// The back end on which its new keys run.
    fn backend(self) -> Backend;

    /// What the set declares.
    #[doc(hidden)]
    #[inline]
    fn info(self) -> &'static Info {
        self.row().description.info
    }
}

/// An array, or bytes on the heap.
pub trait Storage:
    AsRef<[u8]> + AsMut<[u8]> + Clone + Send + Sync + UnwindSafe + RefUnwindSafe
{
    /// `len` zeros, which for an array is its own length.
    fn zeroed(len: usize) -> Self;
}

impl<const N: usize> Storage for [u8; N] {
    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

#[cfg(feature = "alloc")]
impl Storage for alloc::boxed::Box<[u8]> {
    fn zeroed(len: usize) -> Self {
        alloc::vec![0; len].into()
    }
}

pub(crate) fn generate_into(
    row: Row,
    backend: Backend,
    random: &mut Random<'_>,
    public: &mut [u8],
    secret: &mut [u8],
) -> Result<(), Error> {
    row.description.check_length(Part::PublicKey, public.len())?;
    row.description.check_length(Part::SecretKey, secret.len())?;
    row.scheme.generate_into(backend, random, public, secret)
}

/// The comparison, hash and one-line `Debug` of a public byte string that has a `set`.
macro_rules! public_bytes {
    ($type:ident) => {
        impl<K: Set> AsRef<[u8]> for $type<K> {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl<K: Set> PartialEq for $type<K> {
            fn eq(&self, other: &Self) -> bool {
                (self.set.info().name, self.as_bytes()) == (other.set.info().name, other.as_bytes())
            }
        }

        impl<K: Set> Eq for $type<K> {}

        impl<K: Set> core::hash::Hash for $type<K> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                (self.set.info().name, self.as_bytes()).hash(state);
            }
        }

        impl<K: Set> core::fmt::Debug for $type<K> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let (name, len) = (self.set.info().name, self.as_bytes().len());
                write!(f, "{}({name}, {len} bytes)", stringify!($type))
            }
        }
    };
}
pub(super) use public_bytes;

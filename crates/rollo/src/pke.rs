//! ROLLO-II's public-key encryption of 64-byte messages: the layer beneath its KEM.
//!
//! A ciphertext is the syndrome of a random error with support E, then the message XORed with the
//! hash of E. **It resists passive attacks only.** Anyone can flip bits of the message, and an
//! attacker who learns whether chosen ciphertexts decrypt can recover the key. So never use one key
//! pair both here and for the KEM, which closes those gaps by encrypting again.
//!
//! ```
//! # #[cfg(feature = "rollo-ii-128-2020")] {
//! use codekem_rollo::{Kem, RolloII128_2020, pke::Pke, rand_core::CryptoRng};
//!
//! fn round_trip(rng: &mut impl CryptoRng) {
//!     let (public, secret) = RolloII128_2020::generate(rng);
//!     let ciphertext = RolloII128_2020::encrypt(&public, &[7; 64], rng);
//!     assert_eq!(*RolloII128_2020::decrypt(&secret, &ciphertext).unwrap(), [7; 64]);
//! }
//! # }
//! ```

use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;

use codekem_gf::ct::declassify;
use codekem_kem::rand_core::CryptoRng;
use codekem_kem::scheme::{Random, infallible, public_key_of, random, secret_key_of};
use codekem_kem::{Error, Kem, Part, PublicKey, SecretKey};
use zeroize::Zeroizing;

pub use crate::code::Message;
use crate::kem::{Public, Secret, wiping};
use crate::params::{DIGEST, Params, SEED};

/// The sets that can encrypt: those of ROLLO-II.
pub trait Pke: Kem<Params = Params> + sealed::Sealed {
    /// Encrypts a message. The result is 64 bytes shorter than a ciphertext of the KEM.
    fn encrypt<R: CryptoRng + ?Sized>(
        public: &PublicKey<Self>,
        message: &Message,
        rng: &mut R,
    ) -> Vec<u8> {
        let mut ciphertext = vec![0; Self::CIPHERTEXT_LEN - DIGEST];
        infallible(Self::seal(public_key_of(public), message, &mut random(rng), &mut ciphertext));
        ciphertext
    }

    /// Decrypts a message, or refuses a ciphertext that is malformed or does not decode.
    fn decrypt(secret: &SecretKey<Self>, ciphertext: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
        let (set, part) = (Self::NAME, Part::Ciphertext);
        let (expected, actual) = (Self::CIPHERTEXT_LEN - DIGEST, ciphertext.len());
        if actual != expected {
            return Err(Error::Length { set, part, expected, actual, fits: None });
        }
        if Self::INFO.ciphertext_rows.have_padding_set(0, ciphertext) {
            return Err(Error::Padding { set, part });
        }
        Self::open(secret_key_of(secret), ciphertext)
    }
}

mod sealed {
    use super::*;

    /// The two operations in the set's own field, compiled in this crate.
    pub trait Sealed {
        fn seal(
            key: &dyn Any,
            message: &Message,
            random: &mut Random<'_>,
            ciphertext: &mut [u8],
        ) -> Result<(), Error>;

        fn open(key: &dyn Any, ciphertext: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error>;
    }
}

#[allow(dead_code, reason = "a build may enable no set of ROLLO-II")]
fn seal<const M: usize>(
    key: &dyn Any,
    message: &Message,
    random: &mut Random<'_>,
    ciphertext: &mut [u8],
) -> Result<(), Error> {
    let key: &Public<M> = key.downcast_ref().expect("the key is the set's");
    wiping(|| {
        let mut coins = [0; SEED];
        random(&mut coins)?;
        key.sender.encrypt(message, &coins, ciphertext)
    })?;
    // Harmless: the ciphertext is sent in the clear.
    declassify(ciphertext);
    Ok(())
}

#[allow(dead_code, reason = "a build may enable no set of ROLLO-II")]
fn open<const M: usize>(key: &dyn Any, ciphertext: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let key: &Secret<M> = key.downcast_ref().expect("the key is the set's");
    wiping(|| {
        let (message, found) = key.receiver.decrypt(ciphertext);
        // Harmless for a ciphertext that its sender made honestly, which is all that this layer
        // promises: the caller is told the same.
        found.declassify().then(|| Zeroizing::new(message.to_vec())).ok_or(Error::Rejected)
    })
}

macro_rules! sets {
    ($($name:literal $marker:ident,)*) => {$(
        #[cfg(feature = $name)]
        const _: () = {
            use crate::sets::$marker;

            const M: usize = <$marker as Kem>::PARAMS.shape.m;

            impl Pke for $marker {}

            impl sealed::Sealed for $marker {
                #[inline(never)]
                fn seal(key: &dyn Any, message: &Message, random: &mut Random<'_>, ciphertext: &mut [u8]) -> Result<(), Error> {
                    seal::<M>(key, message, random, ciphertext)
                }

                #[inline(never)]
                fn open(key: &dyn Any, ciphertext: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
                    open::<M>(key, ciphertext)
                }
            }
        };
    )*};
}
sets! {
    "rollo-ii-128-2019" RolloII128_2019,
    "rollo-ii-192-2019" RolloII192_2019,
    "rollo-ii-256-2019" RolloII256_2019,
    "rollo-ii-128-2020" RolloII128_2020,
    "rollo-ii-192-2020" RolloII192_2020,
    "rollo-ii-256-2020" RolloII256_2020,
}

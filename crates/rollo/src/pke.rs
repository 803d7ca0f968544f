//! ROLLO-II's public-key encryption of 64-byte messages: the layer beneath its KEM.
//!
//! A ciphertext is the syndrome of a random error with support E, then the message XORed with the
//! hash of E. **It resists passive attacks only.** Anyone can flip bits of the message, and an
//! attacker who learns whether chosen ciphertexts decrypt can recover the key. So never use one key
//! pair both here and for the KEM, which closes those gaps by encrypting again.
//!
//! ```
//! # #[cfg(feature = "rollo-ii-128-2020")] {
//! use codekem_rollo::{Kem, RolloII128_2020, pke::Pke};
//!
//! # let mut rng = codekem_testkit::FastRng(1);
//! let (public, secret) = RolloII128_2020::generate(&mut rng);
//! let ciphertext = RolloII128_2020::encrypt(&public, &[7; 64], &mut rng);
//! assert_eq!(*RolloII128_2020::decrypt(&secret, &ciphertext).unwrap(), [7; 64]);
//! # }
//! ```

use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;

use codekem_gf::Mask;
use codekem_gf::ct::declassify;
use codekem_kem::rand_core::CryptoRng;
use codekem_kem::scheme::{Parameters, infallible, random};
use codekem_kem::{Error, Kem, Part, PublicKey, SecretKey};
use zeroize::Zeroizing;

use crate::kem::{Public, Secret, wiping};
use crate::params::{DIGEST, Params};
use crate::source::{BLOCKS, SEED, Source};

/// A plaintext.
pub type Message = [u8; DIGEST];

/// The sets that can encrypt: those of ROLLO-II.
pub trait Pke: Kem<Params = Params> + sealed::Sealed {
    /// Encrypts a message. The result is 64 bytes shorter than a ciphertext of the KEM.
    fn encrypt<R: CryptoRng + ?Sized>(
        public: &PublicKey<Self>,
        message: &Message,
        rng: &mut R,
    ) -> Vec<u8> {
        let mut ciphertext = vec![0; Self::CIPHERTEXT_LEN - DIGEST];
        infallible(wiping(|| {
            let mut coins = [0; SEED];
            random(rng)(&mut coins)?;
            encrypt(public.inner(), message, &coins, &mut ciphertext)
        }));
        // Harmless: the ciphertext is sent in the clear.
        declassify(&mut ciphertext[..]);
        ciphertext
    }

    /// Decrypts a message, or refuses a ciphertext that is malformed or does not decode.
    fn decrypt(secret: &SecretKey<Self>, ciphertext: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
        let (expected, actual) = (Self::CIPHERTEXT_LEN - DIGEST, ciphertext.len());
        if actual != expected {
            let (set, part) = (Self::NAME, Part::Ciphertext);
            return Err(Error::Length { set, part, expected, actual, fits: None });
        }
        Self::PARAMS.check_ciphertext_format(ciphertext)?;
        wiping(|| {
            let (message, found) = decrypt(secret.inner(), ciphertext);
            // Harmless for a ciphertext that its sender made honestly, which is all that this
            // layer promises: the caller is told the same.
            if found.declassify() {
                Ok(Zeroizing::new(message.to_vec()))
            } else {
                Err(Error::Rejected)
            }
        })
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! sets {
    ($($name:literal $marker:ident,)*) => {$(
        #[cfg(feature = $name)]
        impl sealed::Sealed for crate::$marker {}
        #[cfg(feature = $name)]
        impl Pke for crate::$marker {}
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

/// Writes the encryption of `message` whose randomness is expanded from `coins`.
pub(crate) fn encrypt(
    public: &Public,
    message: &Message,
    coins: &[u8],
    ciphertext: &mut [u8],
) -> Result<(), Error> {
    let (syndrome, masked) = ciphertext.split_last_chunk_mut().expect("the length was checked");
    let pad = public.sender.send(&mut Source::expand(coins, &mut [0; BLOCKS]), syndrome)?;
    *masked = xor(message, &pad);
    Ok(())
}

/// The message, which means something only if the condition holds.
pub(crate) fn decrypt(secret: &Secret, ciphertext: &[u8]) -> (Message, Mask) {
    let (syndrome, masked) = ciphertext.split_last_chunk().expect("the length was checked");
    let (pad, found) = secret.receiver.receive(syndrome);
    (xor(masked, &pad), found)
}

fn xor(a: &Message, b: &Message) -> Message {
    from_fn(|i| a[i] ^ b[i])
}

//! PQClean's C code for both schemes. It draws from the system's generator.

use codekem_testkit::FastRng;
use pqcrypto_traits::kem::{Ciphertext, PublicKey, SecretKey, SharedSecret};

use crate::side::{Library, Shared, Side, Sink, shared};

struct PqCrypto<P, S, C, K> {
    keypair: fn() -> (P, S),
    encapsulate: fn(&P) -> (K, C),
    decapsulate: fn(&C, &S) -> Shared,
}

pub fn pqcrypto(set: &str) -> Option<Side> {
    macro_rules! side {
        ($module:path, $decapsulate:expr) => {{
            use $module as peer;
            let (keypair, encapsulate) = (peer::keypair, peer::encapsulate);
            Side::new("pqcrypto", PqCrypto { keypair, encapsulate, decapsulate: $decapsulate })
        }};
    }
    macro_rules! mceliece {
        ($set:ident) => {
            side!(pqcrypto_classicmceliece::$set, |ciphertext, secret| {
                shared(pqcrypto_classicmceliece::$set::decapsulate(ciphertext, secret).as_bytes())
            })
        };
    }
    // The crate's own `decapsulate` panics when the C function rejects, though that gives a secret.
    macro_rules! hqc {
        ($set:ident, $function:ident) => {
            side!(pqcrypto_hqc::$set, |ciphertext, secret| {
                let mut shared = [0; pqcrypto_hqc::$set::shared_secret_bytes()];
                let ciphertext = ciphertext.as_bytes().as_ptr();
                let secret = secret.as_bytes().as_ptr();
                // SAFETY: the set's own types and constant give all three their lengths.
                unsafe { pqcrypto_hqc::ffi::$function(shared.as_mut_ptr(), ciphertext, secret) };
                shared
            })
        };
    }

    let side = match set {
        "mceliece348864" => mceliece!(mceliece348864),
        "mceliece348864f" => mceliece!(mceliece348864f),
        "mceliece460896" => mceliece!(mceliece460896),
        "mceliece460896f" => mceliece!(mceliece460896f),
        "mceliece6688128" => mceliece!(mceliece6688128),
        "mceliece6688128f" => mceliece!(mceliece6688128f),
        "mceliece6960119" => mceliece!(mceliece6960119),
        "mceliece6960119f" => mceliece!(mceliece6960119f),
        "mceliece8192128" => mceliece!(mceliece8192128),
        "mceliece8192128f" => mceliece!(mceliece8192128f),
        "hqc-128-2023" => hqc!(hqc128, PQCLEAN_HQC128_CLEAN_crypto_kem_dec),
        "hqc-192-2023" => hqc!(hqc192, PQCLEAN_HQC192_CLEAN_crypto_kem_dec),
        "hqc-256-2023" => hqc!(hqc256, PQCLEAN_HQC256_CLEAN_crypto_kem_dec),
        _ => return None,
    };
    Some(Side { seeded: false, ..side })
}

impl<P, S, C, K> Library for PqCrypto<P, S, C, K>
where
    P: PublicKey + Copy + 'static,
    S: SecretKey + Copy + 'static,
    C: Ciphertext + Copy + 'static,
    K: SharedSecret + 'static,
{
    type Public = P;
    type Secret = S;

    fn generate(&self, _: &mut FastRng) -> (P, S) {
        (self.keypair)()
    }

    fn export_public<'a>(&self, public: &'a P) -> impl AsRef<[u8]> + 'a {
        public.as_bytes()
    }

    fn export_secret(&self, secret: &S) -> Vec<u8> {
        secret.as_bytes().to_vec()
    }

    fn import_public(&self, bytes: &[u8]) -> P {
        P::from_bytes(bytes).unwrap()
    }

    fn import_secret(&self, bytes: &[u8]) -> S {
        S::from_bytes(bytes).unwrap()
    }

    fn encapsulate(&self, public: &P, _: &mut FastRng, sink: Sink) {
        let (shared, ciphertext) = (self.encapsulate)(public);
        sink(ciphertext.as_bytes(), shared.as_bytes());
    }

    fn decapsulate(&self, secret: &S, ciphertext: &[u8]) -> Shared {
        (self.decapsulate)(&C::from_bytes(ciphertext).unwrap(), secret)
    }
}

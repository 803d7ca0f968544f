//! The Classic McEliece crates that are written in Rust.

use classic_mceliece_rust as classic;
use codekem_testkit::FastRng;
use pq_mceliece::{DecapsulationKey, EncapsulationKey, PreparedDecapsulationKey};

use super::old_rng::OldRng;
use crate::side::{Library, Shared, Side, Sink, shared};

pub fn pq_mceliece(set: &str) -> Option<Side> {
    Some(Side::new("pq-mceliece", PqMcEliece(set.parse().ok()?)))
}

struct PqMcEliece(pq_mceliece::Algorithm);

/// Preparing pays only if the key is used again, so only import does it.
struct PqSecret {
    key: DecapsulationKey,
    prepared: Option<PreparedDecapsulationKey>,
}

impl Library for PqMcEliece {
    type Public = EncapsulationKey;
    type Secret = PqSecret;

    fn generate(&self, rng: &mut FastRng) -> (EncapsulationKey, PqSecret) {
        let (public, key) = self.0.generate_keypair(rng);
        (public, PqSecret { key, prepared: None })
    }

    fn export_public<'a>(&self, public: &'a EncapsulationKey) -> impl AsRef<[u8]> + 'a {
        public
    }

    fn export_secret(&self, secret: &PqSecret) -> Vec<u8> {
        secret.key.value().to_vec()
    }

    fn import_public(&self, bytes: &[u8]) -> EncapsulationKey {
        self.0.encapsulation_key_from_bytes(bytes).unwrap()
    }

    fn import_secret(&self, bytes: &[u8]) -> PqSecret {
        let key = self.0.decapsulation_key_from_bytes(bytes).unwrap();
        PqSecret { prepared: Some(key.prepare()), key }
    }

    fn encapsulate(&self, public: &EncapsulationKey, rng: &mut FastRng, sink: Sink) {
        let (ciphertext, shared) = public.encapsulate(rng).unwrap();
        sink(ciphertext.value(), shared.value());
    }

    fn decapsulate(&self, secret: &PqSecret, ciphertext: &[u8]) -> Shared {
        let ciphertext = &self.0.ciphertext_from_bytes(ciphertext).unwrap();
        let received = match &secret.prepared {
            Some(prepared) => prepared.decapsulate(ciphertext),
            None => secret.key.decapsulate(ciphertext),
        };
        shared(received.unwrap())
    }

    fn decapsulate_once(&self, secret: &[u8], ciphertext: &[u8]) -> Shared {
        let key = self.0.decapsulation_key_from_bytes(secret).unwrap();
        self.decapsulate(&PqSecret { key, prepared: None }, ciphertext)
    }
}

pub fn classic_mceliece_rust(set: &str) -> Option<Side> {
    (set == classic::CRYPTO_PRIMITIVE).then(|| Side::new("classic-mceliece-rust", Classic))
}

struct Classic;

fn boxed<const N: usize>(bytes: &[u8]) -> Box<[u8; N]> {
    bytes.to_vec().try_into().unwrap()
}

impl Library for Classic {
    type Public = classic::PublicKey<'static>;
    type Secret = classic::SecretKey<'static>;

    fn generate(&self, rng: &mut FastRng) -> (Self::Public, Self::Secret) {
        classic::keypair_boxed(&mut OldRng(rng))
    }

    fn export_public<'a>(&self, public: &'a Self::Public) -> impl AsRef<[u8]> + 'a {
        public
    }

    fn export_secret(&self, secret: &Self::Secret) -> Vec<u8> {
        secret.as_ref().to_vec()
    }

    fn import_public(&self, bytes: &[u8]) -> Self::Public {
        boxed(bytes).into()
    }

    fn import_secret(&self, bytes: &[u8]) -> Self::Secret {
        boxed(bytes).into()
    }

    fn encapsulate(&self, public: &Self::Public, rng: &mut FastRng, sink: Sink) {
        let mut room = [0; 32];
        let (ciphertext, shared) = classic::encapsulate(public, &mut room, &mut OldRng(rng));
        sink(ciphertext.as_ref(), shared.as_ref());
    }

    fn decapsulate(&self, secret: &Self::Secret, ciphertext: &[u8]) -> Shared {
        let ciphertext: [u8; classic::CRYPTO_CIPHERTEXTBYTES] = ciphertext.try_into().unwrap();
        shared(classic::decapsulate(&ciphertext.into(), secret, &mut [0; 32]))
    }
}

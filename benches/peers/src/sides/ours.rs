//! codekem, by name.

use codekem::by_name::{PublicKey, SecretKey};
use codekem::{Algorithm, Part, PublicKeyRef, SecretKeyRef};
use codekem_testkit::FastRng;

use crate::side::{Library, Shared, Sink};

impl Library for Algorithm {
    type Public = PublicKey;
    type Secret = SecretKey;

    fn generate(&self, rng: &mut FastRng) -> (PublicKey, SecretKey) {
        Algorithm::generate(*self, rng)
    }

    fn export_public<'a>(&self, public: &'a PublicKey) -> impl AsRef<[u8]> + 'a {
        public
    }

    fn export_secret(&self, secret: &SecretKey) -> Vec<u8> {
        secret.as_bytes().to_vec()
    }

    fn import_public(&self, bytes: &[u8]) -> PublicKey {
        self.public_key(bytes).unwrap()
    }

    fn import_secret(&self, bytes: &[u8]) -> SecretKey {
        self.secret_key(bytes).unwrap()
    }

    fn encapsulate(&self, public: &PublicKey, rng: &mut FastRng, sink: Sink) {
        let (ciphertext, shared) = public.encapsulate(rng);
        sink(ciphertext.as_bytes(), shared.as_bytes());
    }

    fn decapsulate(&self, secret: &SecretKey, ciphertext: &[u8]) -> Shared {
        let mut shared = [0; _];
        let len = self.len_of(Part::SharedSecret);
        secret.decapsulate_into(ciphertext, &mut shared[..len]).unwrap();
        shared
    }

    fn encapsulate_once(&self, public: &[u8], rng: &mut FastRng, sink: Sink) {
        let (ciphertext, shared) = PublicKeyRef::new(*self, public).unwrap().encapsulate(rng);
        sink(ciphertext.as_bytes(), shared.as_bytes());
    }

    fn decapsulate_once(&self, secret: &[u8], ciphertext: &[u8]) -> Shared {
        let mut shared = [0; _];
        let len = self.len_of(Part::SharedSecret);
        let secret = SecretKeyRef::trusted(*self, secret).unwrap();
        secret.decapsulate_into(ciphertext, &mut shared[..len]).unwrap();
        shared
    }
}

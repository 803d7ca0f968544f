//! ML-KEM-768, which is timed for scale.

use codekem_testkit::FastRng;
use ml_kem::kem::{Decapsulate, Encapsulate, Kem, KeyExport, KeyInit, TryKeyInit};
use ml_kem::{DecapsulationKey, EncapsulationKey, MlKem768};

use crate::plan::ML_KEM;
use crate::side::{Library, Shared, Side, Sink, shared};

pub fn ml_kem() -> Side {
    Side::new(ML_KEM, MlKem768)
}

impl Library for MlKem768 {
    type Public = EncapsulationKey<Self>;
    type Secret = DecapsulationKey<Self>;

    fn generate(&self, rng: &mut FastRng) -> (Self::Public, Self::Secret) {
        let (secret, public) = Self::generate_keypair_from_rng(rng);
        (public, secret)
    }

    fn export_public<'a>(&self, public: &'a Self::Public) -> impl AsRef<[u8]> + 'a {
        public.to_bytes()
    }

    fn export_secret(&self, secret: &Self::Secret) -> Vec<u8> {
        secret.to_bytes().to_vec()
    }

    fn import_public(&self, bytes: &[u8]) -> Self::Public {
        TryKeyInit::new_from_slice(bytes).unwrap()
    }

    fn import_secret(&self, bytes: &[u8]) -> Self::Secret {
        KeyInit::new_from_slice(bytes).unwrap()
    }

    fn encapsulate(&self, public: &Self::Public, rng: &mut FastRng, sink: Sink) {
        let (ciphertext, shared) = public.encapsulate_with_rng(rng);
        sink(&ciphertext, &shared);
    }

    fn decapsulate(&self, secret: &Self::Secret, ciphertext: &[u8]) -> Shared {
        shared(secret.decapsulate_slice(ciphertext).unwrap())
    }
}

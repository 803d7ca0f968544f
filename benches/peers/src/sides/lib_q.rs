//! lib-q-hqc, which like the other HQC crates has only the sizes of the 2026 sets.

use codekem_testkit::FastRng;
use lib_q_hqc::hqc_kem::{HqcKem, HqcKemCiphertext, HqcKemPublicKey, HqcKemSecretKey};
use lib_q_hqc::hqc_pke::{HqcPkeCiphertext, HqcPkePublicKey};
use lib_q_hqc::{Hqc1Params, Hqc3Params, Hqc5Params, HqcParams};

use super::hqc::V5_0;
use crate::side::{Library, Shared, Side, Sink, shared};

pub fn lib_q_hqc(set: &str) -> Option<Side> {
    let side = match set {
        "hqc-1-2026" => Side::new("lib-q-hqc", HqcKem::<Hqc1Params>::new().unwrap()),
        "hqc-3-2026" => Side::new("lib-q-hqc", HqcKem::<Hqc3Params>::new().unwrap()),
        "hqc-5-2026" => Side::new("lib-q-hqc", HqcKem::<Hqc5Params>::new().unwrap()),
        _ => return None,
    };
    Some(Side { other_version: Some(V5_0), ..side })
}

impl<P: HqcParams + 'static> Library for HqcKem<P> {
    type Public = HqcKemPublicKey<P>;
    type Secret = HqcKemSecretKey<P>;

    fn generate(&self, rng: &mut FastRng) -> (Self::Public, Self::Secret) {
        self.keygen(rng).unwrap()
    }

    fn export_public<'a>(&self, public: &'a Self::Public) -> impl AsRef<[u8]> + 'a {
        public.as_bytes()
    }

    fn export_secret(&self, secret: &Self::Secret) -> Vec<u8> {
        secret.to_nist_bytes()
    }

    fn import_public(&self, bytes: &[u8]) -> Self::Public {
        HqcKemPublicKey::new(HqcPkePublicKey::new(bytes.to_vec()))
    }

    fn import_secret(&self, bytes: &[u8]) -> Self::Secret {
        HqcKemSecretKey::from_nist_bytes(bytes).unwrap()
    }

    fn encapsulate(&self, public: &Self::Public, rng: &mut FastRng, sink: Sink) {
        let (ciphertext, shared) = HqcKem::encapsulate(self, public, rng).unwrap();
        sink(&ciphertext.as_bytes(), shared.as_bytes());
    }

    fn decapsulate(&self, secret: &Self::Secret, ciphertext: &[u8]) -> Shared {
        let (vectors, salt) = ciphertext.split_last_chunk().unwrap();
        let ciphertext = HqcKemCiphertext::new(HqcPkeCiphertext::new(vectors.to_vec()), *salt);
        shared(HqcKem::decapsulate(self, secret, &ciphertext).unwrap().as_bytes())
    }
}

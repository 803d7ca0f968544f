//! HQC crates with the sizes of the 2026 sets. No crate speaks that version yet.

use std::marker::PhantomData;

use codekem_testkit::FastRng;

use super::old_rng::OldRng;
use crate::side::{Library, Shared, Side, Sink, shared};

/// The designers' release of August 2025.
pub const V5_0: &str = "v5.0.0";

pub fn hqcr(set: &str) -> Option<Side> {
    let side = match set {
        "hqc-1-2026" => Side::new("hqcr", Hqcr(PhantomData::<hqcr::Hqc128>)),
        "hqc-3-2026" => Side::new("hqcr", Hqcr(PhantomData::<hqcr::Hqc192>)),
        "hqc-5-2026" => Side::new("hqcr", Hqcr(PhantomData::<hqcr::Hqc256>)),
        _ => return None,
    };
    Some(Side { other_version: Some(V5_0), ..side })
}

struct Hqcr<P>(PhantomData<P>);

impl<P: hqcr::HqcParams + 'static> Library for Hqcr<P> {
    type Public = hqcr::PublicKey<P>;
    type Secret = hqcr::DecapsulationKey<P>;

    fn generate(&self, rng: &mut FastRng) -> (Self::Public, Self::Secret) {
        hqcr::keygen(&mut OldRng(rng))
    }

    fn export_public<'a>(&self, public: &'a Self::Public) -> impl AsRef<[u8]> + 'a {
        public.to_bytes()
    }

    fn export_secret(&self, secret: &Self::Secret) -> Vec<u8> {
        secret.to_bytes().to_vec()
    }

    fn import_public(&self, bytes: &[u8]) -> Self::Public {
        Self::Public::from_bytes(bytes).unwrap()
    }

    fn import_secret(&self, bytes: &[u8]) -> Self::Secret {
        Self::Secret::from_bytes(bytes).unwrap()
    }

    fn encapsulate(&self, public: &Self::Public, rng: &mut FastRng, sink: Sink) {
        let (shared, ciphertext) = hqcr::encaps(&mut OldRng(rng), public);
        sink(&ciphertext, &shared);
    }

    fn decapsulate(&self, secret: &Self::Secret, ciphertext: &[u8]) -> Shared {
        shared(hqcr::decaps(secret, ciphertext))
    }
}

pub fn hqc_kem(set: &str) -> Option<Side> {
    let side = match set {
        "hqc-1-2026" => Side::new("hqc-kem", HqcKem(PhantomData::<hqc_kem::Hqc128Params>)),
        "hqc-3-2026" => Side::new("hqc-kem", HqcKem(PhantomData::<hqc_kem::Hqc192Params>)),
        "hqc-5-2026" => Side::new("hqc-kem", HqcKem(PhantomData::<hqc_kem::Hqc256Params>)),
        _ => return None,
    };
    Some(Side { other_version: Some("the unreleased code of February 2026"), ..side })
}

struct HqcKem<P>(PhantomData<P>);

impl<P: hqc_kem::HqcParams> Library for HqcKem<P> {
    type Public = hqc_kem::EncapsulationKey<P>;
    type Secret = hqc_kem::DecapsulationKey<P>;

    fn generate(&self, rng: &mut FastRng) -> (Self::Public, Self::Secret) {
        hqc_kem::HqcKem::generate_key(rng)
    }

    fn export_public<'a>(&self, public: &'a Self::Public) -> impl AsRef<[u8]> + 'a {
        public
    }

    fn export_secret(&self, secret: &Self::Secret) -> Vec<u8> {
        secret.as_ref().to_vec()
    }

    fn import_public(&self, bytes: &[u8]) -> Self::Public {
        bytes.try_into().unwrap()
    }

    fn import_secret(&self, bytes: &[u8]) -> Self::Secret {
        bytes.try_into().unwrap()
    }

    fn encapsulate(&self, public: &Self::Public, rng: &mut FastRng, sink: Sink) {
        let (ciphertext, shared) = public.encapsulate(rng);
        sink(ciphertext.as_ref(), shared.as_ref());
    }

    fn decapsulate(&self, secret: &Self::Secret, ciphertext: &[u8]) -> Shared {
        shared(secret.decapsulate(&ciphertext.try_into().unwrap()))
    }
}

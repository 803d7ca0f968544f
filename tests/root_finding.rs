//! Classic McEliece decapsulates alike with every constant-time root finder.
#![cfg(all(feature = "alloc", feature = "mceliece348864f", feature = "mceliece6960119pcf"))]

use codekem::mceliece::{
    ConstantTime, Mceliece348864f, Mceliece6960119pcf, Params, decapsulate_with,
};
use codekem::{Backend, Ciphertext, Kem, SecretKey};
use codekem_testkit::FastRng;

fn check<K: Kem<Params = Params>>() {
    let rng = &mut FastRng(1);
    let (public, secret) = K::generate(rng);
    for backend in Backend::available() {
        let secret = SecretKey::<K>::from_bytes_on(backend, secret.as_bytes()).unwrap();
        for _ in 0..10 {
            let (valid, sent) = public.encapsulate(rng);
            let mut bytes = valid.as_bytes().to_vec();
            bytes[rng.below(64)] ^= 1;
            let invalid = Ciphertext::from_bytes(&bytes).unwrap();
            let rejected = secret.decapsulate(&invalid).unwrap();
            assert_ne!(rejected, sent);
            for &method in ConstantTime::ALL {
                assert_eq!(decapsulate_with(&secret, &valid, method), sent, "{method}");
                assert_eq!(decapsulate_with(&secret, &invalid, method), rejected, "{method}");
            }
        }
    }
}

#[test]
fn every_method_accepts_and_rejects_with_the_same_secrets() {
    check::<Mceliece348864f>();
    check::<Mceliece6960119pcf>();
}

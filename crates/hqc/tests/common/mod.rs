//! What the tests share.

use codekem_hqc::{Backend, FAMILY, PublicKeyRef, SecretKeyRef, rand_core::TryCryptoRng};
use codekem_kem::named::Algorithm;
use codekem_kem::rng_from_fn;
use codekem_testkit::hqc::{MODELS, Model};

/// Runs a test on each enabled set, with its model and the set on each back end.
pub fn for_each_set(mut test: impl FnMut(&Model, &[Algorithm])) {
    for &row in FAMILY.enabled {
        let set = Algorithm::new(row);
        let model =
            MODELS.iter().find(|model| model.name == set.name()).expect("each set has a model");
        println!("{set}");
        test(model, &Vec::from_iter(Backend::available().map(|backend| set.on(backend))));
    }
}

/// A generator that gives these bytes, and then fails.
pub fn replay(mut bytes: &[u8]) -> impl TryCryptoRng {
    rng_from_fn(move |wanted: &mut [u8]| {
        bytes.split_off(..wanted.len()).map(|next| wanted.copy_from_slice(next)).ok_or(())
    })
}

/// The encodings of a seed's keys, on which owned keys and the caller's buffers must agree.
#[allow(dead_code, reason = "the decoders' tests take their keys from the model")]
pub fn generate(set: Algorithm, seed: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let (public, secret) = set.from_seed(seed).unwrap();
    let (public, secret) = (public.as_bytes(), secret.as_bytes());
    let mut written = (vec![0xa5; public.len()], vec![0xa5; secret.len()]);
    set.generate_into(&mut replay(seed), &mut written.0, &mut written.1).unwrap();
    assert!(written.0 == public && written.1 == secret);
    assert!(set.secret_key(secret).unwrap().public_key().unwrap().as_bytes() == public);
    written
}

/// The ciphertext and secret for a message and its salt, on which both kinds of key must agree.
pub fn encapsulate(set: Algorithm, public: &[u8], seed: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let [owned, borrowed] = [
        set.public_key(public).unwrap().try_encapsulate(&mut replay(seed)),
        PublicKeyRef::new(set, public).unwrap().try_encapsulate(&mut replay(seed)),
    ]
    .map(|result| {
        result.map(|(sent, shared)| (sent.as_bytes().to_vec(), shared.as_bytes().to_vec())).unwrap()
    });
    assert!(owned == borrowed);
    owned
}

/// The secret of a ciphertext, on which both kinds of key must agree.
pub fn decapsulate(set: Algorithm, secret: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    let owned = set.secret_key(secret).unwrap().decapsulate(ciphertext).unwrap();
    let mut borrowed = vec![0xa5; owned.as_bytes().len()];
    SecretKeyRef::new(set, secret).unwrap().decapsulate_into(ciphertext, &mut borrowed).unwrap();
    assert_eq!(owned.as_bytes(), borrowed);
    borrowed
}

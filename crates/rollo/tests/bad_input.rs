//! What each enabled set refuses, and ROLLO-II's encryption layer.

use codekem_gf::Backend;
use codekem_kem::Part;
use codekem_kem::scheme::{Parameters, Scheme, random};
use codekem_rollo::{ENABLED, Error, Params, Public, Secret};
use codekem_testkit::FastRng;

fn is(family: &str, set: &Params) -> bool {
    set.info().name.split('-').nth(1) == Some(family)
}

/// A key pair and a valid ciphertext.
fn exchange(set: &'static Params, backend: Backend) -> (Public, Secret, Vec<u8>) {
    let rng = &mut FastRng(7);
    let (public, secret) = set.generate(backend, &mut random(rng)).unwrap();
    let mut ciphertext = vec![0; set.info().ciphertext_len];
    set.encapsulate(&public, &mut random(rng), &mut ciphertext, &mut [0; 64]).unwrap();
    (public, secret, ciphertext)
}

fn flipped(bytes: &[u8], i: usize, bit: u32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[i] ^= 1 << bit;
    bytes
}

/// The bytes in one packed vector.
fn vector_len(set: &Params) -> usize {
    set.info().public_key_len - if is("iii", set) { 40 } else { 0 }
}

fn assert_rejected(set: &'static Params, secret: &Secret, ciphertext: &[u8]) {
    let mut shared = [0; 64];
    set.check_ciphertext(ciphertext).unwrap();
    assert_eq!(set.decapsulate(secret, ciphertext, &mut shared), Err(Error::Rejected), "{set:?}");
    assert_eq!(shared, [0; 64]);
}

#[test]
fn undecodable_ciphertexts_give_an_error_and_no_secret() {
    for (set, backend) in ENABLED.iter().flat_map(|s| Backend::available().map(move |b| (*s, b))) {
        let (_, secret, ciphertext) = exchange(set, backend);
        assert_rejected(set, &secret, &vec![0; ciphertext.len()]);
        assert_rejected(set, &secret, &flipped(&ciphertext, 0, 0));
        let stranger = set.generate(backend, &mut random(&mut FastRng(8))).unwrap().1;
        assert_rejected(set, &stranger, &ciphertext);
    }
}

#[test]
fn rollo_ii_checks_every_byte() {
    for set in ENABLED.iter().filter(|set| is("ii", set)) {
        let (_, secret, ciphertext) = exchange(set, Backend::best());
        let tail = vector_len(set) - 1;
        for i in (0..tail).step_by(97).chain(tail..ciphertext.len()) {
            assert_rejected(set, &secret, &flipped(&ciphertext, i, 0));
        }
    }
}

/// Since m and n are odd, every packed vector ends in padding.
#[test]
fn padding_bits_are_refused() {
    for set in ENABLED {
        let (public, secret, ciphertext) = exchange(set, Backend::best());
        let error = |part| Some(Error::Padding { set: set.info().name, part });
        let (len, best) = (vector_len(set), Backend::best());
        let key = flipped(public.as_ref(), len - 1, 7);
        assert_eq!(set.import_public(best, &key).err(), error(Part::PublicKey));
        for vector in 1..=ciphertext.len() / len {
            let ciphertext = flipped(&ciphertext, vector * len - 1, 7);
            assert_eq!(set.check_ciphertext(&ciphertext).err(), error(Part::Ciphertext));
        }
        if is("ii", set) {
            let key = flipped(secret.as_ref(), 40 + len - 1, 7);
            assert_eq!(set.import_secret(best, &key).err(), error(Part::SecretKey));
        }
    }
}

#[test]
fn secret_keys_without_their_public_key_say_so() {
    for set in ENABLED {
        let (_, secret, _) = exchange(set, Backend::best());
        let import = |bytes: &[u8]| set.import_secret(Backend::best(), bytes);
        let invalid = |error| matches!(error, Some(Error::InvalidSecretKey { .. }));
        let derived = set.derive_public(&import(secret.as_ref()).unwrap());
        assert_eq!(invalid(derived.err()), is("iii", set));
        for i in [0, secret.as_ref().len() - 1] {
            assert_eq!(invalid(import(&flipped(secret.as_ref(), i, 0)).err()), is("ii", set));
        }
    }
}

/// ROLLO-I and III draw until they succeed, so a stuck generator must not hang them.
#[test]
fn a_stuck_generator_is_an_error() {
    for set in ENABLED.iter().filter(|set| !is("ii", set)) {
        let (public, _, mut ciphertext) = exchange(set, Backend::best());
        for good_draws in 0..2 {
            let (mut draws, mut shared) = (0, [0; 64]);
            let stuck = &mut |bytes: &mut [u8]| {
                bytes.fill(0);
                if draws < good_draws {
                    FastRng(9).fill(bytes);
                }
                draws += 1;
                Ok(())
            };
            let outcome = set.encapsulate(&public, stuck, &mut ciphertext, &mut shared);
            assert_eq!((outcome, shared), (Err(Error::Random), [0; 64]));
        }
    }
}

#[test]
#[cfg(feature = "rollo-ii-128-2019")]
fn the_encryption_layer_round_trips_and_refuses_bad_input() {
    use codekem_rollo::pke::Pke;
    use codekem_rollo::{Kem, RolloII128_2019 as Set};

    let rng = &mut FastRng(10);
    let ((public, secret), message) = (Set::generate(rng), core::array::from_fn(|i| i as u8));
    let decrypt =
        |ciphertext: &[u8]| Set::decrypt(&secret, ciphertext).map(|message| message.to_vec());
    let ciphertext = Set::encrypt(&public, &message, rng);
    assert_eq!(decrypt(&ciphertext), Ok(message.to_vec()));
    assert_ne!(Set::encrypt(&public, &message, rng), ciphertext);

    assert!(matches!(decrypt(&ciphertext[1..]), Err(Error::Length { expected: 1610, .. })));
    assert!(matches!(decrypt(&flipped(&ciphertext, 1545, 7)), Err(Error::Padding { .. })));
    assert_eq!(decrypt(&flipped(&ciphertext, 0, 0)), Err(Error::Rejected));
}

//! What each enabled set refuses, and ROLLO-II's encryption layer.

use codekem_rollo::named::Algorithm;
use codekem_rollo::{Backend, Error, FAMILY, Part, PublicKey, SecretKey, rng_from_fn};
use codekem_testkit::FastRng;

fn sets() -> impl Iterator<Item = Algorithm> {
    FAMILY.enabled.iter().copied().map(Algorithm::new)
}

fn is(family: &str, set: Algorithm) -> bool {
    set.name().split('-').nth(1) == Some(family)
}

/// A key pair and a valid ciphertext.
fn exchange(set: Algorithm) -> (PublicKey<Algorithm>, SecretKey<Algorithm>, Vec<u8>) {
    let rng = &mut FastRng(7);
    let (public, secret) = set.generate(rng);
    let ciphertext = public.encapsulate(rng).0.as_bytes().into();
    (public, secret, ciphertext)
}

fn flipped(bytes: &[u8], i: usize, bit: u32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[i] ^= 1 << bit;
    bytes
}

/// The bytes in one packed vector.
fn vector_len(set: Algorithm) -> usize {
    set.len_of(Part::PublicKey) - if is("iii", set) { 40 } else { 0 }
}

fn assert_rejected(secret: &SecretKey<Algorithm>, ciphertext: &[u8]) {
    let mut shared = [0; 64];
    assert_eq!(
        secret.decapsulate_into(ciphertext, &mut shared),
        Err(Error::Rejected),
        "{secret:?}"
    );
    assert_eq!(shared, [0; 64]);
}

#[test]
fn undecodable_ciphertexts_give_an_error_and_no_secret() {
    for set in sets().flat_map(|set| Backend::available().map(move |backend| set.on(backend))) {
        let (_, secret, ciphertext) = exchange(set);
        assert_rejected(&secret, &vec![0; ciphertext.len()]);
        assert_rejected(&secret, &flipped(&ciphertext, 0, 0));
        assert_rejected(&set.generate(&mut FastRng(8)).1, &ciphertext);
    }
}

#[test]
fn rollo_ii_checks_every_byte() {
    for set in sets().filter(|&set| is("ii", set)) {
        let (_, secret, ciphertext) = exchange(set);
        let tail = vector_len(set) - 1;
        for i in (0..tail).step_by(97).chain(tail..ciphertext.len()) {
            assert_rejected(&secret, &flipped(&ciphertext, i, 0));
        }
    }
}

/// Since m and n are odd, every packed vector ends in padding.
#[test]
fn padding_bits_are_refused() {
    for set in sets() {
        let ((public, secret, ciphertext), len) = (exchange(set), vector_len(set));
        let error = |part| Some(Error::Padding { set: set.name(), part });
        let key = flipped(public.as_bytes(), len - 1, 7);
        assert_eq!(set.public_key(&key).err(), error(Part::PublicKey));
        for vector in 1..=ciphertext.len() / len {
            let ciphertext = flipped(&ciphertext, vector * len - 1, 7);
            assert_eq!(secret.decapsulate(&ciphertext).err(), error(Part::Ciphertext));
        }
        if is("ii", set) {
            let key = flipped(secret.as_bytes(), 40 + len - 1, 7);
            assert_eq!(set.secret_key(&key).err(), error(Part::SecretKey));
        }
    }
}

#[test]
fn a_public_key_of_low_rank_is_refused_and_no_generated_one_is() {
    for set in sets() {
        let rng = &mut FastRng(11);
        for _ in 0..50 {
            let public = set.generate(rng).0;
            assert_eq!(set.public_key(public.as_bytes()), Ok(public));
        }
        let (key, len) = (set.generate(rng).0.as_bytes().to_vec(), vector_len(set));
        let changed = |change: &dyn Fn(&mut [u8])| {
            let mut key = key.clone();
            change(&mut key[..len]);
            set.public_key(&key).unwrap_err().to_string()
        };
        let one_bit = |vector: &mut [u8]| (vector.fill(0), vector[0] = 1).0;
        let all_ones = |vector: &mut [u8]| (vector.fill(0xff), vector[len - 1] = 1).0;
        // A write that stopped early leaves a few coordinates, and zeros.
        let cut_short = |vector: &mut [u8]| vector[len / 8..].fill(0);
        for change in [&one_bit as &dyn Fn(&mut [u8]), &all_ones, &cut_short] {
            assert!(changed(change).contains("its rank is so low"), "{set}");
        }
    }
}

#[test]
fn secret_keys_without_their_public_key_say_so() {
    for set in sets() {
        let key = exchange(set).1.as_bytes().to_vec();
        let invalid = |error| matches!(error, Some(Error::InvalidSecretKey { .. }));
        assert_eq!(invalid(set.secret_key(&key).unwrap().public_key().err()), is("iii", set));
        for i in [0, key.len() - 1] {
            assert_eq!(invalid(set.secret_key(&flipped(&key, i, 0)).err()), is("ii", set));
        }
    }
}

/// ROLLO-I and III draw until they succeed, so a stuck generator must not hang them.
#[test]
fn a_stuck_generator_is_an_error() {
    for set in sets().filter(|&set| !is("ii", set)) {
        let (public, _, mut ciphertext) = exchange(set);
        for good_draws in 0..2 {
            let (mut draws, mut shared) = (0, [0; 64]);
            let stuck = &mut rng_from_fn(|bytes| {
                bytes.fill(0);
                if draws < good_draws {
                    FastRng(9).fill(bytes);
                }
                draws += 1;
            });
            let outcome = public.encapsulate_into(stuck, &mut ciphertext, &mut shared);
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

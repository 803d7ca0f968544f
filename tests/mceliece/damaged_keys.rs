//! Secret keys that do not match their seeds.

use codekem::mceliece::secret_key_from_round2;
use codekem::{Algorithm, Error, SecretKeyRef};
use codekem_testkit::FastRng;
use codekem_testkit::goppa::{hash, sizes};

use crate::common::family;
use crate::on_backends;

fn named(name: &str) -> Algorithm {
    name.parse().unwrap()
}

fn flipped(key: &[u8], bits: &[usize]) -> Vec<u8> {
    let mut key = key.to_vec();
    bits.iter().for_each(|bit| key[bit / 8] ^= 1 << (bit % 8));
    key
}

#[track_caller]
fn assert_refused(set: Algorithm, key: &[u8], cause: &str) {
    let error = set.secret_key(key).expect_err("a damaged key was accepted");
    assert!(matches!(error, Error::InvalidSecretKey { .. }), "{error}");
    assert!(error.to_string().contains(cause), "{error}");
    assert_eq!(SecretKeyRef::new(set, key).unwrap_err(), error);
}

/// Where the polynomial, the control bits and the rejection string start, in bits.
fn starts(set: Algorithm, key: &[u8]) -> [usize; 3] {
    let [_, n, t] = sizes(set.name());
    [8 * 40, 8 * (40 + 2 * t), 8 * key.len() - n]
}

#[test]
fn damage_to_each_part_is_named() {
    for set in family("mceliece").filter(|set| set.properties().checks_secret_keys) {
        let rng = &mut FastRng(1);
        let key = set.generate(rng).1.as_bytes().to_vec();
        let ([goppa, network, rejection], [m, _, t]) = (starts(set, &key), sizes(set.name()));
        for set in on_backends(set) {
            for bit in [0, 255, rejection, 8 * key.len() - 1] {
                assert_refused(set, &flipped(&key, &[bit]), "its seed does not give the rest");
            }
            // Both ends of the outer layers reach points inside and outside the support.
            let layer = 1 << (m - 1);
            let ends = [network, network + layer - 1, rejection - layer, rejection - 1];
            for bit in ends.into_iter().chain([network + rng.below(rejection - network)]) {
                assert_refused(set, &flipped(&key, &[bit]), "control bits");
            }
            for bit in [goppa, goppa + 16 * (t - 1) + m - 1] {
                assert_refused(set, &flipped(&key, &[bit]), "does not give its Goppa polynomial");
            }
            for kept in [rejection / 8, key.len() / 2] {
                let mut cut = key.clone();
                cut[kept..].fill(0);
                assert_refused(set, &cut, "damaged");
            }
        }
    }
}

#[test]
fn no_single_bit_goes_unnoticed() {
    for (name, count) in [("mceliece6960119f", 500), ("mceliece348864f", 2000)] {
        let (set, rng) = (named(name), &mut FastRng(2));
        let key = set.generate(rng).1.as_bytes().to_vec();
        for bit in (0..8 * 48).chain((0..count).map(|_| rng.below(8 * key.len()))) {
            assert!(set.secret_key(&flipped(&key, &[bit])).is_err(), "{set}, bit {bit}");
        }
    }
}

/// A polynomial with no root passes every check but the one against the seed.
#[test]
fn the_parts_of_two_good_keys_do_not_make_a_third() {
    for set in family("mceliece").filter(|set| set.name().ends_with("pcf")) {
        let [key, other] =
            [3, 4].map(|seed| set.generate(&mut FastRng(seed)).1.as_bytes().to_vec());
        let [goppa, network, rejection] = starts(set, &key).map(|bit| bit / 8);
        let cases = [
            (goppa..network, "does not give its Goppa polynomial"),
            (network..rejection, "control bits"),
            (rejection..key.len(), "the rest"),
        ];
        for (part, cause) in cases {
            let mut mixed = key.clone();
            mixed[part.clone()].copy_from_slice(&other[part]);
            on_backends(set).for_each(|set| assert_refused(set, &mixed, cause));
        }
    }
}

#[test]
fn moved_pivots_are_accepted_only_where_generation_put_them() {
    // The window of pivots straddles two words at size 6960119.
    for set in ["mceliece348864f", "mceliece6960119f"].map(named) {
        let mut seen = std::collections::HashSet::new();
        for seed in 0..12 {
            let key = set.generate(&mut FastRng(seed)).1.as_bytes().to_vec();
            assert!(set.secret_key(&key).is_ok());
            let pivots = u64::from_le_bytes(key[32..40].try_into().unwrap());
            let (set_bits, clear_bits): (Vec<_>, Vec<_>) =
                (0..64).partition(|i| pivots >> i & 1 == 1);
            for (from, to) in [(0, 0), (31, 0), (31, 31), (0, 31)] {
                let moved = flipped(&key, &[256 + set_bits[from], 256 + clear_bits[to]]);
                assert_refused(set, &moved, "pivots");
            }
            seen.insert(pivots);
        }
        assert!(seen.len() > 3, "these seeds hardly move a pivot");
    }
}

/// A key in the layout of a conversion from round 2, around any polynomial and control bits.
fn with_stand_in(set: Algorithm, key: &[u8]) -> Vec<u8> {
    let (code, rejection) = key.split_at(starts(set, key)[2] / 8);
    let seed = hash(0xff, &[rejection, &code[40..]]);
    [&seed, &0xffff_ffff_u64.to_le_bytes()[..], &key[40..]].concat()
}

#[test]
fn a_converted_key_is_checked_against_its_hash() {
    let (set, rng) = (named("mceliece348864pcf"), &mut FastRng(5));
    let key = with_stand_in(set, set.generate(rng).1.as_bytes());
    let [goppa, _, rejection] = starts(set, &key).map(|bit| bit / 8);
    let old = [&key[rejection..], &key[goppa..rejection]].concat();
    assert_eq!(secret_key_from_round2(set, &old).unwrap().as_bytes(), key);

    for bit in (0..8 * 48).chain((0..300).map(|_| rng.below(8 * key.len()))) {
        assert!(set.secret_key(&flipped(&key, &[bit])).is_err(), "bit {bit}");
    }
    assert_refused(set, &flipped(&key, &[256 + 31, 256 + 32]), "damaged");
}

#[test]
fn a_key_with_no_systematic_form_has_no_public_key() {
    // Any control bits make a permutation, but only 29% of those leave the first columns independent.
    let (set, rng) = (named("mceliece348864f"), &mut FastRng(5));
    let mut key = set.generate(&mut FastRng(4)).1.as_bytes().to_vec();
    let mut outcomes = [0, 0];
    for _ in 0..20 {
        rng.fill(&mut key[168..]);
        let key = with_stand_in(set, &key);
        let secret = set.secret_key(&key).unwrap();
        let rebuilt = secret.public_key();
        outcomes[usize::from(rebuilt.is_ok())] += 1;
        #[cfg(feature = "kem")]
        {
            use codekem::mceliece::rustcrypto::kem::{Decapsulator, TryKeyInit};
            use codekem::mceliece::{Mceliece348864f, rustcrypto::DecapsulationKey};

            let lazy = DecapsulationKey::<Mceliece348864f>::new_from_slice(&key);
            let lazy = lazy.map(|key| key.encapsulation_key().as_ref().clone().into());
            assert_eq!(lazy.ok(), rebuilt.clone().ok());
        }
        match rebuilt.map(|public| public.encapsulate(rng)) {
            Ok((ciphertext, sent)) => {
                assert_eq!(secret.decapsulate(ciphertext.as_bytes()), Ok(sent))
            }
            Err(error) => assert!(error.to_string().ends_with("no systematic form")),
        }
    }
    assert!(!outcomes.contains(&0));
}

//! What the `arbitrary` feature gives a fuzzer.

use std::collections::HashSet;

use arbitrary::{Arbitrary, Unstructured};
use codekem::arbitrary::{Damage, NearValid};
use codekem::{Algorithm, Error};
use codekem_testkit::FastRng;

/// Values made from 0 to 63 random bytes.
fn values<T: for<'a> Arbitrary<'a>>(count: usize) -> impl Iterator<Item = T> {
    let mut rng = FastRng(1);
    (0..count).map(move |i| {
        let mut bytes = vec![0; i % 64];
        rng.fill(&mut bytes);
        Unstructured::new(&bytes).arbitrary().unwrap()
    })
}

#[test]
fn algorithms_are_exactly_those_that_parse() {
    assert_eq!(
        HashSet::<Algorithm>::from_iter(values(2000)),
        Algorithm::ALL.iter().copied().collect()
    );
}

#[test]
fn damage_suits_any_length_and_reaches_every_byte() {
    for len in [0, 1, 2, 100] {
        let (mut changed, mut lengths) = (HashSet::new(), HashSet::new());
        for damage in values::<Damage>(5000) {
            let mut bytes = vec![0x55; len];
            damage.apply(&mut bytes);
            lengths.insert(bytes.len().cmp(&len));
            let places = Vec::from_iter((0..bytes.len()).filter(|&i| bytes[i] != 0x55));
            changed.extend(
                places.first().copied().filter(|_| bytes.len() == len && places.len() == 1),
            );
        }
        assert_eq!((changed.len(), lengths.len()), (len, if len == 0 { 2 } else { 3 }));
    }
}

#[test]
fn samples_repeat_and_meet_every_outcome() {
    let set: Algorithm = "mceliece6960119f".parse().unwrap();
    let ((public, secret), mut outcomes) = (set.generate(&mut FastRng(2)), HashSet::new());
    for case in values::<NearValid>(500) {
        let [sample, again] = [(); 2].map(|()| case.sample(|rng| public.encapsulate(rng)));
        assert_eq!((&sample.ciphertext, &sample.sent), (&again.ciphertext, &again.sent));
        let outcome = match secret.decapsulate(&sample.ciphertext) {
            Ok(received) if received == sample.sent => "accepted",
            Ok(_) => "rejected",
            Err(Error::Padding { .. }) => "padding",
            Err(_) => "length",
        };
        assert_eq!(outcome == "accepted", sample.intact);
        outcomes.insert(outcome);
    }
    assert_eq!(outcomes.len(), 4);
}

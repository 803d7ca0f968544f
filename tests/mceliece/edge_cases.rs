//! Ciphertexts that encapsulation would rarely or never make, built with the naive model.

use codekem::Algorithm;
use codekem_testkit::FastRng;
use codekem_testkit::goppa::{Model, hash};

use crate::common::family;
use crate::on_backends;

/// Checks one key, and returns whether its support holds zero.
fn check_key(set: Algorithm, rng: &mut FastRng) -> bool {
    let encoding = set.generate(rng).1.as_bytes().to_vec();
    let model = Model::new(set.name(), &encoding);
    let Model { n, t, .. } = model;
    let zero = model.alphas.iter().position(|&alpha| alpha == 0).unwrap();
    let others: Vec<usize> = rng.permutation(n).into_iter().filter(|&j| j != zero).collect();
    let with = |count: usize, extra: usize| [&others[..count], &[extra]].concat();

    let mut errors = vec![(0..t).collect(), (n - t..n).collect(), vec![], vec![zero]];
    for weight in [t - 1, t, t + 1] {
        errors.extend([others[..weight].to_vec(), with(weight - 1, zero)]);
        errors.extend((n..model.alphas.len()).take(1).map(|outside| with(weight - 1, outside)));
    }
    let mut cases: Vec<_> = errors.iter().map(|e| (model.ciphertext(e), model.secret(e))).collect();

    // One flipped bit at either end, and a bad syndrome with the confirmation of s.
    let valid = model.ciphertext(&others[..t]);
    let mut altered = vec![valid.clone(); 3];
    altered[0][0] ^= 1;
    altered[1][valid.len() - 1] ^= 1;
    altered[2].splice(valid.len() - 32.., hash(2, &[&model.rejection]));
    altered[2][(model.m * t - 1) / 8] &= 7;
    altered[2][0] ^= 1;
    cases.extend(
        altered.into_iter().map(|ciphertext| (ciphertext.clone(), model.rejected(&ciphertext))),
    );

    for set in on_backends(set) {
        let secret = set.secret_key(&encoding).unwrap();
        for (i, (ciphertext, expected)) in cases.iter().enumerate() {
            let shared = secret.decapsulate(ciphertext).unwrap();
            assert_eq!(shared.as_bytes(), expected, "{set} on {}, case {i}", set.backend());
        }
    }
    zero < n
}

#[test]
fn only_weight_t_within_the_support_is_accepted() {
    for set in family("mceliece") {
        // Zero can be inside or outside the support, unless that is the whole field.
        let (rng, mut seen) = (&mut FastRng(1), [set.name().contains("8192"), false]);
        while seen != [true; 2] {
            seen[usize::from(check_key(set, rng))] = true;
        }
    }
}

//! The laws of linearised polynomials, and Gabidulin decoding, in fields of one to three words.

mod common;

use codekem_drankula::Backend;
use codekem_drankula::gabidulin::{self, Bezout, Code, Division, Error, Polynomial, Wide};
use codekem_testkit::{FastRng, seeded};
use common::{add, elements, rank, word_of_rank};
use proptest::prelude::*;

/// Three polynomials on one back end. Zero and degrees beyond M are common in the small field.
fn polynomials<const M: usize>(rng: &mut FastRng) -> [Polynomial<M>; 3] {
    let backends: Vec<_> = Backend::available().collect();
    let backend = backends[rng.below(backends.len())];
    [(); 3].map(|()| {
        let len = rng.below(20).saturating_sub(2);
        Polynomial::new(&elements(rng, len)).on(backend)
    })
}

/// The definition of evaluation.
fn value<const M: usize>(p: &Polynomial<M>, x: Wide<M>) -> Wide<M> {
    p.coefficients().zip(std::iter::successors(Some(x), |&x| Some(x * x))).map(|(a, x)| a * x).sum()
}

fn ring<const M: usize>(rng: &mut FastRng) {
    let [a, b, c] = polynomials::<M>(rng);
    let x = elements(rng, 1)[0];
    assert_eq!(a.evaluate(x), value(&a, x));
    assert_eq!(value(&a.compose(&b), x), value(&a, value(&b, x)));
    assert_eq!(value(&(&a + &b), x), value(&a, x) + value(&b, x));
    assert_eq!(a.compose(&b).degree(), a.degree().zip(b.degree()).map(|(a, b)| a + b));
    assert_eq!(a.compose(&b).compose(&c), a.compose(&b.compose(&c)));
    assert_eq!(a.compose(&(&b + &c)), a.compose(&b) + a.compose(&c));
    assert_eq!((&a + &b).compose(&c), a.compose(&c) + b.compose(&c));
    assert_eq!(a.compose(&Polynomial::identity()), a);
    assert_eq!(Polynomial::identity().compose(&a), a);
    assert_eq!(&a + &a, Polynomial::zero());
}

fn division<const M: usize>(rng: &mut FastRng) {
    let [a, b, _] = polynomials::<M>(rng);
    if b.is_zero() {
        assert_eq!(a.divide_right_vartime(&b), Err(Error::DivisionByZero));
        assert_eq!(a.divide_left_vartime(&b), Err(Error::DivisionByZero));
        return;
    }
    let Division { quotient, remainder } = a.divide_right_vartime(&b).unwrap();
    assert!(remainder.degree() < b.degree());
    assert_eq!(quotient.compose(&b) + remainder, a);
    let Division { quotient, remainder } = a.divide_left_vartime(&b).unwrap();
    assert!(remainder.degree() < b.degree());
    assert_eq!(b.compose(&quotient) + remainder, a);
}

fn euclid<const M: usize>(rng: &mut FastRng) {
    let [a, b, common] = polynomials::<M>(rng);
    let (a, b) = (a.compose(&common), b.compose(&common));
    let stop = rng.below(24);
    let Bezout { remainder, u, v } = a.extended_euclid_vartime(&b, stop);
    assert!(remainder.degree() < Some(stop));
    assert!(v.degree() <= Some(a.degree().unwrap_or(0).saturating_sub(stop)));
    assert_eq!(u.right_gcd_vartime(&v), Polynomial::identity());
    assert_eq!(u.compose(&a) + v.compose(&b), remainder);

    let gcd = a.right_gcd_vartime(&b);
    let (Some(degree_a), Some(degree_b)) = (a.degree(), b.degree()) else {
        return assert_eq!(gcd.degree(), a.degree().max(b.degree()));
    };
    assert_eq!(gcd.coefficients().next_back(), Some(Wide::ONE));
    for (multiple, divisor) in [(&a, &gcd), (&b, &gcd), (&gcd, &common)] {
        assert!(multiple.divide_right_vartime(divisor).unwrap().remainder.is_zero());
    }
    let multiple = a.extended_euclid_vartime(&b, 0).u.compose(&a);
    assert_eq!(multiple.degree(), Some(degree_a + degree_b - gcd.degree().unwrap()));
}

fn subspaces<const M: usize>(rng: &mut FastRng) {
    let len = rng.below(24);
    let t = rng.below(len.min(M) + 1);
    let points = word_of_rank::<M>(rng, len, t);
    assert_eq!(gabidulin::rank(&points), t);

    let minimal = Polynomial::minimal_subspace_vartime(&points);
    assert_eq!((minimal.degree(), minimal.coefficient(t)), (Some(t), Wide::ONE));
    assert!(points.iter().all(|&x| value(&minimal, x) == Wide::ZERO));

    let [p, ..] = polynomials(rng);
    let values: Vec<_> = points.iter().map(|&x| value(&p, x)).collect();
    assert_eq!(p.evaluate_many(&points), values);
    assert_eq!(p.evaluate_by_remainders_vartime(&points), values);
}

fn interpolation<const M: usize>(rng: &mut FastRng) {
    let n = rng.below(M.min(20) + 1);
    let (points, values) = (word_of_rank::<M>(rng, n, n), elements(rng, n));
    let p = Polynomial::interpolate_vartime(&points, &values).unwrap();
    assert!(p.degree() < Some(n));
    assert_eq!(p.evaluate_many(&points), values);
}

fn decoding<const M: usize>(rng: &mut FastRng) {
    let n = M - rng.below(M) * rng.below(2);
    let (k, generators) = (rng.below(n), word_of_rank::<M>(rng, n, n));
    let code = Code::new(&generators, k).unwrap();
    assert_eq!((code.length(), code.dimension()), (n, k));

    let radius = (n - k) / 2;
    for t in [0, rng.below(radius + 1), radius, radius + 1] {
        // Short messages are the polynomials of low degree, down to zero.
        let len = [0, rng.below(k + 1), k][rng.below(3)];
        let mut message = elements(rng, len);
        message.resize(k, Wide::ZERO);
        let codeword = Polynomial::new(&message).evaluate_many(&generators);
        let word = add(&codeword, &word_of_rank(rng, n, t));
        for code in Backend::available().map(|backend| code.clone().on(backend)) {
            assert_eq!(code.encode(&message).unwrap(), codeword);
            match code.decode_vartime(&word) {
                decoded if t <= radius => assert_eq!(decoded.unwrap(), message),
                Ok(other) => assert!(rank(&add(&code.encode(&other).unwrap(), &word)) <= radius),
                Err(error) => assert_eq!(error, Error::Undecodable { radius }),
            }
        }
    }
}

macro_rules! laws {
    ($($test:ident: $law:ident, $cases:literal;)*) => {$(
        proptest! {
            #![proptest_config(seeded($cases))]
            #[test]
            fn $test(seed: u64) {
                for law in [$law::<4>, $law::<64>, $law::<96>, $law::<131>] {
                    law(&mut FastRng(seed));
                }
            }
        }
    )*};
}

laws! {
    polynomials_form_a_ring_of_maps: ring, 100;
    division_holds_on_both_sides: division, 200;
    euclid_gives_bezout_rows_and_the_gcd: euclid, 100;
    subspace_polynomials_and_evaluation_meet_their_definitions: subspaces, 100;
    interpolation_inverts_evaluation: interpolation, 50;
    errors_up_to_the_radius_are_corrected: decoding, 16;
}

/// Every word of every size of code over GF(16), against the list of all words near a codeword.
#[test]
fn decoding_is_exactly_bounded_distance() {
    let words = |len: usize| {
        (0..1 << (4 * len))
            .map(move |bits| (0..len).map(|i| Wide::<4>::from(bits >> (4 * i))).collect::<Vec<_>>())
    };
    let generators = [7, 2, 9, 3].map(Wide::from);
    for (n, k) in (1..=4).flat_map(|n| (0..n).map(move |k| (n, k))) {
        let code = Code::new(&generators[..n], k).unwrap();
        let errors: Vec<_> = words(n).filter(|e| rank(e) <= (n - k) / 2).collect();
        let mut nearest = std::collections::HashMap::new();
        for message in words(k) {
            let codeword = code.encode(&message).unwrap();
            nearest.extend(errors.iter().map(|e| (add(&codeword, e), message.clone())));
        }
        for word in words(n) {
            assert_eq!(code.decode_vartime(&word).ok().as_ref(), nearest.get(&word), "{word:?}");
        }
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let list = |bits: &[u64]| bits.iter().map(|&bits| Wide::<4>::from(bits)).collect::<Vec<_>>();
    let refusal = |bits: &[u64], k| Code::new(&list(bits), k).unwrap_err();
    assert_eq!(refusal(&[], 0), Error::Dimensions { m: 4, n: 0, k: 0 });
    assert_eq!(refusal(&[1, 2], 2), Error::Dimensions { m: 4, n: 2, k: 2 });
    assert_eq!(refusal(&[1, 2, 4, 8, 3], 2), Error::Dimensions { m: 4, n: 5, k: 2 });
    assert_eq!(refusal(&[0, 2], 1), Error::Dependent { index: 0 });
    assert_eq!(refusal(&[1, 6, 7, 8], 1), Error::Dependent { index: 2 });
    assert_eq!(
        refusal(&[1, 2], 3).to_string(),
        "a Gabidulin code needs k < n <= m, but k = 3, n = 2 and m = 4"
    );

    let code = Code::new(&list(&[1, 2, 4]), 1).unwrap();
    assert_eq!(code.encode(&[]), Err(Error::Length { expected: 1, actual: 0 }));
    assert_eq!(code.decode_vartime(&list(&[1; 4])), Err(Error::Length { expected: 3, actual: 4 }));

    let interpolate = |x: &[u64], y: &[u64]| Polynomial::interpolate_vartime(&list(x), &list(y));
    assert_eq!(interpolate(&[1, 2], &[1]), Err(Error::Length { expected: 2, actual: 1 }));
    assert_eq!(interpolate(&[1, 2, 4, 8, 9, 1], &[1; 6]), Err(Error::Dependent { index: 4 }));
}

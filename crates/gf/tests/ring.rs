//! The ring against its definition.

use codekem_gf::ring::Ring;
use codekem_testkit::{FastRng, on_each_backend};

/// Sizes at the ends of words, rows, blocks and splits, and those of HQC.
const DEGREES: [usize; 17] = [
    1, 2, 63, 64, 65, 257, 1984, 2048, 2049, 17669, 18368, 18369, 35851, 36800, 36801, 57637, 61376,
];

fn dense(ring: Ring, rng: &mut FastRng) -> Vec<u8> {
    let mut element = vec![0; ring.element_len()];
    rng.fill(&mut element);
    ring.truncate(&mut element);
    element
}

/// Both ends of the ring, a repeated exponent, and random ones.
fn sparse(n: usize, rng: &mut FastRng) -> Vec<u16> {
    let random = (0..10 + rng.below(30)).map(|_| rng.below(n));
    [0, n - 1, n / 2, n / 2].into_iter().chain(random).map(|e| e as u16).collect()
}

fn plus_product(n: usize, sum: &[u8], factor: &[u8], exponents: &[u16]) -> Vec<u8> {
    let mut sum = sum.to_vec();
    for i in (0..n).filter(|i| factor[i / 8] >> (i % 8) & 1 == 1) {
        for k in exponents.iter().map(|&e| (i + usize::from(e)) % n) {
            sum[k / 8] ^= 1 << (k % 8);
        }
    }
    sum
}

#[test]
fn sums_and_products_match_the_definition() {
    let rng = &mut FastRng(1);
    for n in DEGREES {
        let ring = Ring::new(n).unwrap();
        let [a, b, c, d] = [(); 4].map(|()| dense(ring, rng));
        let (exponents, mut one) = (sparse(n, rng), vec![0; ring.element_len()]);
        one[0] = 1;
        let expected = [(&a, &b), (&c, &d), (&a, &one)]
            .map(|(sum, factor)| plus_product(n, sum, factor, &exponents));
        on_each_backend!(|s| {
            let [mut x, mut y, mut z] = [a.clone(), c.clone(), a.clone()];
            ring.add_products(s, &exponents, &mut [(&mut x, &b), (&mut y, &d)]);
            ring.add_sparse(s, &mut z, &exponents);
            assert!([x, y, z] == expected, "n = {n}");
        });
    }
}

#[test]
fn every_exponent_is_a_rotation() {
    let (n, rng) = (4099, &mut FastRng(2));
    let ring = Ring::new(n).unwrap();
    let (factor, zero) = (dense(ring, rng), vec![0; ring.element_len()]);
    for e in 0..n as u16 {
        let expected = plus_product(n, &zero, &factor, &[e]);
        on_each_backend!(|s| {
            let mut product = zero.clone();
            ring.add_products(s, &[e], &mut [(&mut product, &factor)]);
            assert!(product == expected, "X^{e}");
        });
    }
}

#[test]
fn truncation_keeps_n_bits() {
    for n in DEGREES {
        let ring = Ring::new(n).unwrap();
        let mut element = vec![0xff; ring.element_len()];
        ring.truncate(&mut element);
        assert!((0..8 * element.len()).all(|i| (element[i / 8] >> (i % 8) & 1 == 1) == (i < n)));
    }
}

#[test]
fn an_exponent_out_of_range_leaves_an_element() {
    let ring = Ring::new(17669).unwrap();
    let factor = dense(ring, &mut FastRng(3));
    on_each_backend!(|s| {
        let mut product = vec![0; ring.element_len()];
        ring.add_products(s, &[17669, u16::MAX], &mut [(&mut product, &factor)]);
        let mut truncated = product.clone();
        ring.truncate(&mut truncated);
        assert!(product == truncated);
    });
}

#[test]
fn bad_degrees_are_refused() {
    for n in [0, 61377, usize::MAX] {
        let message = format!("the modulus must have degree 1 to 61376, not {n}");
        assert_eq!(Ring::new(n).unwrap_err().to_string(), message);
    }
}

#[test]
#[should_panic = "an element has the wrong length"]
fn a_short_element_is_refused() {
    on_each_backend!(|s| Ring::new(100).unwrap().add_sparse(s, &mut [0; 13], &[1]));
}

//! GF(2^m) for m up to 16, scalar and vector, against the definitions.

use codekem_gf::packed::{PackedSlice, Scaling};
use codekem_gf::recurrence::berlekamp_massey;
use codekem_gf::sliced::Sliced;
use codekem_gf::{Gf, Mask};
use codekem_testkit::{FastRng, on_each_backend, seeded};
use proptest::prelude::*;

/// Multiplies as polynomials, then divides by the modulus.
fn schoolbook(a: u16, b: u16, modulus: u32) -> u16 {
    let product = (0..16).fold(0, |sum, i| sum ^ (u32::from(a) * (u32::from(b) & 1 << i)));
    let m = modulus.ilog2();
    (m..32).rev().fold(product, |rest, i| rest ^ ((rest >> i & 1) * (modulus << (i - m)))) as u16
}

fn elements<const P: u32>(rng: &mut FastRng, len: usize) -> Vec<Gf<P>> {
    (0..len).map(|_| Gf::truncate(if rng.below(16) == 0 { 0 } else { rng.word() as u16 })).collect()
}

fn check_arithmetic<const P: u32>(rng: &mut FastRng, len: usize) {
    let (a, b) = (elements::<P>(rng, len), elements::<P>(rng, len));
    let products: Vec<_> = a.iter().zip(&b).map(|(&a, &b)| a * b).collect();
    for i in 0..len {
        assert_eq!(products[i].bits(), schoolbook(a[i].bits(), b[i].bits(), P));
        assert_eq!(products[i], a[i].mul_vartime(b[i]));
        assert_eq!((a[i] * a[i].inverse()).bits(), u16::from(a[i] != Gf::ZERO));
    }
    on_each_backend!(|s| {
        let unslice = |vector: Sliced<P>| {
            let mut elements = vec![Gf::ZERO; len];
            vector.to_elements(s, &mut elements);
            elements
        };
        let x = Sliced::from_elements(s, &a);
        let mut product = Sliced::from_elements(s, &b);
        product.mul_assign(s, &x);
        assert_eq!(unslice(product), products);
        assert_eq!(unslice(x.inverse(s)), a.iter().map(|a| a.inverse()).collect::<Vec<_>>());
        let quadratic = a.iter().map(|&x| b[0] + a[0] * x + x * x).collect::<Vec<_>>();
        assert_eq!(unslice(x.evaluate(s, &[b[0], a[0], Gf::ONE])), quadratic);
        let zeros = x.zeros(s);
        assert!((0..len).all(|i| (zeros[i / 64] >> (i % 64) & 1 == 1) == (a[i] == Gf::ZERO)));

        let bytes = &mut vec![0; 2 * (len + 64)];
        let mut packed = PackedSlice::new(bytes);
        (0..len).for_each(|i| packed.set(i, a[i]));
        packed.store(0, Scaling::new(s, b[0]).times(packed.load(s, 0)));
        assert!((0..len.min(16)).all(|i| packed.get(i) == b[0] * a[i]));
    });
}

/// Massey's form of the algorithm: the connection polynomial with Λ₀ = 1, and its length.
fn massey<const P: u32>(sequence: &[Gf<P>]) -> (Vec<Gf<P>>, usize) {
    let mut current = vec![Gf::ZERO; sequence.len() + 1];
    current[0] = Gf::ONE;
    let (mut saved, mut length) = (vec![Gf::ZERO; current.len()], 0);
    for r in 0..sequence.len() {
        saved.rotate_right(1);
        let discrepancy: Gf<P> = (0..=r).map(|j| current[j] * sequence[r - j]).sum();
        let next = current.iter().zip(&saved).map(|(&c, &b)| c + discrepancy * b).collect();
        if discrepancy != Gf::ZERO && 2 * length <= r {
            let inverse = discrepancy.inverse();
            (saved, length) = (current.iter().map(|&c| c * inverse).collect(), r + 1 - length);
        }
        current = next;
    }
    (current, length)
}

fn check_recurrence<const P: u32>(rng: &mut FastRng, len: usize) {
    let sequence = elements::<P>(rng, len);
    let (expected, length) = massey(&sequence);
    on_each_backend!(|s| {
        let mut connection = vec![Gf::ZERO; len + 1];
        assert_eq!(berlekamp_massey(s, &sequence, &mut connection), length);
        let scale = connection[0].inverse();
        assert_eq!(connection.iter().map(|&c| c * scale).collect::<Vec<_>>(), expected);
    });
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn arithmetic_is_polynomial_arithmetic(seed: u64, len in 1..=512usize) {
        let rng = &mut FastRng(seed);
        check_arithmetic::<0x13>(rng, len);
        check_arithmetic::<0x1009>(rng, len);
        check_arithmetic::<0x201b>(rng, len);
        check_arithmetic::<0x1002d>(rng, len);
    }

    #[test]
    fn recurrences_are_masseys(seed: u64, len in 0..=260usize) {
        // The small field makes zero discrepancies common.
        check_recurrence::<0x7>(&mut FastRng(seed), len);
        check_recurrence::<0x201b>(&mut FastRng(seed), len);
    }

    #[test]
    fn masks_are_comparisons(a: u64, bit in 0..64u32) {
        for b in [a, a ^ 1 << bit, !a, 0] {
            prop_assert_eq!(Mask::less(a, b).declassify(), a < b);
            prop_assert_eq!(Mask::equal(a, b).declassify(), a == b);
            prop_assert_eq!(Mask::less(b, a).select(a, b), a.max(b));
            prop_assert_eq!(Mask::slices_equal(&[1, a], &[1, b]).declassify(), a == b);
        }
        prop_assert!(!Mask::slices_equal(&[a], &[a, 0]).declassify());
    }
}

#[test]
fn an_integer_outside_the_field_is_refused() {
    assert_eq!(Gf::<0x1009>::try_from(4095).map(u16::from), Ok(4095));
    let message = Gf::<0x1009>::try_from(4096).unwrap_err().to_string();
    assert_eq!(message, "4096 is not an element of GF(2^12): it has more than 12 bits");
}

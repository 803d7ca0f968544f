//! Every method, on every back end, against plain evaluation and against known answers.

mod common;

use codekem_gf::sliced::Sliced;
use codekem_rootfind::{
    Backend, ConstantTime, Error, Finder, Gf, Hybrid, MAX_DEGREE, Method, Order, gray_code,
};
use codekem_testkit::{FastRng, on_each_backend, seeded, vectors};
use common::with_roots;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

/// Each method on each back end that it uses, and the hybrids with a range of parameters.
fn finders<const P: u32>() -> Vec<Finder<P>> {
    let hybrids = [(0, 0), (1, 1), (1, 19), (3, 19), (2, 6), (u16::MAX, 2), (1, u16::MAX)]
        .map(|(a, b)| Some(Hybrid { a, b }))
        .map(|hybrid| [Method::DcmpDivVartime(hybrid), Method::DcmpDivBtz2Vartime(hybrid)]);
    let on_backends = |&method: &Method| {
        let count = if method.constant_time().is_some() { usize::MAX } else { 1 };
        Backend::available().take(count).map(move |b| Finder::new(method).with_backend(b))
    };
    Method::ALL.iter().chain(hybrids.as_flattened()).flat_map(on_backends).collect()
}

fn elements<const P: u32>(bits: &[u16]) -> Vec<Gf<P>> {
    bits.iter().map(|&bits| Gf::truncate(bits)).collect()
}

fn field<const P: u32>() -> Vec<Gf<P>> {
    (0..Gf::<P>::ORDER).map(|x| Gf::truncate(x as u16)).collect()
}

/// The reference: Horner's rule with the schoolbook product.
fn zeros<const P: u32>(sigma: &[Gf<P>], points: &[Gf<P>]) -> Vec<Gf<P>> {
    let value = |x| sigma.iter().rfold(Gf::ZERO, |sum: Gf<P>, &c| sum.mul_vartime(x) + c);
    points.iter().copied().filter(|&x| value(x) == Gf::ZERO).collect()
}

#[track_caller]
fn check<const P: u32>(finders: &[Finder<P>], sigma: &[Gf<P>], expected: &[Gf<P>]) {
    for finder in finders {
        let roots = finder.roots(sigma).unwrap();
        assert_eq!(roots.iter_vartime().collect::<Vec<_>>(), expected, "{finder:?} on {sigma:?}");
        assert_eq!(roots.len(), expected.len(), "{finder:?} on {sigma:?}");
    }
}

/// Coefficients or roots among which zero, and so repetition, is common.
fn values(max_len: usize) -> impl Strategy<Value = Vec<u16>> {
    vec(prop_oneof![1 => Just(0), 1 => 0..4u16, 6 => any::<u16>()], 0..=max_len)
}

/// Any cofactor, times linear factors of which some are repeated, and then leading zeros.
fn polynomials<const P: u32>() -> impl Strategy<Value = Vec<Gf<P>>> {
    let cofactor = prop_oneof![Just(vec![1]), values(4), values(40)];
    let roots = prop_oneof![values(3), values(70)];
    (cofactor, roots, 0..3usize, prop_oneof![Just(0), 0..40usize]).prop_map(
        |(cofactor, mut roots, repeats, padding)| {
            roots.extend_from_within(..repeats.min(roots.len()));
            let mut sigma = with_roots(&elements(&cofactor), &elements(&roots));
            sigma.resize(sigma.len() + padding, Gf::ZERO);
            sigma
        },
    )
}

fn random_polynomials<const P: u32>() {
    let (finders, field) = (finders::<P>(), field());
    let cases = ((1 << 18) / field.len()).min(200) as u32;
    let result = TestRunner::new(seeded(cases)).run(&polynomials(), |sigma| {
        check(&finders, &sigma, &zeros(&sigma, &field));
        Ok(())
    });
    result.unwrap();
}

fn edge_cases<const P: u32>() {
    let (finders, field) = (finders::<P>(), field());
    let (zero, one, last) = (Gf::ZERO, Gf::ONE, field[field.len() - 1]);
    for len in [0, 1, 7] {
        check(&finders, &vec![zero; len], &field);
    }
    check(&finders, &[last], &[]);
    check(&finders, &[zero, last, zero], &[zero]);
    check(&finders, &[zero, zero, one], &[zero]);
    check(&finders, &with_roots(&[last], &[last, last]), &[last]);
    check(&finders, &with_roots(&[one], &[one, last, zero, last, last]), &[zero, one, last]);

    let mut quadratics = field.iter().map(|&c| [c, one, one]);
    let irreducible = quadratics.rfind(|quadratic| zeros(quadratic, &field).is_empty()).unwrap();
    check(&finders, &irreducible, &[]);
    check(&finders, &with_roots(&irreducible, &[last]), &[last]);

    // The roots of this quartic add up to zero, and so its Y³ coefficient is zero.
    let sigma = with_roots(&[one], &field[field.len() - 4..]);
    assert_eq!(sigma[3], zero);
    check(&finders, &sigma, &field[field.len() - 4..]);
}

/// Checks this field's records, and returns their number.
fn known_answers<const P: u32>(text: &str) -> usize {
    let parse = |list: &str| -> Vec<Gf<P>> {
        let numbers = list.split(',').filter(|&number| number != "-");
        numbers.map(|x| u16::from_str_radix(x, 16).unwrap().try_into().unwrap()).collect()
    };
    let (finders, prefix) = (finders::<P>(), format!("{} {P:x} ", Gf::<P>::DEGREE));
    let records: Vec<_> = text.lines().filter_map(|line| line.strip_prefix(&prefix)).collect();
    for record in &records {
        let columns: Vec<_> = record.split(' ').collect();
        check(&finders, &parse(columns[1]), &parse(columns[2]));
    }
    records.len()
}

macro_rules! fields {
    ($($name:ident $modulus:literal),*) => {
        $(#[test]
        fn $name() {
            edge_cases::<$modulus>();
            random_polynomials::<$modulus>();
        })*

        #[test]
        #[ignore = "needs CODEKEM_VECTORS"]
        fn every_known_answer() {
            let text = vectors::text("rootfind/roots.txt");
            let checked = [$(known_answers::<$modulus>(&text)),*].iter().sum();
            assert_eq!(text.lines().filter(|line| !line.starts_with('#')).count(), checked);
        }
    };
}
fields!(
    m2 0x7, m4 0x13, m5 0x25, m6 0x43, m7 0x83, m8 0x11d, m8_not_primitive 0x11b, m9 0x211,
    m10 0x409, m11 0x805, m12 0x1053, m12_not_primitive 0x1009, m13 0x201b, m14 0x402b,
    m15 0x8003, m16 0x1002d
);

fn limited_support<const P: u32>() {
    let (finders, field) = (finders::<P>(), field());
    let strategy = (polynomials(), 0..=field.len(), 0..4, any::<u64>());
    let result = TestRunner::new(seeded(40)).run(&strategy, |(sigma, n, shape, seed)| {
        let mut rng = FastRng(seed);
        let mut support: Vec<_> = match shape {
            0 => gray_code().take(n).collect(),
            1 => field[n..].to_vec(),
            2 => (0..n).map(|_| field[rng.below(field.len())]).collect(),
            _ => zeros(&sigma, &field).into_iter().skip(1).take(n % 4).collect(),
        };
        let limit = |finder: &Finder<P>| finder.clone().with_support(support.iter().copied());
        let limited: Vec<_> = finders.iter().map(limit).collect();
        support.sort_by_key(|x| x.bits());
        support.dedup();
        check(&limited, &sigma, &zeros(&sigma, &support));
        check(&limited, &[], &support);
        Ok(())
    });
    result.unwrap();
}

#[test]
fn only_roots_in_the_support_are_found() {
    limited_support::<0x25>();
    limited_support::<0x1009>();
}

fn both_orders<const P: u32>() {
    let (field, shift) = (field::<P>(), 16 - Gf::<P>::DEGREE);
    let result = TestRunner::new(seeded(20)).run(&polynomials(), |sigma| {
        let roots = zeros(&sigma, &field);
        let mut scratch = vec![Sliced::ZERO; field.len().div_ceil(512)];
        for order in [Order::Natural, Order::BitReversed] {
            let mut expected = vec![0u64; field.len().div_ceil(64)];
            for x in roots.iter().map(|x| x.bits()) {
                let i = if order == Order::Natural { x } else { x.reverse_bits() >> shift };
                expected[usize::from(i / 64)] |= 1 << (i % 64);
            }
            for method in ConstantTime::ALL {
                on_each_backend!(|s| {
                    let mut bitmap = vec![u64::MAX; expected.len()];
                    method.roots(s, order, &sigma, &mut scratch, &mut bitmap);
                    assert_eq!(bitmap, expected, "{method} in {order:?} order");
                });
            }
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn the_low_level_entry_overwrites_the_bitmap_in_either_order() {
    both_orders::<0x25>();
    both_orders::<0x1009>();
    both_orders::<0x201b>();
}

#[test]
fn the_degree_may_reach_and_pass_the_size_of_the_field() {
    let (finders, field) = (finders::<0x409>(), field());
    check(&finders, &with_roots(&[Gf::ONE], &field), &field);
    check(&finders, &with_roots(&[Gf::ONE], &field[1..]), &field[1..]);
    let odd: Vec<_> = field.iter().copied().skip(1).step_by(2).collect();
    check(&finders, &with_roots(&[Gf::ONE], &odd.repeat(5)), &odd);
}

#[test]
fn the_degree_limit_is_exact() {
    let (finders, mut rng) = (finders::<0x13>(), FastRng(1));
    let cofactor: Vec<_> = (1..MAX_DEGREE).map(|_| Gf::truncate(rng.word() as u16)).collect();
    let mut sigma = with_roots(&cofactor, &elements(&[3, 9]));
    check(&finders, &sigma, &zeros(&sigma, &field()));

    sigma.push(Gf::ZERO);
    for finder in finders {
        let error = finder.roots(&sigma).unwrap_err();
        assert_eq!(error, Error::DegreeTooHigh(MAX_DEGREE + 1));
        assert!(error.to_string().contains("limit is 65536"));
    }
}

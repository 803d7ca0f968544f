//! The wide fields and their subspaces, against bit-by-bit models, on every back end.
#![cfg(feature = "wide")]

use codekem_gf::backend::Portable;
use codekem_gf::wide::{Extension, Lanes, Matrix, Subspace, Vector, Wide};
use codekem_gf::{Backend, Gf, Mask, Simd, dispatch};
use codekem_testkit::{FastRng, vectors};

/// Runs `$test::<S, M>(s, arguments…)` on every back end.
macro_rules! everywhere {
    ($test:ident::<$m:literal>($($argument:expr),*)) => {
        for backend in Backend::available() {
            dispatch!(backend, |s| $test::<_, $m>(s, $($argument),*));
        }
    };
}

fn random<const M: usize>(rng: &mut FastRng) -> Wide<M> {
    Wide::truncate([rng.word(), rng.word(), rng.word()])
}

fn list<const M: usize>(vector: &Vector<M>) -> Vec<Wide<M>> {
    vector.iter().collect()
}

fn bit<const M: usize>(a: Wide<M>, i: usize) -> bool {
    a.words()[i / 64] >> (i % 64) & 1 == 1
}

/// Horner's rule, one bit at a time.
fn model_product<const M: usize>(a: Wide<M>, b: Wide<M>) -> Wide<M> {
    let tail = Wide::from(Wide::<M>::TAPS.iter().fold(1, |tail, tap| tail | 1 << tap));
    (0..M).rev().fold(Wide::ZERO, |sum, i| {
        let [x, y, z] = sum.words();
        let doubled = Wide::truncate([x << 1, y << 1 | x >> 63, z << 1 | y >> 63]);
        let carried = if bit(sum, M - 1) { doubled + tail } else { doubled };
        if bit(b, i) { carried + a } else { carried }
    })
}

/// Checks one product, square and inverse, alone and in lanes.
fn check<S: Simd, const M: usize>(s: S, [a, b, product, square, inverse]: [Wide<M>; 5]) {
    assert_eq!([a.mul_on(s, b), a.square_on(s), a.inverse_on(s)], [product, square, inverse]);
    let (mut scaled, mut squared) = (Vector::from_fn(9, |_| a), Vector::from_fn(9, |_| a));
    scaled.scale(s, b);
    squared.square(s);
    assert_eq!((list(&scaled), list(&squared)), (vec![product; 9], vec![square; 9]));
}

fn arithmetic<S: Simd, const M: usize>(s: S) {
    let rng = &mut FastRng(M as u64);
    let ones = Wide::<M>::truncate([u64::MAX; 3]);
    let mut pairs = vec![(ones, ones), (Wide::ZERO, ones), (Wide::ONE, ones)];
    pairs.extend((0..30).map(|_| (random(rng), random(rng))));
    for (a, b) in pairs {
        let inverse = a.inverse();
        assert_eq!(model_product(a, inverse), Wide::from(u64::from(a != Wide::ZERO)));
        check(s, [a, b, model_product(a, b), model_product(a, a), inverse]);
    }
}

#[test]
fn arithmetic_matches_the_model() {
    everywhere!(arithmetic::<2>());
    everywhere!(arithmetic::<8>());
    everywhere!(arithmetic::<62>());
    everywhere!(arithmetic::<64>());
    everywhere!(arithmetic::<89>());
    everywhere!(arithmetic::<96>());
    everywhere!(arithmetic::<128>());
    everywhere!(arithmetic::<131>());
}

fn linear_algebra<S: Simd, const M: usize>(s: S) {
    let rng = &mut FastRng(2);
    for (rows, columns) in [(0, 3), (1, 1), (8, 16), (13, 19)] {
        let matrix = Matrix::<M>::from_fn(rows, columns, |_, _| random(rng));
        let x = Vector::from_fn(rows, |_| random(rng));
        let y = Vector::from_fn(columns, |_| random(rng));
        let mut sum = y.clone();
        matrix.add_product(s, &x, &mut sum);
        for j in 0..columns {
            let dot = (0..rows).map(|i| x.get(i) * matrix.get(i, j)).sum();
            assert_eq!(sum.get(j), y.get(j) + dot);
        }

        let mut bytes = vec![0; columns * Wide::<M>::BYTES];
        y.write_le_bytes(&mut bytes);
        assert_eq!(bytes[0], y.get(0).words()[0] as u8);
        assert!(Vector::from_le_bytes(&bytes).equals(&y).declassify());
        assert_eq!(sum.equals(&y).declassify(), rows == 0);
    }

    let x = Vector::<M>::from_fn(16, |_| random(rng));
    let (below, above) = (x.load(s, 0), x.load(s, S::WORDS));
    let mut slid = Vector::zeroed(S::WORDS);
    slid.store(0, Lanes::select(Mask::TRUE, above.slide_up(below), below));
    assert_eq!(list(&slid), list(&x)[S::WORDS - 1..][..S::WORDS]);
}

#[test]
fn vectors_and_matrices_match_single_elements() {
    everywhere!(linear_algebra::<64>());
    everywhere!(linear_algebra::<96>());
    everywhere!(linear_algebra::<131>());
}

/// The schoolbook product, then long division.
fn model_mul<const M: usize>(field: Extension<M>, a: &Vector<M>, b: &Vector<M>) -> Vec<Wide<M>> {
    let n = field.degree();
    let mut product = vec![Wide::ZERO; 2 * n];
    for (i, a) in a.iter().enumerate() {
        b.iter().enumerate().for_each(|(j, b)| product[i + j] += a * b);
    }
    for i in (0..n).rev() {
        let top = product.pop().unwrap();
        field.taps().iter().chain(&[0]).for_each(|tap| product[i + tap] += top);
    }
    product
}

fn composite_field<const M: usize>(degrees: impl Iterator<Item = usize>) {
    let rng = &mut FastRng(4);
    for field in degrees.filter_map(|n| Extension::<M>::new(n).ok()) {
        let n = field.degree();
        let [a, b] = [0; 2].map(|_| Vector::from_fn(n, |_| random(rng)));
        let power = |k| Vector::from_fn(n, |i| Wide::from(u64::from(i == k)));
        assert_eq!(list(&field.frobenius(&power(1), 3)), list(&power(8)));
        let expected = Vector::from(&model_mul(field, &a, &b)[..]);
        for backend in Backend::available() {
            dispatch!(backend, |s| {
                assert!(field.mul(s, &a, &b).equals(&expected).declassify(), "n = {n}");
                // Inverses are slow without carry-less instructions.
                if backend == Backend::best() || n < 50 {
                    let one = field.mul(s, &a, &field.inverse(s, &a));
                    assert!(one.equals(&power(0)).declassify(), "n = {n}");
                }
            });
        }
    }
}

/// Inversion also checks each modulus: it needs X to have n conjugates.
#[test]
fn composite_fields_match_the_model() {
    composite_field::<2>(16..=256);
    composite_field::<67>((16..=256).step_by(2).chain([47]));
    composite_field::<131>([16, 67, 134].into_iter());
    let field = Extension::<67>::new(17).unwrap();
    assert_eq!(list(&field.inverse(Portable, &Vector::zeroed(17))), [Wide::ZERO; 17]);
}

#[test]
fn bad_degrees_are_refused() {
    assert!([0, 15, 18, 257].iter().all(|&n| Extension::<64>::new(n).is_err()));
    assert_eq!(
        Extension::<96>::new(21).unwrap_err().to_string(),
        "an extension of GF(2^96) needs a degree from 16 to 256 coprime to 96, not 21"
    );
}

/// The reduced echelon basis, column by column.
fn model_basis<const M: usize>(mut rows: Vec<Wide<M>>) -> Vec<Wide<M>> {
    let mut basis = Vec::new();
    for column in (0..M).rev() {
        let Some(pivot) = rows.iter().copied().find(|&row| bit(row, column)) else { continue };
        for row in rows.iter_mut().chain(&mut basis).filter(|row| bit(**row, column)) {
            *row += pivot;
        }
        basis.push(pivot);
    }
    basis
}

fn subspaces<S: Simd, const M: usize>(s: S) {
    let rng = &mut FastRng(3);
    let basis = |space: &Subspace<M>| {
        let mut basis = list(&space.reduced_basis(s));
        let zeros = basis.split_off(space.dimension().declassify());
        assert!(zeros.iter().all(|&x| x == Wide::ZERO));
        basis
    };
    for round in 0..120 {
        // A small pool makes the lists dependent and overlapping. Masks put pivots in every word.
        let pool: Vec<Wide<M>> = (0..1 + rng.below(if round % 8 == 0 { 2 * M } else { 24 }))
            .map(|_| Wide::truncate([0; 3].map(|_| rng.word() * rng.below(2) as u64)))
            .collect();
        let [a, b] = [0; 2].map(|_| -> Vec<Wide<M>> {
            let len = rng.below(pool.len() + 4);
            (0..len).map(|_| (0..2).map(|_| pool[rng.below(pool.len())]).sum()).collect()
        });
        let (u, v) = (Subspace::span(s, a[..].into()), Subspace::span(s, b[..].into()));
        let (in_u, in_v) = (model_basis(a.clone()), model_basis(b.clone()));
        let in_sum = model_basis([a, b].concat());
        assert_eq!((basis(&u), basis(&u.sum(s, &v))), (in_u.clone(), in_sum.clone()));

        let common = u.intersection(s, &v);
        assert_eq!(basis(&common).len(), in_u.len() + in_v.len() - in_sum.len());
        for x in basis(&common) {
            assert!((u.contains(s, x) & v.contains(s, x) & common.contains(s, x)).declassify());
        }
        let mut kept = v.generators().clone();
        u.keep_preimage(s, &mut kept, v.generators().clone());
        let kept: Vec<_> = kept.iter().filter(|&x| x != Wide::ZERO).collect();
        assert_eq!((kept.len(), model_basis(kept)), (basis(&common).len(), basis(&common)));
        for &x in &pool {
            let inside = model_basis([&in_u[..], &[x]].concat()).len() == in_u.len();
            assert_eq!(u.contains(s, x).declassify(), inside);
        }

        let capacity = rng.below(in_u.len() + 3);
        let part = u.with_capacity(s, capacity);
        assert_eq!(u.dimension().at_most(capacity).declassify(), in_u.len() <= capacity);
        assert!(part.dimension().equals(capacity.min(in_u.len())).declassify());
        assert_eq!(basis(&part.sum(s, &u)), in_u);
    }
}

#[test]
fn subspaces_match_plain_elimination() {
    everywhere!(subspaces::<64>());
    everywhere!(subspaces::<96>());
    everywhere!(subspaces::<131>());
}

/// A hexadecimal number, or `-` for the zero that stands for no inverse.
fn number(text: &str) -> [u64; 3] {
    let digits = format!("{:0>48}", text.trim_start_matches('-'));
    [32, 16, 0].map(|i| u64::from_str_radix(&digits[i..i + 16], 16).unwrap())
}

fn wide_record<S: Simd, const M: usize>(s: S, modulus: [u64; 3], values: [[u64; 3]; 5]) {
    let mut expected = [1, 0, 0];
    for exponent in Wide::<M>::TAPS.iter().chain(&[M]) {
        expected[exponent / 64] |= 1 << (exponent % 64);
    }
    assert_eq!(modulus, expected);
    check(s, values.map(Wide::<M>::truncate));
}

fn small_record<const P: u32>(modulus: [u64; 3], values: [[u64; 3]; 5]) {
    assert_eq!(modulus, [P.into(), 0, 0]);
    let [a, b, expected @ ..] = values.map(|x| Gf::<P>::try_from(x[0] as u16).unwrap());
    assert_eq!([a * b, a.square(), a.inverse()], expected);
}

#[test]
#[ignore = "needs CODEKEM_VECTORS"]
fn every_known_product_square_and_inverse() {
    let mut count = 0;
    for line in vectors::text("gf/arith.txt").lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<_> = line.split(' ').collect();
        let (modulus, values) = (number(fields[1]), [2, 3, 4, 5, 6].map(|i| number(fields[i])));
        macro_rules! by_degree {
            ($($m:literal)*) => {
                match fields[0].parse().unwrap() {
                    12 => small_record::<0x1009>(modulus, values),
                    13 => small_record::<0x201b>(modulus, values),
                    $($m => everywhere!(wide_record::<$m>(modulus, values)),)*
                    m => panic!("no field of degree {m}"),
                }
            };
        }
        by_degree!(64 67 79 83 89 96 97 101 107 113 127 131);
        count += 1;
    }
    assert_eq!(count, 1874);
}

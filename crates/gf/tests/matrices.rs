//! Bit matrices against the definitions.

use codekem_gf::matrix::{BitMatrix, Elimination, Search};
use codekem_testkit::{FastRng, on_each_backend, seeded};
use proptest::prelude::*;

type Rows = Vec<Vec<bool>>;

fn random(rng: &mut FastRng, rows: usize, columns: usize) -> Rows {
    (0..rows).map(|_| (0..columns).map(|_| rng.below(2) == 1).collect()).collect()
}

fn matrix(rows: &Rows) -> BitMatrix {
    BitMatrix::from_fn(rows.len(), rows[0].len(), |i, j| rows[i][j])
}

fn add(sum: &mut [bool], term: &[bool]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum ^= term);
}

fn is_invertible(mut rows: Rows) -> bool {
    (0..rows.len()).all(|j| {
        let Some(i) = rows.iter().position(|row| row[j]) else { return false };
        let pivot = rows.swap_remove(i);
        rows.iter_mut().filter(|row| row[j]).for_each(|row| add(row, &pivot));
        true
    })
}

fn check_inverse(rows: Rows) {
    let (a, identity) = (matrix(&rows), BitMatrix::identity(rows.len()));
    let expected = is_invertible(rows);
    on_each_backend!(|s| {
        let (inverse, invertible) = a.inverse(s);
        assert_eq!(invertible.declassify(), expected);
        assert_eq!(a.mul(s, &inverse).equals(&identity).declassify(), expected);
    });
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn product_and_transpose(seed: u64, m in 1..200usize, k in 1..600usize, n in 1..1100usize) {
        let rng = &mut FastRng(seed);
        let (a, b) = (random(rng, m, k), random(rng, k, n));
        let mut product = vec![vec![false; n]; m];
        for i in 0..m {
            (0..k).filter(|&j| a[i][j]).for_each(|j| add(&mut product[i], &b[j]));
        }
        let transpose = BitMatrix::from_fn(k, m, |i, j| a[j][i]);
        let (a, b, product) = (matrix(&a), matrix(&b), matrix(&product));
        on_each_backend!(|s| {
            prop_assert!(a.mul(s, &b).equals(&product).declassify());
            prop_assert!(a.transpose(s).equals(&transpose).declassify());
        });
    }

    #[test]
    fn random_matrices_invert_exactly_when_they_can(seed: u64, size in 1..600usize) {
        check_inverse(random(&mut FastRng(seed), size, size));
    }

    #[test]
    fn pivots_are_found_however_far_down(seed: u64, size in 1..600usize) {
        let places = FastRng(seed).permutation(size);
        check_inverse(places.iter().map(|&i| (0..size).map(|j| i == j).collect()).collect());
    }
}

#[test]
fn a_near_search_widens_when_it_must() {
    let size = 704;
    let rng = &mut FastRng(1);
    let invertible =
        std::iter::repeat_with(|| random(rng, size, size)).find(|rows| is_invertible(rows.clone()));
    let reversal = (0..size).map(|i| (0..size).map(|j| i + j == size - 1).collect()).collect();
    for a in [invertible.unwrap(), reversal].iter().map(matrix) {
        on_each_backend!(|s| {
            let mut elimination = Elimination::new(s, a.clone(), Search::NearFirst);
            elimination.eliminate_until(size);
            assert!(elimination.has_all_pivots().declassify());
            assert!(elimination.inverse().equals(&a.inverse(s).0).declassify());
        });
    }
}

#[test]
fn empty_matrices_multiply_and_invert() {
    on_each_backend!(|s| {
        let product = BitMatrix::zero(3, 0).mul(s, &BitMatrix::zero(0, 5));
        assert!(product.equals(&BitMatrix::zero(3, 5)).declassify());
        assert!(!product.equals(&BitMatrix::zero(3, 6)).declassify());
        assert!(BitMatrix::zero(0, 0).inverse(s).1.declassify());
    });
}

//! Linear algebra over the wide fields, against the definitions, on every back end.
#![cfg(feature = "wide")]

use codekem_gf::wide::{Matrix, Subspace, Vector, Wide};
use codekem_gf::{Backend, dispatch};
use codekem_testkit::FastRng;

fn element<const M: usize>(rng: &mut FastRng) -> Wide<M> {
    Wide::truncate([rng.word(), rng.word(), rng.word()])
}

fn matrix<const M: usize>(rng: &mut FastRng, rows: usize, columns: usize) -> Matrix<M> {
    Matrix::from_fn(rows, columns, |_, _| element(rng))
}

fn places<const M: usize>(a: &Matrix<M>) -> impl Iterator<Item = (usize, usize)> {
    (0..a.rows()).flat_map(|i| (0..a.columns()).map(move |j| (i, j)))
}

fn product<const M: usize>(a: &Matrix<M>, b: &Matrix<M>, i: usize, j: usize) -> Wide<M> {
    (0..b.rows()).map(|l| a.get(i, l) * b.get(l, j)).sum()
}

fn check<const M: usize>(backend: Backend, rng: &mut FastRng) {
    let [rows, inner, columns] = [(); 3].map(|()| rng.below(20));
    let (a, b) = (matrix::<M>(rng, rows, inner), matrix(rng, inner, columns));
    let start = matrix(rng, rows, columns);
    let mut sum = start.clone();
    dispatch!(backend, |s| sum.add_matrix_product(s, &a, &b));
    assert!(places(&sum).all(|(i, j)| sum.get(i, j) == start.get(i, j) + product(&a, &b, i, j)));

    let invert = |a: &Matrix<M>| {
        let mut inverse = a.clone();
        dispatch!(backend, |s| inverse.invert_without_exchanges(s)).declassify().then_some(inverse)
    };
    let mut a = matrix(rng, rows + 2, rows + 2);
    let inverse = invert(&a).expect("a random matrix");
    assert!(places(&a).all(|(i, j)| product(&a, &inverse, i, j) == u64::from(i == j).into()));
    // One leading minor gets two equal rows.
    let last = 1 + rng.below(rows + 1);
    (0..=last).for_each(|j| a.set(last, j, a.get(0, j)));
    assert!(invert(&a).is_none());

    let terms = Vector::<M>::from_fn(M - rng.below(2) * rng.below(M + 1), |_| element(rng));
    let selectors = Vector::from_fn(columns, |_| element(rng));
    let sums = dispatch!(backend, |s| terms.subset_sums(s, &selectors));
    let chosen = |bits: Wide<M>| {
        let places = (0..terms.len()).filter(|j| bits.words()[j / 64] >> (j % 64) & 1 == 1);
        places.map(|j| terms.get(j)).sum::<Wide<M>>()
    };
    assert!(sums.iter().eq(selectors.iter().map(chosen)));
}

#[test]
fn products_inverses_and_subset_sums_meet_their_definitions() {
    let rng = &mut FastRng(1);
    for backend in Backend::available() {
        for _ in 0..20 {
            check::<64>(backend, rng);
            check::<96>(backend, rng);
            check::<131>(backend, rng);
        }
    }
}

fn check_rank<const M: usize>(backend: Backend, rng: &mut FastRng) {
    // Sparse elements have pivots in every word, and sparse selectors leave few survivors.
    let mut support = Vector::<M>::from_fn(rng.below(9), |_| element(rng));
    for i in 0..support.len() * rng.below(2) {
        let (bit, mut words) = (rng.below(M), [0; 3]);
        words[bit / 64] = 1 << (bit % 64);
        support.set(i, Wide::truncate(words));
    }
    let rarity = 1 + rng.below(2) * rng.below(20);
    let selectors = Vector::from_fn(rng.below(100), |_| {
        if rng.below(rarity) == 0 { element(rng) } else { Wide::ZERO }
    });
    dispatch!(backend, |s| {
        let word = support.subset_sums(s, &selectors);
        let rank = Subspace::span(s, word.clone()).dimension().declassify();
        assert!((0..10).all(|guess| word.has_rank(s, guess).declassify() == (guess == rank)));
    });
}

#[test]
fn small_ranks_agree_with_full_elimination() {
    let rng = &mut FastRng(2);
    for backend in Backend::available() {
        for _ in 0..300 {
            check_rank::<64>(backend, rng);
            check_rank::<96>(backend, rng);
            check_rank::<131>(backend, rng);
        }
    }
}

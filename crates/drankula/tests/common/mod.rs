//! Random elements and words.

use codekem_drankula::gabidulin::Wide;
use codekem_testkit::FastRng;

pub fn elements<const M: usize>(rng: &mut FastRng, len: usize) -> Vec<Wide<M>> {
    (0..len).map(|_| Wide::truncate([rng.word(), rng.word(), rng.word()])).collect()
}

pub fn add<const M: usize>(a: &[Wide<M>], b: &[Wide<M>]) -> Vec<Wide<M>> {
    a.iter().zip(b).map(|(&a, &b)| a + b).collect()
}

/// The rank over GF(2), without the library: each element is reduced by those before it.
pub fn rank<const M: usize>(word: &[Wide<M>]) -> usize {
    let mut basis = Vec::new();
    for &element in word {
        let smaller = |x: Wide<M>, &b| std::cmp::min_by_key(x, x + b, |x| x.words());
        let residue = basis.iter().fold(element, smaller);
        if residue != Wide::ZERO {
            basis.push(residue);
        }
    }
    basis.len()
}

/// The sums of n random subsets of `support`.
pub fn sums<const M: usize>(rng: &mut FastRng, support: &[Wide<M>], n: usize) -> Vec<Wide<M>> {
    (0..n).map(|_| support.iter().copied().filter(|_| rng.below(2) == 1).sum()).collect()
}

/// A word of n elements whose rank is exactly `t`.
pub fn word_of_rank<const M: usize>(rng: &mut FastRng, n: usize, t: usize) -> Vec<Wide<M>> {
    loop {
        let support = elements(rng, t);
        let word = sums(rng, &support, n);
        if rank(&word) == t {
            return word;
        }
    }
}

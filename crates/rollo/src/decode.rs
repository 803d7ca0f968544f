//! Rank support recovery: from a syndrome whose coordinates lie in E·F, and a basis of F, to E.

use codekem_gf::wide::{Subspace, Vector, Wide};
use codekem_gf::{Mask, Simd, kernel};

use crate::params::{Shape, Version};

/// The error's support E, with capacity r, and whether it was found. The steps taken are the same
/// either way. `f` is a basis of F, and `inverses` holds the inverses of its elements.
pub(crate) fn recover<S: Simd, const M: usize>(
    s: S,
    shape: &Shape,
    f: &Vector<M>,
    inverses: &Vector<M>,
    syndrome: Vector<M>,
) -> (Subspace<M>, Mask) {
    let Shape { d, r, .. } = *shape;
    // E·F has at most rd dimensions, so a larger span comes from no valid ciphertext.
    let span = Subspace::span(s, syndrome);
    let possible = span.dimension().at_most(r * d);
    let mut span = span.with_capacity(s, r * d);

    if shape.version == Version::V2019 {
        span = enlarge(s, r, f, inverses, &span);
    }

    // E is the intersection of the S/F_i: the part of S/F_0 that every other F_i takes into S.
    let mut basis = scaled(s, span.generators(), inverses.get(0));
    for (i, factor) in f.iter().enumerate().skip(1) {
        narrow(s, &span, &mut basis, factor);
        // Each step imposes m - rd conditions. Taken as random, as the failure rates take them,
        // three steps leave more than this many elements with probability below 2^-250 in any set.
        if i == 3 {
            basis = basis.compacted(s, (r * d / 2).next_multiple_of(8));
        }
    }
    // One element more than r shows whether there are too many.
    let support = Subspace::span(s, basis.compacted(s, r + 1));
    (support.with_capacity(s, r), possible & support.dimension().equals(r))
}

/// Adds to the span S some of the dimensions of E·F that it lacks.
///
/// S/F_i ∩ S/F_j is a large part of E even then, and its product with F lies in E·F. Spaces that
/// should be parts of E are cut to r dimensions; the test against rd discards any that is not.
fn enlarge<S: Simd, const M: usize>(
    s: S,
    r: usize,
    f: &Vector<M>,
    inverses: &Vector<M>,
    original: &Subspace<M>,
) -> Subspace<M> {
    let d = f.len();
    let meet = |i: usize, j: usize| {
        let mut basis = scaled(s, original.generators(), inverses.get(i));
        narrow(s, original, &mut basis, f.get(j));
        basis.compacted(s, r)
    };
    let factors = Vector::from_fn(r * d, |k| f.get(k / r));
    let (mut span, mut first) = (original.clone(), meet(0, 1));
    for i in 0..d - 2 {
        let (second, across) = (meet(i + 1, i + 2), meet(i, i + 2));
        let mut all = Vector::zeroed(3 * r);
        for (k, part) in [&first, &second, &across].into_iter().enumerate() {
            all.copy_from(k * r, part, 0, r);
        }
        let part = Subspace::span(s, all).with_capacity(s, r);

        let mut products = Vector::zeroed(r * d);
        (0..d).for_each(|j| products.copy_from(j * r, part.generators(), 0, r));
        kernel!(s, {
            for k in (0..r * d).step_by(S::WORDS) {
                products.store(k, products.load(s, k) * factors.load(s, k));
            }
        });
        let larger = span.extended(s, products);
        span.copy_if(larger.dimension().at_most(r * d), &larger.with_capacity(s, r * d));
        first = second;
    }
    span
}

/// Intersects the span of `basis` with `span` / `factor`. Zeros replace the elements that go.
fn narrow<S: Simd, const M: usize>(
    s: S,
    span: &Subspace<M>,
    basis: &mut Vector<M>,
    factor: Wide<M>,
) {
    let images = scaled(s, basis, factor);
    span.keep_preimage(s, basis, images);
}

fn scaled<S: Simd, const M: usize>(s: S, vector: &Vector<M>, factor: Wide<M>) -> Vector<M> {
    let mut product = vector.clone();
    product.scale(s, factor);
    product
}

/// The inverses of non-zero elements, from one inversion of their product.
pub(crate) fn invert_all<S: Simd, const M: usize>(s: S, elements: &Vector<M>) -> Vector<M> {
    let mut inverses = Vector::zeroed(elements.len());
    kernel!(s, {
        let mut product = Wide::ONE;
        for (i, element) in elements.iter().enumerate() {
            inverses.set(i, product);
            product = product.mul_on(s, element);
        }
        product = product.inverse_on(s);
        for (i, element) in elements.iter().enumerate().rev() {
            inverses.set(i, product.mul_on(s, inverses.get(i)));
            product = product.mul_on(s, element);
        }
    });
    inverses
}

#[cfg(test)]
mod tests {
    use codekem_gf::backend::Portable;

    use super::*;
    use crate::params::Family;

    /// Whether the decoder finds a support of rank 4, where F is 1, z and z², in the syndrome whose
    /// coordinates are these powers of z.
    fn finds(exponents: impl IntoIterator<Item = u32>) -> bool {
        let powers: alloc::vec::Vec<Wide<67>> =
            exponents.into_iter().map(|i| Wide::from(1 << i)).collect();
        let shape = Shape { family: Family::I, version: Version::V2020, m: 67, n: 24, d: 3, r: 4 };
        let syndrome = Vector::from_fn(shape.n, |i| powers.get(i).copied().unwrap_or(Wide::ZERO));
        let f = Vector::from_fn(shape.d, |i| Wide::from(1 << i));
        recover(Portable, &shape, &f, &invert_all(Portable, &f), syndrome).1.declassify()
    }

    /// With this F, a run of k + 2 powers is E·F for an E of rank k. Random keys never allow that.
    #[test]
    fn each_final_test_refuses_on_its_own() {
        assert_eq!([3, 4, 5].map(|rank| finds(0..rank + 2)), [false, true, false]);
        // Lone powers add nothing to E, but seven of them take the span past rd.
        let with_lone = |count: u32| finds((0..6).chain((0..count).map(|i| 10 + 2 * i)));
        assert_eq!([6, 7].map(with_lone), [true, false]);
    }
}

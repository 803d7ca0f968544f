//! Subspaces of GF(2^m) over GF(2).

use core::fmt;

use super::elimination::{canonical, compact, echelon, echelon_carrying, reduce};
use super::{Vector, Wide};
use crate::ct::declassify;
use crate::{Mask, Simd, kernel};

/// Calls a function of the elimination module on rows as wide as the field's elements.
macro_rules! on_rows {
    ($function:ident($($argument:expr),*)) => {
        match Wide::<M>::WORDS {
            1 => $function::<S, 1>($($argument),*),
            2 => $function::<S, 2>($($argument),*),
            _ => $function::<S, 3>($($argument),*),
        }
    };
}

/// A subspace of GF(2^M) over GF(2), whose elements and dimension are secret.
///
/// It is a list of generators in echelon form, with a zero wherever one was dependent. Time depends
/// only on the length of the list, the public [`capacity`](Self::capacity).
///
/// ```
/// use codekem_gf::Portable;
/// use codekem_gf::wide::{Subspace, Vector, Wide};
///
/// let span = |list: [u64; 3]| {
///     Subspace::<67>::span(Portable, Vector::from_fn(3, |i| Wide::from(list[i])))
/// };
/// let common = span([1, 2, 3]).intersection(Portable, &span([7, 4, 8]));
/// assert_eq!(common.dimension().declassify(), 1);
/// assert_eq!(common.reduced_basis(Portable).get(0), Wide::from(3));
/// ```
#[derive(Clone, Debug)]
pub struct Subspace<const M: usize>(Vector<M>);

impl<const M: usize> Subspace<M> {
    /// The span of any elements. Its dimension is their rank, and its capacity is their number.
    pub fn span<S: Simd>(s: S, mut generators: Vector<M>) -> Self {
        let len = generators.len();
        on_rows!(echelon(s, &mut generators.planes, len));
        Self(generators)
    }

    /// The number of generators, which bounds the dimension.
    pub fn capacity(&self) -> usize {
        self.0.len()
    }

    /// The generators. Those that are not zero are a basis.
    pub fn generators(&self) -> &Vector<M> {
        &self.0
    }

    /// The dimension.
    pub fn dimension(&self) -> Dimension {
        Dimension(self.0.iter().fold(0, |n, x| n.wrapping_sub((!x.is_zero()).word())))
    }

    /// Whether `element` lies in the subspace.
    pub fn contains<S: Simd>(&self, s: S, element: Wide<M>) -> Mask {
        let mut residue = Vector::from_fn(1, |_| element);
        self.reduce(s, &mut residue);
        residue.get(0).is_zero()
    }

    /// Replaces each element by a representative of its coset. This is a linear map whose kernel is
    /// the subspace.
    fn reduce<S: Simd>(&self, s: S, elements: &mut Vector<M>) {
        let len = elements.len();
        on_rows!(reduce(s, (&mut elements.planes, len), (&self.0.planes, self.capacity())));
    }

    /// The sum of two subspaces. Their capacities add up.
    pub fn sum<S: Simd>(&self, s: S, other: &Self) -> Self {
        self.extended(s, other.0.clone())
    }

    /// The span of this subspace and more elements, each of which adds one to the capacity.
    pub fn extended<S: Simd>(&self, s: S, mut elements: Vector<M>) -> Self {
        self.reduce(s, &mut elements);
        let new = Self::span(s, elements);
        let mut generators = Vector::zeroed(self.capacity() + new.capacity());
        generators.copy_from(0, &self.0, 0, self.capacity());
        generators.copy_from(self.capacity(), &new.0, 0, new.capacity());
        Self(generators)
    }

    /// The intersection, with the capacity of `other`.
    pub fn intersection<S: Simd>(&self, s: S, other: &Self) -> Self {
        let mut generators = other.0.clone();
        self.keep_preimage(s, &mut generators, other.0.clone());
        Self::span(s, generators)
    }

    /// Narrows the span of `sources` to the elements that a linear map sends into this subspace.
    /// The map takes each source to the corresponding element of `images`. If the non-zero sources
    /// were independent, they still are.
    ///
    /// This is Zassenhaus's algorithm: eliminate on the pairs (image, source) below the pairs
    /// (generator, 0), and keep the right halves of the rows whose left half vanishes.
    pub fn keep_preimage<S: Simd>(&self, s: S, sources: &mut Vector<M>, mut images: Vector<M>) {
        sources.check_len(&images);
        self.reduce(s, &mut images);
        let len = images.len();
        on_rows!(echelon_carrying(s, &mut images.planes, &mut sources.planes, len));
        kernel!(s, {
            for i in (0..len).step_by(S::WORDS) {
                sources.store_whole(i, sources.load(s, i).masked(images.load(s, i).is_zero()));
            }
        })
    }

    /// The same subspace with another capacity, if its dimension is at most that. Otherwise, a
    /// part of it whose dimension is `capacity`.
    pub fn with_capacity<S: Simd>(&self, s: S, capacity: usize) -> Self {
        Self(self.0.compacted(s, capacity))
    }

    /// Becomes a copy of `source` if the condition holds. Panics if their capacities differ.
    pub fn copy_if(&mut self, condition: Mask, source: &Self) {
        self.0.copy_if(condition, &source.0);
    }

    /// The reduced echelon basis, which depends on the subspace alone, then zeros up to the
    /// capacity. Each element's highest bit is clear in all the others, and the elements descend.
    pub fn reduced_basis<S: Simd>(&self, s: S) -> Vector<M> {
        let (mut rows, mut sorted) = (self.0.clone(), Vector::zeroed(self.capacity()));
        on_rows!(canonical(s, (&mut rows.planes, self.capacity()), &mut sorted.planes));
        sorted
    }
}

impl<const M: usize> Vector<M> {
    /// The first `len` elements that are not zero, then zeros if there are too few.
    pub fn compacted<S: Simd>(&self, s: S, len: usize) -> Self {
        let mut kept = Self::zeroed(len);
        on_rows!(compact(s, (&mut kept.planes, len), (&self.planes, self.len())));
        kept
    }
}

/// The secret dimension of a [`Subspace`].
#[derive(Clone, Copy)]
pub struct Dimension(u64);

impl Dimension {
    /// Whether the dimension is `n`.
    #[inline]
    pub fn equals(self, n: usize) -> Mask {
        Mask::equal(self.0, n as u64)
    }

    /// Whether the dimension is `n` or less.
    #[inline]
    pub fn at_most(self, n: usize) -> Mask {
        !Mask::less(n as u64, self.0)
    }

    /// Makes the dimension public. The caller must be able to say why that is harmless.
    pub fn declassify(mut self) -> usize {
        declassify(&mut self);
        self.0 as usize
    }
}

impl fmt::Debug for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Dimension(secret)")
    }
}

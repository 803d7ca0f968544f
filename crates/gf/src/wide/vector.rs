//! Vectors of elements.

use core::fmt;
use core::ops::AddAssign;

use super::{Lanes, Wide};
use crate::{Buffer, Mask, Simd, kernel};

/// Elements are stored in whole blocks of this many, which every register's lanes divide.
pub(super) const BLOCK: usize = 8;

/// A vector over GF(2^M), on the heap, wiped on drop and kept out of `Debug`.
///
/// It holds word 0 of every element, then word 1, and so on, so that [`load`](Self::load) fills
/// registers without shuffling. Zeros pad it to a multiple of eight elements. Methods panic on an
/// index out of range, or on vectors whose lengths should agree and do not.
#[derive(Clone)]
pub struct Vector<const M: usize> {
    pub(super) planes: Buffer<u64>,
    len: usize,
}

impl<const M: usize> Vector<M> {
    /// `len` zeros.
    pub fn zeroed(len: usize) -> Self {
        let words = len.div_ceil(BLOCK).checked_mul(BLOCK * Wide::<M>::WORDS);
        Self { planes: Buffer::zeroed(words.expect("the vector is too long")), len }
    }

    /// The elements `f(0)`, `f(1)`, and so on.
    #[inline(always)]
    pub fn from_fn(len: usize, mut f: impl FnMut(usize) -> Wide<M>) -> Self {
        let mut vector = Self::zeroed(len);
        let (stride, planes) = (vector.stride(), &mut *vector.planes);
        for i in 0..len {
            let element = f(i);
            for w in 0..Wide::<M>::WORDS {
                planes[w * stride + i] = element.0[w];
            }
        }
        vector
    }

    /// One element from each [`Wide::BYTES`] bytes, as [`Wide::from_le_bytes`] reads them.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        let size = Wide::<M>::BYTES;
        assert_eq!(bytes.len() % size, 0, "the bytes end inside an element");
        Self::from_fn(bytes.len() / size, |i| Wide::from_le_bytes(&bytes[i * size..][..size]))
    }

    /// The inverse of [`from_le_bytes`](Self::from_le_bytes).
    pub fn write_le_bytes(&self, bytes: &mut [u8]) {
        assert_eq!(bytes.len(), self.len * Wide::<M>::BYTES, "the bytes do not fit the vector");
        for (element, bytes) in self.iter().zip(bytes.chunks_exact_mut(Wide::<M>::BYTES)) {
            element.write_le_bytes(bytes);
        }
    }

    /// The number of elements.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The length with padding.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        (self.len + (BLOCK - 1)) & !(BLOCK - 1)
    }

    /// Element `i`.
    #[inline(always)]
    pub fn get(&self, i: usize) -> Wide<M> {
        assert!(i < self.len, "the index is out of range");
        Wide::from_words(|w| self.planes[w * self.stride() + i])
    }

    /// Replaces element `i`.
    #[inline(always)]
    pub fn set(&mut self, i: usize, element: Wide<M>) {
        assert!(i < self.len, "the index is out of range");
        let stride = self.stride();
        for w in 0..Wide::<M>::WORDS {
            self.planes[w * stride + i] = element.0[w];
        }
    }

    /// The elements in order.
    #[inline(always)]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Wide<M>> + ExactSizeIterator {
        let (stride, planes) = (self.stride(), &*self.planes);
        (0..self.len).map(move |i| Wide::from_words(|w| planes[w * stride + i]))
    }

    /// The `S::WORDS` elements from `i` on, which may reach into the padding.
    #[inline(always)]
    pub fn load<S: Simd>(&self, s: S, i: usize) -> Lanes<S, M> {
        Lanes::load(s, &self.planes[i..], self.stride())
    }

    /// Replaces the `S::WORDS` elements from `i` on. Lanes that reach the padding are dropped.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, i: usize, lanes: Lanes<S, M>) {
        self.store_whole(i, lanes);
        if i + S::WORDS > self.len {
            self.clear_padding();
        }
    }

    #[cold]
    fn clear_padding(&mut self) {
        let (len, stride) = (self.len, self.stride());
        (0..Wide::<M>::WORDS).for_each(|w| self.planes[w * stride..][len..stride].fill(0));
    }

    /// The same for lanes that are zero where they reach the padding.
    #[inline(always)]
    pub(super) fn store_whole<S: Simd>(&mut self, i: usize, lanes: Lanes<S, M>) {
        let stride = self.stride();
        lanes.store(&mut self.planes[i..], stride);
    }

    /// Copies `len` elements of `source`, from `from` on, to the places from `to` on.
    pub fn copy_from(&mut self, to: usize, source: &Self, from: usize, len: usize) {
        let fits = |start: usize, vector: &Self| start.saturating_add(len) <= vector.len;
        assert!(fits(to, self) && fits(from, source), "the range is out of bounds");
        let stride = self.stride();
        for w in 0..Wide::<M>::WORDS {
            let words = &source.planes[w * source.stride() + from..][..len];
            self.planes[w * stride + to..][..len].copy_from_slice(words);
        }
    }

    /// Becomes a copy of `source` if the condition holds.
    pub fn copy_if(&mut self, condition: Mask, source: &Self) {
        self.check_len(source);
        condition.copy(&source.planes, &mut self.planes);
    }

    /// Whether the vectors are equal. Their lengths are public.
    pub fn equals(&self, other: &Self) -> Mask {
        Mask::slices_equal(&self.planes, &other.planes)
            & Mask::equal(self.len as u64, other.len as u64)
    }

    /// Multiplies each element by `scalar`.
    pub fn scale<S: Simd>(&mut self, s: S, scalar: Wide<M>) {
        kernel!(s, {
            for i in (0..self.len).step_by(S::WORDS) {
                self.store_whole(i, Lanes::splat(s, scalar) * self.load(s, i));
            }
        })
    }

    /// Squares each element.
    pub fn square<S: Simd>(&mut self, s: S) {
        kernel!(s, {
            for i in (0..self.len).step_by(S::WORDS) {
                self.store_whole(i, self.load(s, i).square());
            }
        })
    }

    #[inline(always)]
    pub(super) fn check_len(&self, other: &Self) {
        assert_eq!(self.len, other.len, "the vectors differ in length");
    }
}

impl<const M: usize> AddAssign<&Self> for Vector<M> {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.check_len(other);
        for (sum, term) in self.planes.iter_mut().zip(other.planes.iter()) {
            *sum ^= term;
        }
    }
}

impl<const M: usize> From<&[Wide<M>]> for Vector<M> {
    fn from(elements: &[Wide<M>]) -> Self {
        Self::from_fn(elements.len(), |i| elements[i])
    }
}

impl<const M: usize> fmt::Debug for Vector<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Vector({} elements of GF(2^{M}))", self.len)
    }
}

//! Heap storage for secrets.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

/// A slice on the heap that never moves, is wiped on drop and stays out of `Debug`.
///
/// It starts on a cache line whenever the element's size allows.
///
/// ```
/// let mut secret = codekem_gf::Buffer::<u64>::zeroed(100);
/// secret[7] = 1;
/// assert_eq!(format!("{secret:?}"), "Buffer(100 elements)");
/// ```
pub struct Buffer<T: Copy> {
    storage: Vec<T>,
    start: usize,
    blank: T,
}

const CACHE_LINE: usize = 64;

impl<T: Copy> Buffer<T> {
    /// `len` copies of `blank`, a public value that also overwrites the contents on drop.
    pub fn filled(len: usize, blank: T) -> Self {
        let slack = (CACHE_LINE - align_of::<T>().min(CACHE_LINE)) / size_of::<T>().max(1);
        let mut storage = vec![blank; len + slack];
        let offset = storage.as_ptr().align_offset(CACHE_LINE);
        let start = if offset <= slack { offset } else { 0 };
        storage.truncate(start + len);
        Self { storage, start, blank }
    }
}

impl<T: Copy + Default> Buffer<T> {
    /// `len` default elements.
    pub fn zeroed(len: usize) -> Self {
        Self::filled(len, T::default())
    }

    /// The elements `f(0)`, `f(1)`, and so on.
    #[inline(always)]
    pub fn from_fn(len: usize, mut f: impl FnMut(usize) -> T) -> Self {
        let mut buffer = Self::zeroed(len);
        for (i, element) in buffer.iter_mut().enumerate() {
            *element = f(i);
        }
        buffer
    }
}

impl<T: Copy + Default> From<&[T]> for Buffer<T> {
    fn from(elements: &[T]) -> Self {
        let mut buffer = Self::zeroed(elements.len());
        buffer.copy_from_slice(elements);
        buffer
    }
}

impl<T: Copy> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::filled(self.len(), self.blank);
        copy.copy_from_slice(self);
        copy
    }
}

impl<T: Copy> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.storage[self.start..]
    }
}

impl<T: Copy> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..]
    }
}

impl<T: Copy> Drop for Buffer<T> {
    fn drop(&mut self) {
        // A plain fill behind a barrier runs at memory speed; volatile writes would not.
        self.storage.fill(self.blank);
        zeroize::optimization_barrier(self.storage.as_slice());
    }
}

impl<T: Copy> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Buffer({} elements)", self.len())
    }
}

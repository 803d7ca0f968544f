//! Heap storage for secrets.

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::{fmt, slice};

/// A slice on the heap that never moves, is wiped on drop and stays out of `Debug`.
///
/// It starts on a cache line.
///
/// ```
/// let mut secret = codekem_gf::Buffer::<u64>::zeroed(100);
/// secret[7] = 1;
/// assert_eq!(format!("{secret:?}"), "Buffer(100 elements)");
/// ```
pub struct Buffer<T: Copy> {
    /// Plain bytes, because allocators are several times slower at over-aligned blocks. From
    /// `start` on they hold `len` initialised and aligned elements.
    block: Box<[MaybeUninit<u8>]>,
    start: usize,
    len: usize,
    elements: PhantomData<T>,
}

const CACHE_LINE: usize = 64;

impl<T: Copy> Buffer<T> {
    /// `len` copies of `element`.
    #[inline]
    pub fn filled(len: usize, element: T) -> Self {
        Self::from_fn(len, |_| element)
    }

    /// The elements `element(0)`, `element(1)`, and so on.
    #[inline(always)]
    pub fn from_fn(len: usize, mut element: impl FnMut(usize) -> T) -> Self {
        const { assert!(align_of::<T>() <= CACHE_LINE) };
        let bytes = len.saturating_mul(size_of::<T>()).saturating_add(CACHE_LINE - 1);
        let block = Box::new_uninit_slice(bytes);
        let start = block.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        // If `element` panics, the buffer is wiped without being read.
        let mut buffer = Self { block, start, len, elements: PhantomData };
        let first = buffer.block.as_mut_ptr().wrapping_add(start).cast::<MaybeUninit<T>>();
        // SAFETY: `first` is aligned, and the block has room for `len` elements after it.
        let slots = unsafe { slice::from_raw_parts_mut(first, len) };
        for (i, slot) in slots.iter_mut().enumerate() {
            slot.write(element(i));
        }
        buffer
    }
}

impl<T: Copy + Default> Buffer<T> {
    /// `len` default elements.
    #[inline]
    pub fn zeroed(len: usize) -> Self {
        Self::from_fn(len, |_| T::default())
    }
}

impl<T: Copy> From<&[T]> for Buffer<T> {
    fn from(elements: &[T]) -> Self {
        Self::from_fn(elements.len(), |i| elements[i])
    }
}

impl<T: Copy> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self::from(&self[..])
    }
}

impl<T: Copy> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `from_fn` wrote `len` aligned elements there, and the borrow covers the block.
        unsafe { slice::from_raw_parts(self.block.as_ptr().add(self.start).cast(), self.len) }
    }
}

impl<T: Copy> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and the borrow is unique.
        unsafe {
            slice::from_raw_parts_mut(self.block.as_mut_ptr().add(self.start).cast(), self.len)
        }
    }
}

impl<T: Copy> Drop for Buffer<T> {
    #[inline]
    fn drop(&mut self) {
        // A plain fill behind a barrier runs at memory speed; volatile writes would not.
        self.block.fill(MaybeUninit::new(0));
        zeroize::optimization_barrier(&*self.block);
    }
}

impl<T: Copy> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Buffer({} elements)", self.len())
    }
}

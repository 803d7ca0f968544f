//! Working memory that needs no allocator at the sizes that the schemes use.

/// Calls `work` on `len` copies of `blank`: on the stack up to `N`, and beyond that on the heap.
/// Without the `alloc` feature, it panics beyond `N`.
#[inline(always)]
pub(crate) fn scratch<T: Copy, const N: usize, R>(
    len: usize,
    blank: T,
    work: impl FnOnce(&mut [T]) -> R,
) -> R {
    let mut stack;
    #[cfg(feature = "alloc")]
    let mut heap;
    work(if len <= N {
        stack = [blank; N];
        &mut stack[..len]
    } else {
        #[cfg(not(feature = "alloc"))]
        panic!("input this long needs the cargo feature `alloc`");
        #[cfg(feature = "alloc")]
        {
            heap = crate::Buffer::filled(len, blank);
            &mut heap
        }
    })
}

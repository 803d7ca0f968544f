//! Evenly spaced parts of a slice, for the price of one bounds check.

/// The shape of `N` runs of `len` elements, each starting `stride` after the one before.
#[derive(Clone, Copy, Debug)]
pub struct Spaced<const N: usize> {
    stride: usize,
    len: usize,
    /// From the start of the first run to the end of the last.
    span: usize,
}

impl<const N: usize> Spaced<N> {
    /// Panics if the runs are empty, or too far apart for any slice.
    #[inline(always)]
    pub fn new(stride: usize, len: usize) -> Self {
        let span = stride.checked_mul(const { N - 1 }).and_then(|last| last.checked_add(len));
        Self { stride, len, span: span.filter(|_| len > 0).expect("no slice holds such runs") }
    }

    /// The runs from the start of `slice`. Panics unless they fit.
    #[inline(always)]
    pub fn runs<T>(self, slice: &[T]) -> [&[T]; N] {
        let slice = &slice[..self.span];
        let mut runs = [slice; N];
        for k in 0..N {
            // SAFETY: the last run ends with the slice, and this one ends no later.
            runs[k] = unsafe { slice.get_unchecked(k * self.stride..k * self.stride + self.len) };
        }
        runs
    }

    /// Writes the first element of each run. Panics unless the runs fit.
    #[inline(always)]
    pub fn write_firsts<T: Copy>(self, values: [T; N], slice: &mut [T]) {
        let slice = &mut slice[..self.span];
        for k in 0..N {
            // SAFETY: the run lies within the slice, and is not empty.
            *unsafe { slice.get_unchecked_mut(k * self.stride) } = values[k];
        }
    }
}

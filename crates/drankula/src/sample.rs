//! Reads elements, bases and errors from a stream of bytes.

use codekem_gf::wide::{Vector, Wide};
use codekem_gf::{Buffer, Simd};
use shake::XofReader;

use crate::params::Shape;

/// The next `len` bytes.
pub(crate) fn bytes(stream: &mut impl XofReader, len: usize) -> Buffer<u8> {
    let mut bytes = Buffer::zeroed(len);
    stream.read(&mut bytes);
    bytes
}

/// The next `len` elements.
pub(crate) fn elements<const M: usize>(stream: &mut impl XofReader, len: usize) -> Vector<M> {
    Vector::from_le_bytes(&bytes(stream, len * Wide::<M>::BYTES))
}

/// The rows of a binary matrix of size n by n, each read from whole bytes.
pub(crate) fn binary_matrix<const M: usize>(stream: &mut impl XofReader, n: usize) -> Vector<M> {
    let size = n.div_ceil(8);
    let bytes = bytes(stream, n * size);
    Vector::from_fn(n, |row| Wide::from_le_bytes(&bytes[row * size..][..size]))
}

/// The first result of `draw` that has the given rank.
pub(crate) fn with_rank<S: Simd, const M: usize>(
    s: S,
    rank: usize,
    mut draw: impl FnMut() -> Vector<M>,
) -> Vector<M> {
    loop {
        let elements = draw();
        // This shows only how many draws were discarded, and they are independent of the one kept.
        if elements.has_rank(s, rank).declassify() {
            return elements;
        }
    }
}

/// A uniform word of rank exactly t: n sums of t elements.
pub(crate) fn error<S: Simd, const M: usize>(
    s: S,
    stream: &mut impl XofReader,
    Shape { n, t, .. }: Shape,
) -> Vector<M> {
    with_rank(s, t, || {
        let support = elements(stream, t);
        let selectors = bytes(stream, n);
        support.subset_sums(s, &Vector::from_fn(n, |i| u64::from(selectors[i]).into()))
    })
}

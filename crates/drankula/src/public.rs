//! The public code, and encryption with it.

use alloc::vec;
use alloc::vec::Vec;

use codekem_gf::Simd;
use codekem_gf::ct::declassify;
use codekem_gf::wide::{Matrix, Vector, Wide};

use crate::params::Shape;

/// The code with generator matrix [I | R].
#[derive(Clone)]
pub(crate) struct PublicCode<const M: usize> {
    pub shape: Shape,
    /// R, of size k by d.
    redundancy: Matrix<M>,
    /// R by rows.
    pub encoding: Vec<u8>,
}

impl<const M: usize> PublicCode<M> {
    pub fn new(shape: Shape, redundancy: Matrix<M>) -> Self {
        let size = Wide::<M>::BYTES;
        let mut encoding = vec![0; shape.k * shape.d * size];
        for (row, bytes) in encoding.chunks_exact_mut(shape.d * size).enumerate() {
            for (column, bytes) in bytes.chunks_exact_mut(size).enumerate() {
                redundancy.get(row, column).write_le_bytes(bytes);
            }
        }
        // This is the public key.
        declassify(encoding.as_mut_slice());
        Self { shape, redundancy, encoding }
    }

    pub fn from_bytes(shape: Shape, encoding: Vec<u8>) -> Self {
        let size = Wide::<M>::BYTES;
        let redundancy = Matrix::from_fn(shape.k, shape.d, |row, column| {
            Wide::from_le_bytes(&encoding[(row * shape.d + column) * size..][..size])
        });
        Self { shape, redundancy, encoding }
    }

    /// Adds xR to `sum`.
    pub fn add_redundancy<S: Simd>(&self, s: S, x: &Vector<M>, sum: &mut Vector<M>) {
        self.redundancy.add_product(s, x, sum);
    }

    /// The word (x, xR + `offset`).
    pub fn encode<S: Simd>(&self, s: S, x: &Vector<M>, mut offset: Vector<M>) -> Vector<M> {
        let Shape { n, k, d, .. } = self.shape;
        self.add_redundancy(s, x, &mut offset);
        let mut word = Vector::zeroed(n);
        word.copy_from(0, x, 0, k);
        word.copy_from(k, &offset, 0, d);
        word
    }
}

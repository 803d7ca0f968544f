//! Key generation, and the constant-time decoder.
//!
//! Write a^\[i\] for a^(2^i). The secret is a basis h and a matrix P over a subspace of dimension λ.
//! The *spectrum* of a word y is yT, where T = P·Moore(h)ᵀ: its term i is Σ (yP)ⱼ·hⱼ^\[i\]. The first
//! d terms are the *syndrome*, which is zero for codewords, and the other k are the *tail*.
//!
//! ```text
//!              syndrome  tail
//! T = k rows [   H_L     A_L  ]
//!     d rows [   H_R     A_R  ]
//! ```

use alloc::vec::Vec;

use codekem_gf::wide::{Lanes, Matrix, Products, Vector, Wide};
use codekem_gf::{Simd, kernel};
use shake::XofReader;

use crate::params::Shape;
use crate::public::PublicCode;
use crate::{recurrence, sample};

/// What decoding needs of T.
pub(crate) struct Trapdoor<const M: usize> {
    pub code: PublicCode<M>,
    /// H_R.
    syndrome: Matrix<M>,
    /// A_R.
    tail: Matrix<M>,
    /// The inverse of A_L + R·A_R. It takes the tail of the codeword (x, xR) to x.
    message: Matrix<M>,
}

impl<const M: usize> Trapdoor<M> {
    /// Reads keys from the stream until one has a systematic form. The first does, except with
    /// probability about n/2^M.
    pub fn generate<S: Simd>(s: S, stream: &mut impl XofReader, shape: Shape) -> Self {
        let Shape { n, k, d, lambda, .. } = shape;
        loop {
            let h = sample::with_rank(s, n, || sample::elements(stream, n));
            let gamma = sample::with_rank(s, lambda, || {
                let mut gamma = Vector::from_fn(lambda, |_| Wide::ONE);
                gamma.copy_from(1, &sample::elements(stream, lambda - 1), 0, lambda - 1);
                gamma
            });
            let images = (0..lambda).map(|_| h.subset_sums(s, &sample::binary_matrix(stream, n)));
            let mut columns = Columns { gamma, images: images.collect(), shape };
            let (h_left, h_right) = columns.take(s, d);
            let (mut message, a_right) = columns.take(s, k);

            // (x, xR) has no syndrome when R = H_L / H_R.
            let (mut inverse, mut redundancy) = (h_right.clone(), Matrix::zeroed(k, d));
            let mut regular = inverse.invert_without_exchanges(s);
            redundancy.add_matrix_product(s, &h_left, &inverse);
            message.add_matrix_product(s, &redundancy, &a_right);
            regular &= message.invert_without_exchanges(s);

            // This shows only that an attempt was discarded, and the next is independent of it.
            if regular.declassify() {
                let code = PublicCode::new(shape, redundancy);
                return Self { code, syndrome: h_right, tail: a_right, message };
            }
        }
    }

    /// A word e such that y + e is a codeword. If there is one of rank t or less, this is it.
    pub fn decode<S: Simd>(&self, s: S, y: &[u8]) -> Vector<M> {
        let Shape { k, d, lambda, t, .. } = self.code.shape;
        let (left, right) = y.split_at(k * Wide::<M>::BYTES);

        // (0, c) differs from y by a codeword, so it has the same error.
        let mut c = Vector::from_le_bytes(right);
        self.code.add_redundancy(s, &Vector::from_le_bytes(left), &mut c);
        let mut syndrome = Vector::zeroed(d);
        self.syndrome.add_product(s, &c, &mut syndrome);

        // eP has rank λt at most, so the error's spectrum obeys a recurrence of that order.
        let mut tail = recurrence::extend(s, &syndrome, lambda * t, k);

        // e + (0, c) is the codeword whose tail is the sum of theirs.
        self.tail.add_product(s, &c, &mut tail);
        let mut x = Vector::zeroed(k);
        self.message.add_product(s, &tail, &mut x);
        self.code.encode(s, &x, c)
    }
}

/// The columns of T, in order. With P = Σ γⱼPⱼ for binary Pⱼ, column i is Σ γⱼ·(Pⱼh)^\[i\].
struct Columns<const M: usize> {
    gamma: Vector<M>,
    /// Each (Pⱼh)^\[i\], for the next i.
    images: Vec<Vector<M>>,
    shape: Shape,
}

impl<const M: usize> Columns<M> {
    /// The next `count` columns: their first k rows, and their other d rows.
    fn take<S: Simd>(&mut self, s: S, count: usize) -> (Matrix<M>, Matrix<M>) {
        let Shape { n, k, d, .. } = self.shape;
        let (mut left, mut right) = (Matrix::zeroed(k, count), Matrix::zeroed(d, count));
        let mut column = Vector::zeroed(n);
        kernel!(s, {
            for i in 0..count {
                for row in (0..n).step_by(S::WORDS) {
                    let mut sum = Products::zero(s);
                    for (gamma, image) in self.gamma.iter().zip(&mut self.images) {
                        let entries = image.load(s, row);
                        sum.add_product(Lanes::splat(s, gamma), entries);
                        image.store(row, entries.square());
                    }
                    column.store(row, sum.reduce());
                }
                for row in 0..k {
                    left.set(row, i, column.get(row));
                }
                for row in 0..d {
                    right.set(row, i, column.get(k + row));
                }
            }
        });
        (left, right)
    }
}

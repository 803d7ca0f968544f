//! Gabidulin codes.

use alloc::vec::Vec;
use core::fmt;

use codekem_gf::wide::{Matrix, Vector, Wide};
use codekem_gf::{Backend, dispatch};

use super::points::check_independent;
use super::{Division, Error, Polynomial};

/// The Gabidulin code of length n and dimension k: the values, at n generators, of the polynomials
/// of degree below k. A message is the list of a polynomial's k coefficients.
#[derive(Clone)]
pub struct Code<const M: usize> {
    /// The first k rows of the Moore matrix, whose row i is the generators to the power \[i\].
    encoder: Matrix<M>,
    /// The inverse of the square Moore matrix: Algorithm 10, done once for all words.
    interpolator: Matrix<M>,
    /// The generators' subspace polynomial.
    vanishing: Polynomial<M>,
    backend: Backend,
}

impl<const M: usize> Code<M> {
    /// The code with n `generators`, which must be independent over GF(2), and dimension `k`.
    /// The sizes must satisfy k < n ≤ M.
    pub fn new(generators: &[Wide<M>], k: usize) -> Result<Self, Error> {
        let (n, backend) = (generators.len(), Backend::best());
        if k >= n || n > M {
            return Err(Error::Dimensions { m: M, n, k });
        }
        check_independent(generators)?;

        let (mut moore, mut powers) = (Matrix::zeroed(n, n), Vector::from(generators));
        for row in 0..n {
            for (column, power) in powers.iter().enumerate() {
                moore.set(row, column, power);
            }
            dispatch!(backend, |s| powers.square(s));
        }
        let encoder = Matrix::from_fn(k, n, |row, column| moore.get(row, column));
        // This cannot fail: each leading minor is the Moore determinant of independent elements.
        let _ = dispatch!(backend, |s| moore.invert_without_exchanges(s));
        let vanishing = Polynomial::minimal_subspace_vartime(generators);
        Ok(Self { encoder, interpolator: moore, vanishing, backend })
    }

    /// The same code, which encodes and decodes on `backend`, not on the fastest.
    #[must_use]
    pub fn on(self, backend: Backend) -> Self {
        Self { vanishing: self.vanishing.on(backend), backend, ..self }
    }

    /// The length, n.
    pub fn length(&self) -> usize {
        self.encoder.columns()
    }

    /// The dimension, k.
    pub fn dimension(&self) -> usize {
        self.encoder.rows()
    }

    /// The largest rank of an error that can be corrected, ⌊(n - k)/2⌋.
    pub fn radius(&self) -> usize {
        (self.length() - self.dimension()) / 2
    }

    /// The codeword of a message of k elements.
    pub fn encode(&self, message: &[Wide<M>]) -> Result<Vec<Wide<M>>, Error> {
        Ok(self.multiply(message, &self.encoder)?.iter().collect())
    }

    /// The message whose codeword is within the [`radius`](Self::radius) of `word`, by Gao's
    /// method (Algorithm 11). If there is none, the error is [`Error::Undecodable`].
    pub fn decode_vartime(&self, word: &[Wide<M>]) -> Result<Vec<Wide<M>>, Error> {
        let (k, radius) = (self.dimension(), self.radius());
        let received = Polynomial::trimmed(self.backend, &self.multiply(word, &self.interpolator)?);
        // If the word is decodable, v vanishes on the error and the remainder is v ∘ message.
        let (remainder, v) = self.vanishing.euclid_vartime(&received, k + radius);
        let Division { quotient: message, remainder } = remainder.divide_left_vartime(&v)?;
        // When n - k is odd, v can have one degree too many, and locate a more distant codeword.
        if !remainder.is_zero() || message.len() > k || v.degree() > Some(radius) {
            return Err(Error::Undecodable { radius });
        }
        Ok((0..k).map(|i| message.coefficient(i)).collect())
    }

    fn multiply(&self, row: &[Wide<M>], matrix: &Matrix<M>) -> Result<Vector<M>, Error> {
        Error::check_length(matrix.rows(), row.len())?;
        let mut product = Vector::zeroed(self.length());
        dispatch!(self.backend, |s| matrix.add_product(s, &row.into(), &mut product));
        Ok(product)
    }
}

impl<const M: usize> fmt::Debug for Code<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code([{}, {}] over GF(2^{M}))", self.length(), self.dimension())
    }
}

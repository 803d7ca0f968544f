//! The ring of linearised polynomials.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Add;

use codekem_gf::wide::{Lanes, Products, Vector, Wide};
use codekem_gf::{Backend, Simd, dispatch, kernel};

/// A linearised polynomial, Σ aᵢ·x^(2^i). Its *degree* is the largest such i.
///
/// These form a ring under `+` and [`compose`](Self::compose), which does not commute.
///
/// ```
/// use codekem_drankula::gabidulin::{Polynomial, Wide};
///
/// let square = Polynomial::<64>::new(&[Wide::ZERO, Wide::ONE]);
/// let times_z = Polynomial::new(&[Wide::from(0b10)]);
/// assert_eq!(times_z.compose(&square).coefficient(1), Wide::from(0b10)); // z·x²
/// assert_eq!(square.compose(&times_z).coefficient(1), Wide::from(0b100)); // z²·x²
/// ```
#[derive(Clone)]
pub struct Polynomial<const M: usize> {
    /// The last is not zero.
    pub(super) coefficients: Vector<M>,
    pub(super) backend: Backend,
}

impl<const M: usize> Polynomial<M> {
    /// The polynomial with these coefficients of x, x², x⁴ and so on.
    pub fn new(coefficients: &[Wide<M>]) -> Self {
        Self::trimmed(Backend::best(), &coefficients.into())
    }

    /// Zero, which has no degree.
    pub fn zero() -> Self {
        Self::new(&[])
    }

    /// The polynomial x, which is the identity of composition.
    pub fn identity() -> Self {
        Self::new(&[Wide::ONE])
    }

    /// The same polynomial, whose methods and their results run on `backend`, not on the fastest.
    #[must_use]
    pub fn on(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The degree, unless the polynomial is zero.
    pub fn degree(&self) -> Option<usize> {
        self.len().checked_sub(1)
    }

    /// Whether this is the zero polynomial.
    pub fn is_zero(&self) -> bool {
        self.len() == 0
    }

    /// The coefficient of x^(2^i), which is zero beyond the degree.
    pub fn coefficient(&self, i: usize) -> Wide<M> {
        if i < self.len() { self.coefficients.get(i) } else { Wide::ZERO }
    }

    /// The coefficients up to the degree, that of x first.
    pub fn coefficients(&self) -> impl DoubleEndedIterator<Item = Wide<M>> + ExactSizeIterator {
        self.coefficients.iter()
    }

    /// The product `self ∘ inner`, which applies `inner` first (Algorithm 4).
    #[must_use]
    pub fn compose(&self, inner: &Self) -> Self {
        let mut sum = workspace(self.len() + inner.len());
        let mut conjugate = inner.coefficients.clone();
        dispatch!(self.backend, |s| {
            for (j, a) in self.coefficients().enumerate() {
                add_multiple(s, &mut sum, j, a, &conjugate);
                conjugate.square(s);
            }
        });
        Self::trimmed(self.backend, &sum)
    }

    /// The value at one point.
    pub fn evaluate(&self, point: Wide<M>) -> Wide<M> {
        self.evaluate_many(&[point])[0]
    }

    /// The value at each point, term by term and a register of points at a time.
    pub fn evaluate_many(&self, points: &[Wide<M>]) -> Vec<Wide<M>> {
        let mut values = Vector::from(points);
        dispatch!(self.backend, |s| kernel!(s, {
            for i in (0..points.len()).step_by(lanes(s)) {
                let (mut power, mut sum) = (values.load(s, i), Products::zero(s));
                for a in self.coefficients() {
                    sum.add_product(Lanes::splat(s, a), power);
                    power = power.square();
                }
                values.store(i, sum.reduce());
            }
        }));
        values.iter().collect()
    }

    /// One more than the degree, or 0 for zero.
    pub(super) fn len(&self) -> usize {
        self.coefficients.len()
    }

    /// The polynomial with these coefficients, which may end in zeros.
    pub(super) fn trimmed(backend: Backend, padded: &Vector<M>) -> Self {
        let len = padded.iter().rposition(|a| a != Wide::ZERO).map_or(0, |degree| degree + 1);
        let mut coefficients = Vector::zeroed(len);
        coefficients.copy_from(0, padded, 0, len);
        Self { coefficients, backend }
    }
}

/// The elements in a register.
const fn lanes<S: Simd>(_: S) -> usize {
    S::WORDS
}

/// Zeros for `len` coefficients, and for a whole register to start at any of them.
pub(super) fn workspace<const M: usize>(len: usize) -> Vector<M> {
    Vector::zeroed(len + 7)
}

/// Adds `scalar` times `terms` to the elements of a [`workspace`], from `start` on.
pub(super) fn add_multiple<S: Simd, const M: usize>(
    s: S,
    sum: &mut Vector<M>,
    start: usize,
    scalar: Wide<M>,
    terms: &Vector<M>,
) {
    kernel!(s, {
        for i in (0..terms.len()).step_by(S::WORDS) {
            let product = Lanes::splat(s, scalar) * terms.load(s, i);
            sum.store(start + i, sum.load(s, start + i) + product);
        }
    })
}

impl<const M: usize> Add for &Polynomial<M> {
    type Output = Polynomial<M>;

    fn add(self, other: Self) -> Polynomial<M> {
        let len = self.len().max(other.len());
        let sum = Vector::from_fn(len, |i| self.coefficient(i) + other.coefficient(i));
        Polynomial::trimmed(self.backend, &sum)
    }
}

impl<const M: usize> Add for Polynomial<M> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl<const M: usize> PartialEq for Polynomial<M> {
    fn eq(&self, other: &Self) -> bool {
        self.coefficients().eq(other.coefficients())
    }
}

impl<const M: usize> Eq for Polynomial<M> {}

impl<const M: usize> fmt::Debug for Polynomial<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Polynomial")?;
        f.debug_list().entries(self.coefficients()).finish()
    }
}

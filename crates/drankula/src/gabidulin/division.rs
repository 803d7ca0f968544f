//! Division on either side, and the Euclidean algorithm.

use alloc::vec;
use alloc::vec::Vec;

use codekem_gf::wide::{Vector, Wide};
use codekem_gf::{Simd, dispatch, kernel};

use super::polynomial::{add_multiple, workspace};
use super::{Error, Polynomial};

/// The result of a division.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Division<const M: usize> {
    /// The quotient.
    pub quotient: Polynomial<M>,
    /// The remainder, which is zero or of lower degree than the divisor.
    pub remainder: Polynomial<M>,
}

/// One row of the extended Euclidean algorithm on a and b: `remainder = u ∘ a + v ∘ b`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bezout<const M: usize> {
    /// The remainder.
    pub remainder: Polynomial<M>,
    /// The cofactor of a.
    pub u: Polynomial<M>,
    /// The cofactor of b.
    pub v: Polynomial<M>,
}

impl<const M: usize> Polynomial<M> {
    /// Divides so that `self = quotient ∘ divisor + remainder` (Algorithm 6).
    pub fn divide_right_vartime(&self, divisor: &Self) -> Result<Division<M>, Error> {
        let degree = divisor.degree().ok_or(Error::DivisionByZero)?;
        let mut quotient = Vector::zeroed(self.len().saturating_sub(degree));
        let mut rest = workspace(self.len());
        rest.copy_from(0, &self.coefficients, 0, self.len());
        dispatch!(self.backend, |s| {
            // Term i of the quotient meets the divisor's conjugate i. They repeat after M.
            let mut conjugates = vec![Divisor::new(s, divisor.coefficients.clone())];
            for i in 1..quotient.len().min(M) {
                conjugates.push(conjugates[i - 1].clone());
                conjugates[i].square(s);
            }
            for i in (0..quotient.len()).rev() {
                quotient.set(i, conjugates[i % M].cancel(s, &mut rest, i));
            }
        });
        let [quotient, remainder] = [quotient, rest].map(|p| Self::trimmed(self.backend, &p));
        Ok(Division { quotient, remainder })
    }

    /// Divides so that `self = divisor ∘ quotient + remainder` (Algorithm 5).
    pub fn divide_left_vartime(&self, divisor: &Self) -> Result<Division<M>, Error> {
        // As printed, the algorithm takes M squarings in a row for each term of the quotient.
        // Raising each coefficient i to the power [top - i] moves those squarings to the divisor,
        // where one serves a whole step: (bⱼ·qᵢ^[j])^[top - i - j] = bⱼ^[top - i - j]·qᵢ^[top - i].
        let degree = divisor.degree().ok_or(Error::DivisionByZero)?;
        let top = self.len() as isize - 1;
        let mut quotient = Vector::zeroed(self.len().saturating_sub(degree));
        let mut rest = workspace(self.len());
        rest.copy_from(0, &self.twisted(|i| top - i).coefficients, 0, self.len());
        dispatch!(self.backend, |s| {
            let mut divisor =
                Divisor::new(s, divisor.twisted(|j| degree as isize - j).coefficients);
            for i in (0..quotient.len()).rev() {
                quotient.set(i, divisor.cancel(s, &mut rest, i));
                divisor.square(s);
            }
        });
        let [quotient, remainder] =
            [quotient, rest].map(|p| Self::trimmed(self.backend, &p).twisted(|i| i - top));
        Ok(Division { quotient, remainder })
    }

    /// The extended Euclidean algorithm on `self` and `other`, with right division (Algorithm 7).
    ///
    /// It stops at the first remainder, counting `other` itself, that is zero or has degree below
    /// `stop`. With `stop` = 0, `u ∘ self` = `v ∘ other` is a least common left multiple.
    pub fn extended_euclid_vartime(&self, other: &Self, stop: usize) -> Bezout<M> {
        let (remainder, v) = self.euclid_vartime(other, stop);
        let multiple = &remainder + &v.compose(other);
        // If `self` is zero, any cofactor serves. x keeps u and v coprime.
        let u = multiple
            .divide_right_vartime(self)
            .map_or_else(|_| Self::identity().on(self.backend), |exact| exact.quotient);
        Bezout { remainder, u, v }
    }

    /// The monic greatest common right divisor, or zero if both are zero. Its roots are the roots
    /// that they share.
    pub fn right_gcd_vartime(&self, other: &Self) -> Self {
        let (mut a, mut b) = (self.clone(), other.clone().on(self.backend));
        while let Ok(Division { remainder, .. }) = a.divide_right_vartime(&b) {
            (a, b) = (b, remainder);
        }
        if let Some(degree) = a.degree() {
            let leading = a.coefficient(degree);
            dispatch!(a.backend, |s| a.coefficients.scale(s, leading.inverse_on(s)));
        }
        a
    }

    /// The remainder and v of [`extended_euclid_vartime`](Self::extended_euclid_vartime).
    pub(super) fn euclid_vartime(&self, other: &Self, stop: usize) -> (Self, Self) {
        let [mut r0, mut r1, mut v0, mut v1] =
            [self.clone(), other.clone(), Self::zero(), Self::identity()]
                .map(|p| p.on(self.backend));
        while r1.len() > stop {
            let Division { quotient, remainder } =
                r0.divide_right_vartime(&r1).expect("r1 has a coefficient");
            let v2 = v0 + quotient.compose(&v1);
            (r0, r1, v0, v1) = (r1, remainder, v1, v2);
        }
        (r1, v1)
    }

    /// Raises each coefficient i to the power \[`exponent(i)`\], counted modulo M.
    fn twisted(&self, exponent: impl Fn(isize) -> isize) -> Self {
        let squarings = |i: usize| exponent(i as isize).rem_euclid(M as isize);
        let mut order: Vec<_> = (0..self.len()).map(|i| (squarings(i), i)).collect();
        order.sort_unstable();
        let (mut twisted, mut powers, mut done) = (self.clone(), self.coefficients.clone(), 0);
        for (squarings, i) in order {
            for _ in done..squarings {
                dispatch!(self.backend, |s| powers.square(s));
            }
            done = squarings;
            twisted.coefficients.set(i, powers.get(i));
        }
        twisted
    }
}

/// The coefficients of a divisor, and the inverse of the last.
#[derive(Clone)]
struct Divisor<const M: usize> {
    coefficients: Vector<M>,
    inverse: Wide<M>,
}

impl<const M: usize> Divisor<M> {
    fn new<S: Simd>(s: S, coefficients: Vector<M>) -> Self {
        let inverse = coefficients.get(coefficients.len() - 1).inverse_on(s);
        Self { coefficients, inverse }
    }

    fn square<S: Simd>(&mut self, s: S) {
        self.coefficients.square(s);
        self.inverse = kernel!(s, self.inverse.square_on(s));
    }

    /// Adds to `rest`, from `start` on, the multiple of the divisor that clears the last
    /// coefficient it reaches. Returns the factor.
    fn cancel<S: Simd>(&self, s: S, rest: &mut Vector<M>, start: usize) -> Wide<M> {
        let last = rest.get(start + self.coefficients.len() - 1);
        let factor = kernel!(s, last.mul_on(s, self.inverse));
        add_multiple(s, rest, start, factor, &self.coefficients);
        factor
    }
}

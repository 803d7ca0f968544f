//! Polynomials and lists of points: subspace polynomials, evaluation and interpolation.

use alloc::vec::Vec;

use codekem_gf::wide::{Subspace, Vector, Wide};
use codekem_gf::{Backend, dispatch};

use super::{Error, Polynomial};

/// The rank of a word: the dimension of the span of its elements over GF(2).
pub fn rank<const M: usize>(word: &[Wide<M>]) -> usize {
    dispatch!(Backend::best(), |s| {
        // A block at a time, so that the time is linear in the length.
        let empty = Subspace::span(s, Vector::zeroed(0));
        let add = |span: Subspace<M>, block: &[Wide<M>]| {
            span.extended(s, block.into()).with_capacity(s, word.len().min(M))
        };
        // This module's data is public.
        word.chunks(M).fold(empty, add).dimension().declassify()
    })
}

/// Refuses points that are dependent over GF(2).
pub(super) fn check_independent<const M: usize>(points: &[Wide<M>]) -> Result<(), Error> {
    // Any M + 1 points are dependent.
    let points = &points[..points.len().min(M + 1)];
    let span = dispatch!(Backend::best(), |s| Subspace::span(s, points.into()));
    let dependent = span.generators().iter().position(|residue| residue == Wide::ZERO);
    dependent.map_or(Ok(()), |index| Err(Error::Dependent { index }))
}

fn halves<T>(list: &[T]) -> (&[T], &[T]) {
    list.split_at(list.len() / 2)
}

impl<const M: usize> Polynomial<M> {
    /// The minimal subspace polynomial: the monic polynomial whose roots are exactly the span of
    /// `points` (Algorithm 8). Its degree is their rank; they need not be independent.
    pub fn minimal_subspace_vartime(points: &[Wide<M>]) -> Self {
        match points {
            [] => Self::identity(),
            [point] if *point == Wide::ZERO => Self::identity(),
            [point] => Self::new(&[*point, Wide::ONE]),
            _ => {
                let (a, b) = halves(points);
                let inner = Self::minimal_subspace_vartime(a);
                Self::minimal_subspace_vartime(&inner.evaluate_many(b)).compose(&inner)
            }
        }
    }

    /// The value at each point, from the remainders by the subspace polynomials of each half
    /// (Algorithm 9). [`evaluate_many`](Self::evaluate_many) gives the same values, and is faster.
    pub fn evaluate_by_remainders_vartime(&self, points: &[Wide<M>]) -> Vec<Wide<M>> {
        if points.len() <= 1 || self.is_zero() {
            return self.evaluate_many(points);
        }
        let on_half = |half| {
            let division = self.divide_right_vartime(&Self::minimal_subspace_vartime(half));
            division.expect("the divisor is monic").remainder.evaluate_by_remainders_vartime(half)
        };
        let (a, b) = halves(points);
        [on_half(a), on_half(b)].concat()
    }

    /// The one polynomial of degree below their number that takes `points` to `values`
    /// (Algorithm 10). The points must be independent over GF(2).
    pub fn interpolate_vartime(points: &[Wide<M>], values: &[Wide<M>]) -> Result<Self, Error> {
        Error::check_length(points.len(), values.len())?;
        check_independent(points)?;
        Ok(Self::through_vartime(points, values))
    }

    fn through_vartime(points: &[Wide<M>], values: &[Wide<M>]) -> Self {
        match points {
            [] => Self::zero(),
            [point] => {
                Self::new(&[values[0] * dispatch!(Backend::best(), |s| point.inverse_on(s))])
            }
            _ => {
                // A polynomial that has the right values on one half, and vanishes on the other.
                let part = |points, values, others| {
                    let inner = Self::minimal_subspace_vartime(others);
                    Self::through_vartime(&inner.evaluate_many(points), values).compose(&inner)
                };
                let ((a, b), (on_a, on_b)) = (halves(points), halves(values));
                part(a, on_a, b) + part(b, on_b, a)
            }
        }
    }
}

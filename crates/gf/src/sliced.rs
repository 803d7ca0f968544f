//! Bitsliced vectors over GF(2^m), for lane-by-lane products.
//!
//! Plane i holds bit i of every element, so a product is m² ANDs and XORs on whole registers.
//!
//! ```
//! use codekem_gf::{Backend, Gf, dispatch, sliced::Sliced};
//!
//! let elements = [3, 5, 7].map(Gf::<0x201b>::truncate);
//! let mut inverses = [Gf::ZERO; 3];
//! dispatch!(Backend::best(), |s| {
//!     Sliced::from_elements(s, &elements).inverse(s).to_elements(s, &mut inverses)
//! });
//! assert_eq!(inverses, elements.map(Gf::inverse));
//! ```

use core::ops::{Add, AddAssign, BitAnd, Mul};

use crate::backend::barrier::opaque;
use crate::bits::{Line, parities, transpose};
use crate::{Gf, Register, Simd, kernel, unroll};

/// One register's worth of elements. Its methods are inlined, to build kernels from.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Planes<S: Simd, const P: u32> {
    s: S,
    /// The planes. Those from m on are zero.
    pub planes: [S::Reg; 16],
}

impl<S: Simd, const P: u32> Planes<S, P> {
    const M: usize = Gf::<P>::DEGREE;

    /// The elements whose plane i is `plane(i)`.
    #[inline(always)]
    pub fn from_fn(s: S, mut plane: impl FnMut(usize) -> S::Reg) -> Self {
        let mut planes = [s.zero(); 16];
        for i in 0..Self::M {
            planes[i] = plane(i);
        }
        Self { s, planes }
    }

    /// All zeros.
    #[inline(always)]
    pub fn zero(s: S) -> Self {
        Self { s, planes: [s.zero(); 16] }
    }

    /// Copies the element in each word of `elements` to that word's 64 lanes.
    #[inline(always)]
    pub fn broadcast(s: S, elements: S::Reg) -> Self {
        Self::from_fn(s, |i| elements.bit_mask(i as u32))
    }

    /// `element` in every lane.
    #[inline(always)]
    pub(crate) fn splat(s: S, element: Gf<P>) -> Self {
        Self::broadcast(s, s.splat(u64::from(element.bits())))
    }

    /// The sum of each word's 64 lanes, as an element in that word.
    #[inline(always)]
    pub(crate) fn word_sums(self) -> S::Reg {
        parities(self.s, self.planes)
    }

    /// A one in each lane that is zero.
    #[inline(always)]
    pub(crate) fn zeros(self) -> S::Reg {
        let mut any = self.planes[0];
        for i in 1..Self::M {
            any |= self.planes[i];
        }
        !any
    }

    /// The product with z.
    #[inline(always)]
    pub(crate) fn times_z(self) -> Self {
        let mut product = Self::zero(self.s);
        let overflow = self.planes[Self::M - 1];
        product.planes[0] = overflow;
        for i in 1..Self::M {
            let shifted = self.planes[i - 1];
            product.planes[i] = if P >> i & 1 == 1 { shifted ^ overflow } else { shifted };
        }
        product
    }

    /// The product with the register's worth of `other` numbered `part`.
    #[inline(always)]
    pub(crate) fn times(self, other: &Sliced<P>, part: usize) -> Self {
        if const { S::WORDS != 4 } {
            return other.load(self.s, part) * self;
        }
        // Given the unrolled product, the compiler reorders the sums and runs out of AVX2's
        // registers. A loop of hidden length keeps the order, and reads planes as they are needed.
        let mut product = self & other.planes[Self::M - 1].load(self.s, part);
        for i in (0..opaque(Self::M as u64 - 1) as usize).rev() {
            product = product.times_z() + (self & other.planes[i % 16].load(self.s, part));
        }
        product
    }

    /// The square: Horner's rule in z².
    #[inline(always)]
    pub fn square(self) -> Self {
        let mut square = Self::zero(self.s);
        unroll!(i < Self::M, {
            square = square.times_z().times_z();
            square.planes[0] ^= self.planes[Self::M - 1 - i];
        });
        square
    }
}

impl<S: Simd, const P: u32> Add for Planes<S, P> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl<S: Simd, const P: u32> AddAssign for Planes<S, P> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        for i in 0..Self::M {
            self.planes[i] ^= other.planes[i];
        }
    }
}

/// Keeps the lanes where the register has ones, and clears the others.
impl<S: Simd, const P: u32> BitAnd<S::Reg> for Planes<S, P> {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, keep: S::Reg) -> Self {
        for i in 0..Self::M {
            self.planes[i] &= keep;
        }
        self
    }
}

impl<S: Simd, const P: u32> Mul for Planes<S, P> {
    type Output = Self;

    /// Horner's rule in z, which keeps only m partial sums live.
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let mut product = Self::zero(self.s);
        unroll!(i < Self::M, {
            product = product.times_z() + (self & other.planes[Self::M - 1 - i]);
        });
        product
    }
}

/// 512 elements in memory, laid out the same way for every back end.
#[derive(Clone, Copy, Default)]
pub struct Sliced<const P: u32> {
    /// The planes. Those from m on are ignored.
    pub planes: [Line; 16],
}

impl<const P: u32> Sliced<P> {
    /// All zeros.
    pub const ZERO: Self = Self { planes: [Line::ZERO; 16] };

    /// Slices the elements; the other lanes are zero. Panics if there are more than 512.
    pub fn from_elements<S: Simd>(s: S, elements: &[Gf<P>]) -> Self {
        assert!(elements.len() <= Line::BITS, "a vector has 512 lanes");
        kernel!(s, {
            let mut rows = [[0; 32]; 16];
            for (k, block) in elements.chunks(16).enumerate() {
                for (row, element) in rows.iter_mut().zip(block) {
                    row[k] = element.bits();
                }
            }
            let mut sliced = Self::ZERO;
            for part in 0..Self::parts::<S>(elements.len()) {
                let mut block = Planes::zero(s);
                for i in 0..16 {
                    block.planes[i] = s.load(&rows[i][4 * S::WORDS * part..]);
                }
                transpose(s, &mut block.planes);
                sliced.store(part, block);
            }
            sliced
        })
    }

    /// Writes out the first elements. Panics if more than 512 are asked for.
    pub fn to_elements<S: Simd>(&self, s: S, elements: &mut [Gf<P>]) {
        assert!(elements.len() <= Line::BITS, "a vector has 512 lanes");
        kernel!(s, {
            let mut rows = [[0; 32]; 16];
            for part in 0..Self::parts::<S>(elements.len()) {
                let mut block = self.load(s, part).planes;
                transpose(s, &mut block);
                for i in 0..16 {
                    block[i].store(&mut rows[i][4 * S::WORDS * part..]);
                }
            }
            for (k, block) in elements.chunks_mut(16).enumerate() {
                for (row, element) in rows.iter().zip(block) {
                    *element = Gf::truncate(row[k]);
                }
            }
        })
    }

    /// Multiplies lane by lane.
    pub fn mul_assign<S: Simd>(&mut self, s: S, factor: &Self) {
        self.mul_first(s, factor, Line::BITS);
    }

    /// Adds `term` to every lane.
    #[inline(always)]
    pub fn add_scalar<S: Simd>(&mut self, s: S, term: Gf<P>) {
        let term = Planes::splat(s, term);
        for part in 0..Line::parts::<S>() {
            self.store(part, self.load(s, part) + term);
        }
    }

    /// Squares every lane `count` times.
    pub fn square_repeatedly<S: Simd>(&mut self, s: S, count: usize) {
        kernel!(s, {
            for part in 0..Line::parts::<S>() {
                let mut power = self.load(s, part);
                for _ in 0..count {
                    power = power.square();
                }
                self.store(part, power);
            }
        })
    }

    /// The inverse of each lane, or zero for zero: x^(2^m - 2), by Itoh and Tsujii's chain.
    pub fn inverse<S: Simd>(&self, s: S) -> Self {
        let goal = Gf::<P>::DEGREE - 1;
        // power = x^(2^ones - 1), where `ones` takes on the leading bits of `goal`.
        let mut power = *self;
        for bit in (0..goal.ilog2()).rev() {
            let half = power;
            power.square_repeatedly(s, goal >> bit >> 1);
            power.mul_assign(s, &half);
            if goal >> bit & 1 == 1 {
                power.square_repeatedly(s, 1);
                power.mul_assign(s, self);
            }
        }
        power.square_repeatedly(s, 1);
        power
    }

    /// Inverts every lane of every vector for one inversion and three products each, by
    /// Montgomery's trick. Returns whether any lane was zero, in which case the rest are meaningless.
    /// Panics unless there are as many vectors of `scratch`.
    pub fn invert_all<S: Simd>(s: S, vectors: &mut [Self], scratch: &mut [Self]) -> crate::Mask {
        assert_eq!(vectors.len(), scratch.len(), "each vector needs one of scratch");
        kernel!(s, {
            let mut product = Self::ZERO;
            product.add_scalar(s, Gf::ONE);
            for (before, vector) in scratch.iter_mut().zip(&*vectors) {
                *before = product;
                product.mul_assign(s, vector);
            }
            let mut inverse = product.inverse(s);
            for (before, vector) in scratch.iter_mut().zip(vectors).rev() {
                before.mul_assign(s, &inverse);
                inverse.mul_assign(s, vector);
                *vector = *before;
            }
            !crate::Mask::slices_equal(&product.zeros(s).0, &[0; 8])
        })
    }

    /// The value in each lane of a polynomial, constant term first, by Horner's rule.
    pub fn evaluate<S: Simd>(&self, s: S, polynomial: &[Gf<P>]) -> Self {
        kernel!(s, {
            let mut value = Self::ZERO;
            for (i, &coefficient) in polynomial.iter().rev().enumerate() {
                if i > 0 {
                    value.mul_assign(s, self);
                }
                value.add_scalar(s, coefficient);
            }
            value
        })
    }

    /// A one for each lane that is zero.
    #[inline(always)]
    pub fn zeros<S: Simd>(&self, s: S) -> Line {
        let mut zeros = Line::ZERO;
        for part in 0..Line::parts::<S>() {
            zeros.store(part, self.load(s, part).zeros());
        }
        zeros
    }
}

/// The parts from which the schemes build kernels.
#[doc(hidden)]
impl<const P: u32> Sliced<P> {
    /// How many registers hold the first `lanes` lanes, or all 512.
    #[inline(always)]
    pub fn parts<S: Simd>(lanes: usize) -> usize {
        lanes.min(Line::BITS).div_ceil(64 * S::WORDS)
    }

    /// The register's worth of elements numbered `part`.
    #[inline(always)]
    pub fn load<S: Simd>(&self, s: S, part: usize) -> Planes<S, P> {
        let mut elements = Planes::zero(s);
        for i in 0..Gf::<P>::DEGREE {
            elements.planes[i] = self.planes[i].load(s, part);
        }
        elements
    }

    /// Writes the register's worth of elements numbered `part`.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, part: usize, elements: Planes<S, P>) {
        for i in 0..Gf::<P>::DEGREE {
            self.planes[i].store(part, elements.planes[i]);
        }
    }

    /// Multiplies lane by lane, in only the registers that hold the first `lanes` lanes.
    pub fn mul_first<S: Simd>(&mut self, s: S, factor: &Self, lanes: usize) {
        kernel!(s, {
            for part in 0..Self::parts::<S>(lanes) {
                self.store(part, factor.load(s, part).times(self, part));
            }
        })
    }

    /// Keeps the lanes where `keep` has ones, and clears the others.
    #[inline(always)]
    pub fn retain<S: Simd>(&mut self, s: S, keep: &Line) {
        for part in 0..Line::parts::<S>() {
            self.store(part, self.load(s, part) & keep.load(s, part));
        }
    }
}

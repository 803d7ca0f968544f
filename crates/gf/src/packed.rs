//! Vectors over GF(2^m) held as a plane of low bytes and a plane of high bytes.
//!
//! Multiplying by a scalar is linear over GF(2), so here it is four maps on bytes. That is much
//! quicker than a [`sliced`](crate::sliced) product whenever one factor is the same in every lane.
//!
//! ```
//! use codekem_gf::packed::{PackedSlice, Scaling};
//! use codekem_gf::{Backend, Gf, dispatch};
//!
//! let (x, c) = (Gf::<0x201b>::truncate(1234), Gf::truncate(77));
//! let bytes = &mut [0; 128];
//! let mut vector = PackedSlice::new(bytes);
//! vector.set(0, x);
//! dispatch!(Backend::best(), |s| vector.store(0, Scaling::new(s, c).times(vector.load(s, 0))));
//! assert_eq!(vector.get(0), c * x);
//! ```

use core::ops::{Add, AddAssign};

use crate::backend::MapFamily;
use crate::{Gf, Mask, Register, Simd};

/// As many elements as a register has bytes.
#[derive(Clone, Copy)]
pub struct Packed<S: Simd, const P: u32> {
    /// The low bytes and the high bytes.
    planes: [S::Reg; 2],
}

impl<S: Simd, const P: u32> Packed<S, P> {
    /// All zeros.
    #[inline(always)]
    pub fn zero(s: S) -> Self {
        Self { planes: [s.zero(); 2] }
    }

    /// The element in lane 0.
    #[inline(always)]
    pub(crate) fn first(self) -> Gf<P> {
        let [low, high] = self.planes;
        Gf::truncate(u16::from_le_bytes([low.first() as u8, high.first() as u8]))
    }

    /// Moves each element one lane down, and clears the last.
    #[inline(always)]
    pub(crate) fn shift_down(self) -> Self {
        Self { planes: [self.planes[0].shift_bytes_down(), self.planes[1].shift_bytes_down()] }
    }

    /// `yes` in the lanes where `mask` has ones, and `no` elsewhere.
    #[inline(always)]
    pub(crate) fn select(mask: S::Reg, yes: Self, no: Self) -> Self {
        let ([a, b], [c, d]) = (yes.planes, no.planes);
        Self { planes: [mask.select(a, c), mask.select(b, d)] }
    }
}

impl<S: Simd, const P: u32> Add for Packed<S, P> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { planes: [self.planes[0] ^ other.planes[0], self.planes[1] ^ other.planes[1]] }
    }
}

impl<S: Simd, const P: u32> AddAssign for Packed<S, P> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Multiplication by one scalar, which may be secret.
#[derive(Clone, Copy)]
pub struct Scaling<S: Simd, const P: u32> {
    s: S,
    /// Entry 2i + j takes plane j of a vector to its share of plane i of the product.
    maps: [S::ByteMap; 4],
}

impl<S: Simd, const P: u32> Scaling<S, P> {
    /// The four maps of each z^i. Any scalar's maps are a sum of these.
    const FAMILY: MapFamily = {
        let mut basis = [[0; 4]; 16];
        let m = Gf::<P>::DEGREE;
        let mut k = 0;
        while k < m * m {
            let (i, j) = (k / m, k % m);
            let image = Gf::<P>::truncate(1 << i).mul_vartime(Gf::truncate(1 << j)).bits() as u64;
            basis[i][j / 8] |= (image & 0xff) << (j % 8 * 8);
            basis[i][2 + j / 8] |= (image >> 8) << (j % 8 * 8);
            k += 1;
        }
        MapFamily::new(basis)
    };

    /// Prepares multiplication by `scalar`.
    #[inline(always)]
    pub fn new(s: S, scalar: Gf<P>) -> Self {
        Self { s, maps: s.select_maps(&Self::FAMILY, scalar.bits().to_le_bytes()) }
    }

    /// Prepares multiplication by the element in lane 0, which can then stay in its register.
    #[inline(always)]
    pub(crate) fn by_first(s: S, vector: Packed<S, P>) -> Self {
        let [low, high] = vector.planes;
        Self { s, maps: s.select_maps(&Self::FAMILY, [low.first() as u8, high.first() as u8]) }
    }

    /// Becomes `other` if the condition holds.
    #[inline(always)]
    pub(crate) fn assign_if(&mut self, condition: Mask, other: &Self) {
        condition.copy::<u64>(
            bytemuck::cast_slice(&other.maps),
            bytemuck::cast_slice_mut(&mut self.maps),
        );
    }

    /// The scalar times each lane.
    #[inline(always)]
    pub fn times(&self, vector: Packed<S, P>) -> Packed<S, P> {
        let Self { s, maps } = self;
        let [low, mut high] = vector.planes;
        // A back end that works bit by bit can skip those that the compiler knows to be zero.
        if const { size_of::<S::Operand>() == 8 * S::BYTES } {
            high &= s.splat(((Gf::<P>::ORDER - 1) >> 8) as u8);
        }
        let (low, high) = (s.operand(low), s.operand(high));
        Packed {
            planes: [
                s.apply(&maps[0], &low) ^ s.apply(&maps[1], &high),
                s.apply(&maps[2], &low) ^ s.apply(&maps[3], &high),
            ],
        }
    }
}

/// Elements in the caller's memory. A register's worth can be read or written at any index.
pub struct PackedSlice<'a, const P: u32> {
    planes: [&'a mut [u8]; 2],
}

impl<'a, const P: u32> PackedSlice<'a, P> {
    /// The elements whose low bytes are the first half of `bytes`, and whose high bytes follow.
    /// Panics if their number is odd.
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        assert!(bytes.len().is_multiple_of(2), "an element has two bytes");
        Self { planes: bytes.split_at_mut(bytes.len() / 2).into() }
    }

    /// Element `i`.
    #[inline(always)]
    pub fn get(&self, i: usize) -> Gf<P> {
        Gf::truncate(u16::from_le_bytes([self.planes[0][i], self.planes[1][i]]))
    }

    /// Writes element `i`.
    #[inline(always)]
    pub fn set(&mut self, i: usize, element: Gf<P>) {
        [self.planes[0][i], self.planes[1][i]] = element.bits().to_le_bytes();
    }

    /// The elements from `i` on.
    #[inline(always)]
    pub fn load<S: Simd>(&self, s: S, i: usize) -> Packed<S, P> {
        Packed { planes: [s.load(&self.planes[0][i..]), s.load(&self.planes[1][i..])] }
    }

    /// Writes the elements from `i` on.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, i: usize, elements: Packed<S, P>) {
        elements.planes[0].store(&mut self.planes[0][i..]);
        elements.planes[1].store(&mut self.planes[1][i..]);
    }
}

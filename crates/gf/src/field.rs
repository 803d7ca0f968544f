//! Single elements of GF(2^m) for m up to 16.

use core::fmt;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign};

use crate::ct::Mask;

/// An element of GF(2)\[z\] / `P`, where bit i of `P`, or of an element, is the coefficient of z^i.
///
/// ```
/// use codekem_gf::Gf;
///
/// let x = Gf::<0x201b>::try_from(5u16)?; // z² + 1 in GF(2¹³)
/// assert_eq!(u16::from(x * x), 17);
/// assert_eq!(x * x.inverse(), Gf::ONE);
/// # Ok::<(), codekem_gf::OutOfField>(())
/// ```
///
/// The modulus must be irreducible and of degree 2 to 16; it need not be primitive. Any other fails
/// to compile:
///
/// ```compile_fail
/// let x = codekem_gf::Gf::<0x101>::try_from(1u16); // z⁸ + 1 = (z + 1)⁸
/// ```
///
/// Arithmetic is constant-time. `==`, `Debug` and `try_from` are for public values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Gf<const P: u32>(u16);

impl<const P: u32> Gf<P> {
    /// m, the degree of the modulus.
    pub const DEGREE: usize = {
        assert!(4 <= P && P < 1 << 17, "the modulus must have degree 2 to 16");
        assert!(is_irreducible(P), "the modulus is reducible");
        P.ilog2() as usize
    };
    /// 2^m, the number of elements.
    pub const ORDER: usize = 1 << Self::DEGREE;
    /// The additive identity.
    pub const ZERO: Self = Self::truncate(0);
    /// The multiplicative identity.
    pub const ONE: Self = Self::truncate(1);

    /// The element given by the low m bits of `bits`.
    #[inline(always)]
    pub const fn truncate(bits: u16) -> Self {
        Self(bits & (Self::ORDER - 1) as u16)
    }

    /// The element as an integer below 2^m.
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The element whose m bits are these in reverse order.
    ///
    /// ```
    /// let x = codekem_gf::Gf::<0x13>::truncate(0b0011);
    /// assert_eq!(x.reverse_bits().bits(), 0b1100);
    /// ```
    #[inline(always)]
    pub const fn reverse_bits(self) -> Self {
        Self(self.0.reverse_bits() >> (16 - Self::DEGREE))
    }

    /// Whether this is zero.
    #[inline(always)]
    pub fn is_zero(self) -> Mask {
        Mask::zero(self.0.into())
    }

    /// `yes` if the condition holds, and otherwise `no`.
    #[inline(always)]
    pub fn select(condition: Mask, yes: Self, no: Self) -> Self {
        Self(condition.select(yes.0, no.0))
    }

    /// The square.
    #[inline]
    pub fn square(self) -> Self {
        self * self
    }

    /// The power with a public exponent. Zero to the power zero is one.
    pub fn pow(self, exponent: u32) -> Self {
        (0..u32::BITS - exponent.leading_zeros()).rev().fold(Self::ONE, |power, i| {
            if exponent >> i & 1 == 1 { power.square() * self } else { power.square() }
        })
    }

    /// The inverse, or zero for zero.
    pub fn inverse(self) -> Self {
        self.pow(Self::ORDER as u32 - 2)
    }

    /// The product of public elements, for tables built at compile time.
    pub const fn mul_vartime(self, other: Self) -> Self {
        let (mut product, mut term, mut rest) = (0, self.0 as u32, other.0);
        while rest != 0 {
            if rest & 1 == 1 {
                product ^= term;
            }
            term <<= 1;
            if term >= Self::ORDER as u32 {
                term ^= P;
            }
            rest >>= 1;
        }
        Self(product as u16)
    }

    /// The power of a public element, for tables built at compile time.
    pub const fn pow_vartime(self, mut exponent: usize) -> Self {
        let (mut power, mut square) = (Self::ONE, self);
        while exponent != 0 {
            if exponent & 1 == 1 {
                power = power.mul_vartime(square);
            }
            square = square.mul_vartime(square);
            exponent >>= 1;
        }
        power
    }
}

/// Trial division by every polynomial of at most half the degree.
const fn is_irreducible(modulus: u32) -> bool {
    let mut divisor = 2u32;
    while 2 * divisor.ilog2() <= modulus.ilog2() {
        let mut rest = modulus;
        while rest >> divisor.ilog2() != 0 {
            rest ^= divisor << (rest.ilog2() - divisor.ilog2());
        }
        if rest == 0 {
            return false;
        }
        divisor += 1;
    }
    true
}

impl<const P: u32> Default for Gf<P> {
    #[inline(always)]
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const P: u32> Add for Gf<P> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl<const P: u32> Mul for Gf<P> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let (a, b, m) = (u64::from(self.0), u64::from(other.0), Self::DEGREE as u32);
        let mut product = 0;
        for i in (0..m).rev() {
            let overflow = Mask::bit(product, m - 1).word() & u64::from(P);
            product = product << 1 ^ overflow ^ (Mask::bit(b, i).word() & a);
        }
        Self(product as u16)
    }
}

impl<const P: u32> AddAssign for Gf<P> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const P: u32> MulAssign for Gf<P> {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl<const P: u32> Sum for Gf<P> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<const P: u32> Product for Gf<P> {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

impl<const P: u32> From<Gf<P>> for u16 {
    #[inline(always)]
    fn from(element: Gf<P>) -> u16 {
        element.0
    }
}

impl<const P: u32> TryFrom<u16> for Gf<P> {
    type Error = OutOfField;

    fn try_from(value: u16) -> Result<Self, OutOfField> {
        if usize::from(value) < Self::ORDER {
            Ok(Self(value))
        } else {
            Err(OutOfField { value, degree: Self::DEGREE })
        }
    }
}

impl<const P: u32> fmt::Debug for Gf<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gf({:#x})", self.0)
    }
}

/// An integer is too large to be an element of the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfField {
    value: u16,
    degree: usize,
}

impl fmt::Display for OutOfField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, degree } = self;
        write!(f, "{value} is not an element of GF(2^{degree}): it has more than {degree} bits")
    }
}

impl core::error::Error for OutOfField {}

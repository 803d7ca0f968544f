//! Vectors over GF(256), an element in each byte. No table is indexed by an element.

use codekem_gf::backend::MapFamily;
use codekem_gf::{Gf, Mask, Register, Simd, kernel};

pub(super) type Element = Gf<0x11b>;

/// The generator of the multiplicative group.
pub(super) const ALPHA: Element = Element::truncate(3);
const Z: Element = Element::truncate(2);

/// The linear map that sends bit j to `first`·`ratio`ʲ, as a back end takes it.
const fn geometric(first: Element, ratio: Element) -> u64 {
    let (mut images, mut j) = ([0; 8], 0);
    while j < 8 {
        images[j] = first.mul_vartime(ratio.pow_vartime(j)).bits() as u8;
        j += 1;
    }
    u64::from_le_bytes(images)
}

/// A way to write elements as bytes.
pub(crate) struct Basis(u64);

impl Basis {
    /// The powers of z, modulo z⁸ + z⁴ + z³ + z + 1, in which α is z + 1.
    pub const POWERS_OF_Z: Self = Self(geometric(Element::ONE, Z));
    /// The powers of α, whose minimal polynomial is z⁸ + z⁴ + z³ + z² + 1.
    pub const POWERS_OF_ALPHA: Self = Self(geometric(Element::ONE, ALPHA));

    /// Turns bytes into elements, or back: substituting z or z + 1 for z undoes itself.
    pub(super) fn convert<S: Simd>(&self, s: S, symbols: &mut [u8]) {
        kernel!(s, {
            let map = Linear::new(s, self.0);
            for symbols in symbols.chunks_exact_mut(S::BYTES) {
                map.apply(s.load(symbols)).store(symbols);
            }
        })
    }
}

/// A map on elements that is linear over GF(2).
#[derive(Clone, Copy)]
pub(super) struct Linear<S: Simd> {
    s: S,
    map: S::ByteMap,
}

/// Multiplication by each zⁱ. Any scalar's map is a sum of these.
static SCALINGS: MapFamily = {
    let (mut basis, mut i) = ([[0; 4]; 16], 0);
    while i < 8 {
        basis[i][0] = geometric(Z.pow_vartime(i), Z);
        i += 1;
    }
    MapFamily::new(basis)
};

impl<S: Simd> Linear<S> {
    #[inline(always)]
    fn new(s: S, images: u64) -> Self {
        Self { s, map: s.byte_maps([images, 0, 0, 0])[0] }
    }

    /// Multiplication by a secret scalar.
    #[inline(always)]
    pub fn scaling(s: S, scalar: u8) -> Self {
        Self { s, map: s.select_maps(&SCALINGS, [scalar, 0])[0] }
    }

    #[inline(always)]
    pub fn apply(&self, elements: S::Reg) -> S::Reg {
        self.s.apply(&self.map, &self.s.operand(elements))
    }

    /// Becomes `other` if the condition holds.
    #[inline(always)]
    pub fn assign_if(&mut self, condition: Mask, other: &Self) {
        condition.copy::<u64>(
            bytemuck::cast_slice(core::slice::from_ref(&other.map)),
            bytemuck::cast_slice_mut(core::slice::from_mut(&mut self.map)),
        );
    }
}

/// A vector that fills whole registers on every back end.
pub(super) type Vector = [u8; 64];

/// The sum of `scalar`·`row` over the terms. The entries from `len` on are meaningless.
pub(super) fn combination<'a, S: Simd>(
    s: S,
    len: usize,
    terms: impl Iterator<Item = (u8, &'a [u8])>,
) -> Vector {
    kernel!(s, {
        let mut sum: Vector = [0; _];
        for (scalar, row) in terms {
            let scaling = Linear::scaling(s, scalar);
            for i in (0..size_of::<Vector>()).step_by(S::BYTES).take_while(|&i| i < len) {
                (s.load(&sum[i..]) ^ scaling.apply(s.load(&row[i..]))).store(&mut sum[i..]);
            }
        }
        sum
    })
}

/// The quotient in each lane, or zero where the denominator is zero.
#[inline(always)]
pub(super) fn quotients<S: Simd>(s: S, numerators: S::Reg, denominators: S::Reg) -> S::Reg {
    let times_z = Linear::new(s, const { geometric(Z, Z) });
    let square = Linear::new(s, const { geometric(Element::ONE, Z.pow_vartime(2)) });
    // The inverse of d is d²·d⁴⋯d¹²⁸.
    let (mut quotient, mut power) = (numerators, denominators);
    for _ in 1..8 {
        power = square.apply(power);
        let mut product = s.zero();
        for bit in 0..8 {
            let bit = s.splat(1u8 << bit);
            product ^= (power & bit).equal::<u8>(bit) & quotient;
            quotient = times_z.apply(quotient);
        }
        quotient = product;
    }
    quotient
}

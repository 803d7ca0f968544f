//! The NEON back end, with PMULL. Linear maps on bytes are two nibble look-ups inside registers.

use core::arch::aarch64::*;

use bytemuck::{Pod, cast};

use super::family::MapFamily;
use super::nibbles::{NibbleTables, TABLE_TERMS};
use super::simd::sealed::Raw;
use super::simd::{Carryless, Lane, Register, Simd, bit_number};

// Rust's feature `aes` covers PMULL, and implies NEON.
token!(Neon, Quad, "aes");

impl Simd for Neon {
    type Reg = Quad;
    type ByteMap = NibbleTables;
    /// The low and the high nibbles.
    type Operand = [Quad; 2];

    #[inline(always)]
    fn byte_maps(self, images: [u64; 4]) -> [NibbleTables; 4] {
        let mut maps = [NibbleTables::default(); 4];
        for k in 0..4 {
            for half in 0..2 {
                let mut table = self.zero();
                for term in &TABLE_TERMS {
                    table ^= self.splat(images[k]).look_up(self.load(&term[16 * half..]));
                }
                maps[k][half] = table.lanes();
            }
        }
        maps
    }

    #[inline(always)]
    fn operand(self, bytes: Quad) -> [Quad; 2] {
        [bytes & self.splat(0x0fu8), Quad::new(proven!(vshrq_n_u8::<4>(bytes.lanes())))]
    }

    #[inline(always)]
    fn apply(self, map: &NibbleTables, nibbles: &[Quad; 2]) -> Quad {
        self.load(&map[0]).look_up(nibbles[0]) ^ self.load(&map[1]).look_up(nibbles[1])
    }

    #[inline(always)]
    fn select_maps(self, family: &MapFamily, selector: [u8; 2]) -> [NibbleTables; 4] {
        let selector = self.splat(u64::from(u16::from_le_bytes(selector)));
        let mut sums = [self.zero(); 2];
        for (i, row) in family.basis.iter().enumerate() {
            let mask = selector.bit_mask(i as u32);
            sums[0] ^= mask & self.load(&row[..2]);
            sums[1] ^= mask & self.load(&row[2..]);
        }
        self.byte_maps(cast([sums[0].0, sums[1].0]))
    }
}

impl Carryless<Quad> for Neon {
    #[inline(always)]
    fn carryless(self, a: Quad, b: Quad) -> [Quad; 2] {
        let odd = proven!(vmull_high_p64(a.lanes(), b.lanes()));
        [Quad::new(self.carryless_first(a, b)), Quad::new(odd)]
    }

    #[inline(always)]
    fn carryless_first(self, a: Quad, b: Quad) -> [u64; 2] {
        cast(proven!(vmull_p64(a.first(), b.first())))
    }
}

#[derive(Clone, Copy)]
pub struct Quad(uint64x2_t);

operators!(Quad, |a, b|
    & Quad(proven!(vandq_u64(a.0, b.0))),
    | Quad(proven!(vorrq_u64(a.0, b.0))),
    ^ Quad(proven!(veorq_u64(a.0, b.0))),
    ! Quad::new(proven!(vmvnq_u8(a.lanes()))),
    << Quad(proven!(vshlq_u64(a.0, vdupq_n_s64(i64::from(b.min(64)))))),
    >> Quad(proven!(vshlq_u64(a.0, vdupq_n_s64(-i64::from(b.min(64)))))),
);

impl Quad {
    /// The instructions that any token of this register must list.
    #[target_feature(enable = "neon")]
    pub(super) fn needs() {}

    /// NEON has a type for each lane width. This and [`lanes`](Self::lanes) move no bits.
    #[inline(always)]
    fn new<V: Pod>(lanes: V) -> Self {
        Self(cast(lanes))
    }

    #[inline(always)]
    fn lanes<V: Pod>(self) -> V {
        cast(self.0)
    }

    /// Hides that each lane is all ones or all zeros, so that the compiler cannot branch on it.
    #[inline(always)]
    fn opaque(mut self) -> Self {
        // SAFETY: the assembly is a comment.
        unsafe {
            core::arch::asm!(
                "/* {0:v} */",
                inout(vreg) self.0,
                options(pure, nomem, nostack, preserves_flags)
            );
        }
        self
    }

    /// Indexes the bytes of `self`, giving zero from 16 up. This is a shuffle, not an address.
    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        Self::new(proven!(vqtbl1q_u8(self.lanes(), indices.lanes())))
    }
}

impl Raw for Quad {
    const COUNT: usize = 32;

    #[inline(always)]
    unsafe fn splat<T: Lane>(lane: T) -> Quad {
        let lane: u64 = lane.into();
        proven!(match T::BITS {
            8 => Quad::new(vdupq_n_u8(lane as u8)),
            16 => Quad::new(vdupq_n_u16(lane as u16)),
            32 => Quad::new(vdupq_n_u32(lane as u32)),
            _ => Quad::new(vdupq_n_u64(lane)),
        })
    }

    #[inline(always)]
    unsafe fn load<T: Lane>(lanes: &[T]) -> Quad {
        Quad(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&lanes[..16 / size_of::<T>()])))
    }
}

impl Register for Quad {
    #[inline(always)]
    fn store<T: Lane>(self, lanes: &mut [T]) {
        bytemuck::cast_slice_mut(&mut lanes[..16 / size_of::<T>()])
            .copy_from_slice(bytemuck::bytes_of(&self.0));
    }

    #[inline(always)]
    fn first(self) -> u64 {
        proven!(vgetq_lane_u64::<0>(self.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(proven!(vsubq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn equal<T: Lane>(self, other: Self) -> Self {
        proven!(match T::BITS {
            8 => Self::new(vceqq_u8(self.lanes(), other.lanes())),
            16 => Self::new(vceqq_u16(self.lanes(), other.lanes())),
            32 => Self::new(vceqq_u32(self.lanes(), other.lanes())),
            _ => Self::new(vceqq_u64(self.0, other.0)),
        })
        .opaque()
    }

    #[inline(always)]
    fn bit_mask(self, i: u32) -> Self {
        Self(proven!(vtstq_u64(self.0, vdupq_n_u64(1 << bit_number(i))))).opaque()
    }

    #[inline(always)]
    fn min_max<T: Lane>(self, other: Self) -> (Self, Self) {
        macro_rules! both {
            ($min:ident, $max:ident) => {{
                let (a, b) = (self.lanes(), other.lanes());
                proven!((Self::new($min(a, b)), Self::new($max(a, b))))
            }};
        }
        match T::BITS {
            8 => both!(vminq_s8, vmaxq_s8),
            16 => both!(vminq_s16, vmaxq_s16),
            32 => both!(vminq_s32, vmaxq_s32),
            _ => {
                let swap = Self(proven!(vcgtq_s64(self.lanes(), other.lanes()))).opaque();
                (swap.select(other, self), swap.select(self, other))
            }
        }
    }

    #[inline(always)]
    fn exchange(self, distance: usize) -> Self {
        let bytes = Self::new::<[u8; 16]>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        self.look_up(bytes ^ Self::new(proven!(vdupq_n_u8(4 * (distance % 4) as u8))))
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> (Self, Self) {
        proven!((Self(vuzp1q_u64(self.0, other.0)), Self(vuzp2q_u64(self.0, other.0))))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        self.unzip(other)
    }

    #[inline(always)]
    fn shift_bytes_down(self) -> Self {
        Self::new(proven!(vextq_u8::<1>(self.lanes(), vdupq_n_u8(0))))
    }

    #[inline(always)]
    fn transpose_pairs(self, other: Self) -> [Self; 2] {
        self.unzip(other).into()
    }

    #[inline(always)]
    fn slide_up(self, below: Self) -> Self {
        Self(proven!(vextq_u64::<1>(below.0, self.0)))
    }
}

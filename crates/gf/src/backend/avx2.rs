//! The AVX2 back end. Linear maps on bytes are two nibble look-ups inside registers.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::family::MapFamily;
use super::nibbles::{NibbleTables, TABLE_TERMS};
use super::portable::product;
use super::simd::sealed::Raw;
use super::simd::{Carryless, Lane, Register, Simd, bit_number};

token!(Avx2, Ymm, "avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq");

impl Simd for Avx2 {
    type Reg = Ymm;
    type ByteMap = NibbleTables;
    /// The low and the high nibbles.
    type Operand = [Ymm; 2];

    #[inline(always)]
    fn byte_maps(self, images: [u64; 4]) -> [NibbleTables; 4] {
        let mut maps = [NibbleTables::default(); 4];
        for k in 0..4 {
            let mut tables = self.zero();
            for term in &TABLE_TERMS {
                tables ^= self.splat(images[k]).look_up(self.load(term));
            }
            tables.store(maps[k].as_flattened_mut());
        }
        maps
    }

    #[inline(always)]
    fn operand(self, bytes: Ymm) -> [Ymm; 2] {
        let nibble = self.splat(0x0fu8);
        [bytes & nibble, (bytes >> 4) & nibble]
    }

    #[inline(always)]
    fn apply(self, map: &NibbleTables, nibbles: &[Ymm; 2]) -> Ymm {
        let mut sum = self.zero();
        for half in 0..2 {
            let table = Ymm(proven!(_mm256_broadcastsi128_si256(cast(map[half]))));
            sum ^= table.look_up(nibbles[half]);
        }
        sum
    }

    #[inline(always)]
    fn select_maps(self, family: &MapFamily, selector: [u8; 2]) -> [NibbleTables; 4] {
        let selector = self.splat(u16::from_le_bytes(selector));
        let mut sum = self.zero();
        for (i, row) in family.basis.iter().enumerate() {
            let bit = self.splat(1u16 << i);
            sum ^= (selector & bit).equal::<u16>(bit) & self.load(row);
        }
        self.byte_maps(cast(sum.0))
    }
}

impl Avx2 {
    /// [`Carryless::carryless`] on the low (0) or the high (1) half of the registers.
    #[inline(always)]
    fn half_products(self, a: Ymm, b: Ymm, half: usize) -> [__m128i; 2] {
        let (a, b) = (cast::<_, [__m128i; 2]>(a.0)[half], cast::<_, [__m128i; 2]>(b.0)[half]);
        if cfg!(feature = "clmul") {
            proven!([_mm_clmulepi64_si128::<0x00>(a, b), _mm_clmulepi64_si128::<0x11>(a, b)])
        } else {
            let [a, b]: [[u64; 2]; 2] = cast([a, b]);
            cast([product(a[0], b[0]), product(a[1], b[1])])
        }
    }
}

impl Carryless<Ymm> for Avx2 {
    const NATIVE: bool = cfg!(feature = "clmul");

    #[inline(always)]
    fn carryless(self, a: Ymm, b: Ymm) -> [Ymm; 2] {
        let (low, high) = (self.half_products(a, b, 0), self.half_products(a, b, 1));
        proven!([Ymm(_mm256_set_m128i(high[0], low[0])), Ymm(_mm256_set_m128i(high[1], low[1]))])
    }

    #[inline(always)]
    fn carryless_first(self, a: Ymm, b: Ymm) -> [u64; 2] {
        if cfg!(feature = "clmul") {
            cast(self.half_products(a, b, 0)[0])
        } else {
            product(a.first(), b.first())
        }
    }
}

/// The 256-bit register. It uses AVX2 alone, so tokens with other extensions can share it.
#[derive(Clone, Copy)]
pub struct Ymm(pub(super) __m256i);

operators!(Ymm, |a, b|
    & Ymm(proven!(_mm256_and_si256(a.0, b.0))),
    | Ymm(proven!(_mm256_or_si256(a.0, b.0))),
    ^ Ymm(proven!(_mm256_xor_si256(a.0, b.0))),
    ! a ^ Ymm(proven!(_mm256_set1_epi8(-1))),
    << Ymm(proven!(_mm256_sll_epi64(a.0, _mm_cvtsi32_si128(b as i32)))),
    >> Ymm(proven!(_mm256_srl_epi64(a.0, _mm_cvtsi32_si128(b as i32)))),
);

impl Ymm {
    /// The instructions that any token of this register must list.
    #[target_feature(enable = "avx2")]
    pub(super) fn needs() {}

    /// Indexes the bytes of each half of `self`. This is a register shuffle, not an address.
    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        Self(proven!(_mm256_shuffle_epi8(self.0, indices.0)))
    }
}

impl Raw for Ymm {
    const COUNT: usize = 16;

    #[inline(always)]
    unsafe fn splat<T: Lane>(lane: T) -> Ymm {
        let lane: u64 = lane.into();
        Ymm(proven!(match T::BITS {
            8 => _mm256_set1_epi8(lane as i8),
            16 => _mm256_set1_epi16(lane as i16),
            32 => _mm256_set1_epi32(lane as i32),
            _ => _mm256_set1_epi64x(lane as i64),
        }))
    }

    #[inline(always)]
    unsafe fn load<T: Lane>(lanes: &[T]) -> Ymm {
        let lanes = &lanes[..32 / size_of::<T>()];
        // SAFETY: the caller vouches for AVX2, and `lanes` is 32 readable bytes.
        Ymm(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }
}

impl Register for Ymm {
    #[inline(always)]
    fn store<T: Lane>(self, lanes: &mut [T]) {
        let lanes = &mut lanes[..32 / size_of::<T>()];
        // SAFETY: the register proves AVX2, and `lanes` is 32 writable bytes of plain integers.
        unsafe { _mm256_storeu_si256(lanes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn first(self) -> u64 {
        proven!(_mm256_extract_epi64::<0>(self.0)) as u64
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(proven!(_mm256_sub_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn equal<T: Lane>(self, other: Self) -> Self {
        Self(proven!(match T::BITS {
            8 => _mm256_cmpeq_epi8(self.0, other.0),
            16 => _mm256_cmpeq_epi16(self.0, other.0),
            32 => _mm256_cmpeq_epi32(self.0, other.0),
            _ => _mm256_cmpeq_epi64(self.0, other.0),
        }))
    }

    #[inline(always)]
    fn bit_mask(self, i: u32) -> Self {
        let bit = Self(proven!(_mm256_set1_epi64x(1 << bit_number(i))));
        (self & bit).equal::<u64>(bit)
    }

    #[inline(always)]
    fn min_max<T: Lane>(self, other: Self) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        let (min, max) = proven!(match T::BITS {
            8 => (_mm256_min_epi8(a, b), _mm256_max_epi8(a, b)),
            16 => (_mm256_min_epi16(a, b), _mm256_max_epi16(a, b)),
            32 => (_mm256_min_epi32(a, b), _mm256_max_epi32(a, b)),
            _ => {
                let swap = _mm256_cmpgt_epi64(a, b);
                (_mm256_blendv_epi8(a, b, swap), _mm256_blendv_epi8(b, a, swap))
            }
        });
        (Self(min), Self(max))
    }

    #[inline(always)]
    fn exchange(self, distance: usize) -> Self {
        let lanes = proven!(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        let sources = Self(lanes) ^ Self(proven!(_mm256_set1_epi32(distance as i32)));
        Self(proven!(_mm256_permutevar8x32_epi32(self.0, sources.0)))
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> (Self, Self) {
        let low = proven!(_mm256_permute2x128_si256::<0x20>(self.0, other.0));
        let high = proven!(_mm256_permute2x128_si256::<0x31>(self.0, other.0));
        proven!((Self(_mm256_unpacklo_epi64(low, high)), Self(_mm256_unpackhi_epi64(low, high))))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        let even = proven!(_mm256_unpacklo_epi64(self.0, other.0));
        let odd = proven!(_mm256_unpackhi_epi64(self.0, other.0));
        (
            Self(proven!(_mm256_permute2x128_si256::<0x20>(even, odd))),
            Self(proven!(_mm256_permute2x128_si256::<0x31>(even, odd))),
        )
    }

    #[inline(always)]
    fn shift_bytes_down(self) -> Self {
        let high = proven!(_mm256_permute2x128_si256::<0x81>(self.0, self.0));
        Self(proven!(_mm256_alignr_epi8::<1>(high, self.0)))
    }

    #[inline(always)]
    fn transpose_pairs(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        proven!([Self(_mm256_unpacklo_epi64(a, b)), Self(_mm256_unpackhi_epi64(a, b))])
    }

    #[inline(always)]
    fn slide_up(self, below: Self) -> Self {
        let middle = proven!(_mm256_permute2x128_si256::<0x21>(below.0, self.0));
        Self(proven!(_mm256_alignr_epi8::<8>(self.0, middle)))
    }
}

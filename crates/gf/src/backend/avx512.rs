//! The AVX-512 back end. A linear map on bytes is one GFNI instruction.

use core::arch::x86_64::*;

use super::family::MapFamily;
use super::simd::sealed::Raw;
use super::simd::{Carryless, Lane, Register, Simd, bit_number};

token! {
    Avx512, Zmm, "avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq", "gfni", "vpclmulqdq",
    "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi",
}

impl Simd for Avx512 {
    type Reg = Zmm;
    /// GFNI's matrix: byte 7 - i is the row that gives output bit i.
    type ByteMap = u64;
    type Operand = Zmm;

    #[inline(always)]
    fn byte_maps(self, images: [u64; 4]) -> [u64; 4] {
        // Read as a GFNI matrix, the reversed images are the map's transpose. Applying that to the
        // unit vectors, last first, gives the map's rows in GFNI's order.
        let reverse = [[0x0001_0203_0405_0607u64, 0x0809_0a0b_0c0d_0e0f]; 2];
        let transpose =
            proven!(_mm256_shuffle_epi8(bytemuck::cast(images), bytemuck::cast(reverse)));
        let units = proven!(_mm256_set1_epi64x(0x0102_0408_1020_4080));
        bytemuck::cast(proven!(_mm256_gf2p8affine_epi64_epi8::<0>(units, transpose)))
    }

    #[inline(always)]
    fn operand(self, bytes: Zmm) -> Zmm {
        bytes
    }

    #[inline(always)]
    fn apply(self, map: &u64, bytes: &Zmm) -> Zmm {
        Zmm(proven!(_mm512_gf2p8affine_epi64_epi8::<0>(bytes.0, self.splat(*map).0)))
    }

    #[inline(always)]
    fn select_maps(self, family: &MapFamily, selector: [u8; 2]) -> [u64; 4] {
        let mut maps = [0; 4];
        for (map, shares) in maps.iter_mut().zip(&family.rows) {
            // Each word computes one byte of the map, eight times over.
            let mut rows = self.zero();
            for half in 0..2 {
                let (bytes, matrices) = (self.splat(selector[half]), self.load(&shares[half].0));
                rows ^= Zmm(proven!(_mm512_gf2p8affine_epi64_epi8::<0>(bytes.0, matrices.0)));
            }
            let one_from_each_word = self.splat(0x3830_2820_1810_0800u64);
            *map = Zmm(proven!(_mm512_permutexvar_epi8(one_from_each_word.0, rows.0))).first();
        }
        maps
    }
}

impl Carryless<Zmm> for Avx512 {
    #[inline(always)]
    fn carryless(self, a: Zmm, b: Zmm) -> [Zmm; 2] {
        proven!([
            Zmm(_mm512_clmulepi64_epi128::<0x00>(a.0, b.0)),
            Zmm(_mm512_clmulepi64_epi128::<0x11>(a.0, b.0))
        ])
    }

    #[inline(always)]
    fn carryless_first(self, a: Zmm, b: Zmm) -> [u64; 2] {
        let (a, b) = proven!((_mm512_castsi512_si128(a.0), _mm512_castsi512_si128(b.0)));
        bytemuck::cast(proven!(_mm_clmulepi64_si128::<0x00>(a, b)))
    }
}

#[derive(Clone, Copy)]
pub struct Zmm(pub(super) __m512i);

operators!(Zmm, |a, b|
    & Zmm(proven!(_mm512_and_si512(a.0, b.0))),
    | Zmm(proven!(_mm512_or_si512(a.0, b.0))),
    ^ Zmm(proven!(_mm512_xor_si512(a.0, b.0))),
    ! a ^ Zmm(proven!(_mm512_set1_epi8(-1))),
    << Zmm(proven!(_mm512_sll_epi64(a.0, _mm_cvtsi32_si128(b as i32)))),
    >> Zmm(proven!(_mm512_srl_epi64(a.0, _mm_cvtsi32_si128(b as i32)))),
);

impl Zmm {
    /// The instructions that any token of this register must list.
    #[target_feature(enable = "avx512f,avx512bw,avx512dq")]
    pub(super) fn needs() {}

    /// Hides that each lane is all ones or all zeros. The compiler would otherwise put the
    /// condition in a mask register, and load from memory only the lanes for which it holds.
    #[inline(always)]
    fn opaque(self) -> Self {
        #[target_feature(enable = "avx512f")]
        #[inline]
        fn hide(mut lanes: __m512i) -> __m512i {
            // SAFETY: the assembly is a comment.
            unsafe {
                core::arch::asm!(
                    "/* {0} */",
                    inout(zmm_reg) lanes,
                    options(pure, nomem, nostack, preserves_flags)
                );
            }
            lanes
        }
        // MemorySanitizer objects to any secret that enters assembly.
        if cfg!(codekem_msan) { self } else { Self(proven!(hide(self.0))) }
    }

    /// The words of `self` followed by `other`, at the given places.
    #[inline(always)]
    fn pick(self, other: Self, places: [u64; 8]) -> Self {
        Self(proven!(_mm512_permutex2var_epi64(self.0, bytemuck::cast(places), other.0)))
    }
}

impl Raw for Zmm {
    const COUNT: usize = 32;

    #[inline(always)]
    unsafe fn splat<T: Lane>(lane: T) -> Zmm {
        let lane: u64 = lane.into();
        Zmm(proven!(match T::BITS {
            8 => _mm512_set1_epi8(lane as i8),
            16 => _mm512_set1_epi16(lane as i16),
            32 => _mm512_set1_epi32(lane as i32),
            _ => _mm512_set1_epi64(lane as i64),
        }))
    }

    #[inline(always)]
    unsafe fn load<T: Lane>(lanes: &[T]) -> Zmm {
        let lanes = &lanes[..64 / size_of::<T>()];
        // SAFETY: the caller vouches for AVX-512, and `lanes` is 64 readable bytes.
        Zmm(unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) })
    }
}

impl Register for Zmm {
    #[inline(always)]
    fn store<T: Lane>(self, lanes: &mut [T]) {
        let lanes = &mut lanes[..64 / size_of::<T>()];
        // SAFETY: the register proves AVX-512, and `lanes` is 64 writable bytes of plain integers.
        unsafe { _mm512_storeu_si512(lanes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn first(self) -> u64 {
        proven!(_mm_cvtsi128_si64(_mm512_castsi512_si128(self.0))) as u64
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(proven!(_mm512_sub_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn equal<T: Lane>(self, other: Self) -> Self {
        Self(proven!(match T::BITS {
            8 => _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)),
            16 => _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0)),
            32 => _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(self.0, other.0)),
            _ => _mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0)),
        }))
        .opaque()
    }

    #[inline(always)]
    fn bit_mask(self, i: u32) -> Self {
        Self(proven!(_mm512_srai_epi64::<63>((self << (63 - bit_number(i))).0))).opaque()
    }

    #[inline(always)]
    fn min_max<T: Lane>(self, other: Self) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        let (min, max) = proven!(match T::BITS {
            8 => (_mm512_min_epi8(a, b), _mm512_max_epi8(a, b)),
            16 => (_mm512_min_epi16(a, b), _mm512_max_epi16(a, b)),
            32 => (_mm512_min_epi32(a, b), _mm512_max_epi32(a, b)),
            _ => (_mm512_min_epi64(a, b), _mm512_max_epi64(a, b)),
        });
        (Self(min), Self(max))
    }

    #[inline(always)]
    fn exchange(self, distance: usize) -> Self {
        let lanes =
            proven!(_mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
        let sources = Self(lanes) ^ Self(proven!(_mm512_set1_epi32(distance as i32)));
        Self(proven!(_mm512_permutexvar_epi32(sources.0, self.0)))
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> (Self, Self) {
        (
            self.pick(other, [0, 2, 4, 6, 8, 10, 12, 14]),
            self.pick(other, [1, 3, 5, 7, 9, 11, 13, 15]),
        )
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        (
            self.pick(other, [0, 8, 1, 9, 2, 10, 3, 11]),
            self.pick(other, [4, 12, 5, 13, 6, 14, 7, 15]),
        )
    }

    #[inline(always)]
    fn shift_bytes_down(self) -> Self {
        let next = proven!(_mm512_alignr_epi64::<2>(_mm512_setzero_si512(), self.0));
        Self(proven!(_mm512_alignr_epi8::<1>(next, self.0)))
    }

    #[inline(always)]
    fn transpose_pairs(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        proven!([Self(_mm512_unpacklo_epi64(a, b)), Self(_mm512_unpackhi_epi64(a, b))])
    }

    #[inline(always)]
    fn slide_up(self, below: Self) -> Self {
        Self(proven!(_mm512_alignr_epi64::<7>(self.0, below.0)))
    }
}

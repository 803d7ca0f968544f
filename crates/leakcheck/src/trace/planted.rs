//! A leak of each kind that a trace must show, the variable-time root finders, and the wrong back
//! end.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;
use std::hint::black_box;

use codekem::Backend;
use codekem::rootfind::Method;
use codekem_gf::backend::TABLE;
use codekem_gf::{Register, Simd, dispatch, kernel};

use super::Tracer;
use super::origin::TELLTALES;
use crate::probe::Probe;
use crate::scenarios::roots;

fn masked_load(secret: u64) {
    #[target_feature(enable = "avx512f")]
    fn load(mask: u16) {
        // SAFETY: it reads at most the 64 bytes given.
        unsafe {
            asm!(
                "vmovdqu32 {loaded} {{{mask}}} {{z}}, [{from}]",
                loaded = out(zmm_reg) _, mask = in(kreg) mask, from = in(reg) &[0u32; 16],
            );
        }
    }
    // SAFETY: the caller has detected AVX-512.
    unsafe { load(secret as u16) }
}

fn gather(secret: u64) {
    #[target_feature(enable = "avx512f")]
    fn load(last: i32) {
        let indices =
            _mm512_set_epi32(black_box(last), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        // SAFETY: every index is below 4.
        black_box(unsafe { _mm512_i32gather_epi32::<4>(indices, black_box(&[0; 4]).as_ptr()) });
    }
    // SAFETY: the caller has detected AVX-512.
    unsafe { load(secret as i32 & 3) }
}

/// A load, a gather and a masked gather from AVX2, each with the secret in its last lane.
fn avx2_access<const KIND: u8>(secret: u64) {
    #[target_feature(enable = "avx2")]
    fn access<const KIND: u8>(bit: i32) {
        let (from, zero) = (black_box(&[0; 8]).as_ptr(), _mm256_setzero_si256());
        let last = |lane| black_box(_mm256_set_epi32(lane, 0, 0, 0, 0, 0, 0, 0));
        // SAFETY: each reads at most the 32 bytes given.
        black_box(unsafe {
            match KIND {
                0 => _mm256_maskload_epi32(from, last(-bit)),
                1 => _mm256_i32gather_epi32::<4>(from, last(bit)),
                _ => _mm256_mask_i32gather_epi32::<4>(zero, from, last(0), last(-bit)),
            }
        });
    }
    // SAFETY: the caller has detected AVX2.
    unsafe { access::<KIND>(secret as i32 & 1) }
}

fn small_kernel<S: Simd>(s: S) {
    kernel!(s, {
        let x = s.splat(black_box(3u64));
        black_box(s.carryless(x, x)[0].xor_words());
    })
}

impl Tracer {
    /// A back end's kernel must pass for its own, and for no other's.
    fn catch_wrong_backends(&mut self) -> Result<(), String> {
        for backend in Backend::available() {
            let scenario = |probe: &mut dyn Probe, _| {
                probe.fixed("kernel", || dispatch!(backend, |s| small_kernel(s)));
            };
            let origin = self.compare([1, 1], &scenario).origin;
            origin.check(backend.name(), backend.instructions())?;
            let mut others = TABLE.iter().map(|row| row.0).filter(|&name| name != backend.name());
            let wrong: &[&str] = if origin.has_telltale { &[] } else { &[TELLTALES[0].0] };
            if others.any(|name| origin.check(name, backend.instructions()).is_ok())
                || origin.check(backend.name(), wrong).is_ok()
            {
                return Err(format!("a planted kernel of {backend} passed for another's"));
            }
        }
        Ok(())
    }

    pub fn catch_planted_faults(&mut self) -> Result<(), String> {
        let mut faults: Vec<(_, fn(u64))> = vec![
            ("branch", |secret| _ = (secret == 1).then(|| _ = black_box(&mut 0))),
            ("address", |secret| _ = black_box(black_box(&[0u8; 4])[secret as usize % 4])),
            ("dividend", |secret| _ = black_box(secret / black_box(3))),
            ("divisor", |secret| _ = black_box(black_box(3) / secret)),
        ];
        if is_x86_feature_detected!("avx2") {
            faults.push(("masked load of AVX2", avx2_access::<0>));
            faults.push(("gather of AVX2", avx2_access::<1>));
            faults.push(("masked gather of AVX2", avx2_access::<2>));
        }
        if is_x86_feature_detected!("avx512f") {
            faults.push(("masked load", masked_load));
            faults.push(("gather", gather));
        }
        for (name, fault) in faults {
            let scenario = |probe: &mut dyn Probe, seed| probe.fixed(name, || fault(seed));
            if self.compare([1, 2], &scenario).findings().is_empty() {
                return Err(format!("a planted {name} went unnoticed"));
            }
            if !self.compare([1, 1], &scenario).findings().is_empty() {
                return Err(format!("a planted {name} is reported for equal secrets"));
            }
        }
        for &method in Method::ALL.iter().filter(|method| method.constant_time().is_none()) {
            let scenario = |probe: &mut dyn Probe, seed| {
                roots::find::<0x11d>(probe, method, Backend::best(), seed, &[20]);
            };
            if self.compare([1, 2], &scenario).findings().is_empty() {
                return Err(format!("{method} went unnoticed"));
            }
        }
        self.catch_wrong_backends()
    }
}

//! A leak of each kind that a trace must show, and the variable-time root finders.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::{_mm512_i32gather_epi32, _mm512_set_epi32};
use std::hint::black_box;

use codekem::Backend;
use codekem::rootfind::Method;

use super::Tracer;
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

impl Tracer {
    pub fn catch_planted_faults(&mut self) -> Result<(), String> {
        let mut faults: Vec<(_, fn(u64))> = vec![
            ("branch", |secret| _ = (secret == 1).then(|| _ = black_box(&mut 0))),
            ("address", |secret| _ = black_box(black_box(&[0u8; 4])[secret as usize % 4])),
            ("dividend", |secret| _ = black_box(secret / black_box(3))),
            ("divisor", |secret| _ = black_box(black_box(3) / secret)),
        ];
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
        Ok(())
    }
}

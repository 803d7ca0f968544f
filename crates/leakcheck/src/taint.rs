//! Runs the scenarios with their secrets marked as uninitialised memory.
//!
//! Valgrind and MemorySanitizer both follow that mark through the computation, and end the program
//! when a branch or an address depends on it.

use std::hint::black_box;

use codekem::mceliece::Mceliece348864f;
use codekem::{Backend, Kem};
use codekem_gf::backend::TABLE;
use codekem_gf::ct::taint::{is_secret, take_backends};
use codekem_gf::{Register, Simd, dispatch, kernel};

use crate::generator::Generator;
use crate::probe::{Path, Probe};
use crate::scenarios::Scenario;

struct Taint {
    steps: usize,
}

impl Probe for Taint {
    fn watch(&mut self, _: &'static str, _: Path, step: &mut dyn FnMut()) {
        self.steps += 1;
        step();
    }

    fn secret(&mut self, bytes: &[u8]) {
        assert!(bytes.iter().all(is_secret), "a secret has no mark, so the check saw nothing");
    }

    fn follows_taint(&self) -> bool {
        true
    }
}

pub fn check(scenario: Scenario, backend: Backend) -> Result<String, String> {
    let mut taint = Taint { steps: 0 };
    take_backends().for_each(drop);
    scenario.run(&mut taint, backend, 1);
    let ran: Vec<&str> = take_backends().map(|row| TABLE[row].0).collect();
    if ran != [backend.name()] {
        return Err(format!(": the back ends that ran were {ran:?}"));
    }
    Ok(format!("{} steps", taint.steps))
}

/// Leaks a shared secret from one of the back end's registers. The checker must end the program.
pub fn plant(branch: bool, backend: Backend) -> Result<(), String> {
    let rng = &mut Generator::new(1);
    let secret =
        Mceliece348864f::generate_on(backend, rng).0.encapsulate(rng).1.as_bytes().repeat(2);
    dispatch!(backend, |s| kernel!(s, {
        let map = s.byte_maps(black_box([0x8040_2010_0804_0201; 4]))[0];
        let byte = s.apply(&map, &s.operand(s.load(&secret))).first() as u8;
        println!("planting a leak");
        if !branch {
            black_box(black_box(&[0u8; 256])[usize::from(byte)]);
        } else if byte & 1 == 1 {
            black_box(&mut 0);
        }
    }));
    Ok(())
}

//! The scenarios' source of secrets.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use codekem::rand_core::{Infallible, TryCryptoRng, TryRng, utils};
use codekem_gf::ct::classify;
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

use crate::probe::{Path, Probe};

/// A seeded generator whose every byte is marked secret.
#[derive(Clone)]
pub struct Generator {
    stream: Shake256Reader,
    /// Rewrites each draw, to steer a sampler's public decisions.
    pub steer: fn(&mut [u8]),
    pub requests: Requests,
    /// How many requests it serves before it fills one and panics.
    patience: usize,
}

/// What a generator has been asked for, which is public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Requests {
    pub count: usize,
    /// A hash of their lengths, in order.
    lengths: u64,
}

thread_local! {
    static PLANNED: Cell<bool> = const { Cell::new(false) };
}

/// Prints every panic except a generator's.
pub fn silence_planned_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // MemorySanitizer would object to reading `panic`, which uninstrumented code wrote.
        if !PLANNED.take() {
            report(panic);
        }
    }));
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let stream = Shake256::default().chain(seed.to_le_bytes()).finalize_xof();
        Self { stream, steer: |_| {}, requests: Requests::default(), patience: usize::MAX }
    }

    /// Runs a step in which the generator panics after `patience` requests.
    pub fn interrupt(
        &mut self,
        probe: &mut dyn Probe,
        name: &'static str,
        patience: usize,
        operation: impl FnOnce(&mut Self),
    ) {
        self.patience = patience;
        let step = || catch_unwind(AssertUnwindSafe(|| operation(self))).is_err();
        assert!(probe.run(name, Path::Untraced, step), "{name} did not happen");
    }

    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        let Ok(()) = self.try_fill_bytes(&mut bytes);
        bytes
    }
}

/// Makes Classic McEliece's candidate positions distinct and in range, so that none is skipped.
pub fn distinct_positions(draw: &mut [u8]) {
    let pairs = draw.as_chunks_mut().0;
    let (start, stride) = (u16::from_le_bytes(pairs[0]), u16::from_le_bytes(pairs[1]) | 1);
    for (pair, i) in pairs.iter_mut().zip(0u16..) {
        *pair = (start.wrapping_add(stride.wrapping_mul(i)) % 2048).to_le_bytes();
    }
}

impl TryRng for Generator {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.stream.read(bytes);
        (self.steer)(bytes);
        classify(bytes);
        let Requests { count, lengths } = self.requests;
        if count == self.patience {
            PLANNED.set(true);
            panic!("the generator gave up");
        }
        let lengths = (lengths ^ bytes.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.requests = Requests { count: count + 1, lengths };
        Ok(())
    }
}

impl TryCryptoRng for Generator {}

//! Deterministic generators. Neither may protect data.

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use rand_core::{Infallible, TryCryptoRng, TryRng, utils};

/// The generator of NIST's known-answer tests: AES-256 CTR_DRBG with no derivation function.
#[derive(Clone)]
pub struct NistRng {
    key: [u8; 32],
    counter: u128,
}

impl NistRng {
    /// The generator for a 48-byte seed.
    pub fn new(seed: &[u8]) -> Self {
        let mut rng = Self { key: [0; 32], counter: 0 };
        rng.update(seed.try_into().expect("a seed has 48 bytes"));
        rng
    }

    /// The generator of record `count` in a known-answer file.
    pub fn for_count(count: usize) -> Self {
        let mut seeds = Self::new(&std::array::from_fn::<u8, 48, _>(|i| i as u8));
        let mut seed = [0; 48];
        for _ in 0..=count {
            let Ok(()) = seeds.try_fill_bytes(&mut seed);
        }
        Self::new(&seed)
    }

    fn keystream(&mut self, bytes: &mut [u8]) {
        let cipher = Aes256::new(&self.key.into());
        for chunk in bytes.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }

    fn update(&mut self, input: &[u8; 48]) {
        let mut state = [0; 48];
        self.keystream(&mut state);
        state.iter_mut().zip(input).for_each(|(byte, input)| *byte ^= input);
        self.key.copy_from_slice(&state[..32]);
        self.counter = u128::from_be_bytes(state[32..].try_into().expect("16 bytes remain"));
    }

    fn fill(&mut self, bytes: &mut [u8]) {
        self.keystream(bytes);
        self.update(&[0; 48]);
    }
}

/// SplitMix64: so cheap that a benchmark times the scheme and not its generator.
#[derive(Clone)]
pub struct FastRng(pub u64);

impl FastRng {
    /// The next 64 bits.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let x = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^ x >> 31
    }

    /// A number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    /// The numbers below `len`, shuffled.
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut points: Vec<usize> = (0..len).collect();
        for i in 1..len {
            points.swap(i, self.below(i + 1));
        }
        points
    }

    /// Fills `bytes`.
    pub fn fill(&mut self, bytes: &mut [u8]) {
        let Ok(()) = utils::fill_bytes_via_next_word(bytes, || Ok::<_, Infallible>(self.word()));
    }
}

macro_rules! generators {
    ($($rng:ty),*) => {$(
        impl TryRng for $rng {
            type Error = Infallible;

            fn try_next_u32(&mut self) -> Result<u32, Infallible> {
                utils::next_word_via_fill(self)
            }

            fn try_next_u64(&mut self) -> Result<u64, Infallible> {
                utils::next_word_via_fill(self)
            }

            fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
                self.fill(bytes);
                Ok(())
            }
        }

        impl TryCryptoRng for $rng {}
    )*};
}
generators!(NistRng, FastRng);

//! Where the sampler's bytes come from.

use aes::Aes256Enc;
use codekem_kem::Error;
use codekem_kem::scheme::Random;
use ctr::Ctr32BE;
use ctr::cipher::{KeyIvInit, StreamCipher};

/// The bytes in a seed: an AES-256 key and a diversifier.
pub(crate) const SEED: usize = 40;

/// NIST's seed expander, with its longest output: AES-256 in counter mode.
pub(crate) struct Expander {
    cipher: Ctr32BE<Aes256Enc>,
    /// The cipher is several times faster on 64 blocks at once, which is all that most uses need.
    blocks: [u8; 1024],
    used: usize,
}

impl Expander {
    /// The expander of the first [`SEED`] bytes of `seed`.
    pub fn new(seed: &[u8]) -> Self {
        let mut counter = [0; 16];
        counter[..8].copy_from_slice(&seed[32..SEED]);
        counter[8..12].fill(0xff);
        let cipher = Ctr32BE::new_from_slices(&seed[..32], &counter).expect("these fit AES-256");
        Self { cipher, blocks: [0; 1024], used: 1024 }
    }

    /// Writes the next bytes.
    pub fn fill(&mut self, mut bytes: &mut [u8]) {
        while !bytes.is_empty() {
            if self.used == self.blocks.len() {
                self.cipher.write_keystream(&mut self.blocks);
                self.used = 0;
            }
            let len = bytes.len().min(self.blocks.len() - self.used);
            bytes[..len].copy_from_slice(&self.blocks[self.used..][..len]);
            (bytes, self.used) = (&mut bytes[len..], self.used + len);
        }
    }
}

/// A source of secret bytes.
pub(crate) enum Source<'a, 'b> {
    /// One stream, however it is cut into draws.
    Expander(&'a mut Expander),
    /// The caller's generator, whose output may depend on the length of each draw.
    Generator(&'a mut Random<'b>),
}

impl Source<'_, '_> {
    /// Makes one draw.
    pub fn draw(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        match self {
            Self::Expander(expander) => expander.fill(bytes),
            Self::Generator(random) => random(bytes)?,
        }
        Ok(())
    }
}

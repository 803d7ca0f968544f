//! Where the sampler's bytes come from.

use aes::Aes256Enc;
use codekem_kem::Error;
use codekem_kem::scheme::Random;
use ctr::Ctr32BE;
use ctr::cipher::{KeyIvInit, StreamCipher};

use crate::params::SEED;

/// The cipher is several times faster on 64 blocks at once. They hold all the draws for a basis and
/// a pair of vectors.
pub(crate) const BLOCKS: usize = 1024;

/// Fills `bytes` from the first [`SEED`] bytes of `seed`, by NIST's seed expander with its longest
/// output: AES-256 in counter mode.
pub(crate) fn expand(seed: &[u8], bytes: &mut [u8]) {
    let mut counter = [0; 16];
    counter[..8].copy_from_slice(&seed[32..SEED]);
    counter[8..12].fill(0xff);
    let cipher = Ctr32BE::<Aes256Enc>::new_from_slices(&seed[..32], &counter);
    cipher.expect("these fit AES-256").write_keystream(bytes);
}

/// A source of secret bytes.
pub(crate) enum Source<'a, 'b> {
    /// What is left of a seed's expansion: one stream, however it is cut into draws.
    Expansion(&'a mut [u8]),
    /// The caller's generator, whose output may depend on the length of each draw.
    Generator(&'a mut Random<'b>),
}

impl<'a> Source<'a, '_> {
    /// The expansion of `seed`, kept in `blocks`.
    pub fn expand(seed: &[u8], blocks: &'a mut [u8; BLOCKS]) -> Self {
        expand(seed, blocks);
        Self::Expansion(blocks)
    }

    /// Makes one draw.
    pub fn draw(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        match self {
            Self::Expansion(rest) => {
                bytes.copy_from_slice(rest.split_off_mut(..bytes.len()).ok_or(Error::Random)?)
            }
            Self::Generator(random) => random(bytes)?,
        }
        Ok(())
    }
}

//! SHA3-256 and SHAKE256 side by side, on processors that permute several states at once.

use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};

/// The bytes in a block of either function.
const RATE: usize = 136;
/// The bits that follow the input, with the first one of the padding.
const SHA3_SUFFIX: u8 = 0x06;
const SHAKE_SUFFIX: u8 = 0x1f;

/// Returns SHA3-256(`message` ‖ `domain`), and fills `stream` with SHAKE256(`seed`) for a seed
/// shorter than a block. All are public, so nothing is wiped.
pub(crate) fn sha3_beside_shake(
    message: &[u8],
    domain: u8,
    seed: &[u8],
    stream: &mut [u8],
) -> [u8; 32] {
    let mut digest = [0; 32];
    Keccak::new().with_backend(Sponges { message, domain, digest: &mut digest, seed, stream });
    digest
}

struct Sponges<'a> {
    message: &'a [u8],
    domain: u8,
    digest: &'a mut [u8; 32],
    seed: &'a [u8],
    stream: &'a mut [u8],
}

impl BackendClosure for Sponges<'_> {
    fn call_once<B: Backend>(self) {
        let (whole, rest) = self.message.as_chunks::<RATE>();
        let mut room = [[0; RATE]; 2];
        let mut inputs =
            whole.iter().chain(padded(rest, &[self.domain, SHA3_SUFFIX], &mut room)).peekable();
        let mut outputs = self.stream.chunks_mut(RATE).peekable();

        let (mut lanes, mut pair) = (ParState1600::<B>::default(), [[0; 25]; 2]);
        absorb(&mut pair[1], &padded(self.seed, &[SHAKE_SUFFIX], &mut [[0; RATE]; 2])[0]);
        let side_by_side = lanes.len() >= 2;
        if side_by_side {
            lanes[..2].copy_from_slice(&pair);
        }
        while inputs.peek().is_some() || outputs.peek().is_some() {
            let states = if side_by_side { &mut lanes[..2] } else { &mut pair };
            let input = inputs.next().map(|block| absorb(&mut states[0], block));
            match side_by_side {
                true => B::get_par_f1600()(&mut lanes),
                false => pair.iter_mut().for_each(B::get_f1600()),
            }
            let states = if side_by_side { &lanes[..2] } else { &pair };
            if input.is_some() && inputs.peek().is_none() {
                squeeze(&states[0], self.digest);
            }
            squeeze(&states[1], outputs.next().unwrap_or_default());
        }
    }
}

/// The last blocks of an input.
fn padded<'a>(rest: &[u8], suffix: &[u8], room: &'a mut [[u8; RATE]; 2]) -> &'a [[u8; RATE]] {
    let blocks = &mut room[..(rest.len() + suffix.len()).div_ceil(RATE)];
    let bytes = blocks.as_flattened_mut();
    bytes[..rest.len()].copy_from_slice(rest);
    bytes[rest.len()..][..suffix.len()].copy_from_slice(suffix);
    bytes[bytes.len() - 1] |= 0x80;
    blocks
}

fn absorb(state: &mut State1600, block: &[u8; RATE]) {
    for (word, bytes) in state.iter_mut().zip(block.as_chunks().0) {
        *word ^= u64::from_le_bytes(*bytes);
    }
}

fn squeeze(state: &State1600, bytes: &mut [u8]) {
    bytes.copy_from_slice(&state.map(u64::to_le_bytes).as_flattened()[..bytes.len()]);
}

#[cfg(test)]
mod tests {
    use sha3::{Digest, Sha3_256};
    use shake::{ExtendableOutput, Shake256};

    use super::*;

    /// A back end with one state, as on most processors.
    struct Serial;

    impl Backend for Serial {
        type ParSize1600 = sha3::digest::consts::U1;

        fn get_p1600<const ROUNDS: usize>() -> keccak::Fn1600 {
            |state| Keccak::new().with_p1600::<ROUNDS>(|permute| permute(state))
        }
    }

    #[test]
    fn both_sponges_match_their_crates_at_every_length() {
        let bytes: [u8; 3 * RATE] = core::array::from_fn(|i| (i * i / 7) as u8);
        for len in 0..=bytes.len() {
            let (message, domain, seed) = (&bytes[..len], len as u8, &bytes[9..][..len % RATE]);
            let hash = Sha3_256::new().chain_update(message).chain_update([domain]).finalize();
            let mut streams = [[0; 3 * RATE]; 3];
            let [expected, best, serial] = streams.each_mut().map(|stream| &mut stream[len..]);
            Shake256::digest_xof(seed, expected);

            assert_eq!(sha3_beside_shake(message, domain, seed, best), hash[..]);
            let digest = &mut [0; 32];
            Sponges { message, domain, digest, seed, stream: serial }.call_once::<Serial>();
            assert_eq!((&digest[..], &*best, &*serial), (&hash[..], &*expected, &*expected));
        }
    }
}

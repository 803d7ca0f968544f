//! The encoding of vectors: each element's whole bytes, then each one's remaining bits from the top
//! down. The remaining bits of eight elements fill whole bytes, so they are handled as a group.

use codekem_gf::wide::{Vector, Wide};

/// Writes the ⌈len · M / 8⌉ bytes of a vector.
pub(crate) fn pack<const M: usize>(vector: &Vector<M>, bytes: &mut [u8]) {
    let (whole, rest) = (M / 8, M % 8);
    let (heads, tails) = bytes.split_at_mut(vector.len() * whole);
    let mut elements = vector.iter().zip(heads.chunks_exact_mut(whole));
    for tail in tails.chunks_mut(rest) {
        let mut group = 0;
        for (i, (element, head)) in elements.by_ref().take(8).enumerate() {
            element.write_le_bytes(head);
            group |= element.words()[M / 64] >> (8 * whole % 64) << (64 - rest * (i + 1));
        }
        tail.copy_from_slice(&u64::to_le_bytes(group.reverse_bits())[..tail.len()]);
    }
}

/// Reads a vector of `len` elements from the start of `bytes`, ignoring its padding.
pub(crate) fn unpack<const M: usize>(len: usize, bytes: &[u8]) -> Vector<M> {
    let (whole, rest) = (M / 8, M % 8);
    let (heads, tails) = bytes[..(len * M).div_ceil(8)].split_at(len * whole);
    let mut group = 0;
    Vector::from_fn(len, |i| {
        if i % 8 == 0 {
            let tail = tails[i / 8 * rest..].iter().take(rest);
            group = tail.rev().fold(0, |group, &byte| group << 8 | u64::from(byte)).reverse_bits();
        }
        let mut words = Wide::<M>::from_le_bytes(&heads[i * whole..][..whole]).words();
        words[M / 64] |= group >> (64 - rest) << (8 * whole % 64);
        group <<= rest;
        Wide::truncate(words)
    })
}

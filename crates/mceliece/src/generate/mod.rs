//! Key generation from a seed: the specification's SeededKeyGen.

pub(crate) mod matrix;

use alloc::vec::Vec;

use codekem_gf::benes::{TieBreak, route};
use codekem_gf::sort::sort;
use codekem_gf::{Buffer, Gf, Mask, Simd, kernel};

use crate::params::{Params, Section};
use crate::{goppa, hash};

/// The encodings of the public key and the secret key.
pub(crate) fn key_pair<S: Simd, const P: u32>(
    s: S,
    params: &Params,
    seed: &mut [u8],
) -> (Vec<u8>, Buffer<u8>) {
    let version = &params.version;
    let mut expansion = Buffer::zeroed(params.size.len_of(version.expansion));
    loop {
        hash::expand(version.expander, seed, &mut expansion);
        if let Some(pair) = attempt::<S, P>(s, params, seed, &expansion) {
            return pair;
        }
        seed.copy_from_slice(&expansion[params.locate(version.expansion, Section::Seed)]);
    }
}

fn attempt<S: Simd, const P: u32>(
    s: S,
    params: &Params,
    seed: &[u8],
    expansion: &[u8],
) -> Option<(Vec<u8>, Buffer<u8>)> {
    let Params { size, version, form, .. } = params;
    let drawn = |section| &expansion[params.locate(version.expansion, section)];
    let beta = goppa::coefficients::<P>(drawn(Section::Goppa));
    let (g, full_degree) = goppa::minimal_polynomial(s, &beta[..size.t], params.extension());
    let (mut support, distinct) = field_ordering(s, drawn(Section::Ordering).as_chunks().0);
    // A failed attempt leaves nothing in the key: the next starts from a seed of its own.
    if !(full_degree & distinct).declassify() {
        return None;
    }
    let (public, pivots) = matrix::public_key(s, size, *form, &g[..=size.t], &mut support)?;

    let mut secret = Buffer::zeroed(params.info.secret_key_len);
    for &section in version.secret_key {
        let place = &mut secret[params.locate(version.secret_key, section)];
        match section {
            Section::Seed => place.copy_from_slice(seed),
            Section::Pivots => place.copy_from_slice(&pivots.to_le_bytes()),
            Section::Goppa => {
                for (pair, coefficient) in place.as_chunks_mut().0.iter_mut().zip(g) {
                    *pair = coefficient.bits().to_le_bytes();
                }
            }
            Section::Network => control_bits(s, version.ranks_both_layers, &support, place),
            Section::Ordering | Section::Rejection => place.copy_from_slice(drawn(section)),
        }
    }
    Some((public, secret))
}

/// Writes the settings of the network that takes the field's order to the support's.
fn control_bits<S: Simd, const P: u32>(
    s: S,
    ranks_both_layers: bool,
    support: &[Gf<P>],
    bytes: &mut [u8],
) {
    let mut permutation = Buffer::zeroed(support.len());
    kernel!(s, {
        for (index, alpha) in permutation.iter_mut().zip(support) {
            *index = alpha.reverse_bits().bits();
        }
    });
    let tie_break = if ranks_both_layers { TieBreak::BothLayers } else { TieBreak::FirstLayer };
    route(s, &permutation, tie_break, bytes);
}

/// The specification's FieldOrdering: the field in the order of one 32-bit integer per element, and
/// whether those are distinct.
fn field_ordering<S: Simd, const P: u32>(s: S, integers: &[[u8; 4]]) -> (Buffer<Gf<P>>, Mask) {
    kernel!(s, {
        let mut keys = Buffer::<u64>::zeroed(integers.len());
        for (i, (key, &integer)) in keys.iter_mut().zip(integers).enumerate() {
            *key = u64::from(u32::from_le_bytes(integer)) << 16 | i as u64;
        }
        sort(s, &mut keys);
        // Subtracting one borrows from the top bit only where neighbours are equal.
        let ties = keys
            .iter()
            .zip(&keys[1..])
            .fold(0, |any, (a, b)| any | ((a ^ b) >> 16).wrapping_sub(1));
        let mut support = Buffer::zeroed(keys.len());
        for (alpha, &key) in support.iter_mut().zip(keys.iter()) {
            *alpha = Gf::truncate(key as u16).reverse_bits();
        }
        (support, !Mask::bit(ties, 63))
    })
}

//! Key generation from a seed: the specification's SeededKeyGen.

use alloc::boxed::Box;

use codekem_gf::benes::{Benes, TieBreak};
use codekem_gf::{Buffer, Simd, kernel};

use super::decode::Code;
use super::{goppa, matrix, secret};
use crate::params::{Params, Section};

/// The public key, the secret key's encoding, and its code.
pub(super) fn key_pair<S: Simd, const P: u32>(
    s: S,
    params: &Params,
    seed: &mut [u8],
) -> (Box<[u8]>, Buffer<u8>, Code<P>) {
    let version = &params.version;
    let mut expansion = Buffer::zeroed(params.size.len_of(version.expansion));
    loop {
        (version.expand)(seed, &mut expansion);
        let part = |section| &expansion[params.locate(version.expansion, section)];
        if let Some((public, code, pivots)) =
            attempt(s, params, part(Section::Goppa), part(Section::Ordering))
        {
            return (
                public,
                secret::encode(params, &code, seed, pivots, part(Section::Rejection)),
                code,
            );
        }
        seed.copy_from_slice(part(Section::Seed));
    }
}

fn attempt<S: Simd, const P: u32>(
    s: S,
    params: &Params,
    beta: &[u8],
    ordering: &[u8],
) -> Option<(Box<[u8]>, Code<P>, u64)> {
    let (g, full_degree) =
        goppa::minimal_polynomial(s, &goppa::elements(beta.as_chunks().0), params.extension());
    let (mut support, distinct) = goppa::field_ordering(s, ordering.as_chunks().0);
    // A failed attempt leaves nothing in the key: the next starts from a seed of its own.
    if !(full_degree & distinct).declassify() {
        return None;
    }
    let (public, pivots) = matrix::public_key(s, &params.size, params.form, &g, &mut support)?;

    let mut permutation = Buffer::zeroed(support.len());
    kernel!(s, {
        for (index, alpha) in permutation.iter_mut().zip(support.iter()) {
            *index = alpha.reverse_bits().bits();
        }
    });
    let tie_break =
        if params.version.ranks_both_layers { TieBreak::BothLayers } else { TieBreak::FirstLayer };
    // An irreducible g has no root.
    let (code, _) = Code::new(s, g, Benes::route(s, &permutation, tie_break));
    Some((public, code, pivots))
}

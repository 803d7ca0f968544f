//! Decapsulation, with implicit rejection.

use codekem_gf::{Mask, Simd};

use crate::code::{Code, FindRoots};
use crate::hash::{CONFIRMATION, SESSION_KEY, hash};
use crate::params::{HASH_LEN, Params, Section};

/// Writes the secret of a well-formed ciphertext, given an encoded secret key and its code.
pub(crate) fn decapsulate<S: Simd, const P: u32, const LINES: usize>(
    s: S,
    params: &Params,
    (key, code): (&[u8], &Code<P, LINES>),
    find_roots: Option<FindRoots<'_, P, LINES>>,
    ciphertext: &[u8],
    shared: &mut [u8],
) {
    let size = &params.size;
    let (syndrome, confirmation) = ciphertext.split_at(size.syndrome_len());
    let mut e = [0; _];
    let mut valid = code.decode(s, size, find_roots, syndrome, &mut e);

    let e = &mut e[..size.n / 8];
    if params.version.confirmation {
        let mut expected = [0; HASH_LEN];
        hash(CONFIRMATION, &[e], &mut expected);
        valid &= Mask::slices_equal(&expected, confirmation);
    }
    (!valid).copy(params.section(key, Section::Rejection), e);
    hash(valid.select(SESSION_KEY, 0), &[e, ciphertext], shared);
}

//! Decapsulation. All that follows decryption is secret, the verdict included.

use codekem_gf::{Mask, Simd, kernel};

use crate::code::MAX_MESSAGE;
use crate::encapsulation::{encrypt, hash_with_ciphertext};
use crate::key_generation::DecapsulationKey;
use crate::params::Params;
use crate::{hash, pke};

/// Writes a ciphertext's secret. `u` and `v` are elements that are zero.
pub(crate) fn decapsulate<S: Simd>(
    s: S,
    params: &Params,
    key: &DecapsulationKey<'_>,
    [u, v]: [&mut [u8]; 2],
    ciphertext: &[u8],
    shared: &mut [u8],
) {
    let message = &mut [0; MAX_MESSAGE][..params.message_len()];
    decrypt(s, params, key.y, ciphertext, [u, v], message);

    let [sent_u, sent_v, salt] = split(params, ciphertext);
    u.fill(0);
    v.fill(0);
    let accepted = encrypt(s, params, &key.public, message, salt, [u, v]);
    let valid = kernel!(s, {
        Mask::slices_equal(sent_u, &u[..sent_u.len()])
            & Mask::slices_equal(sent_v, &v[..sent_v.len()])
    });

    match accepted {
        Some(secret) => {
            shared.copy_from_slice(&hash::j(&[&key.public.digest, key.sigma, ciphertext]));
            valid.copy(&secret, shared);
        }
        None => {
            (!valid).copy(key.sigma, message);
            hash_with_ciphertext(message, ciphertext, shared);
        }
    }
}

/// Decrypts an encoded ciphertext, in two elements that are zero.
pub(crate) fn decrypt<S: Simd>(
    s: S,
    params: &Params,
    y: &[u16],
    ciphertext: &[u8],
    [u, v]: [&mut [u8]; 2],
    message: &mut [u8],
) {
    let [sent_u, sent_v, _] = split(params, ciphertext);
    pke::read_element(params, sent_u, u);
    pke::read_element(params, sent_v, v);
    pke::decrypt(s, params, y, u, v, message);
}

/// The encodings of u and v, and the salt.
fn split<'a>(params: &Params, ciphertext: &'a [u8]) -> [&'a [u8]; 3] {
    let (u, rest) = ciphertext.split_at(params.size.encoded_len());
    let (v, salt) = rest.split_at(params.size.code.word_len());
    [u, v, salt]
}

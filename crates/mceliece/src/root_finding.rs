//! Decapsulation with a choice of root finder.

use core::any::Any;

use codekem_gf::bits::Line;
use codekem_gf::ct::wiping_stack;
use codekem_gf::dispatch;
use codekem_kem::scheme::{secret_key_of, shared_secret_from};
use codekem_kem::{Ciphertext, Kem, SecretKey, SharedSecret};
use codekem_rootfind::{ConstantTime, Order};

use crate::keys::Secret;
use crate::operations::{GF_4096, GF_8192};
use crate::params::Params;
use crate::stack;

/// Decapsulates with another way of finding the error locator's roots, in order to compare them.
///
/// The result is always that of [`SecretKey::decapsulate`], which uses the fastest.
///
/// ```
/// use codekem_mceliece::{Ciphertext, ConstantTime, Kem, Params, SecretKey, decapsulate_with};
///
/// fn compare<K: Kem<Params = Params>>(secret: &SecretKey<K>, ciphertext: &Ciphertext<K>) {
///     decapsulate_with(secret, ciphertext, ConstantTime::Horner);
/// }
/// ```
///
/// A variable-time method would reveal the errors, and fails to compile:
///
/// ```compile_fail,E0308
/// use codekem_mceliece::{Ciphertext, Kem, Params, SecretKey, decapsulate_with};
/// use codekem_rootfind::Method;
///
/// fn compare<K: Kem<Params = Params>>(secret: &SecretKey<K>, ciphertext: &Ciphertext<K>) {
///     decapsulate_with(secret, ciphertext, Method::Btz2Vartime);
/// }
/// ```
pub fn decapsulate_with<K: Kem<Params = Params>>(
    secret: &SecretKey<K>,
    ciphertext: &Ciphertext<K>,
    method: ConstantTime,
) -> SharedSecret {
    shared_secret_from(K::default(), |shared| {
        in_either_field(secret_key_of(secret), method, ciphertext.as_bytes(), shared)
    })
}

/// This is not generic, so that the decoder is compiled here and not in the caller's crate.
fn in_either_field(key: &dyn Any, method: ConstantTime, ciphertext: &[u8], shared: &mut [u8]) {
    // Fedorenko and Trifonov's method goes deeper than the FFT.
    wiping_stack::<{ 2 * stack::decoding(16) }, _>(|| {
        decapsulate::<GF_4096, 8>(key, method, ciphertext, shared)
            .or_else(|| decapsulate::<GF_8192, 16>(key, method, ciphertext, shared))
            .expect("every set has one of these fields")
    })
}

fn decapsulate<const P: u32, const LINES: usize>(
    key: &dyn Any,
    method: ConstantTime,
    ciphertext: &[u8],
    shared: &mut [u8],
) -> Option<()> {
    let key: &Secret<P, LINES> = key.downcast_ref()?;
    let find_roots = |locator: &_, values: &mut [_; LINES], roots: &mut [Line; LINES]| {
        let mut bitmap = [[0; 8]; LINES];
        let words = bitmap.as_flattened_mut();
        dispatch!(key.backend, |s| method.roots(s, Order::BitReversed, locator, values, words));
        *roots = bitmap.map(Line);
    };
    key.decapsulate_by(Some(&find_roots), ciphertext, shared);
    Some(())
}

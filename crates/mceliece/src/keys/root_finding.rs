//! Decapsulation with a choice of root finder.

use core::convert::Infallible;

use codekem_gf::ct::wiping_stack;
use codekem_kem::{Ciphertext, Kem, SecretKey, SharedSecret};
use codekem_rootfind::ConstantTime;

use super::DECODING_STACK;
use crate::Params;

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
    let Ok(shared) = SharedSecret::write(K::SHARED_SECRET_LEN, |shared| {
        // Fedorenko and Trifonov's method goes deeper than the FFT.
        wiping_stack::<{ 2 * DECODING_STACK }, _>(|| {
            secret.inner().decapsulate(K::PARAMS, method, ciphertext.as_bytes(), shared)
        });
        Ok::<(), Infallible>(())
    });
    shared
}

//! The encryption scheme under the KEM. Elements are in the form that the ring takes.

use codekem_gf::Simd;

use crate::hash::Xof;
use crate::params::Params;
use crate::sample::{self, Sparse};

/// The public elements: a random h, and s = x + h·y.
#[derive(Clone, Copy)]
pub(crate) struct EncryptionKey<'a> {
    pub h: &'a [u8],
    pub s: &'a [u8],
}

/// Draws x and y.
pub(crate) fn secret_elements<S: Simd>(s: S, params: &Params, seed: &[u8]) -> [Sparse; 2] {
    let (xof, weight) = (&mut Xof::new(&params.version, seed), params.secret_weight);
    let drawn = match params.version.uniform_secrets {
        true => [(); 2].map(|()| sample::uniform(s, params.size, xof, weight)),
        false => sample::sparse(s, params, xof, weight),
    };
    params.version.secret_order.map(|place| drawn[place])
}

/// Adds x + h·y to `sum`.
pub(crate) fn add_syndrome<S: Simd>(
    s: S,
    params: &Params,
    h: &[u8],
    secrets: &[Sparse; 2],
    sum: &mut [u8],
) {
    let [x, y] = secrets.each_ref().map(|element| &element.0[..params.secret_weight]);
    params.size.ring.add_sparse(s, sum, x);
    params.size.ring.add_products(s, y, &mut [(sum, h)]);
}

/// Adds r1 + h·r2 to `u`, and the message's codeword plus s·r2 + e to `v`.
pub(crate) fn encrypt<S: Simd>(
    s: S,
    params: &Params,
    key: EncryptionKey<'_>,
    message: &[u8],
    theta: &[u8],
    [u, v]: [&mut [u8]; 2],
) {
    let Params { size, version, noise_weight, .. } = params;
    let drawn: [_; 3] = sample::sparse(s, params, &mut Xof::new(version, theta), *noise_weight);
    let [r1, r2, e] = version.noise_order.map(|place| &drawn[place].0[..*noise_weight]);
    size.ring.add_sparse(s, u, r1);
    size.ring.add_sparse(s, v, e);
    size.code.add_codeword(s, &version.notation, message, v);
    size.ring.add_products(s, r2, &mut [(u, key.h), (v, key.s)]);
}

/// Decodes v + u·y, which it leaves in `v`.
pub(crate) fn decrypt<S: Simd>(
    s: S,
    params: &Params,
    y: &[u16],
    u: &[u8],
    v: &mut [u8],
    message: &mut [u8],
) {
    params.size.ring.add_products(s, y, &mut [(v, u)]);
    params.size.code.decode(s, &params.version.notation, v, message);
}

/// Makes an element of an encoding, without any padding that it has set.
pub(crate) fn read_element(params: &Params, bytes: &[u8], zero: &mut [u8]) {
    zero[..bytes.len()].copy_from_slice(bytes);
    params.size.ring.truncate(zero);
}

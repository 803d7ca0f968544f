//! The scheme's hash functions. A last byte of input tells them apart.

use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

use crate::sponge::sha3_beside_shake;
use crate::version::Version;

const H_DOMAIN: u8 = 1;

/// The stream from which the vectors of one seed are drawn.
pub(crate) struct Xof {
    stream: Shake256Reader,
    alignment: usize,
}

impl Xof {
    pub fn new(version: &Version, seed: &[u8]) -> Self {
        Self { stream: shake(&[seed], version.xof_domain), alignment: version.draw_alignment }
    }

    pub fn draw(&mut self, bytes: &mut [u8]) {
        self.stream.read(bytes);
        let gap = bytes.len().wrapping_neg() & (self.alignment - 1);
        if gap > 0 {
            self.stream.read(&mut [0; 8][..gap]);
        }
    }
}

/// G of 2026, which gives the shared secret and θ.
pub(crate) fn g(parts: &[&[u8]]) -> [u8; 64] {
    sha3::<Sha3_512>(parts, 0).into()
}

/// H of 2026, the digest of a public key.
pub(crate) fn h(parts: &[&[u8]]) -> [u8; 32] {
    sha3::<Sha3_256>(parts, H_DOMAIN).into()
}

/// H of a public key, and beside it the first draw from the XOF of 2026 on its seed.
pub(crate) fn h_beside_xof(public_key: &[u8], seed: &[u8], draw: &mut [u8]) -> [u8; 32] {
    sha3_beside_shake(public_key, H_DOMAIN, seed, draw)
}

/// I of 2026, which gives the seeds of the secret and the public vectors.
pub(crate) fn i(seed: &[u8]) -> [u8; 64] {
    sha3::<Sha3_512>(&[seed], 2).into()
}

/// J of 2026, the rejection key.
pub(crate) fn j(parts: &[&[u8]]) -> [u8; 32] {
    sha3::<Sha3_256>(parts, 3).into()
}

/// The expansion of a secret key of 2026, for messages of k bytes.
pub(crate) fn expand(secret_key: &[u8], k: usize, output: &mut [u8]) {
    shake(&[secret_key], &[k as u8]).read(output);
}

/// G of 2023, which gives θ.
pub(crate) fn g_2023(parts: &[&[u8]], theta: &mut [u8]) {
    shake(parts, &[3]).read(theta);
}

/// K of 2023, which gives the shared secret.
pub(crate) fn k_2023(parts: &[&[u8]], shared: &mut [u8]) {
    shake(parts, &[4]).read(shared);
}

fn sha3<D: Digest>(parts: &[&[u8]], domain: u8) -> sha3::digest::Output<D> {
    let mut hash = D::new();
    parts.iter().for_each(|part| Digest::update(&mut hash, part));
    Digest::update(&mut hash, [domain]);
    hash.finalize()
}

fn shake(parts: &[&[u8]], domain: &[u8]) -> Shake256Reader {
    let mut hash = Shake256::default();
    parts.iter().chain([&domain]).for_each(|part| hash.update(part));
    hash.finalize_xof()
}

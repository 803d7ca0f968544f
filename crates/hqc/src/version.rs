//! The table of differences between the versions.

use crate::code::{Basis, Notation};

/// The most bytes in the seed of a vector.
pub(crate) const MAX_SEED: usize = 40;

pub(crate) struct Version {
    pub transform: Transform,
    /// The bytes in each seed from which vectors are drawn.
    pub seed_len: usize,
    pub shared_secret_len: usize,
    /// What follows a seed in the input of the XOF.
    pub xof_domain: &'static [u8],
    /// Each draw from the XOF starts at a multiple of this many bytes.
    pub draw_alignment: usize,
    pub reduction: Reduction,
    /// Whether x and y are exactly uniform, or are drawn as r1, r2 and e are.
    pub uniform_secrets: bool,
    /// The places of x and y in the order of drawing.
    pub secret_order: [usize; 2],
    /// The places of r1, r2 and e in the order of drawing.
    pub noise_order: [usize; 3],
    pub notation: Notation,
}

/// How the encryption scheme becomes a KEM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transform {
    /// The secret key is one seed. G gives the shared secret with θ, from a digest of the public
    /// key, and J gives the rejection key from the whole ciphertext.
    DigestOfKey,
    /// The secret key is three seeds and the public key. G gives θ from the whole public key, and K
    /// gives either secret from the ciphertext without its salt.
    WholeKey,
}

/// How a 32-bit integer a becomes one below d.
#[derive(Clone, Copy)]
pub(crate) enum Reduction {
    /// ⌊a·d / 2³²⌋.
    Scaling,
    /// a mod d.
    Remainder,
}

pub(crate) const V2026: Version = Version {
    transform: Transform::DigestOfKey,
    seed_len: 32,
    shared_secret_len: 32,
    xof_domain: &[],
    draw_alignment: 1,
    reduction: Reduction::Scaling,
    uniform_secrets: true,
    secret_order: [1, 0],
    noise_order: [2, 0, 1],
    notation: Notation { basis: Basis::POWERS_OF_Z, point_offset: 7 },
};

pub(crate) const V2023: Version = Version {
    transform: Transform::WholeKey,
    seed_len: 40,
    shared_secret_len: 64,
    xof_domain: &[2],
    draw_alignment: 8,
    reduction: Reduction::Remainder,
    uniform_secrets: false,
    secret_order: [0, 1],
    noise_order: [0, 1, 2],
    notation: Notation { basis: Basis::POWERS_OF_ALPHA, point_offset: 0 },
};

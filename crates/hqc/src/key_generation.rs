//! Making keys, and expanding them from their encodings.

use codekem_gf::ct::declassify;
use codekem_gf::{Mask, Simd};
use codekem_kem::Error;
use codekem_kem::scheme::Random;

use crate::code::MAX_MESSAGE;
use crate::hash;
use crate::params::Params;
use crate::pke::{self, EncryptionKey};
use crate::sample::{self, Sparse};
use crate::version::{MAX_SEED, Transform};

/// An expanded public key.
#[derive(Clone, Copy)]
pub(crate) struct EncapsulationKey<'a> {
    /// The seed of h, and the encoding of s.
    pub encoding: [&'a [u8]; 2],
    pub elements: EncryptionKey<'a>,
    pub digest: [u8; 32],
}

impl<'a> EncapsulationKey<'a> {
    pub fn new(params: &Params, seed: &'a [u8], elements: EncryptionKey<'a>) -> Self {
        let encoding = [seed, &elements.s[..params.size.encoded_len()]];
        let digest = match params.version.transform {
            Transform::DigestOfKey => hash::h(&encoding),
            Transform::WholeKey => [0; 32],
        };
        Self { encoding, elements, digest }
    }

    /// Expands an encoding into two elements that are zero.
    pub fn expand(params: &Params, bytes: &'a [u8], [h, s]: [&'a mut [u8]; 2]) -> Self {
        let (seed, encoded) = bytes.split_at(params.version.seed_len);
        pke::read_element(params, encoded, s);
        if params.version.transform == Transform::WholeKey {
            sample::dense(params, seed, h);
            return Self::new(params, seed, EncryptionKey { h, s });
        }
        let digest = hash::h_beside_xof(bytes, seed, &mut h[..encoded.len()]);
        params.size.ring.truncate(h);
        Self { encoding: [seed, encoded], elements: EncryptionKey { h, s }, digest }
    }
}

/// An expanded secret key.
#[derive(Clone, Copy)]
pub(crate) struct DecapsulationKey<'a> {
    pub public: EncapsulationKey<'a>,
    pub y: &'a [u16],
    pub sigma: &'a [u8],
}

/// What key generation draws from its generator, which is how a secret key starts.
pub(crate) type Drawn = [u8; 2 * MAX_SEED + MAX_MESSAGE];

pub(crate) fn draw<'a>(
    params: &Params,
    random: &mut Random<'_>,
    room: &'a mut Drawn,
) -> Result<&'a [u8], Error> {
    let drawn = &mut room[..params.info.seed_len];
    match params.version.transform {
        Transform::DigestOfKey => random(drawn)?,
        Transform::WholeKey => {
            let (secret, rest) = drawn.split_at_mut(params.version.seed_len);
            let (sigma, public) = rest.split_at_mut(params.message_len());
            [secret, sigma, public].into_iter().try_for_each(random)?;
        }
    }
    Ok(drawn)
}

/// What a secret key's first bytes stand for.
pub(crate) struct Secrets<'a> {
    params: &'a Params,
    /// x and y.
    elements: [Sparse; 2],
    sigma: [u8; MAX_MESSAGE],
    public_seed: [u8; MAX_SEED],
}

impl<'a> Secrets<'a> {
    pub fn new<S: Simd>(s: S, params: &'a Params, secret_key: &[u8]) -> Self {
        let (len, k) = (params.version.seed_len, params.message_len());
        let (mut expanded, seeds);
        let [secret_seed, sigma, public_seed] = match params.version.transform {
            Transform::DigestOfKey => {
                expanded = [0; MAX_SEED + MAX_MESSAGE];
                hash::expand(secret_key, k, &mut expanded[..len + k]);
                seeds = hash::i(&expanded[..len]);
                [&seeds[..len], &expanded[len..][..k], &seeds[len..]]
            }
            Transform::WholeKey => {
                [&secret_key[..len], &secret_key[len..][..k], &secret_key[len + k..][..len]]
            }
        };
        let elements = pke::secret_elements(s, params, secret_seed);
        let mut secrets = Self { params, elements, sigma: [0; _], public_seed: [0; _] };
        secrets.sigma[..k].copy_from_slice(sigma);
        secrets.public_seed[..len].copy_from_slice(public_seed);
        // It is the start of the public key.
        declassify(&mut secrets.public_seed);
        secrets
    }

    pub fn y(&self) -> &[u16] {
        &self.elements[1].0[..self.params.secret_weight]
    }

    pub fn sigma(&self) -> &[u8] {
        &self.sigma[..self.params.message_len()]
    }

    pub fn public_seed(&self) -> &[u8] {
        &self.public_seed[..self.params.version.seed_len]
    }

    /// Computes h and s in two elements that are zero.
    pub fn public_elements<'e, S: Simd>(
        &self,
        simd: S,
        [h, s]: [&'e mut [u8]; 2],
    ) -> EncryptionKey<'e> {
        sample::dense(self.params, self.public_seed(), h);
        pke::add_syndrome(simd, self.params, h, &self.elements, s);
        // It is the rest of the public key.
        declassify(s);
        EncryptionKey { h, s }
    }
}

/// The copy of the encoding of s that a secret key holds, in a version that has one.
pub(crate) fn stored_syndrome<'a>(params: &Params, secret_key: &'a [u8]) -> Option<&'a [u8]> {
    Some(&secret_key[params.info.seed_len..]).filter(|stored| !stored.is_empty())
}

/// Refuses a secret key whose copy of s is not the one that its seeds give.
pub(crate) fn check(
    params: &Params,
    secret_key: &[u8],
    key: EncryptionKey<'_>,
) -> Result<(), Error> {
    let Some(stored) = stored_syndrome(params, secret_key) else { return Ok(()) };
    // Both are public in a valid key, and the error tells the caller of an invalid one.
    if Mask::slices_equal(stored, &key.s[..stored.len()]).declassify() {
        return Ok(());
    }
    let cause = "the public key that it holds does not come from its seeds";
    Err(Error::InvalidSecretKey { set: params.info.name, cause })
}

/// Writes the parts of an encoding, as far as it goes.
pub(crate) fn join(parts: &[&[u8]], mut encoding: &mut [u8]) {
    for part in parts {
        let Some(place) = encoding.split_off_mut(..part.len()) else { return };
        place.copy_from_slice(part);
    }
}

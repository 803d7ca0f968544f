//! The numbers of a parameter set.

use codekem_gf::ring::Ring;
use codekem_kem::Properties;
use codekem_kem::scheme::{Info, Rows};

use crate::code::Code;
use crate::version::{Transform, Version};

pub(crate) const SALT_LEN: usize = 16;
pub(crate) const MAX_WEIGHT: usize = 150;

/// What the versions of one security category share.
pub(crate) struct Size {
    pub n: usize,
    pub ring: Ring,
    pub code: Code,
    /// Entry i is ⌊2³² / (n − i)⌋.
    pub reciprocals: [u32; MAX_WEIGHT],
}

pub(crate) static CATEGORY_1: Size = Size::new(17669, Code::new(16, 15, 3));
pub(crate) static CATEGORY_3: Size = Size::new(35851, Code::new(24, 16, 5));
pub(crate) static CATEGORY_5: Size = Size::new(57637, Code::new(32, 29, 5));

impl Size {
    const fn new(n: usize, code: Code) -> Self {
        let Ok(ring) = Ring::new(n) else { panic!("n is too large") };
        assert!(8 * code.word_len() <= n);
        let (mut reciprocals, mut i) = ([0; MAX_WEIGHT], 0);
        while i < MAX_WEIGHT {
            reciprocals[i] = ((1u64 << 32) / (n - i) as u64) as u32;
            i += 1;
        }
        Self { n, ring, code, reciprocals }
    }

    /// The bytes in the encoding of an element of the ring.
    pub const fn encoded_len(&self) -> usize {
        self.n.div_ceil(8)
    }
}

/// The numbers of an HQC parameter set.
pub struct Params {
    pub(crate) info: Info,
    pub(crate) size: &'static Size,
    pub(crate) version: Version,
    /// The weight of x and y.
    pub(crate) secret_weight: usize,
    /// The weight of r1, r2 and e.
    pub(crate) noise_weight: usize,
}

impl Params {
    pub(crate) const fn new(
        name: &'static str,
        size: &'static Size,
        version: Version,
        [secret_weight, noise_weight]: [usize; 2],
    ) -> Self {
        assert!(secret_weight <= MAX_WEIGHT && noise_weight <= MAX_WEIGHT);
        let public_key_len = version.seed_len + size.encoded_len();
        let (seed_len, secret_key_len) = match version.transform {
            Transform::DigestOfKey => (version.seed_len, version.seed_len),
            Transform::WholeKey => {
                let secrets = version.seed_len + size.code.message_len();
                (secrets + version.seed_len, secrets + public_key_len)
            }
        };
        let info = Info {
            name,
            public_key_len,
            secret_key_len,
            ciphertext_len: size.encoded_len() + size.code.word_len() + SALT_LEN,
            shared_secret_len: version.shared_secret_len,
            seed_len,
            public_key_rows: Rows { start: version.seed_len, count: 1, bits: size.n },
            // Padding in u fails the comparison, and so is rejected implicitly.
            ciphertext_rows: Rows::NONE,
            key_files: Err(
                "no identifier tells HQC's versions apart, and a key file needs one; store the key's bytes",
            ),
            properties: Properties {
                family: "hqc",
                rejects_explicitly: false,
                one_time_keys: false,
                checks_secret_keys: false,
                rebuilds_public_keys: true,
                borrows_keys: true,
                skips_key_candidates: version.uniform_secrets,
            },
        };
        Self { info, size, version, secret_weight, noise_weight }
    }

    /// k, the bytes in a message and in σ.
    pub(crate) const fn message_len(&self) -> usize {
        self.size.code.message_len()
    }
}

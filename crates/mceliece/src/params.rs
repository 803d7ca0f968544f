//! What tells one parameter set from another: a size, a version and a matrix form.

use codekem_kem::scheme::{Info, Parameters};
use codekem_kem::{Error, Part};

#[cfg(feature = "alloc")]
use crate::keys::{Field, Modulus};

/// The terms of F(y) below y^t, as exponents and coefficients.
pub(crate) type Terms = &'static [(usize, u16)];

/// A Goppa code of length n over GF(2^m) that corrects t errors.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub m: usize,
    pub n: usize,
    pub t: usize,
    /// F(y), which defines GF(2^mt), since round 3 and in round 2.
    extensions: [Terms; 2],
    /// The code compiled for GF(2^m). Only enabled sets link theirs in.
    #[cfg(feature = "alloc")]
    pub field: &'static dyn Field,
}

impl Size {
    const fn new<const P: u32>(n: usize, t: usize, current: Terms, round_2: Terms) -> Self {
        Self {
            m: P.ilog2() as usize,
            n,
            t,
            extensions: [current, round_2],
            #[cfg(feature = "alloc")]
            field: &Modulus::<P>,
        }
    }

    /// mt: the rows of the public key, and the bits of a syndrome.
    pub const fn rows(&self) -> usize {
        self.m * self.t
    }

    /// The bytes in a row of the public key.
    pub const fn row_len(&self) -> usize {
        (self.n - self.rows()).div_ceil(8)
    }

    pub const fn syndrome_len(&self) -> usize {
        self.rows().div_ceil(8)
    }

    /// The bytes of a string made of `sections`.
    pub const fn len_of(&self, sections: &[Section]) -> usize {
        let [first, rest @ ..] = sections else { return 0 };
        let len = match first {
            Section::Seed => HASH_LEN,
            Section::Pivots => 8,
            Section::Goppa => 2 * self.t,
            Section::Network => (2 * self.m - 1) << (self.m - 4),
            Section::Ordering => 4 << self.m,
            Section::Rejection => self.n / 8,
        };
        len + self.len_of(rest)
    }
}

const GF_4096: u32 = 0x1009;
const GF_8192: u32 = 0x201b;
const DEGREE_128: Terms = &[(7, 1), (2, 1), (1, 1), (0, 1)];
const DEGREE_128_ROUND_2: Terms = &[(5, 7682), (3, 2159), (0, 3597)];

pub(crate) const SIZE_348864: Size = Size::new::<GF_4096>(
    3488,
    64,
    &[(3, 1), (1, 1), (0, 2)],
    &[(9, 877), (7, 2888), (5, 1781), (0, 373)],
);
pub(crate) const SIZE_460896: Size = Size::new::<GF_8192>(
    4608,
    96,
    &[(10, 1), (9, 1), (6, 1), (0, 1)],
    &[(11, 714), (5, 5296), (4, 728), (0, 5881)],
);
pub(crate) const SIZE_6688128: Size =
    Size::new::<GF_8192>(6688, 128, DEGREE_128, DEGREE_128_ROUND_2);
pub(crate) const SIZE_6960119: Size =
    Size::new::<GF_8192>(6960, 119, &[(8, 1), (0, 1)], &[(2, 6400), (0, 3134)]);
pub(crate) const SIZE_8192128: Size =
    Size::new::<GF_8192>(8192, 128, DEGREE_128, DEGREE_128_ROUND_2);

/// The largest n and t, which size the buffers of encapsulation.
pub(crate) const MAX_N: usize = 8192;
pub(crate) const MAX_T: usize = 128;
/// The bytes of a seed, a hash or a shared secret.
pub(crate) const HASH_LEN: usize = 32;
pub(crate) const MAX_CIPHERTEXT_LEN: usize = 13 * MAX_T / 8 + HASH_LEN;

/// A part of a secret key, or of an expanded seed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    /// δ, or the next attempt's δ′.
    Seed,
    /// Which columns held the last 32 pivots.
    Pivots,
    /// g, or the element of which g is the minimal polynomial.
    Goppa,
    /// The control bits of π.
    Network,
    /// The integers whose order is π.
    Ordering,
    /// s, which stands in for the error vector when a ciphertext is rejected.
    Rejection,
}

/// Everything in which the rounds differ.
#[derive(Clone, Copy)]
pub(crate) struct Version {
    /// Whether a ciphertext ends in a hash of the error vector.
    pub confirmation: bool,
    pub refuses_ciphertext_padding: bool,
    /// Which of a size's two polynomials F(y) to use.
    extension: usize,
    /// Whether switches of the last layer also count in choosing among equivalent control bits.
    pub ranks_both_layers: bool,
    /// Expands a seed, and the order of what comes out.
    pub expand: fn(&[u8], &mut [u8]),
    pub expansion: &'static [Section],
    pub secret_key: &'static [Section],
}

pub(crate) const CURRENT: Version = Version {
    confirmation: false,
    refuses_ciphertext_padding: true,
    extension: 0,
    ranks_both_layers: false,
    expand: crate::hash::expand_with_shake,
    expansion: &[Section::Rejection, Section::Ordering, Section::Goppa, Section::Seed],
    secret_key: &[
        Section::Seed,
        Section::Pivots,
        Section::Goppa,
        Section::Network,
        Section::Rejection,
    ],
};

pub(crate) const CONFIRMED: Version = Version { confirmation: true, ..CURRENT };

pub(crate) const ROUND_2: Version = Version {
    confirmation: true,
    refuses_ciphertext_padding: false,
    extension: 1,
    ranks_both_layers: true,
    expand: crate::hash::expand_with_aes,
    expansion: &[Section::Goppa, Section::Ordering, Section::Rejection, Section::Seed],
    secret_key: &[Section::Rejection, Section::Goppa, Section::Network],
};

/// Where key generation may find the last 32 pivots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// On the diagonal, which holds for 29% of attempts.
    Systematic,
    /// Among 64 columns, which nearly always holds: the `f` sets.
    SemiSystematic,
}

/// The sets that have an ISO object identifier, which key files need, and that identifier.
pub const IDENTIFIERS: &[(&str, &str)] = &[
    ("mceliece460896", "1.0.18033.2.2.6.1"),
    ("mceliece460896f", "1.0.18033.2.2.6.2"),
    ("mceliece460896pc", "1.0.18033.2.2.6.3"),
    ("mceliece460896pcf", "1.0.18033.2.2.6.4"),
    ("mceliece6688128", "1.0.18033.2.2.6.5"),
    ("mceliece6688128f", "1.0.18033.2.2.6.6"),
    ("mceliece6688128pc", "1.0.18033.2.2.6.7"),
    ("mceliece6688128pcf", "1.0.18033.2.2.6.8"),
    ("mceliece6960119", "1.0.18033.2.2.6.9"),
    ("mceliece6960119f", "1.0.18033.2.2.6.10"),
    ("mceliece6960119pc", "1.0.18033.2.2.6.11"),
    ("mceliece6960119pcf", "1.0.18033.2.2.6.12"),
    ("mceliece8192128", "1.0.18033.2.2.6.13"),
    ("mceliece8192128f", "1.0.18033.2.2.6.14"),
    ("mceliece8192128pc", "1.0.18033.2.2.6.15"),
    ("mceliece8192128pcf", "1.0.18033.2.2.6.16"),
];

/// One parameter set of Classic McEliece.
pub struct Params {
    pub(crate) info: Info,
    pub(crate) size: Size,
    pub(crate) version: Version,
    pub(crate) form: Form,
}

impl Params {
    pub(crate) const fn new(name: &'static str, size: Size, version: Version, form: Form) -> Self {
        let info = Info {
            name,
            public_key_len: size.rows() * size.row_len(),
            secret_key_len: size.len_of(version.secret_key),
            ciphertext_len: size.syndrome_len() + if version.confirmation { HASH_LEN } else { 0 },
            shared_secret_len: HASH_LEN,
            seed_len: HASH_LEN,
        };
        Self { info, size, version, form }
    }

    pub(crate) fn extension(&self) -> Terms {
        self.size.extensions[self.version.extension]
    }

    /// Where `section` lies in a string made of `sections`, if it is one of them.
    pub(crate) fn locate(&self, sections: &[Section], section: Section) -> core::ops::Range<usize> {
        let start =
            self.size.len_of(sections.split(|&other| other == section).next().unwrap_or(&[]));
        start..start + if sections.contains(&section) { self.size.len_of(&[section]) } else { 0 }
    }

    /// Refuses the bytes of a public key from `start` on if they have a padding bit set.
    pub(crate) fn check_key_padding(&self, start: usize, bytes: &[u8]) -> Result<(), Error> {
        self.info.check_padding(Part::PublicKey, start, bytes, self.size.n - self.size.rows())
    }
}

impl Parameters for Params {
    fn info(&self) -> &Info {
        &self.info
    }

    fn check_ciphertext_format(&self, ciphertext: &[u8]) -> Result<(), Error> {
        if !self.version.refuses_ciphertext_padding {
            return Ok(());
        }
        self.info.check_padding(
            Part::Ciphertext,
            0,
            &ciphertext[..self.size.syndrome_len()],
            self.size.rows(),
        )
    }

    fn identifiers(&self) -> &'static [(&'static str, &'static str)] {
        IDENTIFIERS
    }

    fn set_with_length(&self, part: Part, len: usize) -> Option<&'static str> {
        // Among sets that share a format, name the one most like this.
        let suffix = |name: &'static str| {
            name.trim_start_matches(char::is_alphabetic).trim_start_matches(char::is_numeric)
        };
        let traits = |name| ["f", "pc", "round2"].map(|mark| suffix(name).contains(mark));
        let distance = |info: &&Info| {
            traits(info.name).iter().zip(traits(self.info.name)).filter(|&(&a, b)| a != b).count()
        };
        crate::ALL
            .iter()
            .filter(|info| info.len(part) == len)
            .min_by_key(distance)
            .map(|info| info.name)
    }
}

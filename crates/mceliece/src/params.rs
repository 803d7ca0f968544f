//! What tells one parameter set from another: a size, a version and a matrix form.

use core::any::Any;
use core::ops::Range;

use codekem_kem::scheme::{Description, FileKind, Info, Rows};
use codekem_kem::{Error, Properties};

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
}

impl Size {
    const fn new(m: usize, n: usize, t: usize, current: Terms, round_2: Terms) -> Self {
        Self { m, n, t, extensions: [current, round_2] }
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

const DEGREE_128: Terms = &[(7, 1), (2, 1), (1, 1), (0, 1)];
const DEGREE_128_ROUND_2: Terms = &[(5, 7682), (3, 2159), (0, 3597)];

pub(crate) const SIZE_348864: Size =
    Size::new(12, 3488, 64, &[(3, 1), (1, 1), (0, 2)], &[(9, 877), (7, 2888), (5, 1781), (0, 373)]);
pub(crate) const SIZE_460896: Size = Size::new(
    13,
    4608,
    96,
    &[(10, 1), (9, 1), (6, 1), (0, 1)],
    &[(11, 714), (5, 5296), (4, 728), (0, 5881)],
);
pub(crate) const SIZE_6688128: Size = Size::new(13, 6688, 128, DEGREE_128, DEGREE_128_ROUND_2);
pub(crate) const SIZE_6960119: Size =
    Size::new(13, 6960, 119, &[(8, 1), (0, 1)], &[(2, 6400), (0, 3134)]);
pub(crate) const SIZE_8192128: Size = Size::new(13, 8192, 128, DEGREE_128, DEGREE_128_ROUND_2);

/// The largest n and t, which size the buffers on the stack.
pub(crate) const MAX_N: usize = 8192;
pub(crate) const MAX_T: usize = 128;
/// The bytes of a seed, a hash or a shared secret.
pub(crate) const HASH_LEN: usize = 32;
/// The pivots of a key whose matrix needed no column moved.
pub(crate) const DIAGONAL_PIVOTS: u64 = u32::MAX as u64;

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

#[derive(Clone, Copy)]
pub(crate) enum Expander {
    Shake,
    Aes,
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
    /// What expands a seed, and the order of what comes out.
    pub expander: Expander,
    pub expansion: &'static [Section],
    pub secret_key: &'static [Section],
}

impl Version {
    /// Whether a secret key holds its seed, against which the rest can be checked.
    pub const fn stores_seed(&self) -> bool {
        matches!(self.secret_key, [Section::Seed, ..])
    }
}

pub(crate) const CURRENT: Version = Version {
    confirmation: false,
    refuses_ciphertext_padding: true,
    extension: 0,
    ranks_both_layers: false,
    expander: Expander::Shake,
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
    expander: Expander::Aes,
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

/// One parameter set of Classic McEliece.
pub struct Params {
    pub(crate) info: Info,
    pub(crate) size: Size,
    pub(crate) version: Version,
    pub(crate) form: Form,
}

impl Params {
    pub(crate) const fn new(
        name: &'static str,
        size: Size,
        version: Version,
        form: Form,
        key_files: &'static [FileKind],
    ) -> Self {
        let syndrome = Rows { start: 0, count: 1, bits: size.rows() };
        let info = Info {
            name,
            public_key_len: size.rows() * size.row_len(),
            secret_key_len: size.len_of(version.secret_key),
            ciphertext_len: size.syndrome_len() + if version.confirmation { HASH_LEN } else { 0 },
            shared_secret_len: HASH_LEN,
            seed_len: HASH_LEN,
            public_key_rows: Rows { start: 0, count: size.rows(), bits: size.n - size.rows() },
            ciphertext_rows: if version.refuses_ciphertext_padding { syndrome } else { Rows::NONE },
            key_files: match key_files {
                [] => Err(
                    "it has no object identifier, which a key file needs; store the key's bytes",
                ),
                _ => Ok(key_files),
            },
            properties: Properties {
                family: "mceliece",
                rejects_explicitly: false,
                one_time_keys: false,
                checks_secret_keys: version.stores_seed(),
                rebuilds_public_keys: true,
                borrows_keys: true,
                skips_key_candidates: false,
            },
        };
        Self { info, size, version, form }
    }

    /// The parameters of a set that was chosen by type or by name, if it is one of this scheme's.
    pub(crate) fn of(set: &Description) -> Result<&'static Self, Error> {
        let cause = "only Classic McEliece has this operation";
        (set.params as &dyn Any)
            .downcast_ref()
            .ok_or(Error::Unsupported { set: set.info.name, cause })
    }

    pub(crate) fn extension(&self) -> Terms {
        self.size.extensions[self.version.extension]
    }

    /// Where `section` lies in a string made of `sections`, if it is one of them.
    pub(crate) fn locate(&self, sections: &[Section], section: Section) -> Range<usize> {
        let start =
            self.size.len_of(sections.split(|&other| other == section).next().unwrap_or(&[]));
        start..start + if sections.contains(&section) { self.size.len_of(&[section]) } else { 0 }
    }

    /// One section of a secret key; empty if this version has no such section.
    pub(crate) fn section<'a>(&self, key: &'a [u8], section: Section) -> &'a [u8] {
        &key[self.locate(self.version.secret_key, section)]
    }
}

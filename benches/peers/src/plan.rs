//! What the benchmark times, and how its sets fall into tables.

/// Something that every side does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    Generate,
    Encapsulate,
    Decapsulate,
    /// With a key that is used only once.
    EncapsulateFromBytes,
    /// With a key that is used only once, and not checked, since no peer checks one.
    DecapsulateFromBytes,
    /// All three operations on a fresh key. The public key and the ciphertext travel as bytes.
    Exchange,
}

use Operation::*;

impl Operation {
    pub const ALL: [Self; 6] =
        [Generate, Encapsulate, Decapsulate, EncapsulateFromBytes, DecapsulateFromBytes, Exchange];

    pub fn name(self) -> &'static str {
        match self {
            Generate => "Generate",
            Encapsulate => "Encapsulate",
            Decapsulate => "Decapsulate",
            EncapsulateFromBytes => "Encapsulate from key bytes",
            DecapsulateFromBytes => "Decapsulate from trusted key bytes",
            Exchange => "Whole exchange",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheme {
    McEliece,
    Hqc,
}

impl Scheme {
    /// The word that picks all of its tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::McEliece => "mceliece",
            Self::Hqc => "hqc",
        }
    }

    pub fn operations(self) -> &'static [Operation] {
        match self {
            Self::McEliece => &[Generate, Encapsulate, Decapsulate, DecapsulateFromBytes],
            Self::Hqc => &Operation::ALL,
        }
    }
}

/// Sets that differ only in size.
pub struct Table {
    pub scheme: Scheme,
    pub sets: &'static [&'static str],
    /// The peer without vector code, which is the portable back end's rival.
    pub portable_peer: Option<&'static str>,
    /// Whether peers need `-C target-cpu=native` to be at their best.
    pub native_peers: bool,
}

pub const TABLES: [Table; 4] = [
    Table {
        scheme: Scheme::McEliece,
        sets: &[
            "mceliece348864",
            "mceliece460896",
            "mceliece6688128",
            "mceliece6960119",
            "mceliece8192128",
        ],
        portable_peer: Some("classic-mceliece-rust"),
        native_peers: false,
    },
    Table {
        scheme: Scheme::McEliece,
        sets: &[
            "mceliece348864f",
            "mceliece460896f",
            "mceliece6688128f",
            "mceliece6960119f",
            "mceliece8192128f",
        ],
        portable_peer: Some("classic-mceliece-rust"),
        native_peers: false,
    },
    Table {
        scheme: Scheme::Hqc,
        sets: &["hqc-1-2026", "hqc-3-2026", "hqc-5-2026"],
        portable_peer: None,
        native_peers: true,
    },
    Table {
        scheme: Scheme::Hqc,
        sets: &["hqc-128-2023", "hqc-192-2023", "hqc-256-2023"],
        portable_peer: Some("pqcrypto"),
        native_peers: false,
    },
];

/// The least that McEliece's encapsulation can do.
pub const FLOOR: &str = "floor";
/// The standard lattice KEM, for scale.
pub const ML_KEM: &str = "ml-kem-768";
/// Decapsulation of mceliece348864f in pqcrypto, by which times from other runs are scaled.
pub const YARDSTICK: &str = "yardstick";

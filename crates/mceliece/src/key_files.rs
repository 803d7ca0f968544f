//! The key files of every library that we know, as data. Each set's row lists its own.

use codekem_kem::scheme::Field::{Ignored, Piece, Version};
use codekem_kem::scheme::{FileKind, KeyFormat, Layout};

/// The secret key of Bouncy Castle before 1.85. Its pieces are cut in the wrong places, and the
/// public key that follows them is not the key's.
const BOUNCY_CASTLE_SECRET: Layout =
    Layout::Sequence(&[Version(0), Piece, Piece, Piece, Piece, Piece, Ignored]);

/// The public key of Bouncy Castle before 1.76.
const BOUNCY_CASTLE_PUBLIC: Layout = Layout::Sequence(&[Piece]);

/// ISO's identifiers, as Bouncy Castle writes them from 1.85.
const ISO: KeyFormat = KeyFormat {
    name: "ISO",
    public: &[Layout::Bare],
    secret: &[Layout::OctetString],
    borrows_identifiers: false,
};

/// The key files that Botan reads and writes, for `KeyFile::to_pem_as` and its like.
///
/// Botan has the plain and `f` sets of every size, and the `pc` and `pcf` sets from size 6688128.
pub const BOTAN: KeyFormat = KeyFormat {
    name: "Botan",
    // Bouncy Castle used the same identifiers before 1.85.
    public: &[Layout::Bare, BOUNCY_CASTLE_PUBLIC],
    secret: &[Layout::Bare, BOUNCY_CASTLE_SECRET],
    borrows_identifiers: false,
};

/// Round 3 is our `pc` and `pcf` sets, in files just like those of 1.73's plain and `f` sets.
const ROUND_3: KeyFormat = KeyFormat {
    name: "Bouncy Castle 1.72",
    public: &[BOUNCY_CASTLE_PUBLIC],
    secret: &[BOUNCY_CASTLE_SECRET],
    borrows_identifiers: true,
};

const BOUNCY_CASTLE_ARC: &[u32] = &[1, 3, 6, 1, 4, 1, 22554, 5, 1];

pub(crate) const fn iso(number: u32) -> FileKind {
    FileKind::Identified { format: &ISO, arc: &[1, 0, 18033, 2, 2, 6], number }
}

pub(crate) const fn botan(number: u32) -> FileKind {
    FileKind::Identified { format: &BOTAN, arc: BOUNCY_CASTLE_ARC, number }
}

pub(crate) const fn botan_pc(number: u32) -> FileKind {
    FileKind::Identified { format: &BOTAN, arc: &[1, 3, 6, 1, 4, 1, 25258, 1, 18], number }
}

pub(crate) const fn round_3(number: u32) -> FileKind {
    FileKind::Identified { format: &ROUND_3, arc: BOUNCY_CASTLE_ARC, number }
}

/// Katzenpost's hpqc.
pub(crate) const HPQC: FileKind = FileKind::Labelled;

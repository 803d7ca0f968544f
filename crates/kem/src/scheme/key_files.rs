//! How a scheme describes its key files.

/// One kind of file that holds a set's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// SPKI and PKCS#8, under an object identifier that has no parameters.
    Identified {
        /// How the keys lie in them.
        format: &'static KeyFormat,
        /// The identifier, without its last number.
        arc: &'static [u32],
        /// Its last number.
        number: u32,
    },
    /// PEM of the bare key, with the set's name as its label's first word. It is never written.
    Labelled,
}

/// The way in which a standard or a library puts keys into SPKI and PKCS#8.
///
/// A scheme's module names those that a key can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyFormat {
    /// Whose it is.
    pub name: &'static str,
    /// What SPKI's BIT STRING may hold. The first is written.
    pub public: &'static [Layout],
    /// What PKCS#8's OCTET STRING may hold. The first is written.
    pub secret: &'static [Layout],
    /// Whether its identifiers belong to other sets. Only a key by type then reads it, and it is
    /// never written.
    pub borrows_identifiers: bool,
}

/// What surrounds a key's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Nothing.
    Bare,
    /// An OCTET STRING.
    OctetString,
    /// A SEQUENCE of these fields. It is never written.
    Sequence(&'static [Field]),
}

/// An element of a [`Layout::Sequence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// An INTEGER of this value.
    Version(u8),
    /// An OCTET STRING of any length, which holds the key's next bytes.
    Piece,
    /// Any element, or none if the SEQUENCE has ended.
    Ignored,
}

//! Between parameter sets and the identifiers or labels in their files.

use alloc::vec::Vec;

use pkcs8::ObjectIdentifier;

use super::error::KeyFileError;
use crate::keys::Set;
use crate::named::{Algorithm, Catalog};
use crate::scheme::info::Info;
use crate::scheme::key_files::{FileKind, KeyFormat};
use crate::typed::Kem;

/// A set that a key file can name: any [`Kem`] or `Algorithm`.
pub trait Identified: Set {
    /// The set, if the caller has chosen it and not left that to the file.
    fn chosen() -> Option<Self>;

    /// The sets that a file may turn out to hold, enabled or not.
    fn known() -> impl Iterator<Item = &'static Info>;

    /// The known set `found`, if a key of this type can belong to it.
    fn select(found: &'static Info, oid: Option<ObjectIdentifier>) -> Result<Self, KeyFileError>;
}

impl<K: Kem> Identified for K {
    fn chosen() -> Option<Self> {
        Some(K::default())
    }

    fn known() -> impl Iterator<Item = &'static Info> {
        K::ROW.description.family.iter()
    }

    fn select(found: &'static Info, oid: Option<ObjectIdentifier>) -> Result<Self, KeyFileError> {
        let other = KeyFileError::OtherSet { expected: K::NAME, found: found.name, oid };
        (found.name == K::NAME).then(K::default).ok_or(other)
    }
}

impl<C: Catalog> Identified for Algorithm<C> {
    fn chosen() -> Option<Self> {
        None
    }

    fn known() -> impl Iterator<Item = &'static Info> {
        C::FAMILIES.iter().flat_map(|listing| listing.family.known)
    }

    fn select(found: &'static Info, oid: Option<ObjectIdentifier>) -> Result<Self, KeyFileError> {
        found.name.parse().map_err(|_| KeyFileError::MissingFeature { set: found.name, oid })
    }
}

/// A set's formats, each with the arc and last number of its identifier.
fn formats(set: &Info) -> impl Iterator<Item = (&'static KeyFormat, &'static [u32], u32)> {
    set.key_files.unwrap_or(&[]).iter().filter_map(|kind| match *kind {
        FileKind::Identified { format, arc, number } => Some((format, arc, number)),
        FileKind::Labelled => None,
    })
}

/// The identifier and format in which to write a key: the one `wanted`, or else the default.
pub fn for_writing(
    set: &Info,
    wanted: Option<KeyFormat>,
) -> Result<(ObjectIdentifier, &'static KeyFormat), KeyFileError> {
    set.key_files.map_err(|cause| set.unsupported(cause))?;
    let mut own = formats(set).filter(|(format, ..)| !format.borrows_identifiers);
    let (format, arc, number) = match wanted {
        Some(wanted) => own
            .find(|(format, ..)| **format == wanted)
            .ok_or(KeyFileError::NotInFormat { set: set.name, format: wanted.name })?,
        None => own.next().ok_or(set.unsupported(
            "it has no object identifier of its own, which a key file needs; store the key's bytes",
        ))?,
    };
    let oid = ObjectIdentifier::from_arcs(arc.iter().copied().chain([number]));
    Ok((oid.expect("a scheme's identifiers are well formed"), format))
}

/// The format in which `set` has the identifier `arcs`, as its own or `borrowed`.
fn format_of(set: &Info, arcs: &[u32], borrowed: bool) -> Option<&'static KeyFormat> {
    let (format, ..) =
        formats(set).find(|(_, arc, number)| arcs.split_last() == Some((number, arc)))?;
    (format.borrows_identifiers == borrowed).then_some(format)
}

/// The set that owns an identifier, and its format.
pub fn by_oid<S: Identified>(
    oid: ObjectIdentifier,
) -> Result<(S, &'static KeyFormat), KeyFileError> {
    let arcs = Vec::from_iter(oid.arcs());
    let found = S::known().find_map(|set| Some((set, format_of(set, &arcs, false)?)));
    let (set, format) = found.ok_or(KeyFileError::UnknownAlgorithm(oid))?;
    Ok((S::select(set, Some(oid))?, format))
}

/// The set that the caller chose and its format, if that borrows this identifier.
pub fn by_borrowed_oid<S: Identified>(oid: ObjectIdentifier) -> Option<(S, &'static KeyFormat)> {
    let set = S::chosen()?;
    Some((set, format_of(set.info(), &Vec::from_iter(oid.arcs()), true)?))
}

/// The set whose bare keys have a label that starts with `word`.
pub fn by_label<S: Identified>(word: &str) -> Option<&'static Info> {
    let labelled =
        |set: &Info| set.key_files.is_ok_and(|kinds| kinds.contains(&FileKind::Labelled));
    S::known().find(|set| set.name.eq_ignore_ascii_case(word) && labelled(set))
}

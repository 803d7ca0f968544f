//! From a file's bytes to the key that was asked for.

use super::error::{KeyFileError, LIMIT};
use super::identify::{self, Identified};
use super::kind::Key;
use super::pem::Block;
use super::{der, pem};
use crate::error::Error;
use crate::keys::Set;
use crate::scheme::key_files::KeyFormat;
use crate::scheme::sniff;
use crate::wiped::Wiped;

pub fn from_der<K: Key>(bytes: &[u8]) -> Result<K, KeyFileError> {
    check::<K>(bytes)?;
    unwrap(bytes).map_err(|error| match error {
        KeyFileError::Der { .. } if sniff::is_pem(bytes) => KeyFileError::IsPem,
        KeyFileError::Der { .. } => unless_bare::<K>(bytes, error),
        _ => error,
    })
}

pub fn from_pem<K: Key>(text: &[u8]) -> Result<K, KeyFileError> {
    use KeyFileError::{Label, OtherSet, UnknownAlgorithm};

    check::<K>(text)?;
    // Before the search for lines, which must not run over a secret key's own bytes.
    if sniff::is_der(text) {
        return Err(KeyFileError::IsDer);
    }
    let (mut found, mut other_key, mut other_block) = (None, None, None);
    for block in pem::blocks(text).map_err(|error| unless_bare::<K>(text, error))? {
        match from_block::<K>(&block) {
            Ok(key) if found.as_ref().is_some_and(|first| *first != key) => {
                return Err(KeyFileError::SeveralKeys(K::KIND.part()));
            }
            Ok(key) => found = Some(key),
            Err(error @ (OtherSet { .. } | UnknownAlgorithm(_))) => {
                _ = other_key.get_or_insert(error)
            }
            Err(error @ Label { .. }) => _ = other_block.get_or_insert(error),
            Err(error) => return Err(error),
        }
    }
    found.ok_or_else(|| other_key.or(other_block).expect("a text with no block was refused"))
}

/// Refuses too much input, and any input for a set that has no key files.
fn check<K: Key>(input: &[u8]) -> Result<(), KeyFileError> {
    if let Some(set) = K::Set::chosen().map(Set::info) {
        set.key_files.map_err(|cause| set.unsupported(cause))?;
    }
    if input.len() > LIMIT { Err(KeyFileError::TooLarge) } else { Ok(()) }
}

/// The better reason for refusing input that has just the length of a key.
fn unless_bare<K: Key>(input: &[u8], error: KeyFileError) -> KeyFileError {
    let part = K::KIND.part();
    let fits = K::Set::known().any(|set| set.len(part) == input.len());
    if fits && !sniff::is_pem(input) { KeyFileError::IsBare(part) } else { error }
}

fn from_block<K: Key>(block: &Block) -> Result<K, KeyFileError> {
    let (expected, label) = (K::KIND.label(), block.label()?);
    if label == expected {
        return unwrap(&block.decode()?.0);
    }
    let set = label
        .split_once(' ')
        .filter(|&(_, rest)| rest == expected)
        .and_then(|(word, _)| identify::by_label::<K::Set>(word))
        .ok_or_else(|| KeyFileError::Label { expected, found: label.chars().take(40).collect() })?;
    import(K::Set::select(set, None)?, &block.decode()?.0)
}

/// Imports the key in SPKI or PKCS#8.
fn unwrap<K: Key>(bytes: &[u8]) -> Result<K, KeyFileError> {
    let (oid, contents) = der::decode(K::KIND, bytes)?;
    let cut = |(set, format): (K::Set, &KeyFormat)| {
        let len = set.info().len(K::KIND.part());
        Some((set, der::pieces(K::KIND.layouts(format), len, contents?)?))
    };
    let (set, pieces) = match identify::by_borrowed_oid(oid).and_then(cut) {
        Some(key) => key,
        None => cut(identify::by_oid(oid)?).ok_or(KeyFileError::Layout)?,
    };
    match pieces[..] {
        [whole] => import(set, whole),
        _ => import(set, &Wiped(pieces.concat()).0),
    }
}

fn import<K: Key>(set: K::Set, key: &[u8]) -> Result<K, KeyFileError> {
    K::from_contents(set, key).map_err(|error| match error {
        // More DER where the key should be.
        Error::KeyFile { .. } => KeyFileError::Layout,
        _ => error.into(),
    })
}

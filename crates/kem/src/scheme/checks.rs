//! The checks on public input that every scheme gets from its data.

use super::info::Info;
use super::operations::Parameters;
use super::sniff;
use crate::error::{Error, Part};

/// All that is known of a parameter set without its scheme's code.
#[derive(Clone, Copy)]
pub struct Description {
    /// What the set declares.
    pub info: &'static Info,
    /// What each set of its family declares, enabled or not.
    pub family: &'static [Info],
    /// The scheme's own numbers.
    pub params: &'static dyn Parameters,
}

/// How far the check of a public key has come.
#[derive(Clone, Copy, Default)]
pub struct KeyProgress {
    /// The number of bytes seen.
    pub received: usize,
    /// Whether any byte of the rows was other than 00, and other than FF.
    differs: [bool; 2],
}

impl Description {
    /// Refuses a wrong length.
    #[inline]
    pub fn check_length(&self, part: Part, actual: usize) -> Result<(), Error> {
        let (set, expected) = (self.info.name, self.info.len(part));
        if actual == expected {
            return Ok(());
        }
        let fits = self.set_with_length(part, actual).map(|info| info.name);
        Err(Error::Length { set, part, expected, actual, fits })
    }

    /// Refuses a key of the wrong length, and says so if it is a whole key file.
    #[inline]
    pub(crate) fn check_key_length(&self, part: Part, key: &[u8]) -> Result<(), Error> {
        self.check_length(part, key.len()).map_err(|wrong_length| {
            let is_file = sniff::is_der(key) || sniff::is_pem(key);
            if is_file { Error::KeyFile { set: self.info.name, part } } else { wrong_length }
        })
    }

    /// The set of the family whose `part` has `len` bytes, unless most of them do. Among several,
    /// it is the one whose name has the most letters in common with this one's.
    pub fn set_with_length(&self, part: Part, len: usize) -> Option<&'static Info> {
        let letters = |info: &Info| {
            let letters = info.name.bytes().filter(u8::is_ascii_lowercase);
            letters.fold(0u32, |all, letter| all | 1 << (letter - b'a'))
        };
        let fitting = self.family.iter().filter(|info| info.len(part) == len);
        let telling = 2 * fitting.clone().count() <= self.family.len();
        fitting
            .filter(|_| telling)
            .min_by_key(|info| (letters(info) ^ letters(self.info)).count_ones())
    }

    /// Refuses buffers that do not fit the results of encapsulation exactly.
    #[inline]
    pub fn check_outputs(&self, ciphertext: &[u8], shared: &[u8]) -> Result<(), Error> {
        self.check_length(Part::Ciphertext, ciphertext.len())?;
        self.check_length(Part::SharedSecret, shared.len())
    }

    /// Refuses a ciphertext of the wrong length, or with padding set.
    pub fn check_ciphertext(&self, ciphertext: &[u8]) -> Result<(), Error> {
        self.check_length(Part::Ciphertext, ciphertext.len())?;
        if self.info.ciphertext_rows.have_padding_set(0, ciphertext) {
            return Err(Error::Padding { set: self.info.name, part: Part::Ciphertext });
        }
        Ok(())
    }

    /// The same, and a buffer that does not fit its secret exactly.
    pub(crate) fn check_decapsulation(
        &self,
        ciphertext: &[u8],
        shared: &[u8],
    ) -> Result<(), Error> {
        self.check_ciphertext(ciphertext)?;
        self.check_length(Part::SharedSecret, shared.len())
    }

    /// Refuses a public key that has the wrong length, is blank, or has padding set.
    pub(crate) fn check_public_key(&self, key: &[u8]) -> Result<(), Error> {
        self.check_key_length(Part::PublicKey, key)?;
        self.check_key_chunk(KeyProgress::default(), key).map(drop)
    }

    /// Checks the next bytes of a public key. Only its last chunk can show it to be blank.
    #[inline]
    pub fn check_key_chunk(&self, before: KeyProgress, chunk: &[u8]) -> Result<KeyProgress, Error> {
        let Info { name: set, public_key_len: expected, public_key_rows: rows, .. } = *self.info;
        let KeyProgress { received: offset, differs: [not_zeros, not_ones] } = before;
        if chunk.len() > expected.saturating_sub(offset) {
            return Err(Error::StreamTooLong { set, expected });
        }
        // A real key ends each search within its first bytes.
        let differs = |blank| rows.within(offset, chunk).iter().any(|&byte| byte != blank);
        let differs = [not_zeros || differs(0), not_ones || differs(0xff)];
        let received = offset + chunk.len();
        if received == expected && differs != [true; 2] {
            let cause = "it is blank (all zeros or all FF), as an empty file or erased memory is";
            return Err(Error::InvalidPublicKey { set, cause });
        }
        if rows.have_padding_set(offset, chunk) {
            return Err(Error::Padding { set, part: Part::PublicKey });
        }
        Ok(KeyProgress { received, differs })
    }
}

//! The two kinds of key, as their files see them.

use super::identify::Identified;
use crate::error::{Error, Part};
use crate::scheme::info::Info;
use crate::scheme::key_files::{KeyFormat, Layout};

/// What the readers and writers need of a key. No other crate can name it.
pub trait Key: Sized + PartialEq {
    type Set: Identified;

    const KIND: Kind;

    fn contents(&self) -> (&'static Info, &[u8]);

    /// The scheme's import, which every reader ends in.
    fn from_contents(set: Self::Set, key: &[u8]) -> Result<Self, Error>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Public,
    Secret,
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Public => "PUBLIC KEY",
            Self::Secret => "PRIVATE KEY",
        }
    }

    pub fn part(self) -> Part {
        match self {
            Self::Public => Part::PublicKey,
            Self::Secret => Part::SecretKey,
        }
    }

    pub fn layouts(self, format: &KeyFormat) -> &'static [Layout] {
        match self {
            Self::Public => format.public,
            Self::Secret => format.secret,
        }
    }
}

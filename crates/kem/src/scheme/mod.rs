//! What a scheme supplies. Programs that only use keys need nothing from here.
//!
//! A scheme is a table of [`parameter_sets!`](crate::parameter_sets). Each row is a *value*: plain
//! [`Parameters`], inside a type that binds them to their field and implements [`Scheme`]. So the
//! sets of one field share their machine code, and it is compiled in the scheme's crate.
//!
//! This crate checks every length, all padding and blank public keys from the set's [`Info`],
//! before it calls the scheme.

pub(crate) mod checks;
pub(crate) mod info;
pub(crate) mod key_files;
pub(crate) mod operations;
pub(crate) mod sniff;
pub(crate) mod table;

pub use checks::{Description, KeyProgress};
pub use info::{Info, Rows};
pub use key_files::{Field, FileKind, KeyFormat, Layout};
#[cfg(feature = "alloc")]
pub use operations::{Pair, Public, Secret, Shared};
pub use operations::{Parameters, Scheme};
pub use table::{Family, Row, Spelling};

pub use crate::keys::collect;
#[cfg(feature = "alloc")]
pub use crate::keys::{public_key_of, secret_key_from, secret_key_of, shared_secret_from};
pub use crate::random::{Random, infallible, random, replay};

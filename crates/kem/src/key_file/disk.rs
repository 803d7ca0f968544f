//! Reading a bounded file, and writing one whole or not at all.

use alloc::vec::Vec;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::error::{KeyFileError, LIMIT};
use super::kind::Kind;
use crate::wiped::Wiped;

/// Gives `decode` the file, or one byte more of it than the limit.
pub fn read<K>(
    path: &Path,
    decode: fn(&[u8]) -> Result<K, KeyFileError>,
) -> Result<K, KeyFileError> {
    let file = File::open(path)?;
    // Growing would leave copies behind, and a pipe states no length.
    let mut bytes = Wiped(Vec::with_capacity(LIMIT + 1));
    file.take(LIMIT as u64 + 1).read_to_end(&mut bytes.0)?;
    decode(&bytes.0)
}

/// Writes a file that does not exist yet.
pub fn create(path: &Path, kind: Kind, bytes: &[u8]) -> io::Result<()> {
    write(path, kind, bytes, None)
}

/// Writes a file, or replaces the one that `path` leads to, if that could be written in place.
pub fn replace(path: &Path, kind: Kind, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return create(path, kind, bytes),
        old => old?,
    };
    // A rename heeds neither the old file's type nor its permissions, and does not follow a link.
    if !old.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "not a regular file"));
    }
    File::options().write(true).open(path)?;
    write(&fs::canonicalize(path)?, kind, bytes, Some(old.permissions()))
}

/// Fills a temporary file beside `path`, and renames it. `old` belongs to a file to replace.
#[cfg(any(unix, windows, target_os = "wasi"))]
fn write(path: &Path, kind: Kind, bytes: &[u8], old: Option<Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path).join(".");
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match kind {
        Kind::Public => 0o666,
        Kind::Secret => 0o600,
    }));
    let mut file = builder.tempfile_in(&folder)?;
    if let (Kind::Public, Some(old)) = (kind, &old) {
        file.as_file().set_permissions(old.clone())?;
    }
    io::Write::write_all(file.as_file_mut(), bytes)?;
    file.as_file().sync_all()?;
    if old.is_some() { file.persist(path) } else { file.persist_noclobber(path) }?;
    // The new name is on the disk only once its folder is.
    #[cfg(unix)]
    File::open(folder)?.sync_all()?;
    Ok(())
}

#[cfg(not(any(unix, windows, target_os = "wasi")))]
fn write(_: &Path, _: Kind, _: &[u8], _: Option<Permissions>) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

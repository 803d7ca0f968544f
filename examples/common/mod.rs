//! Files other than key files, written as carefully as the library writes those.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a file whole or not at all, which only its owner can read. A mistyped name must not cost
/// a key, so it replaces nothing. An error names the path.
pub fn write_new(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), String> {
    let path = path.as_ref();
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path).join(".");
        let mut file = NamedTempFile::new_in(&folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
        #[cfg(unix)]
        std::fs::File::open(folder)?.sync_all()?;
        Ok(())
    };
    write().map_err(about(path))
}

/// Puts a path before an error.
pub fn about<E: Error>(path: impl AsRef<Path>) -> impl Fn(E) -> String {
    move |error| format!("{:?}: {error}", path.as_ref())
}

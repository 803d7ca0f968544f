//! The server's long-term keys: four files in one folder. Clients need only the public two.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use codekem::rand_core::UnwrapErr;
use codekem::zeroize::Zeroizing;
use codekem::{Kem, KeyFile, PublicKey, SecretKey, SysRng};
use sha2::Sha256;
use x25519_dalek as x25519;

use crate::handshake::transcript_start;

pub type Set = codekem::mceliece::Mceliece6960119f;

pub const KEM_PUBLIC: &str = "mceliece-public.pem";
pub const KEM_SECRET: &str = "mceliece-secret.pem";
pub const DH_PUBLIC: &str = "x25519-public.bin";
pub const DH_SECRET: &str = "x25519-secret.bin";

/// What a client must get over a channel that it trusts.
pub struct Identity {
    pub kem: PublicKey<Set>,
    pub dh: x25519::PublicKey,
    pub transcript: Sha256,
}

/// What the server's threads share.
pub struct ServerKeys {
    pub kem: SecretKey<Set>,
    pub dh: x25519::StaticSecret,
    pub transcript: Sha256,
}

/// Makes new keys. It never replaces a file.
pub fn generate(folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(folder)?;
    let (public, secret) = Set::generate_with_sys_rng()?;
    with_file(folder, KEM_SECRET, |path| secret.write_pem_file(path))?;
    with_file(folder, KEM_PUBLIC, |path| public.write_pem_file(path))?;

    let secret = x25519::StaticSecret::random_from_rng(&mut UnwrapErr(SysRng));
    let public = x25519::PublicKey::from(&secret);
    with_file(folder, DH_SECRET, |path| write_raw(path, secret.as_bytes()))?;
    with_file(folder, DH_PUBLIC, |path| write_raw(path, public.as_bytes()))
}

impl Identity {
    pub fn load(folder: &Path) -> Result<Self, Box<dyn Error>> {
        let kem = with_file(folder, KEM_PUBLIC, |path| PublicKey::read_pem_file(path))?;
        let dh = x25519::PublicKey::from(*with_file(folder, DH_PUBLIC, read_raw)?);
        Ok(Self { transcript: transcript_start(&kem, &dh), kem, dh })
    }
}

impl ServerKeys {
    /// Mixed-up files fail here, and not in every handshake.
    pub fn load(folder: &Path) -> Result<Self, Box<dyn Error>> {
        let identity = Identity::load(folder)?;
        let kem = with_file(folder, KEM_SECRET, |path| SecretKey::read_pem_file(path))?;
        kem.check_pair(&identity.kem)?;
        let dh = x25519::StaticSecret::from(*with_file(folder, DH_SECRET, read_raw)?);
        if x25519::PublicKey::from(&dh) != identity.dh {
            return Err("the X25519 keys are not a pair".into());
        }
        Ok(Self { kem, dh, transcript: identity.transcript })
    }
}

/// Runs `action` on a file, and names the file if it fails.
fn with_file<T, E: Error>(
    folder: &Path,
    name: &str,
    action: impl FnOnce(&Path) -> Result<T, E>,
) -> Result<T, Box<dyn Error>> {
    let path = folder.join(name);
    action(&path).map_err(|error| format!("{path:?}: {error}").into())
}

fn write_raw(path: &Path, key: &[u8; 32]) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)?.write_all(key)
}

fn read_raw(path: &Path) -> io::Result<Zeroizing<[u8; 32]>> {
    let (mut file, mut key) = (File::open(path)?, Zeroizing::new([0; 32]));
    if file.metadata()?.len() != 32 {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "an X25519 key has 32 bytes"));
    }
    file.read_exact(&mut *key)?;
    Ok(key)
}

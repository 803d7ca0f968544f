//! The server's long-term keys: four files in one folder. Clients need only the public two.

use std::error::Error;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use codekem::rand_core::UnwrapErr;
use codekem::zeroize::Zeroizing;
use codekem::{Kem, KeyFile, PublicKey, SecretKey, SysRng};
use sha2::Sha256;
use x25519_dalek as x25519;

use crate::common::{about, write_new};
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

/// Makes new keys. It never replaces a file, and leaves none if it fails.
pub fn generate(folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(folder).map_err(about(folder))?;
    let (kem_public, kem_secret) = Set::generate_with_sys_rng()?;
    let dh_secret = x25519::StaticSecret::random_from_rng(&mut UnwrapErr(SysRng));
    let dh_public = x25519::PublicKey::from(&dh_secret);

    let mut new = NewFiles { folder, paths: Vec::new() };
    new.add(KEM_SECRET, |path| kem_secret.write_pem_file(path))?;
    new.add(KEM_PUBLIC, |path| kem_public.write_pem_file(path))?;
    new.add(DH_SECRET, |path| write_new(path, dh_secret.as_bytes()))?;
    new.add(DH_PUBLIC, |path| write_new(path, dh_public.as_bytes()))?;
    Ok(())
}

/// Files that belong together. Part of a set would be useless, and would block the next attempt.
struct NewFiles<'a> {
    folder: &'a Path,
    paths: Vec<PathBuf>,
}

impl NewFiles<'_> {
    /// Writes one more file, or else removes the earlier ones.
    fn add<E>(&mut self, name: &str, write: impl FnOnce(&Path) -> Result<(), E>) -> Result<(), E> {
        let path = self.folder.join(name);
        write(&path)
            .inspect_err(|_| self.paths.iter().for_each(|path| _ = fs::remove_file(path)))?;
        self.paths.push(path);
        Ok(())
    }
}

impl Identity {
    pub fn load(folder: &Path) -> Result<Self, Box<dyn Error>> {
        let kem = PublicKey::read_pem_file(folder.join(KEM_PUBLIC))?;
        let dh = x25519::PublicKey::from(*read_raw(&folder.join(DH_PUBLIC))?);
        Ok(Self { transcript: transcript_start(&kem, &dh), kem, dh })
    }
}

impl ServerKeys {
    /// Mixed-up files fail here, and not in every handshake.
    pub fn load(folder: &Path) -> Result<Self, Box<dyn Error>> {
        let identity = Identity::load(folder)?;
        let kem = SecretKey::read_pem_file(folder.join(KEM_SECRET))?;
        kem.check_pair(&identity.kem)?;
        let dh = x25519::StaticSecret::from(*read_raw(&folder.join(DH_SECRET))?);
        if x25519::PublicKey::from(&dh) != identity.dh {
            return Err("the X25519 keys are not a pair".into());
        }
        Ok(Self { kem, dh, transcript: identity.transcript })
    }
}

fn read_raw(path: &Path) -> Result<Zeroizing<[u8; 32]>, String> {
    let mut file = File::open(path).map_err(about(path))?;
    if file.metadata().map_err(about(path))?.len() != 32 {
        return Err(format!("{path:?}: an X25519 key has 32 bytes"));
    }
    let mut key = Zeroizing::new([0; 32]);
    file.read_exact(&mut *key).map_err(about(path))?;
    Ok(key)
}

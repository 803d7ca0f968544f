//! Files on disk: whole or absent, private, bounded, and named in errors.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use codekem::mceliece::{BOTAN, Mceliece460896f as K};
use codekem::pkcs8::{DecodePrivateKey, EncodePrivateKey, EncodePublicKey, LineEnding::CRLF};
use codekem::{KeyFile, KeyFileError, PublicKey, SecretKey};
use tempfile::tempdir;

use super::pair;
use crate::refused;

type Pair = (PublicKey<K>, SecretKey<K>);
type Writer = fn(&Pair, &Path) -> Result<(), Box<dyn std::error::Error>>;

/// Each writer, named for what it writes. Those of the `pkcs8` traits replace a file.
const WRITERS: [(&str, Writer); 7] = [
    ("new-public.pem", |pair, path| Ok(pair.0.write_pem_file(path)?)),
    ("new-secret.pem", |pair, path| Ok(pair.1.write_pem_file(path)?)),
    ("new-botan-secret.pem", |pair, path| Ok(pair.1.write_pem_file_as(path, BOTAN)?)),
    ("replace-public.pem", |pair, path| Ok(pair.0.write_public_key_pem_file(path, CRLF)?)),
    ("replace-public.der", |pair, path| Ok(pair.0.write_public_key_der_file(path)?)),
    ("replace-secret.pem", |pair, path| Ok(pair.1.write_pkcs8_pem_file(path, CRLF)?)),
    ("replace-secret.der", |pair, path| Ok(pair.1.write_pkcs8_der_file(path)?)),
];

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o777
}

fn old_file(path: &Path) {
    fs::write(path, "old").unwrap();
    fs::set_permissions(path, Permissions::from_mode(0o664)).unwrap();
}

/// Asserts that the file of the writer `name` holds its key, and hides a secret one.
fn check(pair: &Pair, name: &str, path: &Path) {
    fn read<K: KeyFile>(name: &str, path: &Path) -> K {
        if name.ends_with(".der") { K::read_der_file(path) } else { K::read_pem_file(path) }
            .unwrap()
    }
    if name.contains("secret") {
        assert_eq!(
            (read::<SecretKey<K>>(name, path), mode(path)),
            (pair.1.clone(), 0o600),
            "{name}"
        );
    } else {
        assert_eq!(read::<PublicKey<K>>(name, path), pair.0, "{name}");
    }
}

#[test]
fn a_new_file_is_private_only_if_it_is_secret() {
    let (folder, pair) = (tempdir().unwrap(), pair());
    let plain = folder.path().join("plain");
    File::create(&plain).unwrap();
    for (name, write) in WRITERS {
        let path = folder.path().join(name);
        write(&pair, &path).unwrap();
        check(&pair, name, &path);
        assert!(name.contains("secret") || mode(&path) == mode(&plain), "{name}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), WRITERS.len() + 1);
}

#[test]
fn only_the_pkcs8_traits_replace_a_file_and_they_follow_a_link() {
    let (folder, pair) = (tempdir().unwrap(), pair());
    for (name, write) in WRITERS {
        let (path, link) = (folder.path().join(name), folder.path().join(format!("link-{name}")));
        symlink(name, &link).unwrap();
        for given in [&path, &link] {
            old_file(&path);
            if name.starts_with("new") {
                refused(write(&pair, given), &format!("{given:?}: File exists"));
                assert_eq!(fs::read(&path).unwrap(), b"old");
            } else {
                write(&pair, given).unwrap();
                check(&pair, name, &path);
                assert!(name.contains("secret") || mode(&path) == 0o664, "{name}");
            }
        }
        assert!(link.is_symlink() && write(&pair, folder.path()).is_err(), "{name}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 * WRITERS.len());
}

/// It runs itself again, for each writer, in a process that may write only a few KiB to a file.
#[test]
fn a_failed_write_loses_nothing_and_can_be_retried() {
    let pair = pair();
    if let Ok(name) = std::env::var("FAILING_WRITER") {
        let (_, write) = WRITERS.iter().find(|writer| writer.0 == name).unwrap();
        let cause = if name.starts_with("new") {
            &format!("{name:?}: File too large")
        } else {
            "FileTooLarge"
        };
        return refused(write(&pair, name.as_ref()), cause);
    }
    let test = "a_failed_write_loses_nothing_and_can_be_retried";
    for (name, write) in WRITERS {
        // Unless it ignores the signal, the process dies in the middle of the write.
        for (trap, survives) in [("trap '' XFSZ", true), ("ulimit -c 0", false)] {
            let folder = tempdir().unwrap();
            let (path, replaces) = (folder.path().join(name), name.starts_with("replace"));
            if replaces {
                old_file(&path);
            }
            let child = Command::new("sh")
                .args(["-c", &format!("{trap}; ulimit -f 8; exec \"$0\" {test}")])
                .arg(std::env::current_exe().unwrap())
                .env("FAILING_WRITER", name)
                .current_dir(&folder)
                .output()
                .unwrap();
            let output = String::from_utf8_lossy(&child.stdout);
            assert_eq!(output.contains("1 passed"), survives, "{name}: {output}");
            assert_eq!(fs::read(&path).ok(), replaces.then(|| b"old".to_vec()), "{name}");

            let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
            let stubs = Vec::from_iter(files.filter(|file| *file != path));
            assert_eq!(stubs.len(), usize::from(!survives), "{name}");
            assert!(name.contains("public") || stubs.iter().all(|stub| mode(stub) == 0o600));
            write(&pair, &path).unwrap();
            check(&pair, name, &path);
        }
    }
}

#[test]
fn errors_name_the_path_as_text_and_keep_their_kind() {
    let (folder, (public, secret)) = (tempdir().unwrap(), pair());
    let path = folder.path().join("no\n\x1b[2J").join("key.pem");
    let missing = [SecretKey::<K>::read_pem_file(&path).map(drop), secret.write_pem_file(&path)];
    for error in missing.map(Result::unwrap_err) {
        assert!(matches!(&error, KeyFileError::Io(cause) if cause.kind() == ErrorKind::NotFound));
        let message = error.to_string();
        assert!(message.starts_with(&format!("{path:?}: ")) && !message.contains(char::is_control));
    }
    let path = folder.path().join("key.pem");
    public.write_pem_file(&path).unwrap();
    refused(SecretKey::<K>::read_pem_file(&path), &format!("{path:?}: the PEM is labelled"));
    refused(PublicKey::<K>::read_der_file(&path), &format!("{path:?}: this is PEM"));
}

#[test]
fn a_huge_or_endless_file_is_not_read_whole() {
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(1 << 38).unwrap();
    for path in [huge.path(), "/dev/zero".as_ref()] {
        refused(SecretKey::<K>::read_pem_file(path), "too large");
        refused(PublicKey::<K>::read_der_file(path), "too large");
        refused(SecretKey::<K>::read_pkcs8_der_file(path), "too long");
    }
}

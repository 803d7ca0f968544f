//! Makes and uses key files. It reads DER from a name that ends in `.der`, and otherwise PEM.
//!
//! `cargo run --release --features pkcs8 --example keytool -- COMMAND`
//!
//! No command replaces a file, and one that fails leaves none.

mod common;

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read};
use std::process::ExitCode;

use codekem::by_name::{PublicKey, SecretKey};
use codekem::mceliece::BOTAN;
use codekem::{Algorithm, KeyFile, KeyFileError, KeyFormat, SharedSecret};
use sha2::{Digest, Sha256};

use common::{about, write_new};

const USAGE: &str = "usage: keytool generate SET PUBLIC.pem SECRET.pem [botan]
       keytool check PUBLIC SECRET
       keytool encapsulate PUBLIC CIPHERTEXT
       keytool decapsulate SECRET CIPHERTEXT";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(report) => {
            print!("{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    match *arguments {
        ["generate", set, public, secret] => generate(set, public, secret, None),
        ["generate", set, public, secret, "botan"] => generate(set, public, secret, Some(BOTAN)),
        ["check", public, secret] => {
            let (public, secret): (PublicKey, SecretKey) = (read_key(public)?, read_key(secret)?);
            secret.check_pair(&public)?;
            let (set, hash) = (public.algorithm(), sha256(&public));
            Ok(format!("a {set} pair; the public key's SHA-256 is {hash}\n"))
        }
        ["encapsulate", public, path] => {
            let (ciphertext, shared) = read_key::<PublicKey>(public)?.encapsulate_with_sys_rng()?;
            write_new(path, ciphertext.as_bytes())?;
            Ok(show(&shared))
        }
        ["decapsulate", secret, path] => {
            let ciphertext = read_ciphertext(path).map_err(about(path))?;
            Ok(show(&read_key::<SecretKey>(secret)?.decapsulate(&ciphertext).map_err(about(path))?))
        }
        _ => Err(USAGE.into()),
    }
}

fn generate(
    set: &str,
    public: &str,
    secret: &str,
    format: Option<KeyFormat>,
) -> Result<String, Box<dyn Error>> {
    if let Some(path) = [public, secret].into_iter().find(|path| is_der(path)) {
        return Err(format!("{path:?}: keytool writes PEM, so choose another name").into());
    }
    let pair = set.parse::<Algorithm>()?.generate_with_sys_rng()?;
    write_key(&pair.1, secret, format)?;
    // Half a pair would block the next attempt.
    write_key(&pair.0, public, format).inspect_err(|_| _ = fs::remove_file(secret))?;
    Ok(String::new())
}

fn is_der(path: &str) -> bool {
    path.ends_with(".der")
}

fn read_key<K: KeyFile>(path: &str) -> Result<K, KeyFileError> {
    if is_der(path) { K::read_der_file(path) } else { K::read_pem_file(path) }
}

fn write_key(
    key: &impl KeyFile,
    path: &str,
    format: Option<KeyFormat>,
) -> Result<(), KeyFileError> {
    match format {
        Some(format) => key.write_pem_file_as(path, format),
        None => key.write_pem_file(path),
    }
}

fn read_ciphertext(path: &str) -> io::Result<Vec<u8>> {
    const LIMIT: u64 = 1 << 16;
    let mut bytes = Vec::new();
    if File::open(path)?.take(LIMIT).read_to_end(&mut bytes)? as u64 == LIMIT {
        return Err(io::Error::other("too large for a ciphertext"));
    }
    Ok(bytes)
}

/// A hash lets two sides compare secrets without printing them.
fn show(shared: &SharedSecret) -> String {
    sha256(shared) + "\n"
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

#[test]
fn keys_work_and_no_command_replaces_one() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["p.pem", "s.pem", "other.pem", "ciphertext"].map(|name| folder.path().join(name));
    let [public, secret, other, ciphertext] = paths.each_ref().map(|path| path.to_str().unwrap());
    run(&["generate", "mceliece460896f", public, secret, "botan"]).unwrap();

    for (command, taken) in [
        (&["encapsulate", public, secret][..], secret),
        (&["generate", "mceliece348864f", other, secret], secret),
        (&["generate", "mceliece348864f", public, other], public),
        (&["generate", "mceliece348864f", other, other], other),
    ] {
        let error = run(command).unwrap_err().to_string();
        assert!(error.contains(taken) && error.contains("exists"), "{error}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }

    assert!(run(&["check", public, secret]).unwrap().starts_with("a mceliece460896f pair"));
    let sent = run(&["encapsulate", public, ciphertext]).unwrap();
    assert_eq!(run(&["decapsulate", secret, ciphertext]).unwrap(), sent);
}

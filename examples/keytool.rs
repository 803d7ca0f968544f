//! Makes and uses key files. A file whose name ends in `.der` is DER, and any other is PEM.
//!
//! `cargo run --release --features pkcs8 --example keytool -- COMMAND`

use std::error::Error;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use codekem::by_name::{PublicKey, SecretKey};
use codekem::zeroize::Zeroizing;
use codekem::{Algorithm, KeyFile, KeyFileError, SharedSecret};
use sha2::{Digest, Sha256};

const USAGE: &str = "usage: keytool generate SET PUBLIC.pem SECRET.pem
       keytool check PUBLIC SECRET
       keytool encapsulate PUBLIC CIPHERTEXT
       keytool decapsulate SECRET CIPHERTEXT";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    match *arguments {
        ["generate", set, public, secret] => {
            let pair = set.parse::<Algorithm>()?.generate_with_sys_rng()?;
            pair.1.write_pem_file(secret).map_err(about(secret))?;
            pair.0.write_pem_file(public).map_err(about(public))?;
        }
        ["check", public, secret] => {
            let (public, secret): (PublicKey, SecretKey) = (read_key(public)?, read_key(secret)?);
            secret.check_pair(&public)?;
            println!(
                "a {} pair; the public key's SHA-256 is {}",
                public.algorithm(),
                sha256(&public)
            );
        }
        ["encapsulate", public, path] => {
            let (ciphertext, shared) = read_key::<PublicKey>(public)?.encapsulate_with_sys_rng()?;
            fs::write(path, ciphertext).map_err(about(path))?;
            show(&shared);
        }
        ["decapsulate", secret, path] => {
            let ciphertext = read_bounded(path).map_err(about(path))?;
            show(&read_key::<SecretKey>(secret)?.decapsulate(&ciphertext).map_err(about(path))?);
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn read_key<K: KeyFile>(path: &str) -> Result<K, String> {
    if Path::new(path).extension().is_some_and(|extension| extension == "der") {
        read_bounded(path).map_err(KeyFileError::from).and_then(|der| K::from_der(&der))
    } else {
        K::read_pem_file(path)
    }
    .map_err(about(path))
}

/// Reads enough of a file for the library to refuse it if it is too large.
fn read_bounded(path: &str) -> std::io::Result<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(1 << 16));
    File::open(path)?.take(5 << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn about<E: Error>(path: &str) -> impl Fn(E) -> String {
    move |error| format!("{path:?}: {error}")
}

/// A hash lets two sides compare secrets without printing them.
fn show(shared: &SharedSecret) {
    println!("{}", sha256(shared));
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

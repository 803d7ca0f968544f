//! Makes and uses keys as raw bytes, for sets such as HQC's that have no key files.
//!
//! `cargo run --release --example rawtool -- SET COMMAND`
//!
//! The bytes do not say which set they belong to, so a wrong name can give a wrong secret.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::process::ExitCode;

use codekem::zeroize::Zeroizing;
use codekem::{Algorithm, Part};
use sha2::{Digest, Sha256};

const USAGE: &str = "usage: rawtool SET generate PUBLIC SECRET
       rawtool SET check PUBLIC SECRET
       rawtool SET encapsulate PUBLIC CIPHERTEXT
       rawtool SET decapsulate SECRET CIPHERTEXT";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [set, command, first, second] = arguments else { return Err(USAGE.into()) };
    let set: Algorithm = set.parse()?;
    let read = |path, part| read_exactly(path, set.len_of(part)).map_err(about(path));
    match command.as_str() {
        "generate" => {
            let (public, secret) = set.generate_with_sys_rng()?;
            write_new(second, secret.as_bytes()).map_err(about(second))?;
            write_new(first, public.as_bytes())
                .inspect_err(|_| _ = fs::remove_file(second))
                .map_err(about(first))?;
        }
        "check" => {
            let public = set.public_key(&read(first, Part::PublicKey)?)?;
            set.secret_key(&read(second, Part::SecretKey)?)?.check_pair(&public)?;
            println!("a {set} pair");
        }
        "encapsulate" => {
            let public = set.public_key(&read(first, Part::PublicKey)?)?;
            let (ciphertext, shared) = public.encapsulate_with_sys_rng()?;
            write_new(second, ciphertext.as_bytes()).map_err(about(second))?;
            show(shared.as_bytes());
        }
        "decapsulate" => {
            let secret = set.secret_key(&read(first, Part::SecretKey)?)?;
            show(secret.decapsulate(&read(second, Part::Ciphertext)?)?.as_bytes());
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn read_exactly(path: &str, len: usize) -> io::Result<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(len + 1));
    if File::open(path)?.take(len as u64 + 1).read_to_end(&mut bytes)? != len {
        return Err(io::Error::other(format!("this set needs exactly {len} bytes")));
    }
    Ok(bytes)
}

/// It never replaces a file, and only the owner can read the new one.
fn write_new(path: &str, bytes: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)?.write_all(bytes)
}

fn about(path: &str) -> impl Fn(io::Error) -> String {
    move |error| format!("{path:?}: {error}")
}

/// A hash lets two sides compare secrets without printing them.
fn show(shared: &[u8]) {
    println!("{}", hex::encode(Sha256::digest(shared)));
}

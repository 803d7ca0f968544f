//! Makes and uses keys as raw bytes, for sets such as HQC's that have no key files.
//!
//! `cargo run --release --example rawtool -- SET COMMAND`
//!
//! The bytes do not say which set they belong to, so a wrong name can give a wrong secret.

mod common;

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read};
use std::process::ExitCode;

use codekem::zeroize::Zeroizing;
use codekem::{Algorithm, Part};
use sha2::{Digest, Sha256};

use common::{about, write_new};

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
            write_new(second, secret.as_bytes())?;
            write_new(first, public.as_bytes()).inspect_err(|_| _ = fs::remove_file(second))?;
        }
        "check" => {
            let public = set.public_key(&read(first, Part::PublicKey)?)?;
            set.secret_key(&read(second, Part::SecretKey)?)?.check_pair(&public)?;
            println!("a {set} pair");
        }
        "encapsulate" => {
            let public = set.public_key(&read(first, Part::PublicKey)?)?;
            let (ciphertext, shared) = public.encapsulate_with_sys_rng()?;
            write_new(second, ciphertext.as_bytes())?;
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

/// A hash lets two sides compare secrets without printing them.
fn show(shared: &[u8]) {
    println!("{}", hex::encode(Sha256::digest(shared)));
}

#[test]
fn keys_work_and_no_command_replaces_one() {
    let folder = tempfile::tempdir().unwrap();
    let rawtool = |command: &str, files: [&str; 2]| {
        let [first, second] = files.map(|name| folder.path().join(name).display().to_string());
        run(&[Algorithm::ALL[0].to_string(), command.into(), first, second])
    };
    rawtool("generate", ["public", "secret"]).unwrap();
    for (command, second) in [("encapsulate", "secret"), ("generate", "other")] {
        let error = rawtool(command, ["public", second]).unwrap_err().to_string();
        assert!(error.contains("exists"), "{error}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
    rawtool("check", ["public", "secret"]).unwrap();
}

//! Generates a key pair, encapsulates and decapsulates, and prints the sizes and times.
//!
//! `cargo run --release --example exchange [SET...]`

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use codekem::Algorithm;
use codekem::rand_core::UnwrapErr;

/// One set of each scheme, both of NIST's category 5.
const DEFAULT_SETS: [&str; 2] = ["hqc-5-2026", "mceliece6960119f"];

const LABELS: [&str; 9] = [
    "set",
    "back end",
    "public key",
    "secret key",
    "ciphertext",
    "agreed secret",
    "key generation",
    "encapsulation",
    "decapsulation",
];

fn main() -> ExitCode {
    let mut names: Vec<_> = std::env::args_os().skip(1).collect();
    if names.is_empty() {
        names.extend(DEFAULT_SETS.map(Into::into));
    }
    match names.iter().map(|name| exchange(&name.to_string_lossy())).collect::<Result<Vec<_>, _>>()
    {
        Ok(columns) => {
            print(&columns);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// A value for each of the labels.
type Column = [String; LABELS.len()];

fn exchange(name: &str) -> Result<Column, Box<dyn Error>> {
    let algorithm: Algorithm = name.parse()?;
    let mut rng = UnwrapErr(codekem::SysRng);

    let ((public, secret), generation) = timed(|| algorithm.generate(&mut rng));
    let ((ciphertext, sent), encapsulation) = timed(|| public.encapsulate(&mut rng));
    let (received, decapsulation) = timed(|| secret.decapsulate(ciphertext.as_bytes()));
    if received? != sent {
        return Err("the two sides disagree".into());
    }

    let size = |bytes: &[u8]| format!("{} bytes", bytes.len());
    Ok([
        algorithm.to_string(),
        codekem::backend().to_string(),
        size(public.as_bytes()),
        size(secret.as_bytes()),
        size(ciphertext.as_bytes()),
        size(sent.as_bytes()),
        format!("{generation:.1?}"),
        format!("{encapsulation:.1?}"),
        format!("{decapsulation:.1?}"),
    ])
}

fn print(columns: &[Column]) {
    for (row, label) in LABELS.iter().enumerate() {
        let cells: String = columns.iter().map(|column| format!("{:>25}", column[row])).collect();
        println!("{label:14}{cells}");
    }
}

/// The median of a few runs and its time, since the first finds the caches cold.
fn timed<T>(mut operation: impl FnMut() -> T) -> (T, Duration) {
    let mut runs = [(); 9].map(|()| {
        let start = Instant::now();
        (operation(), start.elapsed())
    });
    runs.sort_by_key(|&(_, time)| time);
    let [_, _, _, _, median, ..] = runs;
    median
}

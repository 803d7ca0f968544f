//! Generates a key pair, encapsulates and decapsulates, and prints the sizes and times.
//!
//! `cargo run --release --example exchange [SET]`

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use codekem::Algorithm;
use codekem::rand_core::UnwrapErr;

fn main() -> ExitCode {
    let name = std::env::args_os().nth(1).unwrap_or("mceliece6960119f".into());
    match exchange(&name.to_string_lossy()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn exchange(name: &str) -> Result<(), Box<dyn Error>> {
    let algorithm: Algorithm = name.parse()?;
    let mut rng = UnwrapErr(codekem::SysRng);

    let ((public, secret), generation) = timed(|| algorithm.generate(&mut rng));
    let ((ciphertext, sent), encapsulation) = timed(|| public.encapsulate(&mut rng));
    let (received, decapsulation) = timed(|| secret.decapsulate(ciphertext.as_bytes()));
    if received? != sent {
        return Err("the two sides disagree".into());
    }

    println!("set             {algorithm}");
    println!("back end        {}", codekem::backend());
    println!("public key      {} bytes", public.as_bytes().len());
    println!("secret key      {} bytes", secret.as_bytes().len());
    println!("ciphertext      {} bytes", ciphertext.as_bytes().len());
    println!("shared secret   {} bytes, the same on both sides", sent.as_bytes().len());
    println!("key generation  {generation:.1?}");
    println!("encapsulation   {encapsulation:.1?}");
    println!("decapsulation   {decapsulation:.1?}");
    Ok(())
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

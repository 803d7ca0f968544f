//! A client and a threaded server, on loopback, that agree on a secret with Classic McEliece, HQC
//! and X25519. It stays secret from an eavesdropper while any of the three holds.
//!
//! `cargo run --release --features pkcs8 --example hybrid -- COMMAND`
//!
//! The server proves who it is, by its long-term McEliece and X25519 keys; the client does not. Keys
//! made for one handshake give forward secrecy: X25519's, and against a quantum attacker HQC's. The
//! protocol has had no outside review.

#[path = "../common/mod.rs"]
mod common;
mod handshake;
mod keys;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use handshake::Session;
use keys::{Identity, ServerKeys};

const USAGE: &str = "usage: hybrid generate FOLDER
       hybrid serve FOLDER PORT
       hybrid connect FOLDER PORT";

/// A fixed number of threads and a time limit bound what idle connections can hold.
const WORKERS: usize = 8;
const TIME_LIMIT: Duration = Duration::from_secs(5);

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
    let port = |text: &str| text.parse::<u16>().map_err(|_| format!("{text:?} is not a port"));
    match *arguments {
        ["generate", folder] => keys::generate(Path::new(folder))?,
        ["serve", folder, number] => {
            let keys = ServerKeys::load(Path::new(folder))?;
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port(number)?))?;
            println!("listening on {}", listener.local_addr()?);
            serve(&listener, &keys, TIME_LIMIT, |outcome| match outcome {
                Ok(session) => announce(&session),
                Err(error) => eprintln!("handshake failed: {error}"),
            });
        }
        ["connect", folder, number] => {
            announce(&connect(&Identity::load(Path::new(folder))?, port(number)?)?);
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

/// Answers clients for ever. All threads decapsulate with the one prepared key, without a lock.
fn serve(
    listener: &TcpListener,
    keys: &ServerKeys,
    time_limit: Duration,
    report: impl Fn(io::Result<Session>) + Sync,
) {
    let answer = |mut stream| handshake::server(&mut stream, keys, Instant::now() + time_limit);
    thread::scope(|scope| {
        for _ in 0..WORKERS {
            scope.spawn(|| listener.incoming().for_each(|stream| report(stream.and_then(answer))));
        }
    });
}

fn connect(server: &Identity, port: u16) -> io::Result<Session> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    handshake::client(&mut stream, server, Instant::now() + TIME_LIMIT)
}

/// A real program would go on to encrypt with the key. It must never print it.
fn announce(session: &Session) {
    println!("session {}: agreed on a {}-byte key", hex::encode(session.id), session.key.len());
}

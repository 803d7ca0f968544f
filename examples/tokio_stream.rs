//! Encapsulates to a megabyte key as it arrives on a tokio socket, holding 16 KiB of it at a time.
//!
//! `cargo run --release --example tokio_stream`

use std::io::{self, ErrorKind};
use std::net::Ipv4Addr;
use std::time::Duration;

use codekem::mceliece::{Encapsulator, Mceliece6960119f as Set};
use codekem::{Ciphertext, Kem, SharedSecret, SysRng};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

fn main() -> io::Result<()> {
    let (public, secret) = Set::generate_with_sys_rng()?;
    // A client gets this hash over a channel that it trusts.
    let trusted = Sha256::digest(&public).into();
    let (ciphertext, sent) = over_loopback(public.as_bytes().to_vec(), trusted)?;
    let Ok(received) = secret.decapsulate(&ciphertext);
    assert_eq!(sent, received);
    println!("agreed on a secret with a streamed key of {} bytes", Set::PUBLIC_KEY_LEN);
    Ok(())
}

/// Reads exactly one key, so that whatever follows it stays in the socket.
async fn encapsulate(
    socket: &mut TcpStream,
    trusted: [u8; 32],
) -> io::Result<(Ciphertext<Set>, SharedSecret)> {
    let (mut encapsulator, mut hash) = (Encapsulator::new(Set, SysRng)?, Sha256::new());
    let mut buffer = vec![0; 16 << 10];
    while encapsulator.remaining() > 0 {
        let wanted = encapsulator.remaining().min(buffer.len());
        let count = socket.read(&mut buffer[..wanted]).await?;
        if count == 0 {
            return Err(io::Error::new(ErrorKind::UnexpectedEof, "the key is truncated"));
        }
        // A chunk takes microseconds, so this needs no `spawn_blocking`.
        encapsulator.update(&buffer[..count])?;
        hash.update(&buffer[..count]);
    }
    // Streaming does not authenticate the key.
    if hash.finalize() != trusted {
        return Err(io::Error::new(ErrorKind::InvalidData, "the key is not the trusted one"));
    }
    Ok(encapsulator.finish()?)
}

/// Runs a server that sends `key`, and a client that encapsulates to it.
fn over_loopback(key: Vec<u8>, trusted: [u8; 32]) -> io::Result<(Ciphertext<Set>, SharedSecret)> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let mut socket = TcpStream::connect(listener.local_addr()?).await?;
        tokio::spawn(async move { listener.accept().await?.0.write_all(&key).await });
        timeout(Duration::from_secs(30), encapsulate(&mut socket, trusted)).await?
    })
}

#[test]
fn only_the_whole_trusted_key_gives_a_secret() {
    let (public, secret) = Set::from_seed(&[1; 32]).unwrap();
    let (key, trusted) = (public.as_bytes(), Sha256::digest(&public).into());
    let (ciphertext, sent) = over_loopback([key, b"more"].concat(), trusted).unwrap();
    assert_eq!(secret.decapsulate(&ciphertext), Ok(sent));

    let refusal = |key: Vec<u8>| over_loopback(key, trusted).unwrap_err().to_string();
    assert_eq!(refusal(key[..100_000].to_vec()), "the key is truncated");
    assert_eq!(refusal([&[!key[0]], &key[1..]].concat()), "the key is not the trusted one");
}

//! The handshake. The client already trusts the server's two public keys.
//!
//! ```text
//! client → server   McEliece ciphertext ‖ ephemeral HQC key ‖ client's ephemeral X25519 key
//! server → client   HQC ciphertext ‖ server's ephemeral X25519 key ‖ server's confirmation
//! client → server   client's confirmation
//! ```
//!
//! HKDF-SHA-256 takes four secrets: McEliece's, HQC's, the client's ephemeral X25519 key with the
//! server's static key, and the two ephemeral X25519 keys. Its salt is a hash of the protocol's name,
//! the server's public keys, and everything sent before the confirmations.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use codekem::rand_core::UnwrapErr;
use codekem::subtle::ConstantTimeEq;
use codekem::zeroize::Zeroizing;
use codekem::{Ciphertext, Kem, PublicKey, SecretKey, SharedSecret, SysRng};
use hkdf::HkdfExtract;
use sha2::{Digest, Sha256};
use x25519_dalek::{self as x25519, ReusableSecret};

use crate::keys::{Identity, ServerKeys, Set};

/// The KEM of the key that a client makes for one handshake. McEliece's keys are too large for that.
pub type EphemeralSet = codekem::hqc::Hqc5_2026;

const PROTOCOL: &str = "codekem hybrid example 2: X25519, HKDF-SHA-256 and";

/// What both sides hold once each has seen that the other does.
pub struct Session {
    /// A public name for the session, for logs.
    pub id: [u8; 16],
    /// The secret. Derive one key for each direction from it.
    pub key: Zeroizing<[u8; 32]>,
}

struct Confirmations {
    server: [u8; 32],
    client: [u8; 32],
}

/// The start of every transcript. Hashing it once spares each handshake the megabyte key.
pub fn transcript_start(kem: &PublicKey<Set>, dh: &x25519::PublicKey) -> Sha256 {
    // Every field has a fixed length, so plain concatenation is unambiguous.
    let names = [PROTOCOL, Set::NAME, EphemeralSet::NAME].join(" ");
    Sha256::new().chain_update(names).chain_update(kem).chain_update(dh)
}

pub fn client(stream: &mut TcpStream, server: &Identity, deadline: Instant) -> io::Result<Session> {
    client_with(EphemeralSet::generate_with_sys_rng()?, stream, server, deadline)
}

/// It consumes the HQC keys: once the secret one is wiped, no stolen key opens this session.
pub fn client_with(
    (hqc_public, hqc_secret): (PublicKey<EphemeralSet>, SecretKey<EphemeralSet>),
    stream: &mut TcpStream,
    server: &Identity,
    deadline: Instant,
) -> io::Result<Session> {
    let (ciphertext, mceliece) = server.kem.encapsulate_with_sys_rng()?;
    let (ephemeral, ours) = ephemeral_key();
    let hello = [ciphertext.as_bytes(), hqc_public.as_bytes(), ours.as_bytes()].concat();
    stream.write_all(&hello)?;

    let answer =
        Ciphertext::from_bytes(&receive::<{ EphemeralSet::CIPHERTEXT_LEN }>(stream, deadline)?)?;
    let theirs = x25519::PublicKey::from(receive(stream, deadline)?);
    let Ok(hqc) = hqc_secret.decapsulate(&answer);
    let dh = [ephemeral.diffie_hellman(&server.dh), ephemeral.diffie_hellman(&theirs)];
    let transcript = server.transcript.clone().chain_update(hello).chain_update(answer);
    let (session, confirmations) = derive(transcript.chain_update(theirs), &[mceliece, hqc], &dh)?;

    confirm(receive(stream, deadline)?, &confirmations.server)?;
    stream.write_all(&confirmations.client)?;
    Ok(session)
}

pub fn server(stream: &mut TcpStream, keys: &ServerKeys, deadline: Instant) -> io::Result<Session> {
    let ciphertext =
        Ciphertext::from_bytes(&receive::<{ Set::CIPHERTEXT_LEN }>(stream, deadline)?)?;
    let hqc_public = receive::<{ EphemeralSet::PUBLIC_KEY_LEN }>(stream, deadline)?;
    let theirs = x25519::PublicKey::from(receive(stream, deadline)?);
    // A forged ciphertext gives an unrelated secret, so only the confirmation can fail.
    let Ok(mceliece) = keys.kem.decapsulate(&ciphertext);
    let (answer, hqc) =
        PublicKey::<EphemeralSet>::from_bytes(&hqc_public)?.encapsulate_with_sys_rng()?;

    let (ephemeral, ours) = ephemeral_key();
    let dh = [keys.dh.diffie_hellman(&theirs), ephemeral.diffie_hellman(&theirs)];
    let hello = [ciphertext.as_bytes(), &hqc_public, theirs.as_bytes()].concat();
    let reply = [answer.as_bytes(), ours.as_bytes()].concat();
    let transcript = keys.transcript.clone().chain_update(hello).chain_update(&reply);
    let (session, confirmations) = derive(transcript, &[mceliece, hqc], &dh)?;

    stream.write_all(&[&reply[..], &confirmations.server].concat())?;
    confirm(receive(stream, deadline)?, &confirmations.client)?;
    Ok(session)
}

fn ephemeral_key() -> (ReusableSecret, x25519::PublicKey) {
    let secret = ReusableSecret::random_from_rng(&mut UnwrapErr(SysRng));
    let public = x25519::PublicKey::from(&secret);
    (secret, public)
}

fn derive(
    transcript: Sha256,
    kems: &[SharedSecret; 2],
    dh: &[x25519::SharedSecret; 2],
) -> io::Result<(Session, Confirmations)> {
    let mut extract = HkdfExtract::<Sha256>::new(Some(&transcript.finalize()));
    kems.iter().for_each(|secret| extract.input_ikm(secret.as_bytes()));
    for secret in dh {
        if !secret.was_contributory() {
            return Err(io::Error::new(ErrorKind::InvalidData, "an X25519 key has small order"));
        }
        extract.input_ikm(secret.as_bytes());
    }
    let (_, kdf) = extract.finalize();

    let mut session = Session { id: [0; _], key: Zeroizing::new([0; _]) };
    let mut confirmations = Confirmations { server: [0; _], client: [0; _] };
    let expand = |label: &str, output: &mut [u8]| {
        kdf.expand(label.as_bytes(), output).expect("the output is short");
    };
    expand("session id", &mut session.id);
    expand("session key", &mut *session.key);
    expand("server confirmation", &mut confirmations.server);
    expand("client confirmation", &mut confirmations.client);
    Ok((session, confirmations))
}

fn confirm(received: [u8; 32], expected: &[u8; 32]) -> io::Result<()> {
    if received.ct_eq(expected).into() {
        return Ok(());
    }
    Err(io::Error::new(ErrorKind::InvalidData, "the peer has other keys, or a message was changed"))
}

/// Reads `N` bytes. The deadline covers them all, so a peer gains no time by sending them slowly.
fn receive<const N: usize>(stream: &mut TcpStream, deadline: Instant) -> io::Result<[u8; N]> {
    let late = || io::Error::new(ErrorKind::TimedOut, "the peer took too long");
    let (mut bytes, mut filled) = ([0; N], 0);
    while filled < N {
        let left = deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        stream.set_read_timeout(Some(left.ok_or_else(late)?))?;
        match stream.read(&mut bytes[filled..]) {
            Ok(0) => return Err(io::Error::new(ErrorKind::UnexpectedEof, "the peer hung up")),
            Ok(count) => filled += count,
            Err(error) => match error.kind() {
                ErrorKind::Interrupted | ErrorKind::WouldBlock | ErrorKind::TimedOut => {}
                _ => return Err(error),
            },
        }
    }
    Ok(bytes)
}

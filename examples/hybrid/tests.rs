//! Runs the example's own server and client, on loopback.

use std::collections::HashMap;
use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::Shutdown;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use codekem::Kem;
use tempfile::TempDir;

use super::handshake::EphemeralSet;
use super::keys::{DH_PUBLIC, KEM_PUBLIC, Set};
use super::*;

// Where the fields start in the three messages, laid end to end.
const HQC_KEY: usize = Set::CIPHERTEXT_LEN;
const CLIENT_DH: usize = HQC_KEY + EphemeralSet::PUBLIC_KEY_LEN;
const REPLY: usize = CLIENT_DH + 32;
const SERVER_DH: usize = REPLY + EphemeralSet::CIPHERTEXT_LEN;
const SERVER_CONFIRMATION: usize = SERVER_DH + 32;
const CLIENT_CONFIRMATION: usize = SERVER_CONFIRMATION + 32;
const END: usize = CLIENT_CONFIRMATION + 32;

struct Server {
    folder: TempDir,
    port: u16,
    outcomes: Receiver<io::Result<Session>>,
}

fn new_keys() -> TempDir {
    let folder = TempDir::new().unwrap();
    run(&["generate", folder.path().to_str().unwrap()]).unwrap();
    folder
}

fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// The first message of a real client, which then gets no answer.
fn hello(identity: &Identity) -> Vec<u8> {
    let ((listener, port), mut hello) = (listen(), vec![0; REPLY]);
    thread::scope(|scope| {
        scope.spawn(|| connect(identity, port));
        listener.accept().unwrap().0.read_exact(&mut hello).unwrap();
    });
    hello
}

impl Server {
    fn start(time_limit: Duration) -> Self {
        let (folder, (listener, port), (sender, outcomes)) = (new_keys(), listen(), channel());
        let keys = ServerKeys::load(folder.path()).unwrap();
        thread::spawn(move || serve(&listener, &keys, time_limit, |end| drop(sender.send(end))));
        Self { folder, port, outcomes }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn identity(&self) -> Identity {
        Identity::load(self.folder.path()).unwrap()
    }

    fn open(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    fn outcome(&self) -> io::Result<Session> {
        self.outcomes.recv_timeout(Duration::from_secs(60)).unwrap()
    }
}

#[test]
fn a_failed_generation_replaces_nothing_and_can_be_retried() {
    let folder = TempDir::new().unwrap();
    let obstacle = folder.path().join(DH_PUBLIC);
    fs::write(&obstacle, "kept").unwrap();
    let error = keys::generate(folder.path()).unwrap_err().to_string();
    assert!(error.contains(DH_PUBLIC) && error.contains("exists"), "{error}");
    assert_eq!(fs::read(&obstacle).unwrap(), b"kept");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    fs::remove_file(obstacle).unwrap();
    keys::generate(folder.path()).unwrap();
    ServerKeys::load(folder.path()).unwrap();
    #[cfg(unix)]
    for name in [keys::KEM_SECRET, keys::DH_SECRET] {
        let metadata = folder.path().join(name).metadata().unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&metadata) & 0o777, 0o600);
    }
}

#[test]
fn concurrent_clients_each_share_a_fresh_key_with_the_server() {
    let server = Server::start(TIME_LIMIT);
    let (identity, port) = (server.identity(), server.port);
    let clients = thread::scope(|scope| {
        [(); 20].map(|()| scope.spawn(|| connect(&identity, port))).map(|c| c.join().unwrap())
    });
    let by_key = |sessions: [io::Result<Session>; 20]| {
        HashMap::from(sessions.map(Result::unwrap).map(|session| (*session.key, session.id)))
    };
    let clients = by_key(clients);
    assert_eq!(clients.len(), 20);
    assert_eq!(clients, by_key([(); 20].map(|()| server.outcome())));
}

#[test]
fn either_wrong_public_key_stops_both_sides() {
    let (server, other) = (Server::start(TIME_LIMIT), new_keys());
    for name in [KEM_PUBLIC, DH_PUBLIC] {
        let right = fs::read(server.file(name)).unwrap();
        fs::copy(other.path().join(name), server.file(name)).unwrap();
        assert!(ServerKeys::load(server.folder.path()).is_err());
        let error = connect(&server.identity(), server.port).err().unwrap();
        assert!(error.to_string().contains("other keys"), "{error}");
        assert!(server.outcome().is_err());
        fs::write(server.file(name), right).unwrap();
    }
}

/// The transcript and the other three secrets are right, so only HQC's secret can stop this client.
#[test]
fn a_client_without_its_hqc_secret_key_gets_no_session() {
    let server = Server::start(TIME_LIMIT);
    let [(public, right), (_, wrong)] =
        [(); 2].map(|()| EphemeralSet::generate_with_sys_rng().unwrap());
    let identity = server.identity();
    let connect_with = |secret| {
        let deadline = Instant::now() + TIME_LIMIT;
        handshake::client_with((public.clone(), secret), &mut server.open(), &identity, deadline)
    };
    assert_eq!(connect_with(right).unwrap().key, server.outcome().unwrap().key);
    let error = connect_with(wrong).err().expect("the session depends on HQC's secret");
    assert!(error.to_string().contains("other keys"), "{error}");
    assert!(server.outcome().is_err());
}

#[test]
fn each_handshake_has_a_new_hqc_key() {
    let identity = Identity::load(new_keys().path()).unwrap();
    assert!(hello(&identity)[HQC_KEY..CLIENT_DH] != hello(&identity)[HQC_KEY..CLIENT_DH]);
}

#[test]
fn a_bit_changed_in_any_field_gives_the_server_no_session() {
    let server = Server::start(TIME_LIMIT);
    let identity = server.identity();
    let fields =
        [0, HQC_KEY, CLIENT_DH, REPLY, SERVER_DH, SERVER_CONFIRMATION, CLIENT_CONFIRMATION];
    // X25519 ignores a key's top bit, so only the transcript notices those two. `END` is no change.
    for changed in fields.into_iter().chain([CLIENT_DH + 31, SERVER_DH + 31, END]) {
        let (listener, port) = listen();
        let mut to_server = server.open();
        let relay = thread::spawn(move || -> io::Result<()> {
            let (mut to_client, mut start) = (listener.accept()?.0, 0);
            let (mut from, mut to) = (&mut to_client, &mut to_server);
            for len in [REPLY, CLIENT_CONFIRMATION - REPLY, END - CLIENT_CONFIRMATION] {
                let mut message = vec![0; len];
                from.read_exact(&mut message)?;
                if (start..start + len).contains(&changed) {
                    message[changed - start] ^= 0x80;
                }
                to.write_all(&message)?;
                (from, to, start) = (to, from, start + len);
            }
            Ok(())
        });
        let client_finishes = changed >= CLIENT_CONFIRMATION;
        assert_eq!(connect(&identity, port).is_ok(), client_finishes, "byte {changed}");
        assert_eq!(relay.join().unwrap().is_ok(), client_finishes);
        assert_eq!(server.outcome().is_ok(), changed == END, "byte {changed}");
    }
}

#[test]
fn bad_and_silent_clients_are_dropped() {
    let server = Server::start(Duration::from_millis(500));
    let hello = hello(&server.identity());
    let filled = |field: Range<usize>, byte| {
        let mut hello = hello.clone();
        hello[field].fill(byte);
        hello
    };
    let cases = [
        (hello[..10].to_vec(), "hung up"),
        (filled(0..HQC_KEY, 0xff), "padding"),
        (filled(CLIENT_DH - 1..CLIENT_DH, 0xff), "padding"),
        (filled(HQC_KEY..CLIENT_DH, 0), "blank"),
        (filled(CLIENT_DH..REPLY, 0), "small order"),
    ];
    for (message, cause) in cases {
        let mut stream = server.open();
        stream.write_all(&message).unwrap();
        // The server may already have hung up.
        let _ = stream.shutdown(Shutdown::Write);
        let error = server.outcome().err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let _silent = server.open();
    assert_eq!(server.outcome().err().unwrap().kind(), ErrorKind::TimedOut);
}

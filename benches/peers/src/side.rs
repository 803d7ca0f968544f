//! What an implementation provides, and the calls that are timed and checked.

use std::hint::black_box;

use codekem_testkit::FastRng;

/// A shared secret, followed by zeros if it is short.
pub type Shared = [u8; 64];
/// Receives a ciphertext and its secret, so that timing need not copy them.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8], &[u8]);
/// Encapsulates to one prepared key.
pub type Encapsulate<'a> = Box<dyn Fn(&mut FastRng, Sink) + 'a>;
/// Decapsulates with one prepared key.
pub type Decapsulate<'a> = Box<dyn Fn(&[u8]) -> Shared + 'a>;

pub fn shared(bytes: impl AsRef<[u8]>) -> Shared {
    let (bytes, mut shared) = (bytes.as_ref(), [0; _]);
    shared[..bytes.len()].copy_from_slice(bytes);
    shared
}

/// One implementation of one set, called the quickest way that its public interface allows.
pub trait Library: 'static {
    type Public;
    type Secret;

    fn generate(&self, rng: &mut FastRng) -> (Self::Public, Self::Secret);
    fn export_public<'a>(&self, public: &'a Self::Public) -> impl AsRef<[u8]> + 'a;
    fn export_secret(&self, secret: &Self::Secret) -> Vec<u8>;
    fn import_public(&self, bytes: &[u8]) -> Self::Public;
    fn import_secret(&self, bytes: &[u8]) -> Self::Secret;
    fn encapsulate(&self, public: &Self::Public, rng: &mut FastRng, sink: Sink);
    fn decapsulate(&self, secret: &Self::Secret, ciphertext: &[u8]) -> Shared;

    fn encapsulate_once(&self, public: &[u8], rng: &mut FastRng, sink: Sink) {
        self.encapsulate(&self.import_public(public), rng, sink);
    }

    fn decapsulate_once(&self, secret: &[u8], ciphertext: &[u8]) -> Shared {
        self.decapsulate(&self.import_secret(secret), ciphertext)
    }
}

/// A [`Library`] without its types.
pub trait Calls {
    fn generate_and_discard(&self, rng: &mut FastRng);
    /// The encodings of a new public and secret key.
    fn key_pair(&self, rng: &mut FastRng) -> (Vec<u8>, Vec<u8>);
    fn encapsulator(&self, public: &[u8]) -> Encapsulate<'_>;
    fn decapsulator(&self, secret: &[u8]) -> Decapsulate<'_>;
    fn encapsulate_from_bytes(&self, public: &[u8], rng: &mut FastRng, sink: Sink);
    fn decapsulate_from_bytes(&self, secret: &[u8], ciphertext: &[u8]) -> Shared;
    /// Plays both ends of an exchange with a fresh key, and panics unless they agree.
    fn exchange(&self, rng: &mut FastRng);
}

impl<L: Library> Calls for L {
    fn generate_and_discard(&self, rng: &mut FastRng) {
        black_box(&self.generate(rng));
    }

    fn key_pair(&self, rng: &mut FastRng) -> (Vec<u8>, Vec<u8>) {
        let (public, secret) = self.generate(rng);
        (self.export_public(&public).as_ref().to_vec(), self.export_secret(&secret))
    }

    fn encapsulator(&self, public: &[u8]) -> Encapsulate<'_> {
        let public = self.import_public(public);
        Box::new(move |rng, sink| self.encapsulate(&public, rng, sink))
    }

    fn decapsulator(&self, secret: &[u8]) -> Decapsulate<'_> {
        let secret = self.import_secret(secret);
        Box::new(move |ciphertext| self.decapsulate(&secret, ciphertext))
    }

    fn encapsulate_from_bytes(&self, public: &[u8], rng: &mut FastRng, sink: Sink) {
        self.encapsulate_once(public, rng, sink);
    }

    fn decapsulate_from_bytes(&self, secret: &[u8], ciphertext: &[u8]) -> Shared {
        self.decapsulate_once(secret, ciphertext)
    }

    fn exchange(&self, rng: &mut FastRng) {
        let (public, secret) = self.generate(rng);
        self.encapsulate_once(
            self.export_public(&public).as_ref(),
            rng,
            &mut |ciphertext, sent| {
                assert_eq!(self.decapsulate(&secret, ciphertext), shared(sent));
            },
        );
    }
}

/// One implementation of one set.
pub struct Side {
    pub name: &'static str,
    /// Whether it draws from the generator that it is given, rather than the system's.
    pub seeded: bool,
    /// The version that it speaks, if that is not the set's own but only has the same sizes.
    pub other_version: Option<&'static str>,
    pub calls: Box<dyn Calls>,
}

/// A key pair, a ciphertext for it, and the secret that the ciphertext carries.
#[derive(Clone, PartialEq)]
pub struct Sample {
    pub public: Vec<u8>,
    pub secret: Vec<u8>,
    pub ciphertext: Vec<u8>,
    pub sent: Shared,
}

impl Side {
    pub fn new(name: &'static str, library: impl Library) -> Self {
        Self { name, seeded: true, other_version: None, calls: Box::new(library) }
    }

    /// Always the same one, if the side is `seeded`.
    pub fn sample(&self) -> Sample {
        let (public, secret) = self.calls.key_pair(&mut FastRng(1));
        let encapsulate = self.calls.encapsulator(&public);
        let (ciphertext, sent) = outputs(|sink| encapsulate(&mut FastRng(2), sink));
        Sample { public, secret, ciphertext, sent }
    }
}

/// The ciphertext and the secret that an encapsulation gives to its sink.
pub fn outputs(encapsulate: impl FnOnce(Sink)) -> (Vec<u8>, Shared) {
    let mut outputs = None;
    encapsulate(&mut |ciphertext, sent| outputs = Some((ciphertext.to_vec(), shared(sent))));
    outputs.expect("the sink was called")
}

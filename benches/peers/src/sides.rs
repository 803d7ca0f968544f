//! Each implementation, called the quickest way that its public interface allows.

use std::hint::black_box;

use codekem::{Algorithm, Backend};
use codekem_testkit::FastRng;

/// Receives an operation's two outputs, so that timing need not copy them.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8], &[u8]);
/// Makes a key pair, or a ciphertext and its secret.
pub type Randomised = Box<dyn Fn(&mut FastRng, Sink)>;
/// Decapsulates with one prepared key.
pub type Decapsulate = Box<dyn Fn(&[u8]) -> [u8; 32]>;
/// Turns an encoded key into its operation.
pub type Load<T> = Box<dyn Fn(&[u8]) -> T>;
/// Decapsulates, given an encoded secret key and a ciphertext.
pub type OneShot = Box<dyn Fn(&[u8], &[u8]) -> [u8; 32]>;

/// One implementation of one set.
pub struct Side {
    pub name: &'static str,
    /// Whether it draws from the generator that it is given, rather than the system's.
    pub seeded: bool,
    pub generate: Randomised,
    pub load_public: Load<Randomised>,
    pub load_secret: Load<Decapsulate>,
    /// For a peer that prepares its keys but need not: its way without.
    unprepared: Option<OneShot>,
}

impl Side {
    /// Decapsulates with a key that is used only once.
    pub fn import_and_decapsulate(&self, secret: &[u8], ciphertext: &[u8]) -> [u8; 32] {
        match &self.unprepared {
            Some(decapsulate) => decapsulate(secret, ciphertext),
            None => (self.load_secret)(secret)(ciphertext),
        }
    }
}

/// Discards outputs, after making sure that they were computed.
pub fn discard(first: &[u8], second: &[u8]) {
    black_box((first, second));
}

/// Both outputs of an operation that draws from the generator `seed`.
pub fn outputs(operation: &Randomised, seed: u64) -> (Vec<u8>, Vec<u8>) {
    let mut outputs = Default::default();
    operation(&mut FastRng(seed), &mut |first, second| outputs = (first.to_vec(), second.to_vec()));
    outputs
}

/// codekem on each back end, and then every peer that has `set` in this build.
pub fn all(set: &str) -> Vec<Side> {
    let ours =
        Backend::available().map(|backend| codekem(set.parse::<Algorithm>().unwrap().on(backend)));
    ours.chain([pq_mceliece(set), pqcrypto(set), classic_mceliece_rust(set)].into_iter().flatten())
        .collect()
}

fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.try_into().unwrap()
}

fn codekem(set: Algorithm) -> Side {
    Side {
        name: set.backend().name(),
        seeded: true,
        generate: Box::new(move |rng, sink| {
            let (public, secret) = set.generate(rng);
            sink(public.as_bytes(), secret.as_bytes());
        }),
        load_public: Box::new(move |bytes| {
            let public = set.public_key(bytes).unwrap();
            Box::new(move |rng, sink| {
                let (ciphertext, shared) = public.encapsulate(rng);
                sink(ciphertext.as_bytes(), shared.as_bytes());
            })
        }),
        load_secret: Box::new(move |bytes| {
            let secret = set.secret_key(bytes).unwrap();
            Box::new(move |ciphertext| array(secret.decapsulate(ciphertext).unwrap().as_bytes()))
        }),
        unprepared: None,
    }
}

fn pq_mceliece(set: &str) -> Option<Side> {
    let set: pq_mceliece::Algorithm = set.parse().ok()?;
    Some(Side {
        name: "pq-mceliece",
        seeded: true,
        generate: Box::new(move |rng, sink| {
            let (public, secret) = set.generate_keypair(rng);
            sink(public.value(), secret.value());
        }),
        load_public: Box::new(move |bytes| {
            let public = set.encapsulation_key_from_bytes(bytes).unwrap();
            Box::new(move |rng, sink| {
                let (ciphertext, shared) = public.encapsulate(rng).unwrap();
                sink(ciphertext.value(), shared.value());
            })
        }),
        load_secret: Box::new(move |bytes| {
            let secret = set.decapsulation_key_from_bytes(bytes).unwrap().prepare();
            Box::new(move |bytes| {
                array(
                    secret.decapsulate(&set.ciphertext_from_bytes(bytes).unwrap()).unwrap().value(),
                )
            })
        }),
        unprepared: Some(Box::new(move |secret, ciphertext| {
            let secret = set.decapsulation_key_from_bytes(secret).unwrap();
            array(
                secret
                    .decapsulate(&set.ciphertext_from_bytes(ciphertext).unwrap())
                    .unwrap()
                    .value(),
            )
        })),
    })
}

fn pqcrypto(set: &str) -> Option<Side> {
    use pqcrypto_traits::kem::{Ciphertext, PublicKey, SecretKey, SharedSecret};

    macro_rules! sets {
        ($($set:ident)*) => {
            match set {
                $(stringify!($set) => {
                    use pqcrypto_classicmceliece::$set as peer;
                    Some(Side {
                        name: "pqcrypto",
                        seeded: false,
                        generate: Box::new(|_, sink| {
                            let (public, secret) = peer::keypair();
                            sink(public.as_bytes(), secret.as_bytes());
                        }),
                        load_public: Box::new(|bytes| {
                            let public = peer::PublicKey::from_bytes(bytes).unwrap();
                            Box::new(move |_, sink| {
                                let (shared, ciphertext) = peer::encapsulate(&public);
                                sink(ciphertext.as_bytes(), shared.as_bytes());
                            })
                        }),
                        load_secret: Box::new(|bytes| {
                            let secret = peer::SecretKey::from_bytes(bytes).unwrap();
                            Box::new(move |bytes| {
                                let ciphertext = peer::Ciphertext::from_bytes(bytes).unwrap();
                                array(peer::decapsulate(&ciphertext, &secret).as_bytes())
                            })
                        }),
                        unprepared: None,
                    })
                })*
                _ => None,
            }
        };
    }
    sets!(
        mceliece348864 mceliece348864f mceliece460896 mceliece460896f mceliece6688128
        mceliece6688128f mceliece6960119 mceliece6960119f mceliece8192128 mceliece8192128f
    )
}

fn classic_mceliece_rust(set: &str) -> Option<Side> {
    use classic_mceliece_rust as peer;

    fn boxed<const N: usize>(bytes: &[u8]) -> Box<[u8; N]> {
        bytes.to_vec().try_into().unwrap()
    }

    (set == peer::CRYPTO_PRIMITIVE).then(|| Side {
        name: "classic-mceliece-rust",
        seeded: true,
        generate: Box::new(|rng, sink| {
            let (public, secret) = peer::keypair_boxed(&mut OldRng(rng));
            sink(public.as_ref(), secret.as_ref());
        }),
        load_public: Box::new(|bytes| {
            let public = peer::PublicKey::from(boxed(bytes));
            Box::new(move |rng, sink| {
                let mut shared = [0; 32];
                let (ciphertext, shared) =
                    peer::encapsulate(&public, &mut shared, &mut OldRng(rng));
                sink(ciphertext.as_ref(), shared.as_ref());
            })
        }),
        load_secret: Box::new(|bytes| {
            let secret = peer::SecretKey::from(boxed(bytes));
            Box::new(move |bytes| {
                *peer::decapsulate(&array(bytes).into(), &secret, &mut [0; 32]).as_array()
            })
        }),
        unprepared: None,
    })
}

/// The same generator, for the `rand_core` that classic-mceliece-rust uses.
struct OldRng<'a>(&'a mut FastRng);

impl rand_core_06::RngCore for OldRng<'_> {
    fn next_u32(&mut self) -> u32 {
        self.0.word() as u32
    }

    fn next_u64(&mut self) -> u64 {
        self.0.word()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.fill(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_06::Error> {
        self.0.fill(bytes);
        Ok(())
    }
}

impl rand_core_06::CryptoRng for OldRng<'_> {}

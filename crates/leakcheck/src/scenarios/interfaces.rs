//! The other ways to the schemes, each for one set: their code is the same for all.

use std::fmt::{self, Write};

use codekem::mceliece::rustcrypto::kem::{Decapsulate, Encapsulate, Generate};
use codekem::mceliece::rustcrypto::{DecapsulationKey, EncapsulationKey};
use codekem::mceliece::{
    self, ConstantTime, Mceliece348864, Mceliece348864f, Mceliece348864fRound2, Mceliece460896f,
};
use codekem::research::rollo::{RolloII128_2020, pke::Pke};
use codekem::subtle::ConstantTimeEq;
use codekem::{Algorithm, Backend, Kem, KeyFile, SecretKey, serde_secret};
use serde::de::value::{BytesDeserializer, Error, StrDeserializer};

use super::keys;
use crate::generator::{Generator, distinct_positions};
use crate::probe::{Path, Probe};

/// ROLLO-II's encryption.
pub fn pke(probe: &mut dyn Probe, backend: Backend, seed: u64) {
    type K = RolloII128_2020;
    let rng = &mut Generator::new(seed);
    let (public, secret) = probe.fixed("key generation", || K::generate_on(backend, rng));
    probe.public(public.as_bytes());
    let secret = probe.fixed("cloning", || secret.clone());

    let message = probe.place_secret(&rng.bytes(64));
    let message = message.first_chunk().expect("it has 64 bytes");
    let ciphertext = probe.fixed("encryption", || K::encrypt(&public, message, rng));
    probe.public(&ciphertext);
    let decrypted = probe.fixed("decryption", || K::decrypt(&secret, &ciphertext));
    assert_eq!(probe.reveal(&decrypted.as_ref().expect("it is valid")[..]), probe.reveal(message));
}

/// Keys by type, the choice of root finder, and the conversion of round-2 keys.
pub fn by_type(probe: &mut dyn Probe, backend: Backend, seed: u64) {
    let rng = &mut Generator::new(seed);
    let (public, secret) =
        probe.run("key generation", Path::Untraced, || Mceliece348864f::generate_on(backend, rng));
    probe.public(public.as_bytes());
    let copy = probe.fixed("cloning", || secret.clone());
    probe.fixed("comparing keys", || std::hint::black_box(secret.ct_eq(&copy)));

    converted(probe, backend, rng);

    rng.steer = distinct_positions;
    let (ciphertext, sent) = probe.fixed("encapsulation", || public.encapsulate(rng));
    probe.public(ciphertext.as_bytes());
    let expected = probe.reveal(sent.as_bytes());
    let Ok(received) = probe.fixed("decapsulation by type", || secret.decapsulate(&ciphertext));
    assert_eq!(probe.reveal(received.as_bytes()), expected);
    probe.fixed("comparing shared secrets", || std::hint::black_box(sent.ct_eq(&received)));
    let again = probe.fixed("cloning a shared secret", || sent.clone());
    probe.release((sent, received, again));

    let names = ["decapsulation by FFT", "decapsulation by Horner", "decapsulation by FT"];
    assert_eq!(ConstantTime::ALL.len(), names.len());
    for (&method, name) in ConstantTime::ALL.iter().zip(names) {
        let received =
            probe.fixed(name, || mceliece::decapsulate_with(&secret, &ciphertext, method));
        assert_eq!(probe.reveal(received.as_bytes()), expected);
    }
}

/// A key from round 2, which import checks against a hash and not a seed.
fn converted(probe: &mut dyn Probe, backend: Backend, rng: &mut Generator) {
    let set = Algorithm::from(Mceliece348864).on(backend);
    let old = probe.place_secret(Mceliece348864fRound2::generate_on(backend, rng).1.as_bytes());
    let new =
        probe.fixed("converting a round-2 key", || mceliece::secret_key_from_round2(set, &old));
    let new = new.expect("the key is valid");
    probe.secret(&new.as_bytes()[..32]);

    let mut encoding = probe.place_secret(new.as_bytes());
    let imported = keys::import(probe, set, &encoding);
    keys::damage(probe, set, &mut encoding);
    probe.release((new, imported));
}

/// Seeds, buffers, the RustCrypto traits, key files and serde.
pub fn formats(probe: &mut dyn Probe, _: Backend, seed: u64) {
    type K = Mceliece460896f;
    let rng = &mut Generator::new(seed);
    traits_and_buffers(probe, rng);

    let seed = probe.place_secret(&Generator::new(seed).bytes(32));
    let (public, secret) =
        probe.run("a seed", Path::Untraced, || K::from_seed(&seed)).expect("it fits");
    probe.public(public.as_bytes());
    let expected = probe.reveal(&secret.as_bytes()[..32]);
    let check = |probe: &mut dyn Probe, key: Option<SecretKey<K>>| {
        assert_eq!(probe.reveal(&key.expect("it is valid").as_bytes()[..32]), expected);
    };

    let der = probe.fixed("writing DER", || secret.to_der()).expect("the set has key files");
    let key = probe.fixed("reading DER", || KeyFile::from_der(&der));
    check(probe, key.ok());
    let der = probe.fixed("writing Botan's DER", || secret.to_der_as(mceliece::BOTAN));
    let der = der.expect("Botan has the set");
    let key = probe.fixed("reading Botan's DER", || KeyFile::from_der(&der));
    check(probe, key.ok());
    let key = probe.fixed("reading bytes with serde", || {
        serde_secret::deserialize(BytesDeserializer::<Error>::new(secret.as_bytes()))
    });
    check(probe, key.ok());

    // Parsers test whether each character is a line ending, or valid at all.
    if probe.follows_taint() {
        return;
    }
    let pem = probe.fixed("writing PEM", || secret.to_pem()).expect("the set has key files");
    let key = probe.fixed("reading PEM", || KeyFile::from_pem(pem.as_bytes()));
    check(probe, key.ok());
    let hex = probe.fixed("writing hex with serde", || {
        let mut hex =
            codekem::zeroize::Zeroizing::new(String::with_capacity(2 * K::SECRET_KEY_LEN));
        write!(hex, "{}", Hex(&secret)).map(|()| hex)
    });
    let hex = hex.expect("a string takes any text");
    let key = probe.fixed("reading hex with serde", || {
        serde_secret::deserialize(StrDeserializer::<Error>::new(&hex))
    });
    check(probe, key.ok());
}

/// A formatter is the simplest of serde's text formats.
struct Hex<'a>(&'a SecretKey<Mceliece460896f>);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde_secret::serialize(self.0, f)
    }
}

fn traits_and_buffers(probe: &mut dyn Probe, rng: &mut Generator) {
    type K = Mceliece348864f;
    let [mut public, mut secret] =
        [K::PUBLIC_KEY_LEN, K::SECRET_KEY_LEN].map(|len| probe.place(&vec![0u8; len]));
    let outcome = probe.run("generating into buffers", Path::Untraced, || {
        K::generate_into(rng, &mut public, &mut secret)
    });
    assert_eq!(outcome, Ok(()));
    probe.public(&public);

    let other = probe.run("generating through the traits", Path::Untraced, || {
        DecapsulationKey::<K>::generate_from_rng(rng)
    });
    probe.public(other.as_ref().public_key().expect("it was generated").as_bytes());
    let secret = probe.run("importing through the traits", Path::Untraced, || {
        DecapsulationKey::<K>::try_from(SecretKey::from_bytes(&secret)?)
    });
    let secret = secret.expect("the key is valid");

    // The traits return the shared secret as a plain array, which is the caller's to wipe.
    if probe.follows_taint() {
        let public = codekem::PublicKey::<K>::from_bytes(&public).expect("the key is valid");
        let (ciphertext, sent) = EncapsulationKey::from(public).encapsulate_with_rng(rng);
        assert_eq!(probe.reveal(&secret.decapsulate(&ciphertext)), probe.reveal(&sent));
    }
}

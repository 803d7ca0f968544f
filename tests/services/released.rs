//! What format version 1 stored still opens.
//!
//! `released.txt` holds digests of what commit 7adb0e0 wrote from fixed seeds. Each test builds
//! those bytes, opens them, and hashes them with the secret that they give. Never change a digest:
//! if a writer changes, build its old form here.

use codekem::mceliece::{self, secret_key_from_round2};
use codekem::{Algorithm, Ciphertext, Kem, KeyFile, PublicKey, SecretKey, by_name, research};
use codekem_testkit::FastRng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Compares the digest of what `stored` returns with the pinned one, for each set of `format`.
fn check(format: &str, stored: impl Fn(Algorithm) -> Vec<Vec<u8>>) {
    let mut checked = 0;
    for line in include_str!("released.txt").lines() {
        let [kind, name, digest] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
        // Research sets are checked where they are enabled.
        if let (true, Ok(set)) = (kind == format, name.parse().or(research::algorithm(name))) {
            assert_eq!(hex::encode(&Sha256::digest(stored(set).concat())[..16]), digest, "{line}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

fn exchange(set: Algorithm) -> (by_name::PublicKey, by_name::SecretKey, by_name::Ciphertext) {
    let (public, secret) = set.generate(&mut FastRng(1));
    let ciphertext = public.encapsulate(&mut FastRng(2)).0;
    (public, secret, ciphertext)
}

/// The secrets of a stored ciphertext and of a new one, and the verdict of `check_pair`.
fn secrets(public: &by_name::PublicKey, secret: &by_name::SecretKey, ciphertext: &[u8]) -> Vec<u8> {
    let paired = [u8::from(secret.check_pair(public).is_ok())];
    let (new, sent) = public.encapsulate(&mut FastRng(3));
    assert_eq!(secret.decapsulate(new.as_bytes()).unwrap(), sent);
    [secret.decapsulate(ciphertext).unwrap().as_bytes(), sent.as_bytes(), &paired].concat()
}

fn open_raw(set: Algorithm, parts @ [public, secret, ciphertext]: [&[u8]; 3]) -> Vec<Vec<u8>> {
    let (public, secret) = (set.public_key(public).unwrap(), set.secret_key(secret).unwrap());
    vec![parts.concat(), secrets(&public, &secret, ciphertext)]
}

#[test]
fn raw_bytes() {
    check("raw", |set| {
        let (public, secret, ciphertext) = exchange(set);
        open_raw(set, [public.as_bytes(), secret.as_bytes(), ciphertext.as_bytes()])
    });
}

#[test]
fn der_and_pem() {
    check("file", |set| {
        let (public, secret, ciphertext) = exchange(set);
        let der = [public.to_der().unwrap().to_vec(), secret.to_der().unwrap().to_vec()];
        let pem = [public.to_pem().unwrap().to_string(), secret.to_pem().unwrap().to_string()];
        let pairs = [
            (KeyFile::from_der(&der[0]).unwrap(), KeyFile::from_der(&der[1]).unwrap()),
            (KeyFile::from_pem(&pem[0]).unwrap(), KeyFile::from_pem(&pem[1]).unwrap()),
        ];
        let shared = pairs.map(|(public, secret)| secrets(&public, &secret, ciphertext.as_bytes()));
        [der, pem.map(String::into_bytes), shared].concat()
    });
}

/// A value in JSON and in CBOR, with what each reads back as.
fn through_serde<T: Serialize + DeserializeOwned>(value: &T) -> [(Vec<u8>, T); 2] {
    let (json, mut cbor) = (serde_json::to_vec(value).unwrap(), Vec::new());
    ciborium::into_writer(value, &mut cbor).unwrap();
    let read = (serde_json::from_slice(&json).unwrap(), ciborium::from_reader(&cbor[..]).unwrap());
    [(json, read.0), (cbor, read.1)]
}

#[test]
fn serde_by_name() {
    #[derive(Serialize, Deserialize)]
    struct Stored(
        Algorithm,
        by_name::PublicKey,
        #[serde(with = "codekem::serde_secret")] by_name::SecretKey,
        by_name::Ciphertext,
    );
    check("serde-by-name", |set| {
        let (public, secret, ciphertext) = exchange(set);
        let forms = through_serde(&Stored(set, public, secret, ciphertext));
        forms.map(|(bytes, Stored(_, p, s, c))| [bytes, secrets(&p, &s, c.as_bytes())]).concat()
    });
}

#[test]
fn serde_by_type() {
    type K = mceliece::Mceliece460896f;
    #[derive(Serialize, Deserialize)]
    struct Stored(
        PublicKey<K>,
        #[serde(with = "codekem::serde_secret")] SecretKey<K>,
        Ciphertext<K>,
    );
    check("serde-by-type", |set| {
        let (public, secret) = K::generate(&mut FastRng(1));
        let ciphertext = public.encapsulate(&mut FastRng(2)).0;
        let open = |Stored(p, s, c)| open_raw(set, [p.as_bytes(), s.as_bytes(), c.as_bytes()]);
        let forms = through_serde(&Stored(public, secret, ciphertext));
        forms.map(|(bytes, stored)| [bytes, open(stored).concat()]).concat()
    });
}

#[test]
fn keys_converted_from_round_2() {
    check("converted", |set| {
        let old = set.name().replace("pc", "") + "-round2";
        let (public, secret, ciphertext) = exchange(old.parse().unwrap());
        let converted = secret_key_from_round2(set, secret.as_bytes()).unwrap();
        open_raw(set, [public.as_bytes(), converted.as_bytes(), ciphertext.as_bytes()])
    });
}

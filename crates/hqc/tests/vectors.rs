//! The known-answer files, on every back end.

mod common;

use std::fmt::Write;

use codekem_hqc::rand_core::{CryptoRng, Rng};
use codekem_hqc::{Error, PublicKeyRef, SecretKeyRef, inspect};
use codekem_kem::named::Algorithm;
use codekem_kem::rng_from_fn;
use codekem_testkit::hqc::{Model, xor};
use codekem_testkit::vectors::{Record, records, text};
use codekem_testkit::{NistRng, digest};
use common::{decapsulate, encapsulate, for_each_set, generate};
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

fn read(model: &Model, kind: &str) -> Vec<Record> {
    records(&format!("hqc/{}.{kind}", model.name))
}

/// Compares bytes with a field, or with its digest.
#[track_caller]
fn check(record: &Record, name: &str, bytes: &[u8]) {
    let case = record.get("case").or(record.get("count"));
    match record.get(name) {
        Some(_) => assert_eq!(bytes, record.bytes(name), "{name} of {case:?}"),
        None => {
            let expected = record.text(&format!("{name}_sha3_256")).to_lowercase();
            assert_eq!(digest(&[bytes]), expected, "{name} of {case:?}");
        }
    }
}

#[test]
#[ignore = "reads $CODEKEM_VECTORS"]
fn known_answers() {
    for_each_set(|model, sets| {
        for record in &read(model, "kat.rsp") {
            let seeds = ["keygen_seed", "encaps_seed"].map(|name| record.bytes(name));
            for &set in sets {
                let (public, secret) = generate(set, &seeds[0]);
                let (ciphertext, shared) = encapsulate(set, &public, &seeds[1]);
                let all = [("pk", &public), ("sk", &secret), ("ct", &ciphertext), ("ss", &shared)];
                all.into_iter().for_each(|(name, bytes)| check(record, name, bytes));
                assert_eq!(decapsulate(set, &secret, &ciphertext), shared);

                // NIST's generator gives other bytes unless the requests are the same.
                if record.get("seed").is_some() {
                    let rng = &mut NistRng::new(&record.bytes("seed"));
                    check(record, "ss", set.generate(rng).0.encapsulate(rng).1.as_bytes());
                }
            }
            let key = model.key(&seeds[0]);
            check(record, "sk", &key.secret);
            check(record, "ss", &model.encapsulate(&key.public, &seeds[1]).1);
        }
    });
}

fn official_record(set: Algorithm, count: usize, seed: &[u8], rng: &mut impl CryptoRng) -> String {
    let (public, secret) = set.generate(rng);
    let (ciphertext, shared) = public.encapsulate(rng);
    assert_eq!(secret.decapsulate(ciphertext.as_bytes()).unwrap(), shared);
    let values =
        [seed, public.as_bytes(), secret.as_bytes(), ciphertext.as_bytes(), shared.as_bytes()];
    let mut record = format!("count = {count}\n");
    for (name, value) in ["seed", "pk", "sk", "ct", "ss"].into_iter().zip(values) {
        writeln!(record, "{name} = {}", hex::encode_upper(value)).unwrap();
    }
    record
}

#[test]
#[ignore = "reads $CODEKEM_VECTORS"]
fn digests_of_the_official_files() {
    let shake_rng = |seed: &[u8]| {
        let mut stream = Shake256::default().chain(seed).chain([1]).finalize_xof();
        rng_from_fn(move |bytes: &mut [u8]| stream.read(bytes))
    };
    let (table, first_seed) = (text("hqc/README.md"), Vec::from_iter(0..48));
    for_each_set(|model, sets| {
        for &set in sets {
            let (mut file, mut seed) = (String::new(), [0; 48]);
            if model.old {
                shake_rng(&first_seed).fill_bytes(&mut seed);
                file += &official_record(set, 0, &seed, &mut shake_rng(&seed));
            } else {
                file += &format!("# {}\n\n", model.name[..5].to_uppercase());
                let mut seeds = NistRng::new(&first_seed);
                for count in 0..100 {
                    seeds.fill_bytes(&mut seed);
                    file += &(official_record(set, count, &seed, &mut NistRng::new(&seed)) + "\n");
                }
            }
            let row = format!("| {set} | {} |", hex::encode(Sha256::digest(file)));
            assert!(table.contains(&row), "{row} on {}", set.backend());
        }
    });
}

fn altered(record: &Record, part: &str, key: &[u8]) -> Vec<u8> {
    let mut key = key.to_vec();
    key[record.number(&format!("{part}_byte_offset"))] ^=
        record.bytes(&format!("{part}_byte_xor"))[0];
    key
}

fn edge_case(model: &Model, set: Algorithm, record: &Record, start: &Record) {
    let (public, secret) = generate(set, &start.bytes("keygen_seed"));
    let key = model.key(&start.bytes("keygen_seed"));
    let ciphertext = match record.text("result") {
        "accept" => {
            let seed = record.bytes("encaps_seed");
            let (ciphertext, shared) = encapsulate(set, &public, &seed);
            check(record, "ss", &shared);
            let symbols = inspect::nearest_symbols(set, &model.received(&key, &ciphertext));
            let errors = xor(&symbols, &model.outer_word(&seed[..model.k]));
            let wrong = Vec::from_iter((0..errors.len()).filter(|&i| errors[i] != 0));
            let listed = record.text("wrong_symbols").split(',').filter_map(|i| i.parse().ok());
            assert_eq!(wrong, Vec::<usize>::from_iter(listed));
            ciphertext
        }
        "reject" => {
            let mut ciphertext = encapsulate(set, &public, &start.bytes("encaps_seed")).0;
            if record.get("ct_fill").is_some() {
                ciphertext.fill(record.bytes("ct_fill")[0]);
            }
            for change in record.get("ct_xor").into_iter().flat_map(|list| list.split(',')) {
                let (offset, bytes) = change.split_once(':').unwrap();
                let place = &mut ciphertext[offset.parse().unwrap()..];
                place.iter_mut().zip(hex::decode(bytes).unwrap()).for_each(|(byte, x)| *byte ^= x);
            }
            ciphertext
        }
        "bad_padding" => {
            let public = altered(record, "pk", &public);
            assert!(matches!(set.public_key(&public), Err(Error::Padding { .. })));
            return assert!(matches!(PublicKeyRef::new(set, &public), Err(Error::Padding { .. })));
        }
        result => {
            assert_eq!(result, "bad_key");
            let secret = altered(record, "sk", &secret);
            assert!(matches!(set.secret_key(&secret), Err(Error::InvalidSecretKey { .. })));
            return assert!(matches!(
                SecretKeyRef::new(set, &secret),
                Err(Error::InvalidSecretKey { .. })
            ));
        }
    };
    check(record, "ct", &ciphertext);
    check(record, "ss", &decapsulate(set, &secret, &ciphertext));
    check(record, "ss", &model.decapsulate(&key, &ciphertext));
    if record.get("decrypts_to").is_some() {
        check(record, "decrypts_to", &inspect::decrypt(set, &secret, &ciphertext));
    }
}

#[test]
#[ignore = "reads $CODEKEM_VECTORS"]
fn edge_cases() {
    for_each_set(|model, sets| {
        let starts = read(model, "kat.rsp");
        for record in &read(model, "cases.rsp") {
            let start =
                starts.iter().find(|start| start.text("count") == record.text("key")).unwrap();
            sets.iter().for_each(|&set| edge_case(model, set, record, start));
        }
    });
}

#[test]
#[ignore = "reads $CODEKEM_VECTORS"]
fn the_two_codes() {
    for_each_set(|model, sets| {
        for record in &read(model, "code.txt") {
            let received = record.bytes("received");
            if record.text("code") == "rm" {
                let symbol = record.bytes("symbol");
                assert_eq!(model.inner_decode(&received), symbol);
                for &set in sets {
                    let symbols = inspect::nearest_symbols(set, &received.repeat(model.symbols()));
                    assert_eq!(symbols, symbol.repeat(model.symbols()), "{}", record.text("case"));
                }
                continue;
            }
            let codeword = record.bytes("codeword");
            let (message, decodes) = (&codeword[2 * model.t..], record.text("result") == "decodes");
            assert!(!decodes || model.outer_decode(&received).unwrap() == message);
            for &set in sets {
                assert!(inspect::encode(set, message) == model.inner_blocks(&codeword));
                let decoded = inspect::decode(set, &model.inner_blocks(&received));
                assert!(!decodes || decoded == message, "{}", record.text("case"));
            }
        }
    });
}

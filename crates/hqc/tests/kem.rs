//! Each set against its pinned bytes and the model, bad input, and the mistakes of other libraries.

mod common;

use codekem_hqc::{Error, Part, PublicKeyRef, SecretKeyRef};
use codekem_testkit::heap::{Metered, peak_during};
use codekem_testkit::hqc::{Key, Model};
use codekem_testkit::{FastRng, NistRng, digest};
use common::{decapsulate, encapsulate, for_each_set, generate, replay};

#[global_allocator]
static HEAP: Metered = Metered;

fn bytes(rng: &mut FastRng, len: usize) -> Vec<u8> {
    Vec::from_iter((0..len).map(|_| rng.word() as u8))
}

/// A key, and a valid ciphertext for it.
fn exchange(model: &Model) -> (Key, Vec<u8>) {
    let rng = &mut FastRng(1);
    let key = model.key(&bytes(rng, model.seed_len()));
    let ciphertext = model.encapsulate(&key.public, &bytes(rng, model.k + 16)).0;
    (key, ciphertext)
}

fn flipped(bytes: &[u8], bit: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[bit / 8] ^= 1 << (bit % 8);
    bytes
}

/// Digests of NIST's first record, and of the secret that its ciphertext gets with one bit flipped.
const PINS: [(&str, &str); 6] = [
    ("hqc-1-2026", "677dcc57e3267d9fe8f3a5c22c1ba4a286efe7ad2f743a53ba8007e0a2075b81"),
    ("hqc-3-2026", "aa97d5576ca176c47ea18ee722c28f02e7a3d388c2c89742aa5b9e9d7fef551c"),
    ("hqc-5-2026", "b32e06ed4d2d0c7a188cdb85e5636e7e15a9a4dd73505e70869d8d602ba13988"),
    ("hqc-128-2023", "dc09fab20910328694961c75287b9a3c38047c2271f03e0d32760bc441bac760"),
    ("hqc-192-2023", "45d056b0731b2b782e332e3aebdfdce483a0e272f6107a84432b41a5370f3582"),
    ("hqc-256-2023", "5593b034468fd1aa1f567821a40e88c01c927828de2bf1ded9751101e42bee70"),
];

#[test]
fn each_set_keeps_its_bytes() {
    for_each_set(|model, sets| {
        for &set in sets {
            let rng = &mut NistRng::for_count(0);
            let (public, secret) = set.generate(rng);
            let (ciphertext, shared) = public.encapsulate(rng);
            let rejected = secret.decapsulate(&flipped(ciphertext.as_bytes(), 0)).unwrap();
            let keys = [public.as_bytes(), secret.as_bytes()];
            let rest = [ciphertext.as_bytes(), shared.as_bytes(), rejected.as_bytes()];
            let pin = digest(&[&keys.concat(), &rest.concat()]);
            assert!(PINS.contains(&(model.name, &pin)), "{pin} on {}", set.backend());
        }
    });
}

#[test]
fn exchanges_match_the_model() {
    let rng = &mut FastRng(2);
    for_each_set(|model, sets| {
        let mut repeats = 0;
        for _ in 0..40 {
            let seeds = [model.seed_len(), model.k + 16].map(|len| bytes(rng, len));
            let key = model.key(&seeds[0]);
            let sent = model.encapsulate(&key.public, &seeds[1]);
            repeats += model.repeats(&key.public, &seeds[1]);
            for &set in sets {
                assert!(generate(set, &seeds[0]) == (key.public.clone(), key.secret.clone()));
                assert!(encapsulate(set, &key.public, &seeds[1]) == sent);
                assert_eq!(decapsulate(set, &key.secret, &sent.0), sent.1);
            }
        }
        assert!(repeats > 0);
    });
}

/// A useless comparison, a misplaced σ (CVE-2024-54137) and a selection of only k bytes all pass
/// every honest exchange. Each changes the secret of a ciphertext that decrypts but is not valid.
#[test]
fn every_part_is_compared_and_rejection_gives_the_whole_of_its_secret() {
    for_each_set(|model, sets| {
        let (key, valid) = exchange(model);
        let secrets = Vec::from_iter(sets.iter().map(|set| set.secret_key(&key.secret).unwrap()));
        // Each end of u, v and the salt, and a byte of every register between them.
        let ends = [0, model.element_len(), valid.len()];
        let chosen =
            |&byte: &usize| byte % 15 == 0 || ends.iter().any(|end| end.abs_diff(byte) < 90);
        for byte in (0..valid.len()).filter(chosen) {
            let ciphertext = flipped(&valid, 8 * byte + byte % 8);
            let shared = secrets[byte % 7 % sets.len()].decapsulate(&ciphertext).unwrap();
            assert_eq!(shared.as_bytes(), model.rejection(&key, &ciphertext), "byte {byte}");
        }
    });
}

#[test]
fn padding_in_u_is_rejected_implicitly_and_hashed_as_received() {
    for_each_set(|model, sets| {
        let (key, valid) = exchange(model);
        for ciphertext in (model.n..8 * model.element_len()).map(|bit| flipped(&valid, bit)) {
            let expected = model.rejection(&key, &ciphertext);
            assert!(sets.iter().all(|&set| decapsulate(set, &key.secret, &ciphertext) == expected));
        }
    });
}

/// CVE-2025-48946, which the sets of 2023 have to keep.
#[test]
fn only_2023_ignores_the_salt_in_rejecting() {
    for_each_set(|model, sets| {
        let (key, valid) = exchange(model);
        let [accepted, first, second] = [
            &valid,
            &flipped(&valid, 8 * valid.len() - 1),
            &flipped(&valid, 8 * valid.len() - 128),
        ]
        .map(|ciphertext| decapsulate(sets[0], &key.secret, ciphertext));
        assert!(accepted != first && accepted != second);
        assert_eq!(first == second, model.old);
    });
}

#[test]
fn any_ciphertext_gives_a_secret() {
    for_each_set(|model, sets| {
        let (key, valid) = exchange(model);
        let len = valid.len();
        for ciphertext in [vec![0; len], vec![0xff; len], bytes(&mut FastRng(3), len)] {
            let expected = model.rejection(&key, &ciphertext);
            assert!(sets.iter().all(|&set| decapsulate(set, &key.secret, &ciphertext) == expected));
        }
    });
}

#[test]
fn wrong_lengths_are_errors() {
    for_each_set(|model, sets| {
        let (set, (key, ciphertext)) = (sets[0], exchange(model));
        let secret = set.secret_key(&key.secret).unwrap();
        let others = |bytes: &[u8]| [vec![], bytes[1..].to_vec(), [bytes, &[0]].concat()];
        let refused =
            |error, expected| matches!(error, Some(Error::Length { part, .. }) if part == expected);
        assert!(
            others(&key.public)
                .iter()
                .all(|bytes| refused(set.public_key(bytes).err(), Part::PublicKey))
        );
        assert!(
            others(&key.secret)
                .iter()
                .all(|bytes| refused(set.secret_key(bytes).err(), Part::SecretKey))
        );
        assert!(
            others(&ciphertext)
                .iter()
                .all(|bytes| refused(secret.decapsulate(bytes).err(), Part::Ciphertext))
        );
    });
}

#[test]
fn padded_and_blank_public_keys_are_refused() {
    for_each_set(|model, sets| {
        let (set, public) = (sets[0], exchange(model).0.public);
        let start = 8 * (public.len() - model.element_len());
        assert!(set.public_key(&flipped(&public, start + model.n - 1)).is_ok());
        for bit in start + model.n..8 * public.len() {
            assert!(matches!(set.public_key(&flipped(&public, bit)), Err(Error::Padding { .. })));
        }
        for blank in [0, 0xff].map(|byte| vec![byte; public.len()]) {
            assert!(matches!(set.public_key(&blank), Err(Error::InvalidPublicKey { .. })));
        }
    });
}

#[test]
fn a_secret_key_must_agree_with_the_public_key_that_it_holds() {
    for_each_set(|model, sets| {
        let (key, ciphertext) = exchange(model);
        let (sigma, last) = (8 * 40..8 * (40 + model.k), 8 * key.secret.len() - 1);
        for bit in (0..last)
            .step_by(last / 100)
            .chain([8 * 40 - 1, 8 * 80, last])
            .filter(|&bit| bit <= last)
        {
            let (set, secret) = (sets[bit % sets.len()], flipped(&key.secret, bit));
            for error in [set.secret_key(&secret).err(), SecretKeyRef::new(set, &secret).err()] {
                let refused =
                    error.is_some_and(|error| matches!(error, Error::InvalidSecretKey { .. }));
                assert_eq!(refused, model.old && !sigma.contains(&bit), "bit {bit}");
            }
            let shared = &mut vec![0; set.len_of(Part::SharedSecret)];
            assert_eq!(
                SecretKeyRef::trusted(set, &secret).unwrap().decapsulate_into(&ciphertext, shared),
                Ok(())
            );
        }
    });
}

#[test]
fn a_failing_generator_leaves_the_buffers_alone() {
    for_each_set(|model, sets| {
        let (set, key) = (sets[0], exchange(model).0);
        let mut buffers = [Part::PublicKey, Part::SecretKey, Part::Ciphertext, Part::SharedSecret]
            .map(|part| vec![0; set.len_of(part)]);
        let [public, secret, ciphertext, shared] = &mut buffers;
        let short = [model.seed_len() - 1, model.k + 15].map(|len| vec![1; len]);
        assert_eq!(set.generate_into(&mut replay(&short[0]), public, secret), Err(Error::Random));
        let borrowed = PublicKeyRef::new(set, &key.public).unwrap();
        assert_eq!(
            borrowed.encapsulate_into(&mut replay(&short[1]), ciphertext, shared),
            Err(Error::Random)
        );
        assert!(buffers.concat().iter().all(|&byte| byte == 0));
    });
}

#[test]
fn a_whole_exchange_needs_no_heap_and_little_stack() {
    let exchange = |set: codekem_kem::named::Algorithm| {
        let [mut public, mut secret, mut ciphertext, mut sent, mut received] = [
            Part::PublicKey,
            Part::SecretKey,
            Part::Ciphertext,
            Part::SharedSecret,
            Part::SharedSecret,
        ]
        .map(|part| vec![0; set.len_of(part)]);
        let rng = &mut FastRng(4);
        let borrowing = peak_during(|| {
            set.generate_into(rng, &mut public, &mut secret).unwrap();
            PublicKeyRef::new(set, &public)
                .unwrap()
                .encapsulate_into(rng, &mut ciphertext, &mut sent)
                .unwrap();
            SecretKeyRef::new(set, &secret)
                .unwrap()
                .decapsulate_into(&ciphertext, &mut received)
                .unwrap();
        });
        assert_eq!((borrowing, &sent), (0, &received));

        let (public, secret) = set.generate(rng);
        let prepared = peak_during(|| {
            public.encapsulate_into(rng, &mut ciphertext, &mut sent).unwrap();
            secret.decapsulate_into(&ciphertext, &mut received).unwrap();
        });
        assert_eq!((prepared, &sent), (0, &received));
    };
    // Unoptimised frames are many times deeper.
    let kib = if cfg!(debug_assertions) { 2048 } else { 128 };
    for_each_set(|_, sets| {
        for &set in sets {
            let thread = std::thread::Builder::new().stack_size(kib << 10);
            thread.spawn(move || exchange(set)).unwrap().join().unwrap();
        }
    });
}

#[test]
#[cfg(all(feature = "pkcs8", feature = "hqc-1-2026"))]
fn key_files_say_why_there_are_none() {
    use codekem_hqc::{Hqc1_2026, Kem, KeyFile};

    let (public, secret) = Hqc1_2026::generate(&mut FastRng(5));
    for error in [public.to_pem().err(), secret.to_pem().err()] {
        assert!(error.unwrap().to_string().contains("no identifier tells HQC's versions apart"));
    }
}

#[test]
#[cfg(all(feature = "kem", feature = "hqc-5-2026"))]
fn the_rustcrypto_traits_give_the_same_bytes() {
    use codekem_hqc::Hqc5_2026;
    use codekem_hqc::rustcrypto::kem::{Decapsulate, Encapsulate, Kem};

    let (secret, public) = Hqc5_2026::generate_keypair_from_rng(&mut FastRng(6));
    let (ciphertext, sent) = public.encapsulate_with_rng(&mut FastRng(7));
    assert_eq!(secret.decapsulate(&ciphertext), sent);
    let own = <Hqc5_2026 as codekem_hqc::Kem>::generate(&mut FastRng(6)).0;
    assert_eq!(own.encapsulate(&mut FastRng(7)).1.as_bytes(), &sent[..]);
}

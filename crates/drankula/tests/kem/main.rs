//! Each set on every back end, against the paper's scheme and against pinned digests.
#![cfg(any(feature = "drankula-128", feature = "drankula-192", feature = "drankula-256"))]

#[path = "../common/mod.rs"]
mod common;
mod paper;

use std::collections::HashSet;

use codekem_drankula::gabidulin::Wide;
use codekem_drankula::{Backend, Ciphertext, Error, Kem, Params, PublicKey, SecretKey};
use codekem_testkit::{FastRng, digest};
use common::{elements, word_of_rank};
use paper::{Key, Sizes, to_bytes};

fn decapsulate<K: Kem>(secret: &SecretKey<K>, bytes: &[u8]) -> Vec<u8> {
    secret.decapsulate(&Ciphertext::from_bytes(bytes).unwrap()).unwrap().as_bytes().to_vec()
}

/// The seed that an operation takes from `FastRng(state)`.
fn seed(state: u64) -> [u8; 32] {
    let mut seed = [0; 32];
    FastRng(state).fill(&mut seed);
    seed
}

/// Words, each with whether it must be accepted.
fn words<const M: usize>(key: &Key<M>, [n, k, _, t]: Sizes) -> Vec<(Vec<Wide<M>>, bool)> {
    let rng = &mut FastRng(7);
    let mut errors = Vec::new();
    for rank in [0, 1, t - 1, t, t, t, t + 1, 2 * t] {
        errors.push((word_of_rank(rng, n, rank), rank));
    }
    // Errors in as few places as their rank allows: first, across the two parts, and last.
    for rank in [t - 1, t, t + 1] {
        for start in [0, k - 2, n - rank] {
            let mut e = vec![Wide::ZERO; n];
            e[start..][..rank].copy_from_slice(&word_of_rank(rng, rank, rank));
            errors.push((e, rank));
        }
    }
    // Supports that P expands by less than λ, and errors whose first syndromes vanish. These make
    // the recurrence shorter than usual, and some of its discrepancies zero.
    errors.extend(
        [key.error_along_gamma(rng), key.error_without_first_syndromes(rng)].map(|e| (e, t)),
    );

    let mut words: Vec<_> = (0..4).map(|_| (elements(rng, n), false)).collect();
    for (e, rank) in errors {
        for x in [elements(rng, k), vec![Wide::ZERO; k]] {
            let y = key.encrypt(&x, &e);
            assert!(rank > t || key.decrypt(&y) == Some(x), "the paper's scheme must decrypt");
            words.push((y, rank == t));
        }
    }
    words
}

fn matches_the_paper<K: Kem<Params = Params>, const M: usize>(sizes: Sizes) {
    let key = Key::<M>::new(sizes, &seed(1));
    let verdicts = words(&key, sizes).into_iter().map(|(y, valid)| {
        let (accepted, shared) = key.decapsulate(&y);
        assert_eq!(accepted, valid);
        (to_bytes(&y), shared)
    });
    let verdicts: Vec<_> = verdicts.collect();

    for backend in Backend::available() {
        let (public, secret) = K::generate_on(backend, &mut FastRng(1));
        assert_eq!(secret.as_bytes(), seed(1));
        assert!(public.as_bytes() == key.public_key(), "the public key on {backend}");
        let (ciphertext, shared) = public.encapsulate(&mut FastRng(2));
        let expected = key.encapsulate(&seed(2));
        assert_eq!((ciphertext.as_bytes().to_vec(), shared.as_bytes().to_vec()), expected);
        for (i, (y, shared)) in verdicts.iter().enumerate() {
            assert_eq!(&decapsulate(&secret, y), shared, "word {i} on {backend}");
        }
    }
}

/// The digest of several keys, with valid and invalid ciphertexts, all passed through their bytes.
fn transcript<K: Kem<Params = Params>>(backend: Backend) -> String {
    let (rng, mut log) = (&mut FastRng(3), Vec::new());
    for _ in 0..4 {
        let (public, secret) = K::generate_on(backend, rng);
        let public = PublicKey::<K>::from_bytes_on(backend, public.as_bytes()).unwrap();
        let secret = SecretKey::<K>::from_bytes_on(backend, secret.as_bytes()).unwrap();
        assert_eq!(secret.public_key().unwrap(), public);
        log.extend([public.as_bytes(), secret.as_bytes()].concat());
        for _ in 0..25 {
            let (ciphertext, shared) = public.encapsulate(rng);
            let mut bytes = ciphertext.as_bytes().to_vec();
            assert_eq!(decapsulate(&secret, &bytes), shared.as_bytes());
            log.extend([&bytes, shared.as_bytes()].concat());
            rng.fill(&mut bytes);
            log.extend(decapsulate(&secret, &bytes));
        }
    }
    digest(&[&log])
}

fn alterations_give_unrelated_secrets<K: Kem>() {
    let rng = &mut FastRng(4);
    let (public, secret) = K::generate(rng);
    let (ciphertext, shared) = public.encapsulate(rng);
    let mut seen = HashSet::from([shared.as_bytes().to_vec()]);
    for place in 0..K::CIPHERTEXT_LEN {
        let mut bytes = ciphertext.as_bytes().to_vec();
        bytes[place] ^= 1 << rng.below(8);
        assert!(seen.insert(decapsulate(&secret, &bytes)), "byte {place}");
    }
    assert!(seen.insert(decapsulate(&K::generate(rng).1, ciphertext.as_bytes())));
}

fn lengths_are_checked<K: Kem>([public, ciphertext]: [usize; 2]) {
    type Import = fn(&[u8]) -> Option<Error>;
    let refusals: [(usize, Import); 3] = [
        (public, |bytes| PublicKey::<K>::from_bytes(bytes).err()),
        (32, |bytes| SecretKey::<K>::from_bytes(bytes).err()),
        (ciphertext, |bytes| Ciphertext::<K>::from_bytes(bytes).err()),
    ];
    for (len, refusal) in refusals {
        assert_eq!(refusal(&vec![0xfe; len]), None);
        for wrong in [0, len - 1, len + 1] {
            let error = refusal(&vec![0xff; wrong]);
            assert!(matches!(error, Some(Error::Length { expected, .. }) if expected == len));
        }
    }
}

fn fits_a_small_stack<K: Kem<Params = Params>>() {
    for backend in Backend::available() {
        let exchange = move || {
            let (public, secret) = K::generate_on(backend, &mut FastRng(5));
            let (ciphertext, shared) = public.encapsulate(&mut FastRng(6));
            secret.decapsulate(&ciphertext).unwrap() == shared
        };
        let thread = std::thread::Builder::new().stack_size(128 * 1024).spawn(exchange);
        assert!(thread.unwrap().join().unwrap());
    }
}

macro_rules! sets {
    ($($name:literal $module:ident $set:ident $m:literal $sizes:tt $lengths:tt $digest:literal;)*) => {$(
        #[cfg(feature = $name)]
        mod $module {
            use codekem_drankula::{Backend, $set};

            #[test]
            fn matches_the_paper() {
                super::matches_the_paper::<$set, $m>($sizes);
            }

            #[test]
            fn digest_is_pinned() {
                for backend in Backend::available() {
                    assert_eq!(super::transcript::<$set>(backend), $digest, "on {backend}");
                }
            }

            #[test]
            fn alterations_give_unrelated_secrets() {
                super::alterations_give_unrelated_secrets::<$set>();
            }

            #[test]
            fn lengths_are_checked() {
                super::lengths_are_checked::<$set>($lengths);
            }

            #[test]
            fn fits_a_small_stack() {
                super::fits_a_small_stack::<$set>();
            }
        }
    )*};
}

sets! {
    "drankula-128" drankula_128 Drankula128 64 [63, 31, 3, 5] [7936, 504]
        "d9e74e29e5a4b5563e8058b7c3265d941917e52dbeca92babd9a08f7d7773311";
    "drankula-192" drankula_192 Drankula192 96 [71, 35, 3, 6] [15120, 852]
        "c0de34e0ebefa03811aed3ef5b96d299fa1c59667df45f99ae1c6643d0f6ada9";
    "drankula-256" drankula_256 Drankula256 96 [96, 48, 4, 6] [27648, 1152]
        "d7e07dd164f4ad6da235f9bd256dbaac432ae967ddc7d2099564ce4e17b309ca";
}

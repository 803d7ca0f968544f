//! What holds for every scheme.

mod common;

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use codekem::{Error, Part, PublicKeyRef, SecretKeyRef, rng_from_fn};
use codekem_testkit::FastRng;
use common::{sets, sets_on_backends};

#[test]
fn imported_keys_agree_on_a_secret() {
    for set in sets_on_backends() {
        let rng = &mut FastRng(1);
        let (public, secret) = set.generate(rng);
        let imported = (
            set.public_key(public.as_bytes()).unwrap(),
            set.secret_key(secret.as_bytes()).unwrap(),
        );
        assert_eq!((&imported.0, &imported.1), (&public, &secret));
        assert_eq!(secret.public_key().unwrap(), public);
        let rebuilt = set.properties().rebuilds_public_keys.then_some(public.clone());
        assert_eq!(imported.1.public_key().ok(), rebuilt, "{set}");

        let (ciphertext, sent) = imported.0.encapsulate(rng);
        assert_eq!(ciphertext.as_bytes().len(), set.len_of(Part::Ciphertext));
        assert_eq!(sent.as_bytes().len(), set.len_of(Part::SharedSecret));
        for secret in [&secret, &imported.1] {
            assert_eq!(secret.decapsulate(ciphertext.as_bytes()).unwrap(), sent, "{set}");
        }
        assert_ne!(public.encapsulate(rng).1, sent);
    }
}

#[test]
fn a_seed_stands_for_the_generator() {
    for set in sets() {
        let mut seed = vec![0; set.len_of(Part::Seed)];
        FastRng(2).fill(&mut seed);
        let pair = set.from_seed(&seed).unwrap();
        assert_eq!(pair, set.generate(&mut FastRng(2)));
        seed[0] ^= 1;
        let other = set.from_seed(&seed).unwrap();
        assert!(other.0 != pair.0 && other.1 != pair.1, "{set}");
    }
}

#[test]
fn another_key_does_not_get_the_secret() {
    for set in sets() {
        let rng = &mut FastRng(3);
        let (ciphertext, sent) = set.generate(rng).0.encapsulate(rng);
        let received = set.generate(rng).1.decapsulate(ciphertext.as_bytes());
        assert_eq!(received == Err(Error::Rejected), set.properties().rejects_explicitly, "{set}");
        assert_ne!(received, Ok(sent), "{set}");
    }
}

#[test]
fn wrong_lengths_are_errors_that_give_both() {
    for set in sets() {
        let (_, secret) = set.generate(&mut FastRng(4));
        for part in [Part::PublicKey, Part::SecretKey, Part::Ciphertext, Part::Seed] {
            let len = set.len_of(part);
            for wrong in [0, 1, len - 1, len + 1, 2 * len] {
                let bytes = vec![0; wrong];
                let error = match part {
                    Part::PublicKey => set.public_key(&bytes).unwrap_err(),
                    Part::SecretKey => set.secret_key(&bytes).unwrap_err(),
                    Part::Ciphertext => secret.decapsulate(&bytes).unwrap_err(),
                    _ => set.from_seed(&bytes).unwrap_err(),
                };
                assert!(
                    matches!(error, Error::Length { expected, actual, .. } if (expected, actual) == (len, wrong))
                );
                let message = format!("a {set} {part} has {len} bytes, but this one has {wrong}");
                assert!(error.to_string().starts_with(&message), "{error}");
            }
        }
    }
}

#[test]
fn debug_is_one_line_and_shows_no_secret() {
    for set in sets() {
        let rng = &mut FastRng(5);
        let (public, secret) = set.generate(rng);
        let (ciphertext, shared) = public.encapsulate(rng);
        let len = |part| set.len_of(part);
        assert_eq!(
            format!("{public:#?}"),
            format!("PublicKey({set}, {} bytes)", len(Part::PublicKey))
        );
        assert_eq!(format!("{secret:#?}"), format!("SecretKey({set})"));
        assert_eq!(
            format!("{ciphertext:#?}"),
            format!("Ciphertext({set}, {} bytes)", len(Part::Ciphertext))
        );
        assert_eq!(
            format!("{shared:#?}"),
            format!("SharedSecret({} bytes)", len(Part::SharedSecret))
        );
    }
}

#[test]
fn blank_public_keys_are_refused() {
    for set in sets() {
        for blank in [0, 0xff] {
            let key = vec![blank; set.len_of(Part::PublicKey)];
            let error = set.public_key(&key).unwrap_err();
            assert!(matches!(error, Error::InvalidPublicKey { .. }), "{error}");
            assert!(error.to_string().contains("blank"), "{error}");
            if set.properties().borrows_keys {
                assert_eq!(PublicKeyRef::new(set, &key).unwrap_err(), error);
            }
            assert_eq!(set.public_key_from(key), Err(error));
        }
    }
}

#[test]
fn sets_that_check_secret_keys_refuse_any_flipped_bit() {
    for set in sets() {
        let rng = &mut FastRng(6);
        let key = set.generate(rng).1.as_bytes().to_vec();
        let places = [0, key.len() - 1].into_iter().chain((0..30).map(|_| rng.below(key.len())));
        let refusals = Vec::from_iter(places.map(|i| {
            let mut key = key.clone();
            key[i] ^= 1 << (i % 8);
            let refusal = set.secret_key(&key).err();
            if set.properties().borrows_keys {
                assert_eq!(SecretKeyRef::new(set, &key).err(), refusal, "{set}, byte {i}");
            }
            refusal
        }));
        let all_refused = refusals.iter().all(Option::is_some);
        assert!(all_refused || !set.properties().checks_secret_keys, "{set}");
    }
}

#[test]
fn borrowed_keys_act_as_owned_ones_at_any_alignment() {
    for set in sets_on_backends() {
        let (public, secret) = set.on(codekem::backend()).generate(&mut FastRng(7));
        let [public_bytes, secret_bytes] =
            [public.as_bytes(), secret.as_bytes()].map(|key| [&[0], key].concat());
        let borrowed = PublicKeyRef::new(set, &public_bytes[1..]);
        let keys =
            [SecretKeyRef::new, SecretKeyRef::trusted].map(|new| new(set, &secret_bytes[1..]));
        if !set.properties().borrows_keys {
            let errors = [borrowed.err(), keys[0].err(), keys[1].err()];
            assert!(errors.iter().all(|error| matches!(error, Some(Error::Unsupported { .. }))));
            continue;
        }
        let (ciphertext, sent) = borrowed.unwrap().encapsulate(&mut FastRng(8));
        assert_eq!(public.encapsulate(&mut FastRng(8)), (ciphertext.clone(), sent.clone()));
        let mut changed = ciphertext.as_bytes().to_vec();
        changed[0] ^= 1;
        for key in keys.map(Result::unwrap) {
            assert_eq!(format!("{key:?}"), format!("SecretKeyRef({set})"));
            let mut shared = vec![7; set.len_of(Part::SharedSecret)];
            assert!(key.decapsulate_into(&changed[1..], &mut shared).is_err());
            assert!(key.decapsulate_into(&changed, &mut shared[1..]).is_err());
            assert!(shared.iter().all(|&byte| byte == 7));
            key.decapsulate_into(ciphertext.as_bytes(), &mut shared).unwrap();
            assert_eq!(shared, sent.as_bytes(), "{set}");
            key.decapsulate_into(&changed, &mut shared).unwrap();
            assert_eq!(shared, secret.decapsulate(&changed).unwrap().as_bytes(), "{set}");
        }
        let short = SecretKeyRef::trusted(set, &secret_bytes[2..]);
        assert!(matches!(short, Err(Error::Length { part: Part::SecretKey, .. })));
    }
}

#[test]
fn a_generator_that_panics_leaves_the_callers_secrets_unwritten() {
    for set in sets() {
        let (public, _) = set.generate(&mut FastRng(9));
        let parts = [Part::PublicKey, Part::SecretKey, Part::Ciphertext, Part::SharedSecret];
        let [mut pk, mut sk, mut ct, mut ss] = parts.map(|part| vec![7; set.len_of(part)]);
        // It unwinds at each request in turn, until the operation needs no more.
        let interrupt = |run: &mut dyn FnMut(&mut dyn codekem::rand_core::CryptoRng) -> bool| {
            for requests in 0.. {
                let (mut left, mut source) = (requests, FastRng(10));
                let rng = &mut rng_from_fn(|bytes| {
                    source.fill(bytes);
                    left = u32::checked_sub(left, 1)
                        .unwrap_or_else(|| std::panic::resume_unwind(Box::new(())));
                });
                if !run(rng) {
                    return assert!(requests > 0);
                }
            }
        };
        interrupt(&mut |rng| {
            let run = AssertUnwindSafe(|| set.generate_into(rng, &mut pk, &mut sk).unwrap());
            let unwound = catch_unwind(run).is_err();
            assert_eq!(unwound, pk.iter().chain(&sk).all(|&byte| byte == 7), "{set}");
            unwound
        });
        interrupt(&mut |rng| {
            let run = AssertUnwindSafe(|| public.encapsulate_into(rng, &mut ct, &mut ss).unwrap());
            let unwound = catch_unwind(run).is_err();
            assert_eq!(unwound, ss.iter().all(|&byte| byte == 7), "{set}");
            unwound
        });
    }
}

#[test]
fn a_public_key_can_be_handed_over_and_hashed() {
    let mut all = HashSet::new();
    for set in sets() {
        let (public, _) = set.generate(&mut FastRng(11));
        let bytes: Box<[u8]> = public.as_bytes().into();
        let place = bytes.as_ptr();
        let taken = set.public_key_from(bytes).unwrap();
        assert_eq!(taken.as_bytes().as_ptr(), place, "{set} copied it");
        // Sets that share a seed's bytes still have different keys.
        assert!(all.insert(public) && !all.insert(taken), "{set}");
    }
}

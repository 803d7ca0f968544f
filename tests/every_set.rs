//! What holds for every scheme.

mod common;

use codekem::{Error, Part};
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
        // ROLLO-III's secret key is stored without the public seed.
        let source = if set.name().starts_with("rollo-iii") { &secret } else { &imported.1 };
        assert_eq!(source.public_key().unwrap(), public);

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
        assert_ne!(set.generate(rng).1.decapsulate(ciphertext.as_bytes()), Ok(sent), "{set}");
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

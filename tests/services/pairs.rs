//! The pair check, and conversion from round 2.

use codekem::mceliece::secret_key_from_round2;
use codekem::mceliece::{Mceliece348864f, Mceliece348864fRound2, Mceliece348864pc};
use codekem::{Error, Kem, PublicKey};
use codekem_testkit::FastRng;

use crate::common::{family, sets};
use crate::{named, refused};

#[test]
fn the_pair_check_notices_another_key_and_a_single_bit() {
    for set in sets() {
        let rng = &mut FastRng(1);
        let (public, secret) = set.generate(rng);
        assert_eq!(secret.check_pair(&public), Ok(()));
        assert_eq!(secret.check_pair(&set.generate(rng).0), Err(Error::KeyMismatch));
        let mut bytes = public.as_bytes().to_vec();
        bytes[100] ^= 1;
        assert_eq!(secret.check_pair(&set.public_key(&bytes).unwrap()), Err(Error::KeyMismatch));
    }

    let (public, secret) = Mceliece348864f::generate(&mut FastRng(2));
    assert_eq!(secret.check_pair(&public), Ok(()));
    let mut bytes = public.as_bytes().to_vec();
    let other_set = named("mceliece348864pcf").public_key(&bytes).unwrap();
    let by_name = named("mceliece348864f").secret_key(secret.as_bytes()).unwrap();
    assert_eq!(by_name.check_pair(&other_set), Err(Error::KeyMismatch));
    *bytes.last_mut().unwrap() ^= 0x80;
    assert_eq!(secret.check_pair(&PublicKey::from_bytes(&bytes).unwrap()), Err(Error::KeyMismatch));
}

#[test]
fn a_converted_key_answers_round_2_peers_alike() {
    for old_set in family("mceliece").filter(|set| !set.properties().checks_secret_keys) {
        let stem = old_set.name().strip_suffix("-round2").unwrap();
        let rng = &mut FastRng(3);
        let (public, old) = old_set.generate(rng);
        for suffix in ["pc", "pcf"] {
            let set = named(&format!("{}{suffix}", stem.trim_end_matches('f')));
            let new = secret_key_from_round2(set, old.as_bytes()).unwrap();
            let new = set.secret_key(new.as_bytes()).unwrap();
            assert_eq!(new.check_pair(&set.public_key(public.as_bytes()).unwrap()), Ok(()));

            let (ciphertext, sent) = public.encapsulate(rng);
            let mut ciphertext = ciphertext.as_bytes().to_vec();
            assert_eq!(new.decapsulate(&ciphertext), Ok(sent));
            ciphertext[0] ^= 1;
            assert_eq!(new.decapsulate(&ciphertext), old.decapsulate(&ciphertext));
        }
    }
}

#[test]
fn a_key_converted_to_a_plain_set_keeps_its_public_key() {
    let rng = &mut FastRng(6);
    let (public, old) = named("mceliece460896-round2").generate(rng);
    for set in ["mceliece460896", "mceliece460896f"].map(named) {
        let new = secret_key_from_round2(set, old.as_bytes()).unwrap();
        let (ciphertext, sent) = set.public_key(public.as_bytes()).unwrap().encapsulate(rng);
        assert_eq!(
            set.secret_key(new.as_bytes()).unwrap().decapsulate(ciphertext.as_bytes()),
            Ok(sent)
        );
    }
}

#[test]
fn conversion_leaves_no_known_seed_and_refuses_what_does_not_fit() {
    let old = [4, 5].map(|seed| Mceliece348864fRound2::generate(&mut FastRng(seed)).1);
    let new =
        old.each_ref().map(|old| secret_key_from_round2(Mceliece348864pc, old.as_bytes()).unwrap());
    assert_ne!(new[0].as_bytes()[..32], new[1].as_bytes()[..32]);

    let old = old[0].as_bytes();
    refused(
        secret_key_from_round2(Mceliece348864fRound2, old),
        "only to a set of the current layout",
    );
    refused(
        secret_key_from_round2(Mceliece348864pc, new[0].as_bytes()),
        "a mceliece348864-round2 secret key has 6452 bytes, but this one has 6492",
    );
    refused(
        secret_key_from_round2(named("mceliece460896pc"), old),
        "length for mceliece348864-round2",
    );
    refused(secret_key_from_round2(Mceliece348864pc, &[0; 6452]), "a root");
}

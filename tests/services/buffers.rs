//! Operations on the caller's memory.

use codekem::mceliece::Mceliece6960119f;
use codekem::{Error, Kem, Part, PublicKeyRef};
use codekem_testkit::FastRng;

use crate::common::{sets, sets_on_backends, stands_for_its_size};
use crate::generators::broken;
use crate::refused;

/// Runs the same checks on keys by name and by type, given each one's `generate` functions.
macro_rules! check_buffers {
    ($len:expr, $generate:expr, $generate_into:expr) => {{
        let parts = [Part::PublicKey, Part::SecretKey, Part::Ciphertext, Part::SharedSecret];
        let [mut pk, mut sk, mut ct, mut ss] = parts.map(|part| vec![7; $len(part)]);
        let (public, secret) = $generate(&mut FastRng(1));
        let (ciphertext, sent) = public.encapsulate(&mut FastRng(2));

        let rng = &mut FastRng(1);
        refused($generate_into(rng, &mut pk[1..], &mut sk), "public key has");
        refused($generate_into(rng, &mut pk, &mut sk[1..]), "secret key has");
        refused(public.encapsulate_into(rng, &mut ct[1..], &mut ss), "ciphertext has");
        refused(public.encapsulate_into(rng, &mut ct, &mut [0; 65]), "shared secret has");
        refused(secret.decapsulate_into(&ct[1..], &mut ss), "ciphertext has");
        refused(secret.decapsulate_into(ciphertext.as_bytes(), &mut ss[1..]), "shared secret has");
        assert!([&pk, &sk, &ct, &ss].into_iter().flatten().all(|&byte| byte == 7));

        $generate_into(rng, &mut pk, &mut sk).unwrap();
        assert!(pk == public.as_bytes() && sk == secret.as_bytes());
        public.encapsulate_into(&mut FastRng(2), &mut ct, &mut ss).unwrap();
        assert!(ct == ciphertext.as_bytes() && ss == sent.as_bytes());
        ss.fill(0);
        secret.decapsulate_into(&ct, &mut ss).unwrap();
        assert_eq!(ss, sent.as_bytes());
    }};
}

#[test]
fn buffers_get_the_plain_results_or_stay_untouched() {
    for set in sets() {
        let into = |rng: &mut FastRng, pk: &mut [u8], sk: &mut [u8]| set.generate_into(rng, pk, sk);
        check_buffers!(|part| set.len_of(part), |rng| set.generate(rng), into);
    }
    type K = Mceliece6960119f;
    let info = K::INFO;
    check_buffers!(|part| info.len(part), K::generate, K::generate_into);

    let (mut pk, mut sk) = (vec![7; K::PUBLIC_KEY_LEN], vec![7; K::SECRET_KEY_LEN]);
    assert_eq!(K::generate_into(&mut broken(), &mut pk, &mut sk), Err(Error::Random));
    assert!(pk.iter().chain(&sk).all(|&byte| byte == 7));
    refused(K::generate(&mut FastRng(3)).1.decapsulate_into(&[0xff; 194], &mut [0; 32]), "padding");
}

#[test]
fn a_borrowed_key_gives_the_same_result_at_any_alignment() {
    for set in sets_on_backends().filter(|set| set.properties().borrows_keys) {
        let (public, _) = set.on(codekem::backend()).generate(&mut FastRng(4));
        let (len, expected) = (public.as_bytes().len(), public.encapsulate(&mut FastRng(5)));
        let mut memory = vec![0xff; len + 64];
        for offset in (0..64).step_by(if stands_for_its_size(set) { 1 } else { 21 }) {
            let place = &mut memory[offset..][..len];
            place.copy_from_slice(public.as_bytes());
            let borrowed = PublicKeyRef::new(set, place).unwrap();
            assert_eq!(borrowed.encapsulate(&mut FastRng(5)), expected, "{set} at {offset}");
        }
    }
}

#[test]
fn a_borrowed_key_is_checked() {
    let mut key = vec![1; Mceliece6960119f::PUBLIC_KEY_LEN];
    let borrowed = PublicKeyRef::new(Mceliece6960119f, &key).unwrap();
    assert_eq!(format!("{borrowed:?}"), "PublicKeyRef(mceliece6960119f, 1047319 bytes)");
    refused(borrowed.encapsulate_into(&mut FastRng(6), &mut [0; 226], &mut [0; 32]), "6960119pcf");
    refused(PublicKeyRef::new(Mceliece6960119f, &key[1..]), "this one has 1047318");
    key[677 * 900 - 1] = 0x20;
    refused(PublicKeyRef::new(Mceliece6960119f, &key), "padding");
}

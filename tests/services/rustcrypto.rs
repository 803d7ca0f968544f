//! The RustCrypto `kem` traits.

use codekem::mceliece::rustcrypto::kem::{
    Ciphertext, Decapsulate, Decapsulator, Encapsulate, FromSeed, Generate, Kem, KeyExport,
    TryDecapsulate, TryKeyInit,
};
use codekem::mceliece::rustcrypto::{DecapsulationKey, EncapsulationKey};
use codekem::mceliece::*;
use codekem_testkit::FastRng;

use crate::generators::broken;
use crate::{named, refused};

/// Knows nothing but the traits. Returns the public key, ciphertext and secret.
fn exchange<K: Kem + FromSeed>() -> [Vec<u8>; 3] {
    let rng = &mut FastRng(1);
    let (secret, public) = K::generate_keypair_from_rng(rng);
    assert_eq!(secret.encapsulation_key(), &public);
    let bytes = public.to_bytes();
    let imported = K::EncapsulationKey::new_from_slice(&bytes).unwrap();
    assert_eq!(imported, public);
    assert!(K::EncapsulationKey::new_from_slice(&bytes[1..]).is_err());

    let (ciphertext, sent) = imported.encapsulate_with_rng(rng);
    assert_eq!(secret.try_decapsulate(&ciphertext).unwrap(), sent);
    let mut changed = ciphertext.clone();
    changed[0] ^= 1;
    assert_ne!(secret.try_decapsulate(&changed).unwrap(), sent);

    let mut seed = codekem::mceliece::rustcrypto::kem::Seed::<K>::default();
    FastRng(1).fill(&mut seed);
    assert_eq!(K::from_seed(&seed).1, public);
    assert!(K::DecapsulationKey::try_generate_from_rng(&mut broken()).is_err());
    [bytes.to_vec(), ciphertext.to_vec(), sent.to_vec()]
}

#[test]
fn one_generic_function_runs_ml_kem_and_every_current_set() {
    macro_rules! check {
        ($($set:ident)*) => {$({
            let rng = &mut FastRng(1);
            let (public, _) = named(stringify!($set)).generate(rng);
            let (ciphertext, sent) = public.encapsulate(rng);
            assert!(exchange::<$set>() == [public.as_bytes(), ciphertext.as_bytes(), sent.as_bytes()]);
        })*};
    }
    let run = || {
        assert_eq!(exchange::<ml_kem::MlKem768>().map(|bytes| bytes.len()), [1184, 1088, 32]);
        check! {
            Mceliece348864 Mceliece348864f Mceliece348864pc Mceliece348864pcf
            Mceliece460896 Mceliece460896f Mceliece460896pc Mceliece460896pcf
            Mceliece6688128 Mceliece6688128f Mceliece6688128pc Mceliece6688128pcf
            Mceliece6960119 Mceliece6960119f Mceliece6960119pc Mceliece6960119pcf
            Mceliece8192128 Mceliece8192128f Mceliece8192128pc Mceliece8192128pcf
        }
    };
    // `to_bytes` returns a public key by value.
    std::thread::Builder::new().stack_size(16 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn an_imported_secret_key_has_its_public_key_or_is_refused() {
    type Key = DecapsulationKey<Mceliece348864f>;
    let rng = &mut FastRng(2);
    let (secret, public) = Mceliece348864f::generate_keypair_from_rng(rng);
    assert!(
        std::ptr::eq(secret.encapsulation_key().as_ref().as_bytes(), public.as_ref().as_bytes()),
        "it was copied"
    );
    assert_eq!(format!("{secret:?}"), "DecapsulationKey(SecretKey(mceliece348864f))");

    let mut bytes = secret.to_bytes();
    let imported = Key::new(&bytes).unwrap();
    let (ciphertext, sent) = public.encapsulate_with_rng(rng);
    assert_eq!(imported.decapsulate(&ciphertext), sent);
    assert_eq!(imported.encapsulation_key(), &public);

    bytes[1000] ^= 1;
    assert!(Key::new(&bytes).is_err());
}

#[test]
fn bad_padding_is_refused() {
    let (secret, _) = Mceliece6960119f::generate_keypair_from_rng(&mut FastRng(3));
    refused(secret.try_decapsulate(&Ciphertext::<Mceliece6960119f>::from([0xff; 194])), "padding");
    refused(secret.try_decapsulate_slice(&[0; 193]), "this one has 193");
    assert!(secret.try_decapsulate_slice(&[0; 194]).is_ok());
    assert!(EncapsulationKey::<Mceliece6960119f>::new_from_slice(&vec![0xff; 1047319]).is_err());
}

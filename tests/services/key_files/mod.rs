//! SPKI and PKCS#8. The scripts in `interop` check the same files against Bouncy Castle and Botan.

mod disk;
mod foreign;
mod text;

use codekem::mceliece::{Mceliece348864fRound2, Mceliece460896f as K, Mceliece460896pcf};
use codekem::pkcs8::der::{Decode, Encode, asn1::AnyRef, asn1::OctetStringRef, pem};
use codekem::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
    PrivateKeyInfoRef, spki,
};
use codekem::{Kem, KeyFile, PublicKey, SecretKey, by_name};
use codekem_testkit::FastRng;

use crate::common::sets;
use crate::{named, refused};

fn pair() -> (PublicKey<K>, SecretKey<K>) {
    K::generate(&mut FastRng(1))
}

fn block(label: &str, bytes: &[u8]) -> String {
    pem::encode_string(label, LineEnding::LF, bytes).unwrap()
}

#[test]
fn sets_with_an_identifier_round_trip_and_the_others_say_why_not() {
    let mut stored = 0;
    for set in sets() {
        let (public, secret) = set.generate(&mut FastRng(1));
        let borrowed = set.name().starts_with("mceliece348864pc");
        let cause = codekem::Set::info(set).key_files.err();
        if let Some(cause) = cause.or(borrowed.then_some("no object identifier of its own")) {
            refused(public.to_der(), cause);
            refused(secret.to_pem(), cause);
            continue;
        }
        assert_eq!(by_name::PublicKey::from_pem(public.to_pem().unwrap()).unwrap(), public);
        assert_eq!(by_name::SecretKey::from_pem(secret.to_pem().unwrap()).unwrap(), secret);
        stored += 1;
    }
    assert_eq!(stored, 18);
}

#[test]
fn each_reader_names_the_form_that_it_was_given_instead() {
    let (public, secret) = pair();
    let (der, pem) = (secret.to_der().unwrap(), secret.to_pem().unwrap());
    let commented = format!("\u{feff}# The server's key\r\n{}", *pem);
    refused(SecretKey::<K>::from_pem(&der), "this is DER, not PEM");
    refused(PublicKey::<K>::from_pem(public.to_der().unwrap()), "this is DER, not PEM");
    refused(by_name::SecretKey::from_der(commented.as_bytes()), "this is PEM, not DER");
    refused(SecretKey::<K>::from_der(secret.as_bytes()), "bare secret key");
    refused(by_name::PublicKey::from_pem(public.as_bytes()), "bare public key");

    for file in [&der[..], pem.as_bytes(), commented.as_bytes()] {
        refused(SecretKey::<K>::from_bytes(file), "this is a key file");
        refused(named(K::NAME).secret_key(file), "this is a key file");
        refused(codekem::SecretKeyRef::trusted(K, file), "this is a key file");
    }
    for file in [public.to_der().unwrap(), public.to_pem().unwrap().into()] {
        refused(PublicKey::<K>::from_bytes(&file), "this is a key file");
        refused(codekem::PublicKeyRef::new(K, &file), "this is a key file");
        refused(named(K::NAME).public_key_from(file), "this is a key file");
    }
    refused(SecretKey::<K>::from_bytes(&[0x30; 13607]), "this one has 13607");
}

#[test]
fn der_has_bouncy_castles_headers() {
    let (public, secret) = pair();
    let algorithm = "300a060828818c7102020602";
    let header = hex::decode(format!("308307ff92{algorithm}038307ff8100")).unwrap();
    assert!(public.to_der().unwrap() == [&header, public.as_bytes()].concat());
    let header = hex::decode(format!("3082353f020100{algorithm}0482352c04823528")).unwrap();
    assert!(*secret.to_der().unwrap() == [&header, secret.as_bytes()].concat());
}

#[test]
fn bad_der_names_the_cause() {
    let (public, secret) = pair();
    let (spki, pkcs8) = (public.to_der().unwrap(), secret.to_der().unwrap());
    refused(PublicKey::<K>::from_der(&spki[..spki.len() - 1]), "public key is truncated");
    refused(PublicKey::<K>::from_der(&[&spki[..], &[0]].concat()), "trailing data");
    refused(PublicKey::<K>::from_der(&pkcs8), "not an SPKI public key");
    refused(SecretKey::<K>::from_der(&spki), "not an unencrypted PKCS#8 secret key");
    refused(PublicKey::<K>::from_der(&vec![0x30; (4 << 20) + 1]), "too large");
    refused(PublicKey::<Mceliece348864fRound2>::from_der(&spki), "no object identifier");
    refused(
        PublicKey::<Mceliece460896pcf>::from_der(&spki),
        "holds a mceliece460896f key, but this needs mceliece460896pcf",
    );

    let edited = |edit: &dyn Fn(&mut PrivateKeyInfoRef<'_>), cause| {
        let mut info = PrivateKeyInfoRef::from_der(&pkcs8).unwrap();
        edit(&mut info);
        refused(SecretKey::<K>::from_der(&info.to_der().unwrap()), cause);
        refused(by_name::SecretKey::from_der(&info.to_der().unwrap()), cause);
    };
    edited(&|info| info.algorithm.oid = "1.3.101.110".parse().unwrap(), "algorithm, 1.3.101.110,");
    edited(&|info| info.algorithm.parameters = Some(AnyRef::NULL), "has parameters");
    edited(&|info| info.private_key = OctetStringRef::new(&[0; 9]).unwrap(), "inner OCTET STRING");
    edited(&|info| info.private_key = OctetStringRef::new(&[4, 1, 0]).unwrap(), "this one has 1");
}

#[test]
fn no_cut_or_changed_file_panics_or_gives_the_key() {
    let secret = pair().1;
    let (der, pem) = (secret.to_der().unwrap(), secret.to_pem().unwrap());
    let ends = |len: usize| (0..100).chain(len - 100..len);
    assert!(ends(der.len()).all(|len| SecretKey::<K>::from_der(&der[..len]).is_err()));
    assert!(ends(pem.len() - 1).all(|len| SecretKey::<K>::from_pem(&pem[..len]).is_err()));
    for at in ends(pem.len() - 1) {
        for byte in *b"\n\r\0 -=A\xff" {
            let mut text = pem.as_bytes().to_vec();
            let old = std::mem::replace(&mut text[at], byte);
            let same = SecretKey::<K>::from_pem(&text).is_ok_and(|key| key == secret);
            let harmless = old == byte || (old, byte) == (b'\n', b'\r');
            assert_eq!(same, harmless, "{byte} at {at}");
        }
    }
}

#[test]
fn the_pkcs8_crates_traits_agree() {
    fn check<P, S>(public: P, secret: S)
    where
        P: KeyFile + EncodePublicKey + DecodePublicKey + PartialEq,
        S: KeyFile + EncodePrivateKey + DecodePrivateKey + PartialEq,
    {
        let text = public.to_public_key_pem(LineEnding::LF).unwrap();
        assert!(text.as_bytes() == public.to_pem().unwrap().as_ref());
        assert!(P::from_public_key_pem(&text).unwrap() == public);
        let mut der = pem::decode_vec(text.as_bytes()).unwrap().1;
        der[16] = 99;
        assert!(matches!(P::from_public_key_der(&der), Err(spki::Error::OidUnknown { .. })));

        let der = secret.to_pkcs8_der().unwrap();
        assert!(der.as_bytes() == secret.to_der().unwrap().as_ref());
        assert!(S::from_pkcs8_der(der.as_bytes()).unwrap() == secret);
    }
    let (public, secret) = pair();
    check(public, secret);
    let (public, secret) = named(K::NAME).generate(&mut FastRng(1));
    check(public, secret);
}

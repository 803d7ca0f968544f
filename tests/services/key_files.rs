//! SPKI and PKCS#8. `interop/bouncycastle/run` checks the same files against Bouncy Castle.

use codekem::mceliece::{Mceliece348864f, Mceliece460896f as K, Mceliece460896pcf};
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

#[test]
fn iso_sets_round_trip_and_the_others_say_why_not() {
    let mut stored = 0;
    for set in sets() {
        let (public, secret) = set.generate(&mut FastRng(1));
        if let Err(cause) = codekem::Set::info(set).identifier {
            refused(public.to_der(), cause);
            refused(secret.to_pem(), cause);
            continue;
        }
        assert_eq!(by_name::PublicKey::from_pem(public.to_pem().unwrap()).unwrap(), public);
        assert_eq!(by_name::SecretKey::from_pem(secret.to_pem().unwrap()).unwrap(), secret);
        stored += 1;
    }
    assert_eq!(stored, 16);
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
fn pem_loads_as_people_save_it() {
    let secret = pair().1;
    let clean = secret.to_pem().unwrap().to_string();
    let lines: Vec<&str> = clean.lines().collect();
    let body = lines[1..lines.len() - 1].concat();
    let wrapped = |width| {
        let body: Vec<_> = body.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        format!("{}\n{}\n{}\n", lines[0], body.join("\n"), lines[lines.len() - 1])
    };
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
        format!("{clean}\n\n"),
        format!("\n  {clean} \t\r\n"),
        format!("\u{feff}{clean}"),
        format!("Bag Attributes\n    friendlyName: clé\n{clean}\n").replace('\n', "\r\n"),
        clean.replace('\n', " \n"),
        clean.replace('\n', "\n\n    "),
        wrapped(76),
        wrapped(usize::MAX),
    ];
    for (i, text) in saved.iter().enumerate() {
        assert_eq!(SecretKey::from_pem(text).unwrap(), secret, "case {i}");
        assert_eq!(SecretKey::from_pkcs8_pem(text).unwrap(), secret, "case {i}");
    }
    assert_eq!(SecretKey::from_pem([b"cl\xe9\n", clean.as_bytes()].concat()).unwrap(), secret);
}

#[test]
fn bad_pem_names_the_cause() {
    let (public, secret) = pair();
    let clean = secret.to_pem().unwrap().to_string();
    let without_line = |i| clean.replacen(&format!("{}\n", clean.lines().nth(i).unwrap()), "", 1);
    let cases = [
        (String::new(), "no line starts with -----BEGIN"),
        (clean[..5000].into(), "truncated"),
        (clean[..clean.len() - 3].into(), "truncated"),
        (without_line(9), "secret key is truncated"),
        (public.to_pem().unwrap(), r#"labelled "PUBLIC KEY", but this needs "PRIVATE KEY""#),
        (clean.replace("PRIVATE", "ENCRYPTED PRIVATE"), r#"labelled "ENCRYPTED PRIVATE KEY""#),
        (clean.replace('\n', " "), "-----BEGIN line is malformed"),
        (format!("{}*{}", &clean[..100], &clean[101..]), "Base64"),
        (clean.repeat(2), "several keys"),
        (format!("{clean}signed, me\n"), "more follows"),
        (format!("{}{clean}", "\n".repeat(4 << 20)), "too large"),
    ];
    for (text, cause) in cases {
        refused(SecretKey::<K>::from_pem(&text), cause);
        refused(by_name::SecretKey::from_pem(&text), cause);
    }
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
    refused(PublicKey::<Mceliece348864f>::from_der(&spki), "no object identifier");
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
fn files_are_private_bounded_and_never_replaced() {
    let (folder, (public, secret)) = (tempfile::tempdir().unwrap(), pair());
    let path = folder.path().join("key.pem");
    secret.write_pem_file(&path).unwrap();
    refused(public.write_pem_file(&path), "exists");
    assert_eq!(SecretKey::read_pem_file(&path).unwrap(), secret);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);

    std::fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    refused(SecretKey::<K>::read_pem_file(&path), "too large");
    refused(SecretKey::<K>::read_pkcs8_der_file(&path), "too long");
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

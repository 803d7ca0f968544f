//! The files of Botan, of Bouncy Castle before 1.85, and of hpqc.

use codekem::by_name::{PublicKey, SecretKey};
use codekem::mceliece::{BOTAN, Mceliece348864f, Mceliece348864pc, Mceliece460896pcf};
use codekem::pkcs8::ObjectIdentifier;
use codekem::pkcs8::der::{Encode, Tag, asn1::AnyRef};
use codekem::{Algorithm, Kem, KeyFile};
use codekem_testkit::{FastRng, digest, vectors};

use super::block;
use crate::{named, refused};

fn element(tag: Tag, parts: &[&[u8]]) -> Vec<u8> {
    AnyRef::new(tag, &parts.concat()).unwrap().to_der().unwrap()
}

fn algorithm(oid: &str) -> Vec<u8> {
    element(Tag::Sequence, &[&ObjectIdentifier::new(oid).unwrap().to_der().unwrap()])
}

fn spki(oid: &str, contents: &[u8]) -> Vec<u8> {
    element(Tag::Sequence, &[&algorithm(oid), &element(Tag::BitString, &[&[0], contents])])
}

fn pkcs8(oid: &str, contents: &[u8]) -> Vec<u8> {
    element(Tag::Sequence, &[&[2, 1, 0], &algorithm(oid), &element(Tag::OctetString, &[contents])])
}

fn nested(key: &[u8]) -> Vec<u8> {
    element(Tag::Sequence, &[&element(Tag::OctetString, &[key])])
}

/// Bouncy Castle's secret key, with any `tail` where it puts a wrong public key.
fn pieces(version: u8, key: &[u8], tail: &[u8]) -> Vec<u8> {
    let cuts = [0, 32, 40, 168, key.len() - 32, key.len()];
    let strings =
        cuts.windows(2).flat_map(|cut| element(Tag::OctetString, &[&key[cut[0]..cut[1]]]));
    element(Tag::Sequence, &[&[2, 1, version], &Vec::from_iter(strings), tail])
}

const SMALL_OID: &str = "1.3.6.1.4.1.22554.5.1.2";

/// Botan's 16 sets, each with its identifier.
fn botan_sets() -> impl Iterator<Item = (Algorithm, String)> {
    let numbered = |arc: &'static str, sizes: &'static [u32], forms: [&'static str; 2]| {
        let names = sizes.iter().flat_map(move |size| forms.map(|f| format!("mceliece{size}{f}")));
        names.zip(1..).map(move |(name, i)| (named(&name), format!("1.3.6.1.4.1.{arc}.{i}")))
    };
    let sizes = &[348864, 460896, 6688128, 6960119, 8192128];
    numbered("22554.5.1", sizes, ["", "f"]).chain(numbered(
        "25258.1.18",
        &sizes[2..],
        ["pc", "pcf"],
    ))
}

#[test]
fn botans_form_is_written_on_request_and_read() {
    for (set, oid) in botan_sets() {
        let (public, secret) = set.generate(&mut FastRng(1));
        let files = (spki(&oid, public.as_bytes()), pkcs8(&oid, secret.as_bytes()));
        assert!(public.to_der_as(BOTAN).unwrap() == files.0, "{set}");
        assert!(*secret.to_pem_as(BOTAN).unwrap() == block("PRIVATE KEY", &files.1), "{set}");
        assert_eq!(*secret.to_der().unwrap() == files.1, set.name().contains("348864"), "{set}");
        assert_eq!(PublicKey::from_der(&files.0).unwrap(), public);
        assert_eq!(SecretKey::from_der(&files.1).unwrap(), secret);
    }
    let secret = Mceliece460896pcf::generate(&mut FastRng(1)).1;
    refused(
        secret.to_der_as(BOTAN),
        "Botan's key files have no object identifier for mceliece460896pcf",
    );
}

#[test]
fn a_bare_key_may_start_like_a_sequence() {
    // The stored seed is that of the attempt that succeeded, which for an `f` set is the first.
    let header = [0x30, 0x82, 0x19, 0x58, 2, 1, 0, 4];
    let secret = Mceliece348864f::from_seed(&header.repeat(4)).unwrap().1;
    assert!(secret.as_bytes().starts_with(&header));
    assert_eq!(codekem::SecretKey::from_der(&secret.to_der().unwrap()).unwrap(), secret);
}

#[test]
fn bouncy_castles_old_files_and_hpqcs_are_read() {
    for (set, oid) in botan_sets().take(10) {
        let (public, secret) = set.generate(&mut FastRng(1));
        assert_eq!(PublicKey::from_der(&spki(&oid, &nested(public.as_bytes()))).unwrap(), public);
        for tail in [nested(&vec![0; public.as_bytes().len()]), Vec::new()] {
            let file = block("PRIVATE KEY", &pkcs8(&oid, &pieces(0, secret.as_bytes(), &tail)));
            assert_eq!(SecretKey::from_pem(file).unwrap(), secret);
        }
        let name = set.name().to_uppercase();
        let both = block(&format!("{name} PUBLIC KEY"), public.as_bytes())
            + &block(&format!("{name} PRIVATE KEY"), secret.as_bytes());
        assert_eq!(PublicKey::from_pem(&both).unwrap(), public);
        assert_eq!(SecretKey::from_pem(&both).unwrap(), secret);
    }
}

#[test]
fn round_3_is_the_callers_choice_and_only_in_its_own_layout() {
    type Public = codekem::PublicKey<Mceliece348864pc>;
    type Secret = codekem::SecretKey<Mceliece348864pc>;
    let (oid, other) = ("1.3.6.1.4.1.22554.5.1.1", "holds a mceliece348864 key");
    let (public, secret) = Mceliece348864pc::generate(&mut FastRng(1));
    let file = pkcs8(oid, &pieces(0, secret.as_bytes(), &nested(&[0; 9])));
    assert_eq!(Secret::from_der(&file).unwrap(), secret);
    assert_eq!(SecretKey::from_der(&file).unwrap().algorithm().name(), "mceliece348864");
    assert_eq!(Public::from_der(&spki(oid, &nested(public.as_bytes()))).unwrap(), public);

    refused(Public::from_der(&spki(oid, public.as_bytes())), other);
    refused(Secret::from_der(&pkcs8(oid, secret.as_bytes())), other);
    refused(Secret::from_pem(block("MCELIECE348864 PRIVATE KEY", secret.as_bytes())), other);
    refused(Secret::from_pem(block("MCELIECE348864PC PRIVATE KEY", secret.as_bytes())), "labelled");
}

/// Asserts that `der` is refused as it is and as PEM, by name and by type.
#[track_caller]
fn refused_by_all<N: KeyFile, T: KeyFile>(label: &str, der: &[u8], cause: &str) {
    refused(N::from_der(der), cause);
    refused(T::from_der(der), cause);
    refused(N::from_pem(block(label, der)), cause);
    refused(T::from_pem(block(label, der)), cause);
}

#[test]
fn every_layout_refuses_a_damaged_secret_key() {
    let check = refused_by_all::<SecretKey, codekem::SecretKey<Mceliece348864f>>;
    let key = Mceliece348864f::generate(&mut FastRng(1)).1.as_bytes().to_vec();
    // The seed, the polynomial, the control bits and the rejection string.
    for at in [0, 50, 3000, key.len() - 1] {
        let mut key = key.clone();
        key[at] ^= 1;
        let cause = "not a mceliece348864f secret key";
        check("PRIVATE KEY", &pkcs8(SMALL_OID, &key), cause);
        check("PRIVATE KEY", &pkcs8(SMALL_OID, &pieces(0, &key, &[])), cause);
        refused(SecretKey::from_pem(block("MCELIECE348864F PRIVATE KEY", &key)), cause);
    }
    check("PRIVATE KEY", &pkcs8(SMALL_OID, &key[1..]), "this one has 6491");
    check("PRIVATE KEY", &pkcs8(SMALL_OID, &pieces(0, &key[1..], &[])), "this one has 6491");
    check("PRIVATE KEY", &pkcs8(SMALL_OID, &pieces(1, &key, &[])), "not laid out");

    let mut key = Mceliece460896pcf::generate(&mut FastRng(1)).1.as_bytes().to_vec();
    key[5000] ^= 1;
    let check =
        |der: &[u8]| refused(codekem::SecretKey::<Mceliece460896pcf>::from_der(der), "damaged");
    check(&pkcs8("1.0.18033.2.2.6.4", &element(Tag::OctetString, &[&key])));
    check(&pkcs8("1.3.6.1.4.1.22554.5.1.4", &pieces(0, &key, &[])));
}

#[test]
fn every_layout_refuses_a_blank_public_key() {
    let check = refused_by_all::<PublicKey, codekem::PublicKey<Mceliece348864f>>;
    for byte in [0, 0xff] {
        let key = vec![byte; Mceliece348864f::PUBLIC_KEY_LEN];
        check("PUBLIC KEY", &spki(SMALL_OID, &key), "blank");
        check("PUBLIC KEY", &spki(SMALL_OID, &nested(&key)), "blank");
        refused(PublicKey::from_pem(block("MCELIECE348864F PUBLIC KEY", &key)), "blank");
        let key = vec![byte; Mceliece460896pcf::PUBLIC_KEY_LEN];
        refused(PublicKey::from_der(&spki("1.0.18033.2.2.6.4", &key)), "blank");
    }
}

/// Reads a sample's two files with the types `P` and `S`. Only the secret key's is stored.
fn check_sample<P, S>(case: &vectors::Record)
where
    P: KeyFile + Into<PublicKey>,
    S: KeyFile + Into<SecretKey>,
{
    let name = case.text("sk_file");
    let mut file = vectors::bytes(&format!("keyfiles/{name}"));
    file.resize(file.len() + case.number("sk_file_zeros"), 0);
    assert_eq!(digest(&[&file]), case.text("sk_file_sha3_256").to_lowercase(), "{name}");
    let is_pem = name.ends_with(".pem");
    let secret = if is_pem { S::from_pem(&file) } else { S::from_der(&file) }.unwrap().into();
    assert_eq!(secret.algorithm().name(), case.text("set"));
    let mut ciphertext = case.bytes("ct");
    assert_eq!(secret.decapsulate(&ciphertext).unwrap().as_bytes(), case.bytes("ss"), "{name}");
    ciphertext[0] ^= 1;
    if case.get("ss_flipped").is_some() {
        assert_eq!(secret.decapsulate(&ciphertext).unwrap().as_bytes(), case.bytes("ss_flipped"));
    }

    let public = secret.public_key().unwrap();
    let (public_file, read) = match case.get("pk_label") {
        Some(label) => {
            let pem = block(label, public.as_bytes());
            (pem.clone().into_bytes(), P::from_pem(pem))
        }
        None => {
            let der = [&case.bytes("pk_head"), public.as_bytes()].concat();
            (der.clone(), P::from_der(&der))
        }
    };
    assert_eq!(digest(&[&public_file]), case.text("pk_file_sha3_256").to_lowercase(), "{name}");
    assert_eq!(read.unwrap().into(), public);

    if case.text("format") == "botan" {
        assert!(public.to_der_as(BOTAN).unwrap() == public_file, "{name}");
        let (der, pem) = (secret.to_der_as(BOTAN).unwrap(), secret.to_pem_as(BOTAN).unwrap());
        assert!(file == if is_pem { pem.as_bytes() } else { &der }, "{name}");
    }
}

#[test]
#[ignore = "needs CODEKEM_VECTORS"]
fn other_libraries_own_files_give_their_secrets() {
    fn by_type<K: Kem>(case: &vectors::Record) {
        check_sample::<codekem::PublicKey<K>, codekem::SecretKey<K>>(case);
    }
    for case in &vectors::records("keyfiles/cases.rsp") {
        match (case.text("format"), case.text("set")) {
            ("bc-round3", "mceliece348864pc") => by_type::<Mceliece348864pc>(case),
            ("bc-round3", _) => by_type::<Mceliece460896pcf>(case),
            _ => check_sample::<PublicKey, SecretKey>(case),
        }
    }
}

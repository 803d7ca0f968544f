//! PEM as people keep it.

use codekem::mceliece::{BOTAN, Mceliece348864f, Mceliece460896f as K};
use codekem::pkcs8::DecodePrivateKey;
use codekem::{Kem, KeyFile, PublicKey, SecretKey, by_name};
use codekem_testkit::FastRng;

use super::{block, pair};
use crate::refused;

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
        format!("{}\n{}", &clean[..1000], &clean[1000..]),
        format!("{clean}# Rotated in March\n"),
        format!("{} # Rotated in March", clean.trim_end()),
        format!("{clean}\0"),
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
    let lines_without_boundaries = clean.replace("-----", "");
    let cases = [
        (String::new(), "no line starts with -----BEGIN"),
        (clean[..5000].into(), "truncated"),
        (clean[..clean.len() - 3].into(), "truncated"),
        (without_line(9), "secret key is truncated"),
        (public.to_pem().unwrap(), r#"labelled "PUBLIC KEY", but this needs "PRIVATE KEY""#),
        (clean.replace("PRIVATE", "ENCRYPTED PRIVATE"), r#"labelled "ENCRYPTED PRIVATE KEY""#),
        (clean.replace('\n', " "), "-----BEGIN line is malformed"),
        (format!("{}*{}", &clean[..100], &clean[101..]), "Base64"),
        (clean.replace('\n', "\\n"), r"literal \n"),
        (format!("KEY=\"{}\"\n", clean.replace('\n', "\\r\\n")), r"literal \n"),
        (lines_without_boundaries, "no line starts with -----BEGIN"),
        (format!("{}\n{}\n", "-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----"), "PEM"),
        (clean.replace("PRIVATE", "A\t\"B"), r#"labelled "A\t\"B KEY""#),
        (clean.replace("PRIVATE", "\x1b[2J"), "-----BEGIN line is malformed"),
        (format!("{}{clean}", "\n".repeat(4 << 20)), "too large"),
    ];
    for (text, cause) in cases {
        refused(SecretKey::<K>::from_pem(&text), cause);
        refused(by_name::SecretKey::from_pem(&text), cause);
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(order));
        refused(SecretKey::<K>::from_pem(text), "is in UTF-16");
    }
}

#[test]
fn a_bundle_gives_the_key_that_was_asked_for() {
    let (public, secret) = pair();
    let x25519 = hex::decode(format!("302e020100300506032b656e04220420{}", "07".repeat(32)));
    let mut parts = [
        secret.to_pem().unwrap().to_string(),
        public.to_pem().unwrap(),
        block("CERTIFICATE", &[7; 900]),
        block("PRIVATE KEY", &x25519.unwrap()),
        block("RSA PRIVATE KEY", &[7; 99]).replacen('\n', "\nProc-Type: 4,ENCRYPTED\n\n", 1),
        secret.to_pem_as(BOTAN).unwrap().to_string(),
    ];
    for between in ["\n", "", "\n\u{feff}", "\r\n# The next one\r\n"] {
        parts.rotate_left(1);
        let bundle = parts.each_ref().map(|part| part.trim_end()).join(between);
        assert_eq!(PublicKey::from_pem(&bundle).unwrap(), public, "{between:?}");
        assert_eq!(SecretKey::from_pkcs8_pem(&bundle).unwrap(), secret, "{between:?}");
        assert_eq!(by_name::SecretKey::from_pem(&bundle).unwrap(), secret.clone().into());
    }
}

#[test]
fn a_second_key_is_never_passed_over() {
    let pairs = [pair(), K::generate(&mut FastRng(2))];
    let publics = pairs.each_ref().map(|pair| pair.0.to_pem().unwrap()).concat();
    refused(PublicKey::<K>::from_pem(publics), "two different public keys");
    let [first, second] = pairs.each_ref().map(|pair| pair.1.to_pem().unwrap().to_string());
    for between in ["\n", "", "\n\u{feff}"] {
        let both = [first.trim_end(), &second].join(between);
        refused(SecretKey::<K>::from_pem(both), "two different secret keys");
    }
    refused(SecretKey::<K>::from_pem(format!("{first}{}", &second[..5000])), "truncated");
    refused(SecretKey::<K>::from_pem(format!("{}\n{first}", &second[..5000])), "truncated");
    refused(SecretKey::<K>::from_pem(format!("{first}{}", &second[1..])), "-----BEGIN line");

    // A type says which of two sets is meant.
    let small = Mceliece348864f::generate(&mut FastRng(1)).1;
    let both = format!("{first}{}", *small.to_pem().unwrap());
    assert_eq!(SecretKey::from_pem(&both).unwrap(), small);
    refused(by_name::SecretKey::from_pem(&both), "two different secret keys");
    let certified = block("CERTIFICATE", &[7; 900]) + &first;
    refused(SecretKey::<Mceliece348864f>::from_pem(certified), "holds a mceliece460896f key");
}

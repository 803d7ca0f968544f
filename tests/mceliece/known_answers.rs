//! Byte-exactness.

use codekem::{Error, Part};
use codekem_testkit::vectors::records;
use codekem_testkit::{NistRng, digest};

use crate::common::family;
use crate::on_backends;

/// Each line is a set's name, and the SHA3-256 of pk ‖ sk ‖ ct ‖ ss in NIST's first known answer.
const DIGESTS: &str = include_str!("digests.txt");

#[test]
fn every_set_matches_its_digest() {
    for set in family("mceliece").flat_map(on_backends) {
        let rng = &mut NistRng::for_count(0);
        let (public, secret) = set.generate(rng);
        let (ciphertext, shared) = public.encapsulate(rng);
        let found = digest(&[
            public.as_bytes(),
            secret.as_bytes(),
            ciphertext.as_bytes(),
            shared.as_bytes(),
        ]);
        let line = format!("{set} {found}");
        assert!(DIGESTS.lines().any(|expected| expected == line), "on {}: {line}", set.backend());
    }
}

#[test]
#[ignore = "needs CODEKEM_VECTORS"]
fn every_set_matches_the_vectors() {
    assert_eq!(
        family("mceliece").count(),
        codekem::mceliece::FAMILY.known.len(),
        "this needs --all-features"
    );
    for set in family("mceliece").flat_map(on_backends) {
        let stem = match set.name().strip_suffix("-round2") {
            Some(name) => format!("mceliece/round2/{name}"),
            None if set.name().contains("pc") => format!("mceliece/pc/{set}"),
            None => format!("mceliece/round4/{set}"),
        };

        let mut keys = Vec::new();
        for record in records(&format!("{stem}.kat.rsp")) {
            let rng = &mut NistRng::new(&record.bytes("seed"));
            let (public, secret) = set.generate(rng);
            assert_eq!(
                digest(&[public.as_bytes()]),
                record.text("pk_sha3_256").to_lowercase(),
                "{set}"
            );
            assert_eq!(secret.as_bytes(), record.bytes("sk"), "{set}");
            assert_eq!(set.from_seed(&record.bytes("keygen_seed")).unwrap().1, secret);

            let (ciphertext, shared) = public.encapsulate(rng);
            assert_eq!(ciphertext.as_bytes(), record.bytes("ct"), "{set}");
            assert_eq!(shared.as_bytes(), record.bytes("ss"), "{set}");

            let secret = set.secret_key(&record.bytes("sk")).unwrap();
            assert_eq!(secret.decapsulate(&record.bytes("ct")), Ok(shared));
            assert_eq!(secret.public_key().unwrap(), public);
            keys.push((public, secret));
        }

        for record in records(&format!("{stem}.cases.rsp")) {
            let (public, secret) = &keys[record.number("key")];
            let (case, padding) =
                (record.text("case"), |part| Error::Padding { set: set.name(), part });
            if record.get("pk_byte_offset").is_some() {
                let mut bytes = public.as_bytes().to_vec();
                bytes[record.number("pk_byte_offset")] ^= record.bytes("pk_byte_xor")[0];
                assert_eq!(set.public_key(&bytes), Err(padding(Part::PublicKey)), "{set} {case}");
                continue;
            }
            let result =
                secret.decapsulate(&record.bytes("ct")).map(|shared| shared.as_bytes().to_vec());
            let expected = match record.text("result") {
                "bad_padding" => Err(padding(Part::Ciphertext)),
                _ => Ok(record.bytes("ss")),
            };
            assert_eq!(result, expected, "{set} {case}");
        }
    }
}

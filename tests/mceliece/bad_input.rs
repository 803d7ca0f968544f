//! Input that must be refused, and the message that says why.

use codekem::{Algorithm, Error, Part};
use codekem_testkit::FastRng;
use codekem_testkit::goppa::Model;

use crate::common::family;
use crate::on_backends;

fn sets(mark: &str) -> impl Iterator<Item = Algorithm> {
    family("mceliece").filter(move |set| set.name().contains(mark))
}

fn is_round_2(set: Algorithm) -> bool {
    set.name().ends_with("round2")
}

#[test]
fn a_length_that_fits_another_format_names_it() {
    let refusal = |name: &str, len| {
        name.parse::<Algorithm>().unwrap().secret_key(&vec![0; len]).unwrap_err().to_string()
    };
    assert_eq!(
        refusal("mceliece460896", 13568),
        "a mceliece460896 secret key has 13608 bytes, but this one has 13568, which is the length for mceliece460896-round2"
    );
    assert!(refusal("mceliece460896pcf", 13568).ends_with("for mceliece460896f-round2"));
    assert!(refusal("mceliece460896pcf", 6492).ends_with("for mceliece348864pcf"));
    assert!(refusal("mceliece460896", 13569).ends_with("has 13569"));

    let (_, secret) = "mceliece348864f".parse::<Algorithm>().unwrap().generate(&mut FastRng(1));
    assert!(
        secret.decapsulate(&[0; 128]).unwrap_err().to_string().ends_with("for mceliece348864pcf")
    );
}

#[test]
fn padding_is_refused_except_in_round_2_ciphertexts() {
    for set in sets("6960119") {
        let padding = |part| Error::Padding { set: set.name(), part };
        let (public, secret) = set.generate(&mut FastRng(2));
        for (row, bit) in [(0, 5), (800, 6), (1546, 7)] {
            let mut bytes = public.as_bytes().to_vec();
            bytes[677 * row + 676] |= 1 << bit;
            assert_eq!(set.public_key(&bytes), Err(padding(Part::PublicKey)));
        }

        let model = Model::new(set.name(), secret.as_bytes());
        let errors: Vec<usize> = (3000..3119).collect();
        for bit in 3..8 {
            let mut ciphertext = model.ciphertext(&errors);
            ciphertext[193] |= 1 << bit;
            let as_received =
                codekem_testkit::goppa::hash(1, &[&model.error_vector(&errors), &ciphertext]);
            let expected =
                if is_round_2(set) { Ok(as_received) } else { Err(padding(Part::Ciphertext)) };
            assert_eq!(
                secret.decapsulate(&ciphertext).map(|shared| shared.as_bytes().to_vec()),
                expected
            );
        }
    }
}

#[test]
fn impossible_secret_keys_are_refused() {
    for set in sets("") {
        let key = set.generate(&mut FastRng(3)).1.as_bytes().to_vec();
        let Model { m, n, t, .. } = Model::new(set.name(), &key);
        let g = if is_round_2(set) { n / 8 } else { 40 };
        let edit = |at: usize, bytes: &[u8]| [&key[..at], bytes, &key[at + bytes.len()..]].concat();
        // Adding g(1) to the constant term makes 1 a root.
        let at_one =
            key[g + 2..g + 2 * t].chunks(2).fold([1, 0], |sum, c| [sum[0] ^ c[0], sum[1] ^ c[1]]);
        // A seed catches these first, so that a refusal does not tell whether g has a root.
        let root = if is_round_2(set) { "a root" } else { "does not give its Goppa polynomial" };

        let mut cases = vec![
            (edit(g + 1, &[key[g + 1] | 1 << (m - 8)]), "unused bits"),
            (edit(g + 2 * t - 1, &[key[g + 2 * t - 1] | 0x80]), "unused bits"),
            (edit(g, &[0, 0]), root),
            (edit(g, &at_one), root),
            (vec![0; key.len()], if is_round_2(set) { "a root" } else { "32 pivots" }),
            (vec![0xff; key.len()], if is_round_2(set) { "unused bits" } else { "32 pivots" }),
        ];
        if !is_round_2(set) {
            cases.push((edit(39, &[0x80]), "32 pivots"));
        }
        if !is_round_2(set) && !set.name().ends_with('f') {
            cases.push((edit(35, &[0x7f, 1]), "an `f` set"));
        }
        for set in on_backends(set) {
            for (key, cause) in &cases {
                let error = set.secret_key(key).unwrap_err();
                assert!(
                    matches!(error, Error::InvalidSecretKey { .. })
                        && error.to_string().contains(cause),
                    "{error}"
                );
            }
        }
    }
}

//! `serde`, through JSON and CBOR.

use codekem::mceliece::Mceliece6960119f as K;
use codekem::{Algorithm, Ciphertext, Kem, PublicKey, SecretKey, by_name};
use codekem_testkit::FastRng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{from_value, json};

use crate::{named, refused};

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Typed {
    public: PublicKey<K>,
    #[serde(with = "codekem::serde_secret")]
    secret: SecretKey<K>,
    ciphertext: Ciphertext<K>,
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Named {
    public: by_name::PublicKey,
    #[serde(with = "codekem::serde_secret")]
    secret: by_name::SecretKey,
    ciphertext: by_name::Ciphertext,
}

/// Checks that `value` is this JSON, that CBOR takes about `len` bytes, and that both read back.
fn check<T>(value: &T, expected: serde_json::Value, len: usize)
where
    T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    assert!(serde_json::to_value(value).unwrap() == expected);
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    assert_eq!(&from_value::<T>(expected).unwrap(), value);

    let mut binary = Vec::new();
    ciborium::into_writer(value, &mut binary).unwrap();
    assert!((len..len + 200).contains(&binary.len()));
    assert_eq!(&ciborium::from_reader::<T, _>(&binary[..]).unwrap(), value);
}

#[test]
fn text_formats_get_hex_and_binary_ones_get_bytes() {
    let (public, secret) = K::generate(&mut FastRng(1));
    let ciphertext = public.encapsulate(&mut FastRng(2)).0;
    let [pk, sk, ct] =
        [public.as_bytes(), secret.as_bytes(), ciphertext.as_bytes()].map(hex::encode);
    let len = K::PUBLIC_KEY_LEN + K::SECRET_KEY_LEN + K::CIPHERTEXT_LEN;
    assert_eq!(from_value::<Ciphertext<K>>(json!(ct.to_uppercase())).unwrap(), ciphertext);
    let expected = json!({ "public": pk, "secret": sk, "ciphertext": ct });
    check(&Typed { public, secret, ciphertext }, expected, len);

    let (public, secret) = named(K::NAME).generate(&mut FastRng(1));
    let ciphertext = public.encapsulate(&mut FastRng(2)).0;
    let [pk, sk, ct] = [pk, sk, ct].map(|hex| json!({ "algorithm": K::NAME, "bytes": hex }));
    let expected = json!({ "public": pk, "secret": sk, "ciphertext": ct });
    check(&Named { public, secret, ciphertext }, expected, len);
}

#[test]
fn bad_values_are_refused_without_being_repeated() {
    let typed = |hex: String| from_value::<Ciphertext<K>>(json!(hex));
    refused(typed("00".repeat(226)), "has 226, which is the length for mceliece6960119pcf");
    refused(typed("0".repeat(389)), "an even number of hex digits");
    refused(typed("ff".repeat(194)), "padding");
    let message = typed("0g".repeat(194)).unwrap_err().to_string();
    assert_eq!(message, "the string has a character that is not a hex digit");
    // The length is refused before the digits are looked at.
    refused(typed("zz".repeat(1 << 21)), "this one has 2097152");

    let by_name = |name: &str, hex: String| {
        from_value::<by_name::PublicKey>(json!({ "bytes": hex, "algorithm": name }))
    };
    refused(by_name(K::NAME, "zz".repeat(1 << 21)), "more bytes than any key has");
    refused(by_name(K::NAME, "fe".repeat(K::PUBLIC_KEY_LEN)), "padding");
    refused(by_name(K::NAME, "00".repeat(K::PUBLIC_KEY_LEN)), "blank");
    refused(by_name("mceliece348864", "00".into()), "this one has 1");
    refused(by_name("drankula-128", "00".into()), "research");
    refused(from_value::<Algorithm>(json!("rollo-i-128-2020")), "research");
    refused(
        codekem::serde_secret::deserialize::<SecretKey<K>, _>(json!("00".repeat(13948))),
        "pivots",
    );
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    for &set in codekem::research::ALL {
        let (public, secret) = set.generate(&mut FastRng(1));
        refused(serde_json::to_string(&set), "research");
        refused(serde_json::to_string(&public.encapsulate(&mut FastRng(2)).0), "research");
        refused(ciborium::into_writer(&public, Vec::new()), "research");
        refused(
            codekem::serde_secret::serialize(&secret, serde_json::value::Serializer),
            "research",
        );
    }
}

#[test]
fn a_damaged_secret_key_is_refused_in_every_form() {
    use codekem::KeyFile;
    use codekem::pkcs8::der::pem;

    let secret = K::generate(&mut FastRng(1)).1;
    let mut der = secret.to_der().unwrap().to_vec();
    der[5000] ^= 1;
    let hex = hex::encode(&der[der.len() - K::SECRET_KEY_LEN..]);
    refused(SecretKey::<K>::from_der(&der), "damaged");
    refused(
        by_name::SecretKey::from_pem(
            pem::encode_string("PRIVATE KEY", pem::LineEnding::LF, &der).unwrap(),
        ),
        "damaged",
    );
    refused(codekem::serde_secret::deserialize::<SecretKey<K>, _>(json!(hex)), "damaged");
    let named = json!({ "algorithm": K::NAME, "bytes": hex });
    refused(codekem::serde_secret::deserialize::<by_name::SecretKey, _>(named), "damaged");
}

#[test]
fn a_key_by_type_is_not_quoted_by_a_reader_by_name() {
    let secret = hex::encode(K::generate(&mut FastRng(1)).1.as_bytes());
    let text = json!(secret).to_string();
    let reader = &mut serde_json::Deserializer::from_str(&text);
    let errors = [
        codekem::serde_secret::deserialize::<by_name::SecretKey, _>(reader).unwrap_err(),
        serde_json::from_str::<by_name::PublicKey>(&text).unwrap_err(),
        from_value::<by_name::Ciphertext>(json!(secret)).unwrap_err(),
    ];
    for message in errors.map(|error| error.to_string()) {
        assert!(message.starts_with("invalid type: string, expected the fields"), "{message:.80}");
    }
    assert!(from_value::<by_name::Ciphertext>(json!([K::NAME, "00".repeat(194)])).is_ok());
}

/// This compiles only while the call can mean just one of the two impls.
#[test]
fn secret_keys_are_not_serialize() {
    trait Probe<Which> {
        const SERIALIZE: bool;
    }
    impl<T> Probe<()> for T {
        const SERIALIZE: bool = false;
    }
    impl<T: Serialize> Probe<u8> for T {
        const SERIALIZE: bool = true;
    }
    const { assert!(!<SecretKey<K> as Probe<_>>::SERIALIZE) };
    const { assert!(!<by_name::SecretKey as Probe<_>>::SERIALIZE) };
}

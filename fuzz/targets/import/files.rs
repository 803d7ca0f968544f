//! Key files in DER and PEM, and `serde` through JSON and CBOR.

use std::fmt::Debug;

use codekem::by_name::{Ciphertext, PublicKey, SecretKey};
use codekem::mceliece::Mceliece460896f;
use codekem::{Algorithm, Kem, KeyFile};
use codekem_fuzz::{Cache, Input};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{damaged, explained, pair};

type TypedSecret = codekem::SecretKey<Mceliece460896f>;

#[derive(Serialize, Deserialize, Debug, PartialEq)]
#[serde(transparent)]
struct Exposed<T: codekem::serde_secret::Secret>(#[serde(with = "codekem::serde_secret")] T);

/// The same PEM, as an editor or a mail program might save it.
fn resaved(input: &mut Input, pem: &[u8]) -> Vec<u8> {
    let lines = Vec::from_iter(pem.trim_ascii().split(|&byte| byte == b'\n'));
    let [begin, body @ .., end] = &lines[..] else { panic!("PEM has two boundaries") };
    let (body, newline) = (body.concat(), input.pick(&["\n", "\r\n", "\r"]).as_bytes());
    let width = [64, 76, body.len(), 4 + input.below(100)][input.below(4)];
    let lines = Vec::from_iter([*begin].into_iter().chain(body.chunks(width)).chain([*end]));
    let before = input.pick(&["", "\u{feff}", "\n\n", "A comment\n", "\u{feff}Schlüssel: 1\r\n"]);
    let after = input.pick(&["\n", "", "\r\n\r\n", " \t\n"]);
    [before.as_bytes(), &lines.join(newline), after.as_bytes()].concat()
}

/// Reads a damaged file of `key`. Returns the file and whether it is PEM.
fn file<K: KeyFile + PartialEq + Debug>(input: &mut Input, key: &K) -> (Vec<u8>, bool) {
    let is_pem = input.any();
    let clean = if is_pem {
        resaved(input, key.to_pem().unwrap().as_ref())
    } else {
        key.to_der().unwrap().as_ref().to_vec()
    };
    let file = damaged(input, &clean);
    match read::<K>(&file, is_pem) {
        Ok(read) if file == clean => assert_eq!(&read, key),
        Ok(read) => assert_eq!(K::from_der(read.to_der().unwrap().as_ref()).unwrap(), read),
        Err(error) => {
            assert!(file != clean, "{error}: {:?}", String::from_utf8_lossy(&file[..200]))
        }
    }
    (file, is_pem)
}

fn read<K: KeyFile>(file: &[u8], is_pem: bool) -> Result<K, codekem::KeyFileError> {
    explained(if is_pem { K::from_pem(file) } else { K::from_der(file) })
}

pub fn secret_key(input: &mut Input) {
    let stored = Algorithm::ALL.iter().filter(|set| codekem::Set::info(**set).identifier.is_ok());
    let set = *input.pick(&Vec::from_iter(stored));
    let (file, is_pem) = file(input, &pair(set).1);
    match input.below(4) {
        0 => assert!(read::<PublicKey>(&file, is_pem).is_err()),
        1 => {
            // A key by type takes just those files that a key by name finds to be of its set.
            let named = read::<SecretKey>(&file, is_pem).ok();
            let named = named.filter(|key| key.algorithm().name() == "mceliece460896f");
            let typed = read::<TypedSecret>(&file, is_pem).ok();
            assert!(
                named.as_ref().map(SecretKey::as_bytes)
                    == typed.as_ref().map(TypedSecret::as_bytes)
            );
        }
        _ => {}
    }
}

pub fn public_key(input: &mut Input) {
    let small = &pair("mceliece348864f".parse().unwrap()).0;
    if input.any() {
        serde(input, small);
    } else {
        file(input, &pair("mceliece460896f".parse().unwrap()).0);
    }
}

fn deserialize<T: DeserializeOwned>(bytes: &[u8], is_json: bool) -> Result<T, String> {
    explained(if is_json {
        serde_json::from_slice(bytes).map_err(|error| error.to_string())
    } else {
        ciborium::from_reader(bytes).map_err(|error| error.to_string())
    })
}

fn serialize(value: &impl Serialize, is_json: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    if is_json {
        serde_json::to_writer(&mut bytes, value).unwrap();
    } else {
        ciborium::into_writer(value, &mut bytes).unwrap();
    }
    bytes
}

/// Reads a damaged `value`. Returns the bytes and whether they are JSON.
fn serde<T>(input: &mut Input, value: &T) -> (Vec<u8>, bool)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let is_json = input.any();
    let clean = serialize(value, is_json);
    let bytes = damaged(input, &clean);
    match deserialize::<T>(&bytes, is_json) {
        Ok(read) if bytes == clean => assert_eq!(&read, value),
        Ok(read) => assert_eq!(deserialize(&serialize(&read, is_json), is_json), Ok(read)),
        Err(error) => assert!(bytes != clean, "{error}"),
    }
    (bytes, is_json)
}

/// What each reader says of some bytes.
fn refusals(bytes: &[u8], is_json: bool) -> impl Iterator<Item = String> {
    let refusals = [
        deserialize::<Exposed<SecretKey>>(bytes, is_json).err(),
        deserialize::<Exposed<TypedSecret>>(bytes, is_json).err(),
        deserialize::<Ciphertext>(bytes, is_json).err(),
        deserialize::<codekem::Ciphertext<Mceliece460896f>>(bytes, is_json).err(),
    ];
    refusals.into_iter().flatten()
}

pub fn stored(input: &mut Input) {
    static TYPED: Cache<(), Exposed<TypedSecret>> = Cache::new();
    let (public, secret) = pair(input.any());
    let (bytes, is_json) = match input.below(4) {
        0 => serde(input, &Exposed(secret.clone())),
        1 => {
            serde(input, TYPED.get((), || Exposed(Mceliece460896f::from_seed(&[1; 32]).unwrap().1)))
        }
        _ => {
            let ciphertext = public.encapsulate(&mut input.rng()).0;
            return drop(serde(input, &ciphertext));
        }
    };
    // A secret key may meet the wrong reader, whose message must not repeat it.
    for message in refusals(&bytes, is_json) {
        let mut runs = message.split(|c: char| !c.is_ascii_hexdigit());
        // An unknown name is cut to 40 characters, and a large float has hundreds of digits.
        let harmless = |run: &str| run.len() <= 40 || !run.contains(char::is_alphabetic);
        assert!(runs.all(harmless), "{message:.200}");
    }
}

/// The fuzzer's own bytes, for structures that no damage to a real file would make.
pub fn unstructured(input: &mut Input) {
    let (is_text, bytes) = (input.any(), input.bytes(256));
    assert!(
        read::<PublicKey>(bytes, is_text).is_err() && read::<SecretKey>(bytes, is_text).is_err()
    );
    // Only a ciphertext can be this short.
    assert!(refusals(bytes, is_text).count() >= 3);
}

//! Key files in DER and PEM, and `serde` through JSON and CBOR.

use std::fmt::Debug;

use codekem::by_name::{Ciphertext, PublicKey, SecretKey};
use codekem::mceliece::{BOTAN, Mceliece460896f};
use codekem::pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use codekem::pkcs8::der::{Decode, Encode, Tag, pem};
use codekem::pkcs8::{PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use codekem::{Algorithm, Kem, KeyFile, Set};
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
    let certificate = "\n-----BEGIN CERTIFICATE-----\nMAA=\n-----END CERTIFICATE-----\n";
    let after = input.pick(&["\n", "", "\r\n\r\n", " \t\n", "\n# A comment", certificate]);
    [before.as_bytes(), &lines.join(newline), after.as_bytes()].concat()
}

fn element(tag: Tag, contents: &[u8]) -> Vec<u8> {
    AnyRef::new(tag, contents).unwrap().to_der().unwrap()
}

fn nested(key: &[u8]) -> Vec<u8> {
    element(Tag::Sequence, &element(Tag::OctetString, key))
}

/// A label, and the bytes of its block.
type Block = (String, Vec<u8>);

/// The key as Botan, an old Bouncy Castle or hpqc would write it, if they have its set.
fn other_secret(input: &mut Input, key: &SecretKey) -> Option<Block> {
    let (botan, name) = (key.to_der_as(BOTAN).ok()?, key.algorithm().name());
    let der = match input.below(3) {
        0 if !name.contains("pc") => {
            return Some((format!("{} PRIVATE KEY", name.to_uppercase()), key.as_bytes().into()));
        }
        1 => {
            let pieces = key.as_bytes().chunks(key.as_bytes().len().div_ceil(5));
            let pieces = Vec::from_iter(pieces.flat_map(|piece| element(Tag::OctetString, piece)));
            let fields = element(Tag::Sequence, &[vec![2, 1, 0], pieces, nested(&[0; 9])].concat());
            let algorithm = PrivateKeyInfoRef::from_der(&botan).unwrap().algorithm;
            PrivateKeyInfoRef::new(algorithm, OctetStringRef::new(&fields).unwrap())
                .to_der()
                .unwrap()
        }
        _ => botan.to_vec(),
    };
    Some(("PRIVATE KEY".into(), der))
}

/// The key as hpqc or an old Bouncy Castle would write it.
fn other_public(input: &mut Input, key: &PublicKey) -> Option<Block> {
    if input.any() {
        let label = format!("{} PUBLIC KEY", key.algorithm().name().to_uppercase());
        return Some((label, key.as_bytes().into()));
    }
    let (botan, contents) = (key.to_der_as(BOTAN).ok()?, nested(key.as_bytes()));
    let mut info = SubjectPublicKeyInfoRef::from_der(&botan).unwrap();
    info.subject_public_key = BitStringRef::from_bytes(&contents).unwrap();
    Some(("PUBLIC KEY".into(), info.to_der().unwrap()))
}

/// Reads a damaged file of `key`: ours, or another library's. Returns it and whether it is PEM.
fn file<K: KeyFile + Debug>(
    input: &mut Input,
    key: &K,
    other: impl FnOnce(&mut Input) -> Option<Block>,
) -> (Vec<u8>, bool) {
    let ours = || {
        let text = key.to_pem().unwrap();
        (pem::decode_label(text.as_ref()).unwrap().into(), key.to_der().unwrap().as_ref().into())
    };
    let (label, bytes) = if input.any() { other(input) } else { None }.unwrap_or_else(ours);
    let is_pem = input.any::<bool>() || label.starts_with("MCELIECE");
    let clean = if is_pem {
        resaved(input, pem::encode_string(&label, pem::LineEnding::LF, &bytes).unwrap().as_bytes())
    } else {
        bytes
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
    let stored = |set: &Algorithm| {
        set.info().key_files.is_ok() && !set.name().starts_with("mceliece348864pc")
    };
    let key = &pair(input.pick(&Vec::from_iter(Algorithm::ALL.iter().copied().filter(stored)))).1;
    let (file, is_pem) = file(input, key, |input| other_secret(input, key));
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
        file(input, small, |input| other_public(input, small));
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

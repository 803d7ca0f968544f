//! Cases at the very edge of a check, which mutation testing showed that no other test meets.

use codekem::mceliece::Encapsulator;
use codekem::{Error, KeyFile, Part, by_name::SecretKey};
use codekem_testkit::FastRng;

use crate::{named, refused};

#[test]
fn secret_keys_are_equal_only_in_both_set_and_bytes() {
    let set = named("mceliece348864f");
    let [key, other] = [1, 2].map(|seed| set.generate(&mut FastRng(seed)).1);
    assert_eq!(set.secret_key(key.as_bytes()).unwrap(), key);
    assert_ne!(named("mceliece348864pcf").secret_key(key.as_bytes()).unwrap(), key);
    assert_ne!(other, key);
}

#[test]
fn a_key_file_may_have_exactly_4_mib() {
    let key = named("mceliece460896f").generate(&mut FastRng(1)).1;
    let mut text = key.to_pem().unwrap().as_bytes().to_vec();
    text.resize(4 << 20, b' ');
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, &text).unwrap();
    assert_eq!(SecretKey::read_pem_file(&path).unwrap(), key);
    text.push(b' ');
    std::fs::write(&path, &text).unwrap();
    refused(SecretKey::read_pem_file(&path), "too large");
}

#[test]
fn only_padding_is_refused_and_two_bad_rows_do_not_cancel() {
    let set = named("mceliece6960119f");
    let row = [&[0xff; 676][..], &[0x1f]].concat();
    for bad_rows in [&[][..], &[0], &[1], &[2], &[1546], &[3, 4]] {
        let mut key = row.repeat(1547);
        bad_rows.iter().for_each(|i| key[677 * i + 676] |= 0x20);
        let padding = Error::Padding { set: set.name(), part: Part::PublicKey };
        let expected = (!bad_rows.is_empty()).then_some(padding);
        assert_eq!(set.public_key(&key).err(), expected);
        for cut in [1, 676, 677, 1000, 1400] {
            let mut stream = Encapsulator::new(set, FastRng(1)).unwrap();
            assert_eq!(stream.update(&key[..cut]).and(stream.update(&key[cut..])).err(), expected);
        }
    }
}

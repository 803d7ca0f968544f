//! Plain encodings. What a set declares says which must be refused, and a model of its family, if
//! there is one, says more.

use std::io::{self, ErrorKind, Read};

use codekem::by_name::{PublicKey, SecretKey};
use codekem::mceliece::Encapsulator;
use codekem::{Algorithm, Backend, Error, Part, PublicKeyRef, SecretKeyRef, Set};
use codekem::{SharedSecret, arbitrary::NearValid};
use codekem_fuzz::{Input, family, planted, rollo};
use codekem_testkit::FastRng;

use crate::{damaged, explained, mceliece, pair};

/// Checks that a wrong length, and nothing else, is refused as such. Returns whether it is right.
fn fits<T>(set: Algorithm, part: Part, bytes: &[u8], outcome: &Result<T, Error>) -> bool {
    let fits = bytes.len() == set.len_of(part);
    assert_eq!(fits, !matches!(outcome, Err(Error::Length { .. })), "{set} {part}");
    fits
}

/// The declared rows of a public key or a ciphertext, and whether any has a padding bit set.
fn rows(set: Algorithm, part: Part, bytes: &[u8]) -> (&[u8], bool) {
    let info = set.info();
    let rows = if part == Part::PublicKey { info.public_key_rows } else { info.ciphertext_rows };
    let (len, used) = (rows.bits.div_ceil(8), rows.bits % 8);
    let bytes = &bytes[rows.start..][..rows.count * len];
    (bytes, used != 0 && bytes.chunks(len).any(|row| row[len - 1] >> used != 0))
}

/// Decapsulates with any bytes as the key.
fn trusting(set: Algorithm, key: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
    let mut shared = vec![0; set.len_of(Part::SharedSecret)];
    SecretKeyRef::trusted(set, key)?.decapsulate_into(ciphertext, &mut shared)?;
    Ok(shared)
}

fn to_vec(outcome: &Result<SharedSecret, Error>) -> Result<Vec<u8>, Error> {
    outcome.as_ref().map(|shared| shared.as_bytes().to_vec()).map_err(Error::clone)
}

/// Whether import was right in its verdict on a key of the right length.
fn judges_rightly(original: &SecretKey, key: &[u8], accepted: bool) -> bool {
    let set = original.algorithm();
    let is_bare_seed = key.len() <= set.len_of(Part::Seed);
    if key == original.as_bytes() || is_bare_seed {
        accepted
    } else if family("mceliece").contains(&set) {
        mceliece::judges_rightly(original, key, accepted)
    } else {
        !(accepted && set.properties().checks_secret_keys)
    }
}

pub fn secret_key(input: &mut Input) {
    let set = input.set();
    secret_key_of(input, pair(set));
}

pub fn secret_key_of(input: &mut Input, (public, secret): &(PublicKey, SecretKey)) {
    let (slow, set) = (input.rarely(256), secret.algorithm().on(input.backend()));
    let (mut bytes, is_mceliece) = (secret.as_bytes().to_vec(), family("mceliece").contains(&set));
    if is_mceliece && input.below(4) == 3 {
        mceliece::move_pivot(input, &mut bytes);
    }
    let bytes = damaged(input, &bytes);
    let mut outcome = explained(set.secret_key(&bytes));
    if set.properties().borrows_keys {
        assert_eq!(SecretKeyRef::new(set, &bytes).as_ref().err(), outcome.as_ref().err(), "{set}");
    }
    // A parser that counts the pivots, and does not ask whether they are the right ones.
    let only_moved = |error: &Error| {
        let message = error.to_string();
        message.contains("pivots")
            && !message.contains("32 pivots")
            && bytes[40..] == secret.as_bytes()[40..]
    };
    if planted(|| outcome.as_ref().is_err_and(only_moved)) {
        outcome = Ok(secret.clone());
    }
    if !fits(set, Part::SecretKey, &bytes, &outcome) {
        return;
    }
    assert!(judges_rightly(secret, &bytes, outcome.is_ok()), "{set}: {outcome:?}");

    let (ciphertext, sent) = public.encapsulate(&mut input.rng());
    // Even a key that import refuses must give some secret when it is trusted.
    let borrows = set.properties().borrows_keys;
    let borrowed = borrows.then(|| trusting(set, &bytes, ciphertext.as_bytes()));
    let rejects = set.properties().rejects_explicitly;
    assert!(rejects || borrowed.as_ref().is_none_or(Result::is_ok), "{set}: {borrowed:?}");

    let Ok(key) = outcome else { return };
    assert!(key.as_bytes() == bytes);
    let received = explained(key.decapsulate(ciphertext.as_bytes()));
    assert!(borrowed.is_none_or(|borrowed| borrowed == to_vec(&received)), "{set}");
    assert!(received == Ok(sent) || key != *secret, "{set}");

    // A damaged key is often another good key. Rebuilding its public key is most of key generation.
    if slow
        && set.backend() == Backend::best()
        && !(is_mceliece && mceliece::has_another_polynomial(secret, &bytes))
        && let Ok(own) = explained(key.public_key())
    {
        let (ciphertext, sent) = own.encapsulate(&mut FastRng(1));
        assert!(key.decapsulate(ciphertext.as_bytes()) == Ok(sent), "{set}");
    }
}

pub fn ciphertext(input: &mut Input) {
    let set = input.set();
    let ((public, secret), properties) = (pair(set), set.properties());
    let sample = input.any::<NearValid>().sample(|rng| public.encapsulate(rng));
    let outcome = explained(secret.decapsulate(&sample.ciphertext));
    if fits(set, Part::Ciphertext, &sample.ciphertext, &outcome) {
        match (&outcome, rows(set, Part::Ciphertext, &sample.ciphertext).1) {
            (Err(Error::Padding { .. }), true) | (Ok(_), false) => {}
            (Err(Error::Rejected), false) if properties.rejects_explicitly => {}
            other => panic!("{set}: {other:?}"),
        }
    }
    if properties.borrows_keys {
        let borrowed = trusting(set.on(input.backend()), secret.as_bytes(), &sample.ciphertext);
        assert_eq!(borrowed, to_vec(&outcome), "{set}");
    }
    // Against passive attacks only, a changed ciphertext may carry the same secret.
    let excused = properties.one_time_keys && !sample.intact;
    assert!((outcome == Ok(sample.sent)) == sample.intact || excused, "{set}");
}

fn is_public_key(set: Algorithm, bytes: &[u8]) -> bool {
    let (rows, padded) = rows(set, Part::PublicKey, bytes);
    let blank = [0, 0xff].iter().any(|blank| rows.iter().all(|byte| byte == blank));
    !padded && !blank && (!family("rollo").contains(&set) || rollo::has_plausible_rank(set, bytes))
}

/// An owned, a borrowed and a streamed key must give the same verdict and the same ciphertext.
pub fn public_key(input: &mut Input) {
    let (set, rng) = (input.set().on(input.backend()), input.rng());
    let mut bytes = pair(set).0.as_bytes().to_vec();
    // A file that was never written, or only in part.
    if input.below(4) == 3 {
        let written = input.size(bytes.len());
        bytes[written..].fill(input.pick(&[0, 0xff]));
    }
    let bytes = damaged(input, &bytes);
    let outcome = explained(set.public_key(&bytes));
    let valid = fits(set, Part::PublicKey, &bytes, &outcome) && is_public_key(set, &bytes);
    assert_eq!(outcome.is_ok(), valid, "{set}: {outcome:?}");
    assert!(
        outcome.as_ref().map_or(bytes != pair(set).0.as_bytes(), |key| key.as_bytes() == bytes)
    );
    assert_eq!(set.public_key_from(bytes.clone()), outcome);

    let owned = outcome.map(|key| key.encapsulate(&mut rng.clone()));
    if set.properties().borrows_keys {
        let borrowed = PublicKeyRef::new(set, &bytes).map(|key| key.encapsulate(&mut rng.clone()));
        assert_eq!(borrowed, owned);
    }
    let Ok(mut encapsulator) = Encapsulator::new(set, rng) else { return };
    let row = set.info().public_key_rows.bits.div_ceil(8);
    let (mut rest, mut refusal) = (&bytes[..], Ok(()));
    for _ in 0..input.below(12) {
        let size =
            if input.any() { input.size(1 << 20) } else { row * input.below(3) + input.below(3) };
        let chunk = rest.split_off(..size.min(rest.len())).unwrap();
        if refusal.is_ok() && input.any() {
            // Any error but the reader's ends the key.
            match encapsulator.read_key(chunk.chain(Stalled)).unwrap_err().kind() {
                ErrorKind::WouldBlock => continue,
                kind => return assert!(kind == ErrorKind::InvalidData && !valid, "{set}: {kind}"),
            }
        }
        let outcome = encapsulator.update(chunk);
        assert!(refusal.is_ok() || outcome == refusal, "a refusal is final");
        refusal = outcome;
    }
    let streamed = encapsulator.update(rest).and(encapsulator.finish());
    assert_eq!(explained(streamed).ok(), owned.ok(), "{set}");
}

/// A socket with nothing to give yet.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::WouldBlock.into())
    }
}

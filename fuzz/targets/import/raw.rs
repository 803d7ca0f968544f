//! Plain encodings. For Classic McEliece a model says exactly which must be refused.

use codekem::by_name::SecretKey;
use codekem::mceliece::{Encapsulator, PublicKeyRef, secret_key_from_round2};
use codekem::rootfind::{Finder, Gf};
use codekem::{Algorithm, Backend, Error, Part, arbitrary::NearValid};
use codekem_fuzz::{Input, planted};
use codekem_testkit::{FastRng, goppa};

use crate::{any_set, damaged, explained, pair};

/// m, n and t, if this is a Classic McEliece set.
fn sizes(set: Algorithm) -> Option<[usize; 3]> {
    Algorithm::ALL.contains(&set).then(|| goppa::sizes(set.name()))
}

fn has_root<const P: u32>(coefficients: &[u16]) -> bool {
    let g = Vec::from_iter(coefficients.iter().chain(&[1]).map(|&c| Gf::<P>::truncate(c)));
    !Finder::default().roots(&g).unwrap().is_empty()
}

/// The bytes of g in a secret key.
fn goppa_range(set: Algorithm, [_, n, t]: [usize; 3]) -> std::ops::Range<usize> {
    let start = if set.name().ends_with("round2") { n / 8 } else { 40 };
    start..start + 2 * t
}

fn is_secret_key(set: Algorithm, sizes @ [m, ..]: [usize; 3], bytes: &[u8]) -> bool {
    let pivots = u64::from_le_bytes(bytes[32..40].try_into().unwrap());
    let pivots_fit =
        if set.name().contains('f') { pivots.count_ones() == 32 } else { pivots == 0xffff_ffff };
    let g = Vec::from_iter(
        bytes[goppa_range(set, sizes)].as_chunks().0.iter().map(|&c| u16::from_le_bytes(c)),
    );
    (pivots_fit || set.name().ends_with("round2"))
        && g.iter().all(|c| c >> m == 0)
        && !if m == 12 { has_root::<0x1009>(&g) } else { has_root::<0x201b>(&g) }
}

/// Checks that a wrong length, and nothing else, is refused as such. Returns whether it is right.
fn fits<T>(set: Algorithm, part: Part, bytes: &[u8], outcome: &Result<T, Error>) -> bool {
    let fits = bytes.len() == set.len_of(part);
    assert_eq!(fits, !matches!(outcome, Err(Error::Length { .. })), "{set} {part}");
    fits
}

pub fn secret_key(input: &mut Input) {
    let (slow, set) = (input.rarely(256), any_set(input).on(input.backend()));
    let (public, secret) = pair(set);
    let mut bytes = secret.as_bytes().to_vec();
    // Blind damage seldom moves a pivot and keeps their number.
    if sizes(set).is_some() && input.below(8) == 7 {
        for bit in [input.below(64), input.below(64)] {
            bytes[32 + bit / 8] ^= 1 << (bit % 8);
        }
    }
    let bytes = damaged(input, &bytes);
    let mut outcome = explained(set.secret_key(&bytes));
    // A parser that counts the pivots, and forgets that only `f` sets may move them.
    if planted(|| outcome.as_ref().is_err_and(|error| error.to_string().contains("an `f` set"))) {
        outcome = Ok(secret.clone());
    }
    if fits(set, Part::SecretKey, &bytes, &outcome) {
        // Of the research schemes' keys, only ROLLO-II's have any redundancy.
        let unchecked = !set.name().starts_with("rollo-ii-") || bytes == secret.as_bytes();
        let valid = sizes(set).map_or(unchecked, |sizes| is_secret_key(set, sizes, &bytes));
        assert_eq!(outcome.is_ok(), valid, "{set}: {outcome:?}");
    }
    let Ok(key) = outcome else { return };
    assert!(key.as_bytes() == bytes);

    let (ciphertext, sent) = public.encapsulate(&mut input.rng());
    let received = explained(key.decapsulate(ciphertext.as_bytes()));
    assert!(received == Ok(sent) || key != *secret, "{set}");
    // Rebuilding a public key is most of key generation.
    if slow && set.backend() == Backend::best() {
        own_public_key_works(&key, secret);
    }
}

/// A damaged key is often another good key. One with another g need not be: g may have a square factor.
fn own_public_key_works(key: &SecretKey, original: &SecretKey) {
    let set = key.algorithm();
    let Ok(public) = explained(key.public_key()) else { return };
    let (ciphertext, sent) = public.encapsulate(&mut FastRng(1));
    let received = key.decapsulate(ciphertext.as_bytes());
    let g = sizes(set).map_or(0..0, |sizes| goppa_range(set, sizes));
    assert!(received == Ok(sent) || key.as_bytes()[g.clone()] != original.as_bytes()[g], "{set}");
}

pub fn round_2_key(input: &mut Input) {
    let (old, new): (Algorithm, Algorithm) = (input.any(), input.any());
    let bytes = damaged(input, pair(old).1.as_bytes());
    let twin = Algorithm::ALL
        .iter()
        .find(|set| set.name().ends_with("round2") && sizes(**set) == sizes(new));
    let expected =
        twin.filter(|_| new.name().contains("pc")).and_then(|twin| twin.secret_key(&bytes).ok());
    let actual = explained(secret_key_from_round2(new, &bytes)).ok();
    let ciphertext = vec![0; new.len_of(Part::Ciphertext)];
    let [actual, expected] =
        [actual, expected].map(|key| key.map(|key| key.decapsulate(&ciphertext)));
    assert_eq!(actual, expected, "from {old} to {new}");
}

pub fn ciphertext(input: &mut Input) {
    let set = any_set(input);
    let (public, secret) = pair(set);
    let sample = input.any::<NearValid>().sample(|rng| public.encapsulate(rng));
    let outcome = explained(secret.decapsulate(&sample.ciphertext));
    if fits(set, Part::Ciphertext, &sample.ciphertext, &outcome)
        && let Some([m, _, t]) = sizes(set)
    {
        let padded = m * t % 8 != 0 && sample.ciphertext[m * t / 8] >> (m * t % 8) != 0;
        assert_eq!(outcome.is_err(), padded && !set.name().ends_with("round2"), "{set}");
    }
    // The secret of ROLLO-I and III depends only on the error's support.
    let malleable = set.name().starts_with("rollo") && !set.name().starts_with("rollo-ii-");
    assert!((outcome == Ok(sample.sent)) == sample.intact || malleable && !sample.intact, "{set}");
}

/// An owned, a borrowed and a streamed key must give the same verdict and the same ciphertext.
pub fn public_key(input: &mut Input) {
    let (set, rng) = (any_set(input).on(input.backend()), input.rng());
    let bytes = damaged(input, pair(set).0.as_bytes());
    let outcome = explained(set.public_key(&bytes));
    let fits = fits(set, Part::PublicKey, &bytes, &outcome);
    assert!(
        outcome.as_ref().map_or(bytes != pair(set).0.as_bytes(), |key| key.as_bytes() == bytes)
    );
    let owned = outcome.map(|key| key.encapsulate(&mut rng.clone()));

    let Some([m, n, t]) = sizes(set) else { return };
    let (bits, len) = (n - m * t, (n - m * t).div_ceil(8));
    let padded = |row: &[u8]| bits % 8 != 0 && row[len - 1] >> (bits % 8) != 0;
    assert_eq!(owned.is_ok(), fits && !bytes.chunks(len).any(padded), "{set}");
    assert_eq!(PublicKeyRef::new(set, &bytes).map(|key| key.encapsulate(&mut rng.clone())), owned);

    let (mut encapsulator, mut rest, mut refusal) =
        (Encapsulator::new(set, rng).unwrap(), &bytes[..], Ok(()));
    for _ in 0..input.below(12) {
        let size =
            if input.any() { input.size(1 << 20) } else { len * input.below(3) + input.below(3) };
        let outcome = encapsulator.update(rest.split_off(..size.min(rest.len())).unwrap());
        assert!(refusal.is_ok() || outcome == refusal, "a refusal is final");
        refusal = outcome;
    }
    let streamed = encapsulator.update(rest).and(encapsulator.finish());
    assert_eq!(explained(streamed).ok(), owned.ok(), "{set}");
}

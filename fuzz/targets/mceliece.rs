//! Classic McEliece decapsulation against a naive model, with errors of chosen weight and place.
//! Keys that import would refuse reach the decoder through `SecretKeyRef::trusted`.
//!
//! Every syndrome is that of errors in the first mt places, so choosing errors loses no generality.
#![no_main]

use codekem::by_name::SecretKey;
use codekem::{Algorithm, Backend, Error, Part, SecretKeyRef};
use codekem_fuzz::{Cache, Input, family, planted, words};
use codekem_testkit::FastRng;
use codekem_testkit::goppa::{Model, hash, sections};

struct Key {
    encoding: Vec<u8>,
    model: Model,
    /// The place of each field element. It is past n for those outside the support.
    places: Vec<usize>,
}

impl Key {
    fn new(set: Algorithm, seed: u64) -> Self {
        let encoding = set.generate(&mut FastRng(seed)).1.as_bytes().to_vec();
        let model = Model::new(set.name(), &encoding);
        let mut places = vec![0; model.alphas.len()];
        model.alphas.iter().enumerate().for_each(|(j, &alpha)| places[usize::from(alpha)] = j);
        Self { encoding, model, places }
    }

    /// Distinct places: a few chosen ones, and then a pattern up to the chosen weight.
    fn errors(&self, input: &mut Input) -> Vec<usize> {
        let (Model { m, n, t, .. }, order) = (&self.model, self.places.len());
        let weight = match input.below(8) {
            0..4 => *t,
            4 => t - 1,
            5 => t + 1,
            6 => input.below(2 * t + 3),
            _ => input.below(m * t),
        };
        let chosen = Vec::from_iter((0..input.below(4)).map(|_| match input.below(4) {
            0 => input.place(*n),
            1 => input.place(m * t + 32),
            2 => self.places[input.size(order - 1)],
            _ => (n + input.size(order - 1)) % order,
        }));
        let (mut rng, pattern, start) = (input.rng(), input.below(5), input.size(order - 1));
        let rest = (0..).map(|i| match pattern {
            0 => rng.below(*n),
            1 => rng.below(m * t),
            2 => (start + i) % n,
            3 => n - 1 - (start + i) % n,
            // Cosets of subspaces, whose locators are sparse, and whose first syndromes are related.
            _ => self.places[(start ^ i) % order],
        });
        let mut taken = vec![false; order];
        let distinct = chosen.into_iter().chain(rest);
        distinct.filter(|&j| !std::mem::replace(&mut taken[j], true)).take(weight).collect()
    }
}

fn trusting(set: Algorithm, key: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
    let mut shared = vec![0; set.len_of(Part::SharedSecret)];
    SecretKeyRef::trusted(set, key)?.decapsulate_into(ciphertext, &mut shared)?;
    Ok(shared)
}

/// Any control bits, and perhaps any polynomial or any bytes at all.
///
/// Up to t errors in the first mt places are their own syndrome under every support, so the model
/// holds while g does. For another g, which may have roots or square factors, the back ends must agree.
fn strange_key(input: &mut Input, set: Algorithm, Key { encoding, model, .. }: &Key) {
    let (mut bytes, [_, goppa, network]) = (encoding.clone(), sections(set.name()));
    let (spoilt, keeps_goppa) = match input.below(4) {
        0 | 1 => (network, true),
        2 => (goppa.start..goppa.end - input.size(goppa.len()), false),
        _ => (0..bytes.len(), false),
    };
    let noise = words(input, spoilt.len().div_ceil(8)).into_iter().flat_map(u64::to_le_bytes);
    bytes[spoilt].iter_mut().zip(noise).for_each(|(byte, noise)| *byte = noise);

    let (mut rng, mut errors) = (input.rng(), Vec::from_iter(0..model.m * model.t));
    let weight = model.t - input.below(2) * input.size(model.t);
    let errors = Vec::from_iter((0..weight).map(|_| errors.swap_remove(rng.below(errors.len()))));
    let ciphertext = model.ciphertext(&errors);
    let expected = if keeps_goppa {
        model.secret(&errors)
    } else {
        trusting(set.on(Backend::PORTABLE), &bytes, &ciphertext).unwrap()
    };
    let actual = trusting(set, &bytes, &ciphertext);
    assert_eq!(actual, Ok(expected), "{set} on {}, with errors at {errors:?}", set.backend());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static KEYS: Cache<Algorithm, Key> = Cache::new();
    static SECRETS: Cache<(Algorithm, &str), SecretKey> = Cache::new();

    // A set decapsulates just as its `f` twin does, whose keys are quicker to make.
    let input = &mut Input::new(bytes);
    let sets = Vec::from_iter(family("mceliece").iter().filter(|set| set.name().contains('f')));
    let index = input.below(sets.len());
    let (set, backend) = (*sets[index], input.backend());
    let key = KEYS.get(set, || Key::new(set, index as u64));
    if input.below(8) == 7 {
        return strange_key(input, set.on(backend), key);
    }
    let secret =
        SECRETS.get((set, backend.name()), || set.on(backend).secret_key(&key.encoding).unwrap());

    let (model, errors) = (&key.model, key.errors(input));
    let (rows, made) = (model.m * model.t, model.ciphertext(&errors));
    let mut ciphertext = made.clone();
    let (syndrome, confirmation) = ciphertext.split_at_mut(rows.div_ceil(8));
    let mut bad_padding = false;
    match input.below(8) {
        5 if !confirmation.is_empty() => confirmation[input.below(32)] ^= input.any::<u8>(),
        6 if !confirmation.is_empty() => {
            confirmation.copy_from_slice(&hash(2, &[&model.rejection]));
        }
        7 if rows % 8 != 0 => {
            syndrome[rows / 8] |= 1 << (rows % 8 + input.below(8 - rows % 8));
            bad_padding = true;
        }
        _ => {}
    }

    let confirmed = ciphertext[rows.div_ceil(8)..] == made[rows.div_ceil(8)..];
    let accepted = confirmed && model.corrects(&errors);
    let expected = if bad_padding && !set.name().ends_with("round2") {
        Err(Error::Padding { set: set.name(), part: Part::Ciphertext })
    } else if accepted {
        Ok(hash(1, &[&model.error_vector(&errors), &ciphertext]))
    } else {
        Ok(model.rejected(&ciphertext))
    };

    let mut actual = if input.below(4) == 3 {
        trusting(set.on(backend), &key.encoding, &ciphertext)
    } else {
        secret.decapsulate(&ciphertext).map(|shared| shared.as_bytes().to_vec())
    };
    // A decoder that misses an error at the field's zero.
    if planted(|| accepted && errors.contains(&key.places[0])) {
        actual = Ok(model.rejected(&ciphertext));
    }
    assert_eq!(actual, expected, "{set} on {backend}, with errors at {errors:?}");
});

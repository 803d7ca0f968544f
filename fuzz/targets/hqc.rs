//! HQC against a naive model: its two decoders on chosen errors, and then whole exchanges.
//!
//! An altered ciphertext is rejected whatever the decoders give, so a shared secret says nothing of
//! them. Their own output is compared instead.
#![no_main]

use codekem::hqc::inspect;
use codekem::{Algorithm, PublicKeyRef, SecretKeyRef, rng_from_fn};
use codekem_fuzz::{Cache, Input, planted, words};
use codekem_testkit::hqc::{Key, MODELS, Model, xor};

fn bytes(input: &mut Input, len: usize) -> Vec<u8> {
    words(input, len.div_ceil(8)).into_iter().flat_map(u64::to_le_bytes).take(len).collect()
}

fn flip(bytes: &mut [u8], bit: usize) {
    bytes[bit / 8] ^= 1 << (bit % 8);
}

/// An error of the outer code. Its weight is mostly near the capacity.
fn outer_error(input: &mut Input, model: &Model) -> Vec<u8> {
    let (len, mut rng) = (model.symbols(), input.rng());
    let weight = match input.below(4) {
        0 => model.t,
        1 => model.t + 1,
        2 => model.t - input.size(model.t),
        _ => input.below(len + 1),
    };
    let mut error = match input.below(4) {
        // All the syndromes that can be zero are.
        0 if weight > 0 => model.generator(weight - 1),
        1 => vec![input.any::<u8>().max(1); weight],
        _ => Vec::from_iter((0..weight).map(|_| 1 + rng.below(255) as u8)),
    };
    error.resize(len, 0);
    error.rotate_right(input.place(len));
    match input.any() {
        true => rng.permutation(len).into_iter().map(|place| error[place]).collect(),
        false => error,
    }
}

/// Noise for one block: part of the way to another symbol, often exactly half, or any texture.
fn inner_error(input: &mut Input, model: &Model) -> Vec<u8> {
    let half = 32 * model.copies;
    let steps = match input.below(5) {
        0 => half,
        1 => half - 1,
        2 => half + 1,
        3 => input.below(2 * half),
        _ => return bytes(input, model.block_len()),
    };
    let (way, mut error) = (model.inner_blocks(&[input.any()]), vec![0; model.block_len()]);
    let order = input.rng().permutation(8 * way.len());
    let differing = order.into_iter().filter(|bit| way[bit / 8] >> (bit % 8) & 1 == 1);
    differing.take(steps).for_each(|bit| flip(&mut error, bit));
    error
}

/// An error of the concatenated code.
fn error(input: &mut Input, model: &Model) -> Vec<u8> {
    let mut error = model.inner_blocks(&outer_error(input, model));
    for _ in 0..input.size(model.symbols()) {
        let block = &mut error[input.place(model.symbols()) * model.block_len()..];
        block.iter_mut().zip(inner_error(input, model)).for_each(|(byte, noise)| *byte ^= noise);
    }
    error
}

fn decoders(input: &mut Input, model: &Model, set: Algorithm) {
    let message = bytes(input, model.k);
    let codeword = model.encode(&message);
    assert!(inspect::encode(set, &message) == codeword, "{set} encodes {message:?} wrongly");

    let word = xor(&codeword, &error(input, model));
    let symbols = model.inner_decode(&word);
    assert_eq!(inspect::nearest_symbols(set, &word), symbols, "{set} on {}", set.backend());

    let mut actual = inspect::decode(set, &word);
    let Some(expected) = model.outer_decode(&symbols) else { return };
    // A decoder that stops one short of its capacity, and so misses the last place.
    let errors = xor(&symbols, &model.outer_word(&expected));
    if planted(|| {
        errors.iter().filter(|&&e| e != 0).count() == model.t && errors.last() != Some(&0)
    }) {
        actual[model.k - 1] = symbols[model.symbols() - 1];
    }
    assert_eq!(actual, expected, "{set} on {}, with the error {errors:?}", set.backend());
}

fn replay(mut bytes: &[u8]) -> impl codekem::rand_core::CryptoRng {
    rng_from_fn(move |wanted: &mut [u8]| {
        wanted.copy_from_slice(bytes.split_off(..wanted.len()).expect("the seed suffices"));
    })
}

fn exchange(input: &mut Input, model: &Model, set: Algorithm) {
    static KEYS: Cache<(&str, u8), Key> = Cache::new();
    let fresh;
    let key = if input.below(4) == 3 {
        let seed = bytes(input, model.seed_len());
        fresh = model.key(&seed);
        let (public, secret) = set.from_seed(&seed).unwrap();
        assert!(
            public.as_bytes() == fresh.public && secret.as_bytes() == fresh.secret,
            "{set}: {seed:?}"
        );
        &fresh
    } else {
        let byte = input.below(4) as u8;
        KEYS.get((model.name, byte), || model.key(&vec![byte; model.seed_len()]))
    };

    let seed = bytes(input, model.k + 16);
    let (mut ciphertext, sent) = model.encapsulate(&key.public, &seed);
    let actual = match input.any() {
        true => set.public_key(&key.public).unwrap().encapsulate(&mut replay(&seed)),
        false => PublicKeyRef::new(set, &key.public).unwrap().encapsulate(&mut replay(&seed)),
    };
    assert!(actual.0.as_bytes() == ciphertext && actual.1.as_bytes() == sent, "{set}: {seed:?}");

    let (u_len, len) = (model.element_len(), ciphertext.len());
    match input.below(6) {
        0 => {}
        1 => flip(&mut ciphertext, input.place(8 * u_len)),
        2 => flip(&mut ciphertext, 8 * u_len + input.place(8 * (len - u_len))),
        3 => ciphertext = bytes(input, len),
        _ => {
            ciphertext =
                xor(&ciphertext, &[vec![0; u_len], error(input, model), vec![0; 16]].concat())
        }
    }
    if let Some(message) = model.decrypt(key, &ciphertext) {
        assert_eq!(
            inspect::decrypt(set, &key.secret, &ciphertext),
            message,
            "{set} on {}",
            set.backend()
        );
    }
    let mut shared = vec![0; sent.len()];
    match input.any() {
        true => set.secret_key(&key.secret).unwrap().decapsulate_into(&ciphertext, &mut shared),
        false => {
            SecretKeyRef::new(set, &key.secret).unwrap().decapsulate_into(&ciphertext, &mut shared)
        }
    }
    .unwrap();
    assert_eq!(shared, model.decapsulate(key, &ciphertext), "{set} on {}", set.backend());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &mut Input::new(bytes);
    let model = &input.pick(&MODELS);
    let set = model.name.parse::<Algorithm>().unwrap().on(input.backend());
    if input.rarely(16) { exchange(input, model, set) } else { decoders(input, model, set) }
});

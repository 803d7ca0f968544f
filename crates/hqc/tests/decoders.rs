//! The decoders at their capacity, which honest ciphertexts never reach and re-encryption hides.

mod common;

use codekem_hqc::inspect;
use codekem_testkit::FastRng;
use codekem_testkit::hqc::{Model, xor};
use common::{decapsulate, encapsulate, for_each_set};

fn bytes(rng: &mut FastRng, len: usize) -> Vec<u8> {
    Vec::from_iter((0..len).map(|_| rng.word() as u8))
}

/// An error of the outer code, with a random value at each place.
fn error_at(model: &Model, rng: &mut FastRng, places: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut error = vec![0; model.symbols()];
    places.into_iter().for_each(|place| error[place] = 1 + rng.below(255) as u8);
    error
}

fn flip(bytes: &mut [u8], bit: usize) {
    bytes[bit / 8] ^= 1 << (bit % 8);
}

/// The block of `from`, moved `steps` bits towards that of `to`.
fn towards(model: &Model, rng: &mut FastRng, [from, to]: [u8; 2], steps: usize) -> Vec<u8> {
    let mut block = model.inner_blocks(&[from]);
    let difference = xor(&block, &model.inner_blocks(&[to]));
    let differing = rng
        .permutation(8 * block.len())
        .into_iter()
        .filter(|i| difference[i / 8] >> (i % 8) & 1 == 1);
    differing.take(steps).for_each(|bit| flip(&mut block, bit));
    block
}

#[test]
fn the_encoder_matches_the_model() {
    for_each_set(|model, sets| {
        for bit in 0..8 * model.k {
            let mut message = vec![0; model.k];
            flip(&mut message, bit);
            let expected = model.encode(&message);
            assert!(
                sets.iter().all(|&set| inspect::encode(set, &message) == expected),
                "bit {bit}"
            );
        }
    });
}

#[test]
fn up_to_t_wrong_symbols_are_corrected() {
    let rng = &mut FastRng(1);
    for_each_set(|model, sets| {
        let (len, t) = (model.symbols(), model.t);
        let mut errors = Vec::from_iter((0..len).map(|place| error_at(model, rng, [place])));
        errors.extend((0..=len - t).map(|start| error_at(model, rng, start..start + t)));
        for weight in (0..t).chain([t; 100]) {
            let places = rng.permutation(len);
            errors.push(error_at(model, rng, places.into_iter().take(weight)));
        }
        // These have as many zero syndromes as their weight allows, so the locator grows in a leap.
        errors.extend(
            (0..t).map(|zeros| [vec![0; len - zeros - 1], model.generator(zeros)].concat()),
        );
        // Equal values cancel in many syndromes.
        errors.extend((1..=t).map(|weight| [vec![0; len - weight], vec![1; weight]].concat()));

        for error in errors {
            let message = bytes(rng, model.k);
            let symbols = xor(&model.outer_word(&message), &error);
            assert_eq!(model.outer_decode(&symbols).as_ref(), Some(&message));
            let word = model.inner_blocks(&symbols);
            for &set in sets {
                assert_eq!(inspect::decode(set, &word), message, "{error:?} on {}", set.backend());
            }
        }
    });
}

#[test]
fn every_symbol_survives_the_most_noise_in_every_place() {
    let rng = &mut FastRng(2);
    for_each_set(|model, sets| {
        let noisy = Vec::from_iter((0..=255).map(|symbol| {
            let other = symbol ^ (1 + rng.below(255) as u8);
            towards(model, rng, [symbol, other], 32 * model.copies - 1)
        }));
        for first in 0..256 {
            let symbols = Vec::from_iter((first..first + model.symbols()).map(|i| i as u8));
            let word =
                Vec::from_iter(symbols.iter().flat_map(|&i| &noisy[usize::from(i)]).copied());
            sets.iter().for_each(|&set| assert_eq!(inspect::nearest_symbols(set, &word), symbols));
        }
    });
}

#[test]
fn a_tie_goes_to_the_lowest_index() {
    let rng = &mut FastRng(3);
    for_each_set(|model, sets| {
        for _ in 0..20 {
            let (mut word, mut expected) = (vec![], vec![]);
            while expected.len() < model.symbols() {
                let a = rng.word() as u8;
                // Near indices are compared at other stages than far ones.
                let b = a ^ (rng.word() as u8 & [0xff, 0x8f, 0xf0][rng.below(3)]);
                let block = towards(model, rng, [a, b], 32 * model.copies);
                if a % 128 != b % 128 && model.nearest(&block)[0].len() == 2 {
                    word.extend(block);
                    expected.push(if a % 128 < b % 128 { a } else { b });
                }
            }
            sets.iter().for_each(|&set| assert_eq!(inspect::nearest_symbols(set, &word), expected));
        }

        // A bent function is equally far from half of all words.
        let mut bent = vec![0; 16];
        (0..128usize)
            .filter(|j| (j & j >> 3 & 7).count_ones() % 2 == 1)
            .for_each(|j| flip(&mut bent, j));
        let offsets = model.inner_blocks(&bytes(rng, model.symbols()));
        let word = xor(&bent.repeat(model.copies * model.symbols()), &offsets);
        assert!(model.nearest(&word).iter().all(|nearest| nearest.len() == 64));
        let expected = model.inner_decode(&word);
        sets.iter().for_each(|&set| assert_eq!(inspect::nearest_symbols(set, &word), expected));
    });
}

/// A peak search that caps magnitudes would confuse large ones.
#[test]
fn the_nearest_symbol_wins_at_any_distance() {
    let rng = &mut FastRng(4);
    for_each_set(|model, sets| {
        for steps in (0..=64 * model.copies).step_by(7) {
            let word = Vec::from_iter((0..model.symbols()).flat_map(|_| {
                let ends = [rng.word() as u8, rng.word() as u8];
                towards(model, rng, ends, steps)
            }));
            for word in [word, bytes(rng, model.word_len())] {
                let expected = model.inner_decode(&word);
                sets.iter()
                    .for_each(|&set| assert_eq!(inspect::nearest_symbols(set, &word), expected));
            }
        }
    });
}

#[test]
fn an_altered_ciphertext_decrypts_at_capacity_and_is_still_rejected() {
    let rng = &mut FastRng(5);
    for_each_set(|model, sets| {
        let (key, seed) = (model.key(&bytes(rng, model.seed_len())), bytes(rng, model.k + 16));
        let honest = encapsulate(sets[0], &key.public, &seed).0;
        let noise = xor(&model.received(&key, &honest), &model.encode(&seed[..model.k]));
        let own_error = model.inner_decode(&noise);

        for weight in [model.t, model.t + 1] {
            let error = error_at(model, rng, model.symbols() - weight..model.symbols());
            let change = [
                vec![0; model.element_len()],
                model.inner_blocks(&xor(&error, &own_error)),
                vec![0; 16],
            ];
            let ciphertext = xor(&honest, &change.concat());
            for &set in sets {
                let decrypts = inspect::decrypt(set, &key.secret, &ciphertext) == seed[..model.k];
                assert_eq!(decrypts, weight == model.t);
                assert_eq!(
                    decapsulate(set, &key.secret, &ciphertext),
                    model.rejection(&key, &ciphertext)
                );
            }
        }
    });
}

#[test]
fn padding_in_u_does_not_reach_the_product() {
    let rng = &mut FastRng(6);
    for_each_set(|model, sets| {
        let (key, message) = (model.key(&bytes(rng, model.seed_len())), bytes(rng, model.k));
        // The word is at the capacity of both codes, so one more wrong bit may spoil it.
        let symbols = xor(&model.outer_word(&message), &error_at(model, rng, 0..model.t));
        let mut ciphertext = vec![0; model.element_len()];
        *ciphertext.last_mut().unwrap() = 0xff << (model.n % 8);
        for &symbol in &symbols {
            ciphertext.extend(towards(model, rng, [symbol, symbol ^ 1], 32 * model.copies - 1));
        }
        ciphertext.extend([0; 16]);
        sets.iter()
            .for_each(|&set| assert_eq!(inspect::decrypt(set, &key.secret, &ciphertext), message));
    });
}

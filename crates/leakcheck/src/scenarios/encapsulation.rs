//! Encapsulating to owned, borrowed and streamed keys.

use codekem::by_name::PublicKey;
use codekem::mceliece::Encapsulator;
use codekem::{Part, PublicKeyRef};

use crate::generator::{Generator, Requests, distinct_positions};
use crate::probe::{Path, Probe};

/// A ciphertext, and a revealed copy of its secret.
pub struct Exchange {
    pub ciphertext: Vec<u8>,
    pub shared: Vec<u8>,
}

pub fn run(probe: &mut dyn Probe, public: &PublicKey, seed: u64) -> Exchange {
    let set = public.algorithm();
    let (seed, requests) = seed_with_common_requests(public, seed);
    // The sampler behind `Encapsulator` also skips single candidates, which no generator sees.
    let streams = Encapsulator::new(set, Generator::new(seed)).is_ok();
    let mut steered = Generator::new(seed);
    if streams {
        steered.steer = distinct_positions;
    }

    let rng = &mut steered.clone();
    let (ciphertext, sent) = probe.fixed("encapsulation", || public.encapsulate(rng));
    probe.public(ciphertext.as_bytes());
    let ciphertext = ciphertext.as_bytes().to_vec();
    let exchange = Exchange { ciphertext, shared: probe.reveal(sent.as_bytes()) };
    probe.release(sent);

    if set.properties().borrows_keys {
        borrowed(probe, public, &mut steered.clone(), &exchange);
    }
    if streams {
        streamed(probe, public, &mut steered);
        let rng = &mut Generator::new(seed);
        let unsteered = probe.run("encapsulation", Path::Untraced, || public.encapsulate(rng));
        probe.public(unsteered.0.as_bytes());
        probe.release(unsteered);
    }
    for patience in 0..requests.count {
        let operation = |rng: &mut Generator| drop(public.encapsulate(rng));
        Generator::new(seed).interrupt(probe, "a panic in encapsulation", patience, operation);
    }
    exchange
}

/// A new seed, under which encapsulation makes the same requests whichever `seed` is given.
///
/// A sampler that draws again shows that to its generator, so only such runs can have one path.
/// The longest of a few runs is the model, so that drawing again is checked.
fn seed_with_common_requests(public: &PublicKey, seed: u64) -> (u64, Requests) {
    let requests = |seed| {
        let rng = &mut Generator::new(seed);
        drop(public.encapsulate(rng));
        rng.requests
    };
    let model = (0..8).map(requests).max().expect("there are eight");
    let mut candidates = (0..1 << 16).map(|i| (seed + 1) << 16 | i);
    (candidates.find(|&seed| requests(seed) == model).expect("the model is common"), model)
}

fn outputs(probe: &mut dyn Probe, public: &PublicKey) -> [codekem_gf::Buffer<u8>; 2] {
    let set = public.algorithm();
    [Part::Ciphertext, Part::SharedSecret].map(|part| probe.place(&vec![0; set.len_of(part)]))
}

fn borrowed(probe: &mut dyn Probe, public: &PublicKey, rng: &mut Generator, expected: &Exchange) {
    let [mut ciphertext, mut shared] = outputs(probe, public);
    let key = PublicKeyRef::new(public.algorithm(), public.as_bytes()).expect("the key is valid");
    let outcome = probe.fixed("encapsulation to a borrowed key", || {
        key.encapsulate_into(rng, &mut ciphertext, &mut shared)
    });
    assert_eq!((outcome, &ciphertext[..]), (Ok(()), &expected.ciphertext[..]));
    assert_eq!(probe.reveal(&shared), expected.shared);
}

/// Streams that finish, fail and are abandoned.
fn streamed(probe: &mut dyn Probe, public: &PublicKey, rng: &mut Generator) {
    let (set, mut key) = (public.algorithm(), probe.place(public.as_bytes()));
    // The search for a byte that is not blank must end at the same place in every public key.
    key[0] = 1;
    let key = &key[..];
    let [mut ciphertext, mut shared] = outputs(probe, public);
    let outcome = probe.fixed("encapsulation to a stream", || {
        let stream = &mut Encapsulator::new(set, &mut *rng)?;
        key.chunks(40_000).try_for_each(|chunk| stream.update(chunk))?;
        stream.finish_into(&mut ciphertext, &mut shared)
    });
    assert_eq!(outcome, Ok(()));
    probe.secret(&shared);

    for (name, rest) in [("an abandoned stream", &[][..]), ("a stream that is too long", key)] {
        let outcome = probe.fixed(name, || {
            let stream = &mut Encapsulator::new(set, &mut *rng)?;
            stream.update(&key[..10_000]).and_then(|()| stream.update(rest))
        });
        assert_eq!(outcome.is_ok(), rest.is_empty());
    }
}

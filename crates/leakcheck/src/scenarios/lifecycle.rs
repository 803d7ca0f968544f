//! The life of a key pair.

use std::panic::{AssertUnwindSafe, catch_unwind};

use codekem::by_name::{PublicKey, SecretKey};
use codekem::mceliece::{Encapsulator, PublicKeyRef};
use codekem::{Algorithm, Part};

use crate::generator::{Generator, distinct_positions, repeated_position};
use crate::probe::{Path, Probe};

/// The step that decapsulates. Implicit rejection is the same step, so its path must be the same.
pub const ACCEPTANCE: &str = "decapsulation";
/// ROLLO's explicit rejection.
pub const REJECTION: &str = "rejection";

fn is_mceliece(set: Algorithm) -> bool {
    set.name().starts_with("mceliece")
}

/// Systematic forms often fail, and so do DRANKULA's draws of n independent elements if n is near m.
pub fn often_starts_again(set: Algorithm) -> bool {
    is_mceliece(set) && !set.name().contains('f')
        || ["drankula-128", "drankula-256"].contains(&set.name())
}

pub fn run(probe: &mut dyn Probe, set: Algorithm, seed: u64) {
    let rng = &mut Generator::new(seed);
    // These run hundreds of millions of instructions, in code that all the sets of a field share.
    let traced =
        !is_mceliece(set) || ["mceliece348864", "mceliece460896f-round2"].contains(&set.name());
    let long = if traced { Path::Fixed } else { Path::Untraced };
    let (public, generated) = probe.run("key generation", long, || set.generate(rng));
    probe.public(public.as_bytes());
    probe.secret(&generated.as_bytes()[..32]);

    let encoding = probe.place_secret(generated.as_bytes());
    let secret = probe.fixed("import", || set.secret_key(&encoding)).expect("the key is valid");
    // An imported ROLLO-III key has no public key.
    let source = if set.name().starts_with("rollo-iii") { &generated } else { &secret };
    let rebuilt = probe.run("rebuilding the public key", long, || source.public_key());
    assert_eq!(rebuilt.as_ref(), Ok(&public));

    if is_mceliece(set) {
        rng.steer = distinct_positions;
        encapsulate_without_heap(probe, &public, rng);
    }
    // The samplers of ROLLO-I and III take a public number of batches.
    let batches = ["rollo-i-", "rollo-iii-"].iter().any(|name| set.name().starts_with(name));
    let path = if batches { Path::Untraced } else { Path::Fixed };
    let (ciphertext, sent) = probe.run("encapsulation", path, || public.encapsulate(rng));
    probe.public(ciphertext.as_bytes());
    let expected = probe.reveal(sent.as_bytes());
    decapsulate(probe, &secret, ciphertext.as_bytes(), &expected);

    rng.steer = |_| {};
    let unsteered = probe.run("encapsulation", Path::Untraced, || public.encapsulate(rng));
    probe.public(unsteered.0.as_bytes());
    panicking_generator(probe, &public, rng);

    probe.release((sent, unsteered));
    probe.release(generated);
    probe.release(secret);
}

/// Decapsulates a valid ciphertext, then ones that fail in different ways.
fn decapsulate(probe: &mut dyn Probe, secret: &SecretKey, valid: &[u8], expected: &[u8]) {
    let changes: [fn(&mut [u8]); 5] = [
        |_| {},
        |bytes| bytes[0] ^= 1,
        |bytes| bytes[bytes.len() - 1] ^= 1,
        |bytes| bytes[..64].iter_mut().for_each(|byte| *byte = !*byte),
        |bytes| bytes.fill(0),
    ];
    let mut ciphertext = probe.place(valid);
    for change in changes {
        ciphertext.copy_from_slice(valid);
        change(&mut ciphertext);
        let name = if secret.decapsulate(&ciphertext).is_ok() { ACCEPTANCE } else { REJECTION };
        let outcome = probe.fixed(name, || secret.decapsulate(&ciphertext));
        let received = outcome.as_ref().map(|shared| probe.reveal(shared.as_bytes()));
        assert_eq!(received.is_ok_and(|received| received == expected), *ciphertext == *valid);
        probe.release(outcome);
    }
}

/// Encapsulates to a borrowed key, and to streams that finish, fail and are abandoned.
fn encapsulate_without_heap(probe: &mut dyn Probe, public: &PublicKey, rng: &mut Generator) {
    let (set, key) = (public.algorithm(), public.as_bytes());
    let [mut ciphertext, mut shared] =
        [Part::Ciphertext, Part::SharedSecret].map(|part| probe.place(&vec![0; set.len_of(part)]));
    let borrowed = PublicKeyRef::new(set, key).expect("the key is valid");
    let outcome = probe.fixed("encapsulation to a borrowed key", || {
        borrowed.encapsulate_into(rng, &mut ciphertext, &mut shared)
    });
    assert_eq!(outcome, Ok(()));
    probe.secret(&shared);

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

/// Lets the generator panic, after it has written its bytes, at each of the first requests.
fn panicking_generator(probe: &mut dyn Probe, public: &PublicKey, rng: &mut Generator) {
    let set = public.algorithm();
    let mut interrupt = |name, requests, steer, operation: &dyn Fn(&mut Generator)| {
        for patience in 0..requests {
            (rng.patience, rng.steer) = (patience, steer);
            let panicked = probe.run(name, Path::Untraced, || {
                catch_unwind(AssertUnwindSafe(|| operation(rng))).is_err()
            });
            assert!(panicked, "{name} made fewer than {requests} requests");
        }
    };
    let unsteered: fn(&mut [u8]) = |_| {};
    let (generation, encapsulation, steer) = match set.name().split('-').collect::<Vec<_>>()[..] {
        ["rollo", "i", ..] => (1, 3, unsteered),
        ["rollo", "iii", ..] => (2, 5, unsteered),
        _ if is_mceliece(set) => (1, 2, repeated_position as _),
        _ => (1, 1, unsteered),
    };
    interrupt("a panic in key generation", generation, unsteered, &|rng| drop(set.generate(rng)));
    interrupt("a panic in encapsulation", encapsulation, steer, &|rng| {
        drop(public.encapsulate(rng))
    });
}

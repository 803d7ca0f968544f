//! Making keys, and importing good and damaged ones.

use codekem::by_name::{PublicKey, SecretKey};
use codekem::{Algorithm, Part, SecretKeyRef};
use codekem_gf::ct::classify;

use super::sets::{each_size, size};
use crate::generator::Generator;
use crate::probe::{Path, Probe};

/// From this size of public key, making one takes hundreds of millions of instructions.
const LARGE: usize = 128 << 10;
/// From this size, it is never traced.
const HUGE: usize = 512 << 10;

/// Sets with large keys share their code, so only a few of them are traced in making one.
fn making(set: Algorithm) -> Path {
    let traced = size(set) < LARGE || size(set) < HUGE && each_size().contains(&set);
    if traced { Path::Fixed } else { Path::Untraced }
}

/// The first pair of the seed's generator, after that has panicked at each of its requests.
pub fn generate(probe: &mut dyn Probe, set: Algorithm, seed: u64) -> (PublicKey, SecretKey) {
    let rng = &mut Generator::new(seed);
    let (public, secret) = probe.run("key generation", making(set), || set.generate(rng));
    probe.public(public.as_bytes());
    probe.secret(&secret.as_bytes()[..32]);
    for patience in 0..rng.requests.count {
        let rng = &mut Generator::new(seed);
        rng.interrupt(probe, "a panic in key generation", patience, |rng| drop(set.generate(rng)));
    }

    if size(set) < LARGE {
        let rng = &mut Generator::new(seed);
        let [mut first, mut second] =
            [Part::PublicKey, Part::SecretKey].map(|part| probe.place(&vec![0; set.len_of(part)]));
        let outcome = probe
            .fixed("generating into buffers", || set.generate_into(rng, &mut first, &mut second));
        assert_eq!((outcome, &first[..]), (Ok(()), public.as_bytes()));
        probe.secret(&second[..32]);
    }
    (public, secret)
}

/// Imports a good key, and checks it where it lies if the set can.
pub fn import(probe: &mut dyn Probe, set: Algorithm, encoding: &[u8]) -> SecretKey {
    if set.properties().borrows_keys {
        assert!(probe.fixed("checking a key", || SecretKeyRef::new(set, encoding).is_ok()));
    }
    probe.fixed("import", || set.secret_key(encoding)).expect("the key is valid")
}

pub fn rebuild(probe: &mut dyn Probe, secret: &SecretKey, public: &PublicKey) {
    let path = making(secret.algorithm());
    let rebuilt = probe.run("rebuilding the public key", path, || secret.public_key());
    assert_eq!(rebuilt.as_ref(), Ok(public));
}

/// Flips bits of a good key in turn. How it is refused may depend on the place, but not on the key.
pub fn damage(probe: &mut dyn Probe, set: Algorithm, encoding: &mut [u8]) {
    // A bare seed cannot be damaged, only changed into another good key.
    if encoding.len() <= set.len_of(Part::Seed) {
        return;
    }
    let (properties, last) = (set.properties(), encoding.len() - 1);
    let places = [
        (last, "import with the end damaged", "checking with the end damaged"),
        (last / 2, "import with the middle damaged", "checking with the middle damaged"),
        (last.min(64), "import with byte 64 damaged", "checking with byte 64 damaged"),
        (0, "import with the start damaged", "checking with the start damaged"),
    ];
    // Without a check the damage may pass, and the path may depend on what it makes.
    let (places, path) = if properties.checks_secret_keys {
        (&places[..], Path::Fixed)
    } else {
        (&places[..1], Path::Untraced)
    };
    for &(place, importing, checking) in places {
        encoding[place] ^= 1;
        classify(encoding);
        let refused = probe.run(importing, path, || set.secret_key(encoding).is_err());
        assert!(refused || !properties.checks_secret_keys, "{importing} succeeded");
        if properties.borrows_keys {
            let also = probe.run(checking, path, || SecretKeyRef::new(set, encoding).is_err());
            assert_eq!(also, refused);
        }
        encoding[place] ^= 1;
    }
}

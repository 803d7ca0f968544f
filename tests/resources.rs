//! The stack and heap that operations need.

mod common;

use codekem::{Algorithm, Backend, Part};
use codekem_testkit::FastRng;
use codekem_testkit::heap::{Metered, peak_during};
use common::{sets, sets_on_backends};

#[global_allocator]
static HEAP: Metered = Metered;

/// An overflow aborts the test. Debug builds get a default thread, and run one set of each field
/// because unoptimised key generation takes seconds.
#[test]
fn every_operation_fits_a_small_stack() {
    let mut thread = std::thread::Builder::new();
    if !cfg!(debug_assertions) {
        thread = thread.stack_size(128 * 1024);
    }
    let wanted = |set: &Algorithm| {
        let name = set.name();
        !cfg!(debug_assertions)
            || !name.starts_with("mceliece")
            || ["mceliece348864f", "mceliece460896f-round2"].contains(&name)
    };
    let run = move || {
        for set in sets_on_backends().filter(wanted) {
            let rng = &mut FastRng(1);
            let (_, secret) = set.generate(rng);
            let public = set.public_key(secret.public_key().unwrap().as_bytes()).unwrap();
            let secret = set.secret_key(secret.as_bytes()).unwrap();
            let (ciphertext, sent) = public.encapsulate(rng);
            assert_eq!(secret.decapsulate(ciphertext.as_bytes()), Ok(sent));
        }
    };
    thread.spawn(run).unwrap().join().unwrap();
}

#[test]
fn mceliece_key_generation_needs_at_most_four_public_keys_of_heap() {
    for set in sets().filter(|set| Algorithm::ALL.contains(set)) {
        for backend in Backend::available() {
            let peak = peak_during(|| drop(set.on(backend).generate(&mut FastRng(2))));
            let key = set.len_of(Part::PublicKey);
            assert!(key < peak && peak <= 4 * key, "{set} on {backend}: {peak} bytes");
        }
    }
}

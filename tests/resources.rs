//! The stack and heap that operations need.

mod common;

use codekem::{Backend, Part, PublicKeyRef, SecretKeyRef};
use codekem_testkit::FastRng;
use codekem_testkit::heap::{Metered, peak_during};
use common::{family, sets_on_backends};

#[global_allocator]
static HEAP: Metered = Metered;

/// An overflow aborts the test. Debug builds get a default thread. Their key generation takes
/// seconds, so they run each family's smallest set, and its largest on the widest back end alone.
#[test]
fn every_operation_fits_a_small_stack() {
    let mut thread = std::thread::Builder::new();
    if !cfg!(debug_assertions) {
        thread = thread.stack_size(128 * 1024);
    }
    let wanted = |set: &codekem::Algorithm| {
        let family =
            || common::sets().filter(|other| other.properties().family == set.properties().family);
        let len = |set: &codekem::Algorithm| set.len_of(Part::PublicKey);
        !cfg!(debug_assertions)
            || family().min_by_key(len) == Some(*set)
            || family().max_by_key(len) == Some(*set) && set.backend() == codekem::backend()
    };
    let run = move || {
        for set in sets_on_backends().filter(wanted) {
            let rng = &mut FastRng(1);
            let (_, secret) = set.generate(rng);
            let public = set.public_key(secret.public_key().unwrap().as_bytes()).unwrap();
            let secret = set.secret_key(secret.as_bytes()).unwrap();
            let (ciphertext, sent) = public.encapsulate(rng);
            if set.properties().borrows_keys {
                let mut shared = vec![0; set.len_of(Part::SharedSecret)];
                let key = SecretKeyRef::new(set, secret.as_bytes()).unwrap();
                key.decapsulate_into(ciphertext.as_bytes(), &mut shared).unwrap();
                assert_eq!(shared, sent.as_bytes());
            }
            assert_eq!(secret.decapsulate(ciphertext.as_bytes()), Ok(sent));
        }
    };
    thread.spawn(run).unwrap().join().unwrap();
}

#[test]
fn borrowed_keys_and_decapsulation_into_a_buffer_use_no_heap() {
    for set in sets_on_backends().filter(|set| set.properties().borrows_keys) {
        let (public, secret) = set.on(codekem::backend()).generate(&mut FastRng(3));
        let owned = set.secret_key(secret.as_bytes()).unwrap();
        let mut ciphertext = vec![0; set.len_of(Part::Ciphertext)];
        let mut shared = [(); 3].map(|()| vec![0; set.len_of(Part::SharedSecret)]);
        let peak = peak_during(|| {
            let public = PublicKeyRef::new(set, public.as_bytes()).unwrap();
            public.encapsulate_into(&mut FastRng(4), &mut ciphertext, &mut shared[0]).unwrap();
            let borrowed = SecretKeyRef::new(set, secret.as_bytes()).unwrap();
            borrowed.decapsulate_into(&ciphertext, &mut shared[1]).unwrap();
            owned.decapsulate_into(&ciphertext, &mut shared[2]).unwrap();
        });
        assert_eq!(peak, 0, "{set} on {}", set.backend());
        assert!(shared[0] == shared[1] && shared[0] == shared[2]);
    }
}

#[test]
fn mceliece_key_generation_needs_at_most_four_public_keys_of_heap() {
    for set in family("mceliece") {
        for backend in Backend::available() {
            let peak = peak_during(|| drop(set.on(backend).generate(&mut FastRng(2))));
            let key = set.len_of(Part::PublicKey);
            assert!(key < peak && peak <= 4 * key, "{set} on {backend}: {peak} bytes");
        }
    }
}

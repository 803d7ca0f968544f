//! Checks, under Valgrind, that no branch or address in the compiled code depends on a secret.
//!
//! Secrets are marked as uninitialised memory, whose use in either Valgrind reports. Arguments name
//! the sets to check; with none, all are checked.

mod common;

use std::hint::black_box;

use codekem::rand_core::{Infallible, TryCryptoRng, TryRng, utils};
use codekem::{Algorithm, Backend};
use codekem_gf::ct::{classify, declassify};
use codekem_testkit::FastRng;
use codekem_testkit::valgrind::{errors_during, is_tainted};

/// A generator whose every byte is secret.
struct SecretRng(FastRng);

impl TryRng for SecretRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.fill(bytes);
        classify(bytes);
        Ok(())
    }
}

impl TryCryptoRng for SecretRng {}

fn revealed(secret: &[u8]) -> Vec<u8> {
    assert!(is_tainted(secret), "a secret lost its mark, so the check saw nothing");
    let mut copy = secret.to_vec();
    declassify(&mut copy[..]);
    copy
}

fn operations(set: Algorithm) {
    let rng = &mut SecretRng(FastRng(1));
    let (public, secret) = set.generate(rng);
    let mut encoding = secret.as_bytes().to_vec();
    classify(&mut encoding[..]);
    let secret = set.secret_key(&encoding).expect("the key is valid");

    let (ciphertext, sent) = public.encapsulate(rng);
    let mut ciphertext = ciphertext.as_bytes().to_vec();
    let received = secret.decapsulate(&ciphertext).expect("the ciphertext is valid");
    assert_eq!(revealed(received.as_bytes()), revealed(sent.as_bytes()));

    ciphertext[..16].iter_mut().for_each(|byte| *byte = !*byte);
    if let Ok(rejected) = secret.decapsulate(&ciphertext) {
        assert_ne!(revealed(rejected.as_bytes()), revealed(sent.as_bytes()));
    }
}

/// The two kinds of leak, planted on a shared secret that has passed through the library.
fn planted_leaks_are_caught(set: Algorithm) {
    let rng = &mut SecretRng(FastRng(1));
    let byte = set.generate(rng).0.encapsulate(rng).1.as_bytes()[0];
    eprintln!("Valgrind must now report two planted leaks:");
    let branch = errors_during(|| {
        if byte & 1 == 1 {
            black_box(&mut 0);
        }
    });
    let address = errors_during(|| {
        black_box(black_box(&[0u8; 256])[usize::from(byte)]);
    });
    assert!(branch > 0 && address > 0, "a planted leak went unnoticed; is this under Valgrind?");
}

fn main() {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let wanted = |set: &Algorithm| names.is_empty() || names.iter().any(|name| name == set.name());
    assert!(names.iter().all(|name| common::sets().any(|set| set.name() == name)), "unknown set");
    // Valgrind hides AVX-512; it must not hide more.
    assert_eq!(Backend::available().map(Backend::name).collect::<Vec<_>>(), ["avx2", "portable"]);
    planted_leaks_are_caught(common::sets().find(wanted).expect("a set is enabled"));

    let (mut passed, mut failed) = (0, 0);
    for set in common::sets_on_backends().filter(wanted) {
        let errors = errors_during(|| operations(set));
        println!("{set} on {}: {errors} secret-dependent branches or addresses", set.backend());
        *if errors == 0 { &mut passed } else { &mut failed } += 1;
    }
    println!("{passed} passed, {failed} failed");
    assert_eq!(failed, 0);
}

//! Decapsulating valid and invalid ciphertexts.

use codekem::by_name::SecretKey;
use codekem::{Algorithm, SecretKeyRef};

use super::encapsulation::Exchange;
use crate::probe::Probe;

/// How the name of a step that decapsulates starts. Implicit rejection is the same step, so its
/// path must be the same.
pub const ACCEPTANCE: &str = "decapsulation";
/// How it starts instead, if the step rejects explicitly.
pub const REJECTION: &str = "rejection";

/// No change to a ciphertext, and then changes that make it fail in different ways.
const CHANGES: [fn(&mut [u8]); 5] = [
    |_| {},
    |bytes| bytes[0] ^= 1,
    |bytes| bytes[bytes.len() - 1] ^= 1,
    |bytes| bytes[..64].iter_mut().for_each(|byte| *byte = !*byte),
    |bytes| bytes.fill(0),
];

pub fn owned(probe: &mut dyn Probe, secret: &SecretKey, valid: &Exchange) {
    let explicit = secret.algorithm().properties().rejects_explicitly;
    let mut ciphertext = probe.place(&valid.ciphertext);
    for change in CHANGES {
        ciphertext.copy_from_slice(&valid.ciphertext);
        change(&mut ciphertext);
        let rejected = explicit && secret.decapsulate(&ciphertext).is_err();
        let name = if rejected { REJECTION } else { ACCEPTANCE };
        let outcome = probe.fixed(name, || secret.decapsulate(&ciphertext));
        assert_eq!(outcome.is_err(), rejected);
        let agrees = outcome.as_ref().is_ok_and(|got| probe.reveal(got.as_bytes()) == valid.shared);
        assert_eq!(agrees, *ciphertext == *valid.ciphertext);
        probe.release(outcome);
    }
}

pub fn borrowed(probe: &mut dyn Probe, set: Algorithm, encoding: &[u8], valid: &Exchange) {
    let decapsulate = |ciphertext: &[u8], shared: &mut [u8]| {
        SecretKeyRef::trusted(set, encoding)?.decapsulate_into(ciphertext, shared)
    };
    let explicit = set.properties().rejects_explicitly;
    let [mut ciphertext, mut shared] = [&valid.ciphertext, &valid.shared].map(|v| probe.place(v));
    for change in CHANGES {
        ciphertext.copy_from_slice(&valid.ciphertext);
        change(&mut ciphertext);
        let rejected = explicit && decapsulate(&ciphertext, &mut shared).is_err();
        let name = if rejected { "rejection in place" } else { "decapsulation in place" };
        shared.fill(0);
        let outcome = probe.fixed(name, || decapsulate(&ciphertext, &mut shared));
        assert_eq!(outcome.is_err(), rejected);
        let agrees = outcome.is_ok() && probe.reveal(&shared) == valid.shared;
        assert_eq!(agrees, *ciphertext == *valid.ciphertext);
    }
}

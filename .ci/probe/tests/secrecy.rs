//! What the oldest allowed dependencies must still keep secret.

use codekem::mceliece::Mceliece6960119pcf;
use codekem::{Kem, KeyFile};

#[test]
fn debug_does_not_print_an_encoded_secret_key() {
    let (_, secret) = Mceliece6960119pcf::from_seed(&[7; 32]).unwrap();
    let (pem, der) = (secret.to_pem().unwrap(), secret.to_der().unwrap());
    let printed = format!("{secret:?} {pem:?} {der:?}");
    assert!(pem.lines().all(|line| !printed.contains(line)), "the PEM was printed");
    assert!(printed.len() < 200, "{} bytes were printed", printed.len());
}

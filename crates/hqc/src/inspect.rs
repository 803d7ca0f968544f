//! What the decoders give, for the project's tests. Re-encryption hides it from every other caller.
//!
//! The results are secret and are not wiped, and a wrong length is a panic.

use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;

use codekem_gf::dispatch;
use codekem_kem::Set;

use crate::decapsulation;
use crate::key_generation::Secrets;
use crate::params::Params;
use crate::stack::with_elements;

fn params_of(set: impl Set) -> &'static Params {
    let params: &dyn Any = set.row().description.params;
    params.downcast_ref().expect("the set is one of HQC's")
}

/// The codeword of a message.
pub fn encode(set: impl Set, message: &[u8]) -> Vec<u8> {
    let Params { size, version, .. } = params_of(set);
    let mut word = vec![0; size.code.word_len()];
    dispatch!(set.backend(), |s| size.code.add_codeword(s, &version.notation, message, &mut word));
    word
}

/// The Reed-Muller decoder's symbol for each block of a word.
pub fn nearest_symbols(set: impl Set, word: &[u8]) -> Vec<u8> {
    let Params { size, version, .. } = params_of(set);
    let symbols =
        dispatch!(set.backend(), |s| size.code.nearest_symbols(s, &version.notation, word));
    symbols[..size.code.symbols()].to_vec()
}

/// The message that both decoders make of a word.
pub fn decode(set: impl Set, word: &[u8]) -> Vec<u8> {
    let Params { size, version, .. } = params_of(set);
    let mut message = vec![0; size.code.message_len()];
    dispatch!(set.backend(), |s| size.code.decode(s, &version.notation, word, &mut message));
    message
}

/// The message that decapsulation finds in a ciphertext, before it encrypts again.
pub fn decrypt(set: impl Set, secret_key: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    let params = params_of(set);
    let mut message = vec![0; params.message_len()];
    with_elements(params.size, set.backend(), |work| {
        dispatch!(set.backend(), |s| {
            let secrets = Secrets::new(s, params, secret_key);
            decapsulation::decrypt(s, params, secrets.y(), ciphertext, work, &mut message)
        })
    });
    message
}

//! Prints checksums of fixed exchanges, which must be the same on every target and back end.
//!
//! It has no test harness and few dependencies, so it builds quickly and runs on bare targets too.
#![cfg_attr(target_os = "none", no_std, no_main)]

#[macro_use]
mod platform;

use core::convert::Infallible;

use codekem::hqc::Hqc1_2026;
use codekem::mceliece::{Encapsulator, Mceliece348864f};
use codekem::rand_core::{TryCryptoRng, TryRng, utils};
use codekem::{Kem, PublicKeyRef, SecretKeyRef};

/// A predictable generator, which is also the checksum of all that is stirred into it.
#[derive(Clone)]
struct Mixer(u64);

impl Mixer {
    const fn next(&mut self) -> u64 {
        self.0 = (self.0 ^ self.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        self.0.rotate_left(32)
    }

    fn stir(&mut self, parts: &[&[u8]]) {
        for &byte in parts.iter().copied().flatten() {
            self.0 = self.next() ^ u64::from(byte);
        }
    }
}

impl TryRng for Mixer {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next() as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.next())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

impl TryCryptoRng for Mixer {}

/// Any bytes of this length encode a public key.
static FLASH: [u8; 261_120] = {
    let (mut key, mut mixer, mut i) = ([0; _], Mixer(1), 0);
    while i < 261_120 {
        (key[i], i) = (mixer.next() as u8, i + 1);
    }
    key
};

fn borrowed_and_streamed() -> u64 {
    let mut mixer = Mixer(2);
    let mut encapsulator = Encapsulator::new(Mceliece348864f, mixer.clone()).unwrap();
    FLASH.chunks(1399).for_each(|chunk| encapsulator.update(chunk).unwrap());
    let borrowed = PublicKeyRef::new(Mceliece348864f, &FLASH).unwrap().encapsulate(&mut mixer);
    assert_eq!(encapsulator.finish().unwrap(), borrowed);

    // McEliece cannot make a key without a heap, so these bytes are none, and it must reject.
    let (not_a_key, substitute) = (&FLASH[..Mceliece348864f::SECRET_KEY_LEN], &mut [0; 32]);
    assert!(SecretKeyRef::new(Mceliece348864f, not_a_key).is_err());
    let secret = SecretKeyRef::trusted(Mceliece348864f, not_a_key).unwrap();
    secret.decapsulate_into(borrowed.0.as_bytes(), substitute).unwrap();
    mixer.stir(&[borrowed.0.as_bytes(), borrowed.1.as_bytes(), substitute]);
    mixer.0
}

fn exchange_in_buffers() -> u64 {
    let mut mixer = Mixer(4);
    let (public, secret) =
        (&mut [0; Hqc1_2026::PUBLIC_KEY_LEN], &mut [0; Hqc1_2026::SECRET_KEY_LEN]);
    Hqc1_2026::generate_into(&mut mixer, public, secret).unwrap();
    let (ciphertext, sent) = PublicKeyRef::new(Hqc1_2026, public).unwrap().encapsulate(&mut mixer);
    let (key, received) = (SecretKeyRef::new(Hqc1_2026, secret).unwrap(), &mut [0; 32]);
    key.decapsulate_into(ciphertext.as_bytes(), received).unwrap();
    assert_eq!(received, sent.as_bytes());
    mixer.stir(&[public, ciphertext.as_bytes(), received]);
    mixer.0
}

#[cfg(feature = "heap")]
fn exchanges(backend: codekem::Backend) -> u64 {
    let mut mixer = Mixer(3);
    for set in [codekem::Algorithm::ALL, codekem::research::ALL].concat() {
        let set = set.on(backend);
        let (public, secret) = set.generate(&mut mixer);
        let (ciphertext, sent) = set.public_key(public.as_bytes()).unwrap().encapsulate(&mut mixer);
        let mut ciphertext = ciphertext.as_bytes().to_vec();
        let imported = set.secret_key(secret.as_bytes()).unwrap();
        assert_eq!(imported.decapsulate(&ciphertext).unwrap(), sent, "{set} on {backend}");
        mixer.stir(&[public.as_bytes(), secret.as_bytes(), &ciphertext, sent.as_bytes()]);

        ciphertext[0] ^= 1;
        if let Ok(substitute) = secret.decapsulate(&ciphertext) {
            mixer.stir(&[substitute.as_bytes()]);
        }
    }
    mixer.0
}

fn main() {
    say!("heapless {:016x} {:016x}", borrowed_and_streamed(), exchange_in_buffers());
    #[cfg(feature = "heap")]
    for backend in codekem::Backend::available() {
        say!("{backend} {:016x}", exchanges(backend));
    }
}

//! The system's generator, and generators that fail.

use std::fmt;

use codekem::mceliece::{Mceliece348864f, PublicKeyRef};
use codekem::rand_core::{TryCryptoRng, TryRng, utils};
use codekem::{Error, Kem, Part};
use codekem_testkit::FastRng;

use crate::common::sets;
use crate::named;

/// Answers so many requests, and fails from then on.
pub struct Failing(pub usize, pub FastRng);

pub fn broken() -> Failing {
    Failing(0, FastRng(0))
}

impl TryRng for Failing {
    type Error = fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), fmt::Error> {
        self.0 = self.0.checked_sub(1).ok_or(fmt::Error)?;
        self.1.fill(bytes);
        Ok(())
    }
}

impl TryCryptoRng for Failing {}

#[test]
fn a_failure_at_any_request_is_an_error_and_writes_no_secret() {
    for set in sets() {
        assert_eq!(set.try_generate(&mut broken()), Err(Error::Random));
        let (public, _) = set.try_generate(&mut FastRng(1)).unwrap();
        let mut ciphertext = vec![0; set.len_of(Part::Ciphertext)];
        let mut shared = vec![7; set.len_of(Part::SharedSecret)];
        let mut requests = 0;
        while let Err(error) = public.encapsulate_into(
            &mut Failing(requests, FastRng(2)),
            &mut ciphertext,
            &mut shared,
        ) {
            assert!(error == Error::Random && shared.iter().all(|&byte| byte == 7), "{set}");
            requests += 1;
        }
        assert!(requests > 0);
        assert_eq!(shared, public.encapsulate(&mut FastRng(2)).1.as_bytes());
        assert_eq!(public.try_encapsulate(&mut broken()), Err(Error::Random));
    }
}

#[test]
fn typed_and_borrowed_keys_report_a_failure() {
    assert_eq!(Mceliece348864f::try_generate(&mut broken()), Err(Error::Random));
    let (public, _) = Mceliece348864f::generate(&mut FastRng(3));
    assert_eq!(public.try_encapsulate(&mut broken()), Err(Error::Random));
    let borrowed = PublicKeyRef::new(Mceliece348864f, public.as_bytes()).unwrap();
    assert_eq!(borrowed.try_encapsulate(&mut broken()), Err(Error::Random));
}

#[test]
fn the_systems_generator_gives_fresh_keys_and_secrets() -> Result<(), Error> {
    let (public, secret) = Mceliece348864f::generate_with_sys_rng()?;
    let (ciphertext, sent) = public.encapsulate_with_sys_rng()?;
    assert_ne!(public, Mceliece348864f::generate_with_sys_rng()?.0);
    assert_ne!(sent, public.encapsulate_with_sys_rng()?.1);
    assert_eq!(secret.decapsulate(&ciphertext)?, sent);

    let set = named("mceliece348864f");
    let (public, secret) = set.generate_with_sys_rng()?;
    let (ciphertext, sent) = public.encapsulate_with_sys_rng()?;
    assert_ne!(public, set.generate_with_sys_rng()?.0);
    assert_ne!(sent, public.encapsulate_with_sys_rng()?.1);
    assert_eq!(secret.decapsulate(ciphertext.as_bytes())?, sent);
    Ok(())
}

#[test]
fn a_stuck_generator_is_an_error_and_not_a_hang() {
    struct Stuck;

    impl TryRng for Stuck {
        type Error = fmt::Error;

        fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
            Ok(0)
        }

        fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
            Ok(0)
        }

        fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), fmt::Error> {
            bytes.fill(0);
            Ok(())
        }
    }

    impl TryCryptoRng for Stuck {}

    let (public, _) = Mceliece348864f::generate(&mut FastRng(1));
    assert_eq!(public.try_encapsulate(&mut Stuck), Err(Error::Random));
}

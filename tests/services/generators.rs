//! The system's generator, and generators that fail.

use codekem::mceliece::{Mceliece348864f, PublicKeyRef};
use codekem::rand_core::TryCryptoRng;
use codekem::{Error, Kem, Part, rng_from_fn};
use codekem_testkit::FastRng;

use crate::common::sets;
use crate::named;

/// Answers so many requests, and fails from then on.
fn failing(mut requests: usize, mut source: FastRng) -> impl TryCryptoRng {
    rng_from_fn(move |bytes| {
        source.fill(bytes);
        requests.checked_sub(1).map(|left| requests = left).ok_or("no entropy")
    })
}

pub fn broken() -> impl TryCryptoRng {
    failing(0, FastRng(0))
}

#[test]
fn a_failure_at_any_request_is_an_error_and_writes_no_secret() {
    for set in sets() {
        assert_eq!(set.try_generate(&mut broken()), Err(Error::Random));
        let (public, _) = set.try_generate(&mut FastRng(1)).unwrap();
        let mut ciphertext = vec![0; set.len_of(Part::Ciphertext)];
        let mut shared = vec![7; set.len_of(Part::SharedSecret)];
        let mut requests = 0;
        while let Err(error) = public.encapsulate_into(
            &mut failing(requests, FastRng(2)),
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
    let (public, _) = Mceliece348864f::generate(&mut FastRng(1));
    assert_eq!(public.try_encapsulate(&mut rng_from_fn(|bytes| bytes.fill(0))), Err(Error::Random));
}

#[test]
fn generators_of_older_rand_give_the_same_bytes_through_the_adapter() -> Result<(), Error> {
    use rand_08::{RngCore as _, SeedableRng as _};
    use rand_09::{RngCore as _, SeedableRng as _};

    // Both versions' standard generator is ChaCha12.
    let mut older = rand_08::rngs::StdRng::from_seed([1; 32]);
    let mut old = rand_09::rngs::StdRng::from_seed([1; 32]);
    let (public, secret) =
        Mceliece348864f::generate(&mut rng_from_fn(|bytes| older.fill_bytes(bytes)));
    assert_eq!(
        Mceliece348864f::generate(&mut rng_from_fn(|bytes| old.fill_bytes(bytes))).0,
        public
    );

    let system = &mut rng_from_fn(|bytes| {
        rand_09::TryRngCore::try_fill_bytes(&mut rand_09::rngs::OsRng, bytes)
    });
    let (ciphertext, sent) = public.try_encapsulate(system)?;
    assert_eq!(secret.decapsulate(&ciphertext)?, sent);
    Ok(())
}

//! Keys by type, and behind the RustCrypto traits, must act as keys by name do.

use codekem::arbitrary::NearValid;
use codekem::mceliece::rustcrypto::kem::{Decapsulator, TryDecapsulate, TryKeyInit};
use codekem::mceliece::rustcrypto::{DecapsulationKey, Sizes};
use codekem::mceliece::{Mceliece348864, Mceliece348864pcf, Mceliece6960119f};
use codekem::research::{drankula::Drankula128, rollo};
use codekem::{Algorithm, Ciphertext, Error, Kem, PublicKey, SecretKey, SharedSecret};
use codekem_fuzz::Input;

use crate::{damaged, explained, pair};

fn algorithm<K: Kem>() -> Algorithm {
    K::default().into()
}

fn secret_key<K: Kem>(input: &mut Input) {
    let (set, slow) = (algorithm::<K>(), input.rarely(64));
    let (public, secret) = pair(set);
    let bytes = damaged(input, secret.as_bytes());
    let (typed, named) = (explained(SecretKey::<K>::from_bytes(&bytes)), set.secret_key(&bytes));
    assert_eq!(typed.as_ref().err(), named.as_ref().err(), "{set}");
    let (Ok(typed), Ok(named)) = (typed, named) else { return };

    let ciphertext = input.any::<NearValid>().sample(|rng| public.encapsulate(rng)).ciphertext;
    let expected = named.decapsulate(&ciphertext);
    let received = Ciphertext::from_bytes(&ciphertext)
        .and_then(|ciphertext| typed.decapsulate(&ciphertext).map_err(Into::<Error>::into));
    assert_eq!(received, expected, "{set}");

    // A refusal leaves the caller's buffer as it was.
    let blank = vec![0; K::SHARED_SECRET_LEN];
    let mut shared = blank.clone();
    assert_eq!(typed.decapsulate_into(&ciphertext, &mut shared).err(), expected.clone().err());
    assert!(shared == expected.as_ref().map_or(&blank[..], |secret| secret.as_bytes()), "{set}");

    if slow {
        let own = PublicKey::from_bytes(public.as_bytes()).unwrap();
        assert_eq!(explained(typed.check_pair(&own)), named.check_pair(public), "{set}");
    }
}

fn untyped((ciphertext, sent): (impl AsRef<[u8]>, SharedSecret)) -> (Vec<u8>, SharedSecret) {
    (ciphertext.as_ref().to_vec(), sent)
}

fn public_key<K: Kem>(input: &mut Input) {
    let (set, rng) = (algorithm::<K>(), input.rng());
    let bytes = damaged(input, pair(set).0.as_bytes());
    let typed = explained(PublicKey::<K>::from_bytes(&bytes))
        .map(|key| untyped(key.encapsulate(&mut rng.clone())));
    let named = set.public_key(&bytes).map(|key| untyped(key.encapsulate(&mut rng.clone())));
    assert_eq!(typed, named, "{set}");
}

/// The traits cannot fail to give a secret key's public key, so import must refuse one with none.
fn traits<K: Sizes>(input: &mut Input)
where
    DecapsulationKey<K>: TryDecapsulate<Kem = K>,
{
    let set = algorithm::<K>();
    let (public, secret) = pair(set);
    let bytes = damaged(input, secret.as_bytes());
    let named = set.secret_key(&bytes).and_then(|key| Ok((key.public_key()?, key)));
    let key = DecapsulationKey::<K>::new_from_slice(&bytes);
    assert_eq!(key.is_ok(), named.is_ok(), "{set}");
    let (Ok(key), Ok((own, named))) = (key, named) else { return };
    assert!(key.encapsulation_key().as_ref().as_bytes() == own.as_bytes(), "{set}");

    let ciphertext = input.any::<NearValid>().sample(|rng| public.encapsulate(rng)).ciphertext;
    let array = ciphertext[..].try_into().ok();
    let received =
        array.and_then(|array| key.try_decapsulate(array).ok()).map(|shared| shared.to_vec());
    let expected = named.decapsulate(&ciphertext).ok().map(|shared| shared.as_bytes().to_vec());
    assert!(received == expected, "{set}");
}

fn keys<K: Kem>(input: &mut Input) {
    if input.rarely(32) { public_key::<K>(input) } else { secret_key::<K>(input) }
}

pub fn any(input: &mut Input) {
    // The traits' import does most of key generation. Size 6960119 alone has padding.
    match input.below(8) {
        0 if input.rarely(16) => traits::<Mceliece348864>(input),
        1 if input.rarely(16) => traits::<Mceliece348864pcf>(input),
        2 if input.rarely(128) => traits::<Mceliece6960119f>(input),
        0 | 3 => keys::<Mceliece348864>(input),
        1 => keys::<Mceliece348864pcf>(input),
        2 => keys::<Mceliece6960119f>(input),
        4 => keys::<rollo::RolloI128_2020>(input),
        5 => keys::<rollo::RolloII128_2019>(input),
        6 => keys::<rollo::RolloIII128_2019>(input),
        _ => keys::<Drankula128>(input),
    }
}

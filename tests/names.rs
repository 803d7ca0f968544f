//! Choosing a set by name, and by type.

use codekem::mceliece::{Mceliece348864, Mceliece6960119f};
use codekem::{Algorithm, Ciphertext, Error, Kem, Part, PublicKey, SecretKey, by_name};
use codekem_testkit::FastRng;

fn refusal(name: &str) -> String {
    name.parse::<Algorithm>().unwrap_err().to_string()
}

#[test]
fn names_parse_in_any_case() {
    assert!(!Algorithm::ALL.is_empty());
    for &set in Algorithm::ALL {
        assert!(set.name().starts_with(set.properties().family));
        assert_eq!(set.to_string().parse(), Ok(set));
        assert_eq!(set.name().to_uppercase().parse(), Ok(set));
    }
}

#[test]
fn an_unknown_name_lists_the_enabled_sets() {
    for name in ["", "kyber", "mceliece348864\n", "ééééé"] {
        let message = refusal(name);
        assert!(message.starts_with(&format!("unknown parameter set {name:?}; ")), "{message}");
        assert!(Algorithm::ALL.iter().all(|set| message.contains(set.name())));
    }
    assert!(refusal(&"x".repeat(1 << 20)).len() < 1000);
}

#[test]
#[cfg(not(feature = "mceliece460896-round2"))]
fn a_disabled_set_names_its_feature() {
    assert!(refusal("McEliece460896-Round2").ends_with("cargo feature `mceliece460896-round2`"));
}

#[test]
#[cfg(not(feature = "codekem-rollo"))]
fn a_scheme_that_is_left_out_names_its_feature() {
    let error = codekem::research::algorithm("rollo-i-128-2020").unwrap_err();
    assert!(error.to_string().ends_with("cargo feature `rollo`"), "{error}");
}

#[test]
fn another_librarys_spelling_gives_ours_and_selects_nothing() {
    let liboqs = refusal("Classic-McEliece-460896f");
    assert!(liboqs.contains("may mean mceliece460896f. That is liboqs's"), "{liboqs}");
    assert!(liboqs.contains("round 3") && liboqs.contains("round 2"));
    assert!(
        refusal("ClassicMcEliece_6688128pcf")
            .ends_with("mceliece6688128pcf. That is Botan's spelling")
    );
    assert!(refusal("Classic-McEliece-1\n").contains("the enabled ones are"));
}

#[test]
#[cfg(feature = "hqc")]
fn names_of_hqc_without_a_year_are_kept_for_the_standard() {
    for (name, ours) in [
        ("hqc-1", "hqc-1-2026"),
        ("HQC-5", "hqc-5-2026"),
        ("hqc-128", "hqc-128-2023"),
        ("HQC-256", "hqc-256-2023"),
        ("hqc192", "hqc-192-2023"),
    ] {
        let message = refusal(name);
        assert!(message.contains(ours) && message.contains("kept for FIPS 207"), "{message}");
    }
}

#[test]
fn values_convert_between_types_and_names() {
    type K = Mceliece348864;
    let (public, secret) = K::generate(&mut FastRng(1));
    let (ciphertext, sent) = public.encapsulate(&mut FastRng(2));
    let named: (by_name::PublicKey, by_name::SecretKey, by_name::Ciphertext) =
        (public.clone().into(), secret.clone().into(), ciphertext.clone().into());
    assert_eq!(named.0.algorithm(), Algorithm::from(Mceliece348864));
    assert_eq!(named.0.as_bytes().as_ptr(), public.as_bytes().as_ptr());
    assert_eq!(named.1.decapsulate(named.2.as_bytes()), Ok(sent));

    let other = Error::OtherSet { expected: Mceliece6960119f::NAME, found: K::NAME };
    assert_eq!(PublicKey::<Mceliece6960119f>::try_from(named.0.clone()), Err(other));
    assert_eq!(named.0.try_into(), Ok(public.clone()));
    assert_eq!(named.1.try_into(), Ok(secret));
    assert_eq!(named.2.try_into(), Ok(ciphertext));

    let bytes = public.as_bytes().to_vec();
    let (place, boxed) = (bytes.as_ptr(), bytes.clone().into_boxed_slice());
    assert_eq!(PublicKey::<K>::try_from(bytes).unwrap().as_bytes().as_ptr(), place);
    assert_eq!(PublicKey::<K>::try_from(boxed), Ok(public));
}

#[test]
fn generic_code_can_box_its_errors() {
    fn agree<K: Kem>() -> Result<bool, Box<dyn std::error::Error + Send + Sync>> {
        let (public, secret) = K::generate(&mut FastRng(1));
        let (ciphertext, sent) = public.encapsulate(&mut FastRng(2));
        let catch = std::panic::catch_unwind(|| secret.decapsulate(&ciphertext));
        Ok(catch.unwrap()? == sent)
    }
    assert!(agree::<Mceliece348864>().unwrap());
}

#[test]
fn no_name_selects_a_research_scheme() {
    for name in ["rollo-i-128-2020", "DRANKULA-128"] {
        assert!(refusal(name).contains("`codekem::research`"));
    }
}

#[test]
#[cfg(all(feature = "rollo", feature = "drankula"))]
fn research_schemes_have_their_own_names() {
    use codekem::research::{ALL, algorithm};

    assert!(!ALL.is_empty());
    for &set in ALL {
        assert_eq!(algorithm(&set.name().to_uppercase()), Ok(set));
        assert!(set.name().parse::<Algorithm>().is_err());
    }
    assert!(algorithm("mceliece348864").unwrap_err().to_string().contains("drankula-256"));
}

#[test]
fn types_and_names_are_the_same_scheme() {
    type K = Mceliece6960119f;
    let set: Algorithm = K::NAME.parse().unwrap();
    assert_eq!(K::PUBLIC_KEY_LEN, set.len_of(Part::PublicKey));

    let (public, secret) = K::generate(&mut FastRng(1));
    let by_name = set.generate(&mut FastRng(1));
    assert_eq!(
        (public.as_bytes(), secret.as_bytes()),
        (by_name.0.as_bytes(), by_name.1.as_bytes())
    );
    assert_eq!(PublicKey::<K>::from_bytes(public.as_bytes()).unwrap(), public);
    assert_eq!(SecretKey::<K>::from_bytes(secret.as_bytes()).unwrap(), secret);
    assert_eq!(K::from_seed(&secret.as_bytes()[..32]).unwrap().1, secret);
    assert_ne!(K::generate(&mut FastRng(2)).1, secret);
    assert_eq!(
        format!("{public:?} {secret:?}"),
        "PublicKey(mceliece6960119f, 1047319 bytes) SecretKey(mceliece6960119f)"
    );

    let (ciphertext, sent) = by_name.0.encapsulate(&mut FastRng(2));
    let Ok(received) = secret.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes()).unwrap());
    assert_eq!(received, sent);

    assert!(matches!(
        PublicKey::<Mceliece348864>::from_bytes(public.as_bytes()),
        Err(Error::Length { .. })
    ));
    assert!(matches!(K::from_seed(&[0; 31]), Err(Error::Length { part: Part::Seed, .. })));
}

#[test]
fn keys_are_small_and_can_be_shared_between_threads() {
    fn size<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() -> usize {
        size_of::<T>()
    }
    assert!(size::<(PublicKey<Mceliece6960119f>, SecretKey<Mceliece6960119f>)>() <= 128);
    assert!(size::<(codekem::by_name::PublicKey, codekem::by_name::SecretKey)>() <= 128);
}

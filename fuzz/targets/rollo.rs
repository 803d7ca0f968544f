//! ROLLO's decapsulation, on syndromes of errors whose rank, support and places are chosen.
//!
//! With e₂ = 0 the syndrome is the error itself, so no public key is needed to build one, and the
//! decoder still meets all of E·F. What it accepts must have rank r and give the hash of its support,
//! and what is spread as widely as a real error must be accepted.
#![no_main]

use codekem::by_name::{PublicKey, SecretKey};
use codekem::research::rollo::{self, pke::Pke};
use codekem::{Algorithm, Error, Part, Set, arbitrary::NearValid};
use codekem_fuzz::rollo::{add, basis, pack, sizes};
use codekem_fuzz::{Cache, Input, family, planted, wide_words};
use codekem_testkit::FastRng;
use sha2::{Digest, Sha512};

/// Takes a syndrome to the hash of the support that the decoder finds.
type Decoder = Box<dyn Fn(&[u8]) -> Result<Vec<u8>, Error> + Sync>;

/// ROLLO-II's KEM accepts only its own errors. Beneath it, a masked message of zeros gives the hash.
fn decryption<K: Pke>(secret: &SecretKey) -> Decoder {
    let backend = secret.algorithm().backend();
    let key = codekem::SecretKey::<K>::from_bytes_on(backend, secret.as_bytes()).unwrap();
    Box::new(move |syndrome| Ok(K::decrypt(&key, &[syndrome, &[0; 64]].concat())?.to_vec()))
}

fn decoder(secret: SecretKey) -> Decoder {
    match secret.algorithm().name() {
        "rollo-ii-128-2019" => decryption::<rollo::RolloII128_2019>(&secret),
        "rollo-ii-128-2020" => decryption::<rollo::RolloII128_2020>(&secret),
        "rollo-ii-192-2019" => decryption::<rollo::RolloII192_2019>(&secret),
        "rollo-ii-192-2020" => decryption::<rollo::RolloII192_2020>(&secret),
        "rollo-ii-256-2019" => decryption::<rollo::RolloII256_2019>(&secret),
        "rollo-ii-256-2020" => decryption::<rollo::RolloII256_2020>(&secret),
        _ => Box::new(move |syndrome| Ok(secret.decapsulate(syndrome)?.as_bytes().to_vec())),
    }
}

fn chosen_error(input: &mut Input, set: Algorithm, decode: &Decoder) {
    let [m, n, r] = sizes(set);
    let len = match input.below(8) {
        0..5 => r,
        5 => r - 1,
        6 => r + 1,
        _ => input.below(2 * r + 1),
    };
    let (support, mut rng) = (wide_words(input, m, len), input.rng());

    // ROLLO-III has two vectors. Only a run of places is used, and one of them may be spoilt.
    let count = n * set.info().ciphertext_rows.count;
    let unused = input.below(2) * input.below(count + 1);
    let mut sum = |_| {
        let selector = rng.word();
        (0..len).filter(|j| selector >> j & 1 == 1).map(|j| support[j]).fold([0; 3], add)
    };
    let mut e = Vec::from_iter((unused..count).map(&mut sum));
    e.resize(count, [0; 3]);
    e.rotate_right(input.place(count));
    let spoilt = input.below(8) == 7;
    if spoilt {
        e[input.place(count)] = wide_words(input, m, 1)[0];
    }

    let (basis, syndrome) = (basis(m, &e), Vec::from_iter(e.chunks(n).flat_map(|e| pack(m, e))));
    let hash = Sha512::digest(pack(m, &basis)).to_vec();
    let mut actual = decode(&syndrome);
    // A decoder that does not count the dimensions of what it finds.
    if planted(|| basis.len() == r - 1) {
        actual = Ok(hash.clone());
    }
    let case = format_args!("{set} on {}, with the support {basis:x?}", set.backend());
    match actual {
        Ok(actual) => assert!(basis.len() == r && actual == hash, "wrongly accepted: {case}"),
        Err(error) => {
            assert_eq!(error, Error::Rejected);
            assert!(basis.len() != r || unused > 0 || spoilt, "wrongly rejected: {case}");
        }
    }
}

/// A real ciphertext, perhaps damaged. ROLLO-I and III may accept damage that stays in the support.
fn near_valid(input: &mut Input, public: &PublicKey, secret: &SecretKey) {
    let (set, sample) =
        (secret.algorithm(), input.any::<NearValid>().sample(|rng| public.encapsulate(rng)));
    let fits = sample.ciphertext.len() == set.len_of(Part::Ciphertext);
    match secret.decapsulate(&sample.ciphertext) {
        Ok(received) if sample.intact => assert_eq!(received, sample.sent, "{set}"),
        Ok(_) => assert!(fits && set.properties().one_time_keys, "{set} accepted damage"),
        Err(Error::Length { .. }) => assert!(!fits),
        Err(Error::Padding { .. } | Error::Rejected) => assert!(fits && !sample.intact, "{set}"),
        Err(other) => panic!("{set}: {other}"),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static KEYS: Cache<(Algorithm, &str, u8), (PublicKey, SecretKey, Decoder)> = Cache::new();

    let input = &mut Input::new(bytes);
    let set = input.pick(family("rollo")).on(input.backend());
    let seed = input.below(4) as u8;
    let (public, secret, decoder) = KEYS.get((set, set.backend().name(), seed), || {
        let (public, secret) = set.generate(&mut FastRng(seed.into()));
        (public, secret.clone(), decoder(secret))
    });
    match input.below(4) {
        0..3 => chosen_error(input, set, decoder),
        _ => near_valid(input, public, secret),
    }
});

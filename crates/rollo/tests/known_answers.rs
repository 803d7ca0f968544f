//! Every enabled set against the designers' outputs, on every back end.

use codekem_rollo::named::Algorithm;
use codekem_rollo::{Backend, Error, FAMILY, SecretKey};
use codekem_testkit::vectors::{Record, records};
use codekem_testkit::{NistRng, digest};

/// The public key, secret key, ciphertext and shared secret that follow from a generator. Imported
/// keys must behave as the generated ones do.
fn run(set: Algorithm, backend: Backend, mut rng: NistRng) -> [Vec<u8>; 4] {
    let set = set.on(backend);
    let (public, secret) = set.generate(&mut rng);
    let (ciphertext, shared) = public.encapsulate(&mut rng.clone());
    let again = set.public_key(public.as_bytes()).unwrap().encapsulate(&mut rng);
    assert_eq!((&ciphertext, &shared), (&again.0, &again.1));
    for key in [secret.clone(), set.secret_key(secret.as_bytes()).unwrap()] {
        assert_eq!(decapsulate(&key, ciphertext.as_bytes()).unwrap(), shared.as_bytes());
    }
    [public.as_bytes(), secret.as_bytes(), ciphertext.as_bytes(), shared.as_bytes()].map(Vec::from)
}

fn decapsulate(secret: &SecretKey<Algorithm>, ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
    let mut shared = vec![0; 64];
    let outcome = secret.decapsulate_into(ciphertext, &mut shared);
    assert_eq!(outcome.is_err(), shared == [0; 64]);
    outcome.map(|()| shared)
}

fn sets() -> impl Iterator<Item = Algorithm> {
    FAMILY.enabled.iter().copied().map(Algorithm::new)
}

fn enabled(name: &str) -> Option<Algorithm> {
    assert!(FAMILY.known.iter().any(|set| set.name == name));
    sets().find(|set| set.name() == name)
}

/// SHA3-256 of the public key, secret key, ciphertext and shared secret of NIST's first five seeds.
const DIGESTS: [(&str, &str); 15] = [
    ("rollo-i-128-2019", "7d7ffa8bd2f277b32fb396046aa21191a8e66d918e621115957dab094fb98db3"),
    ("rollo-i-128-2020", "ca282bce85e2d989ae49446e0e5466e20283513787cfc3733f6fdd2191e12e8f"),
    ("rollo-i-192-2019", "93a425ea8455c9caebbcbb57778ae59d8b4f5cd2daf425227c1c1e38fc18975b"),
    ("rollo-i-192-2020", "65d8aee609a1c6089364ae0bd08688ef558e382b612e122247dda9aaa3fa6e21"),
    ("rollo-i-256-2019", "3a094fba36c7092bf49e0c4a2eb239e2419698f5c832fc25aa034880044b0b64"),
    ("rollo-i-256-2020", "10b8da8d9d2429dc1d0033f6daef8ce6070df0f8ed3351ae5cd700e86dbabd71"),
    ("rollo-ii-128-2019", "9335313465911a07f6feae39d49ffd584312e0becdb86ed737f9d705675ed026"),
    ("rollo-ii-128-2020", "f6410b2e680544d6a3484b95da558a183c0820d94e0518d8ee11f6726da0ccdb"),
    ("rollo-ii-192-2019", "fe5fa4b68137c8db7db98466e46d6644974bb921d0f22f9fa8aa18b2084fa26d"),
    ("rollo-ii-192-2020", "65f150b649869aa7c64bb28e9d5947d24e382f4861252cb20e3bb04bf9c999d6"),
    ("rollo-ii-256-2019", "65d78721b4ab82d8cb8582af4138305525b72b147a9f05542a3131acb5474ded"),
    ("rollo-ii-256-2020", "cb71d7787486399242f42f7e47ae7f91e42573195c1f892a4eeacd0144288ca0"),
    ("rollo-iii-128-2019", "cd04bba6d6287565e8a9e52f0f27d3f96edcfbc2559367efa49e294e698014a0"),
    ("rollo-iii-192-2019", "65cdd3fb03f638a100b160600b2a806c61e2f58a614e3a5c2bc2ea6bc1676a3c"),
    ("rollo-iii-256-2019", "8269c7b1e617a0ed4ca0ba49d22feeb2f4b107947a9d82234a33eae2f02843d3"),
];

#[test]
fn digests_pin_every_set() {
    for (name, expected) in DIGESTS {
        let Some(set) = enabled(name) else { continue };
        for backend in Backend::available() {
            let outputs = (0..5).flat_map(|count| run(set, backend, NistRng::for_count(count)));
            let bytes: Vec<u8> = outputs.flatten().collect();
            assert_eq!(digest(&[&bytes]), expected, "{name} on {backend}");
        }
    }
}

/// Seeds whose last bytes make the sampler draw a second batch, or the decoder need enlargement.
#[test]
fn digests_pin_the_rare_paths() {
    let cases = [
        (
            "rollo-i-192-2020",
            0x21,
            "82fa79f470a0e8ae399c25f3273fb7825e20d6fe079a9f7c66b4dfc7b421df5b",
        ),
        (
            "rollo-i-192-2020",
            0x7c,
            "351f6bc31a7f9839d4aefe589bbec839b4b7f760219f46b3fd17094529b421e3",
        ),
        (
            "rollo-ii-128-2020",
            0xf,
            "596461856ce796e01525d352cafd1f6b68bda9e1553c2df63cbe4807348aecbc",
        ),
        (
            "rollo-ii-128-2020",
            0x27,
            "db5073c649a8da4b42bdebb3b68c7c1b9c1ce49ea6a4bc91cb1c4f4ab225af8b",
        ),
        (
            "rollo-i-192-2019",
            0x13f5,
            "8d377228cc19a33f65c9f981f299d7da40a77c8ab81290e91aece9f0bdd6ab2f",
        ),
        (
            "rollo-iii-192-2019",
            0x144,
            "56c1bc9e472abec6c1882ed957187564d6c8ee8bda9401a9fd94b847c770fa2d",
        ),
    ];
    for (name, last_bytes, expected) in cases {
        let Some(set) = enabled(name) else { continue };
        let seed = [&[0; 40][..], &u64::to_be_bytes(last_bytes)].concat();
        for backend in Backend::available() {
            let bytes = run(set, backend, NistRng::new(&seed)).concat();
            assert_eq!(digest(&[&bytes]), expected, "{name} on {backend}");
        }
    }
}

fn check(set: Algorithm, record: &Record) {
    for backend in Backend::available() {
        let outputs = run(set, backend, NistRng::new(&record.bytes("seed")));
        for (output, field) in outputs.iter().zip(["pk", "sk", "ct", "ss"]) {
            assert!(*output == record.bytes(field), "{field} of {set:?} on {backend}");
        }
    }
}

#[test]
#[ignore = "needs CODEKEM_VECTORS"]
fn known_answers() {
    for set in sets() {
        records(&format!("rollo/{}.rsp", set.name())).iter().for_each(|r| check(set, r));
    }
    for record in records("rollo/edge.rsp") {
        enabled(record.text("set")).inspect(|&set| check(set, &record));
    }
}

#[test]
#[ignore = "needs CODEKEM_VECTORS"]
fn known_rejections() {
    for record in records("rollo/reject.rsp") {
        let Some(set) = enabled(record.text("set")) else { continue };
        for backend in Backend::available() {
            let secret = set.on(backend).secret_key(&record.bytes("sk")).unwrap();
            let error = decapsulate(&secret, &record.bytes("ct")).unwrap_err();
            match record.text("case") {
                "padding bit set" => assert!(matches!(error, Error::Padding { .. })),
                _ => assert_eq!(error, Error::Rejected),
            }
        }
    }
}

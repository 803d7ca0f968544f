//! Times each way of calling Classic McEliece beside the plain one, and prints a table.
//!
//! `cargo bench --features kem,pkcs8,serde --bench interfaces [-- BACKEND]`
//!
//! The interfaces take turns, so that a change in the machine's speed does not bend their ratios.

use std::hint::black_box;
use std::io::{self, Read};
use std::time::{Duration, Instant};

use codekem::mceliece::rustcrypto::kem::{Encapsulate, TryDecapsulate};
use codekem::mceliece::rustcrypto::{DecapsulationKey, EncapsulationKey, Sizes};
use codekem::mceliece::*;
use codekem::{Algorithm, Backend};
use codekem_testkit::FastRng;

type Case<'a> = (&'static str, Box<dyn FnMut() + 'a>);

/// Names some expressions, each of which may use a generator of its own.
macro_rules! cases {
    (|$rng:ident| $($name:literal => $body:expr,)*) => {
        vec![$(($name, {
            let mut state = FastRng(1);
            Box::new(move || {
                let $rng = &mut state;
                let _ = black_box($body);
                black_box($rng);
            }) as Box<dyn FnMut()>
        })),*]
    };
}

/// Each case's median time in µs, and its ratio to the first case's.
fn compare(mut cases: Vec<Case<'_>>) -> Vec<(&'static str, String)> {
    let mut times = vec![Vec::new(); cases.len()];
    for _ in 0..11 {
        for ((_, run), times) in cases.iter_mut().zip(&mut times) {
            run();
            let (start, mut count) = (Instant::now(), 0);
            while start.elapsed() < Duration::from_micros(500) {
                run();
                count += 1;
            }
            times.push(start.elapsed() / count);
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    let median = |i: usize| times[i][5].as_secs_f64() * 1e6;
    let cell = |i| match i {
        0 => format!("**{:.1} µs**", median(0)),
        _ => format!("{:.2}", median(i) / median(0)),
    };
    cases.iter().enumerate().map(|(i, case)| (case.0, cell(i))).collect()
}

fn streamed(set: Algorithm, key: &[u8], chunk: usize, rng: &mut FastRng) -> SharedSecret {
    let mut encapsulator = Encapsulator::new(set, rng).unwrap();
    key.chunks(chunk).for_each(|chunk| encapsulator.update(chunk).unwrap());
    encapsulator.finish().unwrap().1
}

fn column<K>(backend: Backend) -> Vec<(&'static str, String)>
where
    K: Sizes,
    DecapsulationKey<K>: TryDecapsulate<Kem = K>,
{
    let set = K::NAME.parse::<Algorithm>().unwrap().on(backend);
    let (public, secret) = &K::generate_on(backend, &mut FastRng(2));
    let (key, ciphertext) = (public.as_bytes(), &public.encapsulate(&mut FastRng(3)).0);
    let (named, named_secret) = &set.generate(&mut FastRng(2));
    let shifted = &[&[0], key].concat()[1..];
    let for_traits = &EncapsulationKey::from(public.clone());
    let secret_for_traits = &DecapsulationKey::try_from(secret.clone()).unwrap();
    let array = ciphertext.as_bytes().try_into().unwrap();

    let mut rows = compare(cases! { |rng|
        "**Encapsulation**" => public.encapsulate(rng),
        "By name" => named.encapsulate(rng),
        "System's generator" => public.encapsulate_with_sys_rng().unwrap(),
        "Into buffers" => public.encapsulate_into(rng, &mut [0; 240][..K::CIPHERTEXT_LEN], &mut [0; 32]).unwrap(),
        "`kem` traits" => for_traits.encapsulate_with_rng(rng),
        "Borrowed at an odd address, with its check" => PublicKeyRef::new(set, shifted).unwrap().encapsulate(rng),
        "Streamed, 16 KiB chunks" => streamed(set, key, 16384, rng),
        "Streamed, 1,400-byte chunks" => streamed(set, key, 1400, rng),
        "Streamed, 64-byte chunks" => streamed(set, key, 64, rng),
        "`read_key`, copying from memory" => Encapsulator::new(set, &mut *rng).unwrap().read_key(key.chain(io::empty())).unwrap(),
    });
    rows.extend(compare(cases! { |rng|
        "**Decapsulation**" => secret.decapsulate(ciphertext),
        "By name" => named_secret.decapsulate(ciphertext.as_bytes()).unwrap(),
        "Into a buffer" => secret.decapsulate_into(ciphertext.as_bytes(), &mut [0; 32]).unwrap(),
        "`kem` traits" => secret_for_traits.try_decapsulate(array).unwrap(),
        "Importing the key each time" => set.secret_key(secret.as_bytes()).unwrap().decapsulate(ciphertext.as_bytes()).unwrap(),
    }));
    // The rest does not choose a back end.
    if backend == Backend::best() {
        rows.extend(management(public, secret));
    }
    rows
}

fn management<K: Sizes>(
    public: &PublicKey<K>,
    secret: &SecretKey<K>,
) -> Vec<(&'static str, String)> {
    use codekem::mceliece::rustcrypto::kem::Generate;

    let (mut pk, mut sk) = (public.as_bytes().to_vec(), secret.as_bytes().to_vec());
    let mut rows = compare(cases! { |rng|
        "**Key generation**" => <K as Kem>::generate(&mut FastRng(2)),
        "Into buffers" => K::generate_into(&mut FastRng(2), &mut pk, &mut sk).unwrap(),
        "`kem` traits" => DecapsulationKey::<K>::generate_from_rng(&mut FastRng(2)),
        "`check_pair`" => secret.check_pair(public).unwrap(),
        "Importing a `DecapsulationKey`" => DecapsulationKey::try_from(secret.clone()).unwrap(),
    });
    let (Ok(der), Ok(pem)) = (&public.to_der(), &public.to_pem()) else { return rows };
    let json = &serde_json::to_string(public).unwrap();
    let mut cbor = Vec::new();
    ciborium::into_writer(public, &mut cbor).unwrap();
    rows.extend(compare(cases! { |rng|
        "**Public key from bytes**" => PublicKey::<K>::from_bytes(public.as_bytes()).unwrap(),
        "From DER" => PublicKey::<K>::from_der(der).unwrap(),
        "From PEM" => PublicKey::<K>::from_pem(pem).unwrap(),
        "From CBOR" => ciborium::from_reader::<PublicKey<K>, _>(&cbor[..]).unwrap(),
        "From JSON" => serde_json::from_str::<PublicKey<K>>(json).unwrap(),
        "To DER" => public.to_der().unwrap(),
        "To PEM" => public.to_pem().unwrap(),
        "To JSON" => serde_json::to_string(public).unwrap(),
    }));
    rows
}

fn main() {
    let name = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let backend = Backend::available().find(|b| name.as_ref().is_none_or(|name| name == b.name()));
    let backend = backend.expect("this processor lacks that back end");
    let columns = [
        column::<Mceliece348864f>(backend),
        column::<Mceliece460896f>(backend),
        column::<Mceliece6688128f>(backend),
        column::<Mceliece6960119f>(backend),
        column::<Mceliece8192128f>(backend),
    ];
    println!("| `{backend}` | 348864f | 460896f | 6688128f | 6960119f | 8192128f |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (i, (name, _)) in columns[1].iter().enumerate() {
        let cells = columns.each_ref().map(|column| column.get(i).map_or("", |row| &row.1));
        println!("| {name} | {} |", cells.join(" | "));
    }
}

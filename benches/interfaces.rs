//! Times each way of calling a scheme beside the plain one, and prints a table.
//!
//! `cargo bench --features kem,pkcs8,serde --bench interfaces [-- BACKEND]`
//!
//! The interfaces take turns, so that a change in the machine's speed does not bend their ratios.

use std::hint::black_box;
use std::io::{self, Read};
use std::time::{Duration, Instant};

use codekem::hqc::{Hqc1_2026, Hqc5_2026};
use codekem::mceliece::rustcrypto::kem::{self, Encapsulate, TryDecapsulate};
use codekem::mceliece::{Encapsulator, Mceliece348864f, Mceliece8192128f};
use codekem::{
    Algorithm, Backend, Kem, KeyFile, PublicKey, PublicKeyRef, SecretKey, SecretKeyRef,
    SharedSecret, rng_from_fn,
};
use codekem_testkit::FastRng;

type Case<'a> = (&'static str, Box<dyn FnMut() + 'a>);
/// Each row's name, with that of its bold row, and its cell.
type Column = Vec<([&'static str; 2], String)>;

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

/// The first case's median time in µs, and each other's ratio to it.
fn compare(mut cases: Vec<Case<'_>>) -> Column {
    let mut times = vec![Vec::new(); cases.len()];
    for _ in 0..21 {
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
    let median = |i: usize| times[i][10].as_secs_f64() * 1e6;
    let cell = |i| match (i, median(i) / median(0)) {
        (0, _) => format!("**{:.1} µs**", median(0)),
        (_, ratio @ 10.0..) => format!("{ratio:.0}"),
        (_, ratio) => format!("{ratio:.2}"),
    };
    cases.iter().enumerate().map(|(i, case)| ([case.0, cases[0].0], cell(i))).collect()
}

fn streamed(set: Algorithm, key: &[u8], chunk: usize, rng: &mut FastRng) -> SharedSecret {
    let mut encapsulator = Encapsulator::new(set, rng).unwrap();
    key.chunks(chunk).for_each(|chunk| encapsulator.update(chunk).unwrap());
    encapsulator.finish().unwrap().1
}

fn column<K>(backend: Backend) -> (&'static str, Column)
where
    K: Kem + kem::Kem,
    K::EncapsulationKey: From<PublicKey<K>>,
    K::DecapsulationKey: TryFrom<SecretKey<K>, Error = codekem::Error>,
{
    let set = K::NAME.parse::<Algorithm>().unwrap().on(backend);
    let (public, secret) = &K::generate_on(backend, &mut FastRng(2));
    let (key, ciphertext) = (public.as_bytes(), &public.encapsulate(&mut FastRng(3)).0);
    let (named, named_secret) = &set.generate(&mut FastRng(2));
    let shifted = &[&[0], key].concat()[1..];
    let for_traits = &K::EncapsulationKey::from(public.clone());
    let secret_for_traits = &K::DecapsulationKey::try_from(secret.clone()).unwrap();
    let (sk, ct) = (secret.as_bytes(), ciphertext.as_bytes());
    let (array, mut buffer) = (ct.try_into().unwrap(), ct.to_vec());

    let mut encapsulation = cases! { |rng|
        "**Encapsulation**" => public.encapsulate(rng),
        "By name" => named.encapsulate(rng),
        "System's generator" => public.encapsulate_with_sys_rng().unwrap(),
        "`rng_from_fn`" => public.encapsulate(&mut rng_from_fn(|bytes| rng.fill(bytes))),
        "Into buffers" => public.encapsulate_into(rng, &mut buffer, &mut [0; 32]).unwrap(),
        "`kem` traits" => for_traits.encapsulate_with_rng(rng),
        "`PublicKeyRef`, at an odd address" => PublicKeyRef::new(set, shifted).unwrap().encapsulate(rng),
    };
    if Encapsulator::new(set, FastRng(1)).is_ok() {
        encapsulation.extend(cases! { |rng|
            "Streamed, 16 KiB chunks" => streamed(set, key, 16384, rng),
            "Streamed, 1,400-byte chunks" => streamed(set, key, 1400, rng),
            "`read_key`, from memory" => Encapsulator::new(set, &mut *rng).unwrap().read_key(key.chain(io::empty())).unwrap(),
        });
    }
    let mut rows = compare(encapsulation);
    rows.extend(compare(cases! { |rng|
        "**Decapsulation**" => secret.decapsulate(ciphertext).ok(),
        "By name" => named_secret.decapsulate(ct).unwrap(),
        "Into a buffer" => secret.decapsulate_into(ct, &mut [0; 32]).unwrap(),
        "`kem` traits" => secret_for_traits.try_decapsulate(array).unwrap(),
        "`SecretKeyRef::trusted`" => SecretKeyRef::trusted(set, sk).unwrap().decapsulate_into(ct, &mut [0; 32]).unwrap(),
        "`SecretKeyRef::new`" => SecretKeyRef::new(set, sk).unwrap().decapsulate_into(ct, &mut [0; 32]).unwrap(),
    }));
    // The rest does not choose a back end.
    if backend == Backend::best() {
        rows.extend(management(public, secret));
    }
    (K::NAME, rows)
}

fn management<K: Kem>(public: &PublicKey<K>, secret: &SecretKey<K>) -> Column {
    let (mut pk, mut sk) = (public.as_bytes().to_vec(), secret.as_bytes().to_vec());
    let mut rows = compare(cases! { |rng|
        "**Key generation**" => K::generate(&mut FastRng(2)),
        "Into buffers" => K::generate_into(&mut FastRng(2), &mut pk, &mut sk).unwrap(),
        "Importing the secret key" => SecretKey::<K>::from_bytes(secret.as_bytes()).unwrap(),
        "`check_pair`" => secret.check_pair(public).unwrap(),
    });

    let json = &serde_json::to_string(public).unwrap();
    let (der, pem) = (public.to_der(), public.to_pem());
    let mut import = cases! { |rng|
        "**Public key from bytes**" => PublicKey::<K>::from_bytes(public.as_bytes()).unwrap(),
        "Copying to a `Vec`" => public.as_bytes().to_vec(),
        "The same, and handing it over" => PublicKey::<K>::try_from(public.as_bytes().to_vec()).unwrap(),
        "From JSON" => serde_json::from_str::<PublicKey<K>>(json).unwrap(),
    };
    if let (Ok(der), Ok(pem)) = (&der, &pem) {
        import.extend(cases! { |rng|
            "From DER" => PublicKey::<K>::from_der(der).unwrap(),
            "From PEM" => PublicKey::<K>::from_pem(pem).unwrap(),
        });
    }
    rows.extend(compare(import));
    rows
}

fn main() {
    let name = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let backend = Backend::available().find(|b| name.as_ref().is_none_or(|name| name == b.name()));
    let backend = backend.expect("this processor lacks that back end");
    let columns = [
        column::<Hqc1_2026>(backend),
        column::<Hqc5_2026>(backend),
        column::<Mceliece348864f>(backend),
        column::<Mceliece8192128f>(backend),
    ];
    println!("| `{backend}` | {} |", columns.each_ref().map(|column| column.0).join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len()));
    for (row, _) in &columns[3].1 {
        let cells = columns.each_ref().map(|(_, column)| {
            column.iter().find(|cell| cell.0 == *row).map_or("", |cell| &cell.1)
        });
        println!("| {} | {} |", row[0], cells.join(" | "));
    }
}

//! Checks and times every side on the set that classic-mceliece-rust was built for.
//!
//! Each line of output is an operation, a side and microseconds, separated by tabs.

use std::hint::black_box;
use std::time::{Duration, Instant};

use codekem::Backend;
use codekem_gf::{Buffer, Register, Simd, dispatch, kernel};
use codekem_peers::sides::{self, discard, outputs};
use codekem_peers::{differential, on_large_stack};
use codekem_testkit::FastRng;
use ml_kem::MlKem768;
use ml_kem::kem::{Decapsulate, Encapsulate, Kem};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

const ROUNDS: u64 = 15;
const TURN: Duration = Duration::from_millis(3);

type Entrant<'a> = (&'static str, Box<dyn Fn(&mut FastRng) + 'a>);

fn entrant<'a, T>(name: &'static str, run: impl Fn(&mut FastRng) -> T + 'a) -> Entrant<'a> {
    (name, Box::new(move |rng| drop(black_box(run(rng)))))
}

/// Gives the entrants turns, with the same seed in each round, and prints the `summary` of each
/// one's times.
fn race(
    operation: &str,
    entrants: &[Entrant],
    turn: fn(&Entrant, &mut FastRng) -> Duration,
    summary: fn(Vec<Duration>) -> Duration,
) {
    let mut times = vec![Vec::new(); entrants.len()];
    for round in 0..ROUNDS {
        for (entrant, times) in entrants.iter().zip(&mut times) {
            times.push(turn(entrant, &mut FastRng(round)));
        }
    }
    for ((name, _), times) in entrants.iter().zip(times) {
        println!("{operation}\t{name}\t{}", summary(times).as_secs_f64() * 1e6);
    }
}

fn once((_, run): &Entrant, rng: &mut FastRng) -> Duration {
    let start = Instant::now();
    run(rng);
    start.elapsed()
}

/// The mean over a few milliseconds, once the caches are warm.
fn repeatedly(entrant: &Entrant, rng: &mut FastRng) -> Duration {
    let first = once(entrant, rng);
    if first > TURN {
        return first;
    }
    let count = (TURN.as_nanos() / once(entrant, rng).as_nanos()).max(1) as u32;
    let start = Instant::now();
    (0..count).for_each(|_| entrant.1(rng));
    start.elapsed() / count
}

fn mean(times: Vec<Duration>) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// The least that encapsulation can do: read an aligned key once, and hash `hashed` once.
fn floor<S: Simd>(s: S, key: &[u8], hashed: &[u8]) -> (u64, [u8; 32]) {
    let sum = kernel!(s, {
        let mut sums = [s.zero(); 4];
        for block in key.chunks_exact(4 * S::BYTES) {
            (0..4).for_each(|i| sums[i] ^= s.load(&block[i * S::BYTES..]));
        }
        (sums[0] ^ sums[1] ^ sums[2] ^ sums[3]).xor_words()
    });
    let mut hash = [0; 32];
    Shake256::default().chain(hashed).finalize_xof().read(&mut hash);
    (sum, hash)
}

fn measure() {
    let set = classic_mceliece_rust::CRYPTO_PRIMITIVE;
    let sides = &sides::all(set);
    differential::check(set, sides);

    let (public, secret) = &outputs(&sides[0].generate, 1);
    let (ciphertext, _) = &outputs(&(sides[0].load_public)(public), 2);
    let (kyber_secret, kyber_public) = &MlKem768::generate_keypair_from_rng(&mut FastRng(1));
    let (kyber_ciphertext, _) = &kyber_public.encapsulate_with_rng(&mut FastRng(2));

    // Plain sets need a varying number of attempts, so key generation is a mean over the seeds.
    let mut entrants: Vec<_> = sides
        .iter()
        .map(|side| entrant(side.name, |rng| (side.generate)(rng, &mut discard)))
        .collect();
    race("generate", &entrants, once, mean);
    race(
        "generate",
        &[entrant("ml-kem-768", MlKem768::generate_keypair_from_rng)],
        repeatedly,
        median,
    );

    entrants.clear();
    for side in sides {
        let encapsulate = (side.load_public)(public);
        entrants.push(entrant(side.name, move |rng| encapsulate(rng, &mut discard)));
    }
    let n: usize = set["mceliece".len()..][..4].parse().expect("a name starts with n");
    let (aligned, hashed) = (Buffer::from(&public[..]), vec![0; 1 + n / 8 + ciphertext.len()]);
    entrants.push(entrant("floor", move |_| {
        dispatch!(Backend::best(), |s| floor(s, black_box(&aligned), &hashed))
    }));
    entrants.push(entrant("ml-kem-768", |rng| kyber_public.encapsulate_with_rng(rng)));
    race("encapsulate", &entrants, repeatedly, median);

    entrants.clear();
    for side in sides {
        let decapsulate = (side.load_secret)(secret);
        entrants.push(entrant(side.name, move |_| decapsulate(ciphertext)));
    }
    entrants.push(entrant("ml-kem-768", |_| kyber_secret.decapsulate(kyber_ciphertext)));
    race("decapsulate", &entrants, repeatedly, median);

    entrants = sides
        .iter()
        .map(|side| entrant(side.name, |_| side.import_and_decapsulate(secret, ciphertext)))
        .collect();
    race("import+decapsulate", &entrants, repeatedly, median);
}

fn main() {
    on_large_stack(measure);
}

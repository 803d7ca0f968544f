//! A bounded soak, which takes minutes: see docs/fuzzing.md.
//!
//! Each check first meets a planted fault, which it must catch.

mod common;

use std::thread;
use std::time::Instant;

use codekem::by_name::{PublicKey, SecretKey};
use codekem::{Algorithm, Backend};
use codekem_testkit::FastRng;
use codekem_testkit::heap::{Metered, peak_during};

#[global_allocator]
static HEAP: Metered = Metered;

const ROUND_TRIPS: usize = 1_000_000;
const KEY_PAIRS: usize = 1_000;
const THREADS: usize = 4;
/// The round trips in which a thread learns how much heap it needs.
const WARM_UP: usize = 100;

#[derive(Debug, PartialEq)]
enum Failure {
    Mismatches(usize),
    HeapGrew { from: usize, to: usize },
    BackendsDiffer,
}

fn round_trip(public: &PublicKey, secret: &SecretKey, rng: &mut FastRng) -> bool {
    let (ciphertext, sent) = public.encapsulate(rng);
    secret.decapsulate(ciphertext.as_bytes()) == Ok(sent)
}

/// Runs `trip` on several threads, `total` times in all. Returns the most heap that a thread held,
/// which must be no more than it held in its first few trips.
fn load(total: usize, trip: impl Fn(&mut FastRng) -> bool + Sync) -> Result<usize, Failure> {
    let work = |thread: usize| {
        let (rng, mut mismatches) = (&mut FastRng(thread as u64), 0);
        let [from, to] = [WARM_UP, total / THREADS - WARM_UP]
            .map(|count| peak_during(|| mismatches += (0..count).filter(|_| !trip(rng)).count()));
        match mismatches {
            0 if to > from => Err(Failure::HeapGrew { from, to }),
            0 => Ok(from),
            _ => Err(Failure::Mismatches(mismatches)),
        }
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..THREADS).map(|i| scope.spawn(move || work(i))));
        threads.into_iter().try_fold(0, |most, thread| Ok(most.max(thread.join().unwrap()?)))
    })
}

/// Two back ends must make the same pair from one seed, and each must decapsulate for the other.
fn key_pair(sets: [Algorithm; 2], seed: u64) -> Result<(), Failure> {
    let [a, b] = sets.map(|set| set.generate(&mut FastRng(seed)));
    if (a.0.as_bytes(), a.1.as_bytes()) != (b.0.as_bytes(), b.1.as_bytes()) {
        return Err(Failure::BackendsDiffer);
    }
    let rng = &mut FastRng(!seed);
    let agree = round_trip(&a.0, &b.1, rng) && round_trip(&b.0, &a.1, rng);
    agree.then_some(()).ok_or(Failure::Mismatches(1))
}

fn planted_faults_are_caught() {
    assert!(matches!(load(40_000, |rng| rng.below(1000) > 0), Err(Failure::Mismatches(_))));
    let leak = |rng: &mut FastRng| *std::hint::black_box(Box::leak(Box::new(rng.word()))) != 0;
    assert!(matches!(load(1000, leak), Err(Failure::HeapGrew { .. })));
    let pair = |names: [&str; 2]| key_pair(names.map(|name| name.parse().unwrap()), 0);
    assert_eq!(pair(["mceliece348864f", "mceliece348864f-round2"]), Err(Failure::BackendsDiffer));
    assert_eq!(pair(["mceliece348864f", "mceliece348864pcf"]), Err(Failure::Mismatches(1)));
}

fn main() {
    planted_faults_are_caught();

    // Each family's smallest set whose keys may serve many ciphertexts.
    let reusable =
        |sizes: Vec<Algorithm>| sizes.into_iter().find(|set| !set.properties().one_time_keys);
    for set in common::sizes_by_family().into_iter().filter_map(reusable) {
        let (start, (public, secret)) = (Instant::now(), set.generate(&mut FastRng(1)));
        // Clones share one copy of a key, so the threads also contend for its count.
        let heap = load(ROUND_TRIPS, |rng| round_trip(&public.clone(), &secret.clone(), rng))
            .unwrap_or_else(|failure| panic!("{set}: {failure:?}"));
        println!(
            "{set} on {}: {ROUND_TRIPS} round trips on {THREADS} threads, no mismatch, \
             at most {heap} bytes of heap each, {:.0?}",
            set.backend(),
            start.elapsed()
        );
    }

    let (start, sets) = (Instant::now(), Vec::from_iter(common::sets()));
    let others = Vec::from_iter(Backend::available().skip(1));
    assert!(!others.is_empty(), "comparing needs two back ends, and this processor has one");
    for i in 0..KEY_PAIRS {
        let (set, other) = (sets[i % sets.len()], others[i / sets.len() % others.len()]);
        assert_eq!(key_pair([set, set.on(other)], i as u64), Ok(()), "{set} on {other}, seed {i}");
    }
    println!(
        "{KEY_PAIRS} key pairs of {} sets: {} agrees with {others:?}, {:.0?}",
        sets.len(),
        Backend::best(),
        start.elapsed()
    );
}

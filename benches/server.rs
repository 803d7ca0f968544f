//! What a server does that a tight loop on one key does not show.
//!
//! It runs the smallest and the largest size of each family that may protect data.

#[path = "../tests/common/mod.rs"]
mod common;

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use codekem::Algorithm;
use codekem_testkit::FastRng;
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

/// Enough that neither the secret keys nor the public keys stay in any cache.
const KEYS: usize = 1000;

/// How long it takes when `threads` threads share `calls` calls.
fn shared_by(threads: u64, calls: u64, operation: impl Fn(&mut FastRng) + Sync) -> Duration {
    let start = Instant::now();
    std::thread::scope(|scope| {
        for thread in 0..threads {
            let (operation, mut rng) = (&operation, FastRng(thread));
            scope.spawn(move || (0..calls.div_ceil(threads)).for_each(|_| operation(&mut rng)));
        }
    });
    start.elapsed()
}

fn server(criterion: &mut Criterion) {
    let ends = |sizes: Vec<Algorithm>| [sizes[0], sizes[sizes.len() - 1]];
    let mut sets = Vec::from_iter(common::sizes_by_family().into_iter().flat_map(ends));
    sets.dedup();
    for set in sets.into_iter().filter(|set| Algorithm::ALL.contains(set)) {
        let mut group = criterion.benchmark_group(set.name());
        let client = |seed| {
            let rng = &mut FastRng(seed as u64);
            let (public, secret) = set.generate(rng);
            (public.encapsulate(rng).0, public, secret)
        };

        let clients = LazyCell::new(|| (0..KEYS).map(client).collect::<Vec<_>>());
        group.bench_function("encapsulate/1000 keys", |b| {
            let (mut turns, rng) = (clients.iter().cycle(), &mut FastRng(0));
            b.iter(|| turns.next().map(|(_, public, _)| public.encapsulate(rng)));
        });
        group.bench_function("decapsulate/1000 keys", |b| {
            let mut turns = clients.iter().cycle();
            b.iter(|| {
                turns
                    .next()
                    .map(|(ciphertext, _, secret)| secret.decapsulate(ciphertext.as_bytes()))
            });
        });
        drop(clients);

        let (ciphertext, public, secret) = client(0);
        for threads in [1, 2] {
            group.bench_function(format!("encapsulate/{threads} threads"), |b| {
                b.iter_custom(|calls| {
                    shared_by(threads, calls, |rng| drop(black_box(public.encapsulate(rng))))
                });
            });
            group.bench_function(format!("decapsulate/{threads} threads"), |b| {
                let decapsulate =
                    |_: &mut _| drop(black_box(secret.decapsulate(ciphertext.as_bytes())));
                b.iter_custom(|calls| shared_by(threads, calls, decapsulate));
            });
        }
        group.bench_function("drop/secret", |b| {
            b.iter_batched(|| set.secret_key(secret.as_bytes()), drop, BatchSize::PerIteration);
        });
        group.bench_function("drop/public", |b| {
            b.iter_batched(|| set.public_key(public.as_bytes()), drop, BatchSize::PerIteration);
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    targets = server
}
criterion_main!(benches);

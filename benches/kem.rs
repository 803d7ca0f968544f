//! Every enabled set and operation on every back end, as `set/operation/back end`.
//!
//! `cargo bench --bench kem -- 'mceliece6960119f/'` runs one set.

#[path = "../tests/common/mod.rs"]
mod common;

use std::cell::LazyCell;
use std::time::Duration;

use codekem::{Part, PublicKeyRef, SecretKeyRef};
use codekem_testkit::FastRng;
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

fn operations(criterion: &mut Criterion) {
    for set in common::sets_on_backends() {
        let mut group = criterion.benchmark_group(set.name());
        let id = |operation| BenchmarkId::new(operation, set.backend());
        let rng = &mut FastRng(1);
        // Sets that the filter leaves out cost nothing.
        let keys = LazyCell::new(|| {
            let (public, secret) = set.generate(&mut FastRng(2));
            (public.encapsulate(&mut FastRng(3)).0, public, secret)
        });

        group.bench_function(id("generate"), |b| b.iter(|| set.generate(rng)));
        group.bench_function(id("encapsulate"), |b| {
            let (_, public, _) = &*keys;
            b.iter(|| public.encapsulate(rng));
        });
        group.bench_function(id("decapsulate"), |b| {
            let (ciphertext, _, secret) = &*keys;
            b.iter(|| secret.decapsulate(ciphertext.as_bytes()).unwrap());
        });
        group.bench_function(id("import-public"), |b| {
            let (_, public, _) = &*keys;
            b.iter(|| set.public_key(public.as_bytes()).unwrap());
        });
        group.bench_function(id("import-secret"), |b| {
            let (_, _, secret) = &*keys;
            b.iter(|| set.secret_key(secret.as_bytes()).unwrap());
        });
        group.bench_function(id("rebuild-public"), |b| {
            let (_, _, secret) = &*keys;
            b.iter(|| secret.public_key().unwrap());
        });
        if !set.properties().borrows_keys {
            continue;
        }

        // These start from a key's bytes each time.
        let mut shared = vec![0; set.len_of(Part::SharedSecret)];
        group.bench_function(id("encapsulate-borrowed"), |b| {
            let (public, mut ciphertext) = (keys.1.as_bytes(), keys.0.as_bytes().to_vec());
            b.iter(|| {
                let key = PublicKeyRef::new(set, public).unwrap();
                key.encapsulate_into(rng, &mut ciphertext, &mut shared).unwrap();
            });
        });
        group.bench_function(id("decapsulate-trusted"), |b| {
            let (ciphertext, _, secret) = &*keys;
            b.iter(|| {
                let key = SecretKeyRef::trusted(set, secret.as_bytes()).unwrap();
                key.decapsulate_into(ciphertext.as_bytes(), &mut shared).unwrap();
            });
        });
        group.bench_function(id("check-secret"), |b| {
            let (_, _, secret) = &*keys;
            b.iter(|| SecretKeyRef::new(set, secret.as_bytes()).unwrap());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    targets = operations
}
criterion_main!(benches);

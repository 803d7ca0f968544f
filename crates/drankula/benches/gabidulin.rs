//! The Gabidulin module at the sizes of the three DRANKULA sets, with errors of full radius.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;

use codekem_drankula::Backend;
use codekem_drankula::gabidulin::{Code, Polynomial};
use codekem_testkit::FastRng;
use common::{add, elements, word_of_rank};
use criterion::{Criterion, criterion_group, criterion_main};

fn size<const M: usize, const N: usize, const K: usize>(criterion: &mut Criterion) {
    let rng = &mut FastRng(1);
    let generators = word_of_rank::<M>(rng, N, N);
    let code = Code::new(&generators, K).unwrap();
    let message = elements(rng, K);
    let word = add(&code.encode(&message).unwrap(), &word_of_rank(rng, N, code.radius()));
    assert_eq!(code.decode_vartime(&word).unwrap(), message);

    let mut group = criterion.benchmark_group(format!("gabidulin-{M}-{N}-{K}"));
    for backend in Backend::available() {
        let code = code.clone().on(backend);
        group.bench_function(format!("decode/{backend}"), |bencher| {
            bencher.iter(|| code.decode_vartime(black_box(&word)))
        });
    }
    group.bench_function("new", |bencher| bencher.iter(|| Code::new(black_box(&generators), K)));
    group.bench_function("encode", |bencher| bencher.iter(|| code.encode(black_box(&message))));
    group.bench_function("interpolate", |bencher| {
        bencher.iter(|| Polynomial::interpolate_vartime(black_box(&generators), &word))
    });
}

criterion_group!(benches, size::<64, 63, 31>, size::<96, 71, 35>, size::<96, 96, 48>);
criterion_main!(benches);

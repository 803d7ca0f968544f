//! Every method on the parameters of Strenzke's Tables 1 and 2, of Classic McEliece, and of a small
//! and a large code. The polynomials have t distinct roots among the first n Gray-code words.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;

use codekem_rootfind::{Backend, Finder, Gf, Method, gray_code};
use codekem_testkit::FastRng;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// Enough polynomials that the branch predictor cannot learn them.
const POLYNOMIALS: usize = 512;

fn case<const P: u32>(c: &mut Criterion, table: &str, n: usize, t: usize, extra: &[&str]) {
    let (mut support, mut rng): (Vec<Gf<P>>, _) = (gray_code().take(n).collect(), FastRng(1));
    let polynomials = [(); POLYNOMIALS].map(|()| {
        (0..t).for_each(|i| support.swap(i, i + rng.below(n - i)));
        common::with_roots(&[Gf::ONE], &support[..t])
    });

    let mut group = c.benchmark_group(format!("{table}/m={},n={n},t={t}", Gf::<P>::DEGREE));
    group.sampling_mode(SamplingMode::Flat);
    let mut time = |name: String, finder: Finder<P>| {
        assert_eq!(finder.roots(&polynomials[0]).unwrap().len(), t);
        let mut inputs = polynomials.iter().cycle();
        group.bench_function(name, |b| b.iter(|| finder.roots(black_box(inputs.next().unwrap()))));
    };
    let extra = extra.iter().map(|name| name.parse().unwrap());
    for method in Method::ALL.iter().copied().chain(extra) {
        let finder = Finder::new(method).with_support(support.iter().copied());
        if method.constant_time().is_some() {
            for backend in Backend::available() {
                time(format!("{method}/{backend}"), finder.clone().with_backend(backend));
            }
        } else {
            time(method.to_string(), finder);
        }
    }
}

fn roots(c: &mut Criterion) {
    let papers_hybrids = ["dcmp-div-vartime(1,19)", "dcmp-div-btz2-vartime(1,19)"];
    case::<0x1009>(c, "table-1", 2960, 56, &papers_hybrids);
    case::<0x201b>(c, "table-1", 6624, 115, &["dcmp-div-vartime(3,19)"]);
    case::<0x1009>(c, "table-2", 4096, 21, &[]);
    case::<0x201b>(c, "table-2", 8192, 18, &[]);
    case::<0x1009>(c, "mceliece", 3488, 64, &[]);
    case::<0x201b>(c, "mceliece", 8192, 128, &[]);
    case::<0x11d>(c, "small", 256, 4, &[]);
    case::<0x1002d>(c, "large", 65536, 200, &[]);
}

criterion_group!(benches, roots);
criterion_main!(benches);

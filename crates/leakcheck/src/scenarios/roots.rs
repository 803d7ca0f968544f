//! Root finders, on secret polynomials.

use codekem::Backend;
use codekem::rootfind::{Finder, Gf, Method, gray_code};
use codekem_gf::ct::classify;

use crate::generator::Generator;
use crate::probe::{Path, Probe};

/// Fields of one block and of several, and polynomials up to several times as long as their field.
pub fn constant_time(probe: &mut dyn Probe, backend: Backend, seed: u64) {
    for &method in Method::ALL.iter().filter(|method| method.constant_time().is_some()) {
        find::<0x25>(probe, method, backend, seed, &[2, 129]);
        find::<0x11d>(probe, method, backend, seed, &[17, 700]);
        find::<0x1009>(probe, method, backend, seed, &[2, 65]);
        find::<0x201b>(probe, method, backend, seed, &[129]);
        find::<0x1002d>(probe, method, backend, seed, &[6]);
    }
}

/// Finds the roots of polynomials with these numbers of coefficients.
pub fn find<const P: u32>(
    probe: &mut dyn Probe,
    method: Method,
    backend: Backend,
    seed: u64,
    lengths: &[usize],
) {
    let support = gray_code().take(Gf::<P>::ORDER * 3 / 4);
    let outside = gray_code().nth(Gf::<P>::ORDER - 1).expect("it lists the whole field");
    let finder = probe.run("making a finder", Path::Untraced, || {
        Finder::<P>::new(method).with_backend(backend).with_support(support)
    });
    for &len in lengths {
        let name = format!("{method}, modulus {P:#x}, {len} coefficients").leak();
        let bytes = Generator::new(seed).bytes(2 * len);
        let random = bytes.as_chunks().0.iter().map(|&pair| Gf::truncate(u16::from_le_bytes(pair)));
        let mut sigma = probe.place(&random.collect::<Vec<_>>());
        // The zero polynomial comes second: it has the least degree and the most roots.
        for _ in 0..2 {
            classify(&mut sigma[..]);
            let mut answers = (0, false);
            let roots = probe.fixed(name, || {
                let roots = finder.roots(&sigma).expect("the degree is small");
                // Unoptimised, an answer passes through the caller's own frame, so it must be public.
                answers = if cfg!(debug_assertions) {
                    (0, roots.contains(outside))
                } else {
                    (roots.len(), roots.contains(Gf::ONE))
                };
                roots
            });
            std::hint::black_box(&answers);
            probe.secret(&roots.as_words()[0].to_le_bytes()[..1]);
            sigma.fill(Gf::ZERO);
        }
    }
}

//! All root finders against each other, and against the roots that a polynomial was built from.
#![no_main]

use codekem::gf::Gf;
use codekem::rootfind::{Finder, Hybrid, Method, gray_code};
use codekem_fuzz::{Cache, Input, planted};

fn product<const P: u32>(a: &[Gf<P>], b: &[Gf<P>]) -> Vec<Gf<P>> {
    let mut product = vec![Gf::ZERO; a.len() + b.len() - 1];
    for (i, &a) in a.iter().enumerate() {
        b.iter().zip(&mut product[i..]).for_each(|(&b, sum)| *sum += a.mul_vartime(b));
    }
    product
}

/// A polynomial, and some of its roots. It may have repeated roots, factors with none, few terms
/// and leading zeros, and it may be zero.
fn polynomial<const P: u32>(input: &mut Input, most: usize) -> (Vec<Gf<P>>, Vec<Gf<P>>) {
    let mut rng = input.rng();
    let mut random = move || Gf::<P>::truncate(rng.word() as u16);
    let (count, start, pattern) = (input.size(most), input.any::<u16>(), input.below(3));
    let mut roots = Vec::from_iter((0..count as u16).map(|i| match pattern {
        0 => random(),
        1 => Gf::truncate(start ^ i),
        _ => Gf::truncate(start ^ (i / 2)),
    }));
    roots.extend((0..input.below(4)).map(|_| Gf::truncate(input.place(Gf::<P>::ORDER) as u16)));

    let len = 1 + input.size(most);
    let mut sigma = match input.below(3) {
        0 => vec![Gf::ONE],
        1 => (0..len).map(|_| random()).collect(),
        _ => vec![Gf::ZERO; len],
    };
    for _ in 0..input.below(4) {
        let place = input.place(sigma.len());
        sigma[place] = Gf::truncate(input.size(Gf::<P>::ORDER - 1) as u16);
    }
    sigma = roots.iter().fold(sigma, |sigma, &root| product(&sigma, &[root, Gf::ONE]));
    sigma.resize(sigma.len() + input.size(16), Gf::ZERO);
    (sigma, roots)
}

fn check<const P: u32>(input: &mut Input, finders: &Cache<Method, Finder<P>>, most: usize) {
    let (sigma, known) = polynomial::<P>(input, most);
    let (backend, mut rng, len) = (input.backend(), input.rng(), input.size(Gf::<P>::ORDER));
    let support: Option<Vec<Gf<P>>> = match input.below(3) {
        0 => None,
        1 => Some(gray_code().take(len).collect()),
        _ => Some((0..len).map(|_| Gf::truncate(rng.word() as u16)).chain(known.clone()).collect()),
    };
    let hybrid = Some(Hybrid { a: input.pick(&[0, 1, 3, u16::MAX]), b: input.below(24) as u16 });
    let tuned = [Method::DcmpDivVartime(hybrid), Method::DcmpDivBtz2Vartime(hybrid)];

    let find = |method: Method| {
        let finder = finders.get(method, || Finder::new(method)).clone().with_backend(backend);
        let finder = support.iter().fold(finder, |finder, list| finder.with_support(list.clone()));
        Vec::from_iter(finder.roots(&sigma).unwrap().iter_vartime())
    };
    let expected = find(Method::EvalVartime);
    for root in known.iter().filter(|root| support.as_ref().is_none_or(|list| list.contains(root)))
    {
        assert!(expected.contains(root), "{root:?} is a root of {sigma:?}");
    }
    for &method in Method::ALL.iter().chain(&tuned).filter(|&&other| other != Method::EvalVartime) {
        let mut actual = find(method);
        // A trace algorithm that loses zero when it is a double root.
        let double_zero = || actual.first() == Some(&Gf::ZERO) && sigma.get(1) == Some(&Gf::ZERO);
        if planted(|| method == Method::BtaVartime && actual.len() > 8 && double_zero()) {
            actual.remove(0);
        }
        assert_eq!(actual, expected, "{method} on {backend}, modulo {P:#x}, for {sigma:?}");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &mut Input::new(bytes);
    macro_rules! field {
        ($modulus:literal, $most:literal) => {{
            static FINDERS: Cache<Method, Finder<$modulus>> = Cache::new();
            check(input, &FINDERS, $most)
        }};
    }
    // Small fields meet special cases soonest, and degrees beyond their size. 0x11b is not primitive.
    // The large fields have the most coverage to find, so a plain choice would drift to them.
    match input.below(8) {
        6 if input.rarely(2) => field!(0x409, 70),
        7 if input.rarely(8) => field!(0x201b, 140),
        0..3 | 6 => field!(0x13, 24),
        _ => field!(0x11b, 40),
    }
});

//! Checks, under Valgrind, that no branch or address of a constant-time method depends on the
//! coefficients. The variable-time methods are the planted leaks: each must be caught.

use codekem_gf::ct::{classify, declassify};
use codekem_rootfind::{Backend, Finder, Gf, Method, gray_code};
use codekem_testkit::valgrind::{errors_during, is_tainted};

fn errors<const P: u32>(method: Method, backend: Backend, len: u16) -> usize {
    let support = gray_code().take(Gf::<P>::ORDER * 3 / 4);
    let finder = Finder::<P>::new(method).with_backend(backend).with_support(support);
    let mut sigma: Vec<_> = (0..len).map(Gf::truncate).collect();
    classify(&mut sigma[..]);
    errors_during(|| {
        let roots = finder.roots(&sigma).expect("the degree is within the limit");
        if method.constant_time().is_some() {
            let bytes = roots.as_words()[0].to_le_bytes();
            assert!(is_tainted(&bytes[..1]), "the roots lost their mark, so the check saw nothing");
        }
        let mut count = roots.len();
        declassify(&mut count);
        assert!(count > 0, "zero is a root");
    })
}

fn main() {
    eprintln!("Valgrind must report the variable-time methods, and no other.");
    for &method in Method::ALL {
        if method.constant_time().is_none() {
            assert!(errors::<0x11d>(method, Backend::best(), 20) > 0, "{method} went unnoticed");
            continue;
        }
        for backend in Backend::available() {
            for len in [2, 65, 129, 700] {
                let errors = [errors::<0x25>, errors::<0x11d>, errors::<0x1009>, errors::<0x201b>]
                    .map(|errors| errors(method, backend, len));
                assert_eq!(errors, [0; 4], "{method} on {backend}, with {len} coefficients");
            }
            println!("{method} on {backend}: no secret-dependent branch or address");
        }
    }
}

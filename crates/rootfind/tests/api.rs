//! Names, errors and the bitmap.

use codekem_rootfind::{ConstantTime, Error, Finder, Gf, Hybrid, Method, gray_code};

#[test]
fn names_round_trip() {
    let hybrid = Some(Hybrid { a: 3, b: 19 });
    let hybrids = [Method::DcmpDivVartime(hybrid), Method::DcmpDivBtz2Vartime(hybrid)];
    assert_eq!(Method::ALL.len(), 10);
    for &method in Method::ALL.iter().chain(&hybrids) {
        assert_eq!(method.to_string().parse(), Ok(method));
    }
    assert_eq!("dcmp-div-vartime(3, 19)".parse(), Ok(hybrids[0]));
}

#[test]
fn a_method_is_constant_time_unless_its_name_says_otherwise() {
    for &method in Method::ALL {
        let parsed = method.name().parse::<ConstantTime>().map(Method::from);
        let vartime = method.name().ends_with("-vartime");
        assert_eq!(parsed, if vartime { Err(Error::NotConstantTime(method)) } else { Ok(method) });
    }
}

#[test]
fn bad_names_are_refused_with_the_cause() {
    for name in ["", "chien", "btz2", "(1,2)"] {
        assert_eq!(name.parse::<Method>(), Err(Error::UnknownMethod), "{name}");
    }
    assert!(Error::UnknownMethod.to_string().contains("btz2-vartime"));
    assert_eq!("horner(1,2)".parse::<Method>(), Err(Error::BadParameters));
    for parameters in ["(", "()", "(1)", "(1,2", "(1,2,3)", "(-1,2)", "(1,65536)", "(1,2) "] {
        let name = format!("dcmp-div-vartime{parameters}");
        assert_eq!(name.parse::<Method>(), Err(Error::BadParameters), "{name}");
    }
}

#[test]
fn the_bitmap_has_one_bit_for_each_element() {
    let (finder, root) = (Finder::<0x11d>::default(), Gf::truncate(130));
    let roots = finder.roots(&[root, Gf::ONE]).unwrap();
    assert_eq!(roots.as_words(), [0, 0, 4, 0]);
    assert!(roots.contains(root) && !roots.contains(Gf::ONE) && !roots.is_empty());
    assert_eq!(format!("{roots:?}"), "Roots(a subset of GF(2^8))");

    let none = finder.roots(&[Gf::ONE]).unwrap();
    assert!(none.is_empty());
    assert_ne!(roots, none);
    assert_eq!(roots, finder.roots(&[root * root, root]).unwrap());
}

#[test]
fn the_gray_code_is_the_reflected_one() {
    let words: Vec<_> = gray_code::<0x13>().map(u16::from).collect();
    assert_eq!(words, [0, 1, 3, 2, 6, 7, 5, 4, 12, 13, 15, 14, 10, 11, 9, 8]);
}

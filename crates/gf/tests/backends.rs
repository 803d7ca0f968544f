//! Detection, and each back end's primitives against their definitions.

use codekem_gf::backend::{Carryless, Lane, MapFamily, TABLE};
use codekem_gf::{Backend, Register, Simd};
use codekem_testkit::{FastRng, on_each_backend};

/// Whether the standard library finds an instruction set. Its macros take only literals.
fn found(instruction: &str) -> bool {
    macro_rules! ask {
        ($arch:literal, $detected:ident: $($known:tt)*) => {$(
            #[cfg(target_arch = $arch)]
            if instruction == $known {
                return std::arch::$detected!($known);
            }
        )*};
    }
    ask!("x86_64", is_x86_feature_detected: "avx2" "bmi1" "bmi2" "popcnt" "pclmulqdq" "gfni"
        "vpclmulqdq" "avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vbmi");
    ask!("aarch64", is_aarch64_feature_detected: "aes");
    panic!("this test does not know {instruction}")
}

#[test]
fn detection_agrees_with_the_standard_library() {
    let runs = |row: &(_, &[&str])| row.1.iter().all(|instruction| found(instruction));
    let expected: Vec<_> = TABLE.iter().copied().filter(runs).collect();
    let available = Backend::available().map(|backend| (backend.name(), backend.instructions()));
    assert_eq!(available.collect::<Vec<_>>(), expected);
    assert_eq!(Backend::best().name(), expected[0].0);
    assert_eq!(Backend::available().last(), Some(Backend::PORTABLE));
}

#[test]
fn features_select_the_back_ends() {
    let x86 = cfg!(target_arch = "x86_64");
    let selected = [
        ("avx512", x86 && cfg!(feature = "avx512")),
        ("avx2", x86 && cfg!(feature = "avx2")),
        ("neon", cfg!(all(target_arch = "aarch64", feature = "neon"))),
    ];
    let places = selected.map(|(name, _)| TABLE.iter().position(|row| row.0 == name));
    assert_eq!(places.map(|place| place.is_some()), selected.map(|pair| pair.1));
    assert!(places.iter().flatten().is_sorted(), "the fastest must come first");
}

fn random<S: Simd>(s: S, rng: &mut FastRng) -> S::Reg {
    s.load(&[(); 8].map(|()| rng.word()))
}

/// A register's lanes, cut from its words so that the byte order of memory plays no part.
fn lanes<T: Lane>(register: impl Register) -> Vec<u64> {
    let mut words = vec![0u64; size_of_val(&register) / 8];
    register.store(&mut words);
    let cut = |word: u64| (0..64).step_by(T::BITS as usize).map(move |i| T::truncate(word >> i));
    words.into_iter().flat_map(cut).map(Into::into).collect()
}

/// Checks that each lane of `result` is `f` of that lane of `a` and `b`.
#[track_caller]
fn lanewise<T: Lane, R: Register>(result: R, a: R, b: R, f: impl Fn(u64, u64) -> u64) {
    let pairs = lanes::<T>(a).into_iter().zip(lanes::<T>(b));
    let expected: Vec<u64> = pairs.map(|(a, b)| T::truncate(f(a, b)).into()).collect();
    assert_eq!(lanes::<T>(result), expected);
}

fn check_lanes<S: Simd, T: Lane>(s: S, rng: &mut FastRng) {
    let (a, b, lane) = (random(s, rng), random(s, rng), T::truncate(rng.word()));
    lanewise::<T, _>(s.splat(lane), a, b, |_, _| lane.into());

    let mut memory = vec![lane; S::BYTES / size_of::<T>() + 1];
    a.store(&mut memory[1..]);
    assert_eq!(memory[1..].iter().map(|&x| x.into()).collect::<Vec<u64>>(), lanes::<T>(a));
    lanewise::<T, _>(s.load(&memory[1..]), a, b, |a, _| a);

    let near = a ^ (b & s.splat(T::truncate(1 << (rng.word() % u64::from(T::BITS)))));
    lanewise::<T, _>(a.equal::<T>(near), a, near, |a, b| u64::from(a == b).wrapping_neg());

    let (low, top) = (u64::MAX >> (65 - T::BITS), 1 << (T::BITS - 1));
    let low = s.splat(T::truncate(low));
    for (a, b) in [(a, b), (a, near), (a & low, b & low), (!low, low), (low, !low)] {
        let (min, max) = a.min_max::<T>(b);
        lanewise::<T, _>(min, a, b, |a, b| (a ^ top).min(b ^ top) ^ top);
        lanewise::<T, _>(max, a, b, |a, b| (a ^ top).max(b ^ top) ^ top);
    }
}

#[test]
fn lanes_of_every_width() {
    let rng = &mut FastRng(1);
    on_each_backend!(|s| for _ in 0..200 {
        check_lanes::<_, u8>(s, rng);
        check_lanes::<_, u16>(s, rng);
        check_lanes::<_, u32>(s, rng);
        check_lanes::<_, u64>(s, rng);
    });
}

#[test]
fn arithmetic_on_words() {
    let rng = &mut FastRng(2);
    on_each_backend!(|s| for i in 0..64 {
        let (a, b) = (random(s, rng), random(s, rng));
        let check = |result, f: &dyn Fn(u64, u64) -> u64| lanewise::<u64, _>(result, a, b, f);
        check(a & !b, &|a, b| a & !b);
        check(a | b, &|a, b| a | b);
        check(a << i ^ b >> i, &|a, b| a << i ^ b >> i);
        check(a.minus(b), &u64::wrapping_sub);
        check(a.bit_mask(i), &|a, _| (a >> i & 1).wrapping_neg());
        assert_eq!(a.first(), lanes::<u64>(a)[0]);
        assert_eq!(a.or_words(), lanes::<u64>(a).iter().fold(0, |x, y| x | y));
        assert_eq!(a.xor_words(), lanes::<u64>(a).iter().fold(0, |x, y| x ^ y));
    });
}

#[test]
fn moves() {
    let rng = &mut FastRng(3);
    on_each_backend!(|s| {
        let (a, b) = (random(s, rng), random(s, rng));
        let (halves, words) = (lanes::<u32>(a), lanes::<u64>);
        for distance in (0..70).chain([usize::MAX]) {
            let expected: Vec<_> =
                (0..halves.len()).map(|i| halves[(i ^ distance) % halves.len()]).collect();
            assert_eq!(lanes::<u32>(a.exchange(distance)), expected);
        }
        assert_eq!(lanes::<u8>(a.shift_bytes_down()), [&lanes::<u8>(a)[1..], &[0]].concat());

        let (both, n) = ([words(a), words(b)].concat(), halves.len() / 2);
        let pick =
            |source: &dyn Fn(usize) -> usize| Vec::from_iter((0..n).map(|i| both[source(i)]));
        let (even, odd) = a.unzip(b);
        assert_eq!([words(even), words(odd)], [pick(&|i| 2 * i), pick(&|i| 2 * i + 1)]);
        assert_eq!([words(even.zip(odd).0), words(even.zip(odd).1)].concat(), both);
        assert_eq!(words(b.slide_up(a)), pick(&|i| n - 1 + i));
        let transposed = [pick(&|i| i % 2 * n + (i & !1)), pick(&|i| i % 2 * n + (i | 1))];
        assert_eq!(a.transpose_pairs(b).map(words), transposed);
    });
}

/// The sum of the terms whose bit is set in `selector`.
fn subset_sum(selector: u64, term: impl Fn(usize) -> u128) -> u128 {
    (0..64).filter(|i| selector >> i & 1 == 1).fold(0, |sum, i| sum ^ term(i))
}

#[test]
fn carryless_products() {
    let rng = &mut FastRng(4);
    on_each_backend!(|s| for round in 0..100 {
        let [a, b] = [(); 2].map(|()| if round == 0 { !s.zero() } else { random(s, rng) });
        let products = s.carryless(a, b).map(lanes::<u64>);
        for (i, (a, b)) in lanes::<u64>(a).into_iter().zip(lanes::<u64>(b)).enumerate() {
            let product = subset_sum(a, |j| u128::from(b) << j);
            assert_eq!(products[i % 2][i & !1..][..2], [product as u64, (product >> 64) as u64]);
        }
        assert_eq!(s.carryless_first(a, b), products[0][..2]);
    });
}

#[test]
fn linear_maps_on_bytes() {
    let rng = &mut FastRng(5);
    on_each_backend!(|s| for _ in 0..100 {
        let (basis, selector) =
            ([(); 16].map(|()| [(); 4].map(|()| rng.word())), rng.word() as u16);
        let images =
            [0, 1, 2, 3].map(|k| subset_sum(selector.into(), |i| basis[i][k].into()) as u64);
        let (family, x) = (MapFamily::new(basis), random(s, rng));
        for maps in [s.byte_maps(images), s.select_maps(&family, selector.to_le_bytes())] {
            for (map, images) in maps.iter().zip(images.map(u64::to_le_bytes)) {
                let image = |x, _| subset_sum(x, |j| images[j].into()) as u64;
                lanewise::<u8, _>(s.apply(map, &s.operand(x)), x, x, image);
            }
        }
    });
}

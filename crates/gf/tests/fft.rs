//! The additive FFT and its transpose against the definitions.

use codekem_gf::Gf;
use codekem_gf::fft::Fft;
use codekem_gf::sliced::Sliced;
use codekem_testkit::{FastRng, on_each_backend, seeded};
use proptest::prelude::*;

fn check<const P: u32>(fft: &Fft<P>, point: fn(u16) -> u16, rng: &mut FastRng, len: usize) {
    let q = Gf::<P>::ORDER;
    let polynomial: Vec<Gf<P>> = (0..len).map(|_| Gf::truncate(rng.word() as u16)).collect();
    let samples: Vec<usize> = (0..40).map(|_| rng.below(q)).chain([0, q - 1]).collect();
    let point = |lane: usize| Gf::<P>::truncate(point(lane as u16));

    let mut weights = vec![Gf::ZERO; q];
    let mut expected = vec![Gf::ZERO; len];
    for &lane in &samples {
        let mut term = Gf::truncate(rng.word() as u16);
        weights[lane] += term;
        for sum in &mut expected {
            (*sum, term) = (*sum + term, term * point(lane));
        }
    }

    on_each_backend!(|s| {
        let mut vectors: Vec<_> =
            weights.chunks(512).map(|w| Sliced::from_elements(s, w)).collect();
        let mut sums = vec![Gf::ONE; len];
        fft.power_sums(s, &mut vectors, &mut sums);
        assert_eq!(sums, expected);

        fft.evaluate(s, &polynomial, &mut vectors);
        let mut values = vec![Gf::ZERO; q];
        values.chunks_mut(512).zip(&vectors).for_each(|(values, v)| v.to_elements(s, values));
        for &lane in &samples {
            assert_eq!(
                values[lane],
                polynomial.iter().rfold(Gf::ZERO, |y, &c| y * point(lane) + c)
            );
        }
    });
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn transforms_match_the_definitions(seed: u64, scale in 0..12u32) {
        let rng = &mut FastRng(seed);
        let len = rng.below((1 << scale) + 2);
        check(Fft::<0x13>::NATURAL, |i| i, rng, len);
        check(Fft::<0x409>::NATURAL, |i| i, rng, len);
        check(Fft::<0x201b>::BIT_REVERSED, |i| i.reverse_bits() >> 3, rng, len);
        check(Fft::<0x1002d>::NATURAL, |i| i, rng, len);
    }
}

//! Sorting and Beneš networks against the definitions.

use codekem_gf::benes::{Benes, TieBreak, route};
use codekem_gf::bits::Line;
use codekem_gf::sort::sort;
use codekem_testkit::{FastRng, on_each_backend, seeded};
use proptest::prelude::*;

/// The control bits, found by walking each cycle from its first switch.
fn control_bits(pi: &[usize], tie_break: TieBreak) -> Vec<usize> {
    let n = pi.len();
    if n == 2 {
        return vec![pi[0]];
    }
    let mut inverse = vec![0; n];
    (0..n).for_each(|y| inverse[pi[y]] = y);
    let mut colour = vec![None; n];
    let both = tie_break == TieBreak::BothLayers;
    for mut x in (0..n).step_by(2).flat_map(|j| [j, if both { pi[j] } else { j }]) {
        while colour[x].is_none() {
            (colour[x], colour[x ^ 1]) = (Some(0), Some(1));
            x = pi[inverse[x ^ 1] ^ 1];
        }
    }
    let first = (0..n / 2).map(|j| colour[2 * j].unwrap());
    let last: Vec<usize> = (0..n / 2).map(|j| colour[pi[2 * j]].unwrap()).collect();
    let [even, odd] = [0, 1].map(|e| {
        let half: Vec<_> = (0..n / 2).map(|j| pi[2 * j + (e ^ last[j])] / 2).collect();
        control_bits(&half, tie_break)
    });
    first.chain(even.into_iter().zip(odd).flat_map(<[usize; 2]>::from)).chain(last).collect()
}

fn check_network<const LINES: usize>(pi: &[usize], rng: &mut FastRng) {
    let entries: Vec<u16> = pi.iter().map(|&x| x as u16).collect();
    let input = [(); LINES].map(|()| Line([(); 8].map(|()| rng.word())));
    let bit = |bits: &[Line], i: usize| bits[i / 512][i / 64 % 8] >> (i % 64) & 1;
    for tie_break in [TieBreak::FirstLayer, TieBreak::BothLayers] {
        let expected = control_bits(pi, tie_break);
        on_each_backend!(|s| {
            let mut bytes = vec![0; Benes::<LINES>::CONTROL_LEN];
            route(s, &entries, tie_break, &mut bytes);
            assert!(
                (0..8 * bytes.len())
                    .all(|i| usize::from(bytes[i / 8] >> (i % 8) & 1) == expected[i])
            );

            let (mut network, mut bits) = (Benes::STRAIGHT, input);
            network.set(s, &bytes);
            network.apply(s, &mut bits);
            assert!((0..pi.len()).all(|i| bit(&bits, i) == bit(&input, pi[i])));
            network.apply_inverse(s, &mut bits);
            assert!(bits.iter().zip(&input).all(|(a, b)| a.0 == b.0));
        });
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn sorting_sorts(seed: u64, scale in 0..13u32, spread in prop_oneof![0..1u32, 1..64u32]) {
        let rng = &mut FastRng(seed);
        let wide: Vec<u64> = (0..rng.below(2 << scale)).map(|_| rng.word() >> spread).collect();
        let narrow: Vec<u32> = wide.iter().map(|&key| key as u32).collect();
        let mut expected = (wide.clone(), narrow.clone());
        expected.0.sort();
        expected.1.sort();
        on_each_backend!(|s| {
            let mut sorted = (wide.clone(), narrow.clone());
            sort(s, &mut sorted.0);
            sort(s, &mut sorted.1);
            prop_assert_eq!(&sorted, &expected);
        });
    }

    #[test]
    fn networks_follow_the_recursive_definition(seed: u64, m in 9..=13usize) {
        let rng = &mut FastRng(seed);
        let checks = [check_network::<1>, check_network::<2>, check_network::<4>, check_network::<8>, check_network::<16>];
        checks[m - 9](&rng.permutation(1 << m), rng);
    }
}

#[test]
fn the_shortest_and_longest_cycles_route() {
    // A rotation by one links every switch into a single cycle.
    for shift in [0, 1, 2, 2047] {
        check_network::<4>(
            &(0..2048).map(|i| (i + shift) % 2048).collect::<Vec<_>>(),
            &mut FastRng(0),
        );
    }
}

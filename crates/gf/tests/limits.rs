//! Input outside a function's limits is handled or refused, with or without overflow checks.
#![cfg(feature = "wide")]

use std::hint::black_box;

use codekem_gf::benes::{TieBreak, route};
use codekem_gf::bits::{Line, insert_zero};
use codekem_gf::fft::{Fft, Order};
use codekem_gf::matrix::{BitMatrix, Elimination, Multiplier, Search};
use codekem_gf::packed::PackedSlice;
use codekem_gf::sliced::Sliced;
use codekem_gf::sort::sort;
use codekem_gf::wide::{Lanes, Matrix, Vector, Wide};
use codekem_gf::{Buffer, Gf, Mask, Register, Simd};
use codekem_testkit::{FastRng, on_each_backend, refuses};

/// Its square overflows.
const HUGE: usize = 1 << (usize::BITS - 12);

#[test]
fn sorting_takes_every_key() {
    on_each_backend!(|s| {
        let mut narrow = [3_000_000_000u32, 1, u32::MAX, 2, 1 << 31, 0, u32::MAX >> 1];
        sort(s, &mut narrow);
        assert_eq!(narrow, [0, 1, 2, u32::MAX >> 1, 1 << 31, 3_000_000_000, u32::MAX]);
        let mut wide = [u64::MAX, 1 << 63, 1, u64::MAX >> 1, u64::MAX, 0];
        sort(s, &mut wide);
        assert_eq!(wide, [0, 1, u64::MAX >> 1, 1 << 63, u64::MAX, u64::MAX]);
    });
}

#[test]
fn sizes_do_not_wrap() {
    for (rows, columns) in [(HUGE, HUGE), (usize::MAX, 1)] {
        refuses("too large", || BitMatrix::zero(rows, columns));
        refuses("too large", || BitMatrix::from_fn(rows, columns, |_, _| true));
        refuses("too large", || Matrix::<64>::zeroed(rows, columns));
    }
    refuses("too large", || BitMatrix::identity(HUGE));
    refuses("too long", || Vector::<64>::zeroed(usize::MAX));
    refuses("too long", || Vector::<128>::zeroed(usize::MAX / 2 + 1));
    refuses("capacity overflow", || Buffer::<u64>::zeroed(usize::MAX / 8 + 1));
    let (mut target, source) = (Vector::<64>::zeroed(4), Vector::zeroed(4));
    refuses("out of bounds", || target.copy_from(usize::MAX, &source, 0, 2));
    refuses("out of bounds", || target.copy_from(0, &source, usize::MAX, 2));
}

#[test]
fn words_have_no_bits_from_64_on() {
    for i in [64, 65, 128, 256, 1 << 31, u32::MAX].map(black_box) {
        assert!(!Mask::bit(u64::MAX, i).declassify());
        on_each_backend!(|s| {
            let ones = !s.zero();
            assert_eq!((ones << i | ones >> i).or_words(), 0);
            refuses("no such bit", || ones.bit_mask(i));
        });
    }
}

#[test]
fn lines_have_only_eight_words() {
    on_each_backend!(|s| {
        let mut line = Line::ZERO;
        line.store(usize::MAX, !s.zero());
        assert_eq!((line[0] == 0, line[7]), (size_of_val(&s.zero()) < 64, u64::MAX));
        assert_eq!(line.load(s, usize::MAX).first(), u64::MAX);

        let mut identity = Multiplier::new(s, &BitMatrix::identity(64));
        let (right, mut sum) = ([line; 64], [line; 64]);
        refuses("no such words", || identity.add_product(&right, &mut sum, 0..16));
    });
}

#[test]
fn only_permutations_are_routed() {
    let pi = Vec::from_iter(FastRng(1).permutation(1024).into_iter().map(|x| x as u16));
    let mut bits = [0; 19 * 1024 / 16];
    on_each_backend!(|s| {
        for (place, entry) in [(0, pi[1023]), (1023, pi[1023] ^ 1), (7, pi[7] + 1024), (8, !0)] {
            let mut entries = pi.clone();
            entries[place] = entry;
            refuses("not a permutation", || route(s, &entries, TieBreak::FirstLayer, &mut bits));
        }
        for len in [0, 256, 1000] {
            refuses("2^9 to 2^13", || route(s, &pi[..len], TieBreak::FirstLayer, &mut bits));
        }
    });
}

#[test]
fn a_store_leaves_a_vector_s_padding_blank() {
    on_each_backend!(|s| for len in 1..=8 {
        let mut vector = Vector::<96>::zeroed(len);
        for i in (0..8).step_by(size_of_val(&s.zero()) / 8) {
            vector.store(i, Lanes::splat(s, Wide::ONE));
        }
        assert!(vector.equals(&Vector::from_fn(len, |_| Wide::ONE)).declassify());
    });
}

#[test]
fn a_matrix_has_no_entries_outside_it() {
    let ones = BitMatrix::from_fn(3, 70, |_, _| true);
    let by_strips = BitMatrix::from_strips(3, 70, |_, lines| lines.fill(Line([u64::MAX; 8])));
    let mut by_words = BitMatrix::zero(3, 70);
    (0..6).for_each(|i| by_words.set_word(i / 2, i % 2, u64::MAX));
    assert!((by_strips.equals(&ones) & by_words.equals(&ones)).declassify());

    for (row, w) in [(3, 0), (0, 2), (0, 1 << (usize::BITS - 3))] {
        refuses("no such entry", || ones.word(row, w));
        refuses("no such entry", || by_words.set_word(row, w, 1));
    }
    refuses("no such entry", || ones.get(0, 70));
    refuses("no such entry", || by_words.set(3, 0, true));
}

#[test]
fn an_elimination_keeps_what_it_has_done() {
    on_each_backend!(|s| {
        let mut elimination = Elimination::new(s, BitMatrix::identity(128), Search::Everywhere);
        elimination.eliminate_until(64);
        refuses("have been eliminated", || elimination.set_word(0, 0, 3));
        refuses("not finished", || elimination.inverse());
        refuses("bad dimensions", || Elimination::new(s, BitMatrix::zero(3, 3), Search::NearFirst));
    });
}

#[test]
fn a_zero_is_inserted_only_where_there_is_room() {
    refuses("no room", || insert_zero(black_box(usize::MAX / 2 + 1), 0));
    refuses("no room", || insert_zero(1, black_box(usize::BITS)));
}

#[test]
fn vectors_of_small_elements_have_only_their_lanes() {
    type F = Gf<0x13>;
    refuses("two bytes", || PackedSlice::<0x13>::new(&mut [0; 3]).get(0));
    on_each_backend!(|s| {
        refuses("512 lanes", || Sliced::from_elements(s, &[F::ONE; 513]));
        refuses("512 lanes", || Sliced::ZERO.to_elements(s, &mut [F::ONE; 513]));
        refuses("each field element", || Fft::NATURAL.evaluate(s, &[F::ONE], &mut []));

        // Lane 1 is the element 1, and lane 17 is none.
        let (mut weights, mut sums) = ([F::ZERO; 18], [F::ZERO; 3]);
        (weights[1], weights[17]) = (F::ONE, F::ONE);
        Fft::NATURAL.power_sums(s, &mut [Sliced::from_elements(s, &weights)], &mut sums);
        assert_eq!(sums, [F::ONE; 3]);

        let mut first = [Gf::<0x1009>::ZERO];
        Order::Natural.block(s, usize::MAX).to_elements(s, &mut first);
        assert_eq!(first[0].bits(), 7 * 512);
    });
}

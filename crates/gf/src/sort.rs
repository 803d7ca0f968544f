//! Oblivious sorting: Batcher's bitonic network, whose comparisons do not depend on the data.

use crate::backend::{Lane, Spaced};
use crate::bits::insert_zero;
use crate::{Buffer, Register, Simd, kernel, unroll};

/// Sorts `keys` of type `u32` or `u64` in ascending order.
///
/// To permute obliviously, put each item's destination above its bits and sort.
///
/// ```
/// use codekem_gf::{Backend, dispatch, sort::sort};
///
/// let mut keys = [30u32, 10, 20];
/// dispatch!(Backend::best(), |s| sort(s, &mut keys));
/// assert_eq!(keys, [10, 20, 30]);
/// ```
///
/// Narrower keys fail to compile:
///
/// ```compile_fail
/// codekem_gf::sort::sort(codekem_gf::Portable, &mut [2u16, 1]);
/// ```
pub fn sort<S: Simd, T: Lane>(s: S, keys: &mut [T]) {
    const { assert!(T::BITS >= 32, "keys are u32 or u64") };
    // Registers compare signed lanes, which have the keys' order once their top bits are flipped.
    let flip = |key: T| T::truncate(key.into() ^ 1 << (T::BITS - 1));
    let lanes = S::BYTES / size_of::<T>();
    let count = keys.len().div_ceil(lanes).next_power_of_two().max(2);
    let mut padded = Buffer::filled(count * lanes, flip(T::truncate(u64::MAX)));
    padded.iter_mut().zip(&*keys).for_each(|(padded, &key)| *padded = flip(key));

    let mut registers = load_all(s, &padded);
    sort_interleaved::<S, T, true>(s, &mut registers, 0);
    store_all(s, &registers, &mut padded);

    for (lane, run) in keys.chunks_mut(count).enumerate() {
        for (key, register) in run.iter_mut().zip(padded.chunks_exact(lanes)) {
            *key = flip(register[lane]);
        }
    }
}

/// The registers that hold `lanes`.
pub(crate) fn load_all<S: Simd, T: Lane>(s: S, lanes: &[T]) -> Buffer<S::Reg> {
    kernel!(s, {
        let mut registers = Buffer::filled(size_of_val(lanes) / S::BYTES, s.zero());
        for (register, lanes) in
            registers.iter_mut().zip(lanes.chunks_exact(S::BYTES / size_of::<T>()))
        {
            *register = s.load(lanes);
        }
        registers
    })
}

/// The inverse of [`load_all`].
pub(crate) fn store_all<S: Simd, T: Lane>(s: S, registers: &[S::Reg], lanes: &mut [T]) {
    kernel!(s, {
        for (register, lanes) in
            registers.iter().zip(lanes.chunks_exact_mut(S::BYTES / size_of::<T>()))
        {
            register.store(lanes);
        }
    })
}

/// The smaller and the larger of each pair of keys, which are signed or else have clear top bits.
#[inline(always)]
fn order<T: Lane, const SIGNED: bool, R: Register>(a: R, b: R) -> (R, R) {
    if SIGNED { a.min_max::<T>(b) } else { a.min_max_natural::<T>(b) }
}

/// Sorts 2^`depth` lists at once; key number i, counting through the lanes, is in list i mod
/// 2^`depth`. The registers are a power of two, and each list spans at least two of them.
///
/// A list that has several lanes comes out down its first lane, then down its second, and so on.
/// The comparisons that cross lanes, which cost most, are then the fewest.
pub(crate) fn sort_interleaved<S: Simd, T: Lane, const SIGNED: bool>(
    s: S,
    registers: &mut [S::Reg],
    depth: u32,
) {
    let lane_bits = (S::BYTES / size_of::<T>()).ilog2();
    let (low, high) = (depth.saturating_sub(lane_bits), registers.len().ilog2());
    for top in low + 1..=high {
        merge::<S, T, SIGNED>(s, registers, low, top, true);
    }
    for top in depth + 1..=lane_bits {
        merge_lanes::<S, T, SIGNED>(s, registers, depth, top);
        merge::<S, T, SIGNED>(s, registers, low, high, false);
    }
}

/// Compares along bits `top - 1` down to `low` of the register number, several bits to a pass.
/// With `mirror`, the first comparisons pair a run with the reverse of the next.
fn merge<S: Simd, T: Lane, const SIGNED: bool>(
    s: S,
    registers: &mut [S::Reg],
    low: u32,
    mut top: u32,
    mut mirror: bool,
) {
    let most = S::REGISTERS.ilog2() - 1;
    while top > low {
        let bits = (top - low).div_ceil((top - low).div_ceil(most));
        top -= bits;
        let mirror_from = core::mem::take(&mut mirror).then_some(low);
        match bits {
            1 => pass::<S, T, SIGNED, 1>(s, registers, top, mirror_from),
            2 => pass::<S, T, SIGNED, 2>(s, registers, top, mirror_from),
            4 if const { S::REGISTERS >= 32 } => {
                pass::<S, T, SIGNED, 8>(s, registers, top, mirror_from)
            }
            _ => pass::<S, T, SIGNED, 4>(s, registers, top, mirror_from),
        }
    }
}

/// Merges each two runs of N registers that lie 2^`shift` apart.
fn pass<S: Simd, T: Lane, const SIGNED: bool, const N: usize>(
    s: S,
    registers: &mut [S::Reg],
    shift: u32,
    mirror_from: Option<u32>,
) {
    kernel!(s, {
        let stride = 1 << shift;
        let mirror = mirror_from.map_or(0, |low| stride - (1 << low));
        let spaced = Spaced::<N>::new(stride, 1);
        for group in 0..registers.len() / (2 * N) {
            let start = group + (group >> shift << shift) * (2 * N - 1);
            let starts = [start, (start ^ mirror) + N * stride];
            let mut halves = [[s.zero(); N]; 2];
            for (half, start) in halves.iter_mut().zip(starts) {
                let runs = spaced.runs(&registers[start..]);
                (0..N).for_each(|k| half[k] = runs[k][0]);
            }
            let [lower, upper] = &mut halves;
            if mirror_from.is_some() {
                // It is stored back unreversed: a bitonic run is one either way.
                let run = *upper;
                (0..N).for_each(|k| upper[k] = run[N - 1 - k]);
            }
            for k in 0..N {
                (lower[k], upper[k]) = order::<T, SIGNED, _>(lower[k], upper[k]);
            }
            unroll!(half < 2, {
                let keys = &mut halves[half % 2];
                unroll!(layer < N.ilog2(), {
                    let bit = N.ilog2() - 1 - layer as u32;
                    for k in 0..N / 2 {
                        let (a, b) = (insert_zero(k, bit), insert_zero(k, bit) + (1 << bit));
                        (keys[a], keys[b]) = order::<T, SIGNED, _>(keys[a], keys[b]);
                    }
                });
                spaced.write_firsts(*keys, &mut registers[starts[half % 2]..]);
            });
        }
    })
}

/// Compares along bits `top - 1` down to `low` of the lane number, the first time mirrored.
fn merge_lanes<S: Simd, T: Lane, const SIGNED: bool>(
    s: S,
    registers: &mut [S::Reg],
    low: u32,
    top: u32,
) {
    kernel!(s, {
        let width = size_of::<T>() / 4;
        let numbers = s.load(&[0u32, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let mut is_lower = [s.zero(); 4];
        for bit in 0..4 {
            is_lower[bit] = (numbers & s.splat((width << bit) as u32)).equal::<u32>(s.zero());
        }
        let mirror = ((1 << top) - (1 << low)) * width;
        let (front, back) = registers.split_at_mut(registers.len() / 2);
        for (a, b) in front.iter_mut().zip(back.iter_mut().rev()) {
            let (min, max) = order::<T, SIGNED, _>(*a, b.exchange(mirror));
            let lower = is_lower[top as usize - 1];
            let mut pair = [lower.select(min, max), lower.select(max, min).exchange(mirror)];
            for bit in (low..top - 1).rev() {
                for keys in &mut pair {
                    let (min, max) = order::<T, SIGNED, _>(*keys, keys.exchange(width << bit));
                    *keys = is_lower[bit as usize].select(min, max);
                }
            }
            [*a, *b] = pair;
        }
    })
}

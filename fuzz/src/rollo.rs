//! A plain model of ROLLO's vectors. It shares no code with the library.

use codekem::Algorithm;

/// An element of GF(2^m), from its lowest word up.
pub type Element = [u64; 3];

/// m, n and r, from the specifications.
pub fn sizes(set: Algorithm) -> [usize; 3] {
    match set.name() {
        "rollo-i-128-2019" => [79, 47, 5],
        "rollo-i-192-2019" => [89, 53, 6],
        "rollo-i-256-2019" => [113, 67, 7],
        "rollo-ii-128-2019" => [83, 149, 5],
        "rollo-ii-192-2019" => [107, 151, 6],
        "rollo-ii-256-2019" => [127, 157, 7],
        "rollo-iii-128-2019" => [101, 47, 6],
        "rollo-iii-192-2019" => [107, 59, 8],
        "rollo-iii-256-2019" => [131, 67, 8],
        "rollo-i-128-2020" => [67, 83, 7],
        "rollo-i-192-2020" => [79, 97, 8],
        "rollo-i-256-2020" => [97, 113, 9],
        "rollo-ii-128-2020" => [83, 189, 7],
        "rollo-ii-192-2020" => [97, 193, 8],
        "rollo-ii-256-2020" => [97, 211, 8],
        other => panic!("no sizes for {other}"),
    }
}

/// The sum of two elements.
pub fn add(a: Element, b: Element) -> Element {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]]
}

fn bit(x: &Element, i: usize) -> bool {
    x[i / 64] >> (i % 64) & 1 == 1
}

/// The reduced echelon basis of the span, highest pivot first.
pub fn basis(m: usize, elements: &[Element]) -> Vec<Element> {
    let mut rows: Vec<(usize, Element)> = Vec::new();
    for &x in elements {
        let x =
            rows.iter().fold(x, |x, (pivot, row)| if bit(&x, *pivot) { add(x, *row) } else { x });
        if x != [0; 3] {
            let pivot = (0..m).rfind(|&i| bit(&x, i)).unwrap();
            rows.iter_mut()
                .filter(|(_, row)| bit(row, pivot))
                .for_each(|(_, row)| *row = add(*row, x));
            rows.push((pivot, x));
        }
    }
    rows.sort();
    rows.into_iter().rev().map(|(_, row)| row).collect()
}

/// Each element's whole bytes, then each one's remaining bits from the top down.
pub fn pack(m: usize, elements: &[Element]) -> Vec<u8> {
    let mut bytes = Vec::new();
    elements.iter().for_each(|x| bytes.extend(&x.map(u64::to_le_bytes).as_flattened()[..m / 8]));
    let bits =
        Vec::from_iter(elements.iter().flat_map(|x| (m / 8 * 8..m).rev().map(|i| bit(x, i))));
    bytes.extend(
        bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit))),
    );
    bytes
}

/// The `n` elements that [`pack`] made the start of `bytes` from.
fn unpack(m: usize, n: usize, bytes: &[u8]) -> Vec<Element> {
    let (whole, rest) = (m / 8 * 8, m % 8);
    let element = |j: usize| {
        let mut x = [0; 3];
        for i in 0..m {
            let at = if i < whole { j * whole + i } else { n * whole + j * rest + m - 1 - i };
            x[i / 64] |= u64::from(bytes[at / 8] >> (at % 8) & 1) << (i % 64);
        }
        x
    };
    (0..n).map(element).collect()
}

/// Whether a random vector falls as far short of full rank as a public key's with odds above 2^-128.
pub fn has_plausible_rank(set: Algorithm, public_key: &[u8]) -> bool {
    let [m, n, _] = sizes(set);
    let short = m.min(n) - basis(m, &unpack(m, n, public_key)).len();
    short * (short + m.abs_diff(n)) < 128
}

//! What the fuzz targets share.
//!
//! An input is never a key or a ciphertext itself. It is a list of choices: a cached key, a seed for
//! the bulk of the data, and the places where that data is made special. So a few dozen bytes reach
//! every decoder, and any input is a valid case.

pub mod rollo;

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{LazyLock, Mutex};

use codekem::{Algorithm, Backend, research};
use codekem_testkit::FastRng;
use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};

/// The enabled sets of each family in the library's table.
fn families() -> impl Iterator<Item = &'static [Algorithm]> {
    let related = |a: &Algorithm, b: &Algorithm| a.properties().family == b.properties().family;
    Algorithm::ALL.chunk_by(related).chain(research::ALL.chunk_by(related))
}

/// The sets of one scheme, for a case that has a model of that scheme.
pub fn family(name: &str) -> &'static [Algorithm] {
    families().find(|sets| sets[0].properties().family == name).expect("the family is enabled")
}

/// The fuzzer's bytes, read as choices. Past their end, each choice is the first.
pub struct Input<'a>(Unstructured<'a>);

impl<'a> Input<'a> {
    /// Starts reading.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    /// Any value of a type that every string of bytes can make.
    pub fn any<T: Arbitrary<'a>>(&mut self) -> T {
        self.0.arbitrary().expect("the type takes any bytes")
    }

    /// A number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.int_in_range(0..=bound - 1).expect("the range is not empty")
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// An index below `len`, as often near either end as elsewhere.
    pub fn place(&mut self, len: usize) -> usize {
        match self.below(3) {
            0 => self.below(len),
            1 => self.below(len.min(64)),
            _ => len - 1 - self.below(len.min(64)),
        }
    }

    /// A size up to `most`. Each order of magnitude is as likely as any other.
    pub fn size(&mut self, most: usize) -> usize {
        let scale = self.below(most.ilog2() as usize + 1);
        self.below((most >> scale) + 1)
    }

    /// True for one input in `n`, by a hash of the bytes not yet read. It guards slow cases: after a
    /// plain choice, most mutations of a slow input would be slow too.
    pub fn rarely(&self, n: u64) -> bool {
        let rest = self.0.peek_bytes(self.0.len());
        BuildHasherDefault::<DefaultHasher>::new().hash_one(rest).is_multiple_of(n)
    }

    /// The next bytes, up to `most` of them.
    pub fn bytes(&mut self, most: usize) -> &'a [u8] {
        self.0.bytes(self.0.len().min(most)).expect("that many remain")
    }

    /// A generator for the bulk of a case.
    pub fn rng(&mut self) -> FastRng {
        FastRng(self.any::<u32>().into())
    }

    /// Any set. Each family is as likely as any other.
    pub fn set(&mut self) -> Algorithm {
        let sets = self.pick(&Vec::from_iter(families()));
        self.pick(sets)
    }

    /// One of the back ends that can run here. A slower one comes up less often.
    pub fn backend(&mut self) -> Backend {
        let rank = self.any::<u8>().trailing_ones() as usize / 2;
        Backend::available().nth(rank).unwrap_or(Backend::PORTABLE)
    }
}

/// Values that are slow to make, such as keys. Each is made on first use, and kept.
pub struct Cache<K, V: 'static>(LazyLock<Mutex<HashMap<K, &'static V>>>);

impl<K: Hash + Eq, V> Cache<K, V> {
    /// An empty cache.
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    /// The value for `key`.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> &'static V {
        self.0.lock().unwrap().entry(key).or_insert_with(|| Box::leak(Box::new(make())))
    }
}

/// Whether the target's planted fault strikes: `CODEKEM_PLANT` is set, and the case is the rare
/// `corner` that such a fault would get wrong. The target then spoils the library's answer, and must
/// fail. That shows both that its inputs reach the corner and that its check can fail.
pub fn planted(corner: impl FnOnce() -> bool) -> bool {
    static PLANTED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("CODEKEM_PLANT").is_some());
    let strikes = *PLANTED && corner();
    if strikes {
        eprintln!("the planted fault strikes");
    }
    strikes
}

/// `len` words of one texture: random, sparse, dense, from a pool of three, or all alike.
pub fn words(input: &mut Input, len: usize) -> Vec<u64> {
    let (mut rng, texture) = (input.rng(), input.below(8));
    let pool = [0, u64::MAX, rng.word()];
    let word = |_| match texture {
        0..4 => rng.word(),
        4 => rng.word() & rng.word() & rng.word() & rng.word(),
        5 => rng.word() | rng.word() | rng.word() | rng.word(),
        6 => pool[rng.below(3)],
        _ => pool[2],
    };
    (0..len).map(word).collect()
}

/// `len` elements of GF(2^m), as words: of any texture, or consecutive powers of z.
pub fn wide_words(input: &mut Input, m: usize, len: usize) -> Vec<[u64; 3]> {
    let below = |bits: usize| {
        [0, 64, 128].map(|low| !u64::MAX.unbounded_shl(bits.saturating_sub(low) as u32))
    };
    if input.below(8) == 7 {
        let start = input.place(m);
        let power = |i: usize| std::array::from_fn(|w| below(i + 1)[w] ^ below(i)[w]);
        return (start..start + len).map(|i| power(i % m)).collect();
    }
    let (words, mask) = (words(input, 3 * len), below(m));
    words.chunks(3).map(|x| std::array::from_fn(|w| x[w] & mask[w])).collect()
}

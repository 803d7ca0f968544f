//! The two Gabidulin decoders against each other: DRANKULA's constant-time one, which extends a
//! recurrence, and Gao's, inside the paper's scheme. Then Gao's against the definition, at any size.
#![no_main]

#[path = "../../crates/drankula/tests/common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the scheme's tests use the rest")]
#[path = "../../crates/drankula/tests/kem/paper.rs"]
mod paper;

use codekem::by_name::SecretKey;
use codekem::gf::wide::{Matrix, Vector, Wide};
use codekem::research::drankula::gabidulin::{Code, Error};
use codekem::{Backend, gf::dispatch, research};
use codekem_fuzz::{Cache, Input, planted, wide_words};
use codekem_testkit::FastRng;
use common::{add, elements, rank, sums, word_of_rank};

const SEED: [u8; 32] = [7; 32];

/// The paper's key, with its matrices in the form that multiplies quickly.
struct Key<const M: usize> {
    paper: paper::Key<M>,
    p: Matrix<M>,
    s_inverse: Matrix<M>,
    public: Matrix<M>,
    /// Errors that give the constant-time decoder a short recurrence, or zero discrepancies.
    awkward: [Vec<Wide<M>>; 2],
}

impl<const M: usize> Key<M> {
    fn new(sizes: paper::Sizes) -> Self {
        let (paper, rng) = (paper::Key::new(sizes, &SEED), &mut FastRng(1));
        let [p, s_inverse, public] = [&paper.p, &paper.s_inverse, &paper.public]
            .map(|rows| Matrix::from_fn(rows.len(), rows[0].len(), |i, j| rows[i][j]));
        let awkward = [paper.error_along_gamma(rng), paper.error_without_first_syndromes(rng)];
        Self { paper, p, s_inverse, public, awkward }
    }
}

fn times<const M: usize>(x: &[Wide<M>], matrix: &Matrix<M>) -> Vec<Wide<M>> {
    let mut product = Vector::zeroed(matrix.columns());
    dispatch!(Backend::best(), |s| matrix.add_product(s, &x.into(), &mut product));
    product.iter().collect()
}

/// A word of n elements, over a support of `len` elements, that is zero outside a run of places.
fn error<const M: usize>(input: &mut Input, n: usize, len: usize) -> Vec<Wide<M>> {
    let support = Vec::from_iter(wide_words(input, M, len).into_iter().map(Wide::truncate));
    let mut e = sums(&mut input.rng(), &support, n - input.size(n));
    e.resize(n, Wide::ZERO);
    e.rotate_right(input.place(n));
    e
}

/// A message of k elements, of any degree.
fn message<const M: usize>(input: &mut Input, k: usize) -> Vec<Wide<M>> {
    let mut message = elements(&mut input.rng(), k - input.below(2) * input.below(k + 1));
    message.resize(k, Wide::ZERO);
    message
}

fn both<const M: usize>(input: &mut Input, name: &'static str, key: &Key<M>, sizes: paper::Sizes) {
    static SECRETS: Cache<[&str; 2], SecretKey> = Cache::new();
    let (set, [n, k, lambda, t]) = (research::algorithm(name).unwrap().on(input.backend()), sizes);
    let secret = SECRETS.get([name, set.backend().name()], || set.secret_key(&SEED).unwrap());

    let mut e = match input.below(8) {
        0..3 => error(input, n, t),
        3 => error(input, n, t + 1),
        4..6 => {
            let len = input.below(2 * lambda * t);
            error(input, n, len)
        }
        choice => {
            let scale = elements(&mut input.rng(), 1)[0];
            key.awkward[choice - 6].iter().map(|&x| x * scale).collect()
        }
    };
    if input.below(8) == 7 {
        e[input.place(n)] += Wide::from(input.any::<u64>());
    }
    let y = add(&times(&message(input, k), &key.public), &e);

    let decoded = key.paper.code.decode_vartime(&times(&y, &key.p)).ok();
    let found = decoded.map(|x| add(&y, &times(&times(&x, &key.s_inverse), &key.public)));
    assert!(rank(&e) > t || found.as_ref() == Some(&e), "Gao's decoder missed {e:?}");
    let (accepted, expected) = key.paper.judge(&y, found);

    let mut actual = secret.decapsulate(&paper::to_bytes(&y)).unwrap().as_bytes().to_vec();
    // A decoder that needs an error in the first k places.
    if planted(|| accepted && rank(&e[..k]) == 0) {
        actual = key.paper.judge(&y, None).1;
    }
    assert_eq!(actual, expected, "{set} on {}, with the error {e:?}", set.backend());
}

/// Whatever is within the radius is found, and nothing beyond it is.
fn bounded_distance<const M: usize>(input: &mut Input) {
    let n = 1 + input.below(M.min(24));
    let (k, generators) = (input.below(n), word_of_rank::<M>(&mut input.rng(), n, n));
    let code = Code::new(&generators, k).unwrap().on(input.backend());
    let (radius, message) = ((n - k) / 2, message(input, k));
    let len = (radius + 2).saturating_sub(input.size(radius + 2));
    let e = error(input, n, len);
    let word = add(&code.encode(&message).unwrap(), &e);
    match code.decode_vartime(&word) {
        decoded if rank(&e) <= radius => assert_eq!(decoded, Ok(message)),
        Ok(other) => assert!(rank(&add(&code.encode(&other).unwrap(), &word)) <= radius),
        Err(error) => assert_eq!(error, Error::Undecodable { radius }),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &mut Input::new(bytes);
    macro_rules! set {
        ($name:literal, $m:literal, $sizes:expr) => {{
            static KEY: std::sync::LazyLock<Key<$m>> =
                std::sync::LazyLock::new(|| Key::new($sizes));
            both(input, $name, &KEY, $sizes)
        }};
    }
    match input.below(8) {
        0..4 => set!("drankula-128", 64, [63, 31, 3, 5]),
        4 => set!("drankula-192", 96, [71, 35, 3, 6]),
        5 => set!("drankula-256", 96, [96, 48, 4, 6]),
        6 => bounded_distance::<8>(input),
        _ => bounded_distance::<96>(input),
    }
});

//! Checks and times every side on the set that its argument names.
//!
//! Each line of output is an operation, a side and microseconds, separated by tabs.

use std::hint::black_box;

use codekem::Backend;
use codekem_gf::{Buffer, Register, Simd, dispatch, kernel};
use codekem_peers::plan::{FLOOR, Operation, Scheme, TABLES};
use codekem_peers::race::{Entrant, Method, race};
use codekem_peers::side::{Sample, Side};
use codekem_peers::{differential, on_large_stack, sides};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// Discards outputs, after making sure that they were computed.
fn discard(ciphertext: &[u8], shared: &[u8]) {
    black_box((ciphertext, shared));
}

fn entrant<'a>(operation: Operation, (side, sample): &'a (Side, Sample)) -> Entrant<'a> {
    let (Side { name, calls, .. }, Sample { public, secret, ciphertext, .. }) = (side, sample);
    match operation {
        Operation::Generate => Entrant::new(name, |rng| calls.generate_and_discard(rng)),
        Operation::Encapsulate => {
            let encapsulate = calls.encapsulator(public);
            Entrant::new(name, move |rng| encapsulate(rng, &mut discard))
        }
        Operation::Decapsulate => {
            let decapsulate = calls.decapsulator(secret);
            Entrant::new(name, move |_| decapsulate(ciphertext))
        }
        Operation::EncapsulateFromBytes => {
            Entrant::new(name, |rng| calls.encapsulate_from_bytes(public, rng, &mut discard))
        }
        Operation::DecapsulateFromBytes => {
            Entrant::new(name, |_| calls.decapsulate_from_bytes(secret, ciphertext))
        }
        Operation::Exchange => Entrant::new(name, |rng| calls.exchange(rng)),
    }
}

/// The least that McEliece's encapsulation can do: read an aligned key once, and hash once.
fn floor<S: Simd>(s: S, key: &[u8], hashed: &[u8]) -> (u64, [u8; 32]) {
    let sum = kernel!(s, {
        let mut sums = [s.zero(); 4];
        for block in key.chunks_exact(4 * S::BYTES) {
            (0..4).for_each(|i| sums[i] ^= s.load(&block[i * S::BYTES..]));
        }
        (sums[0] ^ sums[1] ^ sums[2] ^ sums[3]).xor_words()
    });
    let mut hash = [0; 32];
    Shake256::default().chain(hashed).finalize_xof().read(&mut hash);
    (sum, hash)
}

fn floor_entrant(set: &str, sample: &Sample) -> Entrant<'static> {
    let n: usize = set["mceliece".len()..][..4].parse().expect("a name starts with n");
    let aligned = Buffer::from(&sample.public[..]);
    let hashed = vec![0; 1 + n / 8 + sample.ciphertext.len()];
    Entrant::new(FLOOR, move |_| {
        dispatch!(Backend::best(), |s| floor(s, black_box(&aligned), &hashed))
    })
}

fn with_sample(side: Side) -> (Side, Sample) {
    let sample = side.sample();
    (side, sample)
}

fn measure(set: &str, scheme: Scheme) {
    let sides = sides::all(set);
    differential::check(set, &sides);

    let sides: Vec<_> = sides.into_iter().map(with_sample).collect();
    let ml_kem = with_sample(sides::ml_kem());
    let yardstick = sides::yardstick().map(with_sample);

    for &operation in scheme.operations() {
        let mut entrants: Vec<_> = sides.iter().map(|side| entrant(operation, side)).collect();
        match (scheme, operation) {
            // Plain sets need a varying number of attempts.
            (Scheme::McEliece, Operation::Generate) => {
                entrants.iter_mut().for_each(|entrant| entrant.method = Method::MeanOverSeeds);
            }
            (Scheme::McEliece, Operation::Encapsulate) => {
                entrants.push(floor_entrant(set, &sides[0].1));
            }
            (_, Operation::Decapsulate) => {
                entrants.extend(yardstick.iter().map(|side| entrant(operation, side)))
            }
            _ => {}
        }
        entrants.push(entrant(operation, &ml_kem));
        for (entrant, time) in entrants.iter().zip(race(&entrants)) {
            println!("{}\t{}\t{}", operation.name(), entrant.name, time.as_secs_f64() * 1e6);
        }
    }
}

fn main() {
    let set = std::env::args().nth(1).expect("the argument names a set");
    let table = TABLES.iter().find(|table| table.sets.contains(&set.as_str()));
    let scheme = table.expect("the set is in a table").scheme;
    on_large_stack(move || measure(&set, scheme));
}

//! Streamed encapsulation.

use std::io::{self, ErrorKind, Read};

use codekem::mceliece::{Encapsulator, Mceliece6960119f as K, PublicKeyRef};
use codekem::{Error, Kem, SysRng, rng_from_fn};
use codekem_testkit::FastRng;
use codekem_testkit::heap::{Metered, peak_during};

use crate::common::{sets, sets_on_backends, stands_for_its_size};
use crate::generators::broken;
use crate::refused;

#[global_allocator]
static HEAP: Metered = Metered;

const LEN: usize = K::PUBLIC_KEY_LEN;
const ROW: usize = 677;

fn key() -> Vec<u8> {
    K::generate(&mut FastRng(1)).0.as_bytes().into()
}

#[test]
fn any_chunks_give_the_one_shot_result() {
    for set in sets_on_backends().filter(|set| set.properties().family == "mceliece") {
        let (public, _) = set.on(codekem::backend()).generate(&mut FastRng(1));
        // One encapsulator serves every round, so each also checks that finishing resets it.
        let (rng, cuts) = (&mut FastRng(2), &mut FastRng(3));
        let mut encapsulator = Encapsulator::new(set, rng.clone()).unwrap();
        let fixed = [1, 340, 420, 628, 676, 677, 678, 816, 16384, usize::MAX].map(|len| (len, 1));
        for (least, spread) in fixed.into_iter().chain([(0, 5), (0, 2000), (0, 100_000)]) {
            // Tiny chunks are slow, so one set of each size takes them.
            if least < 5 && spread <= 5 && !stands_for_its_size(set) {
                continue;
            }
            let mut rest = public.as_bytes();
            while !rest.is_empty() {
                let len = rest.len().min(least + cuts.below(spread));
                encapsulator.update(rest.split_off(..len).unwrap()).unwrap();
            }
            encapsulator.update(&[]).unwrap();
            assert_eq!(
                encapsulator.finish(),
                Ok(public.encapsulate(rng)),
                "{set} {least} {spread}"
            );
        }
    }
}

#[test]
fn a_bad_stream_releases_nothing_even_if_its_errors_are_ignored() {
    let key = key();
    let padded = |row: usize| {
        let mut key = key.clone();
        key[ROW * row + ROW - 1] |= 0x80;
        (key, "padding")
    };
    let cases = [
        (vec![], "this one has 0"),
        (key[..LEN - ROW].into(), "this one has 1046642"),
        (key[..LEN - 1].into(), "this one has 1047318"),
        ([&key[..], &[0]].concat(), "this stream has more"),
        (key.repeat(2), "this stream has more"),
        (vec![0; LEN], "blank"),
        padded(0),
        padded(24),
        padded(1546),
    ];
    let mut encapsulator = Encapsulator::new(K, FastRng(4)).unwrap();
    for (stream, cause) in &cases {
        for chunk in [100, ROW, 16384, LEN] {
            let outcomes: Vec<_> = stream.chunks(chunk).map(|c| encapsulator.update(c)).collect();
            assert!(outcomes.is_sorted_by_key(Result::is_err), "an error was forgotten");
            let (mut ciphertext, mut shared) = ([7; K::CIPHERTEXT_LEN], [7; 32]);
            refused(encapsulator.finish_into(&mut ciphertext, &mut shared), cause);
            assert!(ciphertext.iter().chain(&shared).all(|&byte| byte == 7));
        }
        let error = encapsulator.read_key(&stream[..]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidData);
        refused(Err::<(), _>(error), cause);
    }

    encapsulator.update(&key).unwrap();
    refused(encapsulator.finish_into(&mut [0; 194], &mut [0; 31]), "shared secret has");
    refused(encapsulator.finish(), "this one has 0");
}

#[test]
fn a_failed_generator_or_another_scheme_is_an_error() {
    let mut encapsulator = Encapsulator::new(K, broken()).unwrap();
    assert_eq!(encapsulator.update(&key()), Err(Error::Random));
    assert_eq!(encapsulator.finish(), Err(Error::Random));
    for set in sets().filter(|set| set.properties().family != "mceliece") {
        refused(Encapsulator::new(set, SysRng), "only Classic McEliece");
    }
}

#[test]
fn a_blank_stream_is_refused_and_a_blank_start_is_not() {
    let set = codekem::mceliece::Mceliece348864f;
    let mut encapsulator = Encapsulator::new(set, FastRng(1)).unwrap();
    for blank in [0, 0xff] {
        let mut key = vec![blank; encapsulator.remaining()];
        refused(encapsulator.read_key(&key[..]), "blank");
        for place in [0, 100_000, key.len() - 1] {
            key[place] ^= 1;
            key.chunks(1000).for_each(|chunk| encapsulator.update(chunk).unwrap());
            assert!(encapsulator.finish().is_ok());
            key[place] ^= 1;
        }
    }
}

#[test]
fn a_chunk_whose_generator_panics_is_not_taken() {
    let key = key();
    let expected = PublicKeyRef::new(K, &key).unwrap().encapsulate(&mut FastRng(7));
    for (len, resend) in [1, 100, 5000, LEN].into_iter().flat_map(|len| [(len, false), (len, true)])
    {
        let (mut first, mut source) = (true, FastRng(7));
        let rng = rng_from_fn(|bytes| {
            assert!(!std::mem::take(&mut first), "the generator panics once");
            source.fill(bytes);
        });
        let mut encapsulator = Encapsulator::new(K, rng).unwrap();
        let update = std::panic::AssertUnwindSafe(|| encapsulator.update(&key[..len]));
        assert!(std::panic::catch_unwind(update).is_err());
        assert_eq!(encapsulator.remaining(), LEN);

        let rest = &key[if resend { 0 } else { len }..];
        // Out of step, the rows may also fail their padding.
        rest.chunks(len.max(100)).for_each(|chunk| _ = encapsulator.update(chunk));
        assert_eq!(encapsulator.finish().ok(), resend.then(|| expected.clone()));
    }
}

/// A socket that has nothing after each packet.
struct Stalling<'a>(std::slice::Chunks<'a, u8>, Option<ErrorKind>, ErrorKind);

impl Read for Stalling<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(kind) = self.1.take() {
            return Err(kind.into());
        }
        self.1 = Some(self.2);
        self.0.next().unwrap_or_default().read(buffer)
    }
}

#[test]
fn reading_resumes_after_a_stall() {
    let key = key();
    for kind in [ErrorKind::WouldBlock, ErrorKind::TimedOut] {
        let mut socket = Stalling(key.chunks(1400), None, kind);
        let mut encapsulator = Encapsulator::new(K, FastRng(8)).unwrap();
        let outcome = (1..).find_map(|packets| {
            let outcome = encapsulator.read_key(&mut socket).map_err(|error| {
                assert_eq!(error.kind(), kind);
                assert_eq!(encapsulator.remaining(), LEN.saturating_sub(1400 * packets));
            });
            outcome.ok()
        });
        assert_eq!(outcome, Some(PublicKeyRef::new(K, &key).unwrap().encapsulate(&mut FastRng(8))));
    }
}

/// A reader that is interrupted once, and then fails.
struct Flaky(bool);

impl Read for Flaky {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        let first = !std::mem::replace(&mut self.0, true);
        Err(if first { ErrorKind::Interrupted } else { ErrorKind::ConnectionReset }.into())
    }
}

#[test]
fn a_reader_may_fail_or_never_end() {
    let (public, secret) = K::generate(&mut FastRng(5));
    let key = public.as_bytes();
    let mut encapsulator = Encapsulator::new(K, SysRng).unwrap();
    refused(encapsulator.read_key(io::repeat(1)), "this stream has more");
    let error = encapsulator.read_key(key.chain(Flaky(false))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ConnectionReset);

    let mut socket = key.chain(&b"next"[..]);
    let (ciphertext, sent) = encapsulator.read_key(socket.by_ref().take(LEN as u64)).unwrap();
    assert_eq!(secret.decapsulate(&ciphertext), Ok(sent));
    assert_eq!(io::read_to_string(socket).unwrap(), "next");
}

#[test]
fn streamed_and_borrowed_keys_use_no_heap() {
    let key = key();
    assert!(peak_during(|| drop(key.clone())) >= LEN);
    let peak = peak_during(|| {
        let mut encapsulator = Encapsulator::new(K, FastRng(6)).unwrap();
        assert!(size_of_val(&encapsulator) < 4096);
        let streamed = encapsulator.read_key(key.as_slice().chain(io::empty())).unwrap();
        assert_eq!(PublicKeyRef::new(K, &key).unwrap().encapsulate(&mut FastRng(6)), streamed);
    });
    assert_eq!(peak, 0);
}

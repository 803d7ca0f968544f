//! The core that the three schemes share: a sender hides a random subspace E in a syndrome, and the
//! receiver's low-rank parity-check code recovers it. Both end with the hash G(E).
//!
//! | | Secret, over F | Public | Syndrome, with errors over E | Decoder's input |
//! | --- | --- | --- | --- | --- |
//! | I, II | x, y | h = y/x | c = e₁ + h·e₂ | x·c |
//! | III | x, y, with 1 ∈ F | h, s = x + h·y | c₁ = e₁ + h·e₂, c₂ = e₃ + s·e₂ | c₂ + y·c₁ |

use alloc::boxed::Box;
use core::array::from_fn;

use codekem_gf::wide::{Extension, Subspace, Vector, Wide};
use codekem_gf::{Backend, Buffer, Mask, Simd, dispatch};
use codekem_kem::Error;
use sha2::{Digest, Sha512};

use crate::decode::{invert_all, recover};
use crate::pack::{pack, unpack};
use crate::params::{DIGEST, Family, Params, SEED, Shape, Version};
use crate::sample::{self, MAX_LEN, MAX_RANK};
use crate::source::{BLOCKS, Source, expand};

/// G(E).
type SupportHash = [u8; DIGEST];

/// A plaintext.
pub type Message = [u8; DIGEST];

/// A set, and its field GF(2^M)\[X\]/P.
pub(crate) struct Rollo<const M: usize> {
    pub params: Params,
    field: Extension<M>,
}

impl<const M: usize> Rollo<M> {
    pub const fn new(
        name: &'static str,
        family: Family,
        version: Version,
        n: usize,
        d: usize,
        r: usize,
    ) -> Self {
        assert!(n <= MAX_LEN && d <= MAX_RANK && r <= MAX_RANK && !M.is_multiple_of(8));
        let Ok(field) = Extension::new(n) else { panic!("n must be coprime to m") };
        Self { params: Params::new(name, Shape { family, version, m: M, n, d, r }), field }
    }

    /// ROLLO-III's h, from the seed that ends its public key.
    fn expand_h(&self, public: &[u8]) -> Vector<M> {
        let len = self.params.shape.n * Wide::<M>::BYTES;
        let mut bytes = Buffer::zeroed(len.next_multiple_of(BLOCKS));
        expand(&public[public.len() - SEED..], &mut bytes);
        Vector::from_le_bytes(&bytes[..len])
    }

    /// a·b + c.
    fn mul_add<S: Simd>(&self, s: S, a: &Vector<M>, b: &Vector<M>, c: &Vector<M>) -> Vector<M> {
        let mut result = self.field.mul(s, a, b);
        result += c;
        result
    }
}

/// G(E): SHA-512 of the packed reduced basis.
fn hash<S: Simd, const M: usize>(s: S, support: &Subspace<M>) -> SupportHash {
    let bytes = &mut [0; 17 * MAX_RANK][..(support.capacity() * M).div_ceil(8)];
    pack(&support.reduced_basis(s), bytes);
    sha512(&[bytes])
}

/// SHA-512 of the concatenated parts.
pub(crate) fn sha512(parts: &[&[u8]]) -> [u8; DIGEST] {
    parts.iter().fold(Sha512::new(), Sha512::chain_update).finalize().into()
}

fn xor(a: &Message, b: &Message) -> Message {
    from_fn(|i| a[i] ^ b[i])
}

/// An expanded public key.
#[derive(Clone)]
pub(crate) struct Sender<const M: usize> {
    pub set: &'static Rollo<M>,
    backend: Backend,
    h: Vector<M>,
    /// Present in ROLLO-III. A box leaves `None` no unused bytes to carry secrets from the stack.
    s: Option<Box<Vector<M>>>,
}

impl<const M: usize> Sender<M> {
    /// Expands an encoded public key.
    pub fn new(set: &'static Rollo<M>, backend: Backend, public: &[u8]) -> Self {
        let vector = unpack(set.params.shape.n, public);
        let (h, s) = match set.params.shape.family {
            Family::III => (set.expand_h(public), Some(Box::new(vector))),
            _ => (vector, None),
        };
        Self { set, backend, h, s }
    }

    /// Whether the key's vector has a rank that key generation can give. Under a low one, the
    /// syndrome spans few dimensions, and anyone can find E in it.
    pub fn has_plausible_rank(&self) -> bool {
        let vector = self.s.as_deref().unwrap_or(&self.h).clone();
        let rank = dispatch!(self.backend, |s| Subspace::span(s, vector)).dimension();
        // Harmless: this is the public key.
        rank.declassify() >= self.set.params.shape.least_public_rank()
    }

    /// Samples an error and writes its packed syndrome.
    pub fn send(&self, source: &mut Source, syndrome: &mut [u8]) -> Result<SupportHash, Error> {
        dispatch!(self.backend, |s| self.send_on(s, source, syndrome))
    }

    /// Writes ROLLO-II's encryption of `message`, whose randomness is expanded from `coins`.
    pub fn encrypt(
        &self,
        message: &Message,
        coins: &[u8],
        ciphertext: &mut [u8],
    ) -> Result<(), Error> {
        let (syndrome, masked) = ciphertext.split_last_chunk_mut().expect("the length was checked");
        *masked = xor(message, &self.send(&mut Source::expand(coins, &mut [0; BLOCKS]), syndrome)?);
        Ok(())
    }

    fn send_on<S: Simd>(
        &self,
        s: S,
        source: &mut Source,
        syndrome: &mut [u8],
    ) -> Result<SupportHash, Error> {
        let (set, shape) = (self.set, &self.set.params.shape);
        if let Source::Expansion(stream) = source {
            sample::skip_dependent_basis::<S, M>(s, stream, shape.r);
        }
        let (basis, support) = sample::basis(s, source, shape.r, false)?;
        let (c1, c2) = syndrome.split_at_mut(shape.vector_len());
        let [e1, e2] = sample::pair(s, shape, source, &basis)?;
        if let Some(second) = &self.s {
            let e3 = sample::single(s, shape, source, &basis)?;
            pack(&set.mul_add(s, second, &e2, &e3), c2);
        }
        pack(&set.mul_add(s, &self.h, &e2, &e1), c1);
        Ok(hash(s, &support))
    }
}

/// An expanded secret key.
pub(crate) struct Receiver<const M: usize> {
    pub set: &'static Rollo<M>,
    backend: Backend,
    /// The basis of F, as drawn.
    f: Vector<M>,
    /// The inverses of that basis, kept only by ROLLO-II, whose keys serve many ciphertexts.
    inverses: Option<Box<Vector<M>>>,
    x: Vector<M>,
    y: Vector<M>,
}

impl<const M: usize> Receiver<M> {
    /// Expands a secret seed.
    pub fn new(set: &'static Rollo<M>, backend: Backend, seed: &[u8]) -> Self {
        let receiver = dispatch!(backend, |s| Self::expand(s, set, backend, seed));
        receiver.expect("three dependent bases have probability below 2^-174")
    }

    fn expand<S: Simd>(
        s: S,
        set: &'static Rollo<M>,
        backend: Backend,
        seed: &[u8],
    ) -> Result<Self, Error> {
        let (shape, blocks) = (&set.params.shape, &mut [0; BLOCKS]);
        let source = &mut Source::expand(seed, blocks);
        let (f, _) = sample::basis(s, source, shape.d, shape.family == Family::III)?;
        let [x, y] = sample::pair(s, shape, source, &f)?;
        let inverses = (shape.family == Family::II).then(|| Box::new(invert_all(s, &f)));
        Ok(Self { set, backend, f, inverses, x, y })
    }

    fn receive_on<S: Simd>(&self, s: S, syndrome: &[u8]) -> (SupportHash, Mask) {
        let (set, shape) = (self.set, &self.set.params.shape);
        let c1 = unpack(shape.n, syndrome);
        let decodable = match shape.family {
            Family::III => {
                set.mul_add(s, &self.y, &c1, &unpack(shape.n, &syndrome[shape.vector_len()..]))
            }
            _ => set.field.mul(s, &self.x, &c1),
        };
        let inverses = self.inverses.as_deref().cloned().unwrap_or_else(|| invert_all(s, &self.f));
        let (support, found) = recover(s, shape, &self.f, &inverses, decodable);
        (hash(s, &support), found)
    }

    /// Decodes a packed syndrome. The hash means something only if the condition holds.
    pub fn receive(&self, syndrome: &[u8]) -> (SupportHash, Mask) {
        dispatch!(self.backend, |s| self.receive_on(s, syndrome))
    }

    /// ROLLO-II's message, which means something only if the condition holds.
    pub fn decrypt(&self, ciphertext: &[u8]) -> (Message, Mask) {
        let (syndrome, masked) = ciphertext.split_last_chunk().expect("the length was checked");
        let (pad, found) = self.receive(syndrome);
        (xor(masked, &pad), found)
    }

    /// Computes the public key, and writes its vector. For ROLLO-III, `public` must already end in
    /// the seed of h.
    pub fn publish(&self, public: &mut [u8]) -> Sender<M> {
        let Self { set, backend, ref x, ref y, .. } = *self;
        let (h, s) = if set.params.shape.family == Family::III {
            let h = set.expand_h(public);
            let second = dispatch!(backend, |s| set.mul_add(s, &h, y, x));
            (h, Some(Box::new(second)))
        } else {
            (dispatch!(backend, |s| set.field.mul(s, y, &set.field.inverse(s, x))), None)
        };
        pack(s.as_deref().unwrap_or(&h), &mut public[..set.params.shape.vector_len()]);
        Sender { set, backend, h, s }
    }

    /// Whether the public key is h = y/x.
    pub fn owns(&self, public: &Sender<M>) -> Mask {
        dispatch!(self.backend, |s| self.set.field.mul(s, &self.x, &public.h)).equals(&self.y)
    }
}

#[cfg(test)]
mod tests {
    use codekem_kem::scheme::random;
    use codekem_testkit::FastRng;

    use super::*;

    const TRIALS: usize = 4000;

    /// How many of the trials fail to decode. None may decode to a wrong support.
    fn failures(set: &'static Rollo<67>) -> f64 {
        let (rng, mut failures) = (&mut FastRng(5), 0.0);
        let (mut seed, mut bytes) = ([0; SEED], alloc::vec![0; set.params.shape.vector_len()]);
        for _ in 0..TRIALS / 10 {
            rng.fill(&mut seed);
            let receiver = Receiver::new(set, Backend::best(), &seed);
            let sender = receiver.publish(&mut bytes);
            for _ in 0..10 {
                let sent = sender.send(&mut Source::Generator(&mut random(rng)), &mut bytes);
                match receiver.receive(&bytes) {
                    (received, found) if found.declassify() => assert_eq!(Ok(received), sent),
                    _ => failures += 1.0,
                }
            }
        }
        failures
    }

    /// With n = 23 and rd = 20, decoding without enlargement fails whenever 23 random elements do
    /// not span E·F, which is one time in eight.
    #[test]
    fn the_failure_rate_matches_theory_and_enlargement_lowers_it() {
        static PLAIN: Rollo<67> = Rollo::new("toy", Family::I, Version::V2020, 23, 4, 5);
        static ENLARGED: Rollo<67> = Rollo::new("toy", Family::I, Version::V2019, 23, 4, 5);
        let spanning: f64 = (0..20).map(|i| 1.0 - 0.5f64.powi(23 - i)).product();
        let expected = TRIALS as f64 * (1.0 - spanning);
        let (plain, enlarged) = (failures(&PLAIN), failures(&ENLARGED));
        std::println!("of {TRIALS}: {expected:.0} expected, {plain} plain, {enlarged} enlarged");
        assert!((plain - expected).abs() < 3.0 * (expected * spanning).sqrt());
        assert!(enlarged < plain / 16.0);
    }

    /// The masked skip must give the ciphertext of a sampler that simply draws again, without the
    /// further draw that would show in the time.
    #[test]
    fn a_dependent_basis_changes_nothing_but_the_start_of_the_stream() {
        static SETS: [Rollo<83>; 2] = [
            Rollo::new("2019", Family::II, Version::V2019, 149, 8, 5),
            Rollo::new("2020", Family::II, Version::V2020, 189, 8, 7),
        ];
        static WIDEST: Rollo<127> = Rollo::new("widest", Family::II, Version::V2019, 157, 8, 7);
        static LONGEST: Rollo<97> = Rollo::new("longest", Family::II, Version::V2020, 211, 9, 8);
        SETS.iter().for_each(check);
        check(&WIDEST);
        check(&LONGEST);

        fn check<const M: usize>(set: &'static Rollo<M>) {
            let (shape, mut stream) = (&set.params.shape, [0; BLOCKS]);
            FastRng(8).fill(&mut stream);
            let mut late = [0; BLOCKS];
            let drawn = shape.r * shape.m.div_ceil(8);
            late[drawn..].copy_from_slice(&stream[..BLOCKS - drawn]);
            let mut bytes = alloc::vec![0; shape.vector_len()];
            let sender = Receiver::new(set, Backend::best(), &[1; SEED]).publish(&mut bytes);
            let [first, second] = [stream, late].map(|mut stream| {
                let source = &mut Source::Expansion(&mut stream);
                let hash = sender.send(source, &mut bytes).unwrap();
                let Source::Expansion(unread) = source else { unreachable!() };
                (hash, bytes.clone(), unread.len())
            });
            assert_eq!(first, second, "{}", set.params.info.name);
        }
    }
}

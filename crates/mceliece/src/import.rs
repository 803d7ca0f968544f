//! Checking an encoded secret key: each part alone, and then the whole against its seed.
//!
//! Every generated key passes every check, so their outcomes say nothing about one.

use codekem_gf::benes::Benes;
use codekem_gf::bits::{Line, transpose_words};
use codekem_gf::{Mask, Simd, kernel};
use codekem_kem::Error;
use shake::XofReader;

use crate::code::Code;
use crate::params::{DIAGONAL_PIVOTS, Form, HASH_LEN, MAX_N, Params, Section};
use crate::{goppa, hash};

/// Why a key is refused. An [`Error`] is made only after the wipe, since its unused bytes could
/// carry secrets out of the stack.
#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    PivotCount,
    MovedPivots,
    UnusedBits,
    Root,
    Seed,
    Ordering,
    Polynomial,
}

impl Flaw {
    pub fn into_error(self, params: &Params) -> Error {
        let cause = match self {
            Self::PivotCount => "it does not name 32 pivots",
            Self::MovedPivots => "it has the pivots of an `f` set",
            Self::UnusedBits => "its Goppa polynomial has unused bits set",
            Self::Root => "its Goppa polynomial has a root in the field",
            Self::Seed => "it is damaged: its seed does not give the rest of it",
            Self::Ordering => "it is damaged: its seed does not give its pivots and control bits",
            Self::Polynomial => "it is damaged: its seed does not give its Goppa polynomial",
        };
        Error::InvalidSecretKey { set: params.info.name, cause }
    }
}

/// Checks an encoded key of the right length, and prepares its code.
pub(crate) fn import<S: Simd, const P: u32, const LINES: usize>(
    s: S,
    params: &Params,
    key: &[u8],
    code: &mut Code<P, LINES>,
) -> Result<(), Flaw> {
    let pivots = params.section(key, Section::Pivots).try_into().map(u64::from_le_bytes);
    if let Ok(pivots) = pivots {
        require(Mask::equal(pivots.count_ones().into(), 32), Flaw::PivotCount)?;
        if params.form == Form::Systematic {
            let diagonal = Mask::equal(pivots, DIAGONAL_PIVOTS);
            require(diagonal, Flaw::MovedPivots)?;
        }
    }

    let pairs = params.section(key, Section::Goppa).as_chunks().0;
    let unused = pairs.iter().fold(0, |all, &pair| all | u16::from_le_bytes(pair)) >> params.size.m;
    require(Mask::zero(unused.into()), Flaw::UnusedBits)?;
    let has_root = code.prepare(s, params, key);

    // Round 2 stores neither pivots nor a seed, so there is nothing to check it against.
    if let Ok(pivots) = pivots {
        check_against_seed(s, params, key, pivots, code)?;
    }
    // This comes last, since whether a damaged g has a root would tell of the real one.
    require(!has_root, Flaw::Root)
}

fn require(holds: Mask, otherwise: Flaw) -> Result<(), Flaw> {
    holds.declassify().then_some(()).ok_or(otherwise)
}

/// Reads the seed's expansion, which gives s, the field's ordering and β in turn.
fn check_against_seed<S: Simd, const P: u32, const LINES: usize>(
    s: S,
    params: &Params,
    key: &[u8],
    pivots: u64,
    code: &Code<P, LINES>,
) -> Result<(), Flaw> {
    let (seed, size) = (params.section(key, Section::Seed), &params.size);
    let (expansion, bytes) = (&mut hash::expansion(seed), &mut [0; MAX_N / 8]);

    let rejection = &mut bytes[..size.n / 8];
    expansion.read(rejection);
    // For a good key, this tells only whether it was converted from round 2.
    if !Mask::slices_equal(rejection, params.section(key, Section::Rejection)).declassify() {
        let mut stand_in = [0; HASH_LEN];
        hash::stand_in_seed(params, key, &mut stand_in);
        let converted = Mask::slices_equal(&stand_in, seed) & Mask::equal(pivots, DIAGONAL_PIVOTS);
        return require(converted, Flaw::Seed);
    }

    let ordered = sorts(s, &code.network, size.rows() - 32, pivots, expansion);
    require(ordered, Flaw::Ordering)?;

    let beta = &mut bytes[..2 * size.t];
    expansion.read(beta);
    let beta = &goppa::coefficients(beta)[..size.t];
    let minimal = goppa::vanishes(s, code.g, beta, params.extension());
    require(minimal, Flaw::Polynomial)
}

/// Whether the network, less the moves of the pivots among the 64 places from `window` on, puts the
/// next integers of the expansion in strictly rising order. Only the seed's own ordering does.
///
/// The network moves one bit of every integer at a time, which is far quicker than sorting them.
fn sorts<S: Simd, const LINES: usize>(
    s: S,
    network: &Benes<LINES>,
    window: usize,
    pivots: u64,
    expansion: &mut impl XofReader,
) -> Mask {
    kernel!(s, {
        let mut planes = [[Line::ZERO; LINES]; 32];
        for w in (0..8 * LINES).step_by(2) {
            let mut integers = [[0; 4]; 128];
            expansion.read(integers.as_flattened_mut());
            let integer = |i: usize| u64::from(u32::from_le_bytes(integers[i]));
            let mut words = core::array::from_fn(|i| integer(i) | integer(64 + i) << 32);
            transpose_words(&mut words);
            for (b, plane) in planes.iter_mut().enumerate() {
                (plane[w / 8][w % 8], plane[w / 8][w % 8 + 1]) = (words[b], words[32 + b]);
            }
        }

        // Bit i says whether integer i is below the next, judging by the planes so far.
        let mut rising = [Line::ZERO; LINES];
        for plane in &mut planes {
            network.apply(s, plane);
            restore_columns(plane, window, pivots);
            let mut above = 0;
            for (rising, line) in rising.iter_mut().zip(&*plane).rev() {
                for (rising, &bits) in rising.iter_mut().zip(line.iter()).rev() {
                    let next = bits >> 1 | above << 63;
                    (*rising, above) = (*rising ^ (bits ^ next) & (*rising ^ next), bits);
                }
            }
        }
        rising[LINES - 1][7] |= 1 << 63;
        Mask::zero(rising.iter().flat_map(|line| line.0).fold(0, |any, word| any | !word))
    })
}

/// Undoes the exchanges by which key generation moved pivot i to place `window + i`.
#[inline(always)]
fn restore_columns(bits: &mut [Line], window: usize, mut pivots: u64) {
    let columns = [(); 32].map(|()| {
        let lowest = pivots & pivots.wrapping_neg();
        pivots ^= lowest;
        lowest
    });
    let (low, high, shift) = (window / 64, window / 64 + 1, window % 64);
    let before = ((u128::from(bits[high / 8][high % 8]) << 64 | u128::from(bits[low / 8][low % 8]))
        >> shift) as u64;
    let mut after = before;
    for (i, column) in columns.into_iter().enumerate().rev() {
        let differ = Mask::bit(after, i as u32) ^ Mask::nonzero(after & column);
        after ^= differ.word() & (1 << i | column);
    }
    let changes = u128::from(before ^ after) << shift;
    bits[low / 8][low % 8] ^= changes as u64;
    bits[high / 8][high % 8] ^= (changes >> 64) as u64;
}

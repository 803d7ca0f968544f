//! How elements are cut into blocks, and short formulas for Hankel matrices of blocks.
//!
//! A product of two polynomials with B coefficients follows from its residues modulo others whose
//! degrees add up to 2B − 1. That takes 30 products for 9 blocks and 57 for 15, where Karatsuba's
//! method takes 36 and 79. Unlike Toom's method it only adds blocks, with no shift or division.

/// A way to cut an element into blocks of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Split {
    Small,
    Medium,
    Large,
}

impl Split {
    pub const fn for_degree(n: usize) -> Option<Self> {
        match n {
            _ if n <= Self::Small.max_degree() => Some(Self::Small),
            _ if n <= Self::Medium.max_degree() => Some(Self::Medium),
            _ if n <= Self::Large.max_degree() => Some(Self::Large),
            _ => None,
        }
    }

    pub const fn blocks(self) -> usize {
        match self {
            Self::Small | Self::Medium => 9,
            Self::Large => 15,
        }
    }

    pub const fn block_words(self) -> usize {
        match self {
            Self::Small => 32,
            Self::Medium | Self::Large => 64,
        }
    }

    pub const fn words(self) -> usize {
        self.blocks() * self.block_words()
    }

    /// A product has one more row than the element has words.
    pub const fn max_degree(self) -> usize {
        64 * (self.words() - 1)
    }

    pub const fn terms(self) -> &'static [Term] {
        match self {
            Self::Small | Self::Medium => &const { formula::<30>(Self::Small.blocks()) },
            Self::Large => &const { formula::<57>(Self::Large.blocks()) },
        }
    }
}

/// One product in a formula for cᵢ = Σⱼ Hᵢ₊ⱼ·vⱼ. Sets of indices are bit masks.
///
/// It is the sum of the H in `diagonals` times the sum of the v in `blocks`, and it is added to
/// each c in `blocks`.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub diagonals: u32,
    pub blocks: u32,
}

/// How a modulus sees a polynomial.
#[derive(Clone, Copy)]
enum Modulus {
    /// The lowest three coefficients.
    Zero,
    /// The highest three coefficients.
    Infinity,
    /// The lowest three coefficients in powers of x + 1.
    One,
    /// The remainder by an irreducible polynomial.
    Irreducible(u32),
}

/// The cheapest moduli for their degree, in the order of use.
const MODULI: [Modulus; 9] = {
    use Modulus::*;
    [
        Zero,
        Infinity,
        One,
        Irreducible(0b111),
        Irreducible(0b1011),
        Irreducible(0b1101),
        Irreducible(0b10011),
        Irreducible(0b11001),
        Irreducible(0b11111),
    ]
};

impl Modulus {
    /// The residue of xⁱ, in a polynomial with `len` coefficients.
    const fn residue(self, i: usize, len: usize) -> u32 {
        let (mut residue, mut steps) = (1, if let Self::Infinity = self { len - 1 - i } else { i });
        while steps > 0 {
            residue = match self {
                Self::Zero | Self::Infinity => residue << 1 & 0b111,
                Self::One => (residue << 1 ^ residue) & 0b111,
                Self::Irreducible(modulus) => {
                    residue << 1 ^ ((residue >> (modulus.ilog2() - 1)) * modulus)
                }
            };
            steps -= 1;
        }
        residue
    }

    /// The sums of coefficients that Karatsuba's method multiplies, for two residues.
    const fn sums(self) -> &'static [u32] {
        match self {
            Self::Irreducible(..0b1000) => &[0b01, 0b10, 0b11],
            Self::Irreducible(..0b10000) => &[0b001, 0b010, 0b100, 0b011, 0b101, 0b110],
            Self::Irreducible(_) => {
                &[0b0001, 0b0010, 0b0011, 0b0100, 0b1000, 0b1100, 0b0101, 0b1010, 0b1111]
            }
            _ => &[0b001, 0b010, 0b100, 0b011, 0b101],
        }
    }
}

/// The formula for `len` blocks.
const fn formula<const TERMS: usize>(len: usize) -> [Term; TERMS] {
    let mut terms = [Term { diagonals: 0, blocks: 0 }; TERMS];
    let (mut t, mut modulus, mut sum) = (0, 0, 0);
    while t < TERMS {
        let (sums, mut i) = (MODULI[modulus].sums(), 0);
        while i < len {
            terms[t].blocks |=
                ((MODULI[modulus].residue(i, len) & sums[sum]).count_ones() & 1) << i;
            i += 1;
        }
        (t, sum) = (t + 1, sum + 1);
        if sum == sums.len() {
            (modulus, sum) = (modulus + 1, 0);
        }
    }
    solve_for_diagonals(&mut terms, len);
    terms
}

/// For each i and j, the terms that have both blocks must add up to Hᵢ₊ⱼ. That is a linear system,
/// and compilation fails unless it has a solution.
const fn solve_for_diagonals<const TERMS: usize>(terms: &mut [Term; TERMS], len: usize) {
    // An equation is a set of terms and their sum. Entry t is one whose first term is t.
    let (mut echelon, mut pair) = ([(0u64, 0u32); TERMS], 0);
    while pair < len * len {
        let (i, j) = (pair / len, pair % len);
        let (mut set, mut sum, mut t) = (0, 1 << (i + j), 0);
        while t < TERMS {
            set |= ((terms[t].blocks >> i & terms[t].blocks >> j & 1) as u64) << t;
            t += 1;
        }
        while set != 0 {
            let pivot = &mut echelon[set.trailing_zeros() as usize];
            if pivot.0 == 0 {
                *pivot = (set, sum);
            }
            (set, sum) = (set ^ pivot.0, sum ^ pivot.1);
        }
        assert!(sum == 0, "the moduli do not determine the product");
        pair += 1;
    }

    let mut t = TERMS;
    while t > 0 {
        t -= 1;
        let (mut set, mut sum) = echelon[t];
        while set != 0 {
            sum ^= terms[set.trailing_zeros() as usize].diagonals;
            set &= set - 1;
        }
        terms[t].diagonals = sum;
    }
}

//! Field and polynomial arithmetic by logarithm tables, with the paper's mixed products.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Mul;

use codekem_gf::Gf;

/// A field element as its logarithm, which is below 2^m - 1 except for [`Log::ZERO`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Log<const P: u32>(u32);

impl<const P: u32> Log<P> {
    /// The order of the multiplicative group.
    const PERIOD: u32 = Gf::<P>::ORDER as u32 - 1;
    /// Stands for zero. It exceeds any sum of two true logarithms, and the antilogarithms from here
    /// on are zero, so products need no test for it.
    pub const ZERO: Self = Self(2 * Self::PERIOD + 1);

    /// The inverse of a nonzero element.
    #[inline]
    pub fn inverse(self) -> Self {
        Self(if self.0 == 0 { 0 } else { Self::PERIOD - self.0 })
    }

    /// The square root of a nonzero element.
    #[inline]
    pub fn sqrt(self) -> Self {
        Self((self.0 + self.0 % 2 * Self::PERIOD) / 2)
    }
}

/// The paper's `mul_lll`.
impl<const P: u32> Mul for Log<P> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        let reduced = sum.min(sum.wrapping_sub(Self::PERIOD));
        if sum >= Self::ZERO.0 { Self::ZERO } else { Self(reduced) }
    }
}

/// The logarithms and antilogarithms of a field.
#[derive(Clone)]
pub struct Tables<const P: u32> {
    log: Vec<u16>,
    exp: Vec<Gf<P>>,
}

impl<const P: u32> Tables<P> {
    const ORDER: usize = Gf::<P>::ORDER;
    /// The first generator of the multiplicative group. It is z only if the modulus is primitive.
    const GENERATOR: Gf<P> = {
        let period = Self::ORDER - 1;
        let (mut candidate, mut divisor) = (2, 3);
        while divisor <= period {
            let short = period.is_multiple_of(divisor)
                && Gf::<P>::truncate(candidate).pow_vartime(period / divisor).bits() == 1;
            (candidate, divisor) =
                if short { (candidate + 1, 3) } else { (candidate, divisor + 2) };
        }
        Gf::truncate(candidate)
    };

    pub fn new() -> Self {
        let period = Self::ORDER - 1;
        let mut log = vec![Log::<P>::ZERO.0 as u16; Self::ORDER];
        let mut exp = vec![Gf::ZERO; 4 * Self::ORDER];
        let mut power = Gf::ONE;
        for i in 0..period {
            (exp[i], exp[i + period]) = (power, power);
            log[usize::from(power.bits())] = i as u16;
            power = power.mul_vartime(Self::GENERATOR);
        }
        Self { log, exp }
    }

    // The tables' lengths are constant powers of two, so masks stand in for the bounds checks.
    #[inline(always)]
    pub fn log(&self, x: Gf<P>) -> Log<P> {
        let entry = self.log[..Self::ORDER][usize::from(x.bits()) % Self::ORDER];
        let zero_fits = Log::<P>::ZERO.0 <= u16::MAX.into();
        if !zero_fits && x == Gf::ZERO { Log::ZERO } else { Log(entry.into()) }
    }

    #[inline(always)]
    pub fn exp(&self, x: Log<P>) -> Gf<P> {
        self.mul_nll(x, Log(0))
    }

    /// The product in normal form (n) of two logarithms (l).
    #[inline(always)]
    pub fn mul_nll(&self, a: Log<P>, b: Log<P>) -> Gf<P> {
        self.exp[..4 * Self::ORDER][(a.0 + b.0) as usize % (4 * Self::ORDER)]
    }

    /// The product in normal form of a logarithm and an element in normal form.
    #[inline(always)]
    pub fn mul_nln(&self, a: Log<P>, b: Gf<P>) -> Gf<P> {
        self.mul_nll(a, self.log(b))
    }

    /// Adds `factor` times `terms` to `sum`.
    #[inline(always)]
    pub fn add_scaled(&self, sum: &mut [Gf<P>], factor: Log<P>, terms: &[Log<P>]) {
        // Downwards, because the next step of a long division waits for the top coefficient.
        for (sum, &term) in sum.iter_mut().zip(terms).rev() {
            *sum += self.mul_nll(factor, term);
        }
    }

    /// Divides by the monic polynomial whose d lower coefficients are `divisor`. The remainder is
    /// left in the first d coefficients of `dividend`, and the quotient in the others.
    pub fn divide(&self, dividend: &mut [Gf<P>], divisor: &[Log<P>]) {
        for top in (divisor.len()..dividend.len()).rev() {
            let quotient = self.log(dividend[top]);
            self.add_scaled(&mut dividend[top - divisor.len()..top], quotient, divisor);
        }
    }

    /// Divides `sigma` by Y + x for each x of `roots`, which are distinct roots of it.
    pub fn deflate(&self, sigma: &mut Vec<Gf<P>>, roots: &[Gf<P>]) {
        // A long division waits on a look-up at each step, so it pays to take several roots at once.
        const AT_ONCE: usize = 16;
        for roots in roots.chunks(AT_ONCE) {
            let mut product = [Gf::ONE; AT_ONCE + 1];
            for (degree, &root) in roots.iter().enumerate() {
                let (root, mut below) = (self.log(root), Gf::ZERO);
                for c in &mut product[..=degree] {
                    (*c, below) = (below + self.mul_nln(root, *c), *c);
                }
            }
            let logs = &mut [Log::ZERO; AT_ONCE];
            self.divide(sigma, self.monic_logs(&product[..=roots.len()], logs));
            debug_assert!(trimmed(&sigma[..roots.len()]).is_empty(), "the division is exact");
            sigma.drain(..roots.len());
        }
    }

    /// Makes `polynomial` monic, and writes the logarithms of its lower coefficients to `logs`.
    #[inline]
    pub fn monic_logs<'a>(&self, polynomial: &[Gf<P>], logs: &'a mut [Log<P>]) -> &'a [Log<P>] {
        let degree = polynomial.len() - 1;
        let scale = self.log(polynomial[degree]).inverse();
        for (log, &coefficient) in logs[..degree].iter_mut().zip(polynomial) {
            *log = self.log(coefficient) * scale;
        }
        &logs[..degree]
    }

    /// The monic greatest common divisor, in the form that [`divide`](Self::divide) takes.
    /// `a` has no leading zero and is longer than `b`. Both are overwritten.
    pub fn gcd<'a, 'b>(
        &self,
        mut a: &'b mut [Gf<P>],
        mut b: &'b mut [Gf<P>],
        logs: &'a mut [Log<P>],
    ) -> &'a [Log<P>] {
        loop {
            let len = trimmed(b).len();
            if len == 0 {
                return self.monic_logs(a, logs);
            }
            self.divide(a, self.monic_logs(&b[..len], logs));
            (a, b) = (&mut b[..len], &mut a[..len - 1]);
        }
    }
}

/// The polynomial without its leading zeros.
pub fn trimmed<const P: u32>(polynomial: &[Gf<P>]) -> &[Gf<P>] {
    &polynomial[..polynomial.iter().rposition(|&c| c != Gf::ZERO).map_or(0, |degree| degree + 1)]
}

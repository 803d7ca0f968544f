//! Berlekamp's trace algorithm (the paper's section 4.2).
//!
//! The trace of βx is 0 for half of the field and 1 for the rest, so gcd(σ, Tr(βY)) splits a
//! product of distinct linear factors. As β runs through a basis, any two roots are parted.

use alloc::vec;
use alloc::vec::Vec;

use codekem_gf::Gf;

use super::logs::{Log, Tables};
use crate::Roots;

/// For each c, a solution of u² + u = c other than 0, or 0 if there is none.
#[derive(Clone)]
pub struct Quadratics<const P: u32>(Vec<Gf<P>>);

impl<const P: u32> Quadratics<P> {
    pub fn new(tables: &Tables<P>) -> Self {
        let mut solutions = vec![Gf::ZERO; Gf::<P>::ORDER];
        for u in (1..Gf::<P>::ORDER).step_by(2).map(|u| Gf::truncate(u as u16)) {
            let c = tables.mul_nln(tables.log(u), u) + u;
            solutions[usize::from(c.bits())] = u;
        }
        Self(solutions)
    }

    /// Finds the roots of Y² + bY + c. With Y = bu, the equation is u² + u = c/b².
    fn solve(&self, tables: &Tables<P>, b: Log<P>, c: Log<P>, roots: &mut Roots<P>) {
        if b == Log::ZERO {
            return roots.insert_vartime(if c == b { Gf::ZERO } else { tables.exp(c.sqrt()) });
        }
        let u = self.0[usize::from(tables.mul_nll(c, (b * b).inverse()).bits())];
        if u != Gf::ZERO {
            roots.insert_vartime(tables.mul_nln(b, u));
            roots.insert_vartime(tables.mul_nln(b, u + Gf::ONE));
        }
    }
}

/// Finds the roots of `sigma`, which has no leading zero, in the whole field. With `quadratics`,
/// the recursion stops at degree two.
pub fn search<const P: u32>(
    tables: &Tables<P>,
    quadratics: Option<&Quadratics<P>>,
    sigma: &[Gf<P>],
    roots: &mut Roots<P>,
) {
    let degree = sigma.len() - 1;
    let mut logs = vec![Log::ZERO; (Gf::<P>::DEGREE + 2) * degree];
    let (factor, logs) = logs.split_at_mut(degree);
    let (divisor, powers) = logs.split_at_mut(degree);
    let work = &mut vec![Gf::ZERO; 2 * degree + 1];
    tables.monic_logs(sigma, factor);
    Splitter { tables, quadratics, roots, powers, divisor, work }.split(factor, None);
}

/// What the whole recursion shares. A factor of degree d is monic, and is held as the logarithms of
/// its d lower coefficients, so that its own two factors fit in its place.
struct Splitter<'a, const P: u32> {
    tables: &'a Tables<P>,
    quadratics: Option<&'a Quadratics<P>>,
    roots: &'a mut Roots<P>,
    /// Y^(2^j) modulo the current factor, for each j below m.
    powers: &'a mut [Log<P>],
    divisor: &'a mut [Log<P>],
    work: &'a mut [Gf<P>],
}

impl<const P: u32> Splitter<'_, P> {
    const M: usize = Gf::<P>::DEGREE;

    /// Finds the roots of `factor`. `Some(i)` says that it is a product of distinct linear factors,
    /// and that its roots agree on Tr(z^j Y) for each j below i.
    fn split(&mut self, factor: &mut [Log<P>], level: Option<usize>) {
        let tables = self.tables;
        match (&*factor, self.quadratics) {
            ([], _) => return,
            (&[root], _) => return self.roots.insert_vartime(tables.exp(root)),
            (&[c, b], Some(quadratics)) => return quadratics.solve(tables, b, c, self.roots),
            _ => self.tabulate_powers(factor),
        }
        let degree = factor.len();

        if level.is_none() {
            // gcd(σ, Y^(2^m) + Y) has each root once, and no other factor.
            self.square_power(Self::M - 1, factor);
            self.work[1] += Gf::ONE;
            let linear = self.gcd(factor);
            if linear < degree {
                factor[..linear].copy_from_slice(&self.divisor[..linear]);
                return self.split(&mut factor[..linear], Some(0));
            }
        }

        for i in level.unwrap_or(0)..Self::M {
            self.trace(Gf::truncate(1 << i), degree);
            let part = self.gcd(factor);
            if 0 < part && part < degree {
                let (divisor, dividend) = (&self.divisor[..part], &mut self.work[..=degree]);
                expand(tables, factor, dividend);
                tables.divide(dividend, divisor);
                let (trace_zero, trace_one) = factor.split_at_mut(part);
                trace_zero.copy_from_slice(divisor);
                tables.monic_logs(&dividend[part..], trace_one);
                self.split(trace_zero, Some(i + 1));
                return self.split(trace_one, Some(i + 1));
            }
        }
        unreachable!("distinct elements differ in the trace of some multiple by a basis element");
    }

    fn tabulate_powers(&mut self, factor: &[Log<P>]) {
        let degree = factor.len();
        let reduced = (degree - 1).ilog2() as usize + 1;
        self.powers[..reduced * degree].fill(Log::ZERO);
        for j in 0..reduced {
            self.powers[j * degree + (1 << j)] = self.tables.log(Gf::ONE);
        }
        for j in reduced..Self::M {
            self.square_power(j - 1, factor);
            for (log, &c) in self.powers[j * degree..][..degree].iter_mut().zip(&*self.work) {
                *log = self.tables.log(c);
            }
        }
    }

    /// Leaves the square of Y^(2^j), modulo `factor`, in `work`.
    fn square_power(&mut self, j: usize, factor: &[Log<P>]) {
        let degree = factor.len();
        let power = &self.powers[j * degree..][..degree];
        for (pair, &c) in self.work.chunks_exact_mut(2).zip(power) {
            pair.copy_from_slice(&[self.tables.mul_nll(c, c), Gf::ZERO]);
        }
        self.tables.divide(&mut self.work[..2 * degree - 1], factor);
    }

    /// Leaves Tr(βY), the sum of the β^(2^j) Y^(2^j), in `work`.
    fn trace(&mut self, beta: Gf<P>, degree: usize) {
        let (mut beta, trace) = (self.tables.log(beta), &mut self.work[..degree]);
        trace.fill(Gf::ZERO);
        for j in 0..Self::M {
            self.tables.add_scaled(trace, beta, &self.powers[j * degree..][..degree]);
            beta = beta * beta;
        }
    }

    /// Leaves the gcd of `factor` and the residue in `work` in `divisor`, and returns its degree.
    fn gcd(&mut self, factor: &[Log<P>]) -> usize {
        let (residue, rest) = self.work.split_at_mut(factor.len());
        let modulus = &mut rest[..=factor.len()];
        expand(self.tables, factor, modulus);
        self.tables.gcd(modulus, residue, self.divisor).len()
    }
}

/// Writes all the coefficients of `factor` in normal form.
fn expand<const P: u32>(tables: &Tables<P>, factor: &[Log<P>], coefficients: &mut [Gf<P>]) {
    for (coefficient, &log) in coefficients.iter_mut().zip(factor) {
        *coefficient = tables.exp(log);
    }
    coefficients[factor.len()] = Gf::ONE;
}

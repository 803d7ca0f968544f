//! The seven methods of Strenzke's paper. Everything in this module branches on the polynomial and
//! indexes tables with it.

mod dcmp;
mod eval;
mod logs;
mod trace;

use codekem_gf::Gf;

use crate::roots::{Roots, Support};
use crate::{Hybrid, Method};
use dcmp::{Powers, Walk};
use logs::{Tables, trimmed};
use trace::Quadratics;

/// With more points than this for each root, the trace algorithm finds a root sooner than the walk.
const POINTS_PER_ROOT: usize = 160;

/// A variable-time method with its tables.
#[derive(Clone)]
pub struct Vartime<const P: u32> {
    tables: Tables<P>,
    plan: Plan<P>,
}

#[derive(Clone)]
enum Plan<const P: u32> {
    Eval { divide: bool },
    Trace(Option<Quadratics<P>>),
    Dcmp(Powers<P>),
    DcmpDiv(Powers<P>, Hybrid),
    DcmpDivBtz2(Powers<P>, Option<Hybrid>, Quadratics<P>),
}

impl<const P: u32> Vartime<P> {
    /// Panics if the method is constant-time.
    pub fn new(method: Method) -> Self {
        let tables = Tables::new();
        let (powers, quadratics) = (|| Powers::new(&tables), || Quadratics::new(&tables));
        let plan = match method {
            Method::EvalVartime => Plan::Eval { divide: false },
            Method::EvalDivVartime => Plan::Eval { divide: true },
            Method::BtaVartime => Plan::Trace(None),
            Method::Btz2Vartime => Plan::Trace(Some(quadratics())),
            Method::DcmpVartime => Plan::Dcmp(powers()),
            Method::DcmpDivVartime(hybrid) => {
                Plan::DcmpDiv(powers(), hybrid.unwrap_or(Hybrid { a: 2, b: 4 }))
            }
            Method::DcmpDivBtz2Vartime(hybrid) => Plan::DcmpDivBtz2(powers(), hybrid, quadratics()),
            Method::AdditiveFft | Method::Horner | Method::FedorenkoTrifonov => {
                unreachable!("constant-time methods have no tables")
            }
        };
        Self { tables, plan }
    }

    /// Fills the empty `roots` with every root in the support, and perhaps some outside it. The
    /// degree is below the field's size.
    pub fn search(&self, coefficients: &[Gf<P>], support: &Support<P>, roots: &mut Roots<P>) {
        let (tables, sigma) = (&self.tables, trimmed(coefficients));
        if sigma.is_empty() {
            return roots.as_words_mut().copy_from_slice(support.members().as_words());
        }
        match &self.plan {
            Plan::Eval { divide } => eval::search(tables, sigma, support, *divide, roots),
            Plan::Trace(quadratics) => trace::search(tables, quadratics.as_ref(), sigma, roots),
            Plan::Dcmp(powers) => Walk::new(tables, powers, support).finish(sigma, roots),
            Plan::DcmpDiv(powers, hybrid) => {
                let mut walk = Walk::new(tables, powers, support);
                if let Some(quotient) = walk.reduce(sigma, *hybrid, roots) {
                    walk.finish(&quotient, roots);
                }
            }
            Plan::DcmpDivBtz2(powers, hybrid, quadratics) => {
                let sparse = support.len() > POINTS_PER_ROOT * (sigma.len() - 1);
                let hybrid =
                    hybrid.unwrap_or(Hybrid { a: 2, b: if sparse { u16::MAX } else { 2 } });
                let mut walk = Walk::new(tables, powers, support);
                if let Some(quotient) = walk.reduce(sigma, hybrid, roots) {
                    trace::search(tables, Some(quadratics), &quotient, roots);
                }
            }
        }
    }
}

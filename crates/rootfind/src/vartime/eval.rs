//! Exhaustive evaluation by Horner's rule (the paper's section 4.1).

use core::array;

use codekem_gf::Gf;

use super::logs::Tables;
use crate::roots::{Roots, Support};

/// How many points are evaluated together. One evaluation alone is a chain of dependent look-ups.
const BATCH: usize = 8;

/// Evaluates `sigma` on the support in ascending order. With `divide`, each root is divided out.
pub fn search<const P: u32>(
    tables: &Tables<P>,
    sigma: &[Gf<P>],
    support: &Support<P>,
    divide: bool,
    roots: &mut Roots<P>,
) {
    let mut sigma = sigma.to_vec();
    let mut points = support.members().iter_vartime();
    while sigma.len() > 1
        && let Some(first) = points.next()
    {
        // The last batch is filled with copies of its first point.
        let mut batch = [first; BATCH];
        for (slot, point) in batch[1..].iter_mut().zip(&mut points) {
            *slot = point;
        }
        let values = evaluate(tables, &sigma, &batch);
        for (point, value) in batch.into_iter().zip(values) {
            if value == Gf::ZERO && !roots.contains(point) {
                roots.insert_vartime(point);
                if divide {
                    tables.deflate(&mut sigma, &[point]);
                }
            }
        }
    }
}

fn evaluate<const P: u32>(
    tables: &Tables<P>,
    sigma: &[Gf<P>],
    points: &[Gf<P>; BATCH],
) -> [Gf<P>; BATCH] {
    let points = points.map(|point| tables.log(point));
    sigma.iter().rfold([Gf::ZERO; BATCH], |values, &coefficient| {
        array::from_fn(|k| tables.mul_nln(points[k], values[k]) + coefficient)
    })
}

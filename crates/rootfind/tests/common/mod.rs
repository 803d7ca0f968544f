//! Polynomials for the tests and the benchmark.

use codekem_rootfind::Gf;

/// `factor` times the product of the Y + root.
pub fn with_roots<const P: u32>(factor: &[Gf<P>], roots: &[Gf<P>]) -> Vec<Gf<P>> {
    let mut product = factor.to_vec();
    for &root in roots {
        product.insert(0, Gf::ZERO);
        for i in 1..product.len() {
            let term = product[i].mul_vartime(root);
            product[i - 1] += term;
        }
    }
    product
}

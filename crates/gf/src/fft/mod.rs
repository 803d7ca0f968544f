//! Gao and Mateer's additive FFT over the whole of GF(2^m), and its transpose, in constant time.
//!
//! To evaluate f on a subspace whose last basis element is β, write
//! f(βx) = f₀(x² + x) + x·f₁(x² + x). The map x² + x sends x and x + 1 to one point of a subspace of
//! half the size, so each pair of values of f₀ and f₁ there gives two values of f for one product.
//! The recursion stops at subspaces of 64 points, one word of lanes, where Horner's rule takes over.
//! Fields of at most 512 elements fit one [`Sliced`](crate::sliced::Sliced), and use Horner's rule alone.
//!
//! ```
//! use codekem_gf::{Backend, Gf, dispatch, fft::Fft, sliced::Sliced};
//!
//! let polynomial = [Gf::<0x1009>::truncate(5), Gf::ONE]; // x + 5
//! let mut values = vec![Sliced::ZERO; Fft::<0x1009>::LEN];
//! let zeros = dispatch!(Backend::best(), |s| {
//!     Fft::NATURAL.evaluate(s, &polynomial, &mut values);
//!     values[0].zeros(s)
//! });
//! assert_eq!(zeros[0], 1 << 5);
//! ```

mod order;
mod plan;
mod radix;
mod transform;

pub use order::Order;
pub use plan::Fft;

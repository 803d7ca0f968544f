//! Beneš networks, which apply a secret permutation to a string of bits.
//!
//! ```
//! use codekem_gf::benes::{Benes, TieBreak, route};
//! use codekem_gf::{Backend, bits::Line, dispatch};
//!
//! let rotation: Vec<u16> = (0..512).map(|i| (i + 1) % 512).collect();
//! let (mut network, mut control_bits) = (Benes::STRAIGHT, [0; Benes::<1>::CONTROL_LEN]);
//! let mut bits = [Line([0b100, 0, 0, 0, 0, 0, 0, 0])];
//! dispatch!(Backend::best(), |s| {
//!     route(s, &rotation, TieBreak::FirstLayer, &mut control_bits);
//!     network.set(s, &control_bits);
//!     network.apply(s, &mut bits);
//! });
//! assert_eq!(bits[0][0], 0b010);
//! ```

mod network;
#[cfg(feature = "alloc")]
mod route;

pub use network::Benes;
#[cfg(feature = "alloc")]
pub use route::{TieBreak, route};

//! Parameter sets chosen at run time, from a table of families. The `codekem` crate has that table.

mod algorithm;
mod convert;
mod names;

pub use algorithm::{Algorithm, Catalog, Listing};
pub use names::UnknownAlgorithm;

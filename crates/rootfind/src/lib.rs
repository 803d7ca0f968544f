//! Root finding over GF(2^m).
#![no_std]
#![forbid(unsafe_code)]

pub mod fft;

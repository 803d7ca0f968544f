//! Classic McEliece.
#![no_std]
#![forbid(unsafe_code)]

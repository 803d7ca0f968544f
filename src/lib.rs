//! Code-based key encapsulation.
#![no_std]
#![forbid(unsafe_code)]

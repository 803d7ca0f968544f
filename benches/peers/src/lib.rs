//! codekem and its peers behind one interface, for timing and for checking against each other.

pub mod differential;
pub mod sides;

/// The sets that every peer has.
pub const SETS: [&str; 10] = [
    "mceliece348864",
    "mceliece348864f",
    "mceliece460896",
    "mceliece460896f",
    "mceliece6688128",
    "mceliece6688128f",
    "mceliece6960119",
    "mceliece6960119f",
    "mceliece8192128",
    "mceliece8192128f",
];

/// Runs `work` on a thread with the several MiB of stack that the peers need.
pub fn on_large_stack(work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(work);
    thread.expect("a thread starts").join().expect("the work succeeds");
}

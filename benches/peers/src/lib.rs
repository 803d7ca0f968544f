//! codekem and its peers behind one interface, for timing and for checking against each other.

pub mod differential;
pub mod plan;
pub mod race;
pub mod side;
pub mod sides;

/// Runs `work` on a thread with the several MiB of stack that the peers need.
pub fn on_large_stack(work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(work);
    thread.expect("a thread starts").join().expect("the work succeeds");
}

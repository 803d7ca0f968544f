//! How a check watches a scenario.

use codekem_gf::Buffer;
use codekem_gf::ct::{classify, declassify};

/// What can be said of a step's path through the code, beyond its not depending on secrets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Path {
    /// It is the same whenever a step of this name runs.
    Fixed,
    /// It depends on declassified values that the scenario does not control, or is too long to trace.
    Untraced,
}

/// The step that copies an input. It is the scenario's own work, not the library's.
pub const PLACING: &str = "copying an input";

/// A check's view of a scenario.
pub trait Probe {
    /// Runs one step, exactly once.
    fn watch(&mut self, name: &'static str, path: Path, step: &mut dyn FnMut());

    /// Learns of an output that is public.
    fn public(&mut self, _bytes: &[u8]) {}

    /// Learns of an output that is secret.
    fn secret(&mut self, _bytes: &[u8]) {}

    /// Whether the check objects to every branch on a secret, even one that all keys take alike.
    fn follows_taint(&self) -> bool {
        false
    }
}

impl dyn Probe + '_ {
    /// Runs a step under the probe, and returns its result.
    pub fn run<T>(&mut self, name: &'static str, path: Path, step: impl FnOnce() -> T) -> T {
        let (mut step, mut result) = (Some(step), None);
        self.watch(name, path, &mut || result = step.take().map(|step| step()));
        result.expect("the probe ran the step")
    }

    /// Runs a step whose path is [`Path::Fixed`].
    pub fn fixed<T>(&mut self, name: &'static str, step: impl FnOnce() -> T) -> T {
        self.run(name, Path::Fixed, step)
    }

    /// A copy of an input, at an address that is the same in every run.
    pub fn place<T: Copy>(&mut self, input: &[T]) -> Buffer<T> {
        self.run(PLACING, Path::Untraced, || Buffer::from(input))
    }

    /// The same for an input of which every bit is secret.
    pub fn place_secret<T: Copy>(&mut self, input: &[T]) -> Buffer<T> {
        let mut copy = self.place(input);
        classify(&mut copy[..]);
        copy
    }

    /// A secret output, which the scenario may now compare.
    pub fn reveal(&mut self, secret: &[u8]) -> Vec<u8> {
        self.secret(secret);
        let mut copy = secret.to_vec();
        declassify(&mut copy[..]);
        copy
    }

    /// Drops a value, as a step of its own.
    pub fn release<T>(&mut self, value: T) {
        self.run("dropping", Path::Untraced, || drop(value));
    }
}

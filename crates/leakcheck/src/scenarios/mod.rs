//! All that a program can do with secrets, as steps for a [`Probe`] to watch.
//!
//! A scenario takes the same steps whatever its seed, and drops all that they allocate.

mod interfaces;
mod lifecycle;
pub mod roots;

use codekem::{Algorithm, Backend};

use crate::arena;
use crate::generator::Generator;
use crate::probe::Probe;

pub use lifecycle::{ACCEPTANCE, REJECTION};

#[derive(Clone, Copy)]
pub enum Scenario {
    /// The life of one set's keys, by name.
    Set(Algorithm),
    Other(&'static str, fn(&mut dyn Probe, Backend, u64)),
}

impl Scenario {
    /// The scenarios with these names, or all if there is none.
    pub fn select(names: &[String], backend: Backend) -> Result<Vec<Self>, String> {
        let sets = Algorithm::ALL.iter().chain(codekem::research::ALL);
        let mut all: Vec<Self> = sets.copied().map(Self::Set).collect();
        assert_eq!(all.len(), 48, "a set is missing from this build");
        all.extend([
            Self::Other("roots", roots::constant_time),
            Self::Other("pke", interfaces::pke),
            Self::Other("interfaces", interfaces::by_type),
            Self::Other("formats", interfaces::formats),
        ]);
        if let Some(name) = names.iter().find(|name| all.iter().all(|known| known.name() != *name))
        {
            return Err(format!("there is no scenario {name}"));
        }
        all.retain(|scenario| names.is_empty() || names.iter().any(|name| name == scenario.name()));
        // Keys read from files always run on the best back end.
        all.retain(|scenario| scenario.name() != "formats" || backend == Backend::best());
        Ok(all)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Set(set) => set.name(),
            Self::Other(name, _) => name,
        }
    }

    pub fn run(self, probe: &mut dyn Probe, backend: Backend, seed: u64) {
        match self {
            Self::Set(set) => lifecycle::run(probe, set.on(backend), seed),
            Self::Other(_, run) => run(probe, backend, seed),
        }
    }

    /// Two seeds. Where key generation often starts again, both make it do so equally often, and at
    /// least once: every attempt allocates, so they are told by the heap that they take.
    #[allow(unsafe_code)]
    pub fn seeds(self) -> [u64; 2] {
        let Self::Set(set) = self else { return [1, 2] };
        if !lifecycle::often_starts_again(set) {
            return [1, 2];
        }
        let mut sizes = Vec::new();
        for seed in 0..1000 {
            // SAFETY: no scenario is running, and the keys are dropped at once.
            unsafe { arena::reset() };
            arena::within(0, || drop(set.generate(&mut Generator::new(seed))));
            sizes.push(arena::used(0));
            let least = sizes.iter().min().copied();
            for (first, &size) in sizes.iter().enumerate().filter(|(_, size)| Some(**size) > least)
            {
                if let Some(second) = (first + 1..sizes.len()).find(|&i| sizes[i] == size) {
                    return [first as u64, second as u64];
                }
            }
        }
        panic!("{set} never started again");
    }
}

//! All that a program can do with secrets, as steps for a [`Probe`] to watch.
//!
//! A scenario takes the same steps whatever its seed, and drops all that they allocate.

mod decapsulation;
mod encapsulation;
mod interfaces;
mod keys;
pub mod roots;
mod sets;

use codekem::{Algorithm, Backend};

use crate::arena;
use crate::generator::Generator;
use crate::probe::Probe;

pub use decapsulation::{ACCEPTANCE, REJECTION};

#[derive(Clone, Copy)]
pub enum Scenario {
    /// The life of one set's keys, by name.
    Set(Algorithm),
    Other(&'static str, fn(&mut dyn Probe, Backend, u64)),
}

const OTHERS: [Scenario; 4] = [
    Scenario::Other("roots", roots::constant_time),
    Scenario::Other("pke", interfaces::pke),
    Scenario::Other("interfaces", interfaces::by_type),
    Scenario::Other("formats", interfaces::formats),
];

impl Scenario {
    /// The scenarios and groups of them with these names, or all if there is none.
    pub fn select(names: &[String], backend: Backend) -> Result<Vec<Self>, String> {
        let of = |sets: Vec<Algorithm>| sets.into_iter().map(Self::Set);
        let all = || of(sets::all()).chain(OTHERS);
        let mut chosen = if names.is_empty() { all().collect() } else { Vec::new() };
        for name in names {
            match name.as_str() {
                "each-size" => chosen.extend(of(sets::each_size())),
                "each-kind" => chosen.extend(of(sets::each_kind())),
                "others" => chosen.extend(OTHERS),
                _ => chosen.push(
                    all()
                        .find(|known| known.name() == name)
                        .ok_or(format!("there is no scenario {name}"))?,
                ),
            }
        }
        // Keys read from files always run on the best back end.
        chosen.retain(|scenario| scenario.name() != "formats" || backend == Backend::best());
        Ok(chosen)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Set(set) => set.name(),
            Self::Other(name, _) => name,
        }
    }

    pub fn run(self, probe: &mut dyn Probe, backend: Backend, seed: u64) {
        match self {
            Self::Set(set) => lifecycle(probe, set.on(backend), seed),
            Self::Other(_, run) => run(probe, backend, seed),
        }
    }

    /// Two seeds. Where key generation often starts again, both make it do so equally often, and at
    /// least once: every attempt allocates, so they are told by the heap that they take.
    #[allow(unsafe_code)]
    pub fn seeds(self) -> [u64; 2] {
        /// If this many keys take the same heap, starting again is rare.
        const SAMPLE: usize = 5;

        let Self::Set(set) = self else { return [1, 2] };
        let mut sizes = Vec::new();
        for seed in 0..1000 {
            // SAFETY: no scenario is running, and the keys are dropped at once.
            unsafe { arena::reset() };
            arena::within(0, || drop(set.generate(&mut Generator::new(seed))));
            let size = arena::used(0);
            if sizes == [size; SAMPLE - 1] {
                return [1, 2];
            }
            sizes.push(size);
            let least = sizes.iter().min().copied();
            for (first, &size) in sizes.iter().enumerate().filter(|(_, size)| Some(**size) > least)
            {
                if let Some(second) = (first + 1..sizes.len()).find(|&i| sizes[i] == size) {
                    return [first as u64, second as u64];
                }
            }
        }
        panic!("no two keys of {set} started again equally often");
    }
}

/// The life of a key pair.
fn lifecycle(probe: &mut dyn Probe, set: Algorithm, seed: u64) {
    let (public, generated) = keys::generate(probe, set, seed);
    let mut encoding = probe.place_secret(generated.as_bytes());
    let secret = keys::import(probe, set, &encoding);
    // Otherwise only a generated key knows its public key.
    let source = if set.properties().rebuilds_public_keys { &secret } else { &generated };
    keys::rebuild(probe, source, &public);

    let exchange = encapsulation::run(probe, &public, seed);
    decapsulation::owned(probe, &secret, &exchange);
    if set.properties().borrows_keys {
        decapsulation::borrowed(probe, set, &encoding, &exchange);
    }
    keys::damage(probe, set, &mut encoding);

    probe.release(generated);
    probe.release(secret);
}

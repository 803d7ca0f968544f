//! Compares the instructions that the shipped build runs for different secrets.
//!
//! A trace holds the address of every instruction and of every load and store, the mask of every
//! masked one, and the operands of every division. Steps of one name must all have one trace.
#![allow(unsafe_code)]

mod block;
mod machine;
mod origin;
mod planted;

use std::collections::{BTreeMap, HashMap};

use codekem::{Algorithm, Backend};

use crate::arena;
use crate::generator::Generator;
use crate::probe::{Path, Probe};
use crate::scenarios::{ACCEPTANCE, REJECTION, Scenario};
use block::{Block, Observable};
use machine::Machine;
use origin::{Kernels, Origin};

/// The most blocks in which an explicit rejection may differ from an acceptance: those that copy
/// the shared secret out, or free its place.
const VERDICT_BLOCKS: usize = 100;

/// For each block that ran, its address and a hash of its observables.
type Trace = Vec<(u64, u64)>;

pub struct Tracer {
    machine: Machine,
    kernels: Kernels,
    blocks: HashMap<u64, Block>,
    /// The steps so far in this run, which is also the next step's region of the arena.
    steps: usize,
    comparison: Comparison,
}

/// What is known of one scenario.
#[derive(Default)]
struct Comparison {
    /// The first trace of each step, or why the step failed.
    traces: BTreeMap<&'static str, Result<Trace, String>>,
    repeats: usize,
    instructions: usize,
    origin: Origin,
}

impl Probe for Tracer {
    fn watch(&mut self, name: &'static str, path: Path, step: &mut dyn FnMut()) {
        if path == Path::Fixed {
            let trace = self.trace(step);
            self.comparison.add(name, trace);
        } else {
            arena::within(self.steps, step);
        }
        self.steps += 1;
    }
}

impl Tracer {
    pub fn new() -> Result<Self, String> {
        let (machine, kernels, blocks) = (Machine::new(), Kernels::find()?, HashMap::new());
        Ok(Self { machine, kernels, blocks, steps: 0, comparison: Comparison::default() })
    }

    fn trace(&mut self, mut step: &mut dyn FnMut()) -> Trace {
        let (Self { machine, kernels, blocks, steps, comparison }, mut trace) =
            (self, Trace::new());
        machine.start(&mut step);
        while !machine.is_done() {
            let block = blocks.entry(machine.ip).or_insert_with(|| Block::decode(machine, kernels));
            let hash = block.observables.iter().fold(0u64, |hash, observable| {
                // For a given hash so far, this is a bijection: one difference always shows.
                (hash.rotate_left(23) ^ read(machine, observable, *steps))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
            trace.push((machine.ip, hash));
            comparison.instructions += block.instructions;
            comparison.origin.kernels.extend(block.kernel);
            comparison.origin.has_telltale |= block.has_telltale;

            if let Some(copy) = block.copy {
                // SAFETY: the block starts at the next instruction.
                arena::within(*steps, || unsafe { machine.run(copy) });
            }
            machine.ip = block.end;
            if let Some(branch) = &block.branch {
                // SAFETY: the rest of the block has run.
                unsafe { machine.branch(branch) };
            }
        }
        trace
    }

    fn compare(&mut self, seeds: [u64; 2], scenario: &dyn Fn(&mut dyn Probe, u64)) -> Comparison {
        for &seed in std::hint::black_box(&seeds[..]) {
            // SAFETY: scenarios drop all that they allocate.
            unsafe { arena::reset() };
            self.steps = 0;
            scenario(self, seed);
        }
        std::mem::take(&mut self.comparison)
    }

    /// Of some seeds, the two whose keys take the fewest blocks to make.
    fn seeds_that_skip_nothing(&mut self, set: Algorithm) -> [u64; 2] {
        let mut seeds: [u64; 12] = std::array::from_fn(|i| i as u64);
        seeds.sort_by_cached_key(|&seed| {
            // SAFETY: no scenario is running, and the keys are dropped at once.
            unsafe { arena::reset() };
            self.trace(&mut || drop(set.generate(&mut Generator::new(seed)))).len()
        });
        self.comparison = Comparison::default();
        [seeds[0], seeds[1]]
    }

    pub fn check(&mut self, scenario: Scenario, backend: Backend) -> Result<String, String> {
        // The first use of a hash or cipher detects the processor.
        scenario.run(&mut Unwatched, Backend::best(), 0);
        let seeds = match scenario {
            Scenario::Set(set) if set.properties().skips_key_candidates => {
                self.seeds_that_skip_nothing(set.on(backend))
            }
            _ => scenario.seeds(),
        };
        let found = self.compare(seeds, &|probe, seed| scenario.run(probe, backend, seed));
        let mut findings = found.findings();
        if let Err(cause) = found.origin.check(backend.name(), backend.instructions()) {
            findings += &format!("\n  {cause}");
        }
        if !findings.is_empty() {
            return Err(findings);
        }
        Ok(format!("{} traces matched, in {} instructions", found.repeats, found.instructions))
    }
}

struct Unwatched;

impl Probe for Unwatched {
    fn watch(&mut self, _: &'static str, _: Path, step: &mut dyn FnMut()) {
        step();
    }
}

/// An observable's value. Addresses in the step's own region count from that region's start.
fn read(machine: &mut Machine, observable: &Observable, region: usize) -> u64 {
    match observable {
        Observable::Register(register) => machine.value(*register),
        Observable::Signs(register, size) => (0..register.size() / size)
            .fold(0, |signs, i| signs << 1 | machine.lane(*register, i, *size) >> (8 * size - 1)),
        // SAFETY: a division is the first instruction of its block.
        Observable::Divisor(division) => unsafe { machine.operand(division) },
        Observable::Address(memory, lane) => {
            let address = memory.virtual_address(*lane, |name, i, size| {
                Some(if name.is_vector_register() {
                    machine.lane(name, i, size)
                } else {
                    machine.value(name)
                })
            });
            let address = address.expect("every register has a value");
            arena::locate(address)
                .filter(|place| place.0 == region)
                .map_or(address, |place| place.1 as u64)
        }
    }
}

impl Comparison {
    fn add(&mut self, name: &'static str, trace: Trace) {
        match self.traces.get_mut(name) {
            None => drop(self.traces.insert(name, Ok(trace))),
            Some(Ok(first)) if *first == trace => self.repeats += 1,
            Some(Ok(first)) => {
                let difference = describe(first, &trace);
                self.traces.insert(name, Err(difference));
            }
            Some(Err(_)) => {}
        }
    }

    /// A line for each step that failed.
    fn findings(&self) -> String {
        let failures =
            self.traces.iter().filter_map(|(name, trace)| Some((name, trace.as_ref().err()?)));
        let mut findings: String =
            failures.map(|(name, cause)| format!("\n  {name}: {cause}")).collect();
        for (rejection, b) in self.traces.iter().filter(|step| step.0.starts_with(REJECTION)) {
            let acceptance = rejection.replacen(REJECTION, ACCEPTANCE, 1);
            let (Ok(a), Ok(b)) = (&self.traces[&*acceptance], b) else { continue };
            let alike = common(a.iter(), b.iter()) + common(a.iter().rev(), b.iter().rev());
            if a.len().max(b.len()) > alike + VERDICT_BLOCKS {
                findings += &format!("\n  {rejection} and {acceptance}: {}", describe(a, b));
            }
        }
        findings
    }
}

fn common<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

/// Where two traces part, as an offset that `objdump` and `addr2line` understand.
fn describe(a: &Trace, b: &Trace) -> String {
    let i = common(a.iter(), b.iter());
    let (kind, block) = if a[i].0 == b[i].0 { ("an operand", i) } else { ("a branch", i - 1) };
    let offset = a[block].0.wrapping_sub(origin::base());
    format!(
        "{kind} differs in the code at {offset:#x}, block {block} of {} and {}",
        a.len(),
        b.len()
    )
}

//! Looks for secrets in the stack and registers after each step, and in the heap once all is dropped.
//!
//! It needs no list of what is secret. A scenario runs twice at the same addresses, with different
//! seeds, and whatever then differs was computed from a seed. Unless it is a public key, a
//! ciphertext or a pointer, it should have been wiped.
#![allow(unsafe_code)]

use std::collections::{BTreeSet, HashSet};
use std::hint::black_box;

use codekem::Backend;
use codekem_gf::ct::wiping_stack;

use crate::arena;
use crate::generator::Generator;
use crate::probe::{PLACING, Path, Probe};
use crate::scenarios::{ACCEPTANCE, REJECTION, Scenario};

/// Unoptimised frames are far larger.
const STACK_WORDS: usize = if cfg!(debug_assertions) { 256 << 10 } else { 32 << 10 };

/// Steps whose names start so must leave nothing in the registers either. Others copy or compare keys.
const OPERATIONS: [&str; 6] =
    ["key generation", "import", "checking", "encapsulation", ACCEPTANCE, REJECTION];

/// XSAVE's image of the vector and mask registers, then the general ones that a call may change.
#[repr(C, align(64))]
struct Registers([u64; 512 + 9]);

/// What one step left behind.
struct Residue {
    name: &'static str,
    /// From the top down, as far as it was used.
    stack: Vec<u64>,
    /// Empty unless the step is one of the [`OPERATIONS`].
    registers: Vec<u64>,
    /// Each word that is not zero, with the length of its block.
    heap: Vec<(u64, usize)>,
}

struct Recorder {
    stack: Vec<u64>,
    steps: Vec<Residue>,
    public: Vec<Vec<u8>>,
}

impl Probe for Recorder {
    fn watch(&mut self, name: &'static str, _: Path, step: &mut dyn FnMut()) {
        let registers = arena::within(self.steps.len(), || call_on(&mut self.stack, step));
        let is_operation = OPERATIONS.iter().any(|start| name.starts_with(start));
        let registers = if is_operation { registers.0.to_vec() } else { Vec::new() };
        let unused = self.stack.iter().take_while(|&&word| word == 0).count();
        assert!(unused > STACK_WORDS / 4, "{name} nearly overflowed its stack");
        let stack = self.stack[unused..].iter_mut().rev().map(std::mem::take).collect();
        self.steps.push(Residue { name, stack, registers, heap: Vec::new() });
    }

    fn public(&mut self, bytes: &[u8]) {
        self.public.push(bytes.to_vec());
    }
}

/// Calls `step` on another stack, with nothing of the caller's in the registers, and returns what it
/// leaves in them.
fn call_on(stack: &mut [u64], mut step: &mut dyn FnMut()) -> Registers {
    extern "C" fn call(step: &mut &mut dyn FnMut()) {
        step();
    }
    assert!(is_x86_feature_detected!("xsave"));
    let mut registers = Registers([0; _]);
    // MXCSR, with its exceptions masked.
    registers.0[3] = 0x1f80;
    // SAFETY: the stack is ours, the image is blank and aligned, every register is restored or
    // declared, and a panic cannot leave `call`.
    unsafe {
        std::arch::asm!(
            "push rbx; push rbp; mov rbp, rsp; mov rsp, rsi; mov rbx, rcx",
            "mov eax, 0xe6; xor edx, edx; xrstor64 [rbx]",
            ".irp name, rcx,rsi,r8,r9,r10,r11,r12,r13,r14,r15", r"xor \name, \name", ".endr",
            "call {call}",
            "lea r12, [rbx + 4096]",
            ".irp name, rax,rcx,rdx,rsi,rdi,r8,r9,r10,r11", r"mov [r12], \name; add r12, 8", ".endr",
            "mov eax, 0xe6; xor edx, edx; xsave64 [rbx]",
            "mov rsp, rbp; pop rbp; pop rbx",
            call = sym call, in("rdi") &mut step, in("rcx") &mut registers,
            in("rsi") stack.as_mut_ptr_range().end.map_addr(|top| top & !15),
            out("r12") _, out("r13") _, out("r14") _, out("r15") _, clobber_abi("C"),
        );
    }
    // This word tells which registers are in use, which an interrupt can change.
    registers.0[64] = 0;
    registers
}

impl Recorder {
    /// Runs a scenario, and returns what its steps left, apart from public values and pointers.
    fn record(&mut self, scenario: impl FnOnce(&mut dyn Probe)) -> Vec<Residue> {
        // SAFETY: scenarios drop all that they allocate.
        unsafe { arena::reset() };
        // The padding of a scenario's values must not bring in what the last run left on our stack.
        codekem::zeroize::zeroize_stack::<{ 8 * STACK_WORDS }>();
        scenario(self);
        let (mut steps, public) =
            (std::mem::take(&mut self.steps), std::mem::take(&mut self.public));
        // Ciphertexts of a set chosen by type are arrays, which moves leave anywhere on the stack.
        // A move may split off the first byte of a word, and leave the other seven.
        let short = public.iter().filter(|bytes| bytes.len() < 256);
        let whole = short.flat_map(|bytes| bytes.windows(8)).map(word);
        let public_words: HashSet<u64> = whole.flat_map(|word| [word, word >> 8]).collect();
        let matters = |word: &u64| *word != 0 && arena::locate(*word).is_none();

        for (region, step) in steps.iter_mut().enumerate() {
            for word in step
                .stack
                .iter_mut()
                .chain(&mut step.registers)
                .filter(|word| !matters(word) || public_words.contains(word))
            {
                *word = 0;
            }
            // SAFETY: as above, and the blocks are copied before the next reset.
            for block in unsafe { arena::blocks(region) } {
                if !public.iter().any(|bytes| bytes == block) {
                    let words = block.chunks(8).map(word).filter(matters);
                    step.heap.extend(words.map(|word| (word, block.len())));
                }
            }
        }
        steps
    }
}

fn word(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// The number of steps, and a line for each that left something that depends on the seed.
fn compare(seeds: [u64; 2], scenario: &dyn Fn(&mut dyn Probe, u64)) -> (usize, BTreeSet<String>) {
    let mut recorder = Recorder { stack: vec![0; STACK_WORDS], steps: vec![], public: vec![] };
    let mut runs = Vec::new();
    for seed in black_box(&seeds[..]) {
        runs.push(recorder.record(|probe| scenario(probe, *seed)));
    }
    assert!(runs[0].iter().map(|step| step.name).eq(runs[1].iter().map(|step| step.name)));

    let mut findings = BTreeSet::new();
    for (a, b) in runs[0].iter().zip(&runs[1]).filter(|(step, _)| step.name != PLACING) {
        let at = |step: &Residue, depth| step.stack.get(depth).copied().unwrap_or(0);
        let depths: Vec<usize> =
            (0..a.stack.len().max(b.stack.len())).filter(|&i| at(a, i) != at(b, i)).collect();
        if let (Some(first), Some(last)) = (depths.first(), depths.last()) {
            let (name, count, first, last) = (a.name, depths.len(), 8 * first, 8 * last + 8);
            findings.insert(format!(
                "{name} left {count} words on the stack, {first} to {last} bytes down"
            ));
        }
        if a.registers != b.registers {
            findings.insert(format!("{} left words in the registers", a.name));
        }
        // Samplers allocate as often as they draw, so blocks are compared by what they hold.
        for (a, b) in [(a, b), (b, a)] {
            let known: HashSet<u64> = b.heap.iter().map(|&(word, _)| word).collect();
            for (_, len) in a.heap.iter().filter(|(word, _)| !known.contains(word)) {
                findings.insert(format!("{} left words in a heap block of {len} bytes", a.name));
            }
        }
    }
    (runs[0].len(), findings)
}

pub fn check(scenario: Scenario, backend: Backend) -> Result<String, String> {
    let (steps, findings) =
        compare(scenario.seeds(), &|probe, seed| scenario.run(probe, backend, seed));
    if findings.is_empty() {
        return Ok(format!("{steps} steps left nothing"));
    }
    Err(findings.iter().map(|finding| format!("\n  {finding}")).collect())
}

pub fn catch_planted_faults() -> Result<(), String> {
    type Fault = fn(&[u8]);

    #[inline(never)]
    fn spill(secret: &[u8]) {
        let mut frame = [0; 4096];
        frame[..2].copy_from_slice(&secret[..2]);
        black_box(&frame);
    }
    let caught = |fault: Fault| {
        let scenario = |probe: &mut dyn Probe, seed| {
            let secret = probe.place(&Generator::new(seed).bytes(32));
            probe.fixed(ACCEPTANCE, || fault(&secret));
        };
        !compare([1, 2], &scenario).1.is_empty()
    };
    // Each wipes all but its own leak.
    let faults: [(_, Fault); 4] = [
        ("freed block", |secret| wiping_stack::<8192, _>(|| drop(black_box(secret[..2].to_vec())))),
        ("stack frame", |secret| (spill(secret), wiping_stack::<0, _>(|| ())).0),
        // SAFETY: the assembly is a comment.
        ("register", |secret| unsafe {
            std::arch::asm!("/* {} */", in(xmm_reg) word(&secret[..8]))
        }),
        ("wipe that is too short", |secret| wiping_stack::<2048, _>(|| spill(secret))),
    ];
    if let Some((name, _)) = faults.into_iter().find(|&(_, fault)| !caught(fault)) {
        return Err(format!("a planted {name} went unnoticed"));
    }
    if caught(|secret| wiping_stack::<8192, _>(|| spill(secret))) {
        return Err("a stack that was wiped is reported".into());
    }
    Ok(())
}

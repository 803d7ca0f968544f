//! Straight runs of instructions, and what an observer of their timing could learn.
#![allow(unsafe_code)]

use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess,
    Register, UsedMemory,
};

use super::machine::Machine;
use super::origin::{Kernels, TELLTALES};

/// Something that must not depend on a secret.
pub enum Observable {
    /// For a gather or scatter, that of one lane.
    Address(UsedMemory, usize),
    /// The mask of a load or store, the count of a string instruction, or a dividend.
    Register(Register),
    /// The mask of an AVX load or store: the sign of each lane of this many bytes.
    Signs(Register, usize),
    Divisor(Instruction),
}

/// Instructions whose observables can all be read before the first of them runs.
pub struct Block {
    pub observables: Vec<Observable>,
    /// Its copy, unless it is only a branch.
    pub copy: Option<u64>,
    /// The branch that ends it, if one does.
    pub branch: Option<Instruction>,
    pub end: u64,
    pub instructions: usize,
    /// The back end in whose kernel it lies.
    pub kernel: Option<&'static str>,
    /// Whether it has an instruction from one of the [`TELLTALES`].
    pub has_telltale: bool,
}

impl Block {
    /// The block at the machine's next instruction.
    pub fn decode(machine: &mut Machine, kernels: &Kernels) -> Self {
        let (mut factory, mut written) = (InstructionInfoFactory::new(), Vec::new());
        let (mut body, mut observables, mut branch, mut end) = (vec![], vec![], None, machine.ip);
        while branch.is_none() {
            // SAFETY: code is readable, and no program's last instruction ends its last page.
            let bytes = unsafe { std::slice::from_raw_parts(end as *const u8, 15) };
            let instruction = Decoder::with_ip(64, bytes, end, DecoderOptions::NONE).decode();
            let info = factory.info(&instruction);
            let (seen, needed) = observe(&instruction, info.used_memory());
            let divides = seen.iter().any(|seen| matches!(seen, Observable::Divisor(_)));
            if needed.iter().any(|name| written.contains(&name.full_register()))
                || divides && !body.is_empty()
            {
                break;
            }
            let changed = info
                .used_registers()
                .iter()
                .filter(|used| !matches!(used.access(), OpAccess::Read | OpAccess::CondRead));
            written.extend(changed.map(|used| used.register().full_register()));
            observables.extend(seen);
            end = instruction.next_ip();
            match instruction.flow_control() {
                FlowControl::Next => body.push(instruction),
                FlowControl::Exception | FlowControl::Interrupt => {
                    assert!(!body.is_empty(), "the program traps at {:#x}", instruction.ip());
                    end = instruction.ip();
                    break;
                }
                _ if instruction.mnemonic() == Mnemonic::Syscall => {
                    panic!("a step made a system call")
                }
                _ => branch = Some(instruction),
            }
        }
        Self {
            observables,
            copy: (!body.is_empty()).then(|| machine.copy(&body)),
            instructions: body.len() + usize::from(branch.is_some()),
            kernel: kernels.owner(machine.ip),
            has_telltale: body
                .iter()
                .flat_map(|i| i.cpuid_features())
                .any(|feature| TELLTALES.iter().any(|pair| pair.1 == *feature)),
            branch,
            end,
        }
    }
}

/// An instruction's observables, and the registers that they are read from.
fn observe(instruction: &Instruction, memory: &[UsedMemory]) -> (Vec<Observable>, Vec<Register>) {
    let mut values = Vec::new();
    if !memory.is_empty() && instruction.has_op_mask() {
        values.push(instruction.op_mask());
    }
    if instruction.is_string_instruction() {
        values.push(Register::RCX);
    }
    let mut seen = Vec::new();
    for used in memory {
        let lanes = used.index().size().checked_div(used.vsib_size() as usize).unwrap_or(1);
        seen.extend((0..lanes).map(|lane| Observable::Address(*used, lane)));
    }
    if matches!(instruction.mnemonic(), Mnemonic::Div | Mnemonic::Idiv) {
        let size = instruction.memory_size().size().max(instruction.op0_register().size());
        values.extend(match size {
            1 => &[Register::AX][..],
            2 => &[Register::AX, Register::DX],
            4 => &[Register::EAX, Register::EDX],
            _ => &[Register::RAX, Register::RDX],
        });
        seen.push(Observable::Divisor(*instruction));
    }
    seen.extend(values.iter().copied().map(Observable::Register));
    let mask = match instruction.mnemonic() {
        Mnemonic::Vmaskmovps | Mnemonic::Vpmaskmovd => Some((instruction.op1_register(), 4)),
        Mnemonic::Vmaskmovpd | Mnemonic::Vpmaskmovq => Some((instruction.op1_register(), 8)),
        _ if instruction.is_vsib() && !instruction.has_op_mask() => {
            Some((instruction.op2_register(), instruction.memory_size().size()))
        }
        _ => None,
    };
    seen.extend(mask.map(|(register, size)| Observable::Signs(register, size)));
    values.extend(mask.map(|mask| mask.0));
    values.extend(memory.iter().flat_map(|used| [used.base(), used.index()]));
    (seen, values)
}

//! Runs a function on the processor a few instructions at a time.
//!
//! A debugger's single step costs some 50 µs in a virtual machine. Instead, each straight run of
//! instructions is copied, once, to a page where it ends in a jump back here. Only jumps, calls and
//! returns are interpreted; all else is the program's own code on the real registers.
#![allow(unsafe_code)]

use std::arch::global_asm;
use std::arch::x86_64::__cpuid_count;
use std::collections::HashMap;
use std::mem::offset_of;

use iced_x86::{ConditionCode, Encoder, FlowControl, Instruction, OpKind, Register};

const RSP: usize = 4;
const RDI: usize = 7;
/// The return address that ends a run.
const DONE: u64 = 0;
const CODE_BYTES: usize = 16 << 20;

/// The suspended program's registers.
#[repr(C, align(64))]
struct State {
    /// XSAVE's image of the vector and mask registers.
    vectors: [u8; 4096],
    /// In the order of their encodings.
    general: [u64; 16],
    flags: u64,
    code: u64,
    host_stack: u64,
}

static mut STATE: State =
    State { vectors: [0; _], general: [0; _], flags: 0x202, code: 0, host_stack: 0 };

global_asm!(
    ".macro each_general operation",
    ".set slot, {general}",
    ".irp name, rax,rcx,rdx,rbx,rsp,rbp,rsi,rdi,r8,r9,r10,r11,r12,r13,r14,r15",
    r"\operation \name",
    ".set slot, slot + 8",
    ".endr",
    ".endm",
    r".macro load name; mov \name, [rip + {state} + slot]; .endm",
    r".macro save name; mov [rip + {state} + slot], \name; .endm",
    ".globl leakcheck_resume, leakcheck_suspend",
    "leakcheck_resume:",
    "push rbx; push rbp; push r12; push r13; push r14; push r15",
    "mov [rip + {state} + {host_stack}], rsp",
    "mov eax, {components}; xor edx, edx; xrstor64 [rip + {state}]",
    "push qword ptr [rip + {state} + {flags}]; popfq",
    "each_general load",
    "jmp [rip + {state} + {code}]",
    "leakcheck_suspend:",
    "each_general save",
    "mov rsp, [rip + {state} + {host_stack}]",
    "pushfq; pop qword ptr [rip + {state} + {flags}]",
    "mov eax, {components}; xor edx, edx; xsave64 [rip + {state}]; vzeroupper",
    "pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx; ret",
    state = sym STATE,
    general = const offset_of!(State, general),
    flags = const offset_of!(State, flags),
    code = const offset_of!(State, code),
    host_stack = const offset_of!(State, host_stack),
    // SSE, AVX and the three parts of AVX-512.
    components = const 0xe6,
);

unsafe extern "C" {
    fn leakcheck_resume();
    fn leakcheck_suspend();
}

/// The one suspended program.
pub struct Machine {
    /// The next instruction's address in the program.
    pub ip: u64,
    stack: Vec<u128>,
    /// The free part of the page of copies that serves each gibibyte of addresses.
    pages: HashMap<u64, &'static mut [u8]>,
    /// Where each component starts in XSAVE's image.
    offsets: [usize; 8],
}

impl Machine {
    pub fn new() -> Self {
        assert!(is_x86_feature_detected!("avx"), "tracing needs AVX");
        #[allow(unused_unsafe, reason = "older compilers need it")]
        // SAFETY: a processor with AVX has this leaf.
        let offsets = std::array::from_fn(|i| unsafe { __cpuid_count(0xd, i as u32) }.ebx as usize);
        let mut machine =
            Self { ip: DONE, stack: vec![0; 1 << 16], pages: HashMap::new(), offsets };
        // MXCSR, with its exceptions masked.
        machine.state().vectors[24..28].copy_from_slice(&0x1f80u32.to_le_bytes());
        machine
    }

    fn state(&mut self) -> &mut State {
        let state = &raw mut STATE;
        // SAFETY: there is one thread, and nothing keeps this across a resumption.
        unsafe { &mut *state }
    }

    /// Prepares to call `step`.
    pub fn start(&mut self, step: &mut &mut dyn FnMut()) {
        extern "C" fn call(step: &mut &mut dyn FnMut()) {
            step();
        }
        self.state().general[RSP] = self.stack.as_mut_ptr_range().end as u64;
        self.state().general[RDI] = std::ptr::from_mut(step) as u64;
        self.push(DONE);
        self.ip = call as *const () as u64;
    }

    pub fn is_done(&self) -> bool {
        self.ip == DONE
    }

    /// The value of a general or mask register. Segments count as zero, which is wrong only by a
    /// constant, and only for thread-local storage.
    pub fn value(&mut self, register: Register) -> u64 {
        if register.is_k() {
            let offset = self.offsets[5] + 8 * register.number();
            return u64::from_le_bytes(self.state().vectors[offset..].as_chunks().0[0]);
        }
        if register.is_segment_register() {
            return 0;
        }
        self.state().general[register.full_register().number()]
            & u64::MAX >> (64 - 8 * register.size())
    }

    /// Lane `i`, of `size` bytes, of a vector register.
    pub fn lane(&mut self, register: Register, i: usize, size: usize) -> u64 {
        let offset = match (register.number(), i * size) {
            (number @ 16.., byte) => self.offsets[7] + 64 * (number - 16) + byte,
            (number, byte @ 32..) => self.offsets[6] + 32 * number + byte - 32,
            (number, byte @ 16..) => self.offsets[2] + 16 * number + byte - 16,
            (number, byte) => 160 + 16 * number + byte,
        };
        u64::from_le_bytes(self.state().vectors[offset..].as_chunks().0[0])
            & u64::MAX >> (64 - 8 * size)
    }

    /// The value of an instruction's first operand.
    ///
    /// # Safety
    ///
    /// The program must be about to read that operand.
    pub unsafe fn operand(&mut self, instruction: &Instruction) -> u64 {
        match instruction.op0_kind() {
            OpKind::Register => self.value(instruction.op0_register()),
            OpKind::Memory => {
                let address =
                    instruction.virtual_address(0, 0, |name, _, _| Some(self.value(name)));
                let (address, mut bytes) = (address.expect("it is in memory") as *const u8, [0; 8]);
                // SAFETY: the program reads the same bytes.
                unsafe {
                    address.copy_to(bytes.as_mut_ptr(), instruction.memory_size().size().min(8))
                };
                u64::from_le_bytes(bytes)
            }
            _ => instruction.near_branch_target(),
        }
    }

    /// Copies instructions that do not branch, and returns the copy's address.
    pub fn copy(&mut self, instructions: &[Instruction]) -> u64 {
        let ip = self.ip;
        let page = self.pages.entry(ip >> 30).or_insert_with(|| page_near(ip));
        let (start, mut code) = (page.as_ptr() as u64, Vec::new());
        for instruction in instructions {
            if instruction.is_ip_rel_memory_operand() {
                let mut encoder = Encoder::new(64);
                encoder
                    .encode(instruction, start + code.len() as u64)
                    .expect("its data is in reach");
                code.extend(encoder.take_buffer());
            } else {
                // SAFETY: the instruction was decoded from there.
                code.extend(unsafe {
                    std::slice::from_raw_parts(instruction.ip() as *const u8, instruction.len())
                });
            }
        }
        // jmp [rip], then the target.
        code.extend([0xff, 0x25, 0, 0, 0, 0]);
        code.extend((leakcheck_suspend as *const () as u64).to_le_bytes());
        page.split_off_mut(..code.len()).expect("the page has room").copy_from_slice(&code);
        start
    }

    /// Runs a [`copy`](Self::copy).
    ///
    /// # Safety
    ///
    /// It must be of the program's next instructions.
    pub unsafe fn run(&mut self, copy: u64) {
        self.state().code = copy;
        // SAFETY: the program does what it would have done, and our registers are restored.
        unsafe { leakcheck_resume() }
    }

    /// Carries out a jump, call or return.
    ///
    /// # Safety
    ///
    /// It must be the program's next instruction.
    pub unsafe fn branch(&mut self, instruction: &Instruction) {
        self.ip = match instruction.flow_control() {
            FlowControl::Return => {
                self.state().general[RSP] += 8;
                // SAFETY: that was the top of the program's stack.
                unsafe { ((self.state().general[RSP] - 8) as *const u64).read() }
            }
            FlowControl::ConditionalBranch if !self.holds(instruction.condition_code()) => {
                instruction.next_ip()
            }
            // SAFETY: the branch reads its target.
            _ => unsafe { self.operand(instruction) },
        };
        if matches!(instruction.flow_control(), FlowControl::Call | FlowControl::IndirectCall) {
            self.push(instruction.next_ip());
        }
    }

    fn push(&mut self, word: u64) {
        self.state().general[RSP] -= 8;
        // SAFETY: the program's stack is `self.stack`, which is far larger than any step needs.
        unsafe { (self.state().general[RSP] as *mut u64).write(word) }
    }

    fn holds(&mut self, condition: ConditionCode) -> bool {
        let flags = self.state().flags;
        let [carry, parity, zero, sign, overflow] =
            [0, 2, 6, 7, 11].map(|bit| flags >> bit & 1 == 1);
        let less = sign != overflow;
        // The conditions come in the order of their encodings, each followed by its negation.
        let code =
            (condition as usize).checked_sub(ConditionCode::o as usize).expect("a plain jump");
        [overflow, carry, zero, carry | zero, sign, parity, less, less | zero][code / 2]
            != (code % 2 == 1)
    }
}

/// Executable memory from which the data of the code at `ip` is within a 32-bit displacement.
fn page_near(ip: u64) -> &'static mut [u8] {
    let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED_NOREPLACE;
    for distance in (1..48).flat_map(|i| [i, -i]) {
        let address = (ip & !0xfff).wrapping_add_signed(distance * CODE_BYTES as i64);
        // SAFETY: this makes a new mapping, or fails if the place is taken.
        let page = unsafe { libc::mmap(address as *mut _, CODE_BYTES, access, flags, -1, 0) };
        if page != libc::MAP_FAILED {
            // SAFETY: the mapping is ours, and is never removed.
            return unsafe { std::slice::from_raw_parts_mut(page.cast(), CODE_BYTES) };
        }
    }
    panic!("no room for code near {ip:#x}");
}

//! What the compiler must not know, and what a taint checker must be told.

/// Returns `word`, hiding from the optimiser everything that it knew about it.
#[inline(always)]
pub(crate) fn opaque(word: u64) -> u64 {
    // MemorySanitizer objects to any secret that enters assembly.
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(codekem_msan)))]
    {
        let mut word = word;
        // SAFETY: the assembly is a comment.
        unsafe {
            core::arch::asm!(
                "/* {0} */",
                inout(reg) word,
                options(pure, nomem, nostack, preserves_flags)
            );
        }
        word
    }
    #[cfg(any(not(any(target_arch = "x86_64", target_arch = "aarch64")), codekem_msan))]
    core::hint::black_box(word)
}

/// Zeroes the registers that a call may change. A signal handler, the dynamic linker or a mere
/// `push` would otherwise write their secrets to the stack. It does so only on x86-64.
#[inline]
pub(crate) fn clear_registers() {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    {
        // The hashes and the C library use the widest registers, whichever back end runs.
        cpufeatures::new!(avx, "avx");
        cpufeatures::new!(avx512, "avx512f", "avx512vl");

        macro_rules! for_each {
            ($names:literal, $instruction:literal) => {
                // SAFETY: the processor has the instruction, and only declared registers change.
                unsafe {
                    core::arch::asm!(
                        concat!(".irp r, ", $names),
                        $instruction,
                        ".endr",
                        clobber_abi("sysv64"),
                        options(nostack)
                    )
                }
            };
        }
        if avx512::get() {
            for_each!(
                "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vpxord xmm\r, xmm\r, xmm\r"
            );
            for_each!("0,1,2,3,4,5,6,7", r"kxorw k\r, k\r, k\r");
        }
        if avx::get() {
            for_each!("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", r"vpxor xmm\r, xmm\r, xmm\r");
        } else {
            for_each!("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", r"pxor xmm\r, xmm\r");
        }
        for_each!("eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d", r"xor \r, \r");
    }
}

/// Starts the caller's stack frame on a cache line. The compiler does not always do that for the
/// registers that it spills, which then straddle lines and slow a kernel by up to a third.
#[allow(dead_code, reason = "the portable back end does without")]
#[inline(always)]
pub(super) fn align_frame() {
    #[cfg(target_arch = "x86_64")]
    zeroize::optimization_barrier(&core::mem::MaybeUninit::<CacheLine>::uninit());
}

/// Eight words that the compiler must keep on one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
#[allow(dead_code, reason = "only some back ends read the words")]
pub(super) struct CacheLine(pub [u64; 8]);

/// Marks `value` as secret or public for a taint checker. Without the `taint` feature it does
/// nothing.
#[inline(always)]
pub(crate) fn mark<T: ?Sized>(value: &mut T, secret: bool) {
    #[cfg(all(feature = "taint", target_arch = "x86_64"))]
    {
        let len = size_of_val(value);
        taint::mark(core::ptr::from_mut(value).cast::<u8>().expose_provenance(), len, secret);
    }
    let _ = (value, secret);
}

/// What the project's taint checks ask of the library. The checker is Valgrind, or MemorySanitizer
/// under `--cfg codekem_msan`; both take a secret for uninitialised memory.
#[cfg(all(feature = "taint", target_arch = "x86_64"))]
pub mod taint {
    use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

    /// A bit for each row of the table of back ends.
    static DISPATCHED: AtomicU32 = AtomicU32::new(0);

    pub(crate) fn record(row: usize) {
        if DISPATCHED.load(Relaxed) >> row & 1 == 0 {
            DISPATCHED.fetch_or(1 << row, Relaxed);
        }
    }

    /// The rows of the back ends that have run since the last call.
    pub fn take_backends() -> impl Iterator<Item = usize> {
        let bits = DISPATCHED.swap(0, Relaxed);
        (0..32).filter(move |row| bits >> row & 1 == 1)
    }

    /// Whether a checker is watching, and holds that `byte` depends on a secret.
    pub fn is_secret(byte: &u8) -> bool {
        checker::is_marked(core::ptr::from_ref(byte).expose_provenance())
    }

    pub(super) use checker::mark;

    #[cfg(not(codekem_msan))]
    mod checker {
        const MAKE_UNDEFINED: usize = 0x4d43_0001;
        const MAKE_DEFINED: usize = 0x4d43_0002;
        const GET_VALIDITY: usize = 0x4d43_0008;

        #[inline(always)]
        fn request(arguments: [usize; 6]) {
            // SAFETY: this is Valgrind's client request. The rotations add up to 128 bits, so on a
            // real processor the sequence changes nothing but the flags.
            unsafe {
                core::arch::asm!(
                    "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
                    in("rax") arguments.as_ptr(),
                    inout("rdx") 0usize => _,
                    options(nostack)
                );
            }
        }

        #[inline(always)]
        pub fn mark(address: usize, len: usize, secret: bool) {
            request([if secret { MAKE_UNDEFINED } else { MAKE_DEFINED }, address, len, 0, 0, 0]);
        }

        pub fn is_marked(address: usize) -> bool {
            let mut bits = 0u8;
            request([GET_VALIDITY, address, (&raw mut bits).expose_provenance(), 1, 0, 0]);
            bits != 0
        }
    }

    #[cfg(codekem_msan)]
    mod checker {
        // SAFETY: these are the sanitizer's signatures, and they touch only its own shadow memory.
        unsafe extern "C" {
            safe fn __msan_poison(address: usize, len: usize);
            safe fn __msan_unpoison(address: usize, len: usize);
            safe fn __msan_test_shadow(address: usize, len: usize) -> isize;
        }

        pub fn mark(address: usize, len: usize, secret: bool) {
            if secret { __msan_poison(address, len) } else { __msan_unpoison(address, len) }
        }

        pub fn is_marked(address: usize) -> bool {
            __msan_test_shadow(address, 1) == 0
        }
    }
}

//! What the compiler must not know, and what a taint checker must be told.

/// Returns `word`, hiding from the optimiser everything that it knew about it.
#[inline(always)]
pub(crate) fn opaque(word: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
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
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    core::hint::black_box(word)
}

/// Marks `value` as secret or public for Valgrind. Without the `taint` feature it does nothing.
#[inline(always)]
pub(crate) fn mark<T: ?Sized>(value: &mut T, secret: bool) {
    #[cfg(all(feature = "taint", target_arch = "x86_64"))]
    {
        const MAKE_UNDEFINED: usize = 0x4d43_0001;
        const MAKE_DEFINED: usize = 0x4d43_0002;
        let request = if secret { MAKE_UNDEFINED } else { MAKE_DEFINED };
        let length = size_of_val(value);
        let address = core::ptr::from_mut(value).cast::<u8>().expose_provenance();
        let arguments = [request, address, length, 0, 0, 0];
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
    let _ = (value, secret);
}

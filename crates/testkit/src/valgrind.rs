//! Questions to Valgrind, on x86-64. Anywhere else it sees no error and no taint.
#![allow(unsafe_code)]

fn request(arguments: [usize; 6]) -> usize {
    #[cfg(target_arch = "x86_64")]
    {
        let mut answer = 0;
        // SAFETY: this is Valgrind's client request, which on a real processor changes only flags.
        unsafe {
            std::arch::asm!(
                "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
                in("rax") arguments.as_ptr(),
                inout("rdx") answer,
                options(nostack)
            );
        }
        answer
    }
    #[cfg(not(target_arch = "x86_64"))]
    arguments[5]
}

/// How many errors Valgrind finds in `operation`.
pub fn errors_during(operation: impl FnOnce()) -> usize {
    const COUNT_ERRORS: usize = 0x1201;
    let before = request([COUNT_ERRORS, 0, 0, 0, 0, 0]);
    operation();
    request([COUNT_ERRORS, 0, 0, 0, 0, 0]) - before
}

/// Whether every byte depends on something marked secret.
pub fn is_tainted(bytes: &[u8]) -> bool {
    const GET_VALIDITY: usize = 0x4d43_0008;
    let mut undefined = vec![0u8; bytes.len()];
    let (from, to) =
        (bytes.as_ptr().expose_provenance(), undefined.as_mut_ptr().expose_provenance());
    request([GET_VALIDITY, from, to, bytes.len(), 0, 0]);
    undefined.iter().all(|&bits| bits != 0)
}

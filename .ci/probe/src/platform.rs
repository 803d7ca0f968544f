//! Output, and on a microcontroller the way in and out.

/// Prints a line.
macro_rules! say {
    ($($format:tt)*) => {
        core::fmt::write(&mut platform::Output, format_args!("{}\n", format_args!($($format)*)))
            .unwrap()
    };
}

pub struct Output;

impl core::fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        text.bytes().for_each(|byte| put(byte));
        Ok(())
    }
}

#[cfg(unix)]
fn put(byte: u8) {
    print!("{}", char::from(byte));
}

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn put(byte: u8);
}

#[cfg(target_os = "none")]
use cortex_m::put;

/// There is no allocator here, so the program links only if nothing in it needs one.
#[cfg(target_os = "none")]
mod cortex_m {
    use crate::platform;

    /// A Linux system call, which `qemu-arm` serves. Its number goes in r7, which Rust reserves.
    #[unsafe(naked)]
    unsafe extern "C" fn system_call(a: usize, b: *const u8, c: usize, number: usize) {
        core::arch::naked_asm!("push {{r7, lr}}", "mov r7, r3", "svc 0", "pop {{r7, pc}}")
    }

    pub fn put(byte: u8) {
        // SAFETY: this is `write`, of one readable byte to standard output.
        unsafe { system_call(1, &byte, 1, 4) }
    }

    fn exit(status: usize) -> ! {
        loop {
            // SAFETY: this is `exit`, which touches no memory.
            unsafe { system_call(status, core::ptr::null(), 0, 1) }
        }
    }

    #[unsafe(no_mangle)]
    extern "C" fn _start() -> ! {
        crate::main();
        exit(0)
    }

    #[panic_handler]
    fn panic(info: &core::panic::PanicInfo) -> ! {
        say!("{info}");
        exit(1)
    }
}

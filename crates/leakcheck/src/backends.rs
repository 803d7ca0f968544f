//! Which back ends must be checked. The kernel's word decides, not the library's.

use codekem::Backend;
use codekem_gf::backend::TABLE;

/// Prints each back end of the build, after `present` or `absent`.
pub fn list() -> Result<(), String> {
    // The kernel writes `sse4_1` and `avx512_vbmi2` where Rust has `sse4.1` and `avx512vbmi2`.
    let plain = |text: &str| text.replace(['_', '.'], "");
    let info = std::fs::read_to_string("/proc/cpuinfo").map_err(|cause| cause.to_string())?;
    let flags = plain(info.lines().find(|line| line.starts_with("flags")).ok_or("no flags")?);
    let has = |instruction: &&str| flags.split(' ').any(|flag| flag == plain(instruction));
    for (name, instructions) in TABLE {
        let present = instructions.iter().all(has);
        if present != Backend::available().any(|backend| backend.name() == *name) {
            return Err(format!("the kernel and the library disagree on whether {name} can run"));
        }
        println!("{} {name}", if present { "present" } else { "absent" });
    }
    Ok(())
}

/// Prints the back ends that the library detects. Under Valgrind, whose processor reports only the
/// instructions that it can run, these are the ones that it can check.
pub fn list_detected() -> Result<(), String> {
    Backend::available().for_each(|backend| println!("{backend}"));
    Ok(())
}

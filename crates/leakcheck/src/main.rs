//! Checks that the compiled library is constant-time and wipes its secrets: see docs/checks.md.
//!
//! The `scenarios` do all that a program can do with secrets, one step at a time. Each check is a
//! `Probe` that watches those steps. `.ci/constant-time` makes the builds and runs the checks.

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod arena;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod backends;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod command;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod generator;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod probe;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod scenarios;
#[cfg(all(target_arch = "x86_64", target_os = "linux", feature = "taint"))]
mod taint;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod timing;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod trace;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod wipe;

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
use command::run;

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
fn run() -> Result<(), String> {
    Err("these checks run only on x86-64 Linux".into())
}

fn main() -> std::process::ExitCode {
    run().map_or_else(
        |cause| {
            eprintln!("leakcheck: {cause}");
            1.into()
        },
        |()| 0.into(),
    )
}

//! Checks that the compiled library is constant-time and wipes its secrets: see docs/checks.md.
//!
//! The `scenarios` do all that a program can do with secrets, one step at a time. Each check is a
//! `Probe` that watches those steps. `.ci/constant-time` makes the builds and runs the checks.

macro_rules! on_x86_64_linux {
    ($($item:item)*) => {$(
        #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
        $item
    )*};
}

on_x86_64_linux! {
    mod arena;
    mod command;
    mod generator;
    mod probe;
    mod scenarios;
    #[cfg(feature = "taint")]
    mod taint;
    mod timing;
    mod trace;
    mod wipe;

    use command::run;
}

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

//! Tells `stack_depth!` how this crate is built, which the source cannot ask.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| std::env::var(name).unwrap_or_default();
    for (name, holds) in [
        ("opt_level_0", variable("OPT_LEVEL") == "0"),
        ("opt_level_3", variable("OPT_LEVEL") == "3"),
        ("dev_profile", variable("PROFILE") == "debug"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}

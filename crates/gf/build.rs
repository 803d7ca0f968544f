//! Tells `ct::stack_depth` how this crate is optimised, which the source cannot ask.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(opt_level_3)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "3") {
        println!("cargo::rustc-cfg=opt_level_3");
    }
}

//! The command line.

use codekem::Backend;

use crate::generator::silence_planned_panics;
use crate::scenarios::Scenario;
use crate::{backends, timing, trace, wipe};

const USAGE: &str = "usage: leakcheck CHECK BACKEND [SCENARIO...]
       leakcheck backends | detected
  CHECK     trace, wipe or time; with the `taint` feature, also taint, plant-branch
            or plant-address
  SCENARIO  a set's name, roots, pke, interfaces or formats; or one of the groups each-size,
            each-kind and others; or, if none is given, all";

pub fn run() -> Result<(), String> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (check, backend, names) = match &arguments[..] {
        [query] if query == "backends" => return backends::list(),
        [query] if query == "detected" => return backends::list_detected(),
        [check, backend, names @ ..] => (check, backend, names),
        _ => return Err(USAGE.into()),
    };
    let backend = Backend::available()
        .find(|available| available.name() == backend)
        .ok_or(format!("the back end {backend} cannot run here"))?;
    let scenarios = Scenario::select(names, backend)?;

    silence_planned_panics();
    match check.as_str() {
        #[cfg(feature = "taint")]
        "taint" => each(&scenarios, backend, crate::taint::check),
        #[cfg(feature = "taint")]
        "plant-branch" | "plant-address" => crate::taint::plant(check == "plant-branch", backend),
        "trace" => {
            let mut tracer = trace::Tracer::new()?;
            tracer.catch_planted_faults()?;
            each(&scenarios, backend, |scenario, backend| tracer.check(scenario, backend))
        }
        "wipe" => {
            wipe::catch_planted_faults()?;
            each(&scenarios, backend, wipe::check)
        }
        "time" => timing::report(&scenarios, backend),
        _ => Err(USAGE.into()),
    }
}

/// Prints what `check` says of each scenario, and fails at the end if any failed.
fn each(
    scenarios: &[Scenario],
    backend: Backend,
    mut check: impl FnMut(Scenario, Backend) -> Result<String, String>,
) -> Result<(), String> {
    let mut failed = 0;
    for &scenario in scenarios {
        let outcome = check(scenario, backend).unwrap_or_else(|findings| {
            failed += 1;
            format!("FAILED{findings}")
        });
        println!("{} on {backend}: {outcome}", scenario.name());
    }
    if failed == 0 { Ok(()) } else { Err(format!("{failed} of {} failed", scenarios.len())) }
}

//! Markdown tables: a row for each side, a column for each operation, and all sizes in each cell.

use codekem_peers::plan::{ML_KEM, Operation, Scheme, YARDSTICK};

use crate::times::Times;

/// Three significant digits, or the whole number.
fn figure(x: f64) -> String {
    format!("{x:.*}", if x < 9.995 { 2 } else { usize::from(x < 99.95) })
}

fn cell(sizes: &[Times], value: impl Fn(&Times) -> Option<f64>) -> String {
    sizes.iter().filter_map(value).map(figure).collect::<Vec<_>>().join(" / ")
}

/// The name of a column's unit, and the microseconds in it.
fn unit(scheme: Scheme, operation: Operation) -> (&'static str, f64) {
    match (scheme, operation) {
        (Scheme::McEliece, Operation::Generate) => ("ms", 1e3),
        _ => ("µs", 1.0),
    }
}

/// Prints the times of sets that belong to one table.
pub fn print(sizes: &[Times], backends: &[&str]) {
    let Some(first) = sizes.first() else { return };
    let scheme = first.table.scheme;
    let row = |label: &str, cell: &dyn Fn(Operation) -> String| {
        let cells: Vec<_> = scheme.operations().iter().map(|&operation| cell(operation)).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            println!("| {label} | {} |", cells.join(" | "));
        }
    };

    println!("\n{}\n", sizes.iter().map(|times| times.set).collect::<Vec<_>>().join(" / "));
    row("", &|operation| format!("{}, {}", operation.name(), unit(scheme, operation).0));
    row("---", &|_| "---:".into());
    for side in first.sides().into_iter().filter(|&side| side != YARDSTICK) {
        // It is the same work beside every size.
        let sizes = if side == ML_KEM { &sizes[..1] } else { sizes };
        row(side, &|operation| {
            cell(sizes, |times| Some(times.of(operation, side)? / unit(scheme, operation).1))
        });
    }
    for &backend in backends {
        let rival = if backend == "portable" { first.table.portable_peer } else { None };
        let label = format!("**{} ÷ {backend}**", rival.unwrap_or("Best peer"));
        row(&label, &|operation| cell(sizes, |times| times.speedup(operation, backend)));
    }
    println!(
        "\nYardstick: {} µs",
        cell(sizes, |times| times.of(Operation::Decapsulate, YARDSTICK))
    );
}

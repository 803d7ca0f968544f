//! Times every set beside its peers, prints the tables, and draws the chart.
//!
//! Arguments name the schemes or sets to run; the chart is drawn only when there are none.

mod chart;
mod table;
mod times;

use std::error::Error;

use codekem::Backend;
use codekem_peers::plan::{Scheme, TABLES};

use times::Times;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let sets = TABLES.iter().flat_map(|table| table.sets).copied();
    let words: Vec<_> =
        [Scheme::McEliece.name(), Scheme::Hqc.name()].into_iter().chain(sets).collect();
    if let Some(unknown) = wanted.iter().find(|word| !words.contains(&word.as_str())) {
        return Err(format!("{unknown:?} is none of {}", words.join(", ")).into());
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    let backends: Vec<_> = Backend::available().map(Backend::name).collect();

    let mut measured = Vec::new();
    for table in &TABLES {
        let sets = table.sets.iter().filter(|set| is_wanted(set) || is_wanted(table.scheme.name()));
        let sizes = sets.map(|set| Times::measure(set, table)).collect::<Result<Vec<_>, _>>()?;
        table::print(&sizes, &backends);
        measured.extend(sizes);
    }

    if wanted.is_empty() {
        let mut rows: Vec<_> =
            measured.iter().filter(|times| times.table.scheme == Scheme::McEliece).collect();
        rows.sort_by_key(|times| times.set);
        chart::draw(&rows, &backends[..backends.len() - 1])?;
    }
    Ok(())
}

//! Runs `measure` once for each set, prints the tables, and draws docs/mceliece-speed.svg.
//!
//! Arguments name the sets to run; the chart is drawn only when there are none.

use std::collections::HashMap;
use std::error::Error;
use std::process::{Command, Stdio};

use codekem::Backend;
use codekem_peers::SETS;
use plotters::prelude::*;

const OPERATIONS: [&str; 4] = ["generate", "encapsulate", "decapsulate", "import+decapsulate"];
const PEERS: [&str; 3] = ["pq-mceliece", "pqcrypto", "classic-mceliece-rust"];

/// One set's microseconds, by operation and side, all from one process.
struct Times {
    set: &'static str,
    times: HashMap<(String, String), f64>,
}

impl Times {
    fn measure(set: &'static str) -> Result<Self, Box<dyn Error>> {
        eprintln!("checking and timing {set}");
        let output = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--release", "--bin", "measure", "--features", set])
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err(format!("measuring {set} failed").into());
        }
        let mut times = HashMap::new();
        for line in String::from_utf8(output.stdout)?.lines() {
            let [operation, side, time] = line.split('\t').collect::<Vec<_>>()[..] else {
                return Err(format!("unexpected output {line:?}").into());
            };
            times.insert((operation.into(), side.into()), time.parse()?);
        }
        Ok(Self { set: set.trim_start_matches("mceliece"), times })
    }

    fn of(&self, operation: &str, side: &str) -> Option<f64> {
        self.times.get(&(operation.into(), side.into())).copied()
    }

    /// Vector back ends race the fastest peer, and the portable one the portable peer.
    fn speedup(&self, operation: &str, backend: &str) -> f64 {
        let rivals = if backend == "portable" { &PEERS[2..] } else { &PEERS[..] };
        let best =
            rivals.iter().filter_map(|peer| self.of(operation, peer)).fold(f64::INFINITY, f64::min);
        best / self.of(operation, backend).expect("every back end is timed")
    }
}

/// Three significant digits.
fn figure(x: f64) -> String {
    format!("{x:.*}", if x < 9.995 { 2 } else { usize::from(x < 99.95) })
}

fn print_table(
    title: &str,
    columns: &[String],
    rows: &[Times],
    cells: impl Fn(&Times) -> Vec<String>,
) {
    println!(
        "\n{title}\n\n| Set | {} |\n| --- |{}",
        columns.join(" | "),
        " ---: |".repeat(columns.len())
    );
    rows.iter().for_each(|row| println!("| {} | {} |", row.set, cells(row).join(" | ")));
}

fn draw(rows: &[Times], backends: &[&str]) -> Result<(), Box<dyn Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/mceliece-speed.svg");
    let page = SVGBackend::new(path, (1000, 620)).into_drawing_area();
    page.fill(&WHITE)?;
    let page =
        page.titled("Classic McEliece: times the speed of the fastest peer", ("sans-serif", 22))?;
    let colours = [RGBColor(0, 90, 160), RGBColor(230, 140, 20)];

    for (panel, operation) in page.split_evenly((2, 2)).iter().zip(OPERATIONS) {
        let speedups = rows
            .iter()
            .flat_map(|row| backends.iter().map(|backend| row.speedup(operation, backend)));
        let bottom = rows.len() as f64 - 0.5;
        let mut chart = ChartBuilder::on(panel)
            .caption(operation, ("sans-serif", 17))
            .margin(10)
            .x_label_area_size(24)
            .y_label_area_size(70)
            .build_cartesian_2d(0.0..1.3 * speedups.fold(1.0, f64::max), -bottom..0.5)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .x_labels(6)
            .x_label_formatter(&|x| format!("{x}×"))
            .y_labels(rows.len() + 1)
            .y_label_formatter(&|y| rows[-y.round() as usize].set.into())
            .draw()?;
        for (k, (backend, colour)) in backends.iter().zip(colours).enumerate() {
            let bars = rows.iter().enumerate().map(|(i, row)| {
                let top = 0.4 - 0.4 * k as f64 - i as f64;
                Rectangle::new(
                    [(0.0, top), (row.speedup(operation, backend), top - 0.4)],
                    colour.filled(),
                )
            });
            let swatch =
                move |(x, y)| Rectangle::new([(x, y - 5), (x + 12, y + 5)], colour.filled());
            chart.draw_series(bars)?.label(*backend).legend(swatch);
        }
        chart.draw_series([PathElement::new([(1.0, 0.5), (1.0, -bottom)], BLACK)])?;
        chart.configure_series_labels().position(SeriesLabelPosition::LowerRight).draw()?;
    }
    Ok(page.present()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let Some(unknown) = wanted.iter().find(|set| !SETS.contains(&set.as_str())) {
        return Err(format!("unknown set {unknown:?}; the peers have {}", SETS.join(", ")).into());
    }
    let sets =
        SETS.into_iter().filter(|set| wanted.is_empty() || wanted.iter().any(|name| name == set));
    let rows = sets.map(Times::measure).collect::<Result<Vec<_>, _>>()?;
    let backends: Vec<_> = Backend::available().map(Backend::name).collect();

    for operation in OPERATIONS {
        let (unit, scale) = if operation == "generate" { ("ms", 1e3) } else { ("µs", 1.0) };
        let sides = [&backends[..], &PEERS, &["floor", "ml-kem-768"]].concat();
        let sides: Vec<_> =
            sides.into_iter().filter(|side| rows[0].of(operation, side).is_some()).collect();
        let times = sides.iter().map(|side| side.to_string());
        let columns: Vec<_> =
            backends.iter().map(|backend| format!("{backend} ratio")).chain(times).collect();
        print_table(&format!("{operation}: ratios, and times in {unit}"), &columns, &rows, |row| {
            let ratios =
                backends.iter().map(|backend| figure(row.speedup(operation, backend)) + "×");
            ratios
                .chain(
                    sides.iter().filter_map(|side| Some(figure(row.of(operation, side)? / scale))),
                )
                .collect()
        });
    }
    if wanted.is_empty() {
        draw(&rows, &backends[..backends.len() - 1])?;
    }
    Ok(())
}

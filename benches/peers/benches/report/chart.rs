//! The chart in docs/mceliece-speed.svg.

use std::error::Error;

use codekem_peers::plan::Scheme;
use plotters::prelude::*;

use crate::times::Times;

pub fn draw(rows: &[&Times], backends: &[&str]) -> Result<(), Box<dyn Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/mceliece-speed.svg");
    let page = SVGBackend::new(path, (1000, 620)).into_drawing_area();
    page.fill(&WHITE)?;
    let page =
        page.titled("Classic McEliece: times the speed of the fastest peer", ("sans-serif", 22))?;
    let colours = [RGBColor(0, 90, 160), RGBColor(230, 140, 20)];

    for (panel, &operation) in page.split_evenly((2, 2)).iter().zip(Scheme::McEliece.operations()) {
        let speedup = |row: &Times, backend| row.speedup(operation, backend).expect("it has peers");
        let speedups =
            rows.iter().flat_map(|row| backends.iter().map(|backend| speedup(row, backend)));
        let bottom = rows.len() as f64 - 0.5;
        let mut chart = ChartBuilder::on(panel)
            .caption(operation.name(), ("sans-serif", 17))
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
            .y_label_formatter(&|y| {
                rows[-y.round() as usize].set.trim_start_matches("mceliece").into()
            })
            .draw()?;
        for (k, (backend, colour)) in backends.iter().zip(colours).enumerate() {
            let bars = rows.iter().enumerate().map(|(i, row)| {
                let top = 0.4 - 0.4 * k as f64 - i as f64;
                Rectangle::new([(0.0, top), (speedup(row, backend), top - 0.4)], colour.filled())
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

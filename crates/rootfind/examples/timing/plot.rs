//! One small chart for each method, all on the same relative scale.

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use codekem_rootfind::Method;
use plotters::prelude::*;

use crate::statistics::quantile;

const CONSTANT_TIME: RGBColor = RGBColor(0, 114, 178);
const VARIABLE_TIME: RGBColor = RGBColor(213, 94, 0);
const FONT: &str = "sans-serif";

/// One method's result in one experiment.
pub struct Panel {
    pub method: Method,
    pub statistics: Vec<f64>,
    pub line: Vec<(f64, f64)>,
    /// The low and high ends of a bar at each point of the line, if there are bars.
    pub bars: Vec<(f64, f64)>,
}

pub struct Figure {
    pub title: &'static str,
    pub x: Range<f64>,
    /// In multiples of each panel's median.
    pub y: Range<f64>,
    pub panels: Vec<Panel>,
}

impl Figure {
    pub fn draw(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let page = SVGBackend::new(path, (960, 860)).into_drawing_area();
        page.fill(&WHITE)?;
        let cells = page.margin(10, 0, 0, 0).titled(self.title, (FONT, 22))?.split_evenly((4, 3));
        for (panel, cell) in self.panels.iter().zip(&cells) {
            let times: Vec<_> = panel.line.iter().map(|&(_, time)| time).collect();
            let median = quantile(&times, 0.5);
            let mut chart = ChartBuilder::on(cell)
                .caption(panel.method.name(), (FONT, 17))
                .margin(12)
                .x_label_area_size(20)
                .y_label_area_size(42)
                .build_cartesian_2d(self.x.clone(), self.y.start * median..self.y.end * median)?;
            chart
                .configure_mesh()
                .x_labels(6)
                .y_labels(6)
                .x_label_formatter(&|x| format!("{x:.0}"))
                .label_style((FONT, 14))
                .max_light_lines(0)
                .bold_line_style(BLACK.mix(0.08))
                .draw()?;

            let constant_time = panel.method.constant_time().is_some();
            let colour = if constant_time { CONSTANT_TIME } else { VARIABLE_TIME };
            chart.draw_series(LineSeries::new(panel.line.iter().copied(), colour))?;
            let bars = panel.line.iter().zip(&panel.bars);
            chart.draw_series(bars.map(|(&(x, middle), &(low, high))| {
                ErrorBar::new_vertical(x, low, middle, high, colour.filled(), 4)
            }))?;
        }
        Ok(page.present()?)
    }
}

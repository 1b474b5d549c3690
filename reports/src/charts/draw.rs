//! Lays out a chart's panels, axes and legend, and draws it as SVG or PNG.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{BitMapBackend, DrawingBackend, SVGBackend};

use super::canvas::{Align, Canvas, FAINT, GRID, INK, STRIPE, colour, fit, text_width};
use super::chart::{Axis, Chart, Look, Mark, Panel, Point};
use crate::output::rounded;

const WIDTH: f64 = 1100.0;
const MARGIN: f64 = 16.0;
const TEXT: f64 = 15.0;
const LINE: f64 = 22.0;
const PLOT_HEIGHT: f64 = 280.0;
const MAX_NAME_WIDTH: f64 = 260.0;
/// Room above a plot for its title, and below it for its x axis.
const ABOVE: f64 = 30.0;
const BELOW: f64 = 56.0;
/// A plot taller than this has its x axis's numbers at the top too.
const TALL: f64 = 700.0;
const PNG_SCALE: f64 = 2.0;
/// The bitmap backend sets text higher than the SVG one.
const PNG_TEXT_DROP: f64 = 0.2;
const MAX_SCALED_HEIGHT: f64 = 3000.0;

impl Chart {
    pub fn to_svg(&self) -> String {
        let layout = Layout::new(self);
        let mut svg = String::new();
        layout.draw(Canvas::new(SVGBackend::with_string(&mut svg, layout.size(1.0)), 1.0, 0.0));
        svg
    }

    pub fn to_png(&self) -> Vec<u8> {
        let layout = Layout::new(self);
        let scale = if layout.height() > MAX_SCALED_HEIGHT { 1.0 } else { PNG_SCALE };
        let (width, height) = layout.size(scale);
        let mut pixels = vec![0; width as usize * height as usize * 3];
        layout.draw(Canvas::new(
            BitMapBackend::with_buffer(&mut pixels, (width, height)),
            scale,
            PNG_TEXT_DROP,
        ));
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::FilterType::Up);
        encoder
            .write_header()
            .and_then(|mut png| png.write_image_data(&pixels))
            .expect("encoding into memory");
        file
    }
}

/// Maps an axis's values to positions.
#[derive(Clone, Copy)]
struct Scale {
    low: f64,
    high: f64,
    start: f64,
    end: f64,
}

impl Scale {
    fn around(values: &[f64], start: f64, end: f64) -> Scale {
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = values.iter().copied().reduce(f64::max).unwrap_or(0.0);
        let pad = if high - low < 1e-6 { 1.0 } else { (high - low) * 0.05 };
        Scale { low: low - pad, high: high + pad, start, end }
    }

    fn place(self, value: f64) -> f64 {
        self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)
    }

    fn ticks(self) -> Vec<(f64, String)> {
        let values = RangedCoordf64::from(self.low..self.high).key_points(8);
        values.into_iter().map(|value| (value, rounded(value, 7).to_string())).collect()
    }
}

struct Layout<'a> {
    chart: &'a Chart,
    /// Where each series' key stands.
    legend: Vec<Point>,
    top: f64,
    columns: usize,
    /// Room at the left for the names of rows, and beside each plot for its numbers.
    names: f64,
    gutter: f64,
    above: f64,
    plot: Point,
}

impl<'a> Layout<'a> {
    fn new(chart: &'a Chart) -> Layout<'a> {
        let mut next = (MARGIN, MARGIN + 12.0 + 2.0 * LINE + 6.0);
        let place = |width: f64| {
            if next.0 + width > WIDTH {
                next = (MARGIN, next.1 + LINE);
            }
            next.0 += width;
            (next.0 - width, next.1)
        };
        let legend =
            chart.series.iter().map(|series| text_width(&series.name, TEXT) + 42.0).map(place).collect();
        let (names, gutter, height) = match &chart.y_axis {
            Axis::Values(_) => (LINE, 56.0, PLOT_HEIGHT),
            Axis::Rows { names, height, .. } => {
                let widest = names.iter().map(|name| text_width(name, TEXT)).fold(0.0, f64::max);
                (LINE + widest.min(MAX_NAME_WIDTH), 20.0, (names.len() as f64 * height).max(90.0))
            }
        };
        let columns = if chart.panels.len() == 4 { 2 } else { chart.panels.len().clamp(1, 3) };
        let width = (WIDTH - 2.0 * MARGIN - names) / columns as f64 - gutter;
        let above = if height > TALL { ABOVE + LINE } else { ABOVE };
        Layout { chart, legend, top: next.1 + LINE, columns, names, gutter, above, plot: (width, height) }
    }

    fn pitch(&self) -> f64 {
        self.above + self.plot.1 + BELOW
    }

    fn height(&self) -> f64 {
        self.top + self.chart.panels.len().div_ceil(self.columns) as f64 * self.pitch()
    }

    fn size(&self, scale: f64) -> (u32, u32) {
        ((WIDTH * scale) as u32, (self.height() * scale) as u32)
    }

    fn draw(&self, canvas: Canvas<impl DrawingBackend>) {
        let chart = self.chart;
        let full = WIDTH - 2.0 * MARGIN;
        canvas.text(&fit(&chart.title, 22.0, full), (MARGIN, MARGIN + 8.0), 22.0, Align::Left);
        canvas.text(&fit(&chart.note, TEXT, full), (MARGIN, MARGIN + 12.0 + LINE), TEXT, Align::Left);
        for (series, &at) in chart.series.iter().zip(&self.legend) {
            draw_key(&canvas, series.look, at);
            canvas.text(&series.name, (at.0 + 30.0, at.1), TEXT, Align::Left);
        }
        for (index, panel) in chart.panels.iter().enumerate() {
            let (row, column) = (index / self.columns, index % self.columns);
            let left = MARGIN + self.names + self.gutter + column as f64 * (self.plot.0 + self.gutter);
            let (x, y) = self.scales(panel, (left, self.top + row as f64 * self.pitch() + self.above));
            self.draw_y_axis(&canvas, x, y, column == 0);
            self.draw_x_axis(&canvas, panel, x, y);
            for (look, mark) in &panel.marks {
                draw_mark(&canvas, *look, mark, x, y);
            }
        }
        canvas.finish();
    }

    /// Each axis starts at the plot's left or bottom edge.
    fn scales(&self, panel: &Panel, (left, top): Point) -> (Scale, Scale) {
        let (right, bottom) = (left + self.plot.0, top + self.plot.1);
        let (xs, ys): (Vec<_>, Vec<_>) = panel.marks.iter().map(|(_, mark)| mark.extent()).unzip();
        let (mut xs, ys) = (xs.concat(), ys.concat());
        let y = match &self.chart.y_axis {
            Axis::Values(_) => Scale::around(&ys, bottom, top),
            Axis::Rows { names, .. } => {
                xs.push(0.0);
                Scale { low: names.len() as f64 - 0.5, high: -0.5, start: bottom, end: top }
            }
        };
        (Scale::around(&xs, left, right), y)
    }

    fn draw_y_axis(&self, canvas: &Canvas<impl DrawingBackend>, x: Scale, y: Scale, is_first: bool) {
        let label = match &self.chart.y_axis {
            Axis::Values(label) => {
                for (value, text) in y.ticks() {
                    let at = y.place(value);
                    canvas.line((x.start, at), (x.end, at), if text == "0" { FAINT } else { GRID }, 1.0);
                    canvas.text(&text, (x.start - 6.0, at), TEXT, Align::Right);
                }
                label.as_str()
            }
            Axis::Rows { label, names, .. } => {
                for (index, name) in names.iter().enumerate() {
                    let edge = |offset: f64| y.place(index as f64 + offset);
                    if index % 2 == 0 {
                        canvas.rectangle((x.start, edge(-0.5)), (x.end, edge(0.5)), STRIPE);
                    }
                    if is_first {
                        let name = fit(name, TEXT, MAX_NAME_WIDTH);
                        canvas.text(&name, (x.start - 8.0, edge(0.0)), TEXT, Align::Right);
                    }
                }
                label
            }
        };
        if is_first {
            canvas.text(label, (MARGIN + 6.0, (y.start + y.end) / 2.0), TEXT, Align::Upward);
        }
    }

    fn draw_x_axis(&self, canvas: &Canvas<impl DrawingBackend>, panel: &Panel, x: Scale, y: Scale) {
        let (middle, room) = ((x.start + x.end) / 2.0, self.plot.0 + self.gutter - 8.0);
        let mut free_from = f64::MIN;
        for (value, text) in if panel.ticks.is_empty() { x.ticks() } else { panel.ticks.clone() } {
            let (at, half) = (x.place(value), text_width(&text, TEXT) / 2.0);
            canvas.line((at, y.start), (at, y.end), if text == "0" { FAINT } else { GRID }, 1.0);
            if at - half < free_from {
                continue;
            }
            free_from = at + half + 6.0;
            canvas.text(&text, (at, y.start + 14.0), TEXT, Align::Centre);
            if self.plot.1 > TALL {
                canvas.text(&text, (at, y.end - 12.0), TEXT, Align::Centre);
            }
        }
        canvas.line((x.start, y.start), (x.end, y.start), INK, 1.0);
        canvas.text(&fit(&self.chart.x_label, TEXT, room), (middle, y.start + 35.0), TEXT, Align::Centre);
        canvas.text(&fit(&panel.title, 17.0, room), (middle, y.end - self.above + 14.0), 17.0, Align::Centre);
    }
}

fn draw_key(canvas: &Canvas<impl DrawingBackend>, look: Look, (x, y): Point) {
    let (from, middle, to) = ((x, y), (x + 12.0, y), (x + 24.0, y));
    match look {
        Look::Dot(index) => canvas.marker((x + 18.0, y), index),
        Look::Line(index) => {
            canvas.line(from, to, colour(index), 2.0);
            canvas.marker(middle, index);
        }
        Look::Bar(index) => canvas.rectangle((x + 10.0, y - 6.0), (x + 24.0, y + 6.0), colour(index)),
        Look::Guide(index) => canvas.dashes(from, to, colour(index), 0),
        Look::Faint => canvas.line(from, to, FAINT, 1.0),
    }
}

fn draw_mark(canvas: &Canvas<impl DrawingBackend>, look: Look, mark: &Mark, x: Scale, y: Scale) {
    let place = |(along, up): Point| (x.place(along), y.place(up));
    let (index, paint, width) = match look {
        Look::Dot(index) | Look::Line(index) | Look::Bar(index) | Look::Guide(index) => {
            (index, colour(index), 2.0)
        }
        Look::Faint => (0, FAINT, 1.0),
    };
    match *mark {
        Mark::Dot { at, noise } => {
            if noise != (0.0, 0.0) {
                let (from, to) = ((at.0 - noise.0, at.1 - noise.1), (at.0 + noise.0, at.1 + noise.1));
                canvas.line(place(from), place(to), paint, 1.0);
            }
            canvas.marker(place(at), index);
        }
        // Segment by segment, because the joints of a thick bitmap path grow spikes.
        Mark::Path(ref points) => {
            points.windows(2).for_each(|ends| canvas.line(place(ends[0]), place(ends[1]), paint, width));
        }
        Mark::Bar { y, from, to } => canvas.rectangle(place((from, y - 0.16)), place((to, y + 0.16)), paint),
        Mark::Vertical(at) => canvas.dashes((x.place(at), y.start), (x.place(at), y.end), paint, index),
        Mark::Horizontal(at) => canvas.dashes((x.start, y.place(at)), (x.end, y.place(at)), paint, 0),
        Mark::Diagonal => {
            let (low, high) = (x.low.max(y.low), x.high.min(y.high));
            canvas.dashes(place((low, low)), place((high, high)), paint, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::charts::chart::Series;
    use crate::output::Table;

    fn chart(names: Vec<String>) -> Chart {
        let panel = |scale: f64| {
            let mut panel = Panel::new("gfx1030-w64, against llvm");
            for row in 0..names.len() {
                let at = (scale * (row % 7) as f64 - scale, row as f64);
                panel.add(Look::Dot(row % 6), Mark::Dot { at, noise: (scale / 2.0, 0.0) });
            }
            panel
        };
        Chart {
            name: String::new(),
            title: "Simulated cycles saved".into(),
            note: "Whiskers show the noise.".into(),
            x_label: "cycles saved (%)".into(),
            series: (0..6).map(|index| Series::new(format!("model {index}"), Look::Dot(index))).collect(),
            panels: [0.0, 1e-3, 1.0, 1e7].map(panel).into(),
            y_axis: Axis::Rows { label: "workload", names, height: 20.0 },
            data: Table::default(),
        }
    }

    #[test]
    fn every_row_is_named_and_long_names_keep_both_ends() {
        let mut names: Vec<String> = (0..100).map(|index| format!("kernel{index}")).collect();
        names.push(format!("<start>{}\0end", "x".repeat(5000)));
        let svg = chart(names).to_svg();
        assert!((0..100).all(|index| svg.contains(&format!("\nkernel{index}\n"))));
        assert!(svg.contains("&lt;start&gt;xx") && svg.contains("x…x") && svg.contains("x\u{fffd}end"));
    }

    #[test]
    fn a_png_decodes_and_has_the_first_series_colour() {
        let file = chart(vec!["one".into()]).to_png();
        let mut reader = png::Decoder::new(&file[..]).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size()];
        reader.next_frame(&mut pixels).unwrap();
        assert!(pixels.as_chunks().0.contains(&[0x00, 0x72, 0xb2]));
    }
}

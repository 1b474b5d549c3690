//! Shapes and text on a `plotters` backend, in units that do not depend on its resolution.

use std::sync::Once;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontTransform, register_font};

use super::chart::Point;
use crate::output::escape;

const FONT: &str = "sans-serif";

// The page's style sheet knows these four by value, and swaps them in dark mode.
pub const PAPER: RGBColor = WHITE;
pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub const GRID: RGBColor = RGBColor(0xdd, 0xdd, 0xdd);
pub const STRIPE: RGBColor = RGBColor(0xf4, 0xf6, 0xf8);
pub const FAINT: RGBColor = RGBColor(0xa8, 0xa8, 0xa8);

/// Okabe and Ito's palette for colour-blind readers, with grey for its black, then four of Paul Tol's.
pub fn colour(index: usize) -> RGBColor {
    const PALETTE: [u32; 12] = [
        0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x808080, 0xf0e442, 0x882255, 0x332288,
        0x44aa99, 0x999933,
    ];
    let [_, red, green, blue] = PALETTE[index % PALETTE.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and turned to read upwards.
    Upward,
}

fn font(size: f64) -> FontDesc<'static> {
    static REGISTER: Once = Once::new();
    REGISTER.call_once(|| {
        assert!(
            register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).is_ok(),
            "the font is built in"
        );
    });
    (FONT, size).into_font()
}

pub fn text_width(text: &str, size: f64) -> f64 {
    font(size).box_size(text).map_or(0.0, |(width, _)| width.into())
}

/// Shortens text from its middle, since the names in a corpus often differ only at one end.
pub fn fit(text: &str, size: f64, width: f64) -> String {
    let chars: Vec<char> = escape::printable(text).chars().collect();
    let keeping = |count: usize| -> String {
        if count == chars.len() {
            return chars.iter().collect();
        }
        chars[..count.div_ceil(2)].iter().chain(&['…']).chain(&chars[chars.len() - count / 2..]).collect()
    };
    (0..=chars.len().min(200))
        .rev()
        .map(keeping)
        .find(|text| text_width(text, size) <= width)
        .unwrap_or_default()
}

/// Draws into memory with a built-in font, so no step can fail.
pub struct Canvas<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    scale: f64,
    /// How far text must move down to be centred, as a share of its size.
    text_drop: f64,
}

impl<B: DrawingBackend> Canvas<B> {
    pub fn new(backend: B, scale: f64, text_drop: f64) -> Canvas<B> {
        let area = backend.into_drawing_area();
        area.fill(&PAPER).expect("drawing into memory");
        Canvas { area, scale, text_drop }
    }

    pub fn finish(self) {
        self.area.present().expect("drawing into memory");
    }

    fn pixel(&self, (x, y): Point) -> (i32, i32) {
        ((x * self.scale).round() as i32, (y * self.scale).round() as i32)
    }

    fn pixels(&self, points: &[Point]) -> Vec<(i32, i32)> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }

    pub fn text(&self, text: &str, at: Point, size: f64, align: Align) {
        let (side, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upward => (HPos::Center, FontTransform::Rotate270),
        };
        let at = (at.0, at.1 + size * self.text_drop);
        let style = font(size * self.scale).transform(turn).color(&INK).pos(Pos::new(side, VPos::Center));
        self.area.draw_text(&escape::printable(text), &style, self.pixel(at)).expect("drawing into memory");
    }

    pub fn line(&self, from: Point, to: Point, colour: RGBColor, width: f64) {
        let style = colour.stroke_width((width * self.scale).round() as u32);
        self.area.draw(&PathElement::new(self.pixels(&[from, to]), style)).expect("drawing into memory");
    }

    /// `phase` shifts the dashes, so that two guides in one place both show.
    pub fn dashes(&self, from: Point, to: Point, colour: RGBColor, phase: usize) {
        let steps = ((to.0 - from.0).abs().max((to.1 - from.1).abs()) / 6.0).ceil();
        let along = |step: usize| {
            let share = step as f64 / steps;
            (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
        };
        for step in (phase % 2..steps as usize).step_by(2) {
            self.line(along(step), along(step + 1), colour, 2.0);
        }
    }

    pub fn rectangle(&self, from: Point, to: Point, colour: RGBColor) {
        let corners = [self.pixel(from), self.pixel(to)];
        self.area.draw(&Rectangle::new(corners, colour.filled())).expect("drawing into memory");
    }

    /// The nth marker. Its shape, as well as its colour, tells it from the others.
    pub fn marker(&self, (x, y): Point, index: usize) {
        let corners: &[Point] = match index % 6 {
            0 => {
                let circle =
                    Circle::new(self.pixel((x, y)), (4.0 * self.scale) as u32, colour(index).filled());
                return self.area.draw(&circle).expect("drawing into memory");
            }
            1 => &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)],
            2 => &[(0.0, -4.0), (4.0, 3.0), (-4.0, 3.0)],
            3 => &[(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)],
            4 => &[(0.0, 4.0), (4.0, -3.0), (-4.0, -3.0)],
            _ => &[(4.0, 0.0), (-3.0, 4.0), (-3.0, -4.0)],
        };
        let corners: Vec<Point> = corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
        self.area
            .draw(&Polygon::new(self.pixels(&corners), colour(index).filled()))
            .expect("drawing into memory");
    }
}

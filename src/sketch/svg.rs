//! A canvas that writes SVG.

use std::fmt::Write;

use unicode_normalization::UnicodeNormalization;

use super::colour::Colour;
use super::handwriting::{self, Letter};
use super::paper::Paper;
use super::{Align, Canvas, Lettering, Pen};
use crate::file::{checksum, one_line};
use crate::geometry::{Bounds, Point, signed_area, vector};

pub struct Svg {
    view: Bounds,
    scale: f64,
    paper: &'static Paper,
    body: String,
    /// The attributes of the `<path>` that is being built. Later shapes with the same attributes join
    /// it, which keeps the file small and leaves no seams between them.
    path_attributes: String,
    /// That path's `d` attribute.
    path_data: String,
}

impl Svg {
    pub fn new(view: Bounds, scale: f64, paper: &'static Paper) -> Self {
        Self {
            view,
            scale,
            paper,
            body: String::new(),
            path_attributes: String::new(),
            path_data: String::new(),
        }
    }

    pub fn finish(mut self, title: &str) -> String {
        self.flush_path();
        let size = self.view.size() * self.scale;
        let width = size.x.round();
        let height = size.y.round();
        checksum::sign(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif">
<title>{}</title>
<rect width="100%" height="100%" {}/>
{}<!-- {} -->
</svg>
"#,
            escaped(title),
            paint("fill", self.paper.inks.paper),
            self.body,
            checksum::PLACEHOLDER,
        ))
    }

    fn pixel(&self, at: Point) -> (f64, f64) {
        (
            (at.x - self.view.min.x) * self.scale,
            (self.view.max.y - at.y) * self.scale,
        )
    }

    fn add_to_path(&mut self, attributes: String, points: impl IntoIterator<Item = Point>) {
        if attributes != self.path_attributes {
            self.flush_path();
            self.path_attributes = attributes;
        }
        for (index, at) in points.into_iter().enumerate() {
            let (x, y) = self.pixel(at);
            let _ = write!(
                self.path_data,
                "{}{x:.1} {y:.1}",
                if index == 0 { 'M' } else { ' ' }
            );
        }
    }

    fn flush_path(&mut self) {
        let attributes = std::mem::take(&mut self.path_attributes);
        let data = std::mem::take(&mut self.path_data);
        if !data.is_empty() {
            let _ = writeln!(self.body, r#"<path d="{data}" {attributes}/>"#);
        }
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        self.flush_path();
        let _ = writeln!(self.body, "{element}");
    }
}

impl Canvas for Svg {
    fn view(&self) -> Bounds {
        self.view
    }

    fn scale(&self) -> f64 {
        self.scale
    }

    fn paper(&self) -> &'static Paper {
        self.paper
    }

    fn line(&mut self, points: &[Point], pen: Pen) {
        let (stroke, width) = (paint("stroke", pen.colour), pen.width * self.scale);
        self.add_to_path(
            format!(r#"fill="none" {stroke} stroke-width="{width:.2}""#),
            points.iter().copied(),
        );
    }

    /// SVG has no stroke of varying width, so the line is split at its sharp turns, and the outline of
    /// each part is filled.
    fn stroke(&mut self, points: &[(Point, f64)], colour: Colour) {
        let (points, widths): (Vec<Point>, Vec<f64>) = points.iter().copied().unzip();
        let direction = |from: usize, to: usize| {
            (points[to] - points[from])
                .try_normalize(0.0)
                .unwrap_or_default()
        };
        let mut start = 0;
        for end in 1..points.len() {
            let goes_on = end + 1 < points.len()
                && direction(end - 1, end).dot(&direction(end, end + 1)) > 0.75;
            if goes_on {
                continue;
            }
            let beside = |index: usize, side: f64| {
                let along = direction(index.saturating_sub(1).max(start), (index + 1).min(end));
                points[index] + vector(-along.y, along.x) * side * widths[index] / 2.0
            };
            let mut outline =
                vec![points[start] - direction(start, start + 1) * widths[start] / 2.0];
            outline.extend((start..=end).map(|index| beside(index, -1.0)));
            outline.push(points[end] + direction(end - 1, end) * widths[end] / 2.0);
            outline.extend((start..=end).rev().map(|index| beside(index, 1.0)));
            self.fill(&outline, colour);
            start = end;
        }
    }

    fn fill(&mut self, points: &[Point], colour: Colour) {
        // Shapes that share a path must wind the same way, or their overlaps would be holes.
        if signed_area(points) < 0.0 {
            self.add_to_path(paint("fill", colour), points.iter().rev().copied());
        } else {
            self.add_to_path(paint("fill", colour), points.iter().copied());
        }
    }

    fn fill_convex(&mut self, points: &[Point], colour: Colour) {
        self.fill(points, colour);
    }

    fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.line(&[centre, centre], colour.pen(2.0 * radius));
    }

    /// Handwriting lies over unseen text, which can be searched for, copied and read aloud. A line
    /// that the hand cannot write is shown as that text.
    fn text(&mut self, text: &str, at: Point, lettering: Lettering) {
        let is_handwritten = text.nfc().all(|character| Letter::of(character).is_some());
        let anchor = match lettering.align {
            Align::Left => "start",
            Align::Centre => "middle",
            Align::Right => "end",
        };
        let opacity = if is_handwritten { 0.0 } else { 1.0 };
        let fill = paint("fill", lettering.colour.faded(opacity));
        let (x, y) = self.pixel(at);
        let size = lettering.size * self.scale;
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" text-anchor="{anchor}" {fill} xml:space="preserve">{}</text>"#,
            escaped(text)
        ));
        if is_handwritten {
            handwriting::write(self, text, at, lettering);
        }
    }
}

fn paint(attribute: &str, Colour([red, green, blue, alpha]): Colour) -> String {
    let opacity = match alpha {
        255 => String::new(),
        _ => format!(" {attribute}-opacity=\"{:.2}\"", f64::from(alpha) / 255.0),
    };
    format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

/// Escapes text for XML. It cannot hold control characters at all, so they become spaces.
fn escaped(text: &str) -> String {
    one_line(text)
        .replace(['\u{fffe}', '\u{ffff}'], " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

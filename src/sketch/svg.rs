//! A canvas that writes SVG.

use std::fmt::Write;

use super::colour::{Colour, HATCH_WIDTH, HATCHES_A_TILE, Tint};
use super::{Align, Canvas, Face, Lettering, Pen};
use crate::file::checksum;
use crate::geometry::{Bounds, Point, signed_area};

pub struct Svg {
    view: Bounds,
    scale: f64,
    tint: Tint,
    body: String,
    /// Ground shapes wait here to become one path, as separate ones would show seams.
    ground: String,
}

impl Svg {
    pub fn new(view: Bounds, scale: f64, tint: Tint) -> Self {
        Self {
            view,
            scale,
            tint,
            body: String::new(),
            ground: String::new(),
        }
    }

    pub fn finish(mut self, title: &str) -> String {
        self.flush_ground();
        let size = self.view.size() * self.scale;
        let width = size.x.round();
        let height = size.y.round();
        let spacing = self.scale / HATCHES_A_TILE / 2f64.sqrt();
        checksum::sign(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" font-family="DejaVu Serif, Georgia, serif">
<title>{}</title>
<pattern id="hatch" width="{spacing:.2}" height="{spacing:.2}" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="{:.2}" height="{spacing:.2}" {}/></pattern>
<rect width="100%" height="100%" {}/>
{}<!-- {} -->
</svg>
"#,
            escaped(title),
            HATCH_WIDTH * self.scale,
            paint("fill", self.tint.hatch),
            paint("fill", self.tint.paper),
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

    fn path(&self, points: impl IntoIterator<Item = Point>) -> String {
        let pairs: Vec<_> = points
            .into_iter()
            .map(|at| self.pixel(at))
            .map(|(x, y)| format!("{x:.1} {y:.1}"))
            .collect();
        format!("M{}", pairs.join(" "))
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        self.flush_ground();
        let _ = writeln!(self.body, "{element}");
    }

    fn flush_ground(&mut self) {
        let ground = std::mem::take(&mut self.ground);
        if !ground.is_empty() {
            let wash = paint("fill", self.tint.ground);
            let _ = writeln!(
                self.body,
                "<path d=\"{ground}\" {wash}/>\n<path d=\"{ground}\" fill=\"url(#hatch)\"/>"
            );
        }
    }
}

impl Canvas for Svg {
    fn view(&self) -> Bounds {
        self.view
    }

    fn scale(&self) -> f64 {
        self.scale
    }

    fn line(&mut self, points: &[Point], pen: Pen) {
        let path = self.path(points.iter().copied());
        let stroke = paint("stroke", pen.colour);
        let width = pen.width * self.scale;
        self.add(format_args!(
            r#"<path d="{path}" fill="none" {stroke} stroke-width="{width:.2}"/>"#
        ));
    }

    fn fill(&mut self, points: &[Point], colour: Colour) {
        let path = self.path(points.iter().copied());
        self.add(format_args!(
            r#"<path d="{path}Z" {}/>"#,
            paint("fill", colour)
        ));
    }

    fn ground(&mut self, points: &[Point]) {
        // All one way round, or overlapping shapes would cut holes in each other.
        let path = match signed_area(points) < 0.0 {
            true => self.path(points.iter().rev().copied()),
            false => self.path(points.iter().copied()),
        };
        self.ground += &(path + "Z");
    }

    fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        let ((x, y), radius) = (self.pixel(centre), radius * self.scale);
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {}/>"#,
            paint("fill", colour)
        ));
    }

    fn text(&mut self, text: &str, at: Point, lettering: Lettering) {
        let ((x, y), size) = (self.pixel(at), lettering.size * self.scale);
        let face = match lettering.face {
            Face::Upright => "",
            Face::Italic => r#" font-style="italic""#,
            Face::BoldItalic => r#" font-style="italic" font-weight="bold""#,
            Face::Monospace => r#" font-family="monospace""#,
        };
        let anchor = match lettering.align {
            Align::Left => "start",
            Align::Centre => "middle",
            Align::Right => "end",
        };
        let (fill, text) = (paint("fill", lettering.colour), escaped(text));
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}"{face} text-anchor="{anchor}" {fill} xml:space="preserve">{text}</text>"#
        ));
    }
}

fn paint(attribute: &str, Colour([red, green, blue, alpha]): Colour) -> String {
    let opacity = match alpha {
        255 => String::new(),
        _ => format!(" {attribute}-opacity=\"{:.2}\"", f64::from(alpha) / 255.0),
    };
    format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

/// Users' text stays text. XML cannot hold control characters at all, so they become spaces.
fn escaped(text: &str) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

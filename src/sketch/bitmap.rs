//! A canvas of pixels, for the small pictures in panels.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::colour::Colour;
use super::paper::Paper;
use super::{Canvas, Lettering, Pen, handwriting};
use crate::geometry::{Bounds, Point};

pub struct Bitmap {
    pixmap: Pixmap,
    view: Bounds,
    scale: f64,
    paper: &'static Paper,
}

impl Bitmap {
    /// Bare paper that shows `view`, and is `width` pixels across.
    pub fn new(view: Bounds, width: u32, paper: &'static Paper) -> Self {
        let scale = f64::from(width) / view.size().x;
        let height = (view.size().y * scale).round() as u32;
        let mut bitmap = Self {
            pixmap: Pixmap::new(width, height).expect("a picture is never empty"),
            view,
            scale,
            paper,
        };
        bitmap.fill_box(view.padded(1.0), paper.inks.paper);
        bitmap
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.pixmap.width(), self.pixmap.height()].map(|side| side as usize)
    }

    /// Row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        self.pixmap.data()
    }

    fn pixel(&self, at: Point) -> (f32, f32) {
        let x = (at.x - self.view.min.x) * self.scale;
        let y = (self.view.max.y - at.y) * self.scale;
        (x as f32, y as f32)
    }

    fn path(&self, points: &[Point]) -> Option<Path> {
        let mut path = PathBuilder::new();
        let (x, y) = self.pixel(*points.first()?);
        path.move_to(x, y);
        for at in &points[1..] {
            let (x, y) = self.pixel(*at);
            path.line_to(x, y);
        }
        path.finish()
    }

    fn fill_path(&mut self, path: Option<Path>, paint: &Paint) {
        if let Some(path) = path {
            self.pixmap
                .fill_path(&path, paint, FillRule::Winding, Transform::identity(), None);
        }
    }
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

impl Canvas for Bitmap {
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
        let stroke = Stroke {
            width: (pen.width * self.scale) as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = self.path(points) {
            self.pixmap.stroke_path(
                &path,
                &paint(pen.colour),
                &stroke,
                Transform::identity(),
                None,
            );
        }
    }

    /// At this size, its mean width will do.
    fn stroke(&mut self, points: &[(Point, f64)], colour: Colour) {
        let (line, widths): (Vec<_>, Vec<f64>) = points.iter().copied().unzip();
        let width = widths.iter().sum::<f64>() / widths.len().max(1) as f64;
        self.line(&line, colour.pen(width));
    }

    fn fill(&mut self, points: &[Point], colour: Colour) {
        self.fill_path(self.path(points), &paint(colour));
    }

    fn fill_convex(&mut self, points: &[Point], colour: Colour) {
        let hard_edged = Paint {
            anti_alias: false,
            ..paint(colour)
        };
        self.fill_path(self.path(points), &hard_edged);
    }

    fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        let (x, y) = self.pixel(centre);
        let circle = PathBuilder::from_circle(x, y, (radius * self.scale) as f32);
        self.fill_path(circle, &paint(colour));
    }

    fn text(&mut self, text: &str, at: Point, lettering: Lettering) {
        handwriting::write(self, text, at, lettering);
    }
}

//! What a picture is drawn on. Lengths are in tiles and y points up, as in a level.

use std::f64::consts::TAU;

use super::colour::Colour;
use super::paper::{Inks, Paper};
use crate::geometry::{Bounds, Point, Vector, vector};

/// Below this many pixels to a tile, fine detail is left out.
pub const LEAST_DETAILED_SCALE: f64 = 9.0;

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
}

impl Colour {
    pub const fn pen(self, width: f64) -> Pen {
        Pen {
            colour: self,
            width,
        }
    }

    /// Handwriting `size` tiles to the em, set from the left.
    pub const fn letters(self, size: f64) -> Lettering {
        Lettering {
            colour: self,
            size,
            face: Face::Hand,
            align: Align::Left,
            slope: 0.0,
            written: f64::INFINITY,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Lettering {
    pub colour: Colour,
    pub size: f64,
    pub face: Face,
    pub align: Align,
    /// How far the baseline climbs for each tile along it.
    pub slope: f64,
    /// How many of its characters the pen has written so far.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub written: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Hand,
    /// The same hand, pressing harder.
    Bold,
    #[cfg_attr(
        not(feature = "window"),
        expect(dead_code, reason = "only the HUD uses it")
    )]
    Monospace,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Lettering {
    pub const fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    pub const fn bold(self) -> Self {
        self.face(Face::Bold)
    }

    pub const fn centred(self) -> Self {
        Self {
            align: Align::Centre,
            ..self
        }
    }

    pub const fn flush_right(self) -> Self {
        Self {
            align: Align::Right,
            ..self
        }
    }
}

pub trait Canvas {
    /// The part of the plane that shows.
    fn view(&self) -> Bounds;

    /// Pixels to a tile, so that detail too small to see can be left out.
    fn scale(&self) -> f64;

    fn paper(&self) -> &'static Paper;

    /// A stroke with round ends and corners.
    fn line(&mut self, points: &[Point], pen: Pen);

    /// A stroke that has a width of its own at each point.
    fn stroke(&mut self, points: &[(Point, f64)], colour: Colour);

    /// Fills a star-shaped polygon: one that a fan of triangles from the mean of its points covers.
    fn fill(&mut self, points: &[Point], colour: Colour);

    /// Fills a convex shape with hard edges, so that shapes side by side show no seam.
    fn fill_convex(&mut self, points: &[Point], colour: Colour);

    /// One line of text, with `at` on its baseline.
    fn text(&mut self, text: &str, at: Point, lettering: Lettering);

    fn inks(&self) -> &'static Inks {
        &self.paper().inks
    }

    fn outline(&mut self, points: &[Point], pen: Pen) {
        self.line(&[points, &points[..1]].concat(), pen);
    }

    /// A horizontal or vertical line, as of the paper's ruling. A canvas may snap it to whole pixels.
    fn rule(&mut self, ends: [Point; 2], pen: Pen) {
        self.line(&ends, pen);
    }

    fn fill_box(&mut self, area: Bounds, colour: Colour) {
        self.fill_convex(&area.corners(), colour);
    }

    /// Hides what is drawn in `area` under bare paper.
    fn cover(&mut self, area: Bounds, opacity: f64) {
        self.fill_box(area, self.inks().paper.faded(opacity));
    }

    /// A filled polygon with an outline.
    fn shape(&mut self, points: &[Point], fill: Colour, pen: Pen) {
        self.fill(points, fill);
        self.outline(points, pen);
    }

    fn dot(&mut self, centre: Point, radius: f64, colour: Colour);

    /// A filled circle with an outline.
    fn outlined_circle(&mut self, centre: Point, radius: f64, fill: Colour, pen: Pen) {
        let Colour([.., alpha]) = fill;
        if alpha == u8::MAX {
            // Two discs cost far less than an outline.
            self.dot(centre, radius + pen.width / 2.0, pen.colour);
            self.dot(centre, radius - pen.width / 2.0, fill);
        } else {
            self.shape(
                &ellipse(centre, Vector::repeat(radius), self.scale()),
                fill,
                pen,
            );
        }
    }

    /// A dashed line, with dashes and gaps about `dash` long. Those out of view are left out.
    fn dashed(&mut self, [from, to]: [Point; 2], dash: f64, pen: Pen) {
        let dash = dash.max(4.0 / self.scale());
        // An odd number of dashes and gaps, so that there is a dash at each end.
        let parts = ((to - from).norm() / dash / 2.0).round() * 2.0 + 1.0;
        let view = self.view().padded(dash);
        for start in (0..parts as usize).step_by(2) {
            let ends = [start, start + 1].map(|part| from.lerp(&to, part as f64 / parts));
            if view.contains(ends[0]) {
                self.line(&ends, pen);
            }
        }
    }
}

/// Enough points round an ellipse for it to look smooth at `scale` pixels to a tile.
pub fn ellipse(centre: Point, radii: Vector, scale: f64) -> Vec<Point> {
    let count = ((radii.amax() * scale).sqrt() * 5.0).clamp(6.0, 96.0) as usize;
    let at = |index: usize| {
        let (sin, cos) = (TAU * index as f64 / count as f64).sin_cos();
        centre + vector(cos * radii.x, sin * radii.y)
    };
    (0..count).map(at).collect()
}

/// A hash of two numbers, from -1 to 1. It stands in for randomness that is the same in every frame.
pub fn noise(a: f64, b: f64) -> f64 {
    let mixed = (a.to_bits() ^ b.to_bits().rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 32))
        .wrapping_add(0x51ed)
        .wrapping_mul(0xd6e8_feb8_6659_fd93);
    (mixed >> 40) as f64 / f64::from(1 << 23) - 1.0
}

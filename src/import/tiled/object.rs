//! The outline of one of Tiled's objects, and what is said of it.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::model::{Object, Pair, Properties};
use crate::file::Error;
use crate::geometry::{Point, Vector, heading, point, vector};
use crate::import::mark::{self, Content, Mark, Marks};
use crate::import::shape::{Shape, box_from_origin};

/// In each quarter of an ellipse.
const SIDES_OF_AN_ARC: u32 = 4;

impl Properties {
    /// These and their owner's `classes`, which count as `class_as`.
    pub fn marks(&self, classes: &[&str], class_as: Content) -> Result<Marks, Error> {
        let classes = classes.iter().filter(|class| !class.is_empty());
        let classes = classes.map(|class| Mark::new(class, class_as.clone()));
        let properties = self
            .0
            .iter()
            .map(|(name, content)| Mark::new(name, content.clone()));
        mark::within_limit(classes.chain(properties))
    }
}

/// Adds those `inherited` marks that no nearer one takes the place of.
pub fn inherit(nearer: &mut Vec<Marks>, inherited: &Marks) {
    let is_kept = |mark: &Mark| {
        !nearer
            .iter()
            .flat_map(Rc::as_ref)
            .any(|own| own.overrides(mark))
    };
    let kept = if inherited.iter().all(is_kept) {
        Rc::clone(inherited)
    } else {
        inherited
            .iter()
            .filter(|mark| is_kept(mark))
            .cloned()
            .collect()
    };
    nearer.push(kept);
}

impl Object {
    /// Tiled has called a class `type`, then `class`, and then `type` again.
    pub fn marks(&self, class_as: Content) -> Result<Marks, Error> {
        self.properties
            .marks(&[&self.r#type, &self.class], class_as)
    }

    pub fn size(&self) -> Vector {
        vector(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// Takes what it leaves out from its template's object.
    pub fn fill_from(&mut self, template: &Self) {
        self.name = self.name.take().or(template.name.clone());
        self.width = self.width.or(template.width);
        self.height = self.height.or(template.height);
        self.rotation = self.rotation.or(template.rotation);
        self.visible = self.visible.or(template.visible);
    }

    /// From its own frame to its layer's.
    pub fn place(&self, at: Point) -> Point {
        let turn = heading(self.rotation.unwrap_or(0.0).to_radians());
        point(
            self.x + at.x * turn.x - at.y * turn.y,
            self.y + at.x * turn.y + at.y * turn.x,
        )
    }

    /// In its layer's frame. It has its `template`'s kind of shape, unless it has one of its own.
    pub fn outline(&self, template: Option<&Self>) -> Shape {
        let size = self.size();
        let shape = self
            .special_shape(size)
            .or_else(|| template?.special_shape(size));
        shape
            .unwrap_or(Shape::Box(box_from_origin(size)))
            .mapped(|at| self.place(at))
    }

    /// `None` if it does not say that it is anything but a rectangle.
    fn special_shape(&self, size: Vector) -> Option<Shape> {
        let points = |list: &Option<Vec<Pair>>| {
            let points: Vec<_> = list
                .iter()
                .flatten()
                .map(|pair| point(pair.x, pair.y))
                .collect();
            (!points.is_empty()).then_some(points)
        };
        let rectangle = box_from_origin(size);
        if let Some(points) = points(&self.polygon) {
            Some(Shape::Polygon(points))
        } else if let Some(points) = points(&self.polyline) {
            Some(Shape::Line(points))
        } else if let Some(text) = &self.text {
            Some(Shape::Text(rectangle, text.text.clone()))
        } else if self.point {
            Some(Shape::Box(box_from_origin(Vector::zeros())))
        } else if self.ellipse && size.min() > 0.0 {
            Some(rounded_box(size, size / 2.0))
        } else if self.capsule && size.min() > 0.0 {
            Some(rounded_box(size, Vector::repeat(size.min() / 2.0)))
        } else {
            let is_degenerate =
                self.ellipse || self.capsule || self.polygon.is_some() || self.polyline.is_some();
            is_degenerate.then_some(Shape::Box(rectangle))
        }
    }
}

fn rounded_box(size: Vector, radii: Vector) -> Shape {
    let mut points = Vec::new();
    for quarter in (0..4).map(f64::from) {
        let towards = |share: f64| heading(TAU * (quarter + share) / 4.0);
        let centre =
            size / 2.0 + (size / 2.0 - radii).component_mul(&towards(0.5).map(f64::signum));
        for step in 0..=SIDES_OF_AN_ARC {
            let outwards = towards(f64::from(step) / f64::from(SIDES_OF_AN_ARC));
            points.push(Point::from(centre + outwards.component_mul(&radii)));
        }
    }
    Shape::Polygon(points)
}

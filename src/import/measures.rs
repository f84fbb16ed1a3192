//! Finding the property that gives a thing's slope, length, path or speed.

use std::collections::HashMap;
use std::rc::Rc;

use super::drawing::{Drawing, Part, Shape};
use super::mark::{Content, Mark, Strength, strongest};
use super::role::{Meaning, Measure};
use super::vocabulary::has_word;
use crate::geometry::{Vector, vector};

/// What the user has said that properties measure, by their names in lower case.
#[derive(Clone, Default)]
pub struct Measures(HashMap<String, Measure>);

impl Measures {
    pub fn new<'a>(meanings: impl Iterator<Item = &'a (String, Meaning)>) -> Self {
        let mut measures = HashMap::new();
        for (name, meaning) in meanings {
            if let Meaning::Measure(measure) = meaning {
                measures.insert(name.trim().to_lowercase(), *measure);
            }
        }
        Self(measures)
    }

    pub fn stated(&self, mark: &Mark) -> Option<Measure> {
        if self.0.is_empty() || !mark.is_property() {
            return None;
        }
        self.0.get(&mark.name.to_lowercase()).copied()
    }

    /// What the user has named comes first, then the part's own, and then its layer's.
    pub fn find<'a>(&self, part: &'a Part, measure: Measure) -> Option<&'a Mark> {
        let marks = || part.all_marks().chain(&*part.layer_marks);
        let stated = marks().find(|mark| self.stated(mark) == Some(measure));
        let unstated = || marks().filter(|mark| self.stated(mark).is_none());
        let guessed = || unstated().find(|mark| mark.measure == Some(measure));
        // With one field of points, whatever it is called, there is nothing else that it could be.
        let only_points = || {
            let mut points = unstated().filter(|mark| matches!(mark.content, Content::Points(_)));
            points.next().filter(|_| points.next().is_none())
        };
        stated
            .or_else(guessed)
            .or_else(|| (measure == Measure::Path).then(only_points)?)
    }

    pub fn number(&self, part: &Part, measure: Measure) -> Option<f64> {
        self.find(part, measure)?.number()
    }

    /// Whether its top rises to the right, as `up_right` and `down_left` both say.
    pub fn slope(&self, part: &Part) -> Option<bool> {
        let value = self.find(part, Measure::Slope)?.value()?;
        let [up, down, left, right] =
            ["up", "down", "left", "right"].map(|word| has_word(value, word));
        let is_floor = (up || down || left || right) && !has_word(value, "ceiling roof top");
        is_floor.then_some(down == left)
    }

    /// A unit vector, with y down.
    pub fn direction(&self, part: &Part) -> Option<Vector> {
        let value = self.find(part, Measure::Direction)?.value()?;
        let ways = [
            ("right east horizontal x", vector(1.0, 0.0)),
            ("left west", vector(-1.0, 0.0)),
            ("up north vertical y", vector(0.0, -1.0)),
            ("down south", vector(0.0, 1.0)),
        ];
        ways.into_iter()
            .find(|(words, _)| has_word(value, words))
            .map(|(_, way)| way)
    }
}

/// Gives each part the path that its properties lead to.
pub fn follow_paths(drawing: &mut Drawing) {
    let mut objects = HashMap::new();
    for (index, part) in drawing.parts.iter().enumerate() {
        let id = part
            .aliases
            .first()
            .and_then(|alias| alias.strip_prefix("object:"));
        objects.extend(id.map(|id| (id.to_owned(), index)));
    }
    let mut shared_paths = HashMap::new();
    for owner in 0..drawing.parts.len() {
        let part = &drawing.parts[owner];
        let target = match drawing
            .measures
            .find(part, Measure::Path)
            .map(|mark| &mark.content)
        {
            Some(Content::Points(stops) | Content::Entities(stops))
                if !part.placings.is_empty() =>
            {
                let middle = Shape::bounds_of(&part.placings[0]).centre();
                drawing.parts[owner].path =
                    Some(Shape::Line([&[middle], &stops[..]].concat()).into());
                continue;
            }
            // Tiled's JSON gives a member of a class no type, so there a link is a bare number.
            Some(Content::Link(id) | Content::Value(id)) => objects.get(id).copied(),
            _ => None,
        };
        if let Some(target) = target.filter(|target| *target != owner) {
            let followed = &mut drawing.parts[target];
            let shape = &followed.placings[0][0];
            let path = Rc::clone(
                shared_paths
                    .entry(target)
                    .or_insert_with(|| Rc::new(shape.clone())),
            );
            followed.is_path = is_only_a_path(followed, &path);
            drawing.parts[owner].path = Some(path);
        }
    }
}

/// What a door leads to may be a thing in its own right.
fn is_only_a_path(target: &Part, shape: &Shape) -> bool {
    let strength = strongest(&target.marks).map(|(_, claim)| claim.strength);
    match shape {
        Shape::Line(_) => strength < Some(Strength::Explicit),
        Shape::Box(bounds) if bounds.size().amin() > 0.0 => false,
        _ => strength.is_none(),
    }
}

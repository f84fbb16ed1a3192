//! Finding the property that gives a thing's slope, length, path or speed.

use std::collections::HashMap;
use std::rc::Rc;

use super::choices::finite_number;
use super::drawing::{Drawing, Part};
use super::mark::{Content, Mark, Strength, strongest};
use super::role::{Meaning, Measure, Stated};
use super::shape::{Shape, bounds_of};
use super::vocabulary::has_word;
use crate::geometry::{Vector, vector};

/// What the user has said that properties measure, by their names in lower case.
#[derive(Default)]
pub struct Measures(HashMap<String, Measure>);

impl Measures {
    pub fn new(stated: &[Stated]) -> Self {
        let mut measures = HashMap::new();
        for (name, meaning) in stated {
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
        let stated_as = |stated| {
            part.own_and_layer_marks()
                .filter(move |mark| self.stated(mark) == stated)
        };
        let guessed = stated_as(None).filter(|mark| mark.measure == Some(measure));
        let found = stated_as(Some(measure)).chain(guessed).next();
        if found.is_some() || measure != Measure::Path {
            return found;
        }
        // With one field of points, whatever it is called, there is nothing else that it could be.
        let mut points = stated_as(None).filter(|mark| matches!(mark.content, Content::Points(_)));
        let first = points.next();
        if points.next().is_none() { first } else { None }
    }

    pub fn number(&self, part: &Part, measure: Measure) -> Option<f64> {
        finite_number(self.find(part, measure)?.value()?)
    }

    /// The numbers that say how far it goes.
    pub fn travel(&self, part: &Part) -> [Option<f64>; 7] {
        use Measure::*;
        let measures = [
            Distance,
            DistanceX,
            DistanceY,
            BoundaryLeft,
            BoundaryRight,
            BoundaryBottom,
            BoundaryTop,
        ];
        measures.map(|measure| self.number(part, measure))
    }

    /// Whether its top rises to the right, as `up_right` and `down_left` both say.
    pub fn slope(&self, part: &Part) -> Option<bool> {
        let value = self.find(part, Measure::Slope)?.value()?;
        let is_floor =
            has_word(value, "up down left right") && !has_word(value, "ceiling roof top");
        is_floor.then_some(has_word(value, "down") == has_word(value, "left"))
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
        let (_, way) = ways.into_iter().find(|(words, _)| has_word(value, words))?;
        Some(way)
    }
}

/// Cuts in half the boxes of each part whose properties say that it slopes.
pub fn cut_slopes(drawing: &mut Drawing) {
    for part in &mut drawing.parts {
        let Some(rises) = drawing.measures.slope(part) else {
            continue;
        };
        for shape in part.placings.iter_mut().flatten() {
            if let Shape::Box(bounds) = shape {
                *shape = Shape::slope(*bounds, rises);
                part.is_sloped = true;
            }
        }
    }
}

/// Gives each part the path that its properties lead to. Any value may be an object's id, as
/// Tiled's JSON gives a member of a class no type.
pub fn follow_paths(drawing: &mut Drawing) {
    let parts = &mut drawing.parts;
    let by_alias = parts
        .iter()
        .filter_map(|part| Some((part.aliases.first()?.clone(), part.index)));
    let by_alias: HashMap<_, _> = by_alias.collect();
    // Many things may follow one long path, so they share it.
    let mut shared_paths = HashMap::new();
    for owner in 0..parts.len() {
        let Some(mark) = drawing.measures.find(&parts[owner], Measure::Path) else {
            continue;
        };
        if let Content::Points(stops) | Content::Entities(stops) = &mark.content {
            let middle = bounds_of(&parts[owner].placings[0]).centre();
            parts[owner].path = Some(Shape::Line([&[middle], &stops[..]].concat()).into());
        } else if let Some(id) = mark.value()
            && let Some(&target) = by_alias.get(&format!("object:{id}"))
            && target != owner
            && let Some(shapes) = parts[target].placings.first()
        {
            let path = shared_paths
                .entry(target)
                .or_insert_with(|| Rc::new(shapes[0].clone()));
            parts[target].is_path = is_only_a_path(&parts[target], path);
            parts[owner].path = Some(Rc::clone(path));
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

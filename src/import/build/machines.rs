//! Springs, ropes, moving platforms and erasers.

use std::collections::{BTreeMap, BTreeSet};

use super::Builder;
use super::motion::{Mover, length_in_pixels};
use super::outlines::{coordinate, merged, with_size};
use super::scaled_map::ScaledMap;
use crate::geometry::{Vector, point, vector};
use crate::import::drawing::{Form, Part};
use crate::import::role::{Measure, Role};
use crate::import::shape::{Shape, bounds_of};
use crate::level::machines::{eraser, platform, rope, spring, track};
use crate::level::piece::{Kind, Piece, Value};

const MOST_STOPS: usize = 1000;
/// In tiles, for one that is drawn with no size.
const PLATFORM_SIZE: Vector = vector(3.0, 0.5);
const ERASER_SIZE: Vector = vector(1.0, 1.0);

pub fn add_springs(level: &mut Builder, map: &ScaledMap) {
    for bounds in merged(map.boxes(Role::Spring)) {
        let foot = point(bounds.centre().x, bounds.min.y).map(coordinate);
        let size = with_size(bounds).size();
        let piece = Piece::new(Kind::Spring, vec![foot])
            .with_number(&spring::WIDTH, size.x)
            .with_number(&spring::HEIGHT, size.y.max(1.0));
        level.guessed("springs have our usual stiffness");
        level.add(piece);
    }
}

/// Each hangs from its top, and is as long as a property says or else as it is drawn.
pub fn add_ropes(level: &mut Builder, map: &ScaledMap) {
    let mut boxes = Vec::new();
    map.each_thing(Role::Rope, |part, shapes| {
        let mut bounds = map.box_round(shapes);
        if let Some(length) = map.drawing.measures.number(part, Measure::Length)
            && length > 0.0
        {
            bounds.min.y = bounds.max.y - length_in_pixels(length, map.scale.y) / map.scale.y;
            level.guessed("a rope's length is guessed to be pixels, or tiles if under a tile");
            level.measured[part.index].insert(Measure::Length);
        }
        boxes.push(bounds);
    });
    for bounds in merged(boxes) {
        let top = point(bounds.centre().x, bounds.max.y).map(coordinate);
        let mut piece = Piece::new(Kind::Rope, vec![top]);
        if bounds.size().y > 0.0 {
            piece = piece.with_number(&rope::LENGTH, bounds.size().y);
        }
        level.add(piece);
    }
}

/// Tiles side by side that are told to move alike move as one.
pub fn add_movers(level: &mut Builder, map: &ScaledMap, role: Role) {
    let mut alike = BTreeMap::<_, (BTreeSet<_>, Vec<_>)>::new();
    map.each_thing(role, |part, shapes| {
        if part.form == Form::Object {
            return add_mover(level, map, part, shapes);
        }
        let travel = map
            .drawing
            .measures
            .travel(part)
            .map(|number| number.map(f64::to_bits));
        let (parts, boxes) = alike.entry((part.layer.index, travel)).or_default();
        parts.insert(part.index);
        boxes.push(bounds_of(shapes));
    });
    for (mut parts, boxes) in alike.into_values() {
        let first = parts.pop_first().expect("each entry is made for a part");
        for bounds in merged(boxes) {
            add_mover(level, map, &map.drawing.parts[first], &[Shape::Box(bounds)]);
        }
        for other in parts {
            level.measured[other] = level.measured[first].clone();
        }
    }
}

fn add_mover(level: &mut Builder, map: &ScaledMap, part: &Part, shapes: &[Shape]) {
    if let Some(path) = &part.path {
        if !path.is_finite() {
            return level
                .skipped("moving things whose path is not in numbers, as on a grid of size 0");
        }
        if path.corner_count() > MOST_STOPS {
            return level.skipped("moving things whose path has over 1,000 points");
        }
    }
    // A platform's path is that of its top, and an eraser's that of its bottom.
    let (kind, usual_size, heights_above_middle) = if part.is(Role::Eraser) {
        (Kind::Eraser, ERASER_SIZE, -0.5)
    } else {
        (Kind::Platform, PLATFORM_SIZE, 0.5)
    };
    let motion = Mover::new(map, part, shapes, usual_size).motion();
    level.measured[part.index].extend(motion.measures);
    let size = motion.size.component_div(&map.scale);
    let to_edge = vector(0.0, size.y * heights_above_middle);
    let stops = motion
        .stops
        .into_iter()
        .map(|stop| map.to_tiles(stop) + to_edge);
    let mut path: Vec<_> = stops.map(|stop| stop.map(coordinate)).collect();
    path.dedup();

    let name = kind.name();
    let mut piece = Piece::new(kind, path).with(&track::LOOP, Value::Flag(motion.loops));
    if let Some(speed) = motion.speed {
        level.guessed(&format!("{name} speeds are guessed to be pixels a second"));
        piece = piece.with_number(&track::SPEED, speed / map.scale.x);
    } else {
        level.guessed(&format!(
            "{name}s with no speed in pixels go 2 tiles a second"
        ));
    }
    if let Some(guess) = motion.guess {
        level.guessed(&format!("for the {name}, {guess}"));
    }
    level.add(match kind {
        Kind::Eraser => piece.with_pair(&eraser::SIZE, size),
        _ => piece
            .with_number(&platform::WIDTH, size.x)
            .with(&platform::ONE_WAY, Value::Flag(is_called_one_way(part))),
    });
}

fn is_called_one_way(part: &Part) -> bool {
    let marks = part.own_and_layer_marks().filter(|mark| mark.is_on());
    let names = marks.map(|mark| &*mark.name).chain(part.called());
    names
        .chain(part.layer.names())
        .any(|name| Role::OneWay.is_in(name))
}

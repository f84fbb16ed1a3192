//! An eraser that is set up to chase the player from the start to the goal.

use crate::editor::preview::Preview;
use crate::file::to_places;
use crate::geometry::{Point, point};
use crate::level::machines::{eraser, track};
use crate::level::piece::{Kind, Piece, Value};
use crate::tick::seconds;

/// In tiles.
const THICKNESS: f64 = 4.0;
/// How far it reaches past each side of the map, in tiles.
const OVERHANG: f64 = 4.0;
/// How long a player may stand at the start before it gets there.
const HEAD_START_SECONDS: f64 = 2.6;
/// It takes this many times as long as the search's route, because that route never hesitates.
const SLACK: f64 = 1.6;
/// Its top speed, as a share of the running speed. It has this speed if there is no route yet.
const SHARE_OF_A_RUN: f64 = 0.55;

pub fn chase(preview: &Preview) -> Piece {
    let level = preview.level();
    let map = level.blueprint.tiles.bounds();
    let right_edge = point(map.max.x, level.start.y);
    let goal = level.goals.first().unwrap_or(&right_edge);
    // It moves along x or y, whichever the goal is further along.
    let axis = (goal - level.start).iamax();
    let distance = goal[axis] - level.start[axis];

    // It is a wall right across the map, and past both sides.
    let mut size = map.size().add_scalar(2.0 * OVERHANG);
    size[axis] = THICKNESS;
    let foot_when_centred_on = |along: f64| -> Point {
        let mut centre = map.centre();
        centre[axis] = along;
        point(centre.x, centre.y - size.y / 2.0).map(|side| to_places(side, 1))
    };
    let mut speed = preview.built.profile.run.speed * SHARE_OF_A_RUN;
    if let Some(route) = preview.route() {
        speed = speed.min(distance.abs() / (seconds(route.ticks()) * SLACK));
    }
    let speed = speed.clamp(0.1, 240.0);
    let behind = (speed * HEAD_START_SECONDS + 1.0 + THICKNESS / 2.0).copysign(distance);
    let path = [level.start[axis] - behind, goal[axis]].map(foot_when_centred_on);
    Piece::new(Kind::Eraser, path.into())
        .with_pair(&eraser::SIZE, size)
        .with(&track::SPEED, Value::Number(to_places(speed, 1)))
}

//! An eraser that is set up to chase the player from the start to the goal.

use crate::editor::preview::Preview;
use crate::file::to_places;
use crate::geometry::{Point, point};
use crate::level::machines::{eraser, track};
use crate::level::piece::{Kind, Piece, Value};
use crate::tick::seconds;

/// In tiles.
const THICKNESS: f64 = 4.0;
/// How long a player may stand at the start before it gets there.
const HEAD_START_SECONDS: f64 = 2.6;
/// It takes this many times as long as the route, which is a search's and never hesitates.
const SLACK: f64 = 1.6;
/// With no route to go by it has this share of the running speed, and it never has more than that.
const SHARE_OF_A_RUN: f64 = 0.55;

pub fn chase(preview: &Preview) -> Piece {
    let level = preview.level();
    let map = level.blueprint.tiles.bounds();
    let goal = level
        .goals
        .first()
        .copied()
        .unwrap_or(point(map.max.x, level.start.y));
    let axis = (goal - level.start).iamax();
    let distance = goal[axis] - level.start[axis];

    // It is a wall right across the map, and past both sides.
    let mut size = map.size().add_scalar(8.0);
    size[axis] = THICKNESS;
    let foot_when_centred_on = |along: f64| -> Point {
        let mut centre = map.centre();
        centre[axis] = along;
        point(centre.x, centre.y - size.y / 2.0).map(|side| to_places(side, 1))
    };
    let fastest = preview.profile.run.speed * SHARE_OF_A_RUN;
    let by_route = preview
        .route()
        .map(|route| distance.abs() / (seconds(route.ticks()) * SLACK));
    let speed = by_route.unwrap_or(fastest).min(fastest).clamp(0.1, 240.0);
    let behind = (speed * HEAD_START_SECONDS + 1.0 + THICKNESS / 2.0).copysign(distance);
    let path = [level.start[axis] - behind, goal[axis]].map(foot_when_centred_on);
    Piece::new(Kind::Eraser, path.into())
        .with_pair(&eraser::SIZE, size)
        .with(&track::SPEED, Value::Number(to_places(speed, 1)))
}

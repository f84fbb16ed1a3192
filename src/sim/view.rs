//! What there is to see, for a program that draws the game in its own way.

use super::state::Phase;
use super::{Simulation, State};
use crate::collision::{EdgeKind, RADII, centre_of};
use crate::geometry::{Bounds, Point, Vector, heading};
use crate::level::machines::{Machine, Platform};
use crate::level::triggers::Effect;

/// What the body is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// Standing or running.
    Grounded,
    /// Going up, by a jump or by a throw.
    Rising,
    /// Coming down.
    Falling,
    /// Coming down against a wall that it can slide on or kick off.
    OnWall,
    /// Holding a rope.
    OnRope,
}

/// What a [`Shape`] is of. Each is as the body meets it, so spikes are the box that kills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/level-format.md describes each")]
pub enum Thing {
    Ground,
    OneWayFloor,
    PencilGround,
    Hazard,
    Star,
    Checkpoint,
    Goal,
    Platform,
    Spring,
    Rope,
    PendulumRods,
    Pen,
    Field,
    Player,
}

/// A line to draw, in tiles. One that goes round something ends where it began.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// What it is of.
    pub thing: Thing,
    /// Two or more. A stretch of ground has two, with the solid on the left of the way between them.
    pub points: Vec<[f64; 2]>,
}

impl State {
    /// What the body is doing, or was when it died.
    pub fn motion(&self) -> Motion {
        match self.core.player.phase {
            Phase::Grounded(_) => Motion::Grounded,
            Phase::Rising(_) | Phase::Launched(_) => Motion::Rising,
            Phase::Falling(_) if self.core.player.wall.is_some() => Motion::OnWall,
            Phase::Falling(_) => Motion::Falling,
            Phase::OnRope(_) => Motion::OnRope,
        }
    }

    /// Which way the body looks.
    pub fn faces_left(&self) -> bool {
        self.core.player.faces_left
    }
}

fn ellipse(centre: Point, radii: Vector) -> Vec<Point> {
    let angles = (0..=16).map(|step| f64::from(step % 16) * std::f64::consts::TAU / 16.0);
    angles
        .map(|angle| centre + heading(angle).component_mul(&radii))
        .collect()
}

fn rectangle(bounds: Bounds) -> Vec<Point> {
    bounds.corners().into_iter().cycle().take(5).collect()
}

fn platform_outline(platform: &Platform, top: Point) -> Vec<Point> {
    let slab = platform.slab(top);
    if platform.one_way {
        vec![Point::new(slab.min.x, top.y), slab.max]
    } else {
        rectangle(slab)
    }
}

impl Simulation<'_> {
    /// All that is in or near the box between two corners, as it is in `state`. Stars that are taken
    /// and pencil ground that is rubbed out are left out.
    pub fn shapes(&self, state: &State, corners: [[f64; 2]; 2]) -> Vec<Shape> {
        let level = self.level;
        let area = &Bounds::of(corners.map(Point::from));
        let core = &state.core;
        let clock = f64::from(core.clock);
        let mut shapes = Vec::new();
        let mut add = |thing, points: Vec<Point>| {
            shapes.push(Shape {
                thing,
                points: points.into_iter().map(Into::into).collect(),
            })
        };
        level
            .fields
            .each_near(area, |_, field| add(Thing::Field, rectangle(field.range())));
        level.terrain.each_near(area, |edge| match edge.kind {
            EdgeKind::Solid => add(Thing::Ground, vec![edge.from, edge.to]),
            EdgeKind::OneWay => add(Thing::OneWayFloor, vec![edge.from, edge.to]),
            EdgeKind::Lip => {}
        });
        level.pencil.each_near(area, |index, block| {
            if !state.crumbling_blocks.is_gone(index as u16) {
                add(Thing::PencilGround, rectangle(*block));
            }
        });
        level
            .triggers
            .each_near(area, |_, trigger| match trigger.effect {
                Effect::Star(index) if state.stars.contains(index.into()) => {}
                Effect::Star(_) => add(Thing::Star, rectangle(trigger.bounds)),
                Effect::Kill => {
                    let triangle = |index: u16| {
                        level.hazards[usize::from(index)]
                            .into_iter()
                            .cycle()
                            .take(4)
                            .collect()
                    };
                    add(
                        Thing::Hazard,
                        trigger
                            .triangle
                            .map_or_else(|| rectangle(trigger.bounds), triangle),
                    )
                }
                Effect::Checkpoint(_) => add(Thing::Checkpoint, rectangle(trigger.bounds)),
                Effect::Goal => add(Thing::Goal, rectangle(trigger.bounds)),
            });
        level.platforms.each_near(area, |_, platform| {
            add(
                Thing::Platform,
                platform_outline(platform, platform.top_at(clock)),
            )
        });
        level.springs.each_near(area, |index, spring| {
            let top = spring.top(core.pads.get(index as u16).offset);
            let half = Vector::x() * spring.width / 2.0;
            add(Thing::Spring, vec![top - half, top + half]);
            add(Thing::Spring, vec![spring.base, top]);
        });
        level.ropes.each_near(area, |index, rope| {
            let chain = state
                .ropes
                .get(index as u16)
                .copied()
                .unwrap_or_else(|| rope.at_rest());
            add(Thing::Rope, chain.points.into());
        });
        level.pendulums.each_near(area, |_, pendulum| {
            let [elbow, tip] = pendulum.joints_at(core.clock);
            add(Thing::PendulumRods, vec![pendulum.pivot, elbow, tip]);
            add(Thing::Hazard, ellipse(tip, Vector::repeat(pendulum.radius)));
        });
        level.erasers.each_near(area, |_, eraser| {
            add(Thing::Hazard, rectangle(eraser.block_at(clock, core.chase)))
        });
        level.pens.each_near(area, |_, pen| {
            add(Thing::Pen, ellipse(pen.centre, pen.range().size() / 2.0))
        });
        add(Thing::Player, ellipse(centre_of(state.feet()), RADII));
        shapes
    }
}

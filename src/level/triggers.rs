//! What happens on touch: spikes, stars, checkpoints and goals.

use super::Level;
use super::tiles::{Cell, Tile, Tiles, foot_of, middle_of};
use crate::collision::{Sweep, Terrain};
use crate::geometry::{Bounds, Point, encloses, sides, vector};

pub const SPIKE_HEIGHT: f64 = 0.6;
pub const STAR_RADIUS: f64 = 0.4;
/// The deadly part of a cell of spikes stops short of their points and of the cell's sides.
const SPIKE_INSET: f64 = 0.1;
/// A flag is touched this far above its cell too, where the air is open, so a jump cannot skip it.
const FLAG_REACH: i32 = 4;
/// The size of a flag's box within its own cell, in tiles.
const FLAG_HEIGHT: f64 = 0.9;
const FLAG_HALF_WIDTH: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct Trigger {
    pub bounds: Bounds,
    pub effect: Effect,
    /// Which of the level's `hazards` it is, if it is not the whole box.
    pub triangle: Option<u16>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Kill,
    Star(u16),
    Checkpoint(u16),
    Goal,
}

pub fn triggers(tiles: &Tiles, terrain: &Terrain, hazards: &[[Point; 3]]) -> Vec<Trigger> {
    let numbered = |tile| tiles.find(tile).into_iter().zip(0..=u16::MAX);
    let spikes = tiles
        .find(Tile::Spikes)
        .into_iter()
        .map(|cell| (spikes_box(tiles, cell), Effect::Kill));
    let stars = numbered(Tile::Star).map(|(cell, index)| {
        (
            Bounds::of([middle_of(cell)]).padded(STAR_RADIUS),
            Effect::Star(index),
        )
    });
    let checkpoints = numbered(Tile::Checkpoint)
        .map(|(cell, index)| (flag_box(tiles, terrain, cell), Effect::Checkpoint(index)));
    let goals =
        numbered(Tile::Goal).map(|(cell, _)| (flag_box(tiles, terrain, cell), Effect::Goal));
    let all = spikes.chain(stars).chain(checkpoints).chain(goals);
    let hazards = hazards.iter().zip(0..).map(|(corners, index)| Trigger {
        bounds: Bounds::of(*corners),
        effect: Effect::Kill,
        triangle: Some(index),
    });
    all.map(|(bounds, effect)| Trigger {
        bounds,
        effect,
        triangle: None,
    })
    .chain(hazards)
    .collect()
}

impl Level {
    /// Visits each hazard that reaches into `area`.
    pub(crate) fn each_hazard(&self, area: &Bounds, mut visit: impl FnMut(&Trigger)) {
        self.triggers.each_near(area, |_, trigger| {
            let reaches = |index: u16| {
                let corners = &self.hazards[usize::from(index)];
                encloses(corners, area.centre())
                    || sides(corners).any(|[a, b]| area.clip_segment(a, b - a).is_some())
            };
            if trigger.effect == Effect::Kill && trigger.triangle.is_none_or(reaches) {
                visit(trigger);
            }
        });
    }

    pub(crate) fn is_deadly(&self, area: &Bounds) -> bool {
        let mut is_deadly = false;
        self.each_hazard(area, |_| is_deadly = true);
        is_deadly
    }
}

fn spikes_box(tiles: &Tiles, cell: Cell) -> Bounds {
    let up = tiles.spike_direction(cell);
    let across = vector(up.y, up.x) * (0.5 - SPIKE_INSET);
    // The box starts just off the cell's base, so that it cannot be touched through a thin floor.
    let base = middle_of(cell) - up * 0.49;
    Bounds::between(
        base - across,
        base + across + up * (SPIKE_HEIGHT - SPIKE_INSET),
    )
}

fn flag_box(tiles: &Tiles, terrain: &Terrain, (x, y): Cell) -> Bounds {
    let open = (1..=FLAG_REACH)
        .take_while(|up| matches!(tiles.get((x, y + up)), Tile::Empty | Tile::Marker(_)));
    let above = open.count() as f64;
    let foot = foot_of((x, y));
    let roof = Sweep::new(foot, vector(0.0, above)).first_hit(terrain);
    let height = FLAG_HEIGHT + above * roof.map_or(1.0, |roof| roof.time);
    Bounds::between(
        foot + vector(-FLAG_HALF_WIDTH, 0.02),
        foot + vector(FLAG_HALF_WIDTH, height),
    )
}

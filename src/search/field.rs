//! The search's sense of direction: a rough distance to what it wants, from every cell.
//!
//! It only decides what is tried first, so it may be wrong without making the search wrong.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::findings::SKY;
use crate::analysis::measure::apex_of;
use crate::collision::{EdgeKind, centre_of};
use crate::geometry::{Bounds, Point, vector};
use crate::level::Level;
use crate::level::piece::Kind;
use crate::level::tiles::{Cell, Tile, cell_at, middle_of};
use crate::sim::Simulation;

/// Distances are whole numbers, with this many to a tile of open ground.
const TILE: u32 = 10;
/// About what a spring or a swing adds to a jump, in tiles.
const MACHINE_BOOST: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum CellKind {
    /// A jump from something gets here.
    Open,
    /// Too high over anything to jump to, though one may fall through.
    TooHigh,
    Spikes,
    /// A polygon covers most of it, though there may be a way past.
    Covered,
    Rock,
}

/// What each cell is like to pass through.
pub struct Guide {
    width: i32,
    height: i32,
    cells: Vec<CellKind>,
    /// The apex of a jump, in tiles.
    pub apex: f64,
}

pub struct Field<'a> {
    guide: &'a Guide,
    distances: Vec<u32>,
}

impl Guide {
    pub fn new(rules: &Simulation) -> Self {
        let (level, tiles) = (rules.level, &rules.level.blueprint.tiles);
        let (width, height) = (tiles.width, tiles.height + SKY);
        let mut guide = Self { width, height, cells: Vec::new(), apex: apex_of(rules.profile) };
        let has_polygons = level.blueprint.pieces_of(Kind::Polygon).next().is_some();
        let going = |cell| match tiles.get(cell) {
            Tile::Solid => CellKind::Rock,
            Tile::Spikes => CellKind::Spikes,
            _ if has_polygons && level.terrain.contains(middle_of(cell) + vector(0.0, 0.3)) => {
                CellKind::Covered
            }
            _ => CellKind::Open,
        };
        guide.cells =
            (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(going).collect();

        let footholds = guide.footholds(level);
        let climbs = guide.spread(footholds, |_, to, (dx, dy)| match (to, dy) {
            (CellKind::Rock | CellKind::Covered, _) | (_, -1) => None,
            _ => Some(if dx == 0 { TILE } else { TILE / 4 }),
        });
        let reach = (guide.apex.min(1e4) + 0.5 + f64::from(MACHINE_BOOST)) * f64::from(TILE);
        for (going, climb) in guide.cells.iter_mut().zip(climbs) {
            if *going == CellKind::Open && f64::from(climb) > reach {
                *going = CellKind::TooHigh;
            }
        }
        guide
    }

    /// The cells that can be jumped from, each with a handicap against those that give a boost.
    fn footholds(&self, level: &Level) -> Vec<(Cell, u32)> {
        let mut footholds = Vec::new();
        let mut add_line = |from: Point, to: Point, handicap: u32| {
            let steps = (to - from).amax().ceil().max(1.0);
            let along = (0..=steps as usize)
                .map(|step| cell_at(centre_of(from.lerp(&to, step as f64 / steps))));
            let is_safe = |&cell: &Cell| {
                self.index(cell).is_some_and(|index| self.cells[index] == CellKind::Open)
            };
            footholds.extend(along.filter(is_safe).map(|cell| (cell, handicap * TILE)));
        };
        for edge in level.terrain.edges.iter().filter(|edge| edge.kind != EdgeKind::Lip) {
            let along = edge.to - edge.from;
            if -along.x * 1.2 >= along.y.abs() {
                add_line(edge.from - vector(0.01, 0.0), edge.to + vector(0.01, 0.0), MACHINE_BOOST);
            }
        }
        for platform in level.platforms.iter() {
            let half = vector(platform.width / 2.0, 0.0);
            platform.stops.iter().for_each(|top| add_line(top - half, top + half, MACHINE_BOOST));
            platform.stops.windows(2).for_each(|leg| add_line(leg[0], leg[1], MACHINE_BOOST));
        }
        level.springs.iter().for_each(|spring| add_line(spring.top(0.0), spring.top(0.0), 0));
        for rope in level.ropes.iter() {
            let Bounds { min, max } = rope.range().grown(vector(-rope.length * 0.3, 0.0));
            let bottom = rope.anchor - vector(0.0, rope.length);
            add_line(rope.anchor - vector(0.0, 1.0), bottom, MACHINE_BOOST);
            for x in [min.x, max.x] {
                add_line(bottom, Point::new(x, bottom.y + rope.length * 0.3), MACHINE_BOOST - 1);
            }
        }
        footholds
    }

    pub fn cell_count(&self) -> u64 {
        self.cells.len() as u64
    }

    fn index(&self, (x, y): Cell) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    fn clamped(&self, (x, y): Cell) -> Cell {
        (x.clamp(0, self.width - 1), y.clamp(0, self.height - 1))
    }

    pub fn towards(&self, targets: &[Point]) -> Field<'_> {
        let sources = targets.iter().map(|at| (self.clamped(cell_at(*at)), 0));
        // This spreads from the targets, so a step down here is a climb for the player.
        let distances = self.spread(sources, |from, to, (_, dy)| {
            Some(match (from, to, dy) {
                (_, CellKind::Rock, _) => 1000 * TILE,
                (_, CellKind::Covered, _) => 100 * TILE,
                (_, CellKind::Spikes, _) => 6 * TILE,
                (CellKind::TooHigh, _, -1) => 15 * TILE,
                (_, CellKind::TooHigh, 0) => TILE * 3 / 2,
                (_, _, 0) => TILE,
                _ => TILE * 7 / 10,
            })
        });
        Field { guide: self, distances }
    }

    /// Dijkstra's algorithm. `cost` takes the cell left, the cell entered and the step between.
    fn spread(
        &self,
        sources: impl IntoIterator<Item = (Cell, u32)>,
        cost: impl Fn(CellKind, CellKind, Cell) -> Option<u32>,
    ) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.cells.len()];
        let mut queue = BinaryHeap::new();
        let mut offer = |queue: &mut BinaryHeap<_>, cell: Cell, distance: u32| {
            if let Some(index) = self.index(cell).filter(|&index| distance < distances[index]) {
                distances[index] = distance;
                queue.push(Reverse((distance, index as u32)));
            }
        };
        sources.into_iter().for_each(|(cell, distance)| offer(&mut queue, cell, distance));
        while let Some(Reverse((distance, index))) = queue.pop() {
            let (x, y) = (index as i32 % self.width, index as i32 / self.width);
            for step in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let next = (x + step.0, y + step.1);
                if let Some(cost) = self
                    .index(next)
                    .and_then(|to| cost(self.cells[index as usize], self.cells[to], step))
                {
                    offer(&mut queue, next, distance.saturating_add(cost));
                }
            }
        }
        distances
    }
}

impl Field<'_> {
    /// About how many tiles of running it is to the nearest target.
    pub fn distance(&self, feet: Point) -> f64 {
        let centre = centre_of(feet);
        let (x, y) = cell_at(centre - vector(0.5, 0.5));
        let through = |cell| {
            let cell = self.guide.clamped(cell);
            let rest = self.distances[(cell.1 * self.guide.width + cell.0) as usize];
            let offset = middle_of(cell) - centre;
            f64::from(rest) / f64::from(TILE) + offset.x.abs() + offset.y.abs() * 0.7
        };
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .map(through)
            .into_iter()
            .fold(f64::MAX, f64::min)
    }
}

//! A*'s heuristic: rough distances to a target, by Dijkstra's algorithm over the level's tiles.
//!
//! It knows about walls and how high a jump goes, but it is only a guide, and may overestimate.

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::dijkstra::dijkstra;
use super::distance_field::{DistanceField, TILE};
use super::grid::{Grid, around};
use super::survey::{CellKind, footholds, solid_cells};
use crate::analysis::measure::standing_jump;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point};
use crate::level::machines::{Foothold, Machine};
use crate::level::tiles::{Cell, cell_at};
use crate::sim::Simulation;
use crate::sim::state::Player;
use crate::tick::DT;

/// No foothold is taken to add more tiles than this to a jump.
const MOST_BOOST: f64 = 4.0;
/// In a search with no targets, the finer tiers are tried at most this many tiles back from a near
/// miss, however far a jump goes.
const LAST_STRETCH: f64 = 10.0;
/// Two walls can be climbed by kicking between them if they are at most this many tiles apart.
const WIDEST_SHAFT: i32 = 6;
/// Of a level's pens, the jumps of only so many are measured.
const MOST_JUMPS: usize = 8;

/// How well the search knows a cell.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Visit {
    Never,
    Passed,
    /// The body has been on the ground, on a rope or against a wall there.
    Stood,
}

impl Visit {
    pub fn of(player: &Player) -> Self {
        if player.is_supported() || player.wall.is_some() {
            Self::Stood
        } else {
            Self::Passed
        }
    }
}

pub struct Heuristic {
    cells: Grid<CellKind>,
    footholds: Vec<Cell>,
    /// How far a running jump goes, in tiles.
    pub leap: f64,
}

impl Heuristic {
    pub fn new(rules: &Simulation, budget: Budget) -> Self {
        // The furthest and the highest that any of the level's jumps goes, in tiles.
        let mut leap = 0.0_f64;
        let mut apex = 0.0_f64;
        let mut kicks = false;
        for profile in rules.jumps().into_iter().take(MOST_JUMPS) {
            let heights = standing_jump(profile);
            let jumps = 1.0 + profile.jump.air_jumps;
            let speed = profile.run.speed * if profile.run.has_momentum() { 1.5 } else { 1.0 };
            leap = leap
                .max(jumps * heights.len() as f64 * DT * speed)
                .min(60.0);
            apex = apex
                .max(jumps * heights.into_iter().fold(0.0, f64::max))
                .min(1e4);
            kicks |= profile.wall.kick_speed > 0.0;
        }
        let level = rules.level;
        let mut heuristic = Self {
            cells: solid_cells(level),
            footholds: Vec::new(),
            leap,
        };

        let mut footholds = heuristic.cells_of(&footholds(level));
        heuristic.footholds = footholds.iter().map(|(cell, _)| *cell).collect();
        // Fields lift the body, so they count for height, but they are not places to reach.
        let fields: Vec<_> = level.fields.iter().flat_map(Machine::footholds).collect();
        let fields: FxHashMap<_, _> = heuristic.cells_of(&fields).into_iter().collect();
        heuristic
            .footholds
            .retain(|cell| !fields.contains_key(cell));
        if kicks {
            footholds.extend(heuristic.shaft_walls());
        }

        // How far each cell is above a foothold. A tile sideways counts as a quarter of one up.
        let climbs = dijkstra(
            &heuristic.cells,
            &footholds,
            u32::MAX,
            budget,
            |_, to, (dx, dy)| match (heuristic.cells[to], dy) {
                (CellKind::Rock | CellKind::Covered | CellKind::Pencil, _) | (_, -1) => None,
                _ => Some(if dx == 0 { TILE } else { TILE / 4 }),
            },
        );
        let highest = (apex + 0.5 + MOST_BOOST) * f64::from(TILE);
        for cell in climbs
            .cells()
            .filter(|&cell| f64::from(climbs[cell]) > highest)
        {
            if heuristic.cells[cell] == CellKind::Open {
                heuristic.cells[cell] = CellKind::TooHigh;
            }
        }
        heuristic
    }

    /// A grid of visits for that area. Distances are found over the cells of the grid that is given.
    pub fn unvisited(&self, area: Bounds) -> Grid<Visit> {
        self.cells.part(area, Visit::Never)
    }

    /// The cells beside a wall that has another facing it near enough to kick between.
    fn shaft_walls(&self) -> Vec<(Cell, u32)> {
        let is_wall = |cell| {
            matches!(
                self.cells.get(cell),
                Some(CellKind::Rock | CellKind::Pencil | CellKind::Covered)
            )
        };
        let is_in_shaft = |&(x, y): &Cell| {
            let faces = |side: i32| {
                is_wall((x - side, y)) && (1..=WIDEST_SHAFT).any(|far| is_wall((x + side * far, y)))
            };
            self.cells[(x, y)] == CellKind::Open && (faces(1) || faces(-1))
        };
        self.cells
            .cells()
            .filter(is_in_shaft)
            .map(|cell| (cell, MOST_BOOST as u32 * TILE))
            .collect()
    }

    /// The open cells along `footholds`. Each starts at a distance of [`MOST_BOOST`] less its own
    /// boost, so that the cells over a spring count as lower than those over the ground.
    fn cells_of(&self, footholds: &[Foothold]) -> Vec<(Cell, u32)> {
        let along = |&Foothold {
                         ends: [from, to],
                         boost,
                     }: &Foothold| {
            let steps = (to - from).amax().ceil().max(1.0);
            let start_distance = ((MOST_BOOST - boost) * f64::from(TILE)) as u32;
            (0..=steps as usize).map(move |step| {
                (
                    cell_at(centre_of(from.lerp(&to, step as f64 / steps))),
                    start_distance,
                )
            })
        };
        let is_safe = |(cell, _): &(Cell, u32)| self.cells.get(*cell) == Some(&CellKind::Open);
        footholds.iter().flat_map(along).filter(is_safe).collect()
    }

    /// The cost for a body to move from the cell `from` to its neighbour `to`. Dijkstra's algorithm
    /// runs the other way, back from the targets, so `dy` is -1 where the body climbs.
    pub fn step_cost(&self, visits: &Grid<Visit>, to: Cell, from: Cell, dy: i32) -> u32 {
        let kind = |cell| match self.cells[cell] {
            CellKind::TooHigh | CellKind::Covered if visits[cell] != Visit::Never => CellKind::Open,
            kind => kind,
        };
        match (kind(to), kind(from), dy) {
            (_, CellKind::Rock, _) => 1000 * TILE,
            (_, CellKind::Covered, _) => 100 * TILE,
            (_, CellKind::Spikes | CellKind::Pencil, _) => 6 * TILE,
            (CellKind::TooHigh, _, -1) => 15 * TILE,
            (_, CellKind::TooHigh, 0) => TILE * 3 / 2,
            (_, _, 0) => TILE,
            _ => TILE * 7 / 10,
        }
    }

    /// The distance from each cell to the nearest target, or `u32::MAX` if that is over so many
    /// `tiles`.
    fn distances(
        &self,
        targets: impl IntoIterator<Item = Cell>,
        tiles: f64,
        visits: &Grid<Visit>,
        budget: Budget,
    ) -> Grid<u32> {
        let sources: Vec<_> = targets.into_iter().map(|cell| (cell, 0)).collect();
        let furthest = (tiles * f64::from(TILE)) as u32;
        dijkstra(visits, &sources, furthest, budget, |to, from, (_, dy)| {
            Some(self.step_cost(visits, to, from, dy))
        })
    }

    pub fn towards(
        &self,
        targets: &[Point],
        visits: &Grid<Visit>,
        budget: Budget,
    ) -> DistanceField {
        let cells = targets.iter().map(|at| visits.clamped(cell_at(*at)));
        DistanceField(self.distances(cells, f64::INFINITY, visits, budget))
    }

    /// Like [`Self::towards`], but crossing open air far from any foothold is costly too. This is
    /// for saying where the way is blocked: the foot of a wall is then nearer to the goal than a
    /// high place far before it.
    pub fn on_foot(
        &self,
        targets: &[Point],
        visits: &Grid<Visit>,
        budget: Budget,
    ) -> DistanceField {
        let visits = &visits.map(|visit| {
            if *visit == Visit::Stood {
                *visit
            } else {
                Visit::Never
            }
        });
        let mut is_aloft = visits.map(|_| true);
        for cell in self.footholds.iter().flat_map(|cell| around(*cell, 2)) {
            is_aloft[visits.clamped(cell)] = false;
        }
        let sources: Vec<_> = targets
            .iter()
            .map(|at| (visits.clamped(cell_at(*at)), 0))
            .collect();
        DistanceField(dijkstra(
            visits,
            &sources,
            u32::MAX,
            budget,
            |to, from, (_, dy)| {
                let hovering = if is_aloft[to] && dy == 0 { 7 * TILE } else { 0 };
                Some(self.step_cost(visits, to, from, dy) + hovering)
            },
        ))
    }

    /// The cells of the targets, and of the footholds that the body has not stood on or beside.
    pub fn still_to_reach(
        &self,
        targets: &[Point],
        visits: &Grid<Visit>,
    ) -> impl Iterator<Item = Cell> {
        let is_new = |cell: &Cell| {
            visits.contains(*cell)
                && around(*cell, 1).all(|cell| visits.get(cell) != Some(&Visit::Stood))
        };
        let targets = targets.iter().map(|at| visits.clamped(cell_at(*at)));
        self.footholds.iter().copied().filter(is_new).chain(targets)
    }

    /// The cells where a finer search could make a difference: those within a running jump of a
    /// near miss. That is a visited cell within `near` tiles of a target, or of a foothold not yet
    /// stood on.
    pub fn near_misses(
        &self,
        targets: &[Point],
        near: f64,
        visits: &Grid<Visit>,
        budget: Budget,
    ) -> Grid<bool> {
        let missed_by = self.distances(self.still_to_reach(targets, visits), near, visits, budget);
        let is_near = |cell: &Cell| visits[*cell] != Visit::Never && missed_by[*cell] < u32::MAX;
        let reach = if targets.is_empty() {
            self.leap.min(LAST_STRETCH)
        } else {
            self.leap
        };
        let approach = self.distances(visits.cells().filter(is_near), reach + 2.0, visits, budget);
        approach.map(|distance| *distance < u32::MAX)
    }

    /// The cells that are not walled off from `start` by solid tiles.
    pub fn open_to(&self, start: Point, budget: Budget) -> Grid<bool> {
        let sources = [(self.cells.cell_of(start), 0)];
        let cost = |_, to, _| (self.cells[to] != CellKind::Rock).then_some(1);
        let steps = dijkstra(&self.cells, &sources, u32::MAX, budget, cost);
        steps.map(|steps| *steps < u32::MAX)
    }
}

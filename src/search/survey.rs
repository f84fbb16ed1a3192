//! The level as the heuristic sees it: what is in each cell, and where one can stand.

use super::grid::Grid;
use crate::collision::{EdgeKind, STEEPEST_GROUND};
use crate::geometry::{Bounds, Point, vector};
use crate::level::Level;
use crate::level::machines::Foothold;
use crate::level::piece::Kind;
use crate::level::tiles::{Tile, cell_at, middle_of};

#[derive(Clone, Copy, PartialEq)]
pub enum CellKind {
    /// Free space that is within a jump's height of some foothold.
    Open,
    /// Too high over anything to jump to, though one may fall through.
    TooHigh,
    Spikes,
    Pencil,
    /// A polygon covers most of it, though there may be a way past.
    Covered,
    Rock,
}

/// No cell is yet [`CellKind::TooHigh`], as that depends on the jump.
pub fn solid_cells(level: &Level) -> Grid<CellKind> {
    let mut cells = Grid::over(level, CellKind::Open);
    let mut is_in_polygon_bounds = Grid::over(level, false);
    for bounds in level
        .blueprint
        .pieces_of(Kind::Polygon)
        .map(|polygon| polygon.bounds())
    {
        let (left, bottom) = cells.clamped(cell_at(bounds.min));
        let (right, top) = cells.clamped(cell_at(bounds.max));
        for y in bottom..=top {
            for x in left..=right {
                is_in_polygon_bounds[(x, y)] = true;
            }
        }
    }
    for cell in cells.cells() {
        cells[cell] = match level.blueprint.tiles.get(cell) {
            Tile::Solid => CellKind::Rock,
            Tile::Spikes => CellKind::Spikes,
            Tile::Pencil => CellKind::Pencil,
            _ if !level.hazards.is_empty() && level.is_deadly(&Bounds::of([middle_of(cell)])) => {
                CellKind::Spikes
            }
            _ if is_in_polygon_bounds[cell]
                && level.terrain.contains(middle_of(cell) + vector(0.0, 0.3)) =>
            {
                CellKind::Covered
            }
            _ => CellKind::Open,
        };
    }
    cells
}

/// The ends of each edge that can be stood on, from right to left.
fn floors(level: &Level) -> impl Iterator<Item = [Point; 2]> {
    let edges = level.terrain.all_edges().filter(|edge| {
        let along = edge.to - edge.from;
        edge.kind != EdgeKind::Lip && -along.x * STEEPEST_GROUND >= along.y.abs()
    });
    let pencil = level
        .pencil
        .iter()
        .map(|block| [block.max, block.max - vector(1.0, 0.0)]);
    edges.map(|edge| [edge.from, edge.to]).chain(pencil)
}

pub fn footholds(level: &Level) -> Vec<Foothold> {
    let inset = vector(0.01, 0.0);
    let floors = floors(level).map(|[from, to]| Foothold {
        ends: [from - inset, to + inset],
        boost: 0.0,
    });
    floors
        .chain(
            level
                .machines()
                .into_iter()
                .flat_map(|machine| machine.footholds()),
        )
        .collect()
}

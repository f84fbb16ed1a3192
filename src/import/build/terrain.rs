//! Ground, one-way floors, ladders and hazards: as tiles where those say a shape exactly, and
//! else as pieces.

use std::collections::BTreeSet;

use super::outlines::{core_of, merged, with_size};
use super::scaled_map::{SNAP, ScaledMap};
use super::{Builder, OFF_THE_MAP};
use crate::collision::is_walkable;
use crate::file::Error;
use crate::geometry::{Bounds, Point, encloses, point, sides, signed_area};
use crate::import::role::Role;
use crate::import::shape::Shape;
use crate::level::MOST_PENCIL;
use crate::level::piece::{Kind, MOST_POINTS, Piece};
use crate::level::tiles::{Cell, Tile, middle_of};

/// In tiles: how far apart a ladder's floors are, which any preset can jump.
const RUNG_SPACING: usize = 2;
/// In cells times corners. A polygon that would take more work to turn into tiles stays a polygon.
const MOST_TILING_WORK: f64 = 2e7;

/// What has to wait until all the floors have been seen.
#[derive(Default)]
struct Pending {
    /// Ground that is off the grid, and level one-way floors, each to be merged with its neighbours.
    ground: Vec<Bounds>,
    one_ways: Vec<Bounds>,
    /// Whether a glyph says one of these rightly depends on the cells round it.
    half_cells: Vec<(Cell, [Point; 3])>,
}

fn is_whole(at: Point) -> bool {
    at.x.fract() == 0.0 && at.y.fract() == 0.0
}

fn is_on_grid(bounds: Bounds) -> bool {
    is_whole(bounds.min) && is_whole(bounds.max)
}

fn square_of(cell: Cell) -> Bounds {
    Bounds::of([middle_of(cell)]).padded(0.5)
}

pub fn add_floors(level: &mut Builder, map: &ScaledMap) -> Result<(), Error> {
    let mut pending = Pending::default();
    for role in [Role::WholeCell, Role::Ground] {
        map.each_shape(role, |_, shape| add_ground(level, shape, &mut pending));
    }
    map.each_shape(Role::OneWay, |_, shape| {
        add_one_way(level, shape, &mut pending)
    });
    for bounds in merged(pending.ground) {
        if is_on_grid(bounds) {
            level.paint(bounds.padded(-0.5), Tile::Solid);
        } else {
            level.add_outline(Kind::Polygon, &bounds.corners());
        }
    }
    for (cell, triangle) in pending.half_cells {
        add_half_cell(level, cell, triangle);
    }
    for mut floor in merged(pending.one_ways) {
        if is_on_grid(floor) {
            // A one-way tile's floor is its top.
            floor.min.y -= 1.0;
            level.paint(floor.padded(-0.5), Tile::OneWay);
        } else {
            level.add(Piece::new(Kind::OneWay, vec![floor.min, floor.max]));
        }
    }
    if level.has_too_much_ground {
        let message =
            format!("the ground that is off the grid needs more than {MOST_POINTS} polygon points");
        let help = "choose a --scale that the ground lines up with, or split the map";
        return Err(Error::new(message, help));
    }
    Ok(())
}

fn add_ground(level: &mut Builder, shape: Shape, pending: &mut Pending) {
    let bounds @ Bounds { min, max } = shape.bounds();
    if max.x <= 0.0 || min.x >= level.blueprint.tiles.size().x || max.y < 0.0 {
        return level.skipped(OFF_THE_MAP);
    }
    match &shape {
        _ if shape.is_point() => level.skipped("floors that are only points"),
        Shape::Box(_) if bounds.size().amin() == 0.0 => level.add_line(Kind::Polygon, &[min, max]),
        Shape::Box(_) if is_on_grid(bounds) => level.paint(bounds.padded(-0.5), Tile::Solid),
        Shape::Box(_) | Shape::Text(..) => pending.ground.push(bounds),
        Shape::Polygon(points) | Shape::Line(points) => {
            if shape.is_open_line() || points.len() < 3 {
                level.add_line(Kind::Polygon, points);
            } else if sides(points).all(follows_grid)
                && bounds.size().product() * (points.len() as f64) < MOST_TILING_WORK
            {
                add_as_tiles(level, points, bounds, pending);
            } else {
                level.add_outline(Kind::Polygon, points);
            }
        }
    }
}

/// Whether a side runs along the grid, or along its diagonals.
fn follows_grid([from, to]: [Point; 2]) -> bool {
    let side = to - from;
    is_whole(from) && (side.amin() == 0.0 || side.amin() == side.amax())
}

/// A polygon that follows the grid covers whole and half cells. A cell's diagonals cut it into
/// quarters, and one point in each quarter tells which.
fn add_as_tiles(level: &mut Builder, polygon: &[Point], bounds: Bounds, pending: &mut Pending) {
    for cell in level.visit_cells(bounds.padded(-0.5)) {
        level.work += polygon.len();
        let corners = square_of(cell).corners();
        let corner = |index: usize| corners[index % 4];
        let covered = [0, 1, 2, 3].map(|side| {
            let on_side = corner(side).lerp(&corner(side + 1), 0.5);
            encloses(polygon, on_side.lerp(&middle_of(cell), 0.5))
        });
        if covered == [true; 4] {
            level.blueprint.tiles.set(cell, Tile::Solid);
        } else if let Some(side) = (0..4).find(|&side| covered[side] && covered[(side + 1) % 4]) {
            pending
                .half_cells
                .push((cell, [side, side + 1, side + 2].map(corner)));
        }
    }
}

/// Tries a slope's glyph, and keeps it if it gives that very triangle.
fn add_half_cell(level: &mut Builder, cell: Cell, triangle: [Point; 3]) {
    let before = level.blueprint.tiles.get(cell);
    let Bounds { min, max } = square_of(cell);
    let rises = triangle.contains(&min) && triangle.contains(&max);
    level.paint_cell(
        cell,
        if rises {
            Tile::SlopeUp
        } else {
            Tile::SlopeDown
        },
    );
    let tiles = &mut level.blueprint.tiles;
    let is_covered = match tiles.get(cell) {
        Tile::SlopeUp | Tile::SlopeDown => tiles
            .slope(cell)
            .iter()
            .all(|corner| triangle.contains(corner)),
        tile => tile == Tile::Solid,
    };
    if !is_covered {
        tiles.set(cell, before);
        level.add_outline(Kind::Polygon, &triangle);
    }
}

/// The floors are the faces of the shape that can be stood on.
fn add_one_way(level: &mut Builder, shape: Shape, pending: &mut Pending) {
    let mut faces: Vec<_> = match &shape {
        Shape::Line(points) if shape.is_open_line() => points.array_windows().copied().collect(),
        Shape::Polygon(points) | Shape::Line(points) => {
            let winding = signed_area(points);
            let faces_up =
                |[a, b]: &[Point; 2]| (b.x - a.x) * winding < 0.0 || (winding == 0.0 && b.x > a.x);
            sides(points).filter(faces_up).collect()
        }
        Shape::Box(bounds) | Shape::Text(bounds, _) => {
            vec![[point(bounds.min.x, bounds.max.y), bounds.max]]
        }
    };
    faces.retain(|[a, b]| a != b && is_walkable(b - a));
    if faces.is_empty() {
        level.skipped("one-way floors that are points, or too steep to stand on");
    }
    for run in faces.chunk_by(|[_, end], [start, _]| end == start) {
        let mut points = vec![run[0][0]];
        points.extend(run.iter().map(|[_, end]| end));
        let mut bounds = Bounds::of(points.iter().copied());
        if bounds.size().y > SNAP {
            level.add(Piece::new(Kind::OneWay, points));
        } else {
            bounds.min.y = points[0].y;
            bounds.max.y = points[0].y;
            pending.one_ways.push(bounds);
        }
    }
}

pub fn add_crumbling(level: &mut Builder, map: &ScaledMap) {
    for bounds in map.boxes(Role::Crumbling) {
        level.paint(core_of(bounds), Tile::Pencil);
    }
    for cell in level
        .blueprint
        .tiles
        .find(Tile::Pencil)
        .into_iter()
        .skip(MOST_PENCIL)
    {
        level.blueprint.tiles.set(cell, Tile::Solid);
        level.remark("ground", "from crumbling blocks past a level's limit");
    }
}

/// Stacked one-way floors, from a ladder's top: jump to climb, and Down with jump to come down.
pub fn add_ladders(level: &mut Builder, map: &ScaledMap) {
    let mut cells = BTreeSet::new();
    for bounds in map.boxes(Role::Ladder) {
        cells.extend(level.visit_cells(core_of(with_size(bounds))));
    }
    for ladder in Vec::from_iter(cells).chunk_by(|&(x, y), above| (x, y + 1) == *above) {
        for &cell in ladder.iter().rev().step_by(RUNG_SPACING) {
            level.paint_cell(cell, Tile::OneWay);
        }
    }
}

/// Whole cells are spikes, and all else keeps its outline.
pub fn add_hazards(level: &mut Builder, map: &ScaledMap) {
    let mut boxes = Vec::new();
    map.each_shape(Role::Hazard, |_, shape| match shape {
        Shape::Box(bounds) | Shape::Text(bounds, _) if shape.is_point() => {
            level.guessed("hazards that are points are made a tile across");
            level.add_outline(Kind::Hazard, &with_size(bounds).corners());
        }
        Shape::Box(bounds) if bounds.size().amin() == 0.0 => {
            level.add_line(Kind::Hazard, &[bounds.min, bounds.max])
        }
        Shape::Box(bounds) if is_on_grid(bounds) => {
            for cell in level.visit_cells(bounds.padded(-0.5)) {
                match level.blueprint.tiles.get(cell) {
                    Tile::Empty | Tile::Spikes => level.paint_cell(cell, Tile::Spikes),
                    Tile::Solid => level.skipped("cells of hazard inside the ground"),
                    _ => boxes.push(square_of(cell)),
                }
            }
        }
        Shape::Box(bounds) | Shape::Text(bounds, _) => boxes.push(bounds),
        Shape::Line(points) if shape.is_open_line() => level.add_line(Kind::Hazard, &points),
        Shape::Polygon(points) | Shape::Line(points) => level.add_outline(Kind::Hazard, &points),
    });
    for bounds in merged(boxes) {
        level.add_outline(Kind::Hazard, &bounds.corners());
    }
}

//! Faults in a level that reads well but makes no sense.

use super::blueprint::{Blueprint, Layout};
use super::machines::{Machine, Platform};
use super::piece::{Kind, Piece};
use super::tiles::{Tile, cell_at, foot_of, middle_of};
use super::{Level, MOST_OF_A_TILE, MOST_PENCIL};
use crate::collision::is_walkable;
use crate::file::Report;
use crate::geometry::{Bounds, Point, distance_to_segment, sides, vector};

/// The most places where polygons' sides may meet. Each takes time when the shapes are joined.
const MOST_CROSSINGS: usize = 100_000;
/// The most tiles of polygon outline in all. Each takes memory.
const LONGEST_OUTLINES: f64 = 1e6;
/// Points closer than this, in tiles, are taken to be in one place.
const TOLERANCE: f64 = 1e-3;
/// A polygon that covers more cells than this is not compared with the tiles under it.
const MOST_CELLS_COMPARED: i32 = 4096;

/// The checks that must pass before it is safe to build the geometry.
pub fn before_building(blueprint: &Blueprint, layout: &Layout, report: &Report) {
    check_start(blueprint, layout, report);
    check_tile_counts(blueprint, layout, report);
    check_polygons(blueprint, layout, report);
    check_one_way_floors(blueprint, layout, report);
}

fn check_start(blueprint: &Blueprint, layout: &Layout, report: &Report) {
    let first_row = layout.map.rows[0].clone();
    match blueprint.tiles.find(Tile::Start)[..] {
        [] => report.error(
            first_row,
            "the map has no start",
            "put a P where the player should begin",
        ),
        [(x, y), ref others @ ..] => {
            for &other in others.iter().take(MOST_OF_A_TILE) {
                let help = format!("keep one P; there is another at {x}, {y}");
                report.error(
                    layout.map.span_of(other),
                    "the map has more than one start",
                    help,
                );
            }
        }
    }
}

fn check_tile_counts(blueprint: &Blueprint, layout: &Layout, report: &Report) {
    for (tile, name, most) in [
        (Tile::Star, "stars", MOST_OF_A_TILE),
        (Tile::Checkpoint, "checkpoints", MOST_OF_A_TILE),
        (Tile::Goal, "goals", MOST_OF_A_TILE),
        (Tile::Pencil, "cells of pencil ground", MOST_PENCIL),
    ] {
        if let Some(&extra) = blueprint.tiles.find(tile).get(most) {
            let message = format!("a level may have {most} {name} at most");
            report.error(
                layout.map.span_of(extra),
                message,
                "remove some, or split the level",
            );
        }
    }
}

fn check_one_way_floors(blueprint: &Blueprint, layout: &Layout, report: &Report) {
    let floors = blueprint
        .pieces
        .iter()
        .zip(&layout.points)
        .filter(|(piece, _)| piece.kind == Kind::OneWay);
    for (floor, spans) in floors {
        let outline = floor.numbered_outline();
        let mut steep_from = Vec::new();
        for (&(from, index), &(to, _)) in outline.iter().zip(outline.iter().skip(1)) {
            if !is_walkable(to - from) {
                steep_from.push(index);
            }
        }
        steep_from.dedup();
        for index in steep_from {
            let help = "keep each stretch within 50° of level, or draw a polygon";
            report.error(
                spans[index].clone(),
                "from here, this one-way floor is too steep to stand on",
                help,
            );
        }
    }
}

struct Side {
    ends: [Point; 2],
    bounds: Bounds,
    /// The piece that it belongs to, the corner that it starts at, and the one that it ends at.
    piece: usize,
    corners: [usize; 2],
    /// Which of the points in the file it follows.
    follows: usize,
}

/// The sides of all the polygons. One with no area is reported, and left out.
fn polygon_sides(blueprint: &Blueprint, layout: &Layout, report: &Report) -> Vec<Side> {
    let mut all = Vec::new();
    for (piece, polygon) in blueprint
        .pieces
        .iter()
        .enumerate()
        .filter(|(_, piece)| piece.kind.is_closed())
    {
        // A point may be repeated, as when an outline is closed by hand.
        let (points, follows): (Vec<_>, Vec<_>) = polygon.numbered_outline().into_iter().unzip();
        let distinct: Vec<_> = (0..points.len())
            .filter(|&i| points[i] != points[(i + 1) % points.len()])
            .collect();
        if is_flat(&polygon.points) {
            let help = "give it three or more corners that are not in one line";
            report.error(
                layout.points[piece][0].clone(),
                "this polygon has no area",
                help,
            );
            continue;
        }
        all.extend((0..distinct.len()).map(|i| {
            let corners = [distinct[i], distinct[(i + 1) % distinct.len()]];
            let ends = corners.map(|corner| points[corner]);
            Side {
                ends,
                bounds: Bounds::of(ends),
                piece,
                corners,
                follows: follows[corners[0]],
            }
        }));
    }
    all
}

/// Finds the sides that cross, by sweep and prune along x.
fn check_polygons(blueprint: &Blueprint, layout: &Layout, report: &Report) {
    let mut all = polygon_sides(blueprint, layout, report);
    all.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));

    let mut crossings = 0;
    let mut length = 0.0;
    let mut crossed = Vec::new();
    for (index, side) in all.iter().enumerate() {
        let span = || layout.points[side.piece][side.follows].clone();
        let beside = all[index + 1..]
            .iter()
            .take_while(|other| other.bounds.min.x <= side.bounds.max.x);
        for other in beside
            .filter(|other| other.bounds.overlaps(&side.bounds) && meet(side.ends, other.ends))
        {
            let are_neighbours = side
                .corners
                .iter()
                .any(|corner| other.corners.contains(corner));
            crossings += 1;
            if other.piece == side.piece && !are_neighbours && !crossed.contains(&side.piece) {
                crossed.push(side.piece);
                let help = format!(
                    "the side from this point meets the side from point {}: \
                     list the points in order round the outline",
                    other.follows + 1
                );
                report.error(span(), "this polygon crosses itself", help);
            }
        }
        length += (side.ends[1] - side.ends[0]).norm();
        if crossings > MOST_CROSSINGS || length > LONGEST_OUTLINES {
            let help = format!(
                "their sides may meet {MOST_CROSSINGS} times \
                 and be {LONGEST_OUTLINES} tiles long in all"
            );
            return report.error(span(), "the level's polygons are too intricate", help);
        }
    }
}

/// Whether an outline has area and does not cross itself. It must not have the same point twice in
/// a row.
pub fn is_simple(outline: &[Point]) -> bool {
    let all: Vec<_> = sides(outline).collect();
    let meets_later = |(index, side): (usize, &[Point; 2])| {
        let later = all
            .iter()
            .take(all.len() - usize::from(index == 0))
            .skip(index + 2);
        later
            .filter(|other| Bounds::of(**other).overlaps(&Bounds::of(*side)))
            .any(|other| meet(*side, *other))
    };
    !is_flat(outline) && !all.iter().enumerate().any(meets_later)
}

/// Whether all the points are in one line.
fn is_flat(points: &[Point]) -> bool {
    let furthest = points
        .iter()
        .map(|at| at - points[0])
        .max_by(|a, b| a.norm().total_cmp(&b.norm()));
    furthest.is_none_or(|line| {
        points
            .iter()
            .all(|at| line.perp(&(at - points[0])).abs() <= 1e-4 * line.norm())
    })
}

/// Whether two segments cross or touch. Segments in one line always pass, so the caller also
/// compares their boxes.
fn meet(a: [Point; 2], b: [Point; 2]) -> bool {
    let straddles = |[from, to]: [Point; 2], ends: [Point; 2]| {
        let [first, second] = ends.map(|end| (to - from).perp(&(end - from)));
        first * second <= 0.0
    };
    straddles(a, b) && straddles(b, a)
}

/// The checks that need the geometry.
pub fn after_building(level: &Level, layout: &Layout, report: &Report) {
    let tiles = &level.blueprint.tiles;
    for (tile, name) in [
        (Tile::Start, "the start"),
        (Tile::Checkpoint, "this checkpoint"),
    ] {
        for cell in tiles
            .find(tile)
            .into_iter()
            .filter(|&cell| level.room_at(foot_of(cell), 0).is_none())
        {
            let help = "move it, or move the polygon or platform that covers it";
            report.error(
                layout.map.span_of(cell),
                format!("{name} is inside rock"),
                help,
            );
        }
    }
    for (tile, name) in [(Tile::Star, "star"), (Tile::Goal, "goal")] {
        for cell in tiles
            .find(tile)
            .into_iter()
            .filter(|&cell| level.terrain.contains(middle_of(cell)))
        {
            let help = "move it out of the polygon that covers it";
            report.warn(
                layout.map.span_of(cell),
                format!("this {name} is buried in the ground"),
                help,
            );
        }
    }
    for (piece, spans) in level.blueprint.pieces.iter().zip(&layout.points) {
        let fault = if !piece.bounds().overlaps(&open_air(level)) {
            "lies outside the map"
        } else if is_buried(level, piece) {
            "is buried in the ground"
        } else if matches!(piece.kind, Kind::Field | Kind::Secret | Kind::Unwritten)
            && piece.bounds().size().min() == 0.0
        {
            "has no area, as its corners are in line"
        } else {
            continue;
        };
        let help = "x counts tiles from the map's left side, and y up from its bottom";
        report.warn(
            spans[0].clone(),
            format!("this {} {fault}", piece.kind.name()),
            help,
        );
    }
}

/// The map, and the sky above it.
fn open_air(level: &Level) -> Bounds {
    let bounds = level.blueprint.tiles.bounds();
    Bounds {
        max: bounds.max + vector(0.0, 1e6),
        ..bounds
    }
}

fn is_buried(level: &Level, piece: &Piece) -> bool {
    let is_inside = |at| level.terrain.contains(at);
    match piece.kind {
        // It adds nothing if the tiles hold all of it, or if no edge of the terrain comes from it.
        Kind::Polygon => {
            is_within_solid_tiles(level, piece)
                || !sides(&piece.outline()).any(|side| is_on_surface(level, side))
        }
        Kind::Platform => Platform::new(piece)
            .track
            .stops
            .iter()
            .all(|top| is_inside(top + vector(0.0, 0.01))),
        Kind::Spring | Kind::Rope | Kind::Pen | Kind::Demo => is_inside(piece.bounds().centre()),
        Kind::Hazard | Kind::OneWay | Kind::Pendulum | Kind::Field | Kind::Eraser => false,
        Kind::Note | Kind::Line | Kind::Secret | Kind::Unwritten => false,
    }
}

fn is_within_solid_tiles(level: &Level, polygon: &Piece) -> bool {
    let inner = Bounds::of(polygon.points.iter().copied()).padded(-TOLERANCE);
    let (left, bottom) = cell_at(inner.min);
    let (right, top) = cell_at(inner.max);
    let cells = (right - left + 1) * (top - bottom + 1);
    let runs = level.blueprint.tiles.runs(&inner);
    let solid_runs = runs.filter(|run| run.tile == Tile::Solid);
    cells <= MOST_CELLS_COMPARED && solid_runs.map(|run| run.length).sum::<i32>() == cells
}

fn is_on_surface(level: &Level, side: [Point; 2]) -> bool {
    let mut is_on_surface = false;
    level
        .terrain
        .each_near(&Bounds::of(side).padded(TOLERANCE), |edge| {
            let ends = [edge.from, edge.to];
            is_on_surface = is_on_surface
                || distance_to_segment(side, edge.from) < TOLERANCE
                || distance_to_segment(ends, side[0]) < TOLERANCE;
        });
    is_on_surface
}

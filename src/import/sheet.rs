//! A level being drawn from shapes: as tiles where they say it exactly, and else as tables.

use super::{Shape, remark};
use crate::collision::join;
use crate::file::{Error, to_places};
use crate::geometry::{Bounds, Point, encloses, point, sides, signed_area, vector};
use crate::level::blueprint::Blueprint;
use crate::level::machines::platform::{ONE_WAY, WIDTH};
use crate::level::piece::{COORDINATES, Kind, MOST_POINTS, NOTE_TEXT, Piece, Value};
use crate::level::tiles::{Cell, Tile, cell_at, corner_of, middle_of};

/// A coordinate this close to a whole tile was meant to be on it.
pub const SNAP: f64 = 0.04;
/// How thick the ground is that a bare line becomes.
const LINE_THICKNESS: f64 = 0.1;

pub fn snapped(value: f64) -> f64 {
    coordinate(if (value - value.round()).abs() < SNAP { value.round() } else { value })
}

/// As a level file can hold it.
fn coordinate(value: f64) -> f64 {
    to_places(value, 3).clamp(COORDINATES.least, COORDINATES.most)
}

fn is_whole(at: &Point) -> bool {
    at.x.fract() == 0.0 && at.y.fract() == 0.0
}

pub struct Sheet {
    pub blueprint: Blueprint,
    /// Boxes that are off the grid, to be merged before they become polygons.
    boxes: Vec<Bounds>,
    /// Half-cell triangles. Whether a glyph says one rightly depends on the cells round it.
    halves: Vec<(Cell, [Point; 3])>,
    pub notes: Vec<String>,
}

impl Sheet {
    pub fn new(blueprint: Blueprint) -> Self {
        Self { blueprint, boxes: Vec::new(), halves: Vec::new(), notes: Vec::new() }
    }

    fn cells_in(&self, area: &Bounds) -> impl Iterator<Item = Cell> + use<> {
        let tiles = &self.blueprint.tiles;
        let (left, bottom) = cell_at(area.min);
        let (right, top) = cell_at(area.max);
        let columns = left.max(0)..=right.min(tiles.width - 1);
        (bottom.max(0)..=top.min(tiles.height - 1))
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    fn paint(&mut self, area: &Bounds, tile: Tile) {
        for cell in self.cells_in(area) {
            if self.blueprint.tiles.get(cell) == Tile::Empty {
                self.blueprint.tiles.set(cell, tile);
            }
        }
    }

    pub fn ground(&mut self, shape: Shape) {
        let bounds = shape.bounds();
        if bounds.max.x <= 0.0
            || bounds.min.x >= self.blueprint.tiles.size().x
            || bounds.max.y < 0.0
        {
            return;
        }
        match shape {
            Shape::Box(_) if bounds.size().amin() == 0.0 => self.line(&[bounds.min, bounds.max]),
            Shape::Box(_) if is_whole(&bounds.min) && is_whole(&bounds.max) => {
                self.paint(&bounds.padded(-0.5), Tile::Solid)
            }
            Shape::Box(_) => self.boxes.push(bounds),
            Shape::Line(points) if points.len() < 4 || points.first() != points.last() => {
                self.line(&points)
            }
            Shape::Polygon(points) | Shape::Line(points) if points.len() >= 3 => {
                let is_on_grid = |[a, b]: [Point; 2]| {
                    is_whole(&a) && ((b - a).amin() == 0.0 || (b - a).amin() == (b - a).amax())
                };
                if sides(&points).all(is_on_grid) {
                    self.grid_polygon(&points)
                } else {
                    self.polygon(&points)
                }
            }
            _ => {}
        }
    }

    fn line(&mut self, points: &[Point]) {
        for leg in points.windows(2).filter(|leg| leg[0] != leg[1]) {
            let along = (leg[1] - leg[0]).normalize() * LINE_THICKNESS;
            // It thickens downwards, so that one walks on the line itself.
            let below =
                if along.x > 0.0 { vector(along.y, -along.x) } else { vector(-along.y, along.x) };
            self.polygon(&[leg[0], leg[1], leg[1] + below, leg[0] + below]);
        }
    }

    fn polygon(&mut self, points: &[Point]) {
        let tidy = |at: &Point| at.map(coordinate);
        // Joining it with itself undoes any crossing.
        for outline in join([points]).iter().filter(|outline| signed_area(outline) > 1e-3) {
            self.blueprint
                .pieces
                .push(Piece::new(Kind::Polygon, outline.iter().map(tidy).collect()));
        }
    }

    /// A polygon whose sides all follow the grid or its diagonals covers whole and half cells.
    fn grid_polygon(&mut self, points: &[Point]) {
        for cell in self.cells_in(&Bounds::of(points.iter().copied()).padded(-0.5)) {
            let corners = Bounds::around(middle_of(cell), vector(0.5, 0.5)).corners();
            let covered: Vec<_> = sides(&corners)
                .map(|[a, b]| encloses(points, a.lerp(&b, 0.5).lerp(&middle_of(cell), 0.5)))
                .collect();
            if covered.iter().all(|side| *side) {
                self.blueprint.tiles.set(cell, Tile::Solid);
            } else if let Some(first) =
                (0..4).find(|&side| covered[side] && covered[(side + 1) % 4])
            {
                self.halves.push((cell, [0, 1, 2].map(|corner| corners[(first + corner) % 4])));
            }
        }
    }

    pub fn one_way(&mut self, shape: Shape) {
        let bounds = shape.bounds();
        match shape {
            Shape::Line(points) => {
                points.windows(2).for_each(|leg| self.one_way_floor(leg[0], leg[1]))
            }
            _ => self.one_way_floor(point(bounds.min.x, bounds.max.y), bounds.max),
        }
    }

    fn one_way_floor(&mut self, a: Point, b: Point) {
        let width = (b.x - a.x).abs();
        if (a.y - b.y).abs() > SNAP {
            let floor = format!("a sloping one-way floor at {}, {}", a.x, a.y);
            self.notes.push(remark("ground", format!("from {floor}: those must be level")));
            self.line(&[a, b]);
        } else if is_whole(&a) && is_whole(&b) {
            self.paint(&Bounds::between(a, b - vector(0.0, 1.0)).padded(-0.5), Tile::OneWay);
        } else if (0.1..=4096.0).contains(&width) {
            let floor = Piece::new(Kind::Platform, vec![point(to_places(a.x + b.x, 3) / 2.0, a.y)]);
            let width = Value::Number(to_places(width, 3));
            self.blueprint.pieces.push(floor.with(&WIDTH, width).with(&ONE_WAY, Value::Flag(true)));
        }
    }

    pub fn finish_ground(&mut self) -> Result<(), Error> {
        for axis in [0, 1] {
            let lane =
                |bounds: &Bounds| [bounds.min[1 - axis], bounds.max[1 - axis], bounds.min[axis]];
            self.boxes
                .sort_by(|a, b| lane(a).partial_cmp(&lane(b)).unwrap_or(std::cmp::Ordering::Equal));
            self.boxes.dedup_by(|next, kept| {
                let joins = lane(next)[..2] == lane(kept)[..2] && next.min[axis] <= kept.max[axis];
                kept.max[axis] =
                    if joins { kept.max[axis].max(next.max[axis]) } else { kept.max[axis] };
                joins
            });
        }
        for bounds in std::mem::take(&mut self.boxes) {
            match is_whole(&bounds.min) && is_whole(&bounds.max) {
                true => self.paint(&bounds.padded(-0.5), Tile::Solid),
                false => self.polygon(&bounds.corners()),
            }
        }
        for (cell, triangle) in std::mem::take(&mut self.halves) {
            let tiles = &mut self.blueprint.tiles;
            let was = tiles.get(cell);
            if was == Tile::Empty {
                let rises = triangle.contains(&corner_of(cell))
                    && triangle.contains(&corner_of((cell.0 + 1, cell.1 + 1)));
                tiles.set(cell, if rises { Tile::SlopeUp } else { Tile::SlopeDown });
            }
            let is_sloped = matches!(tiles.get(cell), Tile::SlopeUp | Tile::SlopeDown);
            if was != Tile::Solid
                && !(is_sloped && tiles.slope(cell).iter().all(|corner| triangle.contains(corner)))
            {
                tiles.set(cell, was);
                self.polygon(&triangle);
            }
        }
        let pieces = &self.blueprint.pieces;
        if pieces.iter().map(|piece| piece.points.len()).sum::<usize>() > MOST_POINTS {
            let message = format!(
                "the ground that is off the grid needs more than {MOST_POINTS} polygon points"
            );
            return Err(Error::new(
                message,
                "choose a --scale that the ground lines up with, or split the map",
            ));
        }
        Ok(())
    }

    pub fn hazard(&mut self, bounds: &Bounds) {
        // The cells that it covers a fair part of.
        let inset = bounds.size().map(|side| (side / 2.0).min(0.3));
        self.paint(&bounds.grown(-inset), Tile::Spikes);
    }

    pub fn note(&mut self, shape: Shape) {
        if let Shape::Text(bounds, text) = shape {
            let note =
                Piece::new(Kind::Note, vec![point(bounds.min.x, snapped(bounds.max.y - 0.5))]);
            self.blueprint
                .pieces
                .push(note.with(&NOTE_TEXT, Value::Text(text.chars().take(500).collect())));
        }
    }
}

//! A level being drawn from shapes: as tiles where they say it exactly, and else as tables.

use super::drawing::Shape;
use super::report::{Remark, Topic};
use crate::collision::{is_walkable, join};
use crate::file::{Error, to_places};
use crate::geometry::{Bounds, Point, encloses, point, sides, signed_area, triangulate, vector};
use crate::level::blueprint::Blueprint;
use crate::level::checks::is_simple;
use crate::level::piece::{COORDINATES, Kind, MOST_POINTS, Piece};
use crate::level::tiles::{Cell, Tile, cell_at, corner_of, middle_of};

/// A coordinate this close to a whole tile was meant to be on it.
pub const SNAP: f64 = 0.04;
const MOST_WORK: usize = 100_000_000;
/// How thick the ground is that a bare line becomes.
const LINE_THICKNESS: f64 = 0.1;

pub fn snapped(value: f64) -> f64 {
    coordinate(if (value - value.round()).abs() < SNAP {
        value.round()
    } else {
        value
    })
}

/// As a level file can hold it.
pub fn coordinate(value: f64) -> f64 {
    to_places(value, 3).clamp(COORDINATES.least, COORDINATES.most)
}

pub fn is_whole(at: &Point) -> bool {
    at.x.fract() == 0.0 && at.y.fract() == 0.0
}

#[derive(Default)]
pub struct Sheet {
    pub blueprint: Blueprint,
    /// Boxes that are off the grid, to be merged before they become outlines.
    ground_boxes: Vec<Bounds>,
    pub hazard_boxes: Vec<Bounds>,
    level_floors: Vec<Bounds>,
    /// Half-cell triangles. Whether a glyph says one rightly depends on the cells round it.
    halves: Vec<(Cell, [Point; 3])>,
    pub remarks: Vec<Remark>,
    /// How many pieces there are of each kind, and how many points in all.
    counts: [usize; Kind::ALL.len()],
    points: usize,
    has_too_much_ground: bool,
    /// Cells painted and corners joined.
    pub work: usize,
}

/// Boxes in a row or a column that touch become one.
pub fn merged(mut boxes: Vec<Bounds>) -> Vec<Bounds> {
    for axis in [0, 1] {
        let lane = |bounds: &Bounds| [bounds.min[1 - axis], bounds.max[1 - axis], bounds.min[axis]];
        boxes.sort_by(|a, b| {
            lane(a)
                .partial_cmp(&lane(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        boxes.dedup_by(|next, kept| {
            let joins = lane(next)[..2] == lane(kept)[..2] && next.min[axis] <= kept.max[axis];
            kept.max[axis] = if joins {
                kept.max[axis].max(next.max[axis])
            } else {
                kept.max[axis]
            };
            joins
        });
    }
    boxes
}

impl Sheet {
    pub fn new(blueprint: Blueprint) -> Self {
        Self {
            blueprint,
            ..Self::default()
        }
    }

    pub fn remark(&mut self, topic: Topic, text: &str) {
        match self.remarks.iter_mut().find(|remark| remark.text == text) {
            Some(known) => known.count += 1,
            None => self.remarks.push(Remark {
                topic,
                text: text.into(),
                count: 1,
            }),
        }
    }

    fn has_room_for(&self, kind: Kind, points: usize) -> bool {
        self.counts[kind as usize] < kind.most() && self.points + points <= MOST_POINTS
    }

    pub fn add(&mut self, piece: Piece) {
        if !piece
            .bounds()
            .overlaps(&self.blueprint.tiles.bounds().grown(vector(0.0, 1e4)))
        {
            return self.remark(Topic::Skipped, "shapes off the map");
        }
        if self.has_room_for(piece.kind, piece.points.len()) {
            self.counts[piece.kind as usize] += 1;
            self.points += piece.points.len();
            self.blueprint.pieces.push(piece);
        } else if piece.kind == Kind::Hazard {
            self.remark(
                Topic::Guess,
                "hazards past a level's limit of points are put in the nearest cells",
            );
            self.cover(&piece.bounds(), Tile::Spikes);
        } else if piece.kind == Kind::Polygon {
            self.has_too_much_ground = true;
        } else {
            self.remark(
                Topic::Skipped,
                &format!("{}s past a level's limits", piece.kind.name()),
            );
        }
    }

    pub fn is_overworked(&self) -> bool {
        self.work > MOST_WORK
    }

    pub fn cells_in(&mut self, area: &Bounds) -> impl Iterator<Item = Cell> + use<> {
        if !area.overlaps(&self.blueprint.tiles.bounds()) {
            self.remark(Topic::Skipped, "shapes off the map");
        }
        let tiles = &self.blueprint.tiles;
        let (left, bottom) = cell_at(area.min);
        let (right, top) = cell_at(area.max);
        let columns = left.max(0)..=right.min(tiles.width - 1);
        let rows = bottom.max(0)..=top.min(tiles.height - 1);
        self.work += columns.clone().count() * rows.clone().count();
        rows.take(if self.is_overworked() { 0 } else { usize::MAX })
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// Pencil ground takes the place of other ground, as maps draw it over theirs.
    pub fn paint(&mut self, area: &Bounds, tile: Tile) {
        for cell in self.cells_in(area) {
            if self.blueprint.tiles.get(cell) == Tile::Empty || tile == Tile::Pencil {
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
            return self.remark(Topic::Skipped, "shapes off the map");
        }
        match shape {
            _ if bounds.size().amax() == 0.0 => {
                self.remark(Topic::Skipped, "floors that are only points")
            }
            Shape::Box(_) if bounds.size().amin() == 0.0 => {
                self.line(Kind::Polygon, &[bounds.min, bounds.max])
            }
            Shape::Box(_) if is_whole(&bounds.min) && is_whole(&bounds.max) => {
                self.paint(&bounds.padded(-0.5), Tile::Solid)
            }
            Shape::Box(_) | Shape::Text(..) => self.ground_boxes.push(bounds),
            Shape::Line(points) if shape.is_open_line() => self.line(Kind::Polygon, &points),
            Shape::Polygon(points) | Shape::Line(points) if points.len() >= 3 => {
                let is_on_grid = |[a, b]: [Point; 2]| {
                    is_whole(&a) && ((b - a).amin() == 0.0 || (b - a).amin() == (b - a).amax())
                };
                if sides(&points).all(is_on_grid)
                    && bounds.size().product() * (points.len() as f64) < 2e7
                {
                    self.grid_polygon(&points)
                } else {
                    self.outline(Kind::Polygon, &points)
                }
            }
            Shape::Polygon(points) | Shape::Line(points) => self.line(Kind::Polygon, &points),
        }
    }

    pub fn line(&mut self, kind: Kind, points: &[Point]) {
        for leg in points.windows(2).filter(|leg| leg[0] != leg[1]) {
            let along = (leg[1] - leg[0]).normalize() * LINE_THICKNESS;
            // It thickens downwards, so that one walks on the line itself.
            let below = if along.x > 0.0 {
                vector(along.y, -along.x)
            } else {
                vector(-along.y, along.x)
            };
            self.outline(kind, &[leg[0], leg[1], leg[1] + below, leg[0] + below]);
        }
    }

    /// Adds a polygon or a hazard.
    pub fn outline(&mut self, kind: Kind, points: &[Point]) {
        if !self.has_room_for(kind, points.len()) || self.is_overworked() {
            return self.add(Piece::new(kind, points.into()));
        }
        self.work += points.len() * points.len();
        // Joining it with itself undoes any crossing. One that still touches itself is cut up.
        let rounded = |outline: &Vec<Point>| {
            outline
                .iter()
                .map(|at| at.map(coordinate))
                .collect::<Vec<_>>()
        };
        let outlines = if self.is_overworked() {
            Vec::new()
        } else {
            join([points])
        };
        let outlines: Vec<_> = outlines
            .iter()
            .map(rounded)
            .filter(|outline| signed_area(outline) > 1e-3)
            .collect();
        if outlines.is_empty() {
            self.remark(Topic::Skipped, "shapes with no area");
        }
        for outline in outlines {
            match is_simple(&outline) {
                true => self.add(Piece::new(kind, outline)),
                false => triangulate(&outline)
                    .iter()
                    .filter(|triangle| is_simple(&triangle[..]))
                    .for_each(|triangle| self.add(Piece::new(kind, triangle.into()))),
            }
        }
    }

    /// A polygon whose sides all follow the grid or its diagonals covers whole and half cells.
    fn grid_polygon(&mut self, points: &[Point]) {
        for cell in self.cells_in(&Bounds::of(points.iter().copied()).padded(-0.5)) {
            self.work += points.len();
            let corners = Bounds::around(middle_of(cell), vector(0.5, 0.5)).corners();
            let covered: Vec<_> = sides(&corners)
                .map(|[a, b]| encloses(points, a.lerp(&b, 0.5).lerp(&middle_of(cell), 0.5)))
                .collect();
            if covered.iter().all(|side| *side) {
                self.blueprint.tiles.set(cell, Tile::Solid);
            } else if let Some(first) =
                (0..4).find(|&side| covered[side] && covered[(side + 1) % 4])
            {
                self.halves
                    .push((cell, [0, 1, 2].map(|corner| corners[(first + corner) % 4])));
            }
        }
    }

    /// It is the faces of the shape that can be stood on.
    pub fn one_way(&mut self, shape: Shape) {
        let bounds = shape.bounds();
        let legs: Vec<_> = match shape {
            Shape::Line(points) if shape.is_open_line() => {
                points.windows(2).map(|pair| [pair[0], pair[1]]).collect()
            }
            Shape::Polygon(points) | Shape::Line(points) => {
                let winding = signed_area(&points);
                sides(&points)
                    .filter(|[a, b]| (b.x - a.x) * winding < 0.0 || (winding == 0.0 && b.x > a.x))
                    .collect()
            }
            _ => vec![[point(bounds.min.x, bounds.max.y), bounds.max]],
        };
        let floors: Vec<_> = legs
            .into_iter()
            .filter(|[a, b]| a != b && is_walkable(b - a))
            .collect();
        if floors.is_empty() {
            self.remark(
                Topic::Skipped,
                "one-way floors that are points, or too steep to stand on",
            );
        }
        for run in floors.chunk_by(|a, b| a[1] == b[0]) {
            let points: Vec<_> = [run[0][0]]
                .into_iter()
                .chain(run.iter().map(|leg| leg[1]))
                .collect();
            let ends = Bounds::of(points.iter().copied());
            match ends.size().y > SNAP {
                true => self.add(Piece::new(Kind::OneWay, points)),
                false => self.level_floors.push(Bounds {
                    min: point(ends.min.x, points[0].y),
                    max: point(ends.max.x, points[0].y),
                }),
            }
        }
    }

    pub fn finish_ground(&mut self) -> Result<(), Error> {
        for bounds in merged(std::mem::take(&mut self.ground_boxes)) {
            match is_whole(&bounds.min) && is_whole(&bounds.max) {
                true => self.paint(&bounds.padded(-0.5), Tile::Solid),
                false => self.outline(Kind::Polygon, &bounds.corners()),
            }
        }
        for (cell, triangle) in std::mem::take(&mut self.halves) {
            let tiles = &mut self.blueprint.tiles;
            let was = tiles.get(cell);
            if was == Tile::Empty {
                let rises = triangle.contains(&corner_of(cell))
                    && triangle.contains(&corner_of((cell.0 + 1, cell.1 + 1)));
                tiles.set(
                    cell,
                    if rises {
                        Tile::SlopeUp
                    } else {
                        Tile::SlopeDown
                    },
                );
            }
            let is_sloped = matches!(tiles.get(cell), Tile::SlopeUp | Tile::SlopeDown);
            if was != Tile::Solid
                && !(is_sloped
                    && tiles
                        .slope(cell)
                        .iter()
                        .all(|corner| triangle.contains(corner)))
            {
                tiles.set(cell, was);
                self.outline(Kind::Polygon, &triangle);
            }
        }
        for Bounds { min, max } in merged(std::mem::take(&mut self.level_floors)) {
            match is_whole(&min) && is_whole(&max) {
                true => self.paint(
                    &Bounds::between(min, max - vector(0.0, 1.0)).padded(-0.5),
                    Tile::OneWay,
                ),
                false => self.add(Piece::new(Kind::OneWay, vec![min, max])),
            }
        }
        if self.has_too_much_ground {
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
}

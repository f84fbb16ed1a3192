//! Making a level of a drawing whose parts have their roles.

mod machines;
mod markers;
mod motion;
mod outlines;
mod scaled_map;
mod terrain;

use std::collections::{HashMap, HashSet};

use outlines::coordinate;
use scaled_map::ScaledMap;

use super::choices::Choices;
use super::drawing::{Drawing, shortened};
use super::role::{Measure, Role};
use super::shape::Shape;
use crate::file::Error;
use crate::geometry::{Bounds, Vector, point, vector};
use crate::level::blueprint::Blueprint;
use crate::level::piece::{Kind, MOST_POINTS, NOTE_TEXT, Piece, Value};
use crate::level::tiles::{Cell, Tile, cell_at};

/// In all that is used of a map.
const MOST_CORNERS: usize = 8_000_000;
/// In cells painted and pairs of corners compared.
const MOST_WORK: usize = 100_000_000;
/// In tiles. A piece this far above or below the map is kept, but not one beside it.
const VERTICAL_MARGIN: f64 = 1e4;
/// In characters.
const LONGEST_NOTE: usize = 1000;
const OFF_THE_MAP: &str = "shapes off the map";

/// Something that came up while the level was built, and how often.
#[derive(Clone)]
pub struct Remark {
    pub topic: &'static str,
    pub text: String,
    pub count: usize,
}

/// A level being built within a level's limits, and what the report is to say of that.
#[derive(Default)]
pub struct Builder {
    pub blueprint: Blueprint,
    /// Pixels to a tile. A plain grid has none.
    pub scale: Option<Vector>,
    pub remarks: Vec<Remark>,
    /// For each part, which of its measures went into the level.
    pub measured: Vec<HashSet<Measure>>,
    /// How many pieces there are of each kind, and how many points in all.
    counts: [usize; Kind::ALL.len()],
    points: usize,
    has_too_much_ground: bool,
    work: usize,
}

/// `pixels_per_tile` stands in for the size of the map's own tiles.
pub fn build(
    drawing: &Drawing,
    choices: &Choices,
    pixels_per_tile: Option<f64>,
) -> Result<Builder, Error> {
    check_corners(drawing)?;
    let scale = match pixels_per_tile {
        Some(pixels) if !drawing.is_plain_grid => Vector::repeat(pixels),
        _ => drawing.tile_size,
    };
    let (map, tiles) = ScaledMap::fit(drawing, scale)?;
    let mut level = Builder {
        blueprint: Blueprint {
            name: shortened(&drawing.name),
            tiles,
            ..Blueprint::default()
        },
        scale: (!drawing.is_plain_grid).then_some(scale),
        measured: vec![HashSet::new(); drawing.parts.len()],
        ..Builder::default()
    };
    terrain::add_floors(&mut level, &map)?;
    terrain::add_crumbling(&mut level, &map);
    terrain::add_ladders(&mut level, &map);
    machines::add_springs(&mut level, &map);
    machines::add_ropes(&mut level, &map);
    machines::add_movers(&mut level, &map, Role::MovingPlatform);
    machines::add_movers(&mut level, &map, Role::Eraser);
    map.each_shape(Role::Note, |part, shape| {
        level.add_note(&shape, part.called().next())
    });
    terrain::add_hazards(&mut level, &map);
    if level.is_overworked() {
        let message = "the map's shapes are too many and too large to draw";
        return Err(Error::new(message, "simplify them, or split the map"));
    }
    level
        .blueprint
        .pieces
        .sort_by_key(|piece| piece.kind as usize);
    markers::add_markers(&mut level, &map, choices)?;
    Ok(level)
}

fn check_corners(drawing: &Drawing) -> Result<(), Error> {
    // A tile has a stamp for each way that it is flipped, and is counted once.
    let mut corners = HashMap::new();
    for (index, shapes) in drawing
        .grids
        .iter()
        .flat_map(|grid| grid.stamps.values().flatten())
    {
        let part = &drawing.parts[*index];
        if part.verdict.is_used() {
            corners.insert(
                index,
                part.count * shapes.iter().map(Shape::corner_count).sum::<usize>(),
            );
        }
    }
    if corners.values().sum::<usize>() > MOST_CORNERS {
        let message = format!("the layers in use may have {MOST_CORNERS} tiles and corners in all");
        let help = "leave out some layers with --role NAME=ignore, or split the map";
        return Err(Error::new(message, help));
    }
    Ok(())
}

impl Builder {
    fn remark(&mut self, topic: &'static str, text: &str) {
        match self.remarks.iter_mut().find(|remark| remark.text == text) {
            Some(known) => known.count += 1,
            None => self.remarks.push(Remark {
                topic,
                text: text.into(),
                count: 1,
            }),
        }
    }

    fn skipped(&mut self, what: &str) {
        self.remark("skipped", what);
    }

    fn guessed(&mut self, what: &str) {
        self.remark("guess", what);
    }

    fn is_overworked(&self) -> bool {
        self.work > MOST_WORK
    }

    fn has_room_for(&self, kind: Kind, points: usize) -> bool {
        self.counts[kind as usize] < kind.most() && self.points + points <= MOST_POINTS
    }

    fn add(&mut self, piece: Piece) {
        let kept_area = self
            .blueprint
            .tiles
            .bounds()
            .grown(vector(0.0, VERTICAL_MARGIN));
        if !piece.bounds().overlaps(&kept_area) {
            self.skipped(OFF_THE_MAP);
        } else if self.has_room_for(piece.kind, piece.points.len()) {
            self.counts[piece.kind as usize] += 1;
            self.points += piece.points.len();
            self.blueprint.pieces.push(piece);
        } else if piece.kind == Kind::Hazard {
            self.guessed("hazards past a level's limit of points are put in the nearest cells");
            self.paint(outlines::core_of(piece.bounds()), Tile::Spikes);
        } else if piece.kind == Kind::Polygon {
            self.has_too_much_ground = true;
        } else {
            self.skipped(&format!("{}s past a level's limits", piece.kind.name()));
        }
    }

    /// Gives the cells that `area` touches, and counts them as work. With too much done, it gives none.
    fn visit_cells(&mut self, area: Bounds) -> impl Iterator<Item = Cell> + use<> {
        if !area.overlaps(&self.blueprint.tiles.bounds()) {
            self.skipped(OFF_THE_MAP);
        }
        let tiles = &self.blueprint.tiles;
        let (left, bottom) = cell_at(area.min);
        let (right, top) = cell_at(area.max);
        let columns = left.max(0)..=right.min(tiles.width - 1);
        let rows = bottom.max(0)..=top.min(tiles.height - 1);
        self.work += columns.clone().count() * rows.clone().count();
        let most_rows = if self.is_overworked() { 0 } else { usize::MAX };
        rows.take(most_rows)
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    fn paint(&mut self, area: Bounds, tile: Tile) {
        for cell in self.visit_cells(area) {
            self.paint_cell(cell, tile);
        }
    }

    /// Only pencil ground takes the place of another tile, as maps draw it over their ground.
    fn paint_cell(&mut self, cell: Cell, tile: Tile) {
        if self.blueprint.tiles.get(cell) == Tile::Empty || tile == Tile::Pencil {
            self.blueprint.tiles.set(cell, tile);
        }
    }

    fn add_note(&mut self, shape: &Shape, name: Option<&str>) {
        let text = match (shape, name) {
            (Shape::Text(_, text), _) => text,
            (_, Some(name)) => name,
            _ => return self.skipped("notes with no text"),
        };
        if text.chars().count() > LONGEST_NOTE {
            self.skipped("text past a note's 1,000 characters");
        }
        let text = Value::Text(text.chars().take(LONGEST_NOTE).collect());
        let bounds = shape.bounds();
        let at = point(bounds.min.x, bounds.max.y - 0.5).map(coordinate);
        self.add(Piece::new(Kind::Note, vec![at]).with(&NOTE_TEXT, text));
    }
}

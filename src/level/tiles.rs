//! The map: a grid of glyphs, and the shapes that they stand for.

use crate::geometry::{Bounds, Point, Vector, point, vector};

pub const LONGEST_SIDE: usize = 4096;
pub const MOST_CELLS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Empty,
    Solid,
    SlopeUp,
    SlopeDown,
    OneWay,
    /// Ground that crumbles soon after it is stood on.
    Pencil,
    Spikes,
    Start,
    Goal,
    Checkpoint,
    Star,
    /// An empty cell that names a point, from 1 to 9.
    Marker(u8),
}

impl Tile {
    /// Every tile but the markers.
    pub const PLAIN: [Self; 11] = [
        Self::Empty,
        Self::Solid,
        Self::SlopeUp,
        Self::SlopeDown,
        Self::OneWay,
        Self::Pencil,
        Self::Spikes,
        Self::Start,
        Self::Goal,
        Self::Checkpoint,
        Self::Star,
    ];

    pub fn glyph(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Solid => '#',
            Self::SlopeUp => '/',
            Self::SlopeDown => '\\',
            Self::OneWay => '=',
            Self::Pencil => '%',
            Self::Spikes => '^',
            Self::Start => 'P',
            Self::Goal => 'G',
            Self::Checkpoint => 'C',
            Self::Star => 'o',
            Self::Marker(number) => char::from(b'0' + number),
        }
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        Some(match glyph {
            '.' | ' ' => Self::Empty,
            '#' => Self::Solid,
            '/' => Self::SlopeUp,
            '\\' => Self::SlopeDown,
            '=' => Self::OneWay,
            '%' => Self::Pencil,
            '^' => Self::Spikes,
            'P' | 'p' => Self::Start,
            'G' | 'g' => Self::Goal,
            'C' | 'c' => Self::Checkpoint,
            'o' => Self::Star,
            '1'..='9' => Self::Marker(glyph as u8 - b'0'),
            _ => return None,
        })
    }
}

/// A column and a row, counted from the map's bottom left.
pub type Cell = (i32, i32);

pub fn corner_of((x, y): Cell) -> Point {
    point(f64::from(x), f64::from(y))
}

/// The bottom middle of a cell: where feet stand, and the point that a marker names.
pub fn foot_of(cell: Cell) -> Point {
    corner_of(cell) + vector(0.5, 0.0)
}

pub fn middle_of(cell: Cell) -> Point {
    corner_of(cell) + vector(0.5, 0.5)
}

pub fn cell_at(at: Point) -> Cell {
    // `floor` is a library call on plain x86-64, and the route search does this on every tick.
    let floor =
        |value: f64| (value as i32).saturating_sub(i32::from(f64::from(value as i32) > value));
    (floor(at.x), floor(at.y))
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Tiles {
    pub width: i32,
    pub height: i32,
    cells: Vec<Tile>,
}

/// Tiles of one kind, side by side in one row.
pub struct Run {
    pub tile: Tile,
    pub first: Cell,
    pub length: i32,
}

impl Run {
    pub fn bounds(&self) -> Bounds {
        let min = corner_of(self.first);
        Bounds {
            min,
            max: min + vector(f64::from(self.length), 1.0),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (x, y) = self.first;
        (x..x + self.length).map(move |x| (x, y))
    }
}

impl Tiles {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width: width as i32,
            height: height as i32,
            cells: vec![Tile::Empty; width * height],
        }
    }

    pub fn fits_limits(width: usize, height: usize) -> bool {
        width.max(height) <= LONGEST_SIDE && width * height <= MOST_CELLS
    }

    pub fn size(&self) -> Vector {
        corner_of((self.width, self.height)).coords
    }

    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: Point::origin(),
            max: self.size().into(),
        }
    }

    pub fn holds(&self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// Outside the map, every cell is empty.
    pub fn get(&self, (x, y): Cell) -> Tile {
        if self.holds((x, y)) {
            self.cells[(y * self.width + x) as usize]
        } else {
            Tile::Empty
        }
    }

    pub fn set(&mut self, (x, y): Cell, tile: Tile) {
        if self.holds((x, y)) {
            self.cells[(y * self.width + x) as usize] = tile;
        }
    }

    /// The cells that hold `tile`, from left to right and then from the bottom up.
    pub fn find(&self, tile: Tile) -> Vec<Cell> {
        let runs = self.runs(&self.bounds()).filter(|run| run.tile == tile);
        let mut cells: Vec<_> = runs.flat_map(|run| run.cells()).collect();
        cells.sort_unstable();
        cells
    }

    /// The runs of tiles that are not empty, cut to the cells that `area` reaches.
    pub fn runs(&self, area: &Bounds) -> impl Iterator<Item = Run> + use<'_> {
        let (left, bottom) = cell_at(area.min);
        let (right, top) = cell_at(area.max);
        let left = left.clamp(0, self.width);
        let right = right.saturating_add(1).clamp(left, self.width);
        (bottom.max(0)..=top.min(self.height - 1)).flat_map(move |y| {
            let row =
                &self.cells[(y * self.width + left) as usize..(y * self.width + right) as usize];
            let runs = row.chunk_by(|a, b| a == b).scan(left, move |x, like| {
                let run = Run {
                    tile: like[0],
                    first: (*x, y),
                    length: like.len() as i32,
                };
                *x += run.length;
                Some(run)
            });
            runs.filter(|run| run.tile != Tile::Empty)
        })
    }

    /// Visits the ground within `area` as convex shapes.
    pub fn each_solid(&self, area: &Bounds, mut visit: impl FnMut(&[Point])) {
        for run in self.runs(area) {
            match run.tile {
                Tile::Solid => visit(&run.bounds().corners()),
                Tile::SlopeUp | Tile::SlopeDown => {
                    for cell in run.cells() {
                        visit(&self.slope(cell));
                    }
                }
                _ => {}
            }
        }
    }

    /// The triangle of a slope tile. With solid ground above it and none below, it is a ceiling.
    pub fn slope(&self, (x, y): Cell) -> [Point; 3] {
        let is_ceiling = self.get((x, y + 1)) == Tile::Solid && self.get((x, y - 1)) != Tile::Solid;
        let [bottom_left, bottom_right, top_right, top_left] =
            [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(corner_of);
        match (self.get((x, y)), is_ceiling) {
            (Tile::SlopeUp, false) => [bottom_left, bottom_right, top_right],
            (Tile::SlopeUp, true) => [bottom_left, top_right, top_left],
            (_, false) => [bottom_left, bottom_right, top_left],
            (_, true) => [bottom_right, top_right, top_left],
        }
    }

    /// The way that spikes in this cell point.
    pub fn spike_direction(&self, (x, y): Cell) -> Vector {
        let is_solid = |dx, dy| self.get((x + dx, y + dy)) == Tile::Solid;
        if is_solid(0, -1) || matches!(self.get((x, y - 1)), Tile::OneWay | Tile::Pencil) {
            vector(0.0, 1.0)
        } else if is_solid(0, 1) {
            vector(0.0, -1.0)
        } else if is_solid(-1, 0) != is_solid(1, 0) {
            vector(if is_solid(-1, 0) { 1.0 } else { -1.0 }, 0.0)
        } else {
            vector(0.0, 1.0)
        }
    }

    pub fn row_text(&self, y: i32) -> String {
        (0..self.width).map(|x| self.get((x, y)).glyph()).collect()
    }
}

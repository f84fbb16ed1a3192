//! The palette's pictures. Whatever shows on a page is drawn by the page's own code.

use crate::editor::draft::Draft;
use crate::editor::selection::draw_dashed_box;
use crate::file::Source;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::Level;
use crate::level::blueprint::Blueprint;
use crate::level::tiles::{Tile, Tiles, foot_of, middle_of};
use crate::profile::Profile;
use crate::sim::Simulation;
use crate::sketch::bitmap::Bitmap;
use crate::sketch::colour::{SCARF, YELLOW};
use crate::sketch::hero::{Costume, draw_hero};
use crate::sketch::page::{NoteStyle, Page, Snapshot};
use crate::sketch::paper::Paper;
use crate::sketch::pose::Figure;
use crate::sketch::{Canvas, marks, sheet};
use crate::ui::document::Content;

/// Twice a button's size, as the panels may be enlarged.
const PIXELS: u32 = 80;
/// A sample's map is so many tiles each way, and its picture shows the middle.
const SAMPLE_SIDE: usize = 8;
/// Half the size of the dashed box that several pictures have.
const BOX: Vector = vector(0.7, 0.65);

pub enum Picture {
    Tile(Tile),
    /// A square so many tiles wide, round the point 4, 4 of an empty level with this TOML added.
    Sample(f64, &'static str),
    /// On a canvas that runs from -1 to 1 each way.
    Drawn(fn(&mut dyn Canvas)),
}

fn square(centre: Point, side: f64, paper: &'static Paper) -> Bitmap {
    Bitmap::new(
        Bounds::around(centre, Vector::repeat(side / 2.0)),
        PIXELS,
        paper,
    )
}

impl Picture {
    pub fn draw(&self, paper: &'static Paper) -> Bitmap {
        match *self {
            Self::Tile(tile) => tile_picture(tile, paper),
            Self::Sample(side, tables) => {
                let mut bitmap = square(point(4.0, 4.0), side, paper);
                draw_sample(&mut bitmap, tables);
                bitmap
            }
            Self::Drawn(draw) => {
                let mut bitmap = square(Point::origin(), 2.0, paper);
                draw(&mut bitmap);
                bitmap
            }
        }
    }
}

/// A scrap of the paper, with a corner of ground on it.
pub fn paper_picture(paper: &'static Paper) -> Bitmap {
    let mut bitmap = square(point(4.0, 4.0), 3.4, paper);
    let view = bitmap.view();
    sheet::draw_ruling(&mut bitmap, view);
    draw_sample(
        &mut bitmap,
        "polygon = { points = [[1, 3.3], [4, 3.3], [5, 4.3], [7, 4.3], [7, 1], [1, 1]] }",
    );
    bitmap
}

fn draw_sample(canvas: &mut dyn Canvas, tables: &str) {
    let rows = format!("{}\n", ".".repeat(SAMPLE_SIDE)).repeat(SAMPLE_SIDE);
    let text = format!("map = '''\n{rows}'''\n{tables}");
    let draft =
        Draft::read(Source::new("sample", text)).expect("the samples are tested to be valid");
    draw_level(canvas, draft.blueprint);
}

fn draw_level(canvas: &mut dyn Canvas, blueprint: Blueprint) {
    let level = Level::build(blueprint);
    let profile = Profile::default();
    let start = Simulation::new(&level, &profile).start();
    let style = NoteStyle {
        key_for: &|_| String::new(),
        written: &[],
        zoom: 1.0,
    };
    let page = Page::new(&level);
    page.draw_fills(canvas, &level);
    page.draw_outlines(canvas, &level);
    page.draw_moving(canvas, &level, &Snapshot::still(&start, &profile), &style);
}

fn tile_picture(tile: Tile, paper: &'static Paper) -> Bitmap {
    let cell = (4, 4);
    let (offset, side) = match tile {
        Tile::Goal => (vector(0.6, 1.25), 3.0),
        Tile::Checkpoint => (vector(0.0, 0.25), 1.8),
        Tile::OneWay => (vector(0.0, 0.35), 1.4),
        _ => (vector(0.0, 0.0), 1.45),
    };
    let mut bitmap = square(middle_of(cell) + offset, side, paper);
    let mut tiles = Tiles::new(SAMPLE_SIDE, SAMPLE_SIDE);
    tiles.set(cell, tile);
    if tile == Tile::Goal {
        // Its pole would otherwise grow taller than the picture.
        tiles.set((4, 7), Tile::Solid);
    }
    draw_level(
        &mut bitmap,
        Blueprint {
            tiles,
            ..Blueprint::default()
        },
    );
    draw_editor_only_tile(&mut bitmap, tile, foot_of(cell));
    bitmap
}

/// The start and the markers, which show only in the editor.
pub fn draw_editor_only_tile(canvas: &mut dyn Canvas, tile: Tile, foot: Point) {
    let inks = canvas.inks();
    match tile {
        Tile::Start => draw_hero(canvas, &Figure::standing(foot, 1.0), Costume::hero(inks)),
        Tile::Marker(digit) => {
            canvas.text(
                &digit.to_string(),
                foot + vector(0.0, 0.2),
                inks.compare.letters(0.9).centred(),
            );
        }
        _ => {}
    }
}

fn points<const N: usize>(pairs: [(f64, f64); N]) -> [Point; N] {
    pairs.map(|(x, y)| point(x, y))
}

fn dashed_box(canvas: &mut dyn Canvas) {
    let pen = canvas.inks().compare.pen(0.07);
    draw_dashed_box(canvas, Bounds::around(Point::origin(), BOX), 0.2, pen);
}

pub fn arrow(canvas: &mut dyn Canvas) {
    let inks = canvas.inks();
    let outline = [
        (-0.4, 0.7),
        (-0.4, -0.45),
        (-0.12, -0.2),
        (0.1, -0.7),
        (0.32, -0.6),
        (0.1, -0.12),
        (0.48, -0.12),
    ];
    canvas.shape(&points(outline), inks.blank, inks.line.pen(0.08));
}

pub fn brush(canvas: &mut dyn Canvas) {
    let inks = canvas.inks();
    let barrel = [(-0.4, -0.12), (0.42, 0.7), (0.7, 0.42), (-0.12, -0.4)];
    canvas.shape(&points(barrel), YELLOW, inks.line.pen(0.08));
    canvas.shape(
        &points([(-0.4, -0.12), (-0.12, -0.4), (-0.65, -0.65)]),
        inks.blank,
        inks.line.pen(0.08),
    );
}

pub fn rectangle(canvas: &mut dyn Canvas) {
    canvas.fill_box(Bounds::around(Point::origin(), BOX), YELLOW.faded(0.7));
    dashed_box(canvas);
}

pub fn cross(canvas: &mut dyn Canvas) {
    let pen = canvas.inks().line.pen(0.16);
    canvas.line(&points([(-0.5, -0.5), (0.5, 0.5)]), pen);
    canvas.line(&points([(-0.5, 0.5), (0.5, -0.5)]), pen);
}

pub fn chase(canvas: &mut dyn Canvas) {
    let inks = canvas.inks();
    let wall = Bounds::between(point(-1.2, -1.2), point(-0.45, 1.2));
    canvas.shape(&wall.corners(), inks.danger_fill, inks.danger.pen(0.1));
    marks::arrow(canvas, point(-0.3, 0.6), vector(0.8, 0.0), inks.danger);
    draw_hero(
        canvas,
        &Figure::standing(point(0.45, -0.75), 1.0),
        Costume::hero(inks),
    );
}

pub fn demo(canvas: &mut dyn Canvas) {
    let inks = canvas.inks();
    let arc = (0..6).map(|step| {
        point(
            -0.8 + 0.14 * f64::from(step),
            -0.7 + 0.35 * f64::from(step).sqrt(),
        )
    });
    marks::dots(canvas, arc, 0.05, SCARF);
    draw_hero(
        canvas,
        &Figure::standing(point(0.4, -0.25), 1.0),
        Costume::ghost(inks, inks.line),
    );
}

pub fn secret(canvas: &mut dyn Canvas) {
    let inks = canvas.inks();
    canvas.fill_box(canvas.view(), inks.ground);
    dashed_box(canvas);
    canvas.text("?", point(0.0, -0.36), inks.line.letters(1.1).centred());
}

pub fn unwritten(canvas: &mut dyn Canvas) {
    let inks = canvas.inks();
    dashed_box(canvas);
    canvas.line(&points([(-0.7, -0.2), (-0.05, -0.2)]), inks.line.pen(0.11));
    marks::dots(
        canvas,
        points([(0.15, -0.2), (0.35, -0.2), (0.55, -0.2)]),
        0.05,
        inks.pencil,
    );
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::editor::palette::entries;
    use crate::sketch::paper::PAPERS;

    #[test]
    fn no_two_pictures_are_alike_and_none_is_blank() {
        for paper in PAPERS.iter() {
            let blank = super::Picture::Drawn(|_| {}).draw(paper);
            let mut seen = HashSet::from([blank.rgba().to_vec()]);
            for entry in entries() {
                assert!(
                    seen.insert(entry.picture.draw(paper).rgba().to_vec()),
                    "{}",
                    entry.name
                );
            }
        }
    }
}

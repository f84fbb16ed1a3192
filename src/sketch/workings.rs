//! What the notebook's owner has scribbled inside large solids: sums, diagrams and crossings-out.
//!
//! The page is divided into blocks, and what each holds depends only on its place and on the ground
//! round it. So nothing is stored, and a map of any size costs the same.

use super::doodles::{self, DOODLE_SIZE};
use super::freehand::{freehand, freehand_outline};
use super::ground::edges_near;
use super::handwriting::width_of;
use super::marks::blot;
use super::{Canvas, Lettering, noise};
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::Level;
use crate::level::piece::LINE_SPACING;

const BLOCK: Vector = vector(7.5, 3.9);
/// Scribbles keep this many tiles from any edge, where the shading is dark.
const CLEARANCE: f64 = 1.05;
/// How many places in a block `find_room` tries.
const TRIES: u32 = 5;
const OPACITY: f64 = 0.58;
/// One block in this many has a diagram.
const DIAGRAM_EVERY: i64 = 4;

/// Visits the blocks of that `size` that reach into `area`, with the column and row of each.
pub fn each_block(area: Bounds, size: Vector, mut visit: impl FnMut(Bounds, (i64, i64))) {
    for row in (area.min.y / size.y).floor() as i64..=(area.max.y / size.y).floor() as i64 {
        // Rows are staggered like bricks, so that no columns show.
        let shift = (row as f64 * 0.38).fract() * size.x;
        let [first, last] = [area.min.x, area.max.x].map(|x| ((x - shift) / size.x).floor() as i64);
        for column in first..=last {
            let min = point(column as f64 * size.x + shift, row as f64 * size.y);
            visit(
                Bounds {
                    min,
                    max: min + size,
                },
                (column, row),
            );
        }
    }
}

/// The centre of a box in `block` that `fits` accepts, if one of a few pseudo-random tries finds one.
/// `half` is half the box's size.
pub fn find_room(block: Bounds, half: Vector, fits: impl Fn(Bounds) -> bool) -> Option<Point> {
    let slack = (block.size() / 2.0 - half).map(|side| (side - 0.2).max(0.0));
    let place = |attempt: f64| {
        let chance = vector(
            noise(block.min.x, block.min.y + attempt),
            noise(block.min.y - attempt, block.min.x),
        );
        block.centre() + slack.component_mul(&chance)
    };
    let mut places = (1..=TRIES).map(f64::from).map(place);
    places.find(|at| fits(Bounds::around(*at, half)))
}

/// Whether `area` lies on the map, at least `clearance` from every edge of the ground.
fn is_clear(level: &Level, area: Bounds, clearance: f64) -> bool {
    let padded = area.padded(clearance);
    let is_crossed = |&[from, to]: &[Point; 2]| padded.clip_segment(from, to - from).is_some();
    let is_on_map =
        area.min.x > 0.4 && area.min.y > 0.2 && area.max.x < level.blueprint.tiles.size().x - 0.4;
    is_on_map && !edges_near(level, &padded).iter().any(is_crossed)
}

/// `is_taken` says where the level has writing of its own.
pub fn draw(canvas: &mut dyn Canvas, level: &Level, is_taken: &dyn Fn(&Bounds) -> bool) {
    let paper = canvas.paper();
    let fits = |area: Bounds| {
        level.terrain.contains(area.centre())
            && is_clear(level, area, CLEARANCE)
            && !is_taken(&area)
    };
    each_block(canvas.view(), BLOCK, |block, (column, row)| {
        // A screen is about four blocks wide, so counting on by four a row repeats nothing nearby.
        let number = column + 4 * row + i64::from(level.blueprint.tiles.width);
        if (number + row).rem_euclid(DIAGRAM_EVERY) == 0
            && let Some(at) = find_room(block, DOODLE_SIZE + vector(0.0, 0.2), fits)
        {
            let variant =
                (column / DIAGRAM_EVERY + row).rem_euclid(doodles::VARIANTS as i64) as usize;
            let colour = paper.inks.line.faded(OPACITY * 0.85);
            doodles::draw(
                canvas,
                paper.diagrams,
                variant,
                at + vector(0.0, 0.1),
                1.0,
                colour,
            );
        } else {
            let text = &paper.workings[number.rem_euclid(paper.workings.len() as i64) as usize];
            draw_text(canvas, text, block, fits);
        }
    });
}

/// Writes `text` somewhere in `block`, if it `fits`, and now and then blots it.
fn draw_text(canvas: &mut dyn Canvas, text: &str, block: Bounds, fits: impl Fn(Bounds) -> bool) {
    let paper = canvas.paper();
    let chance = noise(block.min.y, block.min.x);
    let lettering = Lettering {
        slope: 0.05 * chance,
        ..paper.inks.line.faded(OPACITY).letters(0.55 + 0.06 * chance)
    };
    let width = text.lines().map(width_of).fold(0.0, f64::max);
    let half = vector(width, text.lines().count() as f64 * LINE_SPACING) * lettering.size / 2.0;
    let Some(centre) = find_room(block, half, fits) else {
        return;
    };
    let first_line = centre + vector(-half.x, half.y - lettering.size);
    write(canvas, text, first_line, lettering);
    if chance.abs() < paper.stains * 0.6 {
        let at = centre + vector(half.x * chance.signum(), -0.2);
        blot(canvas, at, 0.4, paper.inks.line.faded(0.75));
    }
}

/// A line that starts with `~` is crossed out, and one that starts with `=` is boxed.
fn write(canvas: &mut dyn Canvas, text: &str, first_line: Point, lettering: Lettering) {
    let pen = lettering.colour.pen(0.04);
    for (index, line) in text.lines().enumerate() {
        let words = line.trim_start_matches(['~', '=']);
        let left = first_line - vector(0.0, index as f64 * LINE_SPACING * lettering.size);
        let width = width_of(words) * lettering.size;
        let at = |along: f64, up: f64| {
            left + vector(along, along * lettering.slope + up * lettering.size)
        };
        canvas.text(words, left, lettering);
        if line.starts_with('~') {
            let strokes = [
                at(-0.15, 0.12),
                at(width + 0.15, 0.48),
                at(0.1, 0.42),
                at(width, 0.14),
            ];
            freehand(canvas, &strokes, pen);
        } else if line.starts_with('=') {
            let corners = [
                at(-0.25, -0.45),
                at(width + 0.25, -0.45),
                at(width + 0.25, 1.15),
                at(-0.25, 1.15),
            ];
            freehand_outline(canvas, &corners, pen);
        }
    }
}

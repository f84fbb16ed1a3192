//! A whole level, as a page of the notebook.

use super::colour::{INK, PALE_RED, PENCIL, TINTS, Tint};
use super::doodles::{self, DOODLE_SIZE};
use super::machines::draw_machines;
use super::things::{self, DETAIL, GROUND_PEN, freehand};
use super::{Canvas, scatter, stationery};
use crate::collision::{EdgeKind, Placed};
use crate::geometry::{Bounds, Point, point, triangulate, vector};
use crate::level::Level;
use crate::level::piece::{Kind, LINE_SPACING, NOTE_SIZE, NOTE_TEXT, Piece};
use crate::level::tiles::{Tile, Tiles, middle_of};
use crate::level::triggers::Effect;
use crate::profile::Profile;
use crate::sim::State;

/// The page gets at most one doodle in each block of this many tiles.
const DOODLE_BLOCK: (i32, i32) = (26, 16);

/// An instant between two ticks.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub now: &'a State,
    pub starting_jump: &'a Profile,
    /// How far from the tick before to this one, from 0 to 1.
    pub blend: f64,
    /// Seconds, for what only sways to look alive.
    pub idle_time: f64,
}

impl<'a> Snapshot<'a> {
    pub fn still(now: &'a State, starting_jump: &'a Profile) -> Self {
        Self {
            now,
            starting_jump,
            blend: 1.0,
            idle_time: 0.0,
        }
    }

    /// Pads and ropes stop while the hero is dead, and must not flicker between their last two
    /// ticks.
    pub fn machine_blend(&self) -> f64 {
        if self.now.is_dead() { 1.0 } else { self.blend }
    }

    pub fn clock(&self) -> f64 {
        (f64::from(self.now.core.clock) - 1.0 + self.blend).max(0.0)
    }
}

/// What drawing needs besides the level itself, indexed so that only what shows is visited.
pub struct Page {
    pub chapter: usize,
    triangles: Placed<[Point; 3]>,
    notes: Placed<Piece>,
    /// Hazards and one-way floors that are not tiles.
    outlines: Placed<Piece>,
    /// Each place, and which of the chapter's doodles is there.
    doodles: Placed<(Point, usize)>,
}

impl Page {
    /// A level of the campaign has its chapter's tint and doodles. Others have no doodles.
    pub fn new(level: &Level, chapter: Option<usize>) -> Self {
        let (blueprint, size) = (&level.blueprint, level.blueprint.tiles.size());
        let triangles = blueprint
            .pieces_of(Kind::Polygon)
            .flat_map(|piece| triangulate(&piece.points));
        let doodles = if chapter.is_some() {
            doodles::share_out(clear_spots(level))
        } else {
            Vec::new()
        };
        Self {
            chapter: chapter.unwrap_or(0),
            triangles: Placed::new(triangles.collect(), size, |corners| Bounds::of(*corners)),
            outlines: Placed::new(
                [Kind::Hazard, Kind::OneWay]
                    .iter()
                    .flat_map(|it| blueprint.pieces_of(*it))
                    .cloned()
                    .collect(),
                size,
                |piece| piece.bounds().padded(0.5),
            ),
            // Other scripts run wider than the guess.
            notes: Placed::new(
                blueprint.pieces_of(Kind::Note).cloned().collect(),
                size,
                |note| note.bounds().grown(note.bounds().size()),
            ),
            doodles: Placed::new(doodles, size, |(at, _)| Bounds::around(*at, DOODLE_SIZE)),
        }
    }

    pub fn tint(&self) -> Tint {
        TINTS[self.chapter]
    }

    #[cfg(feature = "window")]
    pub fn has_note_in(&self, area: &Bounds) -> bool {
        let mut has_one = false;
        self.notes
            .each_near(area, |_, note| has_one |= note.bounds().overlaps(area));
        has_one
    }

    /// `reword` may change a note's text, as when it names keys.
    pub fn draw(
        &self,
        canvas: &mut dyn Canvas,
        level: &Level,
        snapshot: &Snapshot,
        reword: &dyn Fn(&str) -> String,
    ) {
        let view = canvas.view().padded(0.2);
        graph_paper(canvas, self.tint());
        self.doodles.each_near(&view, |_, (at, variant)| {
            doodles::draw(canvas, self.chapter, *variant, *at, 1.0, 0.2)
        });
        // Ground hides what part of a hazard is in it.
        level.triggers.each_near(&view, |_, it| {
            it.triangle
                .inspect(|index| canvas.fill(&level.hazards[usize::from(*index)], PALE_RED));
        });
        self.outlines.each_near(&view, |_, piece| match piece.kind {
            Kind::Hazard => things::hazard_outline(canvas, &piece.points),
            _ => piece
                .points
                .windows(2)
                .for_each(|it| things::one_way_line(canvas, [it[0], it[1]], INK)),
        });
        self.draw_ground(canvas, level);
        draw_tile_marks(canvas, &level.blueprint.tiles, &view);
        self.notes.each_near(&view, |_, piece| {
            note(canvas, piece, &reword(piece.text(&NOTE_TEXT)))
        });
        draw_machines(canvas, level, snapshot);

        // These lists run from left to right.
        let showing = |places: &'_ [Point]| {
            let start = places.partition_point(|at| at.x < view.min.x - 2.0);
            let across = places
                .iter()
                .copied()
                .enumerate()
                .skip(start)
                .take_while(|(_, at)| at.x < view.max.x + 1.0);
            across
                .filter(|(_, at)| view.padded(2.0).contains(*at))
                .collect::<Vec<_>>()
        };
        for (index, foot) in showing(&level.checkpoints) {
            things::checkpoint(
                canvas,
                foot,
                snapshot.now.core.checkpoint == Some(index as u16),
            );
        }
        level.triggers.each_near(&view.padded(2.0), |_, trigger| {
            if trigger.effect == Effect::Goal {
                things::goal(canvas, &trigger.bounds, snapshot.idle_time);
            }
        });
        for (_, middle) in showing(&level.stars)
            .into_iter()
            .filter(|(index, _)| !snapshot.now.stars.contains(*index))
        {
            things::star(canvas, middle, snapshot.idle_time);
        }
        // They rub out whatever they pass over.
        level.erasers.each_near(&view.padded(1.0), |_, it| {
            stationery::eraser(canvas, it, snapshot)
        });
    }

    fn draw_ground(&self, canvas: &mut dyn Canvas, level: &Level) {
        let (view, tiles) = (canvas.view().padded(0.2), &level.blueprint.tiles);
        let width = tiles.size().x;
        // The map's sides are walls, and the ground at its foot runs on off the page.
        for (wall, beyond) in [(0.0, view.min.x.min(0.0)), (width, view.max.x.max(width))] {
            canvas.ground(
                &Bounds::between(point(wall, view.min.y), point(beyond, view.max.y)).corners(),
            );
        }
        tiles.each_solid(&view, |shape| canvas.ground(shape));
        self.triangles
            .each_near(&view, |_, corners| canvas.ground(corners));

        let mut covered = [Vec::new(), Vec::new()];
        level.terrain.each_near(&view, |edge| {
            let bounds = edge.bounds();
            match edge.kind {
                EdgeKind::Solid if bounds.max.x <= 0.0 => covered[0].push(bounds),
                EdgeKind::Solid if bounds.min.x >= width => covered[1].push(bounds),
                EdgeKind::Solid if bounds.max.y > 0.0 => {
                    freehand(canvas, [edge.from, edge.to], GROUND_PEN)
                }
                _ => {}
            }
        });
        for (x, mut covered) in [0.0, width].into_iter().zip(covered) {
            covered.sort_by(|a, b| a.min.y.total_cmp(&b.min.y));
            let mut from = view.min.y.max(0.0);
            for (bottom, top) in covered
                .iter()
                .map(|it| (it.min.y, it.max.y))
                .chain([(view.max.y, view.max.y)])
            {
                if bottom > from + 1e-6 {
                    canvas.line(&[point(x, from), point(x, bottom)], GROUND_PEN);
                }
                from = from.max(top);
            }
        }
    }
}

/// One square to a tile, with every fourth line darker. Far away, only those are drawn.
pub fn graph_paper(canvas: &mut dyn Canvas, tint: Tint) {
    let (view, scale) = (canvas.view(), canvas.scale());
    let step = [1, 4, 16, 64]
        .into_iter()
        .find(|&step| f64::from(step) * scale >= DETAIL)
        .unwrap_or(256);
    let lines = |from: f64, to: f64| {
        ((from / f64::from(step)).ceil() as i64..=(to / f64::from(step)).floor() as i64).map(
            move |line| {
                let (opacity, width) = if line % 4 == 0 {
                    (0.36, 0.034_f64)
                } else {
                    (0.2, 0.025)
                };
                (
                    line as f64 * f64::from(step),
                    tint.grid.faded(opacity).pen(width.max(1.0 / scale)),
                )
            },
        )
    };
    for (x, pen) in lines(view.min.x, view.max.x) {
        canvas.rule([point(x, view.min.y), point(x, view.max.y)], pen);
    }
    for (y, pen) in lines(view.min.y, view.max.y) {
        canvas.rule([point(view.min.x, y), point(view.max.x, y)], pen);
    }
}

/// The one-way floors and the spikes within `area`.
fn draw_tile_marks(canvas: &mut dyn Canvas, tiles: &Tiles, area: &Bounds) {
    for run in tiles.runs(area) {
        let bounds = run.bounds();
        match run.tile {
            Tile::OneWay => things::one_way_floor(
                canvas,
                point(bounds.min.x, bounds.max.y),
                bounds.size().x,
                INK,
            ),
            Tile::Spikes => run.cells().for_each(|cell| {
                things::spikes(canvas, middle_of(cell), tiles.spike_direction(cell))
            }),
            _ => {}
        }
    }
}

fn note(canvas: &mut dyn Canvas, note: &Piece, text: &str) {
    let size = note.number(&NOTE_SIZE);
    if size * canvas.scale() >= 3.0 {
        for (index, line) in text.lines().enumerate() {
            let at = note.points[0] - vector(0.0, index as f64 * size * LINE_SPACING);
            canvas.text(line, at, PENCIL.letters(size).italic());
        }
    }
}

/// Places with nothing in or near them, where a doodle cannot be taken for part of the level.
fn clear_spots(level: &Level) -> Vec<Point> {
    let tiles = &level.blueprint.tiles;
    let pieces = Placed::new(
        level
            .blueprint
            .pieces
            .iter()
            .filter(|it| it.kind != Kind::Eraser)
            .map(Piece::bounds)
            .collect(),
        tiles.size(),
        |bounds| *bounds,
    );
    let is_clear = |at: &Point| {
        let area = Bounds::around(*at, DOODLE_SIZE).padded(0.9);
        let mut is_clear =
            tiles.runs(&area).next().is_none() && area.min.x > 0.0 && area.max.x < tiles.size().x;
        pieces.each_near(&area, |_, _| is_clear = false);
        is_clear && area.min.y > 0.0 && area.max.y < tiles.size().y + 1.0
    };
    let blocks = (0..=tiles.width / DOODLE_BLOCK.0)
        .flat_map(|x| (0..=tiles.height / DOODLE_BLOCK.1).map(move |y| (x, y)));
    let spot_in = |(x, y): (i32, i32)| {
        let middle = point(
            (f64::from(x) + 0.5) * f64::from(DOODLE_BLOCK.0),
            (f64::from(y) + 0.5) * f64::from(DOODLE_BLOCK.1),
        );
        let tries = (0..24).map(f64::from).map(|n| {
            middle
                + vector(
                    scatter(middle.x, n) * 9.0,
                    scatter(n, middle.y + middle.x) * 5.5,
                )
        });
        tries
            .map(|at| point(at.x.round(), at.y.round()))
            .find(is_clear)
    };
    blocks.filter_map(spot_in).collect()
}

/// A note's text with each `{control}` replaced by what `key_for` calls it.
pub fn with_keys(text: &str, key_for: impl Fn(&str) -> String) -> String {
    let controls = [
        "left", "right", "up", "down", "jump", "back", "restart", "pause",
    ];
    controls.into_iter().fold(text.to_owned(), |text, control| {
        let slot = format!("{{{control}}}");
        if text.contains(&slot) {
            text.replace(&slot, &key_for(control))
        } else {
            text
        }
    })
}

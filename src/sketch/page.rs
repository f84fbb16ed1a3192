//! A whole level, as a page of the notebook: what never changes, and then what does.

use super::freehand::freehand;
use super::paper::{PAPERS, Paper};
use super::{
    Canvas, LEAST_DETAILED_SCALE, Lettering, eraser, ground, machines, sheet, things, workings,
};
use crate::collision::SpatialIndex;
use crate::geometry::{Bounds, Point, point, triangulate};
use crate::level::Level;
use crate::level::machines::{Chase, Pendulum};
use crate::level::piece::{DASHED, Kind, LINE_SPACING, NOTE_SIZE, NOTE_TEXT, Piece};
use crate::level::tiles::{Tile, Tiles, middle_of};
use crate::level::triggers::Effect;
use crate::profile::Profile;
use crate::sim::State;

/// An instant between two ticks.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub now: &'a State,
    /// The erasers' chase on the tick before.
    pub chase_before: Chase,
    pub starting_jump: &'a Profile,
    /// How far from the tick before to this one, from 0 to 1.
    pub blend: f64,
    /// The time in seconds for idle animations, such as a flag's ripple. It has no effect on play.
    pub idle_time: f64,
}

impl<'a> Snapshot<'a> {
    pub fn still(now: &'a State, starting_jump: &'a Profile) -> Self {
        Self {
            now,
            chase_before: now.core.chase,
            starting_jump,
            blend: 1.0,
            idle_time: 0.0,
        }
    }

    /// `blend` for pads and ropes. They stop while the hero is dead, and would flicker if they were
    /// still interpolated between their last two ticks.
    pub fn machine_blend(&self) -> f64 {
        if self.now.is_dead() { 1.0 } else { self.blend }
    }

    /// The erasers' chase, interpolated to this instant.
    pub fn chase(&self) -> Chase {
        let now = self.now.core.chase;
        let gained = (now.ticks_gained - self.chase_before.ticks_gained).max(0.0);
        Chase {
            ticks_gained: now.ticks_gained - gained * (1.0 - self.blend as f32),
            ..now
        }
    }

    /// The ticks since the last respawn, interpolated to this instant.
    pub fn clock(&self) -> f64 {
        (f64::from(self.now.core.clock) - 1.0 + self.blend).max(0.0)
    }
}

/// How the notes are shown.
pub struct NoteStyle<'a> {
    /// Gives what the player's key for a control is called.
    pub key_for: &'a dyn Fn(&str) -> String,
    /// How many characters of each note have been written so far. A note with no entry is shown whole.
    pub written: &'a [f64],
    pub zoom: f64,
}

/// What drawing needs besides the level itself, indexed so that only what shows is visited.
pub struct Page {
    pub paper: &'static Paper,
    pub notes: SpatialIndex<Piece>,
    triangles: SpatialIndex<[Point; 3]>,
    /// Hazards and one-way floors that are not tiles.
    outlines: SpatialIndex<(Kind, Vec<Point>)>,
    /// The box of each note and line, which the decorations of `workings` keep out of.
    writing_boxes: SpatialIndex<()>,
    /// Each decorative line, and whether it is dashed.
    lines: SpatialIndex<(Vec<Point>, bool)>,
    /// For each pendulum, one that starts at almost the same angle. Its trace shows how they diverge.
    twins: Vec<Pendulum>,
}

impl Page {
    pub fn new(level: &Level) -> Self {
        let blueprint = &level.blueprint;
        let size = blueprint.tiles.size();
        let triangles = blueprint
            .pieces_of(Kind::Polygon)
            .flat_map(|piece| triangulate(&piece.outline()));
        let outlines = blueprint
            .pieces
            .iter()
            .filter(|piece| matches!(piece.kind, Kind::Hazard | Kind::OneWay));
        let outlines =
            outlines.map(|piece| ((piece.kind, piece.outline()), piece.bounds().padded(0.5)));
        let writing = blueprint
            .pieces
            .iter()
            .filter(|piece| matches!(piece.kind, Kind::Note | Kind::Line));
        let lines = blueprint.pieces_of(Kind::Line).map(|line| {
            (
                (line.outline(), line.flag(&DASHED)),
                line.bounds().padded(0.2),
            )
        });
        let notes = blueprint.pieces_of(Kind::Note).cloned().collect();
        Self {
            paper: &PAPERS[blueprint.paper],
            // A note's bounds are an estimate, which other alphabets and zoomed text can exceed.
            notes: SpatialIndex::new(notes, size, |note| {
                note.bounds().grown(note.bounds().size())
            }),
            triangles: SpatialIndex::new(triangles.collect(), size, |corners| Bounds::of(*corners)),
            outlines: SpatialIndex::with_boxes(outlines, size),
            writing_boxes: SpatialIndex::with_boxes(
                writing.map(|piece| ((), piece.bounds())),
                size,
            ),
            lines: SpatialIndex::with_boxes(lines, size),
            twins: blueprint
                .pieces_of(Kind::Pendulum)
                .map(Pendulum::twin_of)
                .collect(),
        }
    }

    /// All that is the same at every moment of play, so that the window need draw it only once.
    pub fn draw_still(&self, canvas: &mut dyn Canvas, level: &Level) {
        self.draw_fills(canvas, level);
        let view = canvas.view().padded(0.3);
        sheet::draw_ruling(canvas, view);
        if canvas.scale() >= LEAST_DETAILED_SCALE {
            sheet::draw_stains(canvas);
            workings::draw(canvas, level, &|area| self.writing_boxes.any_near(area));
        }
        self.draw_outlines(canvas, level);
        sheet::draw_margins(canvas, level.blueprint.tiles.size().x);
    }

    /// The colour inside ground and hazards, which the paper's ruling shows through.
    pub fn draw_fills(&self, canvas: &mut dyn Canvas, level: &Level) {
        let view = canvas.view().padded(0.3);
        let inks = canvas.inks();
        let tiles = &level.blueprint.tiles;
        // Hazards come first, so that the ground hides any part that is buried in it.
        level.triggers.each_near(&view, |_, trigger| {
            if let Some(index) = trigger.triangle {
                canvas.fill_convex(&level.hazards[usize::from(index)], inks.danger_fill);
            }
        });
        self.outlines
            .each_near(&view, |_, (kind, outline)| match kind {
                Kind::Hazard => things::hazard_outline(canvas, outline),
                _ => things::one_way_line(canvas, outline, inks.line),
            });
        tiles.each_solid(&view, |shape| canvas.fill_convex(shape, inks.ground));
        self.triangles
            .each_near(&view, |_, corners| canvas.fill_convex(corners, inks.ground));
    }

    pub fn draw_outlines(&self, canvas: &mut dyn Canvas, level: &Level) {
        let view = canvas.view().padded(0.3);
        let pencil = canvas.inks().pencil.faded(0.8);
        self.lines.each_near(&view, |_, (line, is_dashed)| {
            if *is_dashed {
                things::dashed_line(canvas, line, pencil);
            } else {
                freehand(canvas, line, pencil.pen(0.045));
            }
        });
        ground::draw_edges(canvas, level);
        draw_tile_marks(canvas, &level.blueprint.tiles, &view.padded(1.0));
        machines::draw_fixtures(canvas, level);
    }

    pub fn draw_moving(
        &self,
        canvas: &mut dyn Canvas,
        level: &Level,
        snapshot: &Snapshot,
        style: &NoteStyle,
    ) {
        let view = canvas.view().padded(1.5);
        self.notes.each_near(&view, |index, note| {
            let written = style.written.get(index).copied().unwrap_or(f64::INFINITY);
            draw_note(canvas, note, written, style);
        });
        level
            .pendulums
            .each_near(&canvas.view(), |index, pendulum| {
                machines::pendulum_traces(canvas, pendulum, &self.twins[index], snapshot.clock());
            });
        machines::draw_machines(canvas, level, snapshot, &view);
        level
            .triggers
            .each_near(&view, |_, trigger| match trigger.effect {
                Effect::Kill => {}
                Effect::Goal => things::goal(canvas, &trigger.bounds, snapshot.idle_time),
                Effect::Checkpoint(index) => {
                    let is_held = snapshot.now.core.checkpoint == Some(index);
                    things::checkpoint(canvas, level.checkpoints[usize::from(index)], is_held);
                }
                Effect::Star(index) if snapshot.now.stars.contains(index.into()) => {}
                Effect::Star(_) => {
                    things::star(canvas, trigger.bounds.centre(), snapshot.idle_time)
                }
            });
        // Erasers rub out whatever they pass over, so they come last.
        level.erasers.each_near(&view, |_, rubber| {
            eraser::draw(canvas, level, rubber, snapshot)
        });
    }
}

/// The one-way floors and the spikes within `area`.
fn draw_tile_marks(canvas: &mut dyn Canvas, tiles: &Tiles, area: &Bounds) {
    let colour = canvas.inks().line;
    for run in tiles.runs(area) {
        let bounds = run.bounds();
        match run.tile {
            Tile::OneWay => {
                let ends = [point(bounds.min.x, bounds.max.y), bounds.max];
                things::one_way_line(canvas, &ends, colour);
            }
            Tile::Spikes => {
                for cell in run.cells() {
                    things::spikes(canvas, middle_of(cell), tiles.spike_direction(cell));
                }
            }
            _ => {}
        }
    }
}

fn draw_note(canvas: &mut dyn Canvas, note: &Piece, mut written: f64, style: &NoteStyle) {
    let size = note.number(&NOTE_SIZE) * style.zoom;
    if size * canvas.scale() < 3.0 {
        return;
    }
    // Larger text grows upwards and to both sides, away from the ground that it stands over.
    let bounds = note.bounds();
    let first_line = note.points[0];
    let anchor = point(bounds.centre().x, bounds.min.y);
    let mut at = anchor + (first_line - anchor) * style.zoom;
    at.x = at.x.max(first_line.x.min(0.5));
    for line in with_keys(note.text(&NOTE_TEXT), style.key_for).lines() {
        let lettering = Lettering {
            written,
            ..canvas.inks().line.letters(size)
        };
        canvas.text(line, at, lettering);
        written -= line.chars().count() as f64;
        at.y -= size * LINE_SPACING;
    }
}

/// A note's text with each `{control}` replaced by what `key_for` calls it.
fn with_keys(text: &str, key_for: &dyn Fn(&str) -> String) -> String {
    let controls = [
        "left", "right", "up", "down", "jump", "back", "restart", "pause",
    ];
    let mut text = text.to_owned();
    for control in controls {
        let slot = format!("{{{control}}}");
        if text.contains(&slot) {
            text = text.replace(&slot, &key_for(control));
        }
    }
    text
}

//! Drawing a hill's skyline with one stroke.

use super::{Pointer, Tool};
use crate::editor::selection::draw_knob;
use crate::editor::workspace::Workspace;
use crate::file::to_places;
use crate::geometry::{Point, distance_to_segment, point};
use crate::level::piece::{Kind, Piece, SMOOTH, Value};
use crate::sketch::Canvas;
use crate::sketch::colour::YELLOW;
use crate::ui::paint::Painter;

/// The stroke is sampled this many tiles apart along x. Doubling back adds no samples.
const STEP: f64 = 0.25;
/// Bumps of fewer tiles than this are taken for a shaky hand, and left out.
const TOLERANCE: f64 = 0.2;
/// An end that is within so many tiles of the ground is put on it, so that one can walk up.
const SNAP: f64 = 0.8;
/// The hill's base lies this many tiles inside the ground that it stands on.
const BASE_DEPTH: f64 = 0.5;

#[derive(Default)]
pub struct Hill {
    stroke: Vec<Pointer>,
}

/// The Ramer–Douglas–Peucker algorithm.
fn simplified(line: &[Point]) -> Vec<Point> {
    let ends = [line[0], line[line.len() - 1]];
    let distance = |index: &usize| distance_to_segment(ends, line[*index]);
    let furthest = (1..line.len() - 1).max_by(|a, b| distance(a).total_cmp(&distance(b)));
    match furthest {
        Some(index) if distance(&index) > TOLERANCE => {
            let mut points = simplified(&line[..=index]);
            points.extend(&simplified(&line[index..])[1..]);
            points
        }
        _ => ends.into(),
    }
}

impl Hill {
    fn piece(&self) -> Option<Piece> {
        let [first, .., last] = self.stroke[..] else {
            return None;
        };
        let mut stroke: Vec<_> = self.stroke.iter().map(|sample| sample.at).collect();
        for (index, end) in [(0, first), (self.stroke.len() - 1, last)] {
            if end.at.y - end.floor < SNAP {
                stroke[index].y = end.floor;
            }
        }
        let skyline = simplified(&stroke);
        let mut lowest = first.floor.min(last.floor);
        for at in &skyline {
            lowest = lowest.min(at.y);
        }
        let base = lowest - BASE_DEPTH;
        // A point that is given twice is a sharp corner of a smooth outline.
        let corners = [
            skyline[skyline.len() - 1],
            point(last.at.x, base),
            point(last.at.x, base),
            point(first.at.x, base),
            point(first.at.x, base),
            skyline[0],
        ];
        let points = skyline
            .iter()
            .chain(&corners)
            .map(|at| at.map(|side| to_places(side, 2)));
        Some(Piece::new(Kind::Polygon, points.collect()).with(&SMOOTH, Value::Flag(true)))
    }
}

impl Tool for Hill {
    fn press(&mut self, pointer: &Pointer, _: &mut Workspace) {
        self.stroke = vec![*pointer];
    }

    fn drag(&mut self, pointer: &Pointer, _: &mut Workspace) {
        let gain = match self.stroke[..] {
            [] => return,
            [only] => (pointer.at.x - only.at.x).abs(),
            [first, .., last] => (pointer.at.x - last.at.x) * (last.at.x - first.at.x).signum(),
        };
        if gain >= STEP {
            self.stroke.push(*pointer);
        }
    }

    fn release(&mut self, _: &Pointer, work: &mut Workspace) {
        match self.piece() {
            Some(hill) => work.add(hill),
            None if self.is_busy() => work.notify("Hold the button down, and draw the hill's top."),
            None => {}
        }
        self.stroke.clear();
    }

    fn preview(&self, painter: &mut Painter, pointer: &Pointer, _: &Workspace) {
        if let Some(hill) = self.piece() {
            let pen = painter.inks().compare.pen(pointer.pick_radius * 0.25);
            painter.outline(&hill.outline(), pen);
        }
        draw_knob(painter, pointer.at, pointer.pick_radius * 0.45, YELLOW);
    }

    fn is_busy(&self) -> bool {
        !self.stroke.is_empty()
    }
}

//! The tools that add a piece: with one click, or with a click for each corner.

use super::{Pointer, Tool};
use crate::editor::selection::{draw_frame, draw_knob};
use crate::editor::workspace::Workspace;
use crate::geometry::{Point, Vector, vector};
use crate::level::piece::{Kind, Piece, Placing};
use crate::level::tiles::Tile;
use crate::sketch::Canvas;
use crate::sketch::colour::{WHITE, YELLOW};
use crate::ui::paint::Painter;

/// The size of an area, and the length of a path, that is placed with a click and no drag. In
/// tiles.
const DEFAULT_AREA: Vector = vector(3.0, 6.0);
const DEFAULT_PATH: Vector = vector(5.0, 0.0);

/// Places a piece with one click. For a path or an area, a drag says where its other end is.
pub struct Stamp {
    kind: Kind,
    pressed_at: Option<Point>,
}

impl Stamp {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            pressed_at: None,
        }
    }

    /// A spring in a cell just over the ground stands on that ground.
    fn place(&self, pointer: &Pointer, work: &Workspace) -> Point {
        let (x, y) = pointer.cell();
        let mut at = pointer.snapped();
        if self.kind == Kind::Spring && work.blueprint().tiles.get((x, y - 1)) == Tile::Solid {
            at.y = f64::from(y);
        }
        at
    }

    fn piece(&self, pointer: &Pointer, work: &Workspace) -> Piece {
        let at = self.pressed_at.unwrap_or(self.place(pointer, work));
        let dragged = pointer.snapped() - at;
        let to_other_end = match self.kind.placing() {
            Placing::Points([_]) => return Piece::new(self.kind, vec![at]),
            Placing::Points(_) if dragged.amin() >= 1.0 => dragged,
            Placing::Points(_) => DEFAULT_AREA,
            Placing::List(..) if dragged.amax() >= 1.0 => dragged,
            Placing::List(..) => DEFAULT_PATH,
        };
        Piece::new(self.kind, vec![at, pointer.snap(at + to_other_end)])
    }
}

impl Tool for Stamp {
    fn press(&mut self, pointer: &Pointer, work: &mut Workspace) {
        self.pressed_at = Some(self.place(pointer, work));
    }

    fn release(&mut self, pointer: &Pointer, work: &mut Workspace) {
        if self.is_busy() {
            work.add(self.piece(pointer, work));
        }
        self.pressed_at = None;
    }

    fn preview(&self, painter: &mut Painter, pointer: &Pointer, work: &Workspace) {
        let piece = self.piece(pointer, work);
        draw_frame(painter, piece.bounds(), YELLOW);
        for at in piece.points {
            draw_knob(painter, at, pointer.pick_radius * 0.45, YELLOW);
        }
    }

    fn is_busy(&self) -> bool {
        self.pressed_at.is_some()
    }
}

/// Places a piece with a click for each corner. A click on an earlier corner finishes it.
pub struct Outline {
    kind: Kind,
    corners: Vec<Point>,
}

impl Outline {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            corners: Vec::new(),
        }
    }
}

impl Tool for Outline {
    fn press(&mut self, pointer: &Pointer, work: &mut Workspace) {
        let is_on_first = self
            .corners
            .first()
            .is_some_and(|first| pointer.is_near(*first));
        if is_on_first || self.corners.contains(&pointer.snapped()) {
            self.finish(work);
        } else {
            self.corners.push(pointer.snapped());
        }
    }

    fn press_right(&mut self, _: &Pointer, work: &mut Workspace) -> bool {
        let was_busy = self.is_busy();
        self.finish(work);
        was_busy
    }

    fn finish(&mut self, work: &mut Workspace) {
        let corners = std::mem::take(&mut self.corners);
        if corners.len() >= self.kind.fewest_points() {
            work.add(Piece::new(self.kind, corners));
        }
    }

    fn preview(&self, painter: &mut Painter, pointer: &Pointer, _: &Workspace) {
        let radius = pointer.pick_radius * 0.45;
        let line = [&self.corners[..], &[pointer.snapped()]].concat();
        painter.line(&line, painter.inks().compare.pen(radius * 0.4));
        for at in &self.corners {
            draw_knob(painter, *at, radius, WHITE);
        }
        draw_knob(painter, pointer.snapped(), radius, YELLOW);
    }

    fn is_busy(&self) -> bool {
        !self.corners.is_empty()
    }
}

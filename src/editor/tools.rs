//! What the mouse does with each tool.

use super::Editor;
use super::selection::{Selection, legs, piece_at};
use crate::editor::draft::{Edit, Region};
use crate::geometry::{Point, Vector, vector};
use crate::host::{Click, Key, MouseButton};
use crate::level::piece::{Kind, Piece};
use crate::level::tiles::{Cell, Tile, cell_at, middle_of};
use crate::ui::screen::Context;

/// How near a handle a click has to be, as a share of the room's height.
const GRAB: f64 = 0.014;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Brush,
    Rectangle,
    Erase,
    Place(Kind),
}

/// What the mouse is in the middle of.
#[derive(Clone, PartialEq)]
pub enum Gesture {
    None,
    /// Holding this point of the level under the mouse.
    Pan(Point),
    /// Painting, and last here.
    Stroke(Tile, Point),
    /// A rectangle from this cell: to fill with a tile, or else to select.
    Rectangle(Option<Tile>, Cell),
    /// Dragging the selection, from here and so far by this much. A piece is kept as it was.
    Drag {
        from: Point,
        by: Vector,
        piece: Option<Piece>,
    },
    /// Clicking out a polygon's corners.
    Outline(Vec<Point>),
}

impl Editor {
    /// Points go on half tiles, or with Shift on twentieths.
    pub(super) fn snapped(at: Point, cx: &Context) -> Point {
        let steps = if cx.input.is_shift_held() { 20.0 } else { 2.0 };
        at.map(|side| (side * steps).round() / steps)
    }

    pub(super) fn grab_radius(&self) -> f64 {
        self.room.size().y * GRAB / self.viewport().scale
    }

    pub(super) fn follow_mouse(&mut self, cx: &mut Context) {
        let is_free = |pixel: Vector| self.room.contains(pixel.into()) && !self.is_mouse_taken;
        let (pixel, is_over) = (cx.input.mouse.at, is_free(cx.input.mouse.at));
        let clicks: Vec<_> = cx
            .input
            .mouse
            .clicks
            .iter()
            .copied()
            .filter(|click| !click.is_down || is_free(click.at))
            .collect();
        if is_over && cx.input.mouse.wheel != 0.0 {
            self.zoom_by(1.2_f64.powf(cx.input.mouse.wheel), pixel);
        }
        for Click {
            button,
            is_down,
            at: pixel,
        } in clicks
        {
            self.drag_to(pixel, cx);
            let at = self.viewport().to_plane(pixel);
            if is_down {
                self.press(button, at, cx)
            } else {
                self.release(at, cx)
            }
            self.settle_floating(cx);
        }
        self.drag_to(pixel, cx);
        if cx.input.has_lost_focus && !matches!(self.gesture, Gesture::Outline(_)) {
            self.gesture = Gesture::None;
        }
        self.cursor =
            (is_over || self.gesture != Gesture::None).then(|| self.viewport().to_plane(pixel));
    }

    /// Zooms, keeping the point under `pixel` where it is.
    pub(super) fn zoom_by(&mut self, factor: f64, pixel: Vector) {
        let held = self.viewport().to_plane(pixel);
        self.zoom = self
            .zoom
            .map(|zoom| (zoom * factor).clamp(self.scale_to_fit().min(8.0), 240.0));
        self.hold_under(held, pixel);
    }

    fn hold_under(&mut self, held: Point, pixel: Vector) {
        let offset = (pixel - self.room.centre().coords) / self.viewport().scale;
        self.centre = Some(held - vector(offset.x, -offset.y));
    }

    fn press(&mut self, button: MouseButton, at: Point, cx: &mut Context) {
        let tile = if button == MouseButton::Right {
            Tile::Empty
        } else {
            self.tile
        };
        self.gesture = match (
            self.tool,
            std::mem::replace(&mut self.gesture, Gesture::None),
        ) {
            (_, Gesture::Outline(corners)) => return self.add_corner(corners, at, button, cx),
            _ if button == MouseButton::Middle || cx.input.is_held(Key::Space) => Gesture::Pan(at),
            (Tool::Brush | Tool::Erase, _) => {
                let tile = if self.tool == Tool::Erase {
                    Tile::Empty
                } else {
                    tile
                };
                self.edit([Edit::Paint(vec![(cell_at(at), tile)])], cx);
                Gesture::Stroke(tile, at)
            }
            (Tool::Rectangle, _) => Gesture::Rectangle(Some(tile), cell_at(at)),
            _ if button == MouseButton::Right => Gesture::Pan(at),
            (Tool::Select, _) => self.grab(at, cx),
            (Tool::Place(Kind::Polygon | Kind::Hazard | Kind::OneWay | Kind::Line), _) => {
                Gesture::Outline(vec![Self::snapped(at, cx)])
            }
            (Tool::Place(kind), _) => return self.place(kind, vec![Self::snapped(at, cx)], cx),
        };
    }

    fn add_corner(
        &mut self,
        mut corners: Vec<Point>,
        at: Point,
        button: MouseButton,
        cx: &mut Context,
    ) {
        let corner = Self::snapped(at, cx);
        let closes = button != MouseButton::Left
            || corners.contains(&corner)
            || (corners[0] - at).norm() < self.grab_radius();
        if !closes {
            corners.push(corner);
        }
        self.gesture = Gesture::Outline(corners);
        if closes {
            self.close_outline(cx);
        }
    }

    /// Returns whether there was an outline to close.
    pub(super) fn close_outline(&mut self, cx: &mut Context) -> bool {
        let Gesture::Outline(corners) = self.gesture.clone() else {
            return false;
        };
        self.gesture = Gesture::None;
        if let Tool::Place(kind) = self.tool
            && corners.len() >= kind.fewest_points()
        {
            self.place(kind, corners, cx);
        }
        true
    }

    fn place(&mut self, kind: Kind, points: Vec<Point>, cx: &mut Context) {
        let piece = match kind {
            Kind::Platform | Kind::Eraser => {
                Piece::new(kind, vec![points[0], points[0] + vector(5.0, 0.0)])
            }
            Kind::Field | Kind::Secret | Kind::Unwritten => {
                Piece::new(kind, vec![points[0], points[0] + vector(3.0, 6.0)])
            }
            _ => Piece::new(kind, points),
        };
        if self.edit([Edit::Add(piece)], cx) {
            self.is_note_new = kind == Kind::Note;
            let index = self
                .blueprint()
                .pieces
                .iter()
                .rposition(|piece| piece.kind == kind);
            self.selection = index.map_or(Selection::None, |index| Selection::Piece(index, None));
            self.tool = Tool::Select;
        }
    }

    /// Selects what is at `at`: a point, the middle of a side to split, a region or a whole piece.
    fn grab(&mut self, at: Point, cx: &mut Context) -> Gesture {
        let (blueprint, radius) = (&self.document.content().blueprint, self.grab_radius());
        let is_near = |handle: Point| (handle - at).norm() < radius;
        let drag = |piece: Option<Piece>| Gesture::Drag {
            from: at,
            by: Vector::zeros(),
            piece,
        };
        let selected = if let Selection::Piece(index, _) = self.selection {
            Some(index)
        } else {
            None
        };
        if matches!(self.selection, Selection::Region(region) if region.bounds().contains(at)) {
            return drag(None);
        }
        for index in selected.into_iter().chain(0..blueprint.pieces.len()) {
            let mut piece = blueprint.pieces[index].clone();
            let mut point = piece.points.iter().position(|point| is_near(*point));
            let split = legs(&piece)
                .map(|[a, b]| a.lerp(&b, 0.5))
                .enumerate()
                .find(|(_, middle)| is_near(*middle));
            if let (None, Some((leg, middle)), true) = (point, split, selected == Some(index)) {
                piece.points.insert(leg + 1, middle);
                point = Some(leg + 1);
                if !self.edit([Edit::Reshape(index, piece.points.clone())], cx) {
                    return Gesture::None;
                }
                self.selection = Selection::Piece(index, point);
                return drag(Some(piece));
            }
            if point.is_some() {
                self.selection = Selection::Piece(index, point);
                return drag(Some(piece));
            }
        }
        let index = piece_at(blueprint, at, radius);
        self.selection = index.map_or(Selection::None, |index| Selection::Piece(index, None));
        index.map_or(Gesture::Rectangle(None, cell_at(at)), |index| {
            drag(Some(blueprint.pieces[index].clone()))
        })
    }

    fn drag_to(&mut self, pixel: Vector, cx: &mut Context) {
        let at = self.viewport().to_plane(pixel);
        match self.gesture.clone() {
            Gesture::Pan(held) => self.hold_under(held, pixel),
            Gesture::Stroke(tile, last) if cell_at(last) != cell_at(at) => {
                // A quick stroke leaves no gaps, and a diagonal one is one cell thick.
                let (from, to) = (middle_of(cell_at(last)), middle_of(cell_at(at)));
                let steps = (to - from).amax();
                let cells = (1..=steps as usize)
                    .map(|step| (cell_at(from.lerp(&to, step as f64 / steps)), tile));
                self.edit([Edit::Paint(cells.collect())], cx);
                self.gesture = Gesture::Stroke(tile, at);
            }
            Gesture::Drag { from, by, piece } => {
                let moved = match (&piece, self.selection) {
                    _ if by == Vector::zeros() && (at - from).norm() < self.grab_radius() / 2.0 => {
                        return;
                    }
                    (Some(piece), Selection::Piece(_, Some(point))) => {
                        Self::snapped(piece.points[point] + (at - from), cx) - piece.points[point]
                    }
                    (Some(_), _) => Self::snapped((at - from).into(), cx).coords,
                    (None, _) => (at - from).map(f64::round),
                };
                if moved != by {
                    self.move_selection(piece.as_ref(), by, moved, cx);
                    self.gesture = Gesture::Drag {
                        from,
                        by: moved,
                        piece,
                    };
                }
            }
            _ => {}
        }
    }

    fn move_selection(
        &mut self,
        piece: Option<&Piece>,
        so_far: Vector,
        by: Vector,
        cx: &mut Context,
    ) {
        match (self.selection, piece) {
            (Selection::Piece(index, point), Some(piece)) => {
                let mut points = piece.moved(by).points;
                if let Some(only) = point {
                    let moved = points[only];
                    points.clone_from(&piece.points);
                    points[only] = moved;
                }
                self.edit([Edit::Reshape(index, points)], cx);
            }
            (Selection::Region(region), _) => {
                self.move_region(region, cell_at((by - so_far).into()), cx)
            }
            _ => {}
        }
    }

    fn release(&mut self, at: Point, cx: &mut Context) {
        match std::mem::replace(&mut self.gesture, Gesture::None) {
            outline @ Gesture::Outline(_) => self.gesture = outline,
            Gesture::Rectangle(Some(tile), from) => {
                _ = self.edit(
                    [Region::between(from, cell_at(at)).filled(self.blueprint(), tile)],
                    cx,
                )
            }
            Gesture::Rectangle(None, from)
                if from != cell_at(at) || self.blueprint().tiles.get(from) != Tile::Empty =>
            {
                self.selection = Selection::Region(Region::between(from, cell_at(at)));
            }
            _ => {}
        }
    }
}

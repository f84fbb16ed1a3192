//! Selecting and dragging: a piece, one of its points or handles, a star or a flag, or a box of
//! tiles.

use super::{Handle, Pointer, Tool, handles_of};
use crate::editor::draft::{Edit, Region};
use crate::editor::hit_test::{object_at, piece_at};
use crate::editor::selection::{Selection, draw_frame};
use crate::editor::workspace::Workspace;
use crate::geometry::Point;
use crate::level::piece::Piece;
use crate::level::tiles::{Cell, Tile, cell_at};
use crate::sketch::Canvas;
use crate::sketch::colour::{WHITE, YELLOW};
use crate::ui::paint::Painter;

/// Of a very intricate level, only so many points are marked.
const MOST_DOTS: usize = 2000;

#[derive(Default)]
pub struct Select {
    drag: Option<Drag>,
}

struct Drag {
    target: Target,
    from: Point,
    /// False until the mouse has left a small dead zone, so that a shaky click moves nothing.
    has_moved: bool,
    /// The selected piece as it was at the press.
    piece: Option<Piece>,
    /// How far a region has been moved so far.
    cells_moved: Cell,
}

/// What a press takes hold of. A piece is named by its index.
#[derive(Clone, Copy)]
enum Target {
    Handle(usize, &'static Handle),
    Point(usize, usize),
    /// The middle of the segment that follows this point, which becomes a point itself.
    Middle(usize, usize),
    Piece(usize),
    Region(Region),
    /// Nothing, so the drag draws a box.
    Paper,
}

/// Where several things are under the pointer, the selection wins, and then the smallest.
fn target_at(pointer: &Pointer, work: &Workspace) -> Target {
    let blueprint = work.blueprint();
    if let Some(target) = target_in_selection(pointer, work) {
        return target;
    }
    if let Some(cell) = object_at(blueprint, pointer.at) {
        return Target::Region(Region::of_tile(cell));
    }
    for (index, piece) in blueprint.pieces.iter().enumerate() {
        if let Some(point) = point_at(pointer, piece) {
            return Target::Point(index, point);
        }
    }
    piece_at(blueprint, pointer.at, pointer.pick_radius).map_or(Target::Paper, Target::Piece)
}

fn target_in_selection(pointer: &Pointer, work: &Workspace) -> Option<Target> {
    let index = match work.selection() {
        Selection::Region(region) if region.bounds().contains(pointer.at) => {
            return Some(Target::Region(region));
        }
        Selection::Piece(index, _) => index,
        _ => return None,
    };
    let piece = &work.blueprint().pieces[index];
    for handle in handles_of(piece.kind) {
        if pointer.is_near(handle.position(piece)) {
            return Some(Target::Handle(index, handle));
        }
    }
    if let Some(point) = point_at(pointer, piece) {
        return Some(Target::Point(index, point));
    }
    let segment = piece
        .segments()
        .position(|[from, to]| pointer.is_near(from.lerp(&to, 0.5)))?;
    Some(Target::Middle(index, segment))
}

fn point_at(pointer: &Pointer, piece: &Piece) -> Option<usize> {
    piece.points.iter().position(|at| pointer.is_near(*at))
}

/// Adds a point halfway along that segment, and returns it as the thing to drag.
fn split(index: usize, segment: usize, work: &mut Workspace) -> Target {
    let mut points = work.blueprint().pieces[index].points.clone();
    let middle = points[segment].lerp(&points[(segment + 1) % points.len()], 0.5);
    points.insert(segment + 1, middle);
    if work.edit([Edit::Reshape(index, points)]) {
        Target::Point(index, segment + 1)
    } else {
        Target::Piece(index)
    }
}

impl Tool for Select {
    fn press(&mut self, pointer: &Pointer, work: &mut Workspace) {
        let target = match target_at(pointer, work) {
            Target::Middle(index, segment) => split(index, segment, work),
            target => target,
        };
        work.select(match target {
            Target::Point(index, point) => Selection::Piece(index, Some(point)),
            Target::Handle(index, _) | Target::Middle(index, _) | Target::Piece(index) => {
                Selection::Piece(index, None)
            }
            Target::Region(region) => Selection::Region(region),
            Target::Paper => Selection::None,
        });
        let piece = match work.selection() {
            Selection::Piece(index, _) => Some(work.blueprint().pieces[index].clone()),
            _ => None,
        };
        self.drag = Some(Drag {
            target,
            from: pointer.at,
            has_moved: false,
            piece,
            cells_moved: (0, 0),
        });
    }

    fn drag(&mut self, pointer: &Pointer, work: &mut Workspace) {
        let Some(drag) = &mut self.drag else { return };
        let moved = pointer.at - drag.from;
        drag.has_moved |= moved.norm() > pointer.pick_radius / 2.0;
        if !drag.has_moved {
            return;
        }
        if let Target::Region(_) = drag.target {
            let (x, y) = cell_at(moved.map(f64::round).into());
            let (last_x, last_y) = drag.cells_moved;
            drag.cells_moved = (x, y);
            if (x, y) != (last_x, last_y) {
                work.move_region((x - last_x, y - last_y));
            }
        }
        let (Some(before), Selection::Piece(index, _)) = (&drag.piece, work.selection()) else {
            return;
        };
        let wanted = match drag.target {
            Target::Handle(_, handle) => handle.dragged(before, pointer),
            Target::Point(_, point) => {
                before.with_point_moved(point, pointer.snap(before.points[point] + moved))
            }
            _ => before.moved(pointer.snap(moved.into()).coords),
        };
        let present = &work.blueprint().pieces[index];
        // The file may have been reloaded under the drag.
        if *present != wanted
            && present.kind == wanted.kind
            && present.points.len() == wanted.points.len()
        {
            work.edit(present.edits_to(index, wanted));
        }
    }

    fn release(&mut self, pointer: &Pointer, work: &mut Workspace) {
        if let Some(drag) = self.drag.take()
            && matches!(drag.target, Target::Paper)
        {
            let corner = cell_at(drag.from);
            // A click on an empty cell selects nothing.
            if corner != pointer.cell() || work.blueprint().tiles.get(corner) != Tile::Empty {
                work.select(Selection::Region(Region::between(corner, pointer.cell())));
            }
        }
    }

    fn preview(&self, painter: &mut Painter, pointer: &Pointer, work: &Workspace) {
        let pieces = &work.blueprint().pieces;
        if let Some(drag) = &self.drag {
            if matches!(drag.target, Target::Paper) {
                let region = Region::between(cell_at(drag.from), pointer.cell());
                draw_frame(painter, region.bounds(), YELLOW);
            }
            return;
        }
        let view = painter.view();
        let points = pieces.iter().flat_map(|piece| &piece.points);
        for at in points.filter(|at| view.contains(**at)).take(MOST_DOTS) {
            painter.dot(*at, pointer.pick_radius * 0.25, painter.inks().compare);
        }
        let hovered = match target_at(pointer, work) {
            Target::Piece(index) => pieces[index].bounds().padded(0.1),
            Target::Region(region) => region.bounds(),
            _ => return,
        };
        draw_frame(painter, hovered, WHITE.faded(0.0));
    }

    fn is_busy(&self) -> bool {
        self.drag.is_some()
    }
}

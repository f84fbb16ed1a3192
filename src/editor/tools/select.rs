//! Selecting and dragging: a piece, one of its points or handles, a star or a flag, or a box of tiles.

use super::{Handle, Pointer, Tool, handles_of};
use crate::editor::draft::{Edit, Region};
use crate::editor::selection::{Selection, draw_frame, legs, piece_at, thing_at};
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
    /// A click that only trembles moves nothing.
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
    /// The middle of the leg that follows this point, which becomes a point itself.
    Middle(usize, usize),
    Piece(usize),
    Region(Region),
    /// Nothing, so the drag draws a box.
    Paper,
}

/// The selection comes first, and then the smaller things before the larger.
fn target_at(pointer: &Pointer, work: &Workspace) -> Target {
    let blueprint = work.blueprint();
    let point_of = |index: usize| {
        let point = blueprint.pieces[index]
            .points
            .iter()
            .position(|at| pointer.is_near(*at));
        Some(Target::Point(index, point?))
    };
    let selected = match work.selection() {
        Selection::None => None,
        Selection::Region(region) => region
            .bounds()
            .contains(pointer.at)
            .then_some(Target::Region(region)),
        Selection::Piece(index, _) => {
            let piece = &blueprint.pieces[index];
            let handle = handles_of(piece.kind)
                .iter()
                .find(|handle| pointer.is_near(handle.position(piece)));
            let leg = legs(piece).position(|[from, to]| pointer.is_near(from.lerp(&to, 0.5)));
            handle
                .map(|handle| Target::Handle(index, handle))
                .or(point_of(index))
                .or(leg.map(|leg| Target::Middle(index, leg)))
        }
    };
    selected
        .or_else(|| {
            thing_at(blueprint, pointer.at).map(|cell| Target::Region(Region::of_tile(cell)))
        })
        .or_else(|| (0..blueprint.pieces.len()).find_map(point_of))
        .or_else(|| piece_at(blueprint, pointer.at, pointer.reach).map(Target::Piece))
        .unwrap_or(Target::Paper)
}

/// Adds a point halfway along that leg, and gives it as the thing to drag.
fn split(index: usize, leg: usize, work: &mut Workspace) -> Target {
    let mut points = work.blueprint().pieces[index].points.clone();
    let middle = points[leg].lerp(&points[(leg + 1) % points.len()], 0.5);
    points.insert(leg + 1, middle);
    match work.edit([Edit::Reshape(index, points)]) {
        true => Target::Point(index, leg + 1),
        false => Target::Piece(index),
    }
}

impl Tool for Select {
    fn press(&mut self, pointer: &Pointer, work: &mut Workspace) {
        let target = match target_at(pointer, work) {
            Target::Middle(index, leg) => split(index, leg, work),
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
        drag.has_moved |= moved.norm() > pointer.reach / 2.0;
        if !drag.has_moved {
            return;
        }
        if let Target::Region(_) = drag.target {
            let (x, y) = cell_at(moved.map(f64::round).into());
            let (last_x, last_y) = std::mem::replace(&mut drag.cells_moved, (x, y));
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
            work.edit(present.changed_to(index, wanted));
        }
    }

    fn release(&mut self, pointer: &Pointer, work: &mut Workspace) {
        if let Some(Drag {
            target: Target::Paper,
            from,
            ..
        }) = self.drag.take()
        {
            let corner = cell_at(from);
            if corner != pointer.cell() || work.blueprint().tiles.get(corner) != Tile::Empty {
                work.select(Selection::Region(Region::between(corner, pointer.cell())));
            }
        }
    }

    fn preview(&self, painter: &mut Painter, pointer: &Pointer, work: &Workspace) {
        let pieces = &work.blueprint().pieces;
        if let Some(drag) = &self.drag {
            if matches!(drag.target, Target::Paper) {
                draw_frame(
                    painter,
                    Region::between(cell_at(drag.from), pointer.cell()).bounds(),
                    YELLOW,
                );
            }
            return;
        }
        let view = painter.view();
        let points = pieces.iter().flat_map(|piece| &piece.points);
        for at in points.filter(|at| view.contains(**at)).take(MOST_DOTS) {
            painter.dot(*at, pointer.reach * 0.25, painter.inks().compare);
        }
        match target_at(pointer, work) {
            Target::Piece(index) => draw_frame(
                painter,
                pieces[index].bounds().padded(0.1),
                WHITE.faded(0.0),
            ),
            Target::Region(region) => draw_frame(painter, region.bounds(), WHITE.faded(0.0)),
            _ => {}
        }
    }

    fn is_busy(&self) -> bool {
        self.drag.is_some()
    }
}

//! What the editor draws over the page, and a player never sees.

use super::draft::Region;
use super::palette::draw_editor_only_tile;
use super::preview::Preview;
use super::selection::draw_dashed_box;
use super::workspace::Workspace;
use crate::geometry::{Point, point};
use crate::level::piece::{Kind, Piece};
use crate::level::tiles::{Tile, Tiles, cell_at, foot_of};
use crate::sim::Buttons;
use crate::sketch::{Canvas, LEAST_DETAILED_SCALE, marks};
use crate::ui::arcs::running_arc;
use crate::ui::paint::Painter;

/// The most cells that are sketched in while the level is being rebuilt.
const MOST_UNBUILT_CELLS: usize = 3000;

/// The map's top edge, and the tiles and pieces that the page does not show.
pub fn draw_guides(painter: &mut Painter, work: &Workspace, preview: &Preview) {
    let blueprint = work.blueprint();
    if !preview.is_current(&work.document) {
        draw_unbuilt_tiles(painter, &blueprint.tiles, &preview.level().blueprint.tiles);
    }
    let map = blueprint.tiles.bounds();
    let top_edge = [point(0.0, map.max.y), map.max];
    painter.dashed(top_edge, 0.4, painter.inks().pencil.faded(0.6).pen(0.05));
    for piece in &blueprint.pieces {
        if matches!(piece.kind, Kind::Demo | Kind::Secret | Kind::Unwritten) {
            draw_placeholder(painter, piece);
        }
    }
    if painter.scale() >= LEAST_DETAILED_SCALE {
        for run in blueprint.tiles.runs(&painter.view()) {
            draw_editor_only_tile(painter, run.tile, foot_of(run.first));
        }
    }
}

/// Plain blocks for the cells painted since the level was last `built`, so that a stroke shows at
/// once.
fn draw_unbuilt_tiles(painter: &mut Painter, tiles: &Tiles, built: &Tiles) {
    let inks = painter.inks();
    let (left, bottom) = cell_at(painter.view().min);
    let (right, top) = cell_at(painter.view().max);
    let cells = (bottom.max(0)..=top.min(tiles.height))
        .flat_map(|y| (left.max(0)..=right.min(tiles.width)).map(move |x| (x, y)));
    let changed = cells.filter(|&cell| tiles.get(cell) != built.get(cell));
    for cell in changed.take(MOST_UNBUILT_CELLS) {
        let colour = match tiles.get(cell) {
            Tile::Empty => inks.paper,
            _ => inks.ground,
        };
        painter.fill_box(Region::of_tile(cell).bounds(), colour);
    }
}

/// A labelled box, for a piece that would otherwise show only in play.
fn draw_placeholder(painter: &mut Painter, piece: &Piece) {
    let area = piece.bounds();
    if !area.overlaps(&painter.view()) {
        return;
    }
    let colour = painter.inks().compare;
    draw_dashed_box(painter, area, 0.15, colour.pen(0.04));
    let above = point(area.min.x, area.max.y + 0.15);
    painter.text(piece.kind.name(), above, colour.letters(0.45));
}

/// A running jump each way from the cursor.
pub fn draw_arcs(painter: &mut Painter, preview: &Preview, cursor: Point) {
    let feet = preview.standing_place(cursor);
    let colour = painter.inks().line.faded(0.6);
    for steering in [Buttons::LEFT, Buttons::RIGHT] {
        let arc = running_arc(&preview.rules(), feet, steering);
        marks::dots(painter, arc.unwrap_or_default(), 0.055, colour);
    }
}

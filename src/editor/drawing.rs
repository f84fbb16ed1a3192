//! The page as the editor shows it: the level, what the search knows, and the handles.

use super::Editor;
use super::selection::{Selection, legs};
use super::tools::{Gesture, Tool};
use crate::collision::centre_of;
use crate::editor::draft::Region;
use crate::geometry::{Bounds, Point, point, sides, vector};
use crate::level::piece::{Kind, Piece};
use crate::level::tiles::{Cell, Tile, cell_at, foot_of, middle_of};
use crate::sim::Buttons;
use crate::sketch::colour::{SCARF, WHITE, YELLOW};
use crate::sketch::hero::{Costume, draw_hero};
use crate::sketch::page::Snapshot;
use crate::sketch::pose::Figure;
use crate::sketch::{Canvas, DETAIL, marks};
use crate::ui::arcs::running_arc;
use crate::ui::paint::Painter;
use crate::ui::screen::Context;

/// The most cells that are sketched in while the level is being rebuilt.
const MOST_UNBUILT_CELLS: usize = 3000;

fn box_of(cell: Cell) -> Bounds {
    Region::between(cell, cell).bounds()
}

impl Editor {
    pub(super) fn draw_page(&self, painter: &mut Painter, cx: &Context) {
        let inks = painter.inks();
        let (preview, tiles) = (&self.preview, &self.blueprint().tiles);
        preview.level_page.draw(
            painter,
            self.viewport(),
            &Snapshot::still(&preview.start, &preview.profile),
            &[],
            cx,
        );
        if let Some((crowd, seconds)) = preview.search.crowd().zip(self.crowd_seconds) {
            crowd.draw(painter, seconds);
        } else if self.shows_reach && !preview.has_errors() {
            preview.search.draw(painter);
        }
        if !preview.is_current(&self.document.history) {
            self.draw_unbuilt_tiles(painter);
        }
        self.draw_margins(painter);
        self.draw_unseen_pieces(painter);
        let (view, is_close) = (painter.view(), painter.scale() >= DETAIL);
        for run in tiles.runs(&view).take_while(|_| is_close) {
            match run.tile {
                Tile::Marker(digit) => painter.text(
                    &digit.to_string(),
                    foot_of(run.first) + vector(0.0, 0.2),
                    inks.compare.letters(0.7).centred(),
                ),
                Tile::Start => draw_hero(
                    painter,
                    &Figure::standing(foot_of(run.first), 1.0),
                    Costume::of(&preview.rules(), None, inks),
                ),
                _ => {}
            }
        }
        marks::dots(
            painter,
            self.trail.borrow().iter().copied().map(centre_of),
            0.06,
            SCARF.faded(0.8),
        );
        self.draw_selection(painter);
        if let Some(cursor) = self.cursor {
            self.draw_cursor(painter, cursor, cx);
        }
    }

    /// What has been painted since the level was last built.
    fn draw_unbuilt_tiles(&self, painter: &mut Painter) {
        let inks = painter.inks();
        let tiles = &self.blueprint().tiles;
        let built = &self.preview.level_page.level.blueprint.tiles;
        let (left, bottom) = cell_at(painter.view().min);
        let (right, top) = cell_at(painter.view().max);
        let cells = (bottom.max(0)..=top.min(tiles.height))
            .flat_map(|y| (left.max(0)..=right.min(tiles.width)).map(move |x| (x, y)));
        for cell in cells
            .filter(|&cell| tiles.get(cell) != built.get(cell))
            .take(MOST_UNBUILT_CELLS)
        {
            painter.wash(
                box_of(cell),
                if tiles.get(cell) == Tile::Empty {
                    inks.paper
                } else {
                    inks.ground
                },
            );
        }
    }

    /// Those that show only in play.
    fn draw_unseen_pieces(&self, painter: &mut Painter) {
        let colour = painter.inks().compare;
        for piece in &self.blueprint().pieces {
            let area = piece.bounds();
            if matches!(piece.kind, Kind::Demo | Kind::Secret | Kind::Unwritten)
                && area.overlaps(&painter.view())
            {
                sides(&area.corners())
                    .for_each(|side| painter.dashed(side, 0.15, colour.pen(0.04)));
                painter.text(
                    piece.kind.name(),
                    point(area.min.x, area.max.y + 0.15),
                    colour.letters(0.45),
                );
            }
        }
    }

    /// Greys the sky over the map, which cannot be painted on.
    fn draw_margins(&self, painter: &mut Painter) {
        let inks = painter.inks();
        let (view, map) = (painter.view(), self.blueprint().tiles.bounds());
        let sky = Bounds::between(
            point(0.0, map.max.y),
            point(map.max.x, view.max.y.max(map.max.y)),
        );
        painter.wash(sky, inks.pencil.faded(0.16));
    }

    fn draw_frame(&self, painter: &mut Painter, area: Bounds) {
        let inks = painter.inks();
        painter.wash(area, YELLOW.faded(0.2));
        let dash = self.grab_radius() * 0.7;
        sides(&area.corners())
            .for_each(|side| painter.dashed(side, dash, inks.line.pen(dash * 0.25)));
    }

    fn draw_selection(&self, painter: &mut Painter) {
        let inks = painter.inks();
        let (pieces, view) = (&self.blueprint().pieces, painter.view());
        if self.tool == Tool::Select {
            let handles = pieces
                .iter()
                .flat_map(|piece| &piece.points)
                .filter(|at| view.contains(**at));
            handles
                .take(2000)
                .for_each(|at| painter.dot(*at, self.grab_radius() * 0.35, inks.compare));
        }
        match self.selection {
            Selection::None => {}
            Selection::Region(region) => self.draw_frame(painter, region.bounds()),
            Selection::Piece(index, point) => self.draw_handles(painter, &pieces[index], point),
        }
    }

    fn draw_handles(&self, painter: &mut Painter, piece: &Piece, chosen: Option<usize>) {
        let inks = painter.inks();
        let radius = self.grab_radius() * 0.6;
        if !piece.kind.has_many_points() {
            self.draw_frame(painter, piece.bounds().padded(0.1));
        }
        for [from, to] in legs(piece) {
            painter.line(&[from, to], inks.compare.pen(radius * 0.35));
            painter.bead(
                from.lerp(&to, 0.5),
                radius * 0.55,
                WHITE,
                inks.compare.pen(radius * 0.2),
            );
        }
        for (index, at) in piece.points.iter().enumerate() {
            painter.bead(
                *at,
                radius,
                if chosen == Some(index) { YELLOW } else { WHITE },
                inks.compare.pen(radius * 0.35),
            );
        }
    }

    fn draw_cursor(&self, painter: &mut Painter, cursor: Point, cx: &Context) {
        let inks = painter.inks();
        let radius = self.grab_radius() * 0.5;
        match (&self.gesture, self.tool) {
            (Gesture::Rectangle(_, from), _) => {
                self.draw_frame(painter, Region::between(*from, cell_at(cursor)).bounds())
            }
            (Gesture::Outline(corners), _) => {
                painter.line(
                    &[corners, &[Self::snapped(cursor, cx)][..]].concat(),
                    inks.compare.pen(radius * 0.4),
                );
                corners.iter().for_each(|at| {
                    painter.bead(*at, radius, WHITE, inks.compare.pen(radius * 0.35))
                });
            }
            (_, Tool::Place(_)) => painter.bead(
                Self::snapped(cursor, cx),
                radius,
                YELLOW,
                inks.compare.pen(radius * 0.35),
            ),
            (_, Tool::Select) => {}
            _ => {
                self.draw_frame(painter, box_of(cell_at(cursor)));
                let glyph = if self.tool == Tool::Erase {
                    '×'
                } else {
                    self.tile.glyph()
                };
                painter.text(
                    &glyph.to_string(),
                    middle_of(cell_at(cursor)) - vector(0.0, 0.24),
                    inks.pencil.letters(0.7).centred(),
                );
            }
        }
        if self.shows_arc && matches!(self.gesture, Gesture::None | Gesture::Stroke(..)) {
            let feet = self.preview.standing_place(cursor);
            for steering in [Buttons::LEFT, Buttons::RIGHT] {
                marks::dots(
                    painter,
                    running_arc(&self.preview.rules(), feet, steering).unwrap_or_default(),
                    0.055,
                    inks.line.faded(0.6),
                );
            }
        }
    }
}

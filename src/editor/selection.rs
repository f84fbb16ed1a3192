//! What is selected, and what can be done with it.

use super::{Command, Editor, Tool};
use crate::editor::draft::{Clipping, Draft, Edit, Region};
use crate::editor::files::moved_jump;
use crate::file::{Source, resolve};
use crate::geometry::{Bounds, Point, distance_to_segment, encloses, sides, vector};
use crate::level::blueprint::Blueprint;
use crate::level::jump_path;
use crate::level::machines::{Eraser, Machine, platform};
use crate::level::piece::{Kind, Piece, Placing};
use crate::level::tiles::cell_at;
use crate::profile::Profile;
use crate::ui::document::Content;
use crate::ui::screen::Context;

const NO_SELECTION: &str = "Select something first, with the Select tool (V).";

#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    None,
    /// A piece, and perhaps one of its points.
    Piece(usize, Option<usize>),
    Region(Region),
}

impl Kind {
    /// Whether points can be added to it and taken away.
    pub fn has_many_points(self) -> bool {
        matches!(self.placing(), Placing::List(..))
    }

    pub fn fewest_points(self) -> usize {
        match self.placing() {
            Placing::Points(keys) => keys.len(),
            Placing::List(_, fewest) => fewest,
        }
    }
}

/// The lines between a piece's points. A polygon's come back to the first.
pub fn legs(piece: &Piece) -> impl Iterator<Item = [Point; 2]> + '_ {
    let count = piece.points.len() - usize::from(!piece.kind.is_closed());
    sides(&piece.points).take(if piece.kind.has_many_points() {
        count
    } else {
        0
    })
}

/// The piece under `at`, the smallest first. `slack` is how far off a click may be.
pub fn piece_at(blueprint: &Blueprint, at: Point, slack: f64) -> Option<usize> {
    let is_under = |piece: &Piece| match piece.kind {
        _ if legs(piece).any(|leg| distance_to_segment(leg, at) < slack) => true,
        Kind::Polygon | Kind::Hazard => encloses(&piece.outline(), at),
        Kind::OneWay | Kind::Line => false,
        Kind::Platform => {
            let half = vector(piece.number(&platform::WIDTH) / 2.0, platform::THICKNESS);
            piece
                .points
                .iter()
                .any(|top| Bounds::around(*top, half).contains(at))
        }
        Kind::Eraser => Eraser::new(piece).block(piece.points[0]).contains(at),
        _ => piece.bounds().padded(slack).contains(at),
    };
    let area = |piece: &Piece| piece.bounds().size().product();
    let under = blueprint
        .pieces
        .iter()
        .enumerate()
        .filter(|(_, piece)| is_under(piece));
    under
        .min_by(|a, b| area(a.1).total_cmp(&area(b.1)))
        .map(|(index, _)| index)
}

impl Editor {
    /// Lets go of what an undo or a reload has taken away.
    pub(super) fn keep_selection_valid(&mut self, cx: &mut Context) {
        if let Selection::Piece(index, point) = self.selection {
            let points = self
                .blueprint()
                .pieces
                .get(index)
                .map_or(0, |piece| piece.points.len());
            if point.unwrap_or(0) >= points {
                self.selection = Selection::None;
            }
        }
        self.settle_floating(cx);
    }

    pub(super) fn use_selection(&mut self, command: Command, cx: &mut Context) {
        self.settle_floating(cx);
        if matches!(command, Command::Copy | Command::Cut) {
            let mut clipping = match (self.selection, &self.floating) {
                (Selection::None, _) => return cx.toast(NO_SELECTION),
                (_, Some(floating)) => floating.clipping.clone(),
                (Selection::Piece(index, _), _) => {
                    Clipping::of_piece(&self.blueprint().pieces[index])
                }
                (Selection::Region(region), _) => region.copy(self.blueprint()),
            };
            // Another level may lie in another folder.
            for jump in clipping
                .jumps()
                .filter(|jump| Profile::preset(jump).is_none())
            {
                *jump = resolve(&jump_path(self.document.path(), jump))
                    .display()
                    .to_string();
            }
            (self.copied, self.clipping) = (Some(clipping.to_toml()), Some(clipping));
        }
        match command {
            Command::SelectAll => {
                let tiles = &self.blueprint().tiles;
                let all = Region::between((0, 0), (tiles.width - 1, tiles.height - 1));
                (self.selection, self.tool) = (Selection::Region(all), Tool::Select);
            }
            Command::Paste => {
                let pasted = cx
                    .input
                    .pasted
                    .as_ref()
                    .and_then(|it| Draft::read(Source::new("", it)).ok());
                let pasted = pasted.map(|draft| Clipping::of_level(&draft.blueprint));
                let Some(mut clipping) = pasted.or(self.clipping.clone()) else {
                    return;
                };
                let path = self.document.path();
                for jump in clipping.jumps().filter(|jump| Profile::load(jump).is_ok()) {
                    *jump = moved_jump(jump, path, path).unwrap_or(jump.clone());
                }
                self.paste(
                    clipping,
                    cell_at(self.cursor.or(self.centre).unwrap_or_default()),
                    cx,
                );
                self.tool = Tool::Select;
            }
            Command::Cut | Command::Delete => self.delete(command == Command::Delete, cx),
            Command::Flip(flip) => match self.selection {
                Selection::Region(region) => self.flip_region(region, flip, cx),
                Selection::Piece(index, _) => {
                    let piece = &self.blueprint().pieces[index];
                    self.edit(piece.changed_to(index, flip.piece_in_place(piece)), cx);
                }
                Selection::None => cx.toast(NO_SELECTION),
            },
            _ => {}
        }
    }

    /// With `may_be_point`, a selected point goes alone if its piece can spare it.
    fn delete(&mut self, may_be_point: bool, cx: &mut Context) {
        let draft = self.document.content();
        let pieces = &draft.blueprint.pieces;
        let (edited, selection) = match (self.selection, &self.floating) {
            (Selection::None, _) => return,
            (_, Some(floating)) => (floating.removed(), Selection::None),
            (Selection::Piece(index, Some(point)), _)
                if may_be_point
                    && pieces[index].points.len() > pieces[index].kind.fewest_points() =>
            {
                let mut points = pieces[index].points.clone();
                points.remove(point);
                (
                    draft.edited([Edit::Reshape(index, points)]),
                    Selection::Piece(index, None),
                )
            }
            (Selection::Piece(index, _), _) => {
                (draft.edited([Edit::Remove(index)]), Selection::None)
            }
            (Selection::Region(region), _) => (
                draft.edited(region.cleared(&draft.blueprint)),
                Selection::None,
            ),
        };
        if self.show(edited, cx) {
            (self.selection, self.floating) = (selection, None);
        }
    }
}

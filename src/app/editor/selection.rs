//! What is selected, and what can be done with it.

use super::{Command, Editor, Tool};
use crate::app::shell::Context;
use crate::geometry::{Bounds, Point, distance_to_segment, encloses, sides, vector};
use crate::level::blueprint::Blueprint;
use crate::level::draft::{Clipping, Edit, Region};
use crate::level::machines::platform;
use crate::level::piece::{Kind, Piece};
use crate::level::tiles::cell_at;

#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    None,
    /// A piece, and perhaps one of its points.
    Piece(usize, Option<usize>),
    Region(Region),
}

impl Selection {
    /// Lets go of what an undo or a reload has taken away.
    pub fn keep_valid(&mut self, blueprint: &Blueprint) {
        if let Self::Piece(index, point) = *self
            && blueprint
                .pieces
                .get(index)
                .is_none_or(|piece| point.is_some_and(|point| point >= piece.points.len()))
        {
            *self = Self::None;
        }
    }
}

/// The lines between a piece's points. A polygon's come back to the first.
pub fn legs(piece: &Piece) -> impl Iterator<Item = [Point; 2]> + '_ {
    sides(&piece.points).take(piece.points.len() - usize::from(piece.kind != Kind::Polygon))
}

/// The piece under `at`, the smallest first. `slack` is how far off a click may be.
pub fn piece_at(blueprint: &Blueprint, at: Point, slack: f64) -> Option<usize> {
    let is_under = |piece: &Piece| match piece.kind {
        _ if legs(piece).any(|leg| distance_to_segment(leg, at) < slack) => true,
        Kind::Polygon => encloses(&piece.points, at),
        Kind::Platform => {
            let half = vector(piece.number(&platform::WIDTH) / 2.0, platform::THICKNESS);
            piece.points.iter().any(|top| Bounds::around(*top, half).contains(at))
        }
        _ => piece.bounds().padded(slack).contains(at),
    };
    let area = |piece: &Piece| piece.bounds().size().product();
    let under = blueprint.pieces.iter().enumerate().filter(|(_, piece)| is_under(piece));
    under.min_by(|a, b| area(a.1).total_cmp(&area(b.1))).map(|(index, _)| index)
}

impl Editor {
    pub(super) fn use_selection(&mut self, command: Command, cx: &mut Context) {
        let blueprint = self.draft.blueprint();
        if matches!(command, Command::Copy | Command::Cut) {
            self.clipping = match self.selection {
                Selection::None => {
                    return cx.say("Select something first, with the Select tool (V).");
                }
                Selection::Piece(index, _) => Some(Clipping::of_piece(&blueprint.pieces[index])),
                Selection::Region(region) => Some(region.copy(blueprint)),
            };
        }
        let (edits, selection) = match (command, self.selection) {
            (Command::SelectAll, _) => (
                Vec::new(),
                Selection::Region(Region::between(
                    (0, 0),
                    (blueprint.tiles.width - 1, blueprint.tiles.height - 1),
                )),
            ),
            (Command::Paste, _) => {
                let Some(clipping) = &self.clipping else { return };
                let (edits, region) = clipping
                    .pasted(blueprint, cell_at(self.cursor.or(self.centre).unwrap_or_default()));
                (edits, Selection::Region(region))
            }
            (Command::Copy, _) | (_, Selection::None) => return,
            (Command::Delete, Selection::Piece(index, Some(point)))
                if blueprint.pieces[index].points.len()
                    > blueprint.pieces[index].kind.fewest_points() =>
            {
                let mut points = blueprint.pieces[index].points.clone();
                points.remove(point);
                (vec![Edit::Reshape(index, points)], Selection::Piece(index, None))
            }
            (_, Selection::Piece(index, _)) => (vec![Edit::Remove(index)], Selection::None),
            (_, Selection::Region(region)) => (region.cleared(blueprint), Selection::None),
        };
        if self.edit(edits, cx) {
            (self.selection, self.tool) = (selection, Tool::Select);
        }
    }
}

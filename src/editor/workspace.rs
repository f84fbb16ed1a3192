//! The level being edited and what is selected in it. Every change goes through here.

use super::draft::{Clipping, Draft, Edit, Flip, Region};
use super::floating::Floating;
use super::selection::Selection;
use crate::file::Error;
use crate::geometry::Vector;
use crate::host::COMMAND;
use crate::level::blueprint::Blueprint;
use crate::level::piece::Piece;
use crate::level::tiles::{Cell, corner_of};
use crate::ui::document::Document;
use crate::ui::screen::Context;

pub const NO_SELECTION: &str = "Select something first, with the Select tool (V).";

pub struct Workspace {
    pub document: Document<Draft>,
    selection: Selection,
    /// The selected region, once it has been pasted or dragged and until it is put down.
    floating: Option<Floating>,
    /// How far growing the map has shifted the level, in tiles, until the view has followed.
    pub growth: Vector,
    /// What the author has yet to be told, such as why an edit was refused.
    notice: Option<String>,
}

impl Workspace {
    pub fn new(document: Document<Draft>) -> Self {
        Self {
            document,
            selection: Selection::None,
            floating: None,
            growth: Vector::zeros(),
            notice: None,
        }
    }

    pub fn blueprint(&self) -> &Blueprint {
        &self.document.content().blueprint
    }

    /// A selected piece or point that an undo or a reload has removed counts as no selection.
    pub fn selection(&self) -> Selection {
        let Selection::Piece(index, point) = self.selection else {
            return self.selection;
        };
        match self.blueprint().pieces.get(index) {
            Some(piece) if point.unwrap_or(0) < piece.points.len() => self.selection,
            _ => Selection::None,
        }
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Returns whether a save has just been completed.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        if let Some(notice) = self.notice.take() {
            cx.toast(notice);
        }
        self.document.update(cx)
    }

    /// Makes all of the edits or none. Returns whether they were made.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) -> bool {
        let edits = Vec::from_iter(edits);
        // The inspector calls this on every frame, and `edited` would copy the level.
        if edits.is_empty() {
            return true;
        }
        self.accept(self.document.content().edited(edits))
    }

    /// Puts the edited level in the document, or else shows the error. Returns whether it did the
    /// first.
    fn accept(&mut self, edited: Result<Draft, Error>) -> bool {
        match edited {
            Ok(draft) => {
                self.document.history.set(draft);
                true
            }
            Err(error) => {
                self.notify(error.summary());
                false
            }
        }
    }

    pub fn undo(&mut self) {
        self.document.history.undo();
        self.select(Selection::None);
    }

    pub fn redo(&mut self) {
        self.document.history.redo();
        self.select(Selection::None);
    }

    /// Takes back a drag that is under way, and lets go of the selection.
    pub fn cancel(&mut self) {
        self.document.history.roll_back();
        self.select(Selection::None);
    }

    /// Grows the map until it holds `region`. Returns how far that has moved every cell.
    pub fn grow_to_hold(&mut self, region: Region) -> Cell {
        let tiles = &self.blueprint().tiles;
        let overhangs = [
            -region.min.0,
            -region.min.1,
            region.max.0 + 1 - tiles.width,
            region.max.1 + 1 - tiles.height,
        ];
        let sides @ [left, bottom, ..] = overhangs.map(|overhang| overhang.max(0));
        if sides == [0; 4] || !self.edit([Edit::Resize(sides)]) {
            return (0, 0);
        }
        self.growth += corner_of((left, bottom)).coords;
        (left, bottom)
    }

    /// Adds it, and selects it.
    pub fn add(&mut self, piece: Piece) {
        let kind = piece.kind;
        if !self.edit([Edit::Add(piece)]) {
            return;
        }
        // Pieces are grouped by kind, so the new one is the last of its kind.
        let pieces = &self.blueprint().pieces;
        if let Some(index) = pieces.iter().rposition(|piece| piece.kind == kind) {
            self.select(Selection::Piece(index, None));
        }
    }

    pub fn select(&mut self, selection: Selection) {
        if selection != self.selection {
            self.anchor_floating();
        }
        self.selection = selection;
    }

    pub fn select_all(&mut self) {
        self.select(Selection::Region(Region::whole(&self.blueprint().tiles)));
    }

    /// The floating region. Any other edit since it last moved has fixed it in place.
    fn floating(&self) -> Option<&Floating> {
        let revision = self.document.history.revision();
        self.floating
            .as_ref()
            .filter(|floating| floating.revision == revision)
    }

    /// Fixes the floating region in place.
    fn anchor_floating(&mut self) {
        let lost = self.floating().map_or(0, Floating::tiles_off_the_map);
        if lost > 0 {
            self.notify(format!(
                "Tiles left off the map: {lost}. {COMMAND}+Z takes the move back."
            ));
        }
        self.floating = None;
    }

    /// Changes the selected region, lifting it off the level first unless it floats already.
    fn change_floating(&mut self, change: impl FnOnce(&mut Floating)) {
        let Selection::Region(region) = self.selection else {
            return;
        };
        let mut floating = match self.floating() {
            Some(floating) => floating.clone(),
            None => Floating::lifted(self.document.content(), region),
        };
        change(&mut floating);
        self.float(floating);
    }

    fn float(&mut self, mut floating: Floating) {
        if self.accept(floating.level_with_region()) {
            floating.revision = self.document.history.revision();
            self.selection = Selection::Region(floating.region);
            self.floating = Some(floating);
        }
    }

    pub fn paste(&mut self, clipping: Clipping, corner: Cell) {
        self.anchor_floating();
        self.float(Floating::pasted(self.document.content(), clipping, corner));
    }

    pub fn move_region(&mut self, by: Cell) {
        self.change_floating(|floating| floating.region = floating.region.moved(by));
    }

    pub fn flip_selection(&mut self, flip: Flip) {
        match self.selection() {
            Selection::None => self.notify(NO_SELECTION),
            Selection::Region(_) => self.change_floating(|floating| floating.clipping.flip(flip)),
            Selection::Piece(index, _) => {
                let piece = &self.blueprint().pieces[index];
                self.edit(piece.edits_to(index, flip.piece_in_place(piece)));
            }
        }
    }

    pub fn copy_of_selection(&self) -> Option<Clipping> {
        Some(match (self.selection(), self.floating()) {
            (Selection::None, _) => return None,
            (_, Some(floating)) => floating.clipping.clone(),
            (Selection::Piece(index, _), _) => Clipping::of_piece(&self.blueprint().pieces[index]),
            (Selection::Region(region), _) => region.copy(self.blueprint()),
        })
    }

    pub fn delete_selection(&mut self) {
        let draft = self.document.content();
        let edited = match (self.selection(), self.floating()) {
            (Selection::None, _) => return,
            (_, Some(floating)) => floating.level_without_region(),
            (Selection::Piece(index, _), _) => draft.edited([Edit::Remove(index)]),
            (Selection::Region(region), _) => draft.edited(region.clear_edits(&draft.blueprint)),
        };
        if self.accept(edited) {
            self.floating = None;
            self.selection = Selection::None;
        }
    }

    /// Deletes the selected point if its piece has enough others, and else the whole selection.
    pub fn delete_point_or_selection(&mut self) {
        if let Selection::Piece(index, Some(point)) = self.selection()
            && let piece = &self.blueprint().pieces[index]
            && piece.has_spare_point()
        {
            let mut points = piece.points.clone();
            points.remove(point);
            if self.edit([Edit::Reshape(index, points)]) {
                self.select(Selection::Piece(index, None));
            }
        } else {
            self.delete_selection();
        }
    }
}

//! The level editor.

mod document;
mod drawing;
mod inspector;
mod preview;
mod recovery;
mod selection;
mod shortcuts;
mod toolbox;
mod tools;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use document::Document;
use egui_macroquad::egui;
use preview::Preview;
use selection::Selection;
use tools::{Gesture, Tool};

use super::paint::{Lens, Painter};
use super::panels;
use super::screens::Play;
use super::shell::{Context, Go, Screen};
use super::store::{Folder, Store};
use crate::file::{Error, Source};
use crate::geometry::{Bounds, Point, Vector};
use crate::level::draft::{Clipping, Draft, Edit};
use crate::level::import::is_map;
use crate::level::stage::StageFile;
use crate::level::tiles::Tile;

/// Where the feet went on the last try-out.
pub type Trail = Rc<RefCell<Vec<Point>>>;

/// What a button or a shortcut asks for.
#[derive(Clone, Copy, PartialEq)]
enum Command {
    Save,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    PlayFromCursor,
    PlayFromStart,
    Fit,
    Leave,
}

pub struct Editor {
    draft: Draft,
    document: Document,
    preview: Preview,
    tool: Tool,
    /// What the brush and the rectangle paint.
    tile: Tile,
    gesture: Gesture,
    selection: Selection,
    clipping: Option<Clipping>,
    trail: Trail,
    shows_arc: bool,
    shows_reach: bool,
    /// The point in the middle of the room, and pixels to a tile. Both wait for the first layout.
    centre: Option<Point>,
    zoom: Option<f64>,
    /// The part of the window that the panels leave, in pixels.
    room: Bounds,
    /// Where the mouse is, if that is over the level.
    cursor: Option<Point>,
    /// Whether a panel or a list has the mouse.
    is_mouse_taken: bool,
    /// A note has just been placed, so its text should take the keyboard.
    is_note_new: bool,
    commands: Vec<Command>,
}

impl Editor {
    pub fn new(file: StageFile, draft: Draft, store: &Store) -> Self {
        Self {
            document: Document::new(file.path, &draft, store),
            preview: Preview::new(&draft, file.jump),
            draft,
            tool: Tool::Brush,
            tile: Tile::Solid,
            gesture: Gesture::None,
            selection: Selection::None,
            clipping: None,
            trail: Trail::default(),
            shows_arc: true,
            shows_reach: true,
            centre: None,
            zoom: None,
            room: Bounds::of([Point::origin()]),
            cursor: None,
            is_mouse_taken: false,
            is_note_new: false,
            commands: Vec::new(),
        }
    }

    pub fn on_new_level(store: &Store) -> Self {
        let path = store.fresh_path(Folder::Levels, "my-level", "toml");
        let draft = Draft::open(&path).expect("a path that is not taken opens the starter level");
        Self::new(StageFile::new(&path), draft, store)
    }

    /// Edits a copy, which is saved among the player's own levels.
    pub fn on_copy(mut source: Source, store: &Store) -> Result<Self, Error> {
        let stem = std::path::Path::new(&source.name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let path = store.fresh_path(Folder::Levels, &format!("{stem}-copy"), "toml");
        source.name = path.display().to_string();
        Ok(Self::new(StageFile::new(&path), Draft::new(source)?, store))
    }

    pub fn on_file(file: &StageFile, store: &Store) -> Result<Self, Error> {
        match is_map(&file.path) {
            true => Self::on_copy(file.source(&mut Vec::new())?.0, store),
            false => Ok(Self::new(file.clone(), Draft::open(&file.path)?, store)),
        }
    }

    pub fn looking_at(self, centre: Point) -> Self {
        Self { centre: Some(centre), ..self }
    }

    fn lens(&self) -> Lens {
        Lens::within(self.room, self.centre.unwrap_or_default(), self.zoom.unwrap_or(64.0))
    }

    fn scale_to_fit(&self) -> f64 {
        self.room
            .size()
            .component_div(&self.draft.blueprint().tiles.size().add_scalar(2.0))
            .min()
            .clamp(0.15, self.room.size().y.max(16.0) / 16.0)
    }

    /// A level too large to work on whole opens near its start, or where it was being played.
    fn settle_view(&mut self) {
        let whole = self.draft.blueprint().tiles.bounds();
        if self.zoom.is_none() {
            let zoom = self.scale_to_fit().max(self.room.size().y / 36.0).max(1.0);
            let slack = (whole.size().add_scalar(2.0) - self.room.size() / zoom)
                .sup(&Vector::zeros())
                / 2.0;
            let wanted = self.centre.unwrap_or(self.preview.scenery.level.start);
            self.centre =
                Some(wanted.sup(&(whole.centre() - slack)).inf(&(whole.centre() + slack)));
            self.zoom = Some(zoom);
        }
        let bounds = whole.padded(20.0);
        self.centre = self.centre.map(|centre| centre.sup(&bounds.min).inf(&bounds.max));
    }

    fn edit(&mut self, edits: impl IntoIterator<Item = Edit>, cx: &mut Context) -> bool {
        self.draft.apply(edits).inspect_err(|error| cx.say(error.summary())).is_ok()
    }

    fn obey(&mut self, command: Command, cx: &mut Context) -> Option<Go> {
        match command {
            Command::Save => self.document.save(&self.draft),
            Command::Undo | Command::Redo => {
                if command == Command::Undo {
                    self.draft.undo()
                } else {
                    self.draft.redo()
                }
                (self.selection, self.gesture) = (Selection::None, Gesture::None);
            }
            Command::Cut
            | Command::Copy
            | Command::Paste
            | Command::Delete
            | Command::SelectAll => self.use_selection(command, cx),
            Command::PlayFromCursor => return self.try_out(self.cursor, cx),
            Command::PlayFromStart => return self.try_out(None, cx),
            Command::Fit => {
                self.centre = Some(self.draft.blueprint().tiles.bounds().centre());
                self.zoom = Some(self.scale_to_fit());
            }
            Command::Leave => return self.may_close().then_some(Go::Back),
        }
        None
    }

    fn try_out(&mut self, cursor: Option<Point>, cx: &mut Context) -> Option<Go> {
        if !self.preview.is_current(&self.draft) {
            // The last edit is still being built, so ask again on the next frame.
            self.commands.push(if cursor.is_some() {
                Command::PlayFromCursor
            } else {
                Command::PlayFromStart
            });
            return None;
        }
        let feet = cursor.map(|cursor| self.preview.standing_place(cursor));
        if let Some(Err(error)) = feet.map(|feet| self.preview.rules().start_at(feet.into())) {
            cx.say(error.summary());
            return None;
        }
        self.gesture = Gesture::None;
        let scenery = Arc::clone(&self.preview.scenery);
        let profile = self.preview.profile.clone();
        Some(Go::open(Play::from_editor(scenery, profile, feet, Rc::clone(&self.trail), &cx.store)))
    }
}

impl Screen for Editor {
    fn panels(&mut self, egui: &egui::Context, cx: &mut Context) {
        self.selection.keep_valid(self.draft.blueprint());
        self.status_line(egui);
        self.toolbox(egui);
        self.inspector(egui, cx);
        self.room = panels::room_left(egui);
        self.document.ask(egui, &mut self.draft, cx);
        self.is_mouse_taken = egui.is_pointer_over_area()
            || egui.is_using_pointer()
            || egui.memory(|memory| memory.any_popup_open());
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.selection.keep_valid(self.draft.blueprint());
        // On its very first frame egui may not know the window's size yet.
        if self.room.max.x <= cx.window.x {
            self.settle_view();
        }
        self.follow_keys(cx);
        self.follow_mouse(cx);
        let mut go = None;
        for command in std::mem::take(&mut self.commands) {
            go = go.or(self.obey(command, cx));
        }
        // A stroke, a drag or a typed value is one step to undo.
        if matches!(self.gesture, Gesture::None) && !self.is_mouse_busy() && !cx.input.is_typing {
            self.draft.commit();
        }
        let has_closed = self.document.update(&mut self.draft, cx);
        self.selection.keep_valid(self.draft.blueprint());
        self.preview.update(&self.draft, cx.clock);
        go.unwrap_or(if has_closed { Go::Back } else { Go::Stay })
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        self.draw_page(painter, cx);
    }

    fn may_close(&mut self) -> bool {
        self.document.may_close(&self.draft)
    }
}

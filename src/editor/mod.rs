//! The level editor.

mod draft;
mod drawing;
mod files;
mod floating;
mod inspector;
mod packing;
mod preview;
mod selection;
mod shortcuts;
mod toolbox;
mod tools;

use std::rc::Rc;
use std::sync::Arc;

use draft::{Clipping, Draft, Edit, Flip};
use files::Dialog;
use floating::Floating;
use preview::Preview;
use selection::Selection;
use tools::{Gesture, Tool};

use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector};
use crate::level::blueprint::Blueprint;
use crate::level::tiles::Tile;
use crate::save::Store;
use crate::search::Trap;
use crate::sim::Inputs;
use crate::stage::StageFile;
use crate::ui::document::Document;
use crate::ui::paint::{Painter, Viewport};
use crate::ui::panels;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Destination, Go, LevelToEdit, Screen, Trail};

/// What a button or a shortcut asks for.
#[derive(Clone, Copy, PartialEq)]
enum Command {
    New,
    Open,
    Recent(usize),
    Save,
    SaveAs,
    Pack,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Flip(Flip),
    PlayFromCursor,
    PlayFromStart,
    Watch,
    WatchCrowd,
    Lab,
    Fit,
    Leave,
}

pub struct Editor {
    document: Document<Draft>,
    preview: Preview,
    tool: Tool,
    /// What the brush and the rectangle paint.
    tile: Tile,
    gesture: Gesture,
    selection: Selection,
    /// The selected region, once it has been pasted or dragged and until it is put down.
    floating: Option<Floating>,
    clipping: Option<Clipping>,
    /// The same as text, until it has been put on the clipboard.
    copied: Option<String>,
    dialog: Option<Dialog>,
    /// The level to open once this one has closed.
    next: Option<(Draft, StageFile)>,
    trail: Trail,
    shows_arc: bool,
    shows_reach: bool,
    /// The seconds for which the crowd has been shown, if it is.
    crowd_seconds: Option<f64>,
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
    pub fn open(level: LevelToEdit, centre: Option<Point>, store: &Store) -> Result<Self, Error> {
        let (draft, file) = level.read(store)?;
        Ok(Self::of(draft, file, centre, store))
    }

    fn of(draft: Draft, file: StageFile, centre: Option<Point>, store: &Store) -> Self {
        let document = Document::open(file.path, draft, store);
        Self {
            preview: Preview::new(&document.history, file.jump),
            document,
            floating: None,
            tool: Tool::Brush,
            tile: Tile::Solid,
            gesture: Gesture::None,
            selection: Selection::None,
            clipping: None,
            copied: None,
            dialog: None,
            next: None,
            trail: Trail::default(),
            shows_arc: true,
            shows_reach: true,
            crowd_seconds: None,
            centre,
            zoom: None,
            room: Bounds::of([Point::origin()]),
            cursor: None,
            is_mouse_taken: false,
            is_note_new: false,
            commands: Vec::new(),
        }
    }

    fn blueprint(&self) -> &Blueprint {
        &self.document.content().blueprint
    }

    fn viewport(&self) -> Viewport {
        Viewport::within(
            self.room,
            self.centre.unwrap_or_default(),
            self.zoom.unwrap_or(64.0),
        )
    }

    fn scale_to_fit(&self) -> f64 {
        self.room
            .size()
            .component_div(&self.blueprint().tiles.size().add_scalar(2.0))
            .min()
            .clamp(0.15, self.room.size().y.max(16.0) / 16.0)
    }

    /// A level too large to work on whole opens near its start, or where it was being played.
    fn settle_view(&mut self) {
        let whole = self.blueprint().tiles.bounds();
        if self.zoom.is_none() {
            let zoom = self.scale_to_fit().max(self.room.size().y / 36.0).max(1.0);
            let slack = (whole.size().add_scalar(2.0) - self.room.size() / zoom)
                .sup(&Vector::zeros())
                / 2.0;
            let wanted = self.centre.unwrap_or(self.preview.level_page.level.start);
            self.centre = Some(
                wanted
                    .sup(&(whole.centre() - slack))
                    .inf(&(whole.centre() + slack)),
            );
            self.zoom = Some(zoom);
        }
        let bounds = whole.padded(20.0);
        self.centre = self
            .centre
            .map(|centre| centre.sup(&bounds.min).inf(&bounds.max));
    }

    fn edit(&mut self, edits: impl IntoIterator<Item = Edit>, cx: &mut Context) -> bool {
        let mut edits = edits.into_iter().peekable();
        edits.peek().is_none() || self.show(self.document.content().edited(edits), cx)
    }

    /// Takes on an edited level, or says why the edit was refused. Returns which.
    fn show(&mut self, edited: Result<Draft, Error>, cx: &mut Context) -> bool {
        let shown = edited.map(|draft| self.document.history.set(draft));
        shown.inspect_err(|error| cx.toast(error.summary())).is_ok()
    }

    fn run_command(&mut self, command: Command, cx: &mut Context) -> Option<Go> {
        match command {
            Command::Save => self.document.save(),
            Command::New | Command::Open | Command::Recent(_) | Command::SaveAs | Command::Pack => {
                self.use_files(command, cx)
            }
            Command::Undo | Command::Redo => {
                if command == Command::Undo {
                    self.document.history.undo()
                } else {
                    self.document.history.redo()
                }
                (self.selection, self.gesture) = (Selection::None, Gesture::None);
            }
            Command::Cut
            | Command::Copy
            | Command::Paste
            | Command::Delete
            | Command::Flip(_)
            | Command::SelectAll => self.use_selection(command, cx),
            Command::PlayFromCursor => return self.try_out(self.cursor, cx),
            Command::PlayFromStart => return self.try_out(None, cx),
            Command::Watch => return self.worth_watching().map(|way| self.play(None, Some(way))),
            Command::WatchCrowd => self.crowd_seconds = self.crowd_seconds.xor(Some(0.0)),
            Command::Lab => {
                let (file, page) = (
                    self.preview.file(self.document.path()),
                    &self.preview.level_page,
                );
                let field = Playfield::of(Arc::clone(page), self.preview.profile.clone());
                let profile_file = file.profile_file(&page.level);
                return Some(Go::visit(Destination::Lab {
                    field,
                    profile_file,
                    level_file: Some(file),
                }));
            }
            Command::Fit => {
                self.centre = Some(self.blueprint().tiles.bounds().centre());
                self.zoom = Some(self.scale_to_fit());
            }
            Command::Leave => return Some(Go::Back),
        }
        None
    }

    fn try_out(&mut self, cursor: Option<Point>, cx: &mut Context) -> Option<Go> {
        if !self.preview.is_current(&self.document.history) {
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
            cx.toast(error.summary());
            return None;
        }
        Some(self.play(feet, None))
    }

    fn play(&mut self, at: Option<Point>, lead_in: Option<Inputs>) -> Go {
        self.gesture = Gesture::None;
        let field = Playfield::of(
            Arc::clone(&self.preview.level_page),
            self.preview.profile.clone(),
        );
        Go::visit(Destination::TryOut {
            field,
            at,
            trail: Some(Rc::clone(&self.trail)),
            lead_in,
        })
    }

    /// Plays the crowd on, and keeps its middle in view. An edit ends it.
    fn follow_crowd(&mut self, seconds: f64) {
        let Some((crowd, shown)) = self.preview.search.crowd().zip(self.crowd_seconds) else {
            self.crowd_seconds = None;
            return;
        };
        self.crowd_seconds = Some(shown + seconds);
        if let Some((centre, middle)) = self.centre.zip(crowd.middle(shown)) {
            let in_view = Bounds::around(middle, self.room.size() / self.viewport().scale / 4.0);
            let wanted = centre.sup(&in_view.min).inf(&in_view.max);
            self.centre = Some(centre.lerp(&wanted, (4.0 * seconds).min(1.0)));
        }
    }

    fn nearest_trap(&self) -> Option<&Trap> {
        let near = self.cursor.or(self.centre)?;
        let traps = self
            .preview
            .search
            .findings()?
            .trap_report()?
            .traps()
            .iter();
        traps.min_by(|a, b| (a.at - near).norm().total_cmp(&(b.at - near).norm()))
    }

    /// The way into the nearest trap, or else the route.
    fn worth_watching(&self) -> Option<Inputs> {
        self.nearest_trap()
            .map(Trap::way_in)
            .or(self.preview.search.findings()?.route())
            .cloned()
    }
}

impl Screen for Editor {
    fn panels(&mut self, egui: &mut egui::Ui, cx: &mut Context) {
        self.keep_selection_valid(cx);
        self.status_line(egui);
        self.toolbox(egui, &cx.store.settings.recent_levels);
        self.inspector(egui, cx);
        self.room = panels::room_left(egui);
        if !self.document.ask(egui, cx) {
            self.show_dialog(egui, cx);
        }
        self.copied
            .take()
            .into_iter()
            .for_each(|text| egui.copy_text(text));
        self.is_mouse_taken =
            egui.is_pointer_over_egui() || egui.egui_is_using_pointer() || egui.any_popup_open();
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.keep_selection_valid(cx);
        self.settle_view();
        self.follow_keys(cx);
        self.follow_mouse(cx);
        let mut go = None;
        for command in std::mem::take(&mut self.commands) {
            go = go.or(self.run_command(command, cx));
        }
        // A stroke, a drag or a typed value is one step to undo.
        if matches!(self.gesture, Gesture::None)
            && !cx.input.mouse.is_left_held
            && !cx.input.is_typing
        {
            self.document.history.commit();
        }
        if self.document.update(cx) {
            self.note_recent(cx);
        }
        self.next.take_if(|_| cx.closing.is_none());
        self.keep_selection_valid(cx);
        self.preview.update(&self.document, cx.clock);
        self.follow_crowd(cx.seconds);
        go.unwrap_or(Go::Stay)
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        self.draw_page(painter, cx);
    }

    fn enter(&mut self, cx: &mut Context) {
        self.note_recent(cx);
    }

    fn may_close(&mut self, cx: &mut Context) -> bool {
        self.document.may_close() && !self.go_to_next(cx)
    }
}

//! The level editor.
//!
//! The [`Workspace`] holds the level and the selection, and a [`Tool`](tools::Tool) changes it with
//! the mouse. The [`Preview`] builds and searches it on workers. [`Editor`] joins them to the
//! panels.

mod bars;
mod clipboard;
mod command;
mod dialogs;
mod draft;
mod files;
mod findings;
mod floating;
mod hit_test;
mod home;
mod imported;
mod inspector;
mod mouse;
mod overlays;
mod packing;
mod palette;
mod preview;
mod scrubber;
mod selection;
mod tools;
mod view;
mod widgets;
mod workspace;

use std::cell::RefCell;
use std::rc::Rc;

use clipboard::Clipboard;
use command::Command;
use dialogs::Dialogs;
use draft::Edit;
use files::Opened;
use findings::FindingList;
pub use home::EditorHome;
use imported::ImportedMap;
use inspector::Inspector;
use mouse::Mouse;
use palette::{Palette, PaletteItem};
use preview::Preview;
use scrubber::Scrubber;
use selection::Selection;
use view::View;
use workspace::Workspace;

use crate::file::Error;
use crate::geometry::Point;
use crate::level::piece::Piece;
use crate::save::Store;
use crate::sketch::page::Snapshot;
use crate::ui::document::Document;
use crate::ui::paint::Painter;
use crate::ui::panels;
use crate::ui::run_log::RunLog;
use crate::ui::screen::{
    Context, Destination, Go, LabLevel, LevelToEdit, Screen, SharedJump, TryOutPlan,
};

pub struct Editor {
    work: Workspace,
    preview: Preview,
    view: View,
    mouse: Mouse,
    palette: Palette,
    inspector: Inspector,
    findings: FindingList,
    map: Option<ImportedMap>,
    /// Until a new level is first saved, its file is named after it. This is the level name that
    /// the file's name was last made from.
    file_named_after: Option<String>,
    scrubber: Scrubber,
    /// Whether a running jump's arcs are drawn from the cursor.
    shows_arc: bool,
    /// Whether the search's route, reach, traps and deaths are drawn.
    shows_marks: bool,
    dialogs: Dialogs,
    clipboard: Clipboard,
    /// The author's playtests, which the play screen writes to.
    own_runs: Rc<RefCell<RunLog>>,
    /// Where the lab leaves the jump that the level is to have.
    jump_from_lab: SharedJump,
    /// What the panels and the keys have asked for on this frame.
    commands: Vec<Command>,
}

impl Editor {
    pub fn open(level: LevelToEdit, centre: Option<Point>, store: &Store) -> Result<Self, Error> {
        Ok(Self::of(Opened::read(level, store)?, centre, store))
    }

    fn of(opened: Opened, centre: Option<Point>, store: &Store) -> Self {
        let file_named_after = opened
            .is_untitled
            .then(|| opened.draft.blueprint.name.clone());
        let document = Document::open(opened.file.path, opened.draft, store);
        let preview = Preview::new(&document, opened.file.jump);
        Self {
            work: Workspace::new(document),
            view: View::new(centre.unwrap_or(preview.level().start)),
            scrubber: Scrubber::new(&preview),
            preview,
            mouse: Mouse::default(),
            palette: Palette::default(),
            inspector: Inspector::default(),
            findings: FindingList::default(),
            map: opened.map,
            file_named_after,
            shows_arc: true,
            shows_marks: true,
            dialogs: Dialogs::default(),
            clipboard: Clipboard::default(),
            own_runs: Rc::default(),
            jump_from_lab: Rc::default(),
            commands: Vec::new(),
        }
    }

    fn run_command(&mut self, command: Command, cx: &mut Context) -> Option<Go> {
        if command.needs_built_level() && !self.preview.is_current(&self.work.document) {
            // The last edit is still being built, so ask again on the next frame.
            self.commands.push(command);
            return None;
        }
        match command {
            Command::File(command) => self.dialogs.run(command, &mut self.work.document, cx),
            Command::Undo => {
                self.palette.reset_tool();
                self.work.undo();
            }
            Command::Redo => {
                self.palette.reset_tool();
                self.work.redo();
            }
            Command::Copy => self.clipboard.copy(&mut self.work),
            Command::Cut => {
                self.clipboard.copy(&mut self.work);
                self.work.delete_selection();
            }
            Command::Paste => {
                let at = self.cursor_or_centre();
                self.clipboard
                    .paste(cx.input.pasted.as_deref(), at, &mut self.work);
            }
            Command::Delete => self.work.delete_point_or_selection(),
            Command::SelectAll => self.work.select_all(),
            Command::Flip(flip) => self.work.flip_selection(flip),
            Command::Choose(PaletteItem::Chase) => self.add_chase(),
            Command::Choose(choice) => self.palette.choose(choice, &mut self.work),
            Command::Zoom(factor) => self.view.zoom_about_centre(factor),
            Command::Fit => self.view.fit(),
            Command::GoTo(at) => self.view.show(at),
            Command::ToggleArc => self.shows_arc ^= true,
            Command::ToggleMarks => self.shows_marks ^= true,
            Command::ForgetRuns => *self.own_runs.borrow_mut() = RunLog::default(),
            Command::ToggleTime => self.scrubber.is_playing ^= true,
            Command::StepTime(ticks) => self.scrubber.step(ticks),
            Command::ToggleCrowd => self.scrubber.toggle_crowd(),
            Command::Confirm if self.palette.tool.is_busy() => {
                self.palette.tool.finish(&mut self.work)
            }
            Command::Confirm => return Some(self.try_out(self.mouse.cursor(), cx)),
            Command::PlayFromStart => return Some(self.try_out(None, cx)),
            Command::Watch(evidence) => {
                let plan = evidence.plan(&self.preview, self.cursor_or_centre())?;
                return Some(self.play(plan));
            }
            Command::Lab => return Some(self.open_lab()),
            Command::Cancel if self.has_something_to_cancel() => {
                self.palette.reset_tool();
                self.work.cancel();
            }
            Command::Cancel | Command::Leave => return Some(Go::Back),
        }
        None
    }

    fn cursor_or_centre(&self) -> Point {
        self.mouse.cursor().unwrap_or(self.view.centre)
    }

    /// Adds an eraser that chases the player. If the level has that eraser already, selects it.
    fn add_chase(&mut self) {
        let chase = tools::chase(&self.preview);
        let is_same =
            |piece: &Piece| piece.kind == chase.kind && piece.points[1..] == chase.points[1..];
        match self.work.blueprint().pieces.iter().position(is_same) {
            Some(index) => self.work.select(Selection::Piece(index, None)),
            None => self.work.add(chase),
        }
        self.view.show(self.preview.level().start);
        self.work
            .notify("An eraser now chases the player from behind the start. F6 shows it coming.");
    }

    /// Finding a free file name reads the disk, so it is done only when the level's name has
    /// changed.
    fn rename_unsaved_file(&mut self) {
        let document = &mut self.work.document;
        if document.has_file() || document.is_saving() {
            self.file_named_after = None;
        }
        let name = &document.content().blueprint.name;
        if let Some(followed) = &mut self.file_named_after
            && followed != name
        {
            followed.clone_from(name);
            files::name_file_after_level(document);
        }
    }

    fn has_something_to_cancel(&self) -> bool {
        self.palette.tool.is_busy() || self.work.selection() != Selection::None
    }

    /// Plays from `near`, or from the start if there is no such point.
    fn try_out(&mut self, near: Option<Point>, cx: &mut Context) -> Go {
        let mut plan = TryOutPlan::new(self.preview.playfield());
        if let Some(near) = near {
            let feet = self.preview.standing_place(near);
            if let Err(error) = self.preview.rules().start_at(feet.into()) {
                return cx.stay_with_error(&error);
            }
            plan.at = Some(feet);
        }
        self.play(plan)
    }

    fn play(&mut self, mut plan: TryOutPlan) -> Go {
        self.palette.reset_tool();
        plan.log = Some(Rc::clone(&self.own_runs));
        Go::visit(Destination::TryOut(plan))
    }

    fn open_lab(&self) -> Go {
        let file = self.preview.file(self.work.document.path());
        Go::visit(Destination::Lab {
            field: self.preview.playfield(),
            profile_file: file.profile_file(self.preview.level()),
            // A jump from `--jump` stands in for the level's own, which is then left alone.
            level: match file.jump {
                Some(_) => LabLevel::ReadOnly,
                None => LabLevel::InEditor(file.path, Rc::clone(&self.jump_from_lab)),
            },
        })
    }

    fn take_jump_from_lab(&mut self, cx: &mut Context) {
        let Some(jump) = self.jump_from_lab.take() else {
            return;
        };
        let present = self.work.blueprint().jump.as_deref().unwrap_or("standard");
        match jump.install_for(self.work.document.path()) {
            Ok(key) if key == present => {}
            Ok(key) => {
                cx.toast(format!("The level's jump is now {key}."));
                self.work.edit([Edit::SetText("jump", key)]);
            }
            Err(error) => cx.toast(error.summary()),
        }
    }

    fn side_panel(&mut self, ui: &mut egui::Ui, cx: &mut Context) {
        if let Some(map) = &mut self.map
            && self.work.selection() == Selection::None
        {
            map.show(ui, cx);
        }
        self.inspector.show(ui, &mut self.work, cx);
        ui.separator();
        let own_deaths = &self.own_runs.borrow().deaths;
        self.commands
            .extend(self.findings.show(ui, &self.preview, own_deaths));
    }
}

impl Screen for Editor {
    fn panels(&mut self, root: &mut egui::Ui, cx: &mut Context) {
        self.commands.extend(bars::menu_bar(root, self, &cx.store));
        bars::status_bar(root, self);
        let paper = self.work.blueprint().paper;
        self.commands
            .extend(self.palette.show(root, paper).map(Command::Choose));
        egui::Panel::right("inspector")
            .resizable(false)
            .exact_size(226.0)
            .show(root, |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.side_panel(ui, cx));
            });
        self.scrubber.show(root);
        self.view.lay_out(
            panels::room_left(root),
            self.work.blueprint().tiles.bounds(),
        );

        let is_asking = self.work.document.ask(root, cx);
        if !is_asking {
            self.dialogs.show(root, &mut self.work.document, cx);
        }
        self.clipboard.copy_to_system(root);
        self.mouse.update_capture(root);
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.commands
            .extend(cx.input.presses.iter().filter_map(Command::of_press));
        self.view.pan_with_keys(&cx.input, cx.seconds);
        let tool = self.palette.tool.as_mut();
        let growth = self.mouse.update(
            &cx.input,
            &mut self.view,
            tool,
            &mut self.work,
            &self.preview,
        );
        self.own_runs.borrow_mut().shift(growth);
        if !cx.input.is_typing || !self.commands.is_empty() {
            self.rename_unsaved_file();
        }
        let mut go = None;
        for command in std::mem::take(&mut self.commands) {
            if let Some(next) = self.run_command(command, cx) {
                go.get_or_insert(next);
            }
        }
        self.palette.follow_selection(&self.work);

        // A stroke, a drag or a typed value is one step to undo.
        if !self.palette.tool.is_busy() && !cx.input.mouse.is_left_held && !cx.input.is_typing {
            self.work.document.history.commit();
        }
        let has_saved = self.work.update(cx);
        if has_saved {
            files::add_to_recent(&self.work.document, cx);
        }
        if let Some(map) = &mut self.map {
            map.update(&mut self.work.document, cx);
        }
        self.dialogs.forget_next_level_unless_closing(cx);
        self.preview.update(&self.work.document, cx.seconds);
        if let Some(runner) = self.scrubber.update(&self.preview, cx.seconds) {
            self.view.follow(runner, cx.seconds);
        }
        go.unwrap_or(Go::Stay)
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let preview = &self.preview;
        let snapshot = Snapshot::still(&self.scrubber.state, &preview.built.profile);
        preview
            .built
            .level_page
            .draw(painter, self.view.viewport(), &snapshot, &[], cx);
        if self.shows_marks && !preview.has_errors() && !self.scrubber.shows_crowd {
            preview.search.draw(painter);
        }
        overlays::draw_guides(painter, &self.work, preview);
        self.own_runs.borrow().draw(painter);
        self.scrubber.draw(painter, preview);
        self.findings.draw(painter);
        self.work
            .selection()
            .draw(painter, self.work.blueprint(), self.view.pick_radius());
        if let Some(pointer) = &self.mouse.pointer {
            self.palette.tool.preview(painter, pointer, &self.work);
            if self.shows_arc && self.palette.is_building() {
                overlays::draw_arcs(painter, preview, pointer.at);
            }
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        files::add_to_recent(&self.work.document, cx);
        self.take_jump_from_lab(cx);
    }

    fn try_close(&mut self, cx: &mut Context) -> bool {
        if !self.work.document.try_close() {
            return false;
        }
        let Some(next) = self.dialogs.take_next_level(&self.work.document, cx) else {
            return true;
        };
        // The level was closed to open another, so the editor stays up and starts again on that
        // one.
        *self = Self {
            palette: std::mem::take(&mut self.palette),
            clipboard: std::mem::take(&mut self.clipboard),
            ..Self::of(next, None, &cx.store)
        };
        self.palette.reset_tool();
        self.enter(cx);
        cx.closing = None;
        false
    }
}

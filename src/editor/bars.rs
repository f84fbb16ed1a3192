//! The menus along the top of the editor, and the status along its foot.

use std::path::Path;

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::command::{BUTTONS, Command, EDIT_MENU, FILE_MENU, FileCommand, MenuItem, VIEW_MENU};
use super::overlays::Overlays;
use super::preview::Preview;
use super::selection::Selection;
use super::workspace::Workspace;
use crate::geometry::Point;
use crate::level::tiles::cell_at;
use crate::save::Store;
use crate::sketch::colour::{PENCIL, RED};
use crate::ui::crowd;
use crate::ui::panels::{ink, keyed, menu, pencil};

/// What decides which buttons can be pressed, and which are highlighted.
pub struct BarState<'a> {
    pub work: &'a Workspace,
    pub preview: &'a Preview,
    pub overlays: &'a Overlays,
    pub has_clipping: bool,
    pub shows_crowd: bool,
}

impl BarState<'_> {
    fn is_enabled(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.work.document.history.can_undo(),
            Command::Redo => self.work.document.history.can_redo(),
            Command::Cut | Command::Copy | Command::Delete | Command::Flip(_) => {
                self.work.selection() != Selection::None
            }
            Command::Paste => self.has_clipping,
            Command::Watch(_) => self.preview.route().is_some(),
            Command::ToggleCrowd => self.preview.search.crowd().is_some(),
            _ => true,
        }
    }

    fn is_highlighted(&self, command: Command) -> bool {
        match command {
            Command::ToggleArc => self.overlays.shows_arc,
            Command::ToggleMarks => self.overlays.shows_marks,
            Command::ToggleCrowd => self.shows_crowd,
            _ => false,
        }
    }

    fn buttons(&self, ui: &mut Ui, items: &[MenuItem], clicked: &mut Option<Command>) {
        for item in items {
            let button = keyed(item.label, &item.shortcut.label())
                .selected(self.is_highlighted(item.command));
            let is_enabled = self.is_enabled(item.command);
            if ui.add_enabled(is_enabled, button).clicked() {
                *clicked = Some(item.command);
            }
        }
    }
}

pub fn menu_bar(root: &mut Ui, state: &BarState, store: &Store) -> Option<Command> {
    let mut clicked = None;
    let document = &state.work.document;
    egui::Panel::top("menus").exact_size(30.0).show(root, |ui| {
        ui.horizontal_centered(|ui| {
            menu(ui, "File", |ui| {
                state.buttons(ui, FILE_MENU, &mut clicked);
                recent_files(ui, &store.settings.recent_levels, &mut clicked);
            });
            menu(ui, "Edit", |ui| state.buttons(ui, EDIT_MENU, &mut clicked));
            menu(ui, "View", |ui| state.buttons(ui, VIEW_MENU, &mut clicked));
            ui.add_space(28.0);
            state.buttons(ui, BUTTONS, &mut clicked);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(document.status());
                ui.add(Label::new(pencil(short_path(document.path()))).truncate())
                    .on_hover_text(document.path().display().to_string());
            });
        });
    });
    clicked
}

/// The last two parts of the path, such as `levels/cave.toml`.
fn short_path(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(2)..].join("/")
}

fn recent_files(ui: &mut Ui, paths: &[String], clicked: &mut Option<Command>) {
    if !paths.is_empty() {
        ui.label(pencil("Recent"));
    }
    for (index, path) in paths.iter().enumerate() {
        let button = Button::new(short_path(path.as_ref())).truncate();
        if ui.add(button).on_hover_text(path).clicked() {
            *clicked = Some(Command::File(FileCommand::Recent(index)));
        }
    }
}

/// `hint` says how the current tool is used.
pub fn status_bar(root: &mut Ui, state: &BarState, cursor: Option<Point>, hint: &str) {
    let (status, colour) = match state.preview.first_error() {
        Some(error) => (format!("{}: {}", error.message(), error.help()), RED),
        None if state.shows_crowd => (crowd::LEGEND.into(), PENCIL),
        None => state.preview.search.status(),
    };
    let place = cursor.map(|at| {
        let (column, row) = cell_at(at);
        format!("x {:.2}  y {:.2}  cell {column}, {row}", at.x, at.y)
    });
    egui::Panel::bottom("status").exact_size(44.0).show(root, |ui| {
        ui.add_space(2.0);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.monospace(place.unwrap_or_default());
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                ui.add(Label::new(RichText::new(status).color(ink(colour)).size(15.0)).truncate());
            });
        });
        let always = "Enter plays from the cursor. The wheel zooms, and the arrows or a drag with Space pan.";
        ui.add(Label::new(pencil(format!("{hint}   ·   {always}"))).truncate());
    });
}

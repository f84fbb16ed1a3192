//! The menus along the top of the editor, and the status along its foot.

use std::path::Path;

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::Editor;
use super::command::{BUTTONS, Command, EDIT_MENU, FILE_MENU, FileCommand, MenuItem, VIEW_MENU};
use super::selection::Selection;
use crate::level::tiles::cell_at;
use crate::save::Store;
use crate::sketch::colour::{PENCIL, RED};
use crate::ui::crowd;
use crate::ui::panels::{ink, keyed, menu, pencil};

fn is_enabled(command: Command, editor: &Editor) -> bool {
    match command {
        Command::Undo => editor.work.document.history.can_undo(),
        Command::Redo => editor.work.document.history.can_redo(),
        Command::Cut | Command::Copy | Command::Delete | Command::Flip(_) => {
            editor.work.selection() != Selection::None
        }
        Command::Paste => editor.clipboard.clipping.is_some(),
        Command::Watch(_) => editor.preview.route().is_some(),
        Command::ToggleCrowd => editor.preview.search.crowd().is_some(),
        _ => true,
    }
}

fn is_highlighted(command: Command, editor: &Editor) -> bool {
    match command {
        Command::ToggleArc => editor.shows_arc,
        Command::ToggleMarks => editor.shows_marks,
        Command::ToggleCrowd => editor.scrubber.shows_crowd,
        _ => false,
    }
}

fn buttons(ui: &mut Ui, items: &[MenuItem], editor: &Editor, clicked: &mut Option<Command>) {
    for &(label, command, shortcut) in items {
        let button = keyed(label, &shortcut.label()).selected(is_highlighted(command, editor));
        let button = ui.add_enabled(is_enabled(command, editor), button);
        if button.clicked() {
            *clicked = Some(command);
        }
    }
}

pub fn menu_bar(root: &mut Ui, editor: &Editor, store: &Store) -> Option<Command> {
    let mut clicked = None;
    let document = &editor.work.document;
    egui::Panel::top("menus").exact_size(30.0).show(root, |ui| {
        ui.horizontal_centered(|ui| {
            menu(ui, "File", |ui| {
                buttons(ui, FILE_MENU, editor, &mut clicked);
                recent_files(ui, &store.settings.recent_levels, &mut clicked);
            });
            menu(ui, "Edit", |ui| {
                buttons(ui, EDIT_MENU, editor, &mut clicked)
            });
            menu(ui, "View", |ui| {
                buttons(ui, VIEW_MENU, editor, &mut clicked)
            });
            ui.add_space(28.0);
            buttons(ui, BUTTONS, editor, &mut clicked);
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

pub fn status_bar(root: &mut Ui, editor: &Editor) {
    let (status, colour) = match editor.preview.first_error() {
        Some(error) => (format!("{}: {}", error.message(), error.help()), RED),
        None if editor.scrubber.shows_crowd => (crowd::LEGEND.into(), PENCIL),
        None => editor.preview.search.status(),
    };
    let hint = editor.palette.hint();
    let place = editor.mouse.cursor().map(|at| {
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

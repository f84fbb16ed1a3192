//! The panel of tools at the left, and the status line at the foot.

use std::path::Path;

use egui::{self, Button, RichText, Ui};

use super::selection::Selection;
use super::shortcuts::{MENUS, PALETTE, TOOLS};
use super::tools::Tool;
use super::{Command, Editor};
use crate::host::COMMAND;
use crate::level::tiles::{Tile, cell_at};
use crate::sketch::colour::PENCIL;
use crate::sketch::colour::RED;
use crate::ui::crowd;
use crate::ui::panels::{ink, keyed, menu, pencil, title};

const WIDTH: f32 = 196.0;
const HOW_TO_LOOK: &str =
    "The wheel zooms. The arrows pan, as does a drag with Space or the middle button.";

/// One of two buttons in a row, which stays lit while it is the choice.
fn choice(ui: &mut Ui, button: Button, is_chosen: bool) -> bool {
    ui.add(
        button
            .selected(is_chosen)
            .min_size(egui::vec2(WIDTH / 2.0, 20.0)),
    )
    .clicked()
}

impl Editor {
    pub(super) fn toolbox(&mut self, egui: &mut egui::Ui, recent: &[String]) {
        let panel = egui::Panel::left("toolbox")
            .resizable(false)
            .exact_size(WIDTH + 26.0);
        panel.show(egui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                ui.add_space(4.0);
                ui.horizontal(|ui| self.menus(ui, recent));
                ui.label(title("Tools"));
                self.tool_buttons(ui);
                ui.label(title("Tiles"));
                self.tile_buttons(ui);
                ui.separator();
                self.play_buttons(ui);
                ui.checkbox(&mut self.shows_arc, "Jump arc  (A)");
                ui.checkbox(&mut self.shows_reach, "Route and reach  (F5)");
                ui.label(pencil(HOW_TO_LOOK));
            });
        });
    }

    fn tool_buttons(&mut self, ui: &mut Ui) {
        for pair in TOOLS.chunks(2) {
            ui.horizontal(|ui| {
                for &(tool, name, key, _) in pair {
                    if choice(ui, keyed(name, key.name()), self.tool == tool) {
                        self.choose_tool(tool);
                    }
                }
            });
        }
    }

    fn tile_buttons(&mut self, ui: &mut Ui) {
        let marker = if matches!(self.tile, Tile::Marker(_)) {
            self.tile
        } else {
            Tile::Marker(1)
        };
        for pair in PALETTE.chunks(2) {
            ui.horizontal(|ui| {
                for &(tile, name, key) in pair {
                    let tile = if matches!(tile, Tile::Marker(_)) {
                        marker
                    } else {
                        tile
                    };
                    let is_selected =
                        self.tile == tile && matches!(self.tool, Tool::Brush | Tool::Rectangle);
                    let label = RichText::new(format!("{} {name}", tile.glyph())).size(12.5);
                    if choice(
                        ui,
                        keyed(label, key.name().trim_start_matches("Key")),
                        is_selected,
                    ) {
                        let goes_on = is_selected && tile == marker;
                        self.choose_tile(if goes_on { self.next_marker() } else { tile });
                    }
                }
            });
        }
    }

    fn menus(&mut self, ui: &mut Ui, recent: &[String]) {
        for (name, commands) in MENUS {
            menu(ui, name, |ui| {
                for &(command, name, key) in commands {
                    let shift = if command == Command::SaveAs {
                        "Shift+"
                    } else {
                        ""
                    };
                    self.command_button(
                        ui,
                        command,
                        name,
                        &format!("{COMMAND}+{shift}{}", key.name()),
                    );
                }
                for (index, path) in recent.iter().enumerate().filter(|_| name == "File") {
                    if index == 0 {
                        ui.label(pencil("Recent"));
                    }
                    let parts: Vec<_> = Path::new(path)
                        .iter()
                        .map(|part| part.to_string_lossy())
                        .collect();
                    let name = parts[parts.len().saturating_sub(2)..].join("/");
                    if ui
                        .add(Button::new(name).frame(false).truncate())
                        .on_hover_text(path)
                        .clicked()
                    {
                        self.commands.push(Command::Recent(index));
                    }
                }
            });
        }
    }

    fn play_buttons(&mut self, ui: &mut Ui) {
        let watch = if self.nearest_trap().is_some() {
            "Watch the way in"
        } else {
            "Watch the route"
        };
        self.command_button(ui, Command::PlayFromStart, "Play from P", "Shift+Enter");
        self.command_button(ui, Command::Watch, watch, "W");
        let crowd = if self.crowd_seconds.is_some() {
            "Stop the crowd"
        } else {
            "Watch the crowd"
        };
        self.command_button(ui, Command::WatchCrowd, crowd, "F7");
        self.command_button(ui, Command::Lab, "Tune its jump", "F4");
        self.command_button(ui, Command::Fit, "See it all", "F");
        self.command_button(ui, Command::Leave, "Leave", "Esc");
    }

    fn command_button(&mut self, ui: &mut Ui, command: Command, name: &str, key: &str) {
        let is_possible = match command {
            Command::Undo => self.document.history.can_undo(),
            Command::Redo => self.document.history.can_redo(),
            Command::Cut | Command::Copy | Command::Flip(_) => self.selection != Selection::None,
            Command::Paste => self.clipping.is_some(),
            Command::Watch => self.worth_watching().is_some(),
            Command::WatchCrowd => self.preview.search.crowd().is_some(),
            _ => true,
        };
        let button = keyed(name, key).min_size(egui::vec2(WIDTH + 6.0, 20.0));
        if ui.add_enabled(is_possible, button).clicked() {
            self.commands.push(command);
        }
    }

    pub(super) fn status_line(&self, egui: &mut egui::Ui) {
        let (status, colour) = match self
            .preview
            .diagnostics
            .first()
            .filter(|first| first.is_error())
        {
            Some(error) => (format!("{}: {}", error.message(), error.help()), RED),
            None if self.crowd_seconds.is_some() => (crowd::LEGEND.into(), PENCIL),
            None => self.preview.search.status(),
        };
        let how = TOOLS
            .iter()
            .find(|entry| entry.0 == self.tool)
            .map_or("", |entry| entry.3);
        egui::Panel::bottom("status").show(egui, |ui| {
            ui.add_space(3.0);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                let place = self.cursor.map(|at| {
                    let (column, row) = cell_at(at);
                    format!("x {:.2}  y {:.2}  cell {column}, {row}", at.x, at.y)
                });
                ui.monospace(place.unwrap_or_default());
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Min), |ui| {
                    ui.add(
                        egui::Label::new(RichText::new(status).color(ink(colour)).size(15.0))
                            .truncate(),
                    );
                });
            });
            ui.add(
                egui::Label::new(pencil(format!("{how}  Enter plays from the cursor."))).truncate(),
            );
        });
    }
}

//! Buttons and lists that several panels use.

use egui::Stroke;

use super::style::{BORDER, ink, pencil};
use crate::save::user_files::OfferedJump;
use crate::sketch::bitmap::Bitmap;
use crate::sketch::colour::{INK, YELLOW};

/// In egui's points. A longer list of jumps scrolls.
const JUMP_LIST_HEIGHT: f32 = 420.0;

/// A button with its key shown at the right.
pub fn keyed(label: impl Into<egui::WidgetText>, key: &str) -> egui::Button<'static> {
    egui::Button::new(label).shortcut_text(pencil(key))
}

/// Gives `bitmap` to egui as a texture, which is freed when its handle is dropped.
pub fn texture_of(egui: &egui::Context, bitmap: &Bitmap) -> egui::TextureHandle {
    let image = egui::ColorImage::from_rgba_premultiplied(bitmap.size(), bitmap.rgba());
    egui.load_texture("picture", image, egui::TextureOptions::LINEAR)
}

/// A square button that shows a picture, and has a yellow ring while it is chosen.
pub fn picture_button(
    ui: &mut egui::Ui,
    picture: &egui::TextureHandle,
    side: f32,
    is_chosen: bool,
) -> egui::Response {
    let (area, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::click());
    egui::Image::new(picture).paint_at(ui, area);
    let ring = |width: f32, colour| {
        ui.painter().rect_stroke(
            area,
            0.0,
            Stroke::new(width, ink(colour)),
            egui::StrokeKind::Middle,
        );
    };
    if is_chosen {
        ring(5.0, YELLOW);
    }
    let is_highlighted = is_chosen || response.hovered();
    ring(1.0, if is_highlighted { INK } else { BORDER });
    response
}

/// A button that opens a drop-down menu.
pub fn menu(ui: &mut egui::Ui, name: &str, entries: impl FnOnce(&mut egui::Ui)) {
    let button = ui.button(format!("{name} ▾"));
    egui::Popup::menu(&button).show(entries);
}

/// A drop-down list of jumps, whose files are read only while it is open. Returns the one that is
/// clicked.
pub fn choose_jump(
    ui: &mut egui::Ui,
    list: egui::ComboBox,
    jumps: impl FnOnce() -> Vec<OfferedJump>,
) -> Option<OfferedJump> {
    let mut chosen = None;
    list.truncate().height(JUMP_LIST_HEIGHT).show_ui(ui, |ui| {
        let mut jumps = jumps();
        // The player's own come before the presets, where they need no scrolling.
        jumps.sort_by_key(|jump| jump.file.is_none());
        for jump in jumps {
            if ui.selectable_label(false, jump.label()).clicked() {
                chosen = Some(jump);
            }
        }
    });
    chosen
}

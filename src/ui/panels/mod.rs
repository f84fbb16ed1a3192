//! The panels of the lab and the editor, which are egui in the notebook's colours.

mod dialogs;
mod input;
mod style;
mod widgets;

pub use dialogs::{Answer, ask, ask_to_replace, modal};
pub use style::{BORDER, ink, pencil, title};
pub use widgets::{choose_jump, keyed, menu, picture_button, texture_of};

use input::{end_typing, raw_input};
use style::{PAPER, apply_style};

use super::fonts::Fonts;
use super::paint::Painter;
use super::screen::{Context, Screen};
use crate::geometry::{Bounds, point};
use crate::host::{Event, Key};

/// What the panels have left of the window, in pixels from its top left.
pub fn room_left(root: &egui::Ui) -> Bounds {
    let room = root.available_rect_before_wrap() * root.pixels_per_point();
    let pixel = |at: egui::Pos2| point(at.x.round().into(), at.y.round().into());
    Bounds::between(pixel(room.min), pixel(room.max))
}

pub struct Panels {
    egui: egui::Context,
    /// The [`room_left`] in the last frame, or `None` if the screen has no panels.
    room: Option<Bounds>,
}

impl Panels {
    pub fn new(fonts: &mut Fonts) -> Self {
        let egui = egui::Context::default();
        fonts.share_with(&egui);
        egui.set_theme(egui::Theme::Light);
        egui.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // Panels act as they are laid out, so a second pass would act twice.
            options.max_passes = std::num::NonZeroUsize::MIN;
        });
        egui.all_styles_mut(apply_style);
        Self { egui, room: None }
    }

    pub fn egui(&self) -> &egui::Context {
        &self.egui
    }

    /// Runs the screen's panels for one frame. Their buttons act during this call.
    pub fn lay_out(
        &mut self,
        screen: &mut dyn Screen,
        events: &[Event],
        cx: &mut Context,
    ) -> egui::FullOutput {
        let output = self.egui.run_ui(raw_input(events, cx), |root| {
            // A shortcut takes the focus from a widget, unless that is being typed in.
            if !cx.input.is_typing && cx.input.presses.iter().any(|press| press.is_command) {
                end_typing(root);
            }
            // Esc closes an open list, and must not also close the screen.
            if egui::Popup::is_any_open(root) && cx.input.tapped(Key::Escape) {
                egui::Popup::close_all(root);
                cx.input.presses.clear();
            }
            let whole = room_left(root);
            screen.panels(root, cx);
            let room = room_left(root);
            self.room = (room != whole).then_some(room);
        });
        // egui asks for the input method exactly while a text field has the focus.
        cx.input.is_typing = output.platform_output.ime.is_some();
        output
    }

    /// Fills the panels' background. The painter does it, as egui's textured fill is slow on a
    /// software renderer.
    pub fn draw_paper(&self, painter: &mut Painter) {
        if let Some(room) = self.room {
            painter.mask(room, PAPER);
        }
    }
}

//! The panels' colours, type sizes and spacing.

use egui::{Color32, FontId, RichText, Stroke, TextStyle};

use crate::sketch::colour::{Colour, INK, PENCIL, WHITE, YELLOW, hex};
use crate::ui::fonts::heading_family;

pub const PAPER: Colour = hex(0xfcfaf3);
const BUTTON: Colour = hex(0xdfe3ef);
pub const BORDER: Colour = hex(0xa9b1cb);

/// One of our colours, as egui's type.
pub fn ink(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Small grey text, for hints.
pub fn pencil(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(ink(PENCIL))
}

pub fn title(text: impl Into<String>) -> RichText {
    RichText::new(text).heading().color(ink(INK))
}

pub fn apply_style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Heading, FontId::new(17.0, heading_family())),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.15;
    style.spacing.item_spacing = egui::vec2(6.0, 4.0);
    style.spacing.scroll = egui::style::ScrollStyle::solid();

    let visuals = &mut style.visuals;
    // `Panels::draw_paper` fills them.
    visuals.panel_fill = Color32::TRANSPARENT;
    visuals.window_fill = ink(PAPER);
    visuals.extreme_bg_color = ink(WHITE);
    visuals.faint_bg_color = ink(BUTTON.faded(0.45));
    visuals.window_stroke = Stroke::new(1.5, ink(INK));
    visuals.selection = egui::style::Selection {
        bg_fill: ink(YELLOW),
        stroke: Stroke::new(1.0, ink(INK)),
    };
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (widget, fill, line) in [
        (&mut widgets.noninteractive, PAPER, BORDER),
        (&mut widgets.inactive, BUTTON, BORDER),
        (&mut widgets.hovered, YELLOW.mixed(WHITE, 0.55), INK),
        (&mut widgets.active, YELLOW, INK),
        (&mut widgets.open, BUTTON, INK),
    ] {
        widget.bg_fill = ink(fill);
        widget.weak_bg_fill = ink(fill);
        widget.bg_stroke = Stroke::new(1.0, ink(line));
        widget.fg_stroke = Stroke::new(1.2, ink(INK));
    }
}

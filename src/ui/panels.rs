//! egui, dressed in the notebook's colours, for the lab and the editor.

use egui::{self, Color32, RichText, Stroke, TextStyle};

use super::fonts::{Fonts, heading_family};
use super::paint::Painter;
use super::screen::{Context, Screen};
use crate::geometry::{Bounds, Vector, point};
use crate::host::{Event, Key, Modifiers, MouseButton};
use crate::save::user_files::OfferedJump;
use crate::sketch::bitmap::Bitmap;
use crate::sketch::colour::{Colour, INK, PENCIL, WHITE, YELLOW, hex};

const PAPER: Colour = hex(0xfcfaf3);
const BUTTON: Colour = hex(0xdfe3ef);
pub const BORDER: Colour = hex(0xa9b1cb);

pub fn ink(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn pencil(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(ink(PENCIL))
}

pub fn title(text: impl Into<String>) -> RichText {
    RichText::new(text).heading().color(ink(INK))
}

/// A button with its key shown at the right.
pub fn keyed(label: impl Into<egui::WidgetText>, key: &str) -> egui::Button<'static> {
    egui::Button::new(label).shortcut_text(pencil(key))
}

/// It lasts as long as its handle does.
pub fn texture_of(egui: &egui::Context, bitmap: &Bitmap) -> egui::TextureHandle {
    let image = egui::ColorImage::from_rgba_premultiplied(bitmap.size(), bitmap.rgba());
    egui.load_texture("picture", image, egui::TextureOptions::LINEAR)
}

/// A square button with a picture for a face, ringed while it is the choice.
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
    ring(
        1.0,
        if is_chosen || response.hovered() {
            INK
        } else {
            BORDER
        },
    );
    response
}

/// A button that drops a list.
pub fn menu(ui: &mut egui::Ui, name: &str, entries: impl FnOnce(&mut egui::Ui)) {
    let button = ui.button(format!("{name} ▾"));
    egui::Popup::menu(&button).show(entries);
}

/// What the panels have left of the window, in pixels from its top left.
pub fn room_left(root: &egui::Ui) -> Bounds {
    let room = root.available_rect_before_wrap() * root.pixels_per_point();
    let pixel = |at: egui::Pos2| point(at.x.round().into(), at.y.round().into());
    Bounds::between(pixel(room.min), pixel(room.max))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
}

/// Asks a question over everything else, and returns the answer once there is one.
/// Enter gives the first answer, and Esc cancels if that is one.
pub fn ask(
    egui: &egui::Context,
    cx: &mut Context,
    question: &str,
    answers: &[(&str, Answer)],
) -> Option<Answer> {
    let mut given = None;
    end_typing(egui);
    let keys = modal(egui, cx, |ui| {
        ui.label(question);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            for &(label, answer) in answers {
                if ui.button(label).clicked() {
                    given = Some(answer);
                }
            }
        });
    });
    let cancels = keys.escape && answers.iter().any(|(_, answer)| *answer == Answer::Cancel);
    given
        .or(cancels.then_some(Answer::Cancel))
        .or(keys.enter.then_some(answers[0].1))
}

/// Whether to write over the file at `path`. Enter says no.
pub fn ask_to_replace(
    egui: &egui::Context,
    cx: &mut Context,
    path: &std::path::Path,
) -> Option<Answer> {
    let question = format!(
        "{} exists already. Saving would replace what it holds.",
        path.display()
    );
    ask(
        egui,
        cx,
        &question,
        &[("Cancel", Answer::Cancel), ("Save over it", Answer::Yes)],
    )
}

/// The keys that end a [`modal`] box.
pub struct Keys {
    pub enter: bool,
    pub escape: bool,
}

/// A box over everything else, which has the keys and the mouse while it is up.
pub fn modal(egui: &egui::Context, cx: &mut Context, contents: impl FnOnce(&mut egui::Ui)) -> Keys {
    let [enter, escape] = [
        (Key::Enter, egui::Key::Enter),
        (Key::Escape, egui::Key::Escape),
    ]
    .map(|(key, in_a_field)| {
        cx.input.tapped(key) || egui.input(|input| input.key_pressed(in_a_field))
    });
    cx.input.presses.clear();
    cx.input.mouse.clicks.retain(|click| !click.is_down);
    egui::Modal::new(egui::Id::unique("modal"))
        .backdrop_color(ink(INK.faded(0.18)))
        .show(egui, |ui| {
            ui.set_width(420.0);
            contents(ui);
        });
    Keys { enter, escape }
}

/// A list of jumps, which are read only while it is open. Returns the one that is clicked.
pub fn choose_jump(
    ui: &mut egui::Ui,
    list: egui::ComboBox,
    jumps: impl FnOnce() -> Vec<OfferedJump>,
) -> Option<OfferedJump> {
    let entries = |ui: &mut egui::Ui| {
        let mut jumps = jumps();
        // One's own come first, where they need no scrolling.
        jumps.sort_by_key(|jump| jump.file.is_none());
        jumps
            .into_iter()
            .filter(|jump| ui.selectable_label(false, jump.label()).clicked())
            .last()
    };
    list.truncate()
        .height(420.0)
        .show_ui(ui, entries)
        .inner
        .flatten()
}

fn end_typing(egui: &egui::Context) {
    egui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
}

pub struct Panels {
    egui: egui::Context,
    /// What the panels leave of the window, if there are any.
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

    pub fn lay_out(
        &mut self,
        screen: &mut dyn Screen,
        events: &[Event],
        cx: &mut Context,
    ) -> egui::FullOutput {
        let output = self.egui.run_ui(raw_input(events, cx), |root| {
            if !cx.input.is_typing && cx.input.presses.iter().any(|press| press.is_command) {
                end_typing(root);
            }
            if egui::Popup::is_any_open(root) && cx.input.tapped(Key::Escape) {
                egui::Popup::close_all(root);
                cx.input.presses.clear();
            }
            let whole = room_left(root);
            screen.panels(root, cx);
            self.room = Some(room_left(root)).filter(|room| *room != whole);
        });
        cx.input.is_typing = output.platform_output.ime.is_some();
        output
    }

    /// The panels' paper is our own wash, as egui's fill is slow on a software renderer.
    pub fn draw_paper(&self, painter: &mut Painter) {
        if let Some(room) = self.room {
            painter.mask(room, PAPER);
        }
    }
}

fn raw_input(events: &[Event], cx: &Context) -> egui::RawInput {
    // Panels grow with the window, in steps so that their letters stay sharp.
    let zoom = (((cx.window.x / 1280.0).min(cx.window.y / 720.0) * 8.0).floor() / 8.0).max(0.875);
    let place = |pixel: Vector| egui::pos2((pixel.x / zoom) as f32, (pixel.y / zoom) as f32);
    let modifiers = egui::Modifiers {
        shift: cx.input.is_shift_held(),
        ..Default::default()
    };
    let translate = |event: &Event| {
        Some(match *event {
            Event::PointerMoved(at) => egui::Event::PointerMoved(place(at)),
            Event::Click(click) => egui::Event::PointerButton {
                pos: place(click.at),
                button: match click.button {
                    MouseButton::Right => egui::PointerButton::Secondary,
                    MouseButton::Middle => egui::PointerButton::Middle,
                    _ => egui::PointerButton::Primary,
                },
                pressed: click.is_down,
                modifiers,
            },
            Event::Wheel(notches) => egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: egui::vec2(0.0, notches as f32),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
                modifiers,
            },
            // Only a field that is being typed in gets keys, so the controls always work.
            _ if !cx.input.is_typing => return None,
            Event::Text(ref text) => egui::Event::Text(text.clone()),
            Event::Paste(ref text) => egui::Event::Paste(text.clone()),
            Event::KeyDown {
                symbol, modifiers, ..
            } => editing_key(symbol?, modifiers)?,
            _ => return None,
        })
    };
    let mut input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_max(egui::Pos2::ZERO, place(cx.window))),
        time: Some(cx.clock),
        events: [egui::Event::ModifiersChanged(modifiers)]
            .into_iter()
            .chain(events.iter().filter_map(translate))
            .collect(),
        ..Default::default()
    };
    input
        .viewports
        .entry(input.viewport_id)
        .or_default()
        .native_pixels_per_point = Some(zoom as f32);
    input
}

fn editing_key(symbol: Key, held: Modifiers) -> Option<egui::Event> {
    let command = held.is_command();
    let modifiers = egui::Modifiers {
        alt: held.alt,
        ctrl: held.ctrl && command,
        shift: held.shift,
        mac_cmd: held.logo,
        command,
    };
    let key = match symbol {
        Key::X if command => return Some(egui::Event::Cut),
        Key::C if command => return Some(egui::Event::Copy),
        Key::KpEnter => egui::Key::Enter,
        _ => egui::Key::from_name(symbol.name())?,
    };
    Some(egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    })
}

fn apply_style(style: &mut egui::Style) {
    let sizes = [
        (TextStyle::Small, 11.0),
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
    ];
    style
        .text_styles
        .extend(sizes.map(|(text, size)| (text, egui::FontId::proportional(size))));
    style.text_styles.insert(
        TextStyle::Heading,
        egui::FontId::new(17.0, heading_family()),
    );
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.15;
    style.spacing.item_spacing = egui::vec2(6.0, 4.0);
    style.spacing.scroll = egui::style::ScrollStyle::solid();

    let visuals = &mut style.visuals;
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

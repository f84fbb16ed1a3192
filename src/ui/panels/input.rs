//! Translates the host's events into egui's.

use crate::geometry::Vector;
use crate::host::{Event, Key, Modifiers, MouseButton};
use crate::ui::screen::Context;

/// The width and height, in pixels, of a window in which one of egui's points is one pixel.
const UNZOOMED_WINDOW: [f64; 2] = [1280.0, 720.0];
/// Panels grow with the window in steps of this size, so that their letters stay sharp.
const ZOOM_STEP: f64 = 0.125;
const SMALLEST_ZOOM: f64 = 0.875;

/// Takes the keyboard's focus from whichever widget has it.
pub fn end_typing(egui: &egui::Context) {
    egui.memory_mut(|memory| {
        if let Some(widget) = memory.focused() {
            memory.surrender_focus(widget);
        }
    });
}

/// All that egui is told in one frame.
pub fn raw_input(events: &[Event], cx: &Context) -> egui::RawInput {
    let zoom = zoom_for(cx.window);
    let modifiers = egui::Modifiers {
        shift: cx.input.is_shift_held(),
        ..Default::default()
    };
    let mut input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_max(
            egui::Pos2::ZERO,
            to_points(cx.window, zoom),
        )),
        time: Some(cx.clock),
        events: vec![egui::Event::ModifiersChanged(modifiers)],
        ..Default::default()
    };
    for event in events {
        input.events.extend(mouse_event(event, zoom, modifiers));
        // Only a field that is being typed in gets keys, so the controls always work.
        if cx.input.is_typing {
            input.events.extend(typing_event(event));
        }
    }
    let viewport = input.viewports.entry(input.viewport_id).or_default();
    viewport.native_pixels_per_point = Some(zoom as f32);
    input
}

/// The pixels to one of egui's points, in a window of this size.
fn zoom_for(window: Vector) -> f64 {
    let [width, height] = UNZOOMED_WINDOW;
    let exact = (window.x / width).min(window.y / height);
    ((exact / ZOOM_STEP).floor() * ZOOM_STEP).max(SMALLEST_ZOOM)
}

fn to_points(pixel: Vector, zoom: f64) -> egui::Pos2 {
    egui::pos2((pixel.x / zoom) as f32, (pixel.y / zoom) as f32)
}

fn mouse_event(event: &Event, zoom: f64, modifiers: egui::Modifiers) -> Option<egui::Event> {
    match *event {
        Event::PointerMoved(at) => Some(egui::Event::PointerMoved(to_points(at, zoom))),
        Event::Click(click) => Some(egui::Event::PointerButton {
            pos: to_points(click.at, zoom),
            button: match click.button {
                MouseButton::Right => egui::PointerButton::Secondary,
                MouseButton::Middle => egui::PointerButton::Middle,
                _ => egui::PointerButton::Primary,
            },
            pressed: click.is_down,
            modifiers,
        }),
        Event::Wheel(notches) => Some(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(0.0, notches as f32),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers,
        }),
        _ => None,
    }
}

fn typing_event(event: &Event) -> Option<egui::Event> {
    match event {
        Event::Text(text) => Some(egui::Event::Text(text.clone())),
        Event::Paste(text) => Some(egui::Event::Paste(text.clone())),
        Event::KeyDown {
            symbol: Some(symbol),
            modifiers,
            ..
        } => editing_key(*symbol, *modifiers),
        _ => None,
    }
}

/// A key that is pressed in a text field, such as an arrow or Ctrl+C.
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

//! Sends the mouse's input to the view, which pans and zooms, or to the current tool.

use super::preview::Preview;
use super::tools::{Pointer, Tool};
use super::view::View;
use super::workspace::Workspace;
use crate::geometry::{Point, Vector};
use crate::host::{Key, MouseButton};
use crate::ui::input::Input;

/// A notch of the wheel zooms by this factor.
const ZOOM_STEP: f64 = 1.2;

#[derive(Default)]
pub struct Mouse {
    drag: Drag,
    /// `None` unless the mouse is over the level, or in the middle of a drag.
    pub pointer: Option<Pointer>,
    /// Whether a panel, a menu or a dialog is using the mouse.
    is_captured: bool,
}

/// What the button that is down is doing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Drag {
    #[default]
    None,
    /// Keeps this point of the level under the mouse.
    Pan(Point),
    Tool,
}

impl Mouse {
    pub fn cursor(&self) -> Option<Point> {
        self.pointer.map(|pointer| pointer.at)
    }

    pub fn update_capture(&mut self, egui: &egui::Context) {
        let is_over_popup = egui
            .pointer_latest_pos()
            .and_then(|at| egui.layer_id_at(at))
            .is_some_and(|layer| layer.order != egui::Order::Background);
        self.is_captured = is_over_popup || egui.egui_is_using_pointer() || egui.any_popup_open();
    }

    /// Painting past the left or bottom edge grows the map, which shifts everything on it. Returns
    /// that shift, in tiles.
    pub fn update(
        &mut self,
        input: &Input,
        view: &mut View,
        tool: &mut dyn Tool,
        work: &mut Workspace,
        preview: &Preview,
    ) -> Vector {
        let is_over_level = |view: &View, pixel| view.has_pixel(pixel) && !self.is_captured;
        let pointer_at = |view: &View, pixel| {
            let at = view.viewport().to_plane(pixel);
            Pointer {
                at,
                pick_radius: view.pick_radius(),
                is_fine: input.is_shift_held(),
                floor: preview.floor_under(at),
            }
        };
        if input.mouse.wheel != 0.0 && is_over_level(view, input.mouse.at) {
            view.zoom(ZOOM_STEP.powf(input.mouse.wheel), input.mouse.at);
        }
        let mut growth = Vector::zeros();
        // The mouse moves to each click in turn, and then to where it is now.
        let clicks = input
            .mouse
            .clicks
            .iter()
            .map(|click| (click.at, Some(click)));
        for (pixel, click) in clicks.chain([(input.mouse.at, None)]) {
            match self.drag {
                Drag::None => {}
                Drag::Pan(held) => view.put_under_pixel(held, pixel),
                Drag::Tool => tool.drag(&pointer_at(view, pixel), work),
            }
            growth += pan_with_growth(view, work);
            let pointer = pointer_at(view, pixel);
            let is_released = click.map_or(input.has_lost_focus, |click| !click.is_down);
            if is_released {
                if self.drag == Drag::Tool {
                    tool.release(&pointer, work);
                }
                self.drag = Drag::None;
            } else if let Some(click) = click
                && self.drag == Drag::None
                && is_over_level(view, pixel)
            {
                self.drag = press(click.button, input, &pointer, tool, work);
            }
            growth += pan_with_growth(view, work);
        }
        let has_pointer = is_over_level(view, input.mouse.at) || self.drag != Drag::None;
        self.pointer = has_pointer.then(|| pointer_at(view, input.mouse.at));
        growth
    }
}

/// Pans as far as the map's growth has shifted the level, so that the level seems to stay still.
fn pan_with_growth(view: &mut View, work: &mut Workspace) -> Vector {
    let shift = std::mem::take(&mut work.growth);
    view.centre += shift;
    shift
}

fn press(
    button: MouseButton,
    input: &Input,
    pointer: &Pointer,
    tool: &mut dyn Tool,
    work: &mut Workspace,
) -> Drag {
    let is_used_by_tool = match button {
        _ if input.is_held(Key::Space) => false,
        MouseButton::Left => {
            tool.press(pointer, work);
            true
        }
        MouseButton::Right => tool.press_right(pointer, work),
        _ => false,
    };
    if is_used_by_tool {
        Drag::Tool
    } else {
        Drag::Pan(pointer.at)
    }
}

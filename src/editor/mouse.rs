//! From the mouse to the view, or to the tool in hand.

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
    hold: Hold,
    /// `None` unless it is over the level, or in the middle of a drag.
    pointer: Option<Pointer>,
    /// Whether a panel, a menu or a dialog has it.
    is_taken: bool,
}

/// What a button that is down is doing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    #[default]
    Nothing,
    /// It keeps this point of the level under the mouse.
    Page(Point),
    Tool,
}

impl Mouse {
    pub fn pointer(&self) -> Option<&Pointer> {
        self.pointer.as_ref()
    }

    pub fn cursor(&self) -> Option<Point> {
        self.pointer.map(|pointer| pointer.at)
    }

    pub fn note_panels(&mut self, egui: &egui::Context) {
        let is_over_popup = egui
            .pointer_latest_pos()
            .and_then(|at| egui.layer_id_at(at))
            .is_some_and(|layer| layer.order != egui::Order::Background);
        self.is_taken = is_over_popup || egui.egui_is_using_pointer() || egui.any_popup_open();
    }

    /// Returns how far everything has moved, as painting has grown the map at its left or bottom.
    pub fn follow(
        &mut self,
        input: &Input,
        view: &mut View,
        tool: &mut dyn Tool,
        work: &mut Workspace,
        preview: &Preview,
    ) -> Vector {
        let is_over_level = |view: &View, pixel| view.has_pixel(pixel) && !self.is_taken;
        let pointer_at = |view: &View, pixel| {
            let at = view.viewport().to_plane(pixel);
            Pointer {
                at,
                reach: view.reach(),
                is_fine: input.is_shift_held(),
                floor: preview.floor_under(at),
            }
        };
        if input.mouse.wheel != 0.0 && is_over_level(view, input.mouse.at) {
            view.zoom(ZOOM_STEP.powf(input.mouse.wheel), input.mouse.at);
        }
        let mut growth = Vector::zeros();
        let mut follow_growth = |view: &mut View, work: &mut Workspace| {
            let shift = work.take_growth();
            view.pan(shift);
            growth += shift;
        };
        // The mouse moves to each click in turn, and then to where it is now.
        let clicks = input
            .mouse
            .clicks
            .iter()
            .map(|click| (click.at, Some(click)));
        for (pixel, click) in clicks.chain([(input.mouse.at, None)]) {
            match self.hold {
                Hold::Nothing => {}
                Hold::Page(held) => view.hold_under(held, pixel),
                Hold::Tool => tool.drag(&pointer_at(view, pixel), work),
            }
            follow_growth(view, work);
            let pointer = pointer_at(view, pixel);
            let is_released = click.map_or(input.has_lost_focus, |click| !click.is_down);
            if is_released {
                if std::mem::take(&mut self.hold) == Hold::Tool {
                    tool.release(&pointer, work);
                }
            } else if let Some(click) = click
                && self.hold == Hold::Nothing
                && is_over_level(view, pixel)
            {
                self.hold = press(click.button, input, &pointer, tool, work);
            }
            follow_growth(view, work);
        }
        let shows = is_over_level(view, input.mouse.at) || self.hold != Hold::Nothing;
        self.pointer = shows.then(|| pointer_at(view, input.mouse.at));
        growth
    }
}

fn press(
    button: MouseButton,
    input: &Input,
    pointer: &Pointer,
    tool: &mut dyn Tool,
    work: &mut Workspace,
) -> Hold {
    let is_taken = match button {
        _ if input.is_held(Key::Space) => false,
        MouseButton::Left => {
            tool.press(pointer, work);
            true
        }
        MouseButton::Right => tool.press_right(pointer, work),
        _ => false,
    };
    if is_taken {
        Hold::Tool
    } else {
        Hold::Page(pointer.at)
    }
}

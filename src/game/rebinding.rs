//! The page on which the controls are rebound.

use crate::geometry::{Bounds, point, vector};
use crate::host::Key;
use crate::save::bindings::{Bindings, Control};
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, PENCIL, RED};
use crate::ui::menu::{Action, Menu, footnote, rows, sheet};
use crate::ui::paint::Painter;
use crate::ui::screen::{Context, Go, Screen};

const FIXED_KEYS: [Key; 7] = [
    Key::F2,
    Key::F3,
    Key::F4,
    Key::F5,
    Key::F6,
    Key::F7,
    Key::F11,
];
/// The index of "Reset them all", which follows the controls. "Back" follows it.
const RESET_ROW: usize = Control::ALL.len();
/// How long it waits for the new key. A gamepad has no Esc, so waiting is how its player cancels.
const TIMEOUT_SECONDS: f64 = 5.0;

#[derive(Default)]
pub struct Rebinding {
    menu: Menu,
    /// Until when it is waiting for the selected control's new key.
    waits_until: Option<f64>,
}

fn areas() -> Vec<Bounds> {
    rows(point(0.5, 5.2), vector(26.0, 1.15), RESET_ROW + 2)
}

impl Rebinding {
    /// Binds the first key pressed to the selected control. A click or the timeout cancels.
    fn wait_for_key(&mut self, until: f64, cx: &mut Context) {
        let input = &cx.input;
        let pressed = input
            .presses
            .iter()
            .find(|press| !press.is_repeat)
            .map(|press| press.key);
        let has_clicked = input.mouse.clicks.iter().any(|click| click.is_down);
        if pressed.is_some() || has_clicked || cx.clock >= until {
            self.waits_until = None;
        }
        let (control, ..) = Control::ALL[self.menu.selected];
        match pressed {
            Some(Key::Escape) if control != Control::Pause => {}
            Some(key) if FIXED_KEYS.contains(&key) => cx.toast(format!(
                "{} has a fixed use, so it cannot be bound.",
                key.name()
            )),
            Some(key) => bind(control, key, cx),
            None => {}
        }
    }
}

fn bind(control: Control, key: Key, cx: &mut Context) {
    if let Some(other) = cx.store.settings.controls.control_for(key)
        && other != control
    {
        let (_, label, _) = Control::ALL[other as usize];
        cx.toast(format!("{} no longer does {label}.", cx.input.label(key)));
    }
    cx.store
        .settings
        .change(|settings| settings.controls.bind(control, key));
    cx.sound.effect("checkpoint");
}

impl Screen for Rebinding {
    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(until) = self.waits_until {
            self.wait_for_key(until, cx);
            return Go::Stay;
        }
        match self.menu.update(&areas(), cx) {
            Action::Choose(..RESET_ROW) => self.waits_until = Some(cx.clock + TIMEOUT_SECONDS),
            Action::Choose(RESET_ROW) => cx
                .store
                .settings
                .change(|settings| settings.controls = Bindings::default()),
            Action::Choose(_) | Action::Back => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        sheet(painter, "Controls");
        let areas = areas();
        let (keyboard_x, gamepad_x) = (-2.0, 6.5);
        painter.text("keyboard", point(keyboard_x, 5.55), PENCIL.letters(0.5));
        painter.text("gamepad", point(gamepad_x, 5.55), PENCIL.letters(0.5));
        self.menu.draw_selection(painter, &areas);
        let labels = Control::ALL
            .iter()
            .map(|(_, label, _)| *label)
            .chain(["Reset them all", "Back"]);
        for (index, (name, area)) in labels.zip(&areas).enumerate() {
            let baseline = area.centre().y - 0.2;
            painter.text(
                name,
                point(area.min.x + 0.5, baseline),
                INK.letters(0.65 * cx.text_zoom()),
            );
            let Some((control, ..)) = Control::ALL.get(index) else {
                continue;
            };
            if self.waits_until.is_some() && index == self.menu.selected {
                painter.text(
                    "press the new key or button",
                    point(keyboard_x, baseline),
                    RED.letters(0.56),
                );
                continue;
            }
            for (x, is_pad) in [(keyboard_x, false), (gamepad_x, true)] {
                let keys = cx
                    .store
                    .settings
                    .controls
                    .of(*control)
                    .into_iter()
                    .filter(|key| key.is_pad() == is_pad);
                painter.text_fitted(
                    &keys
                        .map(|key| cx.input.label(key))
                        .collect::<Vec<_>>()
                        .join("  or  "),
                    point(x, baseline),
                    INK.letters(0.62 * cx.text_zoom()),
                    6.8,
                );
            }
        }
        footnote(painter, &cx.gamepad_status);
    }
}

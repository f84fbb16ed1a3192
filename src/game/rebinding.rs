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
const RESET: usize = Control::ALL.len();
/// How long it waits for the new key, in seconds, so that a gamepad can back out too.
const TIMEOUT: f64 = 5.0;

#[derive(Default)]
pub struct Rebinding {
    menu: Menu,
    /// Until when it is waiting for the selected control's new key.
    waits_until: Option<f64>,
}

fn areas() -> Vec<Bounds> {
    rows(point(0.5, 5.2), vector(26.0, 1.15), RESET + 2)
}

impl Screen for Rebinding {
    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(until) = self.waits_until {
            let control = Control::ALL[self.menu.selected].0;
            let pressed = cx
                .input
                .presses
                .iter()
                .find(|press| !press.is_repeat)
                .map(|press| press.key);
            self.waits_until = Some(until).filter(|until| {
                pressed.is_none()
                    && *until > cx.clock
                    && cx.input.mouse.clicks.iter().all(|click| !click.is_down)
            });
            match pressed {
                Some(Key::Escape) if control != Control::Pause => {}
                Some(key) if FIXED_KEYS.contains(&key) => cx.toast(format!(
                    "{} has a fixed use, so it cannot be bound.",
                    key.name()
                )),
                Some(key) => {
                    if let Some(other) = cx
                        .store
                        .settings
                        .controls
                        .control_for(key)
                        .filter(|other| *other != control)
                    {
                        cx.toast(format!(
                            "{} no longer does {}.",
                            cx.input.label(key),
                            Control::ALL[other as usize].1
                        ));
                    }
                    cx.store
                        .settings
                        .change(|settings| settings.controls.bind(control, key));
                    cx.sound.effect("checkpoint");
                }
                None => {}
            }
            return Go::Stay;
        }
        match self.menu.update(&areas(), cx) {
            Action::Choose(..RESET) => self.waits_until = Some(cx.clock + TIMEOUT),
            Action::Choose(RESET) => cx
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
        let (areas, columns) = (areas(), [(-2.0, false), (6.5, true)]);
        for ((x, _), heading) in columns.into_iter().zip(["keyboard", "gamepad"]) {
            painter.text(heading, point(x, 5.55), PENCIL.letters(0.5));
        }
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
                    point(columns[0].0, baseline),
                    RED.letters(0.56),
                );
                continue;
            }
            for (x, is_pad) in columns {
                let keys = cx
                    .store
                    .settings
                    .controls
                    .of(*control)
                    .into_iter()
                    .filter(|key| key.is_pad() == is_pad);
                painter.fitted(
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

//! The lab's time: pause, step, slow motion and rewind, with their keys and buttons.

use egui::{Slider, Ui};

use super::Lab;
use crate::host::Key;
use crate::sim::Buttons;
use crate::sketch::colour::{INK, RED};
use crate::ui::ghost::Ghost;
use crate::ui::input::Input;
use crate::ui::panels::{ink, keyed, pencil};
use crate::ui::screen::Context;

const SPEEDS: [(f64, &str); 4] = [(1.0, "1×"), (0.5, "½×"), (0.25, "¼×"), (0.1, "⅒×")];
/// While Backspace is held, time goes back by this many ticks in each tick.
const REWIND_SPEED: isize = 2;

#[derive(Default)]
pub struct Clock {
    pub is_paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
}

impl Clock {
    fn next_speed(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
    }
}

/// Unlike [`Input::shortcut`], it counts a held key's repeats.
fn count_presses(input: &Input, key: Key) -> usize {
    let presses = input.presses.iter();
    presses
        .filter(|press| press.symbol == Some(key) && input.control_for(press).is_none())
        .count()
}

impl Lab {
    pub(super) fn run_clock(&mut self, cx: &mut Context) {
        self.clock.is_paused ^= cx.input.shortcut(Key::P);
        self.clock.is_paused |= cx.input.has_lost_focus && !self.field.state().is_grounded();
        if cx.input.shortcut(Key::M) {
            self.clock.next_speed();
        }
        for _ in 0..count_presses(&cx.input, Key::Comma) {
            self.seek(-1);
        }
        for _ in 0..count_presses(&cx.input, Key::Period) {
            self.step_forward(cx);
        }
        let (speed, _) = SPEEDS[self.clock.speed];
        for _ in 0..self.field.pacer.advance(cx.seconds * speed) {
            if cx.input.is_held(Key::Backspace) {
                self.seek(-REWIND_SPEED);
            } else if !self.clock.is_paused {
                let live = cx.input.latch.take();
                self.tick(live, cx);
            }
        }
        if self.clock.is_paused {
            cx.input.latch.settle();
        }
    }

    /// Plays one tick with the keys that are held. With none held, it repeats the tick that was
    /// rewound.
    fn step_forward(&mut self, cx: &mut Context) {
        let held = cx.input.latch.take();
        let buttons = match self.field.rewind.next_buttons() {
            Some(rewound) if held == Buttons::NONE => rewound,
            _ => held,
        };
        self.tick(buttons, cx);
        self.clock.is_paused = true;
    }

    fn seek(&mut self, ticks: isize) {
        self.recorder.seek(&self.field.rewind, ticks);
        self.field.seek(ticks);
        self.ghost = Ghost::new(self.field.state().clone());
        self.clock.is_paused = true;
    }

    pub(super) fn time_controls(&mut self, ui: &mut Ui, cx: &mut Context) {
        if ui
            .add(keyed("Pause", "P").selected(self.clock.is_paused))
            .clicked()
        {
            self.clock.is_paused ^= true;
        }
        if ui.add(keyed("◀ tick", ",")).clicked() {
            self.seek(-1);
        }
        if ui.add(keyed("tick ▶", ".")).clicked() {
            self.step_forward(cx);
        }
        if ui.add(keyed(SPEEDS[self.clock.speed].1, "M")).clicked() {
            self.clock.next_speed();
        }
        let (before, after) = self.field.rewind.extent();
        let mut present = before;
        ui.label(pencil("Backspace rewinds"));
        ui.spacing_mut().slider_width = (ui.available_width() - 110.0).max(30.0);
        let slider = Slider::new(&mut present, 0..=(before + after).max(1));
        if ui.add(slider.show_value(false)).changed() {
            self.seek(present as isize - before as isize);
        }
        let (mark, colour) = if self.recorder.is_recording() {
            ("● ", RED)
        } else {
            ("", INK)
        };
        ui.colored_label(
            ink(colour),
            format!("{mark}tick {}", self.field.state().ticks()),
        );
    }
}

//! The strip that shows the last few seconds: when jump was held, when the hero was on the ground,
//! and each take-off, landing and near miss.

use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::presses::{Outcome, presses};
use crate::sim::{Buttons, Event};
use crate::sketch::colour::{GREEN, INK, PENCIL, RED, WHITE, YELLOW};
use crate::ui::panels::{BORDER, ink};
use crate::ui::rewind::{Frame, RewindBuffer};

const SHOWN_TICKS: usize = 200;

pub fn show(ui: &mut Ui, rewind: &RewindBuffer) {
    let too_old = rewind.past().len().saturating_sub(SHOWN_TICKS);
    let frames: Vec<_> = rewind.past().skip(too_old).collect();
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::hover());
    let painter = ui.painter_at(area);
    let top = area.top();
    let tick_width = (area.right() - (area.left() + 50.0) - 4.0) / SHOWN_TICKS as f32;
    let now = rewind.now().state.ticks();
    let x_of = |tick: u32| area.right() - 4.0 - (now.saturating_sub(tick) + 1) as f32 * tick_width;
    let write = |x, y: f32, align, text: &str, colour| {
        painter.text(
            pos2(x, top + y),
            align,
            text,
            FontId::proportional(11.0),
            ink(colour),
        );
    };
    let draw_row = |name, y: f32, colour, is_on: fn(&Frame) -> bool| {
        write(area.left() + 4.0, y - 1.0, Align2::LEFT_TOP, name, PENCIL);
        for run in frames.chunk_by(|a, b| is_on(a) == is_on(b)) {
            if is_on(run[0]) {
                let corner = pos2(x_of(run[0].state.ticks()), top + y);
                let size = vec2(run.len() as f32 * tick_width, 11.0);
                painter.rect_filled(Rect::from_min_size(corner, size), 1.0, ink(colour));
            }
        }
    };

    painter.rect_filled(area, 2.0, ink(WHITE));
    draw_row("button", 16.0, YELLOW, |frame| {
        frame.buttons.holds(Buttons::JUMP)
    });
    draw_row("ground", 32.0, BORDER, |frame| frame.state.is_grounded());
    for frame in &frames {
        for (event, mark) in [(Event::Jump, "▲"), (Event::Land, "▼")] {
            if frame.events.contains(event) {
                let x = x_of(frame.state.ticks());
                write(x, 37.0, Align2::CENTER_CENTER, mark, INK);
            }
        }
    }
    for (tick, outcome) in presses(&frames) {
        let (text, colour) = match outcome {
            Outcome::Jumped | Outcome::Unused => (String::new(), INK),
            Outcome::SavedByCoyote(ticks) => (format!("coyote +{ticks}"), GREEN),
            Outcome::SavedByBuffer(ticks) => (format!("buffer +{ticks}"), GREEN),
            Outcome::TooEarly(ticks) => (format!("{ticks} early"), RED),
            Outcome::TooLate(ticks) => (format!("{ticks} late"), RED),
        };
        let stroke = Stroke::new(1.5_f32, ink(colour));
        painter.vline(x_of(tick), top + 13.0..=top + 29.0, stroke);
        write(x_of(tick), 1.0, Align2::LEFT_TOP, &text, colour);
    }
}

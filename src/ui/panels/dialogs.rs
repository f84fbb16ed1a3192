//! Modal dialogs: boxes over everything else, which have to be answered.

use super::input::end_typing;
use super::style::ink;
use crate::host::Key;
use crate::sketch::colour::INK;
use crate::ui::screen::Context;

/// In egui's points.
const DIALOG_WIDTH: f32 = 420.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
}

/// Asks a question over everything else, and returns the answer once there is one.
/// Enter gives the first answer, and Esc gives `Cancel` if that is among them.
pub fn ask(
    egui: &egui::Context,
    cx: &mut Context,
    question: &str,
    answers: &[(&str, Answer)],
) -> Option<Answer> {
    let mut clicked = None;
    end_typing(egui);
    let keys = modal(egui, cx, |ui| {
        ui.label(question);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            for &(label, answer) in answers {
                if ui.button(label).clicked() {
                    clicked = Some(answer);
                }
            }
        });
    });
    let may_cancel = answers.iter().any(|(_, answer)| *answer == Answer::Cancel);
    if clicked.is_some() {
        clicked
    } else if keys.escape && may_cancel {
        Some(Answer::Cancel)
    } else if keys.enter {
        Some(answers[0].1)
    } else {
        None
    }
}

/// Asks whether to write over the file at `path`. Enter cancels.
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

/// Which of the keys that end a [`modal`] box were pressed in this frame.
pub struct Keys {
    pub enter: bool,
    pub escape: bool,
}

/// A box over everything else, which has the keys and the mouse while it is up.
pub fn modal(egui: &egui::Context, cx: &mut Context, contents: impl FnOnce(&mut egui::Ui)) -> Keys {
    // While a text field has the focus, the key goes to egui and not to our own input.
    let was_pressed = |ours: Key, eguis: egui::Key| {
        cx.input.tapped(ours) || egui.input(|input| input.key_pressed(eguis))
    };
    let enter = was_pressed(Key::Enter, egui::Key::Enter);
    let escape = was_pressed(Key::Escape, egui::Key::Escape);
    // The screen behind gets no presses. It still gets releases, so that a drag can end.
    cx.input.presses.clear();
    cx.input.mouse.clicks.retain(|click| !click.is_down);
    egui::Modal::new(egui::Id::unique("modal"))
        .backdrop_color(ink(INK.faded(0.18)))
        .show(egui, |ui| {
            ui.set_width(DIALOG_WIDTH);
            contents(ui);
        });
    Keys { enter, escape }
}

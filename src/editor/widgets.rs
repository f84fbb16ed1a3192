//! Small widgets that several of the editor's panels share.

use egui::{TextEdit, Ui};

/// In characters.
const LONGEST_NAME: usize = 200;

/// A field for the name of a level, a pack or an author.
pub fn name_field<'a>(name: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(name)
        .hint_text(hint)
        .char_limit(LONGEST_NAME)
}

/// Returns the value of the button that was clicked.
pub fn button_row<T, const N: usize>(ui: &mut Ui, buttons: [(&str, T); N]) -> Option<T> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        for (label, value) in buttons {
            if ui.button(label).clicked() {
                clicked = Some(value);
            }
        }
    });
    clicked
}
